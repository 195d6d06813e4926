"""What the figures of a user's data draw and say, without a browser."""

import numpy as np
import pytest

import rocviz
from rocviz.figures import find_figure
from rocviz.figures.data.level_axis import LevelAxis
from tests.results import RESULTS

SCORES = ["infinite scores", "thinned scores", "weighted whole scores", "lower scores", "one score for all"]


@pytest.mark.parametrize("name", ["four rows", *SCORES])
def test_each_colour_of_the_histogram_adds_up_to_its_cell_of_the_table(name):
    definition = find_figure(RESULTS[name]() if name in RESULTS else rocviz.roc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]))
    for threshold in (-50, 0.1, 0.35, 0.395, 0.4, 0.5, 2, 4, 50):
        figure = definition.run(definition.new_state(threshold=threshold).values())
        columns = [mark.binding["columns"] for mark in figure.plots[0].marks if "outcomes" in mark.names]
        painted = [
            np.nansum(abs(figure.recorder.slots[c["top"]] - figure.recorder.slots[c["bottom"]])) for c in columns
        ]
        cells = np.reshape([figure.values()[cell] for cell in ("fn", "tp", "tn", "fp")], (2, 2))
        assert painted == pytest.approx((cells / cells.sum(axis=1, keepdims=True)).ravel())


def test_an_all_yes_table_is_drawn_at_rates_of_one_and_a_lone_category_at_none():
    def rates(name):
        definition = find_figure(RESULTS[name]())
        values = definition.run(definition.new_state().values()).values()
        return [values["tpr"], values["fpr"]]

    assert rates("all yes") == [1, 1]
    assert np.isnan(rates("one rating")).all()


def test_a_thresholds_error_sets_its_digits(tmp_path):
    fit = rocviz.fit_trials(10_000 + np.arange(6), successes=[1, 4, 15, 28, 37, 40], totals=[40] * 6)
    rocviz.figure(fit).save(tmp_path / "page.html")
    assert ">10002.37<" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("levels", [(1, 1), (100, 101), (3, 9), (2, 11), (0.003, 0.3), (1e-9, 1e4), (0.5, 40)])
def test_a_log_axis_has_a_few_ticks_that_say_where_they_stand(levels):
    ticks = LevelAxis.around(np.array(levels), log=True).axis("").ticks
    assert 2 <= len(ticks) <= 7
    assert np.exp(list(ticks)) == pytest.approx([float(text) for text in ticks.values()])
