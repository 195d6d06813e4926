"""One reading of the lesson, in Chromium and, where they are installed, in Firefox and WebKit."""

import pytest

from rocviz.plotting.palette import COLORS
from tests.browser.decks import plain_deck
from tests.browser.engines import Chromium, WebKit, launch_firefox, launch_webkit
from tests.browser.paper import FRAMES, needs_poppler, printed_words
from tests.support import values

SAFARI_FOCUS = """addEventListener("mousedown", (event) => {
    const control = event.target.closest("button, summary, [type=checkbox]");
    if (!control) return;
    event.preventDefault();
    control.parentElement.closest("[tabindex]")?.focus({ preventScroll: true });
})"""
"""Safari gives the focus of a click on these to the nearest ancestor that takes it. WebKitGTK does not."""

FORMULA_FAULTS = """[...document.querySelectorAll(".lesson math")].flatMap((math) => {
    const box = (element) => element.getBoundingClientRect();
    const faults = [];
    for (const { children: [above, below] } of math.querySelectorAll("mfrac")) {
        if (box(above).bottom > box(below).top + 1) faults.push(`not stacked: ${math.textContent}`);
    }
    for (const row of [math, ...math.querySelectorAll("mrow")]) {
        const lefts = [...row.children].map(box).filter(({ width }) => width).map(({ left }) => left);
        if (lefts.some((left, i) => left < lefts[i - 1])) faults.push(`broken: ${math.textContent}`);
    }
    // Firefox can misjudge the width of tall brackets, which does no harm where nothing follows.
    const room = (!math.nextSibling && math.closest(".lesson-formula")) || math;
    if (box(math.lastElementChild).right > box(room).right + 3) faults.push(`too wide: ${math.textContent}`);
    return faults;
})"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture(scope="module")
def webkit():
    with launch_webkit() as tab:
        yield tab


@pytest.fixture
def chromium(visit):
    return Chromium(visit)


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, export):
    tab = request.getfixturevalue(request.param)
    tab.open(export("--chapters", "1,2,7,9"), 1280, 720)
    tab.value("document.fonts.ready.then(() => true)")
    yield tab
    assert tab.errors == []


def readouts(tab, frame=None):
    return tab.value("Object.fromEntries(['tpr', 'fpr'].map(n => [n, +find(`[data-readout=${n}]`).value]))", frame)


def color(role, dark):
    return "rgb({}, {}, {})".format(*bytes.fromhex(COLORS[role][dark][1:]))


def assert_the_line_drags(tab, frame=None, on_screen=lambda spot: spot):
    tab.wait_for("document.querySelector('[data-id=criterion][data-ready]')", frame)
    start, end = tab.value("[spot(find('[data-handle=criterion]')), spot(find('.rv-frame'), 0.7)]", frame)
    tab.drag(on_screen(start), on_screen(end))
    tab.wait_for(f"Math.abs(spot(find('[data-handle=criterion]'))[0] - {end[0]}) < 3", frame)

    rates = readouts(tab, frame)
    expected = values("criterion", criterion=tab.value("find('[data-handle=criterion]').ariaValueNow", frame))
    assert rates == pytest.approx({name: expected[name] for name in rates})
    where = f"spot(find('.rv-square .rv-frame'), {rates['fpr']}, {1 - rates['tpr']})"
    point = tab.value("spot(find('[data-handle=point]'))", frame)
    assert point == pytest.approx(tab.value(where, frame), abs=2)


def assert_the_teach_menu_acts(tab):
    def click(selector):
        tab.click(tab.value(f"spot(find('.rv-teach {selector}'))"))

    tab.value(SAFARI_FOCUS)
    click("summary")
    tab.wait_for("find('.rv-teach').open")
    click("[data-pin]")
    tab.wait_for("find('[data-pin]').textContent.startsWith('Remove')")
    click("[data-display=covered]")
    tab.wait_for("find('[data-readout=tpr]').textContent === '?'")
    assert tab.value("find('.rv-teach').open")
    tab.press("Escape")
    tab.wait_for("!find('.rv-teach').open")


def assert_handles_show_in_both_themes(tab):
    for dark, theme in enumerate(["light", "dark"]):
        menu = "find('[data-display=theme]')"
        tab.value(f"Object.assign({menu}, {{ value: '{theme}' }}).dispatchEvent(new Event('input'))")
        knob = "getComputedStyle(find('[data-handle=criterion] .rv-knob')).backgroundColor"
        tab.wait_for(f"{knob} === '{color('criterion', dark)}'")


def test_a_handle_drags_the_teach_menu_acts_and_formulas_hold_together(tab):
    tab.value(f"find('.rv-stage').scrollIntoView({{ block: 'center', behavior: 'instant' }}), {FRAMES}")
    assert_the_line_drags(tab)
    assert_the_teach_menu_acts(tab)
    assert_handles_show_in_both_themes(tab)
    assert tab.value("document.querySelectorAll('mfrac > mn:first-child + mn > [data-number]').length") > 0
    assert tab.value(FORMULA_FAULTS) == []


@needs_poppler
def test_figures_that_were_never_on_the_screen_are_printed(tab, tmp_path):
    tab.wait_for("document.querySelector('[data-ready]')")
    assert tab.value("document.querySelector('[data-id=zroc] canvas')") is None
    pdf = None if isinstance(tab, WebKit) else tab.pdf()
    plots, drawn, titles = tab.value("""(() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        dispatchEvent(new Event("beforeprint"));
        const drawn = all(".rv-printed").filter((svg) => svg.querySelector("path"));
        const titles = all(".rv-printed g:not([aria-hidden]) > text").map((text) => text.textContent);
        dispatchEvent(new Event("afterprint"));
        return [all(".rv-plot").length, drawn.length, titles.filter((t) => t === "false-alarm rate (FPR)").length];
    })()""")
    assert drawn == plots
    assert titles >= 3
    if pdf:
        (tmp_path / "lesson.pdf").write_bytes(pdf)
        sizes = [size for text, size in printed_words(tmp_path / "lesson.pdf") if text == "false-alarm rate (FPR)"]
        assert len(sizes) == titles
        assert min(sizes) >= 8


def test_a_handle_drags_in_a_scaled_slide_and_the_clicker_still_works(firefox, export, tmp_path):
    slides = {"figure": f'src="{export("criterion", "--slide")}"', "closing": None}
    firefox.open(plain_deck(tmp_path / "deck.html", slides), 1000, 600)
    firefox.wait_for("Reveal.isReady()")
    frame = firefox.frame()
    (left, top), scale = firefox.value("[spot(document.querySelector('iframe'), 0, 0), Reveal.getScale()]")

    def on_screen(spot):
        return left + scale * spot[0], top + scale * spot[1]

    assert_the_line_drags(firefox, frame, on_screen)
    scene = readouts(firefox, frame)
    for control in ("[data-handle=criterion]", "input[name=d_prime]", "select[name=family]"):
        title = on_screen(firefox.value("spot(find('.rv-title'))", frame))
        firefox.click(title)
        firefox.value(f"find('{control}').focus()", frame)
        for key, slide in (("PageDown", 1), ("PageUp", 0)):
            firefox.press(key)
            firefox.wait_for(f"Reveal.getIndices().h === {slide}")
        assert readouts(firefox, frame) == scene, control
    assert firefox.errors == []
