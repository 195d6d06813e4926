"""The documented plugin, in each host."""

import runpy

import pytest

import rocviz
from rocviz.figures import find_figure
from tests.browser.driver import Driver
from tests.browser.parity import assert_parity, blank_page
from tests.support import ROOT, panel_serving, serving, values

PLUGIN = ROOT / "docs/examples/plugin.py"


def assert_live(page):
    figure = Driver(page, "posterior")
    figure.find("select[name=family]").select_option("laplace")
    figure.page.mouse.click(*figure.spot(0, 0.9, 0.5))
    expected = values("posterior", "--plugin", PLUGIN, family="laplace", criterion=5)
    assert figure.readouts() == pytest.approx(expected)
    assert expected["belief"] == pytest.approx(0.6576, abs=1e-4)


def test_it_is_live_in_an_export(visit, export):
    assert_live(visit(export("posterior", f"--plugin={PLUGIN}")))


def test_it_is_live_in_the_served_lesson(visit):
    with serving("rocviz", "serve", "--port", "{port}", "--plugin", PLUGIN, "--chapters", "1") as (_, url):
        page = visit(url)
        assert_live(page)
        page.close()


def test_it_is_live_as_a_panel_component(visit, tmp_path):
    app = tmp_path / "app.py"
    app.write_text(PLUGIN.read_text(encoding="utf-8") + "\nrocviz.figure('posterior').servable()\n", encoding="utf-8")
    with panel_serving(app) as (_, url):
        page = visit(url)
        assert_live(page)
        page.close()


@pytest.mark.parametrize("name", ["posterior", "costs", "forced-choice"])
def test_its_figure_and_its_family_compute_what_numpy_does(visit, name):
    runpy.run_path(str(PLUGIN))
    assert rocviz.Detection(family="laplace").auc == pytest.approx(0.804761, abs=1e-6)
    assert_parity(blank_page(visit), find_figure(name))
