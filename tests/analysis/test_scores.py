"""The empirical ROC against pair counting and scikit-learn."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import rocviz

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
LABELS, SCORES = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]


@st.composite
def samples(draw, infinite=False):
    """Two or more of each class, with many ties: labels, two scores and whole weights."""
    score = st.integers(-3, 3).map(float) | st.floats(-1e6, 1e6)
    score = score | st.sampled_from([-np.inf, np.inf]) if infinite else score
    labels = draw(st.permutations([0, 0, 1, 1, *draw(st.lists(st.integers(0, 1), max_size=20))]))
    columns = (draw(st.lists(x, min_size=len(labels), max_size=len(labels))) for x in (score, score, st.integers(1, 4)))
    return np.array(labels), *map(np.array, columns)


def wins(labels, scores):
    """One row for each positive and one column for each negative."""
    positive, negative = scores[labels == 1, None], scores[labels == 0]
    return (positive > negative) + (positive == negative) / 2


def variance(pairs):
    return sum(pairs.mean(axis=axis).var(ddof=1) / pairs.shape[1 - axis] for axis in (0, 1))


@quick
@given(samples(infinite=True))
def test_the_auc_and_delongs_variances_are_those_of_counted_pairs(sample):
    labels, a, b, _ = sample
    result = rocviz.compare_scores(labels, {"a": a, "b": b})
    assert rocviz.auc(labels, a) == pytest.approx(wins(labels, a).mean())
    assert result.curves["a"].auc == pytest.approx(wins(labels, a).mean())
    assert result.curves["a"].delong_variance == pytest.approx(variance(wins(labels, a)))
    assert result.paired[0].variance == pytest.approx(variance(wins(labels, a) - wins(labels, b)))


@quick
@given(samples(), st.booleans())
def test_the_curve_and_average_precision_are_scikit_learns(sample, weighted):
    labels, scores, _, weights = sample
    weights = weights / 7 if weighted else None
    curve = rocviz.roc(labels, scores, weights=weights)
    fpr, tpr, at_least = metrics.roc_curve(labels, scores, sample_weight=weights, drop_intermediate=False)
    np.testing.assert_allclose([curve.fpr, curve.tpr], [fpr, tpr], atol=1e-12)
    np.testing.assert_array_equal(curve.thresholds[:-1], at_least[1:])
    precision = metrics.average_precision_score(labels, scores, sample_weight=weights)
    assert curve.average_precision == pytest.approx(precision)
    assert curve.youden_j == pytest.approx(max(tpr - fpr))


@quick
@given(samples(infinite=True), st.floats(-4, 4))
def test_a_threshold_selects_the_rows_that_score_above_it(sample, anywhere):
    labels, scores, *_ = sample
    curve = rocviz.roc(labels, scores)
    for threshold, tp in zip(curve.thresholds, curve.tp, strict=True):
        assert np.isnan(threshold) or tp == labels[scores > threshold].sum()
    table, above = curve.confusion(anywhere), scores > anywhere
    assert (table.tp, table.fn, table.fp) == (labels[above].sum(), labels[~above].sum(), (1 - labels)[above].sum())


@quick
@given(samples())
def test_whole_weights_act_as_repeated_rows(sample):
    labels, a, b, weights = sample
    weighted = rocviz.compare_scores(labels, {"a": a, "b": b}, weights=weights)
    repeated = rocviz.compare_scores(labels.repeat(weights), {"a": a.repeat(weights), "b": b.repeat(weights)})
    assert weighted.curves["a"].delong_ci95 == pytest.approx(repeated.curves["a"].delong_ci95)
    assert weighted.paired[0].variance == pytest.approx(repeated.paired[0].variance)


@pytest.mark.parametrize("column", [list, tuple, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize(
    ("labels", "positive"),
    [(LABELS, None), ([-1, -1, 1, 1], None), ([False, False, True, True], None), (["b", "b", "a", "a"], "a")],
)
def test_every_kind_of_column_gives_the_same_auc(column, labels, positive):
    assert rocviz.auc(column(labels), column(SCORES), positive=positive) == 0.75


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_a_frame_of_scores_is_compared_by_name(frame):
    result = rocviz.compare_scores(LABELS, frame({"up": SCORES, "down": [-x for x in SCORES]}))
    assert {name: curve.auc for name, curve in result.curves.items()} == {"up": 0.75, "down": 0.25}


@pytest.mark.parametrize("column", [list, pd.Series, pl.Series, lambda x: pd.Series(x).convert_dtypes()])
@pytest.mark.parametrize("labels", [[0, 0, 1, 1], [False, False, True, True], ["0", "0", "1", "1"]])
def test_a_missing_value_is_refused_unless_it_is_to_be_omitted(column, labels):
    labels, scores = column([*labels, None, labels[0]]), column([*SCORES, 0.5, None])
    with pytest.raises(rocviz.InputError, match=r"Position 4 .* missing"):
        rocviz.roc(labels, scores)
    curve = rocviz.roc(labels, scores, nan_policy="omit")
    assert (curve.auc, curve.n_dropped) == (0.75, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 1, 1, 1], SCORES), "only one class"),
        (([1, 1, 2, 2], SCORES), "name the positive label"),
        (([0, 1, 2, 2], SCORES), "more than two classes"),
        ((LABELS, SCORES, 5), "is not in"),
        ((LABELS, SCORES[:3]), "has 4 values but"),
        (([], []), "no rows"),
        ((LABELS, ["1", "2", "3", "4"]), "not a number"),
        ((LABELS, np.ones((4, 2))), "one column"),
        ((LABELS, [2**60 + i for i in range(4)]), "double precision"),
        ((LABELS, SCORES, None, [1, -1, 1, 1]), "negative weight"),
        ((LABELS, SCORES, None, [0, 0, 1, 1]), "one class"),
    ],
)
def test_input_with_no_right_answer_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(rocviz.InputError, match=cause):
        rocviz.roc(**dict(zip(("labels", "scores", "positive", "weights"), arguments, strict=False)))


def test_extreme_weights_are_refused_even_beside_a_missing_one():
    with pytest.raises(rocviz.InputError, match="too extreme"):
        rocviz.roc([*LABELS, 1], [*SCORES, 1], weights=[1e-200] * 4 + [np.nan], nan_policy="omit")


def test_a_thinned_curve_keeps_exact_points_and_the_shape():
    random = np.random.default_rng(0)
    labels = random.random(50_000) < 0.1
    scores = random.normal(labels)
    curve = rocviz.roc(labels, scores)
    cuts = curve.thinned(500)
    assert len(cuts.thresholds) <= 500
    assert cuts.thresholds[cuts.youden] == curve.youden_threshold
    np.testing.assert_array_equal(cuts.tp, [labels[scores > threshold].sum() for threshold in cuts.thresholds])
    assert np.trapezoid(cuts.tp / cuts.tp[-1], cuts.fp / cuts.fp[-1]) == pytest.approx(curve.auc, abs=1e-3)


@quick
@given(samples(infinite=True))
def test_a_histogram_counts_every_row_in_its_bin(sample):
    labels, scores, *_ = sample
    histogram = rocviz.roc(labels, scores).histogram(8)
    bins = histogram.edges[1:-1].searchsorted(scores)
    np.testing.assert_array_equal(histogram.positives, np.bincount(bins, labels, len(histogram.positives)))
    np.testing.assert_array_equal(histogram.negatives, np.bincount(bins, 1 - labels, len(histogram.negatives)))


def test_lower_is_positive_keeps_the_units_and_selects_the_scores_below():
    rng = np.random.default_rng(4)
    labels = rng.random(80) < 0.4
    scores = np.round(rng.normal(size=80) - labels, 1)
    curve = rocviz.roc(labels, scores, lower_is_positive=True)
    assert curve.thresholds.tolist() == [*np.unique(scores), np.inf]
    assert curve.auc == rocviz.auc(labels, scores, lower_is_positive=True) == rocviz.auc(labels, -scores)
    for i, threshold in enumerate(curve.thresholds):
        below = np.sum(labels & (scores < threshold)), np.sum(~labels & (scores < threshold))
        assert (curve.tp[i], curve.fp[i]) == (curve.confusion(threshold).tp, curve.confusion(threshold).fp) == below
    bins = curve.histogram(7)
    assert bins.positives.tolist() == np.histogram(scores[labels], bins.edges)[0].tolist()
    both = {"a": scores, "b": rng.normal(size=80)}
    turned = rocviz.compare_scores(labels, {name: -column for name, column in both.items()})
    assert rocviz.compare_scores(labels, both, lower_is_positive=True).paired == turned.paired


def test_yes_is_evidently_positive():
    assert rocviz.auc(["No", "Yes", "No"], [1, 3, 2]) == 1
