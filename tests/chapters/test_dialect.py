import base64
import re

import pytest

from rocviz.chapters import read_lesson
from rocviz.errors import InputError
from rocviz.state.display import Display
from tests.support import ROOT

FIGURE = "::figure criterion\n\n"


def shown(html, name):
    """The texts of a live number in the prose."""
    return re.findall(rf'<data data-number="{name}"[^>]*data-of[^>]*>([^<]*)<', html)


def test_a_number_belongs_to_the_last_figure_above_it_or_else_the_first(written):
    html = written("{auc:.3f}\n::figure criterion\n::figure criterion id=b d_prime=0\n{auc:.3f} {criterion.auc:.1%}")
    assert shown(html, "auc") == ["0.856", "0.500", "85.6%"]


def test_covered_results_are_hidden_in_the_prose_but_parameters_are_not(written):
    html = written(FIGURE + r"{auc:.3f} $\live{auc:.2f}$ {d_prime:.1f}", covered=True)
    assert (shown(html, "auc"), shown(html, "d_prime")) == (["?", "?"], ["1.5"])


def test_words_follow_the_vocabulary_in_sentences_colours_and_formulas(written):
    html = written(r"{tpr} {fp|the *{fpr}*} $\live{ppv}$", vocabulary="medicine")
    assert '<span data-word="tpr">sensitivity</span>' in html
    assert '<span class="ink-fp">the <em><span data-word="fpr">1 − specificity</span></em></span>' in html
    assert '<mtext><span data-word="ppv">positive predictive value</span></mtext>' in html


def test_a_figure_shows_only_the_controls_and_readouts_asked_for(written):
    html = written("::figure criterion controls=d_prime readouts=auc")
    assert re.findall(r'data-control="(\w+)"', html) == ["d_prime"]
    assert re.findall(r'data-readout="(\w+)"', html) == ["auc"]


@pytest.mark.parametrize(("family", "hidden"), [("gaussian", "other"), ("logistic", "bell")])
def test_the_passage_that_does_not_fit_the_opening_family_starts_hidden(written, family, hidden):
    html = written(f"::figure criterion family={family}\n::: gaussian\nbell\n:::\n::: otherwise\nother\n:::")
    assert re.findall(r" hidden><p>(\w+)", html) == [hidden]


def test_a_passage_can_depend_on_several_parameters(written):
    html = written("::figure criterion sd_ratio=2\n::: default d_prime sd_ratio\na\n:::\n::: changed sd_ratio\nb\n:::")
    assert re.findall(r" hidden><p>(\w+)", html) == ["a"]


def test_blocks_nest_and_their_titles_are_markdown(written):
    html = written("::: question\nWhy?\n::: answer *Look*\nBecause.\n:::\n:::")
    assert re.search(r"Try it</p><p>Why\?</p>\s*<details[^>]*><summary[^>]*><em>Look</em>.*\s*</details></div>", html)


def test_html_prices_code_and_escaped_braces_stay_text(written):
    html = written(r"<img src=x onerror=f()> costs $5 or $6, `{tpr:.2f}`, \{tpr}, {a, b} [x](javascript:f())")
    assert "&lt;img src=x onerror=f()&gt; costs $5 or $6, <code>{tpr:.2f}</code>, {tpr}, {a, b} [x](" in html


def test_an_authors_title_and_class_name_stay_text(written):
    html = written(r"{s1} $\live{s1}$", title="</h1>$$x$$", positive_name="<b>{tpr}")
    assert '<h1><span data-word="title">&lt;/h1&gt;$$x$$</span></h1>' in html
    assert html.count("&lt;b&gt;{tpr}") == 2


def test_a_local_picture_goes_inside_the_page(written, tmp_path):
    (tmp_path / "my cell.svg").write_bytes(b"<svg/>")
    source = f"data:image/svg+xml;base64,{base64.b64encode(b'<svg/>').decode()}"
    assert f'<img src="{source}" alt="A cell">' in written("![A *cell*](<my cell.svg>)")


