"""What each figure looks like as it opens."""

from xml.etree import ElementTree

import pytest

import rocviz
from tests.browser.driver import Driver
from tests.browser.snapshots import FOLDER, NAMES, VIEWPORT, differences, outlines, save, snapshot

AGREEMENT = 0.85


def stored(name):
    return (FOLDER / f"{name}.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_a_figure_matches_its_snapshot_and_its_canvas_shows_that(visit, tmp_path, name):
    plots = outlines(visit(save(name, tmp_path), **VIEWPORT))
    assert differences(stored(name), snapshot(plots))[:1] == [], "if that is meant, run: make snapshots"
    assert min(plot["agreement"] for plot in plots) > AGREEMENT


def test_a_missing_moved_or_recoloured_mark_and_a_blank_canvas_are_noticed(visit, tmp_path):
    page = visit(save("criterion", tmp_path), **VIEWPORT)
    Driver(page, "criterion")
    marks = "rocviz.page.figures[0].plots[1].canvas.drawing.marks"
    curve = page.evaluate_handle(f"{marks}.findLast(mark => mark.version && mark.indices.length > 50)")
    faults = {
        "mark.version = 0": "mark.version = 1",
        "mark.screen.sx.forEach((x, i, all) => all[i] = x + 3)": "mark.mapped = false",
        "mark.view.line_color.value = '#4f463d'": "mark.view.line_color.value = '#4f463c'",
    }
    for fault, repair in faults.items():
        curve.evaluate(f"mark => {fault}")
        assert differences(stored("criterion"), snapshot(outlines(page))), fault
        curve.evaluate(f"mark => {repair}")
        assert not differences(stored("criterion"), snapshot(outlines(page)))
    page.locator("canvas").first.evaluate("canvas => canvas.getContext('2d').reset()")
    assert [plot["agreement"] > AGREEMENT for plot in outlines(page)] == [False, True]


def test_a_saved_plot_is_valid_whatever_a_name_holds(visit, tmp_path):
    result = rocviz.roc(["a\x01\x1bb", "c\uffff"] * 2, [2, 1, 3, 2.5], positive="a\x01\x1bb")
    rocviz.figure(result).save(tmp_path / "out.html")
    figure = Driver(visit((tmp_path / "out.html").as_uri()), "scores")
    figure.teach()
    for kind in ("png", "svg"):  # the PNG is painted from the SVG
        with figure.page.expect_download() as download:
            figure.find(f"[data-save={kind}]").first.click()
    assert "a\ufffd\ufffdb" in "".join(ElementTree.parse(download.value.path()).getroot().itertext())
