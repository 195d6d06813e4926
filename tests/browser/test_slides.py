"""Figures in reveal.js decks, opened from file://: the example lecture rendered by Quarto, and a plain deck."""

import contextlib
import shlex
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.decks import plain_deck
from tests.browser.driver import Driver, centre
from tests.support import ROOT, run, values


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    """A copy of the example lecture, in which the commands of its script have been run."""
    folder = tmp_path_factory.mktemp("decks") / "week 3"
    built = shutil.ignore_patterns("figures", "handout", "lecture.html", "lecture_files")
    shutil.copytree(ROOT / "docs/examples/lecture", folder, ignore=built)
    lines = (folder / "export.sh").read_text().replace("\\\n", "").splitlines()
    with contextlib.chdir(folder):
        for line in (line for line in lines if line.startswith("rocviz ")):
            result = run(*shlex.split(line)[1:])
            assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def quarto(lecture):
    if not shutil.which("quarto"):
        pytest.skip("Quarto is not installed")
    subprocess.run(["quarto", "render", "lecture.qmd", "--quiet"], cwd=lecture, check=True)
    return (lecture / "lecture.html").as_uri()


@pytest.fixture(scope="module")
def reveal(lecture):
    """The lecture's figures on the same slides, by the same IDs, with no Quarto."""
    slides = {
        "story": 'src="figures/story.html"',
        "criterion": 'src="figures/criterion.html"',
        "between": None,
        "separation": 'src="figures/separation.html"',
        "screening": 'data-src="figures/screening.html"',
    }
    return plain_deck(lecture / "plain.html", {"opening": None, "first": None, **slides, "closing": None})


@pytest.fixture(params=["reveal", "quarto"])
def deck(request):
    return request.getfixturevalue(request.param)


def position(page):
    return page.evaluate("Reveal.getIndices().h")


def arrive(page, index):
    page.wait_for_function("index => Reveal.getIndices().h === index", arg=index, timeout=10_000)
    page.wait_for_function("() => !document.getAnimations().some(each => each instanceof CSSTransition)")


def figure_on(page, slide, id="criterion"):
    """Turn to a slide, and wait until it stands still with its figure drawn."""
    page.wait_for_function("() => window.Reveal?.isReady?.()")
    index = page.evaluate("id => Reveal.getIndices(document.getElementById(id)).h", slide)
    page.evaluate("index => Reveal.slide(index)", index)
    arrive(page, index)
    return Driver(page, id, page.frame_locator(f"#{slide} iframe"))


def shares(figure, handle, plot):
    """How far across and up a plot's frame a handle is."""
    (x, y), (left, bottom), (right, top) = centre(figure.handle(handle)), *(figure.spot(plot, s, s) for s in (0, 1))
    return (x - left) / (right - left), (bottom - y) / (bottom - top)


def assert_point_is_at_the_rates(figure):
    assert shares(figure, "point", 1) == pytest.approx((figure.readout("fpr"), figure.readout("tpr")), abs=0.01)


def assert_clicker_turns_once(page, figure, key):
    """Two presses go two slides, so neither is lost or doubled; and the figure is as it was."""
    start, scene, step = position(page), figure.readouts(), 1 if key == "PageDown" else -1
    page.evaluate("() => { window.turns = []; Reveal.on('slidechanged', window.count ??= e => turns.push(e.indexh)) }")
    page.keyboard.press(key)
    arrive(page, start + step)
    page.keyboard.press("PageUp" if key == "PageDown" else "PageDown")
    arrive(page, start)
    assert page.evaluate("turns") == [start + step, start]
    assert figure.readouts() == scene


def test_the_lecture_carries_one_copy_of_bokehjs(lecture):
    assert len(list(lecture.glob("figures/assets/bokeh.*.js"))) == 1
    assert [page.stat().st_size < 50_000 for page in lecture.glob("figures/*.html")] == [True] * 5
    assert len(list(lecture.glob("handout/*"))) == 8


def test_the_clicker_alone_walks_the_whole_lecture_and_back(deck, visit):
    page = visit(deck, width=1024, height=768)
    page.wait_for_function("() => window.Reveal?.isReady?.()")
    last = {"story": 6, "screening": 2}
    ids = page.evaluate("Reveal.getSlides().map(slide => slide.id)")

    def press(key, slide, step):
        page.keyboard.press(key)
        page.wait_for_function("id => Reveal.getCurrentSlide().id === id", arg=slide, timeout=10_000)
        if slide in last:
            frame = page.frame_locator(f"#{slide} iframe")
            expect(frame.locator("[data-ready] [data-step-number]")).to_have_text(str(step), timeout=10_000)
            page.wait_for_function("id => document.activeElement.closest(`#${id}`)", arg=slide, timeout=10_000)
        else:
            page.wait_for_function("document.activeElement.tagName !== 'IFRAME'", timeout=10_000)

    stops = [(id, step) for id in ids for step in range(last.get(id, 0) + 1)]
    for stop in stops[1:]:
        press("PageDown", *stop)
    for stop in reversed(stops[:-1]):
        if stop[0] != "screening" or stop[1] == 0:  # it is lazy, and starts afresh
            press("ArrowLeft", *stop)


