"""A figure stays in view while its text is read, and follows it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver
from tests.browser.inspection import axe_violations
from tests.browser.test_lesson import UNFOLD, phrase
from tests.support import ROOT

PRESS_PHRASES = (ROOT / "tests/browser/press_phrases.js").read_text(encoding="utf-8")
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
FILLER = "More words, to make the page long. " * 60
OWN = f"""# Two figures

::figure precision-recall

[Rare](#precision-recall.prevalence=0.01), or [far ahead](#second.d_prime=3). {FILLER}

It has an AP of {{average_precision:.2f}}. {FILLER}

Here is [another](#second.d_prime=2).

::figure zroc id=second

{FILLER} And [back](#precision-recall.prevalence=0.3), or [here](#second.d_prime=1). {FILLER}
"""


@pytest.fixture
def read(visit, export):
    return lambda *options, end="", **how: visit(export(*options) + end, reduced_motion="reduce", **how)


def read_to(page, words):
    """Scroll a paragraph to just under the middle of the screen."""
    paragraph = page.locator(".lesson-text p", has_text=words)
    paragraph.evaluate("p => (p.scrollIntoView(), scrollBy(0, p.getBoundingClientRect().top - 0.55 * innerHeight))")


@pytest.mark.parametrize(("width", "height"), [(360, 740), (1280, 720), (1366, 768), (1920, 1080), (640, 360)])
def test_every_phrase_leaves_its_sentence_its_plot_and_the_buttons_in_view(read, width, height):
    page = read(width=width, height=height)
    page.evaluate(UNFOLD)
    found = page.evaluate(PRESS_PHRASES)
    assert found["faults"] == []
    assert found["pressed"] > 80


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_lecturers_chapter_needs_no_markup_even_for_a_phrase_far_from_its_figure(read, tmp_path, size):
    (tmp_path / "lesson.md").write_text("---\ndirection: rtl\nback: Zurück\n---\n")
    (tmp_path / "01-own.md").write_text(OWN)
    page = read("--lesson", str(tmp_path), **size)
    assert page.evaluate(PRESS_PHRASES) == {"pressed": 5, "faults": []}
    read_to(page, "It has an AP")
    expect(page.locator('[data-readout="average_precision"]')).to_be_in_viewport()
    text, figure = (page.locator(each).first.bounding_box() for each in (".lesson-text", ".lesson-figure"))
    assert size == PHONE or figure["x"] + figure["width"] < text["x"]


def test_the_released_chapters_are_read_in_the_same_way(read):
    page = read("--lesson", str(ROOT / "tests/data/released/lesson"), **PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate(PRESS_PHRASES)["faults"] == []


def test_parts_appear_as_the_text_reaches_them_and_no_link_holds_that(read):
    page = read("--chapters", "1,3", **LAPTOP)
    figure = Driver(page, "criterion")
    auc, beta = (figure.find(f'[data-readout="{name}"]') for name in ("auc", "beta"))
    expect(auc).to_be_hidden()
    read_to(page, "sums up the ROC without")
    expect(auc).to_be_visible()
    read_to(page, "Now comes a new trial")
    figure.settle()
    expect(auc).to_be_visible()
    expect(beta).to_be_hidden()
    figure.teach()
    figure.find('[data-shows="beta"]').check()
    expect(beta).to_be_visible()
    figure.find('[data-shows="auc"]').uncheck()
    figure.button("Show all").click()
    expect(figure.find('[data-readout="bias"]')).to_be_visible()
    expect(auc).to_be_hidden()
    page.wait_for_url("**#criterion.hide=auc")

    read_to(page, "sums up the ROC without")
    page.reload()
    expect(figure.find(".rv-stage")).to_be_in_viewport(ratio=1)
    expect(auc).to_be_hidden()
    expect(beta).to_be_visible()


def test_nothing_is_held_back_from_a_link_a_lone_figure_or_paper(read):
    page = read("--chapters", "4", **LAPTOP)
    slider = Driver(page, "forced-choice").slider("head_start")
    expect(slider).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(slider).to_be_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(slider).to_be_hidden()
    page.evaluate("location.hash = 'forced-choice.trials=7'")
    expect(slider).to_be_visible()
    for end in ("#forced-choice.trials=7", "?figure=forced-choice"):
        expect(Driver(read("--chapters", "4", end=end), "forced-choice").slider("head_start")).to_be_visible()


def test_a_phone_shows_the_passages_plot_and_unfolds_the_rest_without_moving_the_text(read):
    page = read("--chapters", "5", **PHONE)
    figure, sentence = Driver(page, "confusion"), phrase(page, "common")
    read_to(page, "Count the people by cell")
    expect(figure.find(".rv-table")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="ROC curve", exact=True).click()
    expect(figure.handle("point")).to_be_in_viewport()
    read_to(page, "the patient’s question")
    expect(figure.find('[data-readout="npv"]')).to_be_in_viewport()
    expect(figure.handle("point")).to_be_hidden()

    place = sentence.bounding_box()
    page.get_by_role("button", name="Controls").click()
    figure.find('input[name="typed"]').check()
    figure.slider("typed_tn").fill("7")
    for part in (figure.slider("typed_tn"), figure.find('[data-readout="npv"]')):
        part.click(trial=True)
    expect(figure.slider("typed_tn")).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []
    figure.slider("typed_tn").press("Escape")
    expect(figure.slider("typed_tn")).to_be_hidden()
    assert sentence.bounding_box() == place


def test_a_figure_stays_when_its_menu_takes_away_the_passage_beside_it(read):
    page = read("--chapters", "9,10", **LAPTOP)
    figure = Driver(page, "zroc")
    read_to(page, "One and the same observer")
    figure.settle()
    figure.find("select[name=family]").focus()
    page.keyboard.press("End")
    expect(page.get_by_text("One and the same observer")).to_be_hidden()
    figure.settle()
    expect(figure.find(".rv-stage")).to_be_in_viewport(ratio=1)


def test_the_focus_is_never_under_the_figure(read):
    page = read("--chapters", "3", **PHONE)
    Driver(page, "staircase")
    assert axe_violations(page) == []
    page.evaluate(UNFOLD)
    page.locator(".lesson-phrase button").last.focus()
    for _ in range(14):
        page.keyboard.press("Shift+Tab")
        page.wait_for_function("""() => {
            const {left, top, width, height} = document.activeElement.getClientRects()[0];
            return document.activeElement.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        }""")


def test_a_phone_never_asks_for_an_answer_without_its_display(read):
    page = read("--chapters", "13", **PHONE)
    dock = page.locator(".lesson-figure").first
    yes, tab = dock.get_by_role("button", name="Yes (Y)"), dock.locator(".lesson-tabs [aria-pressed=true]")
    read_to(page, "That is the number in the figure")
    Driver(page, "observer").settle()
    expect(tab).to_have_text("Noisy display")
    dock.get_by_role("button", name="ROC curve", exact=True).click()
    expect(yes).to_be_hidden()
    dock.get_by_role("button", name="Noisy display", exact=True).click()
    expect(yes).to_be_visible()

    page.evaluate("location.hash = 'observer.cautious_tp=12&observer.cautious_tn=12'")
    expect(tab).to_have_text("ROC curve")
    dock.get_by_role("button", name="Second task").click()
    expect(tab).to_have_text("Noisy display")
