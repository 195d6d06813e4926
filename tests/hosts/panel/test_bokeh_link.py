"""`to_bokeh`, without a browser."""

import gc
import subprocess
import sys
import weakref

import numpy as np
import pytest
from bokeh.core.validation import check_integrity
from bokeh.document import Document
from bokeh.models import ColumnDataSource, Plot
from scipy.stats import norm

import rocviz
from rocviz.figures import figure_names
from tests.results import RESULTS
from tests.scenes import random_scene


def named(model, *names):
    for name in names:
        model = model.select_one({"name": name})
    return model


def shown(layout):
    """All that each plot shows, in a form that NumPy can compare."""
    return [
        (
            [plot.x_range.start, plot.x_range.end, plot.y_range.start, plot.y_range.end, plot.background_fill_color],
            [axis.axis_label.text for axis in plot.axis],
            [
                (each.visible, dict(each.data_source.data), each.glyph.properties_with_values())
                for each in plot.renderers
            ],
        )
        for row in layout.children
        for plot in row.children
    ]


def assert_has_separation(curve, d_prime):
    fpr, tpr = (curve.data_source.data[column] for column in "xy")
    inner = (fpr > 1e-3) & (tpr < 1 - 1e-3)
    assert inner.sum() > 10
    assert norm.ppf(tpr[inner]) - norm.ppf(fpr[inner]) == pytest.approx(d_prime)


@pytest.mark.parametrize("name", [*figure_names(), *RESULTS])
def test_plots_are_sound_and_after_any_change_equal_new_ones(name):
    view = rocviz.figure(RESULTS[name]() if name in RESULTS else name)
    layout = view.to_bokeh()
    for plot in layout.select({"type": Plot}):
        assert len({renderer.name for renderer in plot.renderers}) == len(plot.renderers) > 1
        assert {type(renderer.data_source) for renderer in plot.renderers} == {ColumnDataSource}
    assert any(labels.data_source.data["text"] for labels in layout.select({"name": "labels"})) or name == "observer"
    issues = check_integrity(layout.references())
    assert issues.error + issues.warning == []

    view.state.param.update(random_scene(type(view.state), np.random.default_rng(0)))
    view.display.param.update(theme="dark", vocabulary="medicine")
    np.testing.assert_equal(shown(layout), shown(view.to_bokeh()))


def test_the_curve_the_point_and_the_labels_follow_and_the_ghost_stays():
    view = rocviz.figure("criterion", pin={"d_prime": 0.5})
    layout = view.to_bokeh()
    roc = named(layout, "ROC curve")
    view.state.param.update(d_prime=2, criterion=1)
    assert_has_separation(named(roc, "curve"), 2)
    assert_has_separation(named(roc, "pinned curve"), 0.5)
    point = named(roc, "point handle").data_source.data
    assert [*point["x"], *point["y"]] == pytest.approx([norm.sf(1), norm.cdf(1)])
    assert "(0.16, 0.84)" in named(roc, "labels").data_source.data["text"]

    view.display.param.update(covered=True, vocabulary="medicine", theme="dark")
    assert "(?, ?)" in named(roc, "labels").data_source.data["text"]
    assert "sensitivity" in roc.yaxis[0].axis_label.text
    assert (roc.background_fill_color, named(roc, "curve").glyph.line_color) == ("#1c1a17", "#d6cdc0")


def test_the_users_own_styles_columns_and_zoom_survive_a_change():
    view = rocviz.figure("criterion")
    roc = named(view.to_bokeh(), "ROC curve")
    curve = named(roc, "curve")
    curve.glyph.line_color, roc.x_range.end = "red", 0.2
    curve.data_source.data["mine"] = np.arange(len(curve.data_source.data["x"]))
    roc.renderers.remove(named(roc, "labels"))
    gc.collect()
    view.state.d_prime = 2.5
    assert_has_separation(curve, 2.5)
    assert (curve.glyph.line_color, roc.x_range.end, curve.data_source.data["mine"][1]) == ("red", 0.2, 1)


def test_a_state_and_its_plots_do_not_keep_each_other_alive():
    state = rocviz.Detection()
    view = rocviz.figure("criterion", state)
    document = Document()
    document.add_root(view.to_bokeh())
    remains = [weakref.ref(each) for each in (view, view.display, document.roots[0], document)]
    del view, document
    for _ in range(2):  # the plots go first, and then what had followed the state for them
        gc.collect()
    assert [each() for each in remains] == [None] * 4
    assert state.param.watchers["d_prime"]["value"] == []

    layout, remains = rocviz.figure("criterion", state).to_bokeh(), weakref.ref(state)
    del state
    gc.collect()
    assert remains() is None
    assert layout.children


def test_an_export_needs_no_bokeh(tmp_path):
    code = "import sys; sys.modules['bokeh'] = None; from rocviz.cli import main; main()"
    subprocess.run([sys.executable, "-c", code, "export", "criterion", "-o", tmp_path / "out.html"], check=True)
    assert "LinearAxis" in (tmp_path / "out.html").read_text(encoding="utf-8")
