"""A chapter that shows its author's own data set."""

import pytest

from rocviz import InputError
from rocviz.tables import EXAMPLES
from tests.chapters.test_dialect import shown

MARKS = "who,truth,my score,site\nAnn,ill,0.1,a\nBo,ill,0.4,a\nCy,well,0.35,a\nDi,well,0.8,a\nEd,well,0,b\n"


@pytest.fixture(autouse=True)
def marks(tmp_path):
    (tmp_path / "the marks.csv").write_text(MARKS)


def test_the_flags_are_the_commands_and_the_prose_quotes_the_figure(written):
    flags = '--label truth --positive=ill --score "my score" --lower-is-positive --where site!=b'
    body = written(
        f"::data scores 'the marks.csv' {flags} id=ours threshold=0.2 title=Ann’s\n\nAUC {{auc:.2f}}, {{ours.tp:d}}"
    )
    assert (shown(body, "auc")[-1], shown(body, "tp")[-1]) == ("0.75", "1")
    assert not any(private in body for private in ("Cy", "marks.csv"))


def test_trials_and_ratings_stand_beside_the_lessons_figures(written, tmp_path):
    (tmp_path / "t.csv").write_text(EXAMPLES["simulated-trials"].csv())
    (tmp_path / "r.csv").write_text(EXAMPLES["hanley-ratings"].csv())
    body = written(
        "::data trials t.csv --item item --positive-class target item=3\n\n::figure criterion\n\n"
        "::data ratings r.csv --rating rating --noise normal --signal abnormal"
    )
    assert all(f'data-id="{id}"' in body for id in ("trials", "criterion", "ratings"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("::data scores", "kind of data and its file"),
        ("::data marks 'the marks.csv'", "scores, trials, ratings"),
        ("::data scores gone.csv", "no data file gone.csv"),
        ("::data scores ../outside.csv", "outside the lesson's folder"),
        ("::data scores link.csv", "outside the lesson's folder"),
        ("::data scores 'the marks.csv", "No closing quotation"),
        ("::data scores 'the marks.csv' --json", "no flag '--json'"),
        ("::data scores 'the marks.csv' --label", "needs a value"),
        ("::data scores 'the marks.csv' --label truth --score 'my score'", "--positive"),
    ],
)
def test_a_mistake_names_its_line_and_cause(written, tmp_path, line, cause):
    (tmp_path / "link.csv").symlink_to(tmp_path.parent / "outside.csv")
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        written(line)