def test_a_deck_that_opens_at_a_build_steps_it_before_any_click(deck, visit):
    page = visit(f"{deck}#/story")
    figure = Driver(page, "criterion", page.frame_locator("#story iframe"))
    page.wait_for_function("document.activeElement.tagName === 'IFRAME'", timeout=10_000)
    for key in ("PageDown", "b", "PageDown", "b"):  # a blank screen takes no steps
        page.keyboard.press(key)
    expect(figure.find("[data-step-number]")).to_have_text("1")


def test_the_right_arrow_goes_to_the_next_slide_of_a_section(export, visit, tmp_path):
    slides = {"figure": f'src="{export("criterion", "--slide")}"', "next": None, "other": None}
    page = visit(plain_deck(tmp_path / "deck.html", slides, stacked=True))
    figure_on(page, "figure").find(".rv-title").click()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("Reveal.getCurrentSlide().id !== 'figure'")
    assert page.evaluate("Reveal.getCurrentSlide().id") == "next"


def test_reset_is_clear_of_the_decks_arrows(reveal, visit):
    page = visit(reveal)
    figure = figure_on(page, "criterion")
    for width, height in [(1024, 768), (1280, 720), (1366, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        figure.settle()
        reset, arrow = figure.button("Reset").bounding_box(), page.locator(".navigate-left").bounding_box()
        assert reset["x"] + reset["width"] < arrow["x"]


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_in_a_scaled_slide_the_line_and_the_point_move_each_other(deck, visit, pointer):
    page = visit(deck, width=1000, height=600, has_touch=pointer == "finger")
    figure = figure_on(page, "criterion")
    slide = position(page)
    assert page.evaluate("Reveal.getScale()") < 0.8

    def move(handle, to):
        figure.drag(handle, to) if pointer == "mouse" else figure.swipe(centre(figure.handle(handle)), to)

    before = figure.readout("tpr")
    move("criterion", figure.spot(0, 0.7, 0.5))
    assert shares(figure, "criterion", 0)[0] == pytest.approx(0.7, abs=0.01)
    assert figure.readout("tpr") < before
    assert_point_is_at_the_rates(figure)

    goal = values("criterion", criterion=0)
    move("point", figure.spot(1, goal["fpr"], goal["tpr"]))
    assert float(figure.slider("criterion").input_value()) == pytest.approx(0, abs=0.05)
    assert shares(figure, "criterion", 0)[0] < 0.5
    assert_point_is_at_the_rates(figure)
    assert position(page) == slide


def test_arrow_keys_move_a_handle_that_has_the_focus_and_otherwise_turn_the_slide(deck, visit):
    page = visit(deck, width=1000, height=600)
    figure = figure_on(page, "criterion")
    slide = position(page)
    for handle, way in {"criterion": 1, "point": -1}.items():
        before = shares(figure, "criterion", 0)[0]
        figure.handle(handle).click()
        page.keyboard.press("Shift+ArrowRight")
        assert way * (shares(figure, "criterion", 0)[0] - before) > 0.05
        assert_point_is_at_the_rates(figure)
    assert position(page) == slide

    figure.find(".rv-title").click()
    page.keyboard.press("ArrowRight")
    arrive(page, slide + 1)


def test_the_clicker_works_after_anything_is_touched(deck, visit):
    page = visit(deck, width=1000, height=600, reduced_motion="reduce")
    figure = figure_on(page, "separation")

    def choose():
        figure.find("select[name=family]").focus()
        page.keyboard.press("ArrowDown")

    def name_a_class():
        figure.teach()
        figure.find("[data-display=positive_name]").fill("tumour")

    touches = [
        lambda: figure.drag("criterion", figure.spot(0, 0.4, 0.5)),
        lambda: figure.drag("point", figure.spot(1, 0.1, 0.8)),
        lambda: figure.slider("d_prime").click(),
        choose,
        lambda: figure.button("Reset").click(),
        name_a_class,
    ]
    page.evaluate("Reveal.configure({transition: 'none'})")
    for touch in touches:
        for key in ("PageDown", "PageUp"):
            touch()
            assert page.evaluate("document.activeElement.tagName") == "IFRAME"
            assert_clicker_turns_once(page, figure, key)
            if figure.find(".rv-sheet").is_visible():
                figure.teach()


def test_once_the_slide_has_turned_the_arrow_keys_belong_to_the_deck(deck, visit):
    page = visit(deck, width=1000, height=600)
    figure = figure_on(page, "criterion")
    slide = position(page)
    figure.drag("criterion", figure.spot(0, 0.4, 0.5))
    scene = figure.readouts()
    page.keyboard.press("PageDown")
    arrive(page, slide + 1)
    page.keyboard.press("ArrowLeft")
    arrive(page, slide)
    assert figure.readouts() == scene


def test_the_clicker_outlives_a_lazy_figure_that_is_unloaded_as_its_slide_turns(deck, visit):
    page = visit(deck, width=1000, height=600)
    figure = figure_on(page, "screening", "precision-recall")
    slide = position(page)
    figure.slider("prevalence").click()
    page.keyboard.press("PageUp")
    arrive(page, slide - 1)
    page.keyboard.press("PageUp")
    arrive(page, slide - 2)


def test_the_blank_button_of_a_clicker_reaches_the_deck(reveal, visit):
    page = visit(reveal)
    figure = figure_on(page, "criterion")
    figure.slider("criterion").click()
    page.keyboard.press(".")
    page.wait_for_function("Reveal.isPaused()")
    page.keyboard.press("b")
    page.wait_for_function("!Reveal.isPaused()")


@pytest.mark.parametrize(("slide", "id"), [("separation", "criterion"), ("screening", "precision-recall")])
def test_a_slide_that_starts_hidden_or_lazy_draws_at_the_size_of_its_frame(deck, visit, slide, id):
    page = visit(deck, width=1000, height=600)
    expect(page.locator(f"#{slide} iframe")).to_be_hidden()
    figure = figure_on(page, slide, id)
    frame = page.locator(f"#{slide} iframe").bounding_box()
    assert figure.root.bounding_box() == pytest.approx(frame, abs=1)
    for plot in figure.find(".rv-plot").all():
        box = plot.bounding_box()
        assert box["height"] > frame["height"] / 2
        assert plot.locator("canvas").first.bounding_box() == pytest.approx(box, abs=1.5)


@pytest.mark.parametrize(("source", "what"), [("src", "--chapters=1"), ("data-src", "criterion")])
def test_a_plain_export_or_a_lessons_figure_works_in_a_slide_too(export, visit, tmp_path, source, what):
    slides = {"opening": None, "plain": f'{source}="{export(what)}?figure=criterion"', "next": None, "closing": None}
    page = visit(plain_deck(tmp_path / "deck.html", slides), width=1000, height=600)
    figure = figure_on(page, "plain")
    figure.drag("criterion", figure.spot(0, 0.7, 0.5))
    assert shares(figure, "criterion", 0)[0] == pytest.approx(0.7, abs=0.01)
    assert_point_is_at_the_rates(figure)
    page.keyboard.press("PageDown")
    arrive(page, 2)
    page.wait_for_function("document.activeElement.tagName !== 'IFRAME'", timeout=10_000)
    page.keyboard.press("PageDown")
    arrive(page, 3)


def test_a_sandboxed_slide_drags_to_scale_and_passes_the_clicker_on(export, visit, tmp_path):
    slides = {"boxed": f'sandbox="allow-scripts" src="{export("criterion", "--slide")}"', "next": None, "last": None}
    page = visit(plain_deck(tmp_path / "deck.html", slides), width=1000, height=600)
    figure = figure_on(page, "boxed")
    frame, scale = page.locator("iframe").bounding_box(), page.evaluate("Reveal.getScale()")

    def on_screen(x, y):
        """A sandboxed frame runs in a process of its own, and Playwright's boxes there leave out the scaling."""
        return frame["x"] + scale * (x - frame["x"]), frame["y"] + scale * (y - frame["y"])

    page.mouse.move(*on_screen(*centre(figure.handle("criterion"))))
    page.mouse.down()
    page.mouse.move(*on_screen(*figure.spot(0, 0.7, 0.5)), steps=5)
    page.mouse.up()
    figure.settle()
    assert shares(figure, "criterion", 0)[0] == pytest.approx(0.7, abs=0.01)
    for slide in (1, 2):
        page.keyboard.press("PageDown")
        arrive(page, slide)
