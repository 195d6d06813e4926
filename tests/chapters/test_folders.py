import re
from dataclasses import replace
from urllib.parse import unquote

import pytest

from rocviz import figures
from rocviz.chapters import copy_lesson, read_lesson
from rocviz.errors import InputError
from rocviz.state.detection import Detection
from rocviz.state.display import Display


def names(lesson):
    return re.findall(r'data-chapter="([^"]+)"', lesson.body)


def assert_linked_up(lesson):
    ids = re.findall(r' id="([^"]+)"', lesson.body)
    assert len(ids) == len(set(ids))
    assert set(map(unquote, re.findall(r'href="#([^"]*)"', lesson.body))) <= set(ids)
    assert set(re.findall(r'data-of="([^"]+)"', lesson.body)) <= {placement.id for placement in lesson.placements}


def test_the_lesson_places_every_figure_and_each_chapter_has_a_question(lesson):
    assert_linked_up(lesson)
    assert {placement.definition.name for placement in lesson.placements} >= set(figures._BUILT_IN)
    chapters = lesson.body.split("<section")[1:14]
    assert [chapter.count('class="lesson-answer"') in (1, 2) for chapter in chapters] == [True] * 13
    assert chapters[-1].count("<div data-own-data></div></section>") == 1


@pytest.mark.parametrize("number", range(1, 14))
def test_each_chapter_stands_alone_under_its_own_number(number):
    alone = read_lesson(Display(), chapters=[str(number)])
    assert_linked_up(alone)
    assert re.findall(r'<h2[^>]*><a[^>]*><span class="lesson-number">(\d+)', alone.body) == [str(number)]


def test_a_link_to_a_chapter_that_is_left_out_becomes_plain_text():
    assert "of chapter 1." in read_lesson(Display(), chapters=["10"]).body
    assert 'href="#a-noisy-decision">chapter 1</a>' in read_lesson(Display(), chapters=["1", "10"]).body


def test_chapters_are_picked_by_number_range_or_name_in_the_order_asked():
    picked = read_lesson(Display(), chapters=["costs", "2-3", "03", "forced-choice"])
    assert names(picked) == ["costs", "counts", "staircase", "forced-choice"]


@pytest.mark.parametrize("wanted", [["14"], ["0"], ["5-3"], ["12-20"], ["cost"], ["1", "-"], []])
def test_an_unknown_chapter_is_refused_with_the_right_ones(wanted):
    with pytest.raises(InputError, match=r"Choose from: 1 \(criterion\), .* 13 \(your-turn\)"):
        read_lesson(Display(), chapters=wanted)


def test_the_prose_is_written_with_the_adjusted_scene():
    adjusted = read_lesson(Display(), None, ["1"], lambda old: replace(old, values={**old.values, "d_prime": 2.0}))
    assert set(re.findall(r'data-number="auc"[^>]*>([^<]+)', adjusted.body)) == {"0.921"}


def test_a_copy_builds_the_same_page(lesson, tmp_path):
    copy_lesson(tmp_path / "new" / "folder")
    assert read_lesson(Display(), tmp_path / "new" / "folder").body == lesson.body


def test_copying_writes_nothing_where_a_name_is_taken(tmp_path):
    (tmp_path / "07-costs.md").write_text("mine")
    with pytest.raises(InputError, match=r"already has 07-costs\.md"):
        copy_lesson(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"07-costs.md": "mine"}


def test_a_translation_leaves_no_english_around_the_figures(tmp_path):
    settings = 'title: "Signal: eine Lektion"\nlanguage: de\ncontents: Inhalt\nquestion: Frage\nanswer: Antwort'
    (tmp_path / "lesson.md").write_text(f"---\n{settings}\nback: Zurück\n---\nHallo")
    (tmp_path / "1-eins.md").write_text("# Eins\n::: question\n::: answer\nJa\n:::\n:::")
    (tmp_path / "credits.md").write_text("# Dank")
    german = read_lesson(Display(), tmp_path)
    assert (german.title, german.text_language) == ("Signal: eine Lektion", "de")
    assert 'aria-label="Inhalt"' in german.body
    words = re.sub("<[^>]*>", " ", german.body).split()
    assert words == "Signal: eine Lektion Hallo 1 Eins 1 Eins Frage Antwort Ja Dank".split()


FRENCH = "Le critère décide de la réponse : « oui » dès que l’activité dépasse le seuil, où qu’il soit placé."
RUSSIAN = "Наблюдатель отвечает «да», когда отклик нейрона превышает выбранный порог, и «нет» во всех других случаях."


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("utf-8-sig", FRENCH), ("utf-16", FRENCH), ("cp1252", FRENCH), ("cp1252", "It’s naïve."), ("cp1251", RUSSIAN)],
)
def test_files_saved_on_windows_are_read(tmp_path, encoding, text):
    (tmp_path / "lesson.md").write_bytes("---\r\ntitle: T\r\n---\r\n".encode(encoding))
    (tmp_path / "1.md").write_bytes(f"# A\r\n\r\n::: note\r\n{text}\r\n:::\r\n".encode(encoding))
    read = read_lesson(Display(), tmp_path)
    assert read.title == "T"
    assert f'<div class="lesson-note"><p>{text}</p>' in read.body


def test_chapters_go_by_number_and_unnumbered_ones_come_last(tmp_path):
    for name in ("10-c.md", "2-b.md", "a.md", "README.md", ".hidden.md", "notes.txt"):
        (tmp_path / name).write_text("# Title")
    assert names(read_lesson(Display(), tmp_path)) == ["b", "c", "a"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "holds no chapters"),
        ({"1-a.md": "# A", "01-b.md": "# B"}, "both chapter 1"),
        ({"1-a.md": ""}, "1-a.md, line 1: A chapter starts with its title"),
        ({"1-a.md": "\ntext"}, "1-a.md, line 2: A chapter starts with its title"),
        ({"1-a.md": "---\ntitle: A\n---\n# A"}, "1-a.md, line 1: Settings"),
        ({"1-a.md": "# A", "lesson.md": "---\n\ntitel: A\n---"}, "lesson.md, line 3: There is no setting 'titel'"),
        ({"1-a.md": "# A", "lesson.md": "---\nlanguage: German\n---"}, "lesson.md, line 2: The language is a tag"),
    ],
)
def test_a_folder_that_is_no_lesson_is_refused(tmp_path, files, cause):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=re.escape(cause)):
        read_lesson(Display(), tmp_path)


def test_an_added_figure_closes_the_lesson_unless_a_chapter_places_it(written, monkeypatch):
    monkeypatch.setattr(figures, "_FIGURES", dict(figures._FIGURES))

    @figures.add_figure("mine", Detection, "Mine")
    def mine(fig, m):
        fig.readout("auc", m.auc, "area")

    assert re.search(r'<h2 id="more-figures">.*data-figure="mine"', written("No figure."))
    placed = written("::figure mine")
    assert (placed.count('data-figure="mine"'), "More figures" in placed) == (1, False)
