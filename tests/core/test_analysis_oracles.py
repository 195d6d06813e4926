"""The analyses of data, against slow obvious oracles and other libraries."""

from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats
from sklearn import metrics

import rocviz
from rocviz.core.trial_diagnostics import reversed_pairs

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
rows = st.lists(st.tuples(st.booleans(), st.integers(-3, 3), st.integers(-3, 3), st.integers(1, 4)), min_size=4)
samples = rows.map(lambda r: np.array(r).T).filter(lambda r: 2 <= r[0].sum() <= len(r[0]) - 2)


def wins(labels, scores):
    positives, negatives = scores[labels == 1, None], scores[labels == 0]
    return (positives > negatives) + (positives == negatives) / 2


def delong(table):
    return sum(table.mean(axis).var(ddof=1) / table.shape[1 - axis] for axis in (0, 1))


@quick
@given(samples)
def test_auc_and_delong_variances_equal_those_from_counting_pairs(sample):
    labels, a, b, _ = sample
    result = rocviz.compare_scores(labels, {"a": a, "b": b})
    assert rocviz.auc(labels, a) == pytest.approx(wins(labels, a).mean())
    assert result.curves["a"].auc == pytest.approx(wins(labels, a).mean())
    assert result.curves["a"].delong_variance == pytest.approx(delong(wins(labels, a)))
    assert result.paired[0].variance == pytest.approx(delong(wins(labels, a) - wins(labels, b)))


@quick
@given(samples)
def test_weighted_curves_match_scikit_learn(sample):
    labels, scores, _, weights = sample
    curve = rocviz.roc(labels, scores, weights=weights / 3)
    fpr, tpr, at_least = metrics.roc_curve(labels, scores, sample_weight=weights / 3, drop_intermediate=False)
    np.testing.assert_allclose([curve.fpr, curve.tpr], [fpr, tpr])
    np.testing.assert_array_equal(curve.thresholds[:-1], at_least[1:])
    assert curve.average_precision == pytest.approx(
        metrics.average_precision_score(labels, scores, sample_weight=weights)
    )


@quick
@given(samples)
def test_whole_weights_are_repeated_rows(sample):
    labels, a, b, weights = sample
    weighted = rocviz.compare_scores(labels, {"a": a, "b": b}, weights=weights)
    repeated = rocviz.compare_scores(labels.repeat(weights), {"a": a.repeat(weights), "b": b.repeat(weights)})
    assert weighted.paired[0].variance == pytest.approx(repeated.paired[0].variance)
    np.testing.assert_array_equal(weighted.curves["a"].youden, repeated.curves["a"].youden)


@pytest.mark.parametrize("column", [list, pd.Series, lambda v: pd.Series(v).convert_dtypes(), pl.Series])
def test_a_missing_value_in_any_kind_of_column_is_refused_or_omitted(column):
    labels = column(["well", "well", "ill", "ill", None, "ill"])
    scores = column([0.1, 0.4, 0.35, 0.8, 0.5, None])
    with pytest.raises(rocviz.InputError, match="missing"):
        rocviz.roc(labels, scores, "ill")
    curve = rocviz.roc(labels, scores, "ill", nan_policy="omit")
    assert (curve.auc, curve.n_dropped) == (0.75, 2)


def test_a_thinned_curve_and_its_histogram_keep_exact_counts():
    random = np.random.default_rng(0)
    labels = random.random(50_000) < 0.05
    scores = random.standard_t(2, 50_000) + labels
    curve = rocviz.roc(labels, scores)
    cuts, bars = curve.thinned(), curve.histogram()
    assert len(cuts.tp) <= 2000
    assert cuts.thresholds[cuts.youden] == curve.youden_threshold
    assert (cuts.tp[0], cuts.tp[-1], cuts.fp[-1]) == (0, labels.sum(), (~labels).sum())
    np.testing.assert_array_equal(cuts.tp, (scores[labels, None] > cuts.thresholds).sum(axis=0))
    assert np.trapezoid(cuts.tp / cuts.tp[-1], cuts.fp / cuts.fp[-1]) == pytest.approx(curve.auc, abs=1e-4)
    edges = np.r_[-np.inf, bars.edges[1:-1], np.inf]
    np.testing.assert_array_equal(bars.positives, np.histogram(scores[labels], edges)[0])


def fit_counts(levels, successes, total, **options):
    items = np.arange(len(successes)).repeat(len(levels))
    return rocviz.fit_trials(
        np.tile(levels, len(successes)),
        successes=successes.ravel(),
        totals=np.full(successes.size, total),
        items=items,
        **options,
    )


