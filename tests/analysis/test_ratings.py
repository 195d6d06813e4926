"""Rating counts against the textbook formulas, a general optimiser, and the parameters that made them."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import optimize
from scipy.special import ndtr, ndtri, xlogy

import rocviz
from rocviz.analysis import binormal_fit

RATINGS, NORMAL, ABNORMAL = [1, 2, 3, 4, 5], [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]


def shares(a, b, cuts):
    return np.diff(ndtr([cuts, b * np.asarray(cuts) - a]), prepend=0, append=1)


def fit_all(tables):
    items, _, size = tables.shape
    columns = np.tile(np.arange(size), items), tables[:, 0].ravel(), tables[:, 1].ravel()
    return list(rocviz.fit_ratings(*columns, items=np.arange(items).repeat(size)).items.values())


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series])
def test_a_yes_no_table_gives_d_prime_raw_and_corrected(column):
    table = rocviz.fit_ratings(column([1, 0]), column([10, 40]), column([45, 5])).items["all"]
    for points, hits, false_alarms in ((table.raw, 0.9, 0.2), (table.loglinear, 45.5 / 51, 10.5 / 51)):
        assert points.d_prime == pytest.approx([ndtri(hits) - ndtri(false_alarms)])
        assert points.criterion == pytest.approx([-(ndtri(hits) + ndtri(false_alarms)) / 2])
    assert (table.binormal, table.cause) == (None, "too_few_categories")


def test_the_empirical_auc_is_that_of_the_ratings_as_scores():
    expected = rocviz.auc([0] * 5 + [1] * 5, RATINGS * 2, weights=NORMAL + ABNORMAL)
    assert rocviz.fit_ratings(RATINGS, NORMAL, ABNORMAL).items["all"].empirical_auc == pytest.approx(expected)


def test_the_binormal_fit_is_the_peak_that_a_general_optimiser_finds():
    fit = rocviz.fit_ratings(RATINGS, NORMAL, ABNORMAL).items["all"].binormal

    def loss(at):
        return -xlogy([NORMAL, ABNORMAL], shares(at[0], at[1], at[2:]).clip(1e-300)).sum()

    best = optimize.minimize(loss, [1, 1, 0, 0.5, 1, 2], method="Powell", tol=1e-10)
    assert [fit.a, fit.b, *fit.cutpoints, fit.loglik] == pytest.approx([*best.x, -best.fun], abs=1e-3)


def test_parameters_are_recovered_and_the_intervals_cover_them():
    tables = np.random.default_rng(0).multinomial(1000, shares(1.2, 0.7, [-0.5, 0.3, 1, 1.8]), size=(400, 2))
    fits = [item.binormal for item in fit_all(tables)]
    for name, truth in (("a", 1.2), ("b", 0.7), ("az", ndtr(1.2 / np.hypot(1, 0.7)))):
        z = np.array([(getattr(fit, name) - truth) / getattr(fit, f"{name}_se") for fit in fits])
        assert abs(z.mean()) < 0.2
        assert 0.91 < np.mean(np.abs(z) < 1.96) < 0.99


def test_every_sparse_table_has_a_finite_fit_or_a_cause_in_its_counts():
    items = fit_all(np.random.default_rng(0).poisson(1.2, (600, 2, 5)))
    assert {item.cause for item in items} <= {None, "degenerate", "too_few_categories", "one_class"}
    assert np.isfinite([[fit.a_se, fit.b_se, fit.az] for item in items if (fit := item.binormal)]).all()


def test_a_fit_cut_short_is_not_shown_as_converged(monkeypatch):
    monkeypatch.setattr(binormal_fit, "MAX_STEPS", 2)
    table = rocviz.fit_ratings(RATINGS, NORMAL, ABNORMAL).items["all"]
    assert (table.binormal, table.cause) == (None, "not_converged")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (([1, 2], [0, 0], [1, 2]), "only one class"),
        (([1, 2], [-1, 3], [1, 2]), "negative count"),
        (([1, np.nan], [1, 3], [1, 2]), "missing"),
        ((range(201), [1] * 201, [1] * 201), "limit is 200"),
    ],
)
def test_counts_that_make_no_sense_are_refused(columns, cause):
    with pytest.raises(rocviz.InputError, match=cause):
        rocviz.fit_ratings(*columns)


def test_one_answer_throughout_is_all_yes_or_all_no_as_the_scale_says():
    items = rocviz.fit_ratings([1, 0], [12, 5], [12, 7], items=["yes", "no"]).items
    assert [(t.raw.hit_rate.tolist(), t.raw.false_alarm_rate.tolist()) for t in items.values()] == [
        ([1], [1]),
        ([0], [0]),
    ]


def test_lower_is_positive_reads_the_scale_from_its_other_end():
    noise, signal = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    usual = rocviz.fit_ratings([1, 2, 3, 4, 5], noise, signal).items["all"]
    turned = rocviz.fit_ratings([5, 4, 3, 2, 1], noise, signal, lower_is_positive=True).items["all"]
    assert turned.ratings.tolist() == [5, 4, 3, 2, 1]
    assert (turned.binormal.az, *turned.raw.d_prime) == (usual.binormal.az, *usual.raw.d_prime)


@pytest.mark.parametrize("answers", [["new", "old"], ["NEW", "Old"], ["no", "yes"], [0, 1]])
@pytest.mark.parametrize(("sure", "lower"), [([1, 2], False), ([0, 1], False), ([2, 1], True)])
def test_confidence_in_an_answer_runs_from_the_surest_no_to_the_surest_yes(answers, sure, lower):
    noise, signal = [5, 3, 2, 1], [1, 2, 4, 6]
    cells = [(answers[0], sure[1]), (answers[0], sure[0]), (answers[1], sure[0]), (answers[1], sure[1])]
    rows = [
        (label, *cell)
        for label, ns in [("new", noise), ("old", signal)]
        for cell, n in zip(cells, ns, strict=True)
        for _ in range(n)
    ]
    labels, responses, ratings = map(list, zip(*rows, strict=True))
    fit = rocviz.fit_ratings(ratings, labels=labels, responses=responses, positive="old", lower_is_positive=lower)
    table = fit.items["all"]
    assert (table.ratings.tolist(), table.noise.tolist(), table.signal.tolist()) == ([-2, -1, 1, 2], noise, signal)


def test_trials_need_no_confidence_and_two_conditions_get_their_difference():
    labels, items = [0] * 4 + [1] * 4, ["a"] * 8 + ["b"] * 8
    fit = rocviz.fit_ratings(None, labels=labels * 2, responses=[0, 0, 0, 1, 0, 1, 1, 1] + [1] * 8, items=items)
    assert [item.raw.false_alarm_rate.tolist() for item in fit.items.values()] == [[0.25], [1]]
    found = fit.as_dict()["difference"]
    assert found["ci95"][0] < 0 < found["difference"] == 0.25 < found["ci95"][1]


def test_answers_that_are_not_the_labels_are_refused():
    with pytest.raises(rocviz.InputError, match="must be one of the labels"):
        rocviz.fit_ratings([1, 2], labels=[0, 1], responses=[1, 2])