def test_headings_in_any_script_get_distinct_ids_that_links_reach(written):
    html = written("## 受信者 動作\n\n## Кривая\n\n## Кривая\n\n## ?\n\n[here](#кривая-2)")
    assert re.findall(r'<h3 id="([^"]+)"', html) == ["受信者-動作", "кривая", "кривая-2", "section"]
    assert '-2">here</a>' in html


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("::figure critrion", 3, "no figure 'critrion'"),
        ("::figure criterion d_prime=99", 3, "d_prime must be"),
        ("::figure criterion d_prime = 2", 3, "NAME=VALUE"),
        ("::figure criterion pin.dprime=2", 3, "parameter 'dprime'"),
        ("::figure criterion id=A", 3, "a-z, 0-9 and hyphens"),
        ("::figure criterion controls=sigma", 3, "no control 'sigma'"),
        ("::figure criterion\n::figure criterion", 4, "is taken"),
        ("::: note\n::figure criterion\n:::", 4, "cannot go inside"),
        ("::: figure criterion\n:::", 3, "two colons"),
        ("::fold Why", 3, "three colons"),
        ("::video", 3, "no directive 'video'"),
        ("::: aside\n:::", 3, "no block 'aside'"),
        ("::: fold\n:::", 3, "needs a title"),
        ("::: question\n::: answer\n:::", 3, "question is never closed"),
        ("text\n:::", 4, "closes no block"),
        ("::figure counts\n::: gaussian\n:::", 4, "choice of family"),
        (FIGURE + "::: default sigma\n:::", 5, "parameter 'sigma'"),
        (FIGURE + "::: changed\n:::", 5, "Name a parameter"),
        ("{auc:.2f}", 3, "places none"),
        (FIGURE + "one\n`two\nthree` {tp|and\n{acu:.2f}}", 8, "no number 'acu'"),
        (FIGURE + "{auc:.2x}", 5, "format is like"),
        (FIGURE + "{auc}", 5, "needs a format"),
        (FIGURE + "{zroc.auc:.2f}", 5, "no figure with the ID 'zroc'"),
        (FIGURE + "::: fold {acu:.2f}\n:::", 5, "no number 'acu'"),
        (FIGURE + "| a |\n|---|\n| b |\n| {acu:.2f} |", 8, "no number 'acu'"),
        ("{teal|text}", 3, "no colour 'teal'"),
        ("{tp|text", 3, "no closing brace"),
        (FIGURE + "a\n[b](#criterion.d_prime=much)", 6, "d_prime must be"),
        (FIGURE + "[b](#d_prime=2)", 5, "ID.PARAMETER=VALUE"),
        (FIGURE + "[b](#zroc&criterion.d_prime=2)", 5, "no figure with the ID 'zroc'"),
        ("[b](#page.vocabulary=law)", 3, "vocabulary must be"),
        ("[b](#nowhere)", 3, "no heading 'nowhere'"),
        ("[b](02-gone.md)", 3, "no file '02-gone.md'"),
        ("## [b](#own)", 3, "cannot hold another"),
        ("![a](https://example.org/a.png)", 3, "no outside requests"),
        ("![a](//example.org/a.png)", 3, "no outside requests"),
        ("![a](missing.png)", 3, "Cannot read the picture"),
        ("![a](../a.png)", 3, "outside the lesson's folder"),
        ("![a](notes.txt)", 3, "must be one of"),
        ("$$\nx\n\ny\n$$", 3, "must end"),
        ("a\nb $\\frak$", 4, "formula"),
    ],
)
def test_a_mistake_is_refused_with_its_file_line_and_cause(written, text, line, cause):
    with pytest.raises(InputError, match=rf"^[^,]*01-own\.md, line {line}: (?!.*, line \d).*{re.escape(cause)}"):
        written(text)


def test_the_manuals_examples_build(tmp_path):
    manual = (ROOT / "docs/lesson.md").read_text(encoding="utf-8")
    chapter, data, *_, settings = re.findall(r"```markdown\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "1.md").write_text(chapter, encoding="utf-8")
    (tmp_path / "2.md").write_text(f"# Data\n\n{data}", encoding="utf-8")
    (tmp_path / "clinic.csv").write_text("diagnosis,marker A\nill,0.9\nwell,0.2\n")
    (tmp_path / "lesson.md").write_text(settings, encoding="utf-8")
    lesson = read_lesson(Display(), tmp_path)
    assert shown(lesson.body, "auc")[-1] == "1,00"
    assert (lesson.language.code, shown(lesson.body, "tpr")) == ("de", ["60\xa0%", "0,60"])


def nested_list(depth):
    return "".join(f"{'  ' * level}- item {level + 1}\n" for level in range(depth))


@pytest.mark.parametrize("depth", [10, 49])
def test_a_deep_list_keeps_its_items_and_the_text_after_it(written, depth):
    html = written(f"{nested_list(depth)}\nThe end.")
    assert f"item {depth}" in html
    assert "<p>The end.</p>" in html


@pytest.mark.parametrize(("text", "line"), [(nested_list(50), 52), (">" * 5000 + " deep", 3)], ids=["list", "quote"])
def test_nesting_that_would_lose_text_is_refused(written, text, line):
    with pytest.raises(InputError, match=f"line {line}: .* nested too deeply"):
        written(text)


@pytest.mark.parametrize("name", ["loop.png", "02-loop.md", "credits.md"])
def test_a_loop_of_links_is_named(written, tmp_path, name):
    (tmp_path / name).symlink_to(name)
    with pytest.raises(InputError, match=f"Cannot read .*{name}"):
        written("![A picture](loop.png)")
