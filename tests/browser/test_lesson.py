"""The exported lesson, as a student reads it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver, link_settings
from tests.browser.inspection import axe_violations
from tests.support import values

UNFOLD = """() => {
  for (const fold of document.querySelectorAll(".lesson-fold, .lesson-answer")) fold.open = true;
  for (const chapter of document.querySelectorAll(".lesson-chapter")) chapter.style.contentVisibility = "visible";
}"""


@pytest.fixture
def read(visit, export):
    """read(*export options, fragment=…, **visit options) opens the lesson, with no animation."""
    return lambda *options, fragment="", **how: visit(export(*options) + fragment, reduced_motion="reduce", **how)


def phrase(page, words):
    return page.locator(".lesson-phrase").filter(has_text=re.compile(f"^{words}$"))


def test_the_first_figure_starts_on_the_first_screen(read):
    page = read()
    expect(page.locator("[data-figure][data-ready] .rv-stage").first).to_be_in_viewport(ratio=0.5)


def test_a_phrase_moves_its_figure_and_the_numbers_in_sentences_and_formulas_follow(read):
    page = read()
    phrase(page, "Pull the two apart").click()
    auc = f"{values('criterion', d_prime=3)['auc']:.3f}"
    for parent in (":not(mn)", "mn"):
        expect(page.locator(f'{parent} > [data-of="criterion"][data-number="auc"]')).to_have_text(auc)
    page.wait_for_url(lambda url: link_settings(url, "criterion") == {"d_prime": "3", "criterion": "1.5"})


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_phrase_is_a_named_button_for_the_keyboard(read, key):
    page = read()
    page.get_by_role("button", name="Raise σ to 2").press(key)
    expect(Driver(page, "psychometric").find('[data-control="sigma"] data')).to_have_text("2.00")
    expect(Driver(page, "unequal").find('[data-control="sigma"] data')).to_have_text("0.80")


def test_a_phrase_changes_the_vocabulary_of_the_prose(read):
    page = read()
    phrase(page, "medicine").click()
    expect(page.locator('.lesson-text > p [data-word="tpr"]').first).to_have_text("sensitivity")


@pytest.mark.parametrize(
    ("id", "gaussian_only"), [("criterion", "Φ|Gaussian|bias"), ("costs", "Gaussian|d′"), ("zroc", "d′|bias|slope is")]
)
def test_choosing_another_family_leaves_nothing_gaussian_in_the_chapter(read, id, gaussian_only):
    page = read()
    page.evaluate(UNFOLD)
    figure, chapter = Driver(page, id), page.locator(f'[data-chapter="{id}"]')
    figure.find(".rv-more").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    pattern = re.compile(gaussian_only)
    expect(chapter).to_contain_text(pattern, use_inner_text=True)
    figure.find('select[name="family"]').select_option("mixture")
    expect(chapter).not_to_contain_text(pattern, use_inner_text=True)
    figure.find('select[name="family"]').select_option("gaussian")
    expect(chapter.locator("[data-of][data-unless]")).to_be_visible()


@pytest.mark.parametrize("width", [320, 360, 640])
def test_nothing_scrolls_sideways_on_a_phone_or_at_twice_the_size(read, width):
    page = read(width=width)
    page.evaluate(UNFOLD)
    boxes = page.locator("html, .lesson-formula, .lesson-table, .lesson-text > p, pre")
    page.evaluate("document.fonts.ready")
    assert boxes.evaluate_all("all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)") == []
    assert page.locator(".lesson-phrase").evaluate_all("all => all.some(e => e.getClientRects().length > 1)")


@pytest.mark.parametrize(
    "id", ["criterion", "counts", "staircase", "forced-choice", "costs", "psychometric", "saturation"]
)
def test_live_numbers_keep_their_size_from_one_end_of_a_slider_to_the_other(read, id):
    page = read()
    figure, numbers = Driver(page, id), page.locator(f'[data-of="{id}"][data-number]')
    widths = "all => all.map((e, i) => [i, e.offsetWidth ?? e.clientWidth]).filter(([, width]) => width)"
    page.evaluate("document.fonts.ready")
    before, texts = dict(numbers.evaluate_all(widths)), set()
    for slider in figure.find('input[type="range"]:visible').all():
        start = slider.input_value()
        for key in ("Home", "End"):
            slider.press(key)
            figure.settle()
            texts.add(tuple(numbers.all_text_contents()))
            assert dict(numbers.evaluate_all(widths)).items() <= before.items()
        slider.fill(start)
    assert len(texts) > 1


@pytest.mark.parametrize("width", [390, 1280])
def test_the_contents_lead_to_a_far_heading_which_then_holds_still(read, width):
    page = read(fragment="#criterion.d_prime=2", width=width)
    page.get_by_role("navigation").get_by_role("link", name="Saturation").click()
    page.locator('[data-id="saturation"][data-ready]').wait_for()
    assert 0 <= page.locator("h2#saturation").bounding_box()["y"] < 60
    assert page.url.endswith("#saturation&criterion.d_prime=2")


def test_reading_backwards_from_a_linked_heading_never_jumps(read):
    page = read(fragment="#unequal-spread", width=390)
    page.locator('[data-id="zroc"][data-ready]').wait_for()
    assert 0 <= page.locator("#unequal-spread").bounding_box()["y"] < 60
    moves = page.evaluate("""async () => {
      const frames = () => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
      const moves = [];
      for (let step = 0; step < 20; step++) {
        const mark = document.elementFromPoint(195, 100).closest(".lesson-text > *, .lesson-part, section");
        const before = mark.getBoundingClientRect().top;
        scrollBy(0, -500);
        await frames();
        moves.push(mark.getBoundingClientRect().top - before);
      }
      return moves;
    }""")
    assert moves == pytest.approx([500] * 20, abs=2)


def test_answers_unfold_on_a_click_and_in_print(read):
    page = read("--chapters", "1,4")
    answer, derivation = page.get_by_text("You cannot tell without"), page.get_by_text("Now read it aloud")
    expect(answer).to_be_hidden()
    page.get_by_text("Answer", exact=True).first.click()
    expect(answer).to_be_visible()
    assert not derivation.evaluate("e => e.checkVisibility()")
    page.emulate_media(media="print")
    assert derivation.evaluate("e => e.checkVisibility({contentVisibilityAuto: true})")


def test_a_covered_number_in_the_prose_opens_on_a_click(read):
    page = read("--chapters", "1", "--covered")
    Driver(page, "criterion")
    number = page.locator(':not(mn) > [data-of="criterion"][data-number="auc"]')
    expect(number).to_have_text("?")
    number.click()
    expect(number).to_have_text(f"{values('criterion')['auc']:.3f}")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault_in_the_unfolded_lesson(read, theme):
    page = read(color_scheme=theme)
    page.evaluate(UNFOLD)
    assert axe_violations(page) == []
