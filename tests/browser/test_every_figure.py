"""What holds for every figure that is registered."""

import numpy as np
import pytest

from rocviz.figures import figure_names, find_figure
from tests.browser.driver import Driver, centre, link_settings
from tests.browser.inspection import LAYOUT_FAULTS, axe_violations, layout_faults, smallest_text
from tests.scenes import boundary_scenes
from tests.support import values

pytestmark = pytest.mark.parametrize("name", figure_names())

_TRY_SCENES = """async ([scenes, inspect]) => {
    const [figure] = rocviz.page.figures, faults = [], look = (0, eval)(inspect);
    for (const scene of scenes) {
        figure.store.set(scene);
        while (figure.plots.some(plot => plot.stale)) await new Promise(done => setTimeout(done));
        figure.redraw();
        faults.push(...look().map(fault => `${fault} at ${location.hash}${JSON.stringify(scene)}`));
    }
    return faults;
}"""


def assert_agrees_with_the_command(figure, name):
    printed = values(name, **link_settings(figure.address(), name))
    assert figure.readouts() == pytest.approx(printed, rel=1e-9, abs=1e-9, nan_ok=True)


def test_at_every_extreme_nothing_shows_nan_overlaps_or_leaves_the_picture(visit, export, name):
    page, scenes = visit(export(name)), list(boundary_scenes(find_figure(name)))
    figure = Driver(page, name)
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 900})
        figure.settle()
        assert page.evaluate(_TRY_SCENES, [scenes, LAYOUT_FAULTS])[:3] == [], width
        assert smallest_text(page) >= 12


def test_no_curve_is_a_lone_point(name):
    definition = find_figure(name)
    figure = definition.run(definition.new_state().values())
    curves = [mark for plot in figure.plots for mark in plot.marks if mark.glyph in ("Line", "Patch")]
    assert min(np.size(figure.recorder.slots[mark.binding["columns"]["x"]]) for mark in curves) >= 2


def test_with_all_sliders_at_one_end_nothing_goes_wrong(visit, export, name):
    figure = Driver(visit(export(name)), name)
    figure.root.evaluate("figure => figure.querySelector('.rv-more')?.setAttribute('open', '')")
    for key in ("End", "Home"):
        for slider in figure.find("[type=range]").all():
            slider.press(key)
            figure.settle()
            assert layout_faults(figure.page) == []
        assert_agrees_with_the_command(figure, name)


def test_every_handle_follows_the_mouse_and_the_keys(visit, export, name):
    options = ["--set=heterogeneity=0.3"] if name == "psychometric" else []
    figure = Driver(visit(export(name, *options), reduced_motion="reduce"), name)
    assert figure.find("[data-handle], [aria-keyshortcuts]").count() > 0
    for handle in figure.find("[data-handle]").all():
        box, before = handle.bounding_box(), handle.get_attribute("aria-valuenow")
        assert round(min(box["width"], box["height"])) >= 44
        assert handle.get_attribute("aria-label")
        handle.press("ArrowRight")
        assert float(handle.get_attribute("aria-valuenow")) > float(before)
        figure.button("Reset").click()
        x, y = centre(handle)
        figure.drag(handle.get_attribute("data-handle"), (x + 60, y - 30))
        assert handle.get_attribute("aria-valuenow") != before, handle.get_attribute("data-handle")
        figure.button("Reset").click()


def test_after_random_use_every_readout_is_what_the_command_prints_for_the_link(visit, export, name):
    page, rng = visit(export(name), reduced_motion="reduce"), np.random.default_rng(len(name))
    figure, links = Driver(page, name), [page.url + "#"]

    def one_of(selector):
        shown = figure.find(selector).locator("visible=true").all()
        return shown[rng.integers(len(shown))] if shown else figure.root

    def drag():
        page.mouse.move(*centre(one_of("[data-handle], [type=range]")))
        page.mouse.down()
        page.mouse.move(rng.uniform(0, page.viewport_size["width"]), rng.uniform(0, 600), steps=2)
        page.mouse.up()

    moves = [
        drag,
        drag,
        lambda: one_of("[data-handle], [type=range]").press(rng.choice(["ArrowLeft", "ArrowUp", "Home", "End"])),
        lambda: one_of(".rv-button button, .rv-switch input").click(force=True),
        lambda: one_of(".rv-menu select").press("ArrowDown"),
        lambda: page.set_viewport_size({"width": int(rng.integers(360, 1400)), "height": 1600}),
        lambda: page.goto(rng.choice(links)),
    ]
    for _ in range(24):
        moves[rng.integers(len(moves))]()
        figure.settle()
        assert_agrees_with_the_command(figure, name)
        links.append(page.url if "#" in page.url else page.url + "#")


def test_axe_finds_no_violation_in_either_theme(visit, export, name):
    figure = Driver(visit(export(name)), name)
    for theme in ("light", "dark"):
        figure.page.emulate_media(color_scheme=theme)
        figure.settle()
        assert axe_violations(figure.page) == [], theme


def test_a_slide_fills_its_frame_with_large_text_and_no_scrollbar(visit, export, name):
    page = visit(export(name, "--slide"))
    figure = Driver(page, name)
    for width, height in [(1920, 1080), (1440, 1080), (960, 540), (960, 720), (720, 540)]:
        page.set_viewport_size({"width": width, "height": height})
        figure.settle()
        figure.settle()
        assert figure.root.bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
        assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [width, height]
        assert layout_faults(page) == []
        assert smallest_text(page) >= (20 if height == 1080 else 12)
        assert figure.find(".rv-stage").bounding_box()["height"] > 0.35 * height
