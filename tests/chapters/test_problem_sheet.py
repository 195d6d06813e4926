import rocviz
from tests.support import run

CHAPTER = """# Sums

::: question
Which comes first?
::: answer
Secret one.
::: note
Secret two.
:::
Secret three.
:::
Still the question.
:::

- In a list:
  ::: answer With a secret title
  Secret four.
  :::

The end.
"""


def test_without_answers_a_lesson_holds_none_of_them_and_all_the_rest(tmp_path):
    (tmp_path / "01-sums.md").write_text(CHAPTER)

    def exported(*options):
        assert run("export", "--lesson", tmp_path, "-o", tmp_path / "out.html", *options).exit_code == 0
        return (tmp_path / "out.html").read_text(encoding="utf-8")

    assert exported().lower().count("secret") == 5
    for page in (exported("--no-answers"), rocviz.lesson(tmp_path, no_answers=True)._page.html()):
        assert "secret" not in page.lower()
        assert "Which comes first?</p>\n<p>Still the question.</p>\n</div>" in page
        assert "The end." in page