@pytest.mark.parametrize(("name", "link"), [("probit", "Probit"), ("logit", "Logit")])
def test_psychometric_fits_match_statsmodels(name, link):
    levels = np.linspace(-2, 3, 7)
    successes = np.random.default_rng(1).binomial(30, special.ndtr(levels / 1.5), (10, 7))
    fit = fit_counts(levels, successes, 30, link=name)
    family = sm.families.Binomial(getattr(sm.families.links, link)())
    for i, yes in enumerate(successes):
        glm = sm.GLM(np.c_[yes, 30 - yes], sm.add_constant(levels), family).fit(tol=1e-13)
        a, b = glm.params
        gradient = np.array([-1 / b, a / b**2])
        wanted = [-a / b, 1 / b, np.sqrt(gradient @ glm.cov_params() @ gradient)]
        assert [fit.threshold[i], fit.sigma[i], fit.threshold_se[i]] == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize(("guess", "lapse"), [(0.5, 0), (0.5, 0.03), (0.1, 0.1)])
def test_no_curve_on_a_grid_beats_a_fit_or_the_step_that_denies_one(guess, lapse):
    def rate(z):
        return (guess + (1 - guess - lapse) * special.ndtr(z)).clip(1e-300, 1 - 1e-16)

    levels = np.linspace(-2, 2, 7)
    yes = np.random.default_rng(2).binomial(8, rate(levels), (300, 7))
    fit = fit_counts(levels, yes, 8, guess=guess, lapse=lapse)

    def best(slopes, offsets):
        p = rate((slopes[:, None, None] * (levels - offsets[..., None])).reshape(-1, 7))
        return (yes @ np.log(p).T + (8 - yes) @ np.log1p(-p).T).max(axis=1)

    slopes = np.geomspace(0.03, 30, 50)
    curves = best(np.r_[slopes, -slopes], np.linspace(-6, 6, 161))
    steps = best(np.array([-1e3, 1e3]), (levels[:, None] + np.linspace(-8e-3, 8e-3, 1601)).ravel())
    assert "not_converged" not in fit.causes
    assert 0 < fit.fitted.sum() < 300
    assert np.all((fit.loglik >= np.maximum(curves, steps) - 1e-9)[fit.fitted])
    denied = np.array([cause not in (None, "flat") for cause in fit.causes])
    assert np.all((curves <= steps + 1e-3)[denied])


def test_thresholds_are_recovered_within_their_standard_errors():
    random = np.random.default_rng(3)
    levels, truth = np.linspace(-4, 4, 11), random.normal(0, 0.7, 400)
    yes = random.binomial(100, 0.25 + 0.73 * special.ndtr(levels - truth[:, None]))
    fit = fit_counts(levels, yes, 100, guess=0.25, lapse=0.02)
    assert np.std((fit.threshold - truth) / fit.threshold_se) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("direction", [1, -1])
def test_diagnostics_equal_sums_over_pairs_of_items(direction):
    random = np.random.default_rng(4)
    levels, classes = np.linspace(-9, 9, 37), np.arange(30) % 2
    z = (direction * levels - random.normal(-classes)[:, None]) / random.lognormal(0, 0.3, (30, 1))
    fit = fit_counts(levels, random.binomial(80, special.ndtr(z)), 80, classes=classes.repeat(37))
    found, t, s = fit.diagnostics, fit.threshold, fit.sigma
    gaps = direction * (t[classes == 0] - t[classes == 1, None])
    assert found.auc_thresholds == pytest.approx((gaps > 0).mean())
    swept = special.ndtr(gaps / np.hypot(s[classes == 0], s[classes == 1, None])).mean()
    assert found.auc_swept == pytest.approx(swept, abs=1e-5)
    assert found.tau == pytest.approx(stats.kendalltau((-9 - t) / s, (9 - t) / s).statistic)
    assert [text.split()[:2] for text in found.statements].count(["Answers", "saturate"]) == 2
    assert any(text.startswith("Curves cross") for text in found.statements)


@quick
@given(samples)
def test_reversed_pairs_are_counted_with_ties_as_no_reversal(sample):
    _, a, b, _ = sample
    slow = sum((a[i] - a[j]) * (b[i] - b[j]) < 0 for i, j in combinations(range(len(a)), 2))
    assert reversed_pairs(a, b) == slow


def test_sparse_rating_tables_converge_to_a_maximum_or_are_degenerate():
    random = np.random.default_rng(5)
    counts = random.poisson(random.lognormal(0.5, 1.5, (2, 400, 5)))
    fit = rocviz.fit_ratings(np.tile(range(5), 400), *counts.reshape(2, -1), items=np.arange(400).repeat(5))
    assert "not_converged" not in {item.cause for item in fit.items.values()}

    def loss(values, item):
        a, b, cuts = values[0], values[1], np.r_[-np.inf, values[2:], np.inf]
        p = np.diff(special.ndtr([cuts, abs(b) * cuts - a])).clip(1e-300)
        return -np.sum([item.noise, item.signal] * np.log(p))

    for item in [item for item in fit.items.values() if item.binormal][:15]:
        start = np.r_[0, 1, np.linspace(-1, 1, len(item.ratings) - 1)]
        assert item.binormal.loglik >= -optimize.minimize(loss, start, args=(item,)).fun - 1e-6
        found = np.r_[item.binormal.a, item.binormal.b, item.binormal.cutpoints]
        assert item.binormal.loglik == pytest.approx(-loss(found, item))
