"""How a chapter is divided among its figures, and the cues in its text."""

import re

import pytest

from rocviz.chapters.lesson import read_lesson
from rocviz.errors import InputError
from rocviz.state.display import Display


@pytest.fixture
def body(tmp_path):
    def read(*blocks):
        (tmp_path / "1-one.md").write_text("\n\n".join(["# T", *blocks]))
        return str(read_lesson(Display(), tmp_path).body)

    return read


def outline(body):
    """The capitals that stand for paragraphs and headings, and the figures' IDs, with | where a part starts."""
    chapter = re.sub(r'<figure[^>]*data-id="(\w+)".*?</figure>', r">\1<", body.partition("<section")[2], flags=re.S)
    return "".join(re.findall(r">\s*([A-Za-z|])<", chapter.replace('class="lesson-part">', ">|<")))


A, B = "::figure criterion id=a", "::figure counts id=b"


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (["P", A, "Q", "## H", "R", "## I", "S", B, "U"], "|TPaQHR|ISbU"),
        (["P", A, "Q", "R", B], "|TPaQ|Rb"),
        (["P", A, "Q", B, "R"], "|TPaQ|bR"),
        (["P", A, "::: note", "## H", "Q", ":::", B, "R"], "|TPaHQ|bR"),
        ([A, B], "Tab"),
        (["P"], "TP"),
    ],
)
def test_a_part_starts_at_the_heading_or_paragraph_above_its_figure(body, blocks, expected):
    assert outline(body(*blocks)) == expected


def test_the_upload_form_is_in_no_part(body):
    assert re.search(r"</div></div><h3.*<div data-own-data></div></section>", body(A, "P", "## H", "::own-data"), re.S)


def test_cues_name_parts_of_the_figure_that_they_are_read_beside(body):
    html = body(
        A, "## H", "::show p_tie, roc", B, "::later area", '[x](#b.mean_0=1 "show roc") [y](#b.mean_0=2 "a tip")'
    )
    assert re.findall(r'data-(show|later)="([^"]*)"', html) == [
        ("show", "p_tie roc"),
        ("later", "area"),
        ("show", "roc"),
    ]


@pytest.mark.parametrize("cue", ["::show p_tie", "::later", '[x](#a.d_prime=1 "show rock")', "::: show roc\n:::"])
def test_a_wrong_cue_is_refused_with_its_line(body, cue):
    with pytest.raises(InputError, match=r"1-one\.md\D+5"):
        body(A, cue)
