"""Psychometric fits against statsmodels, a general optimiser, and the parameters that made the data."""

from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from scipy.special import expit, ndtr

import rocviz
from rocviz.analysis.psychometric import estimation
from rocviz.analysis.ranking import count_reversals

LEVELS = np.linspace(-3, 3, 9)
CURVES = {"probit": ndtr, "logit": expit}


def simulate(threshold, sigma, n, link="probit", guess=0, lapse=0):
    z = (LEVELS - np.c_[threshold]) / np.c_[sigma]
    return np.random.default_rng(0).binomial(n, guess + (1 - guess - lapse) * CURVES[link](z))


def fit(yes, n, classes=None, levels=LEVELS, **options):
    items = np.arange(len(yes)).repeat(len(levels))
    classes = None if classes is None else np.asarray(classes)[items]
    counts = {"successes": np.ravel(yes), "totals": np.full(len(items), n)}
    return rocviz.fit_trials(np.tile(levels, len(yes)), **counts, items=items, classes=classes, **options)


@pytest.mark.parametrize("link", CURVES)
def test_fits_and_standard_errors_are_those_of_statsmodels(link):
    yes = simulate([-1, 0, 0.5, 2], [1, 2, -1.5, 1], 30, link)
    ours = fit(yes, 30, link=link)
    family = sm.families.Binomial(getattr(sm.families.links, link.title())())
    for i, k in enumerate(yes):
        theirs = sm.GLM(np.c_[k, 30 - k], sm.add_constant(LEVELS), family).fit(tol=1e-12)
        a, b = theirs.params
        slopes = np.array([[-1 / b, a / b**2], [0, -1 / b**2]])
        errors = np.sqrt(np.diag(slopes @ theirs.cov_params() @ slopes.T))
        got = [ours.threshold[i], ours.sigma[i], ours.threshold_se[i], ours.sigma_se[i]]
        assert got == pytest.approx([-a / b, 1 / b, *errors], rel=1e-5, abs=1e-7)


@pytest.mark.parametrize(("link", "guess", "lapse"), [("probit", 0, 0), ("probit", 0.5, 0.02), ("logit", 0.25, 0.05)])
def test_parameters_are_recovered_and_the_intervals_cover_them(link, guess, lapse):
    threshold, sigma = np.linspace(-1, 1, 400), np.tile([0.7, 1.2], 200)
    result = fit(simulate(threshold, sigma, 400, link, guess, lapse), 400, link=link, guess=guess, lapse=lapse)
    for z in ((result.threshold - threshold) / result.threshold_se, (result.sigma - sigma) / result.sigma_se):
        assert abs(z.mean()) < 0.25
        assert 0.91 < np.mean(np.abs(z) < 1.96) < 0.99


def test_no_search_finds_a_higher_peak_in_sparse_forced_choice_data():
    yes = simulate(np.linspace(-2, 2, 30), np.ones(30), 8, guess=0.5, lapse=0.02)
    result = fit(yes, 8, guess=0.5, lapse=0.02)
    assert result.fitted.sum() > 10
    grid = np.meshgrid(np.linspace(-5, 5, 81), np.outer([-1, 1], np.geomspace(0.05, 30, 40)))
    for k, loglik in zip(yes[result.fitted], result.loglik[result.fitted], strict=True):

        def loss(at, k=k):
            p = 0.5 + 0.48 * ndtr((LEVELS - np.asarray(at[0])[..., None]) / np.asarray(at[1])[..., None])
            return -(k * np.log(p) + (8 - k) * np.log1p(-p)).sum(axis=-1)

        start = [axis.flat[loss(grid).argmin()] for axis in grid]
        assert loglik >= -optimize.minimize(loss, start, method="Nelder-Mead").fun - 1e-6


@pytest.mark.parametrize(("offset", "unit"), [(1e6, 1), (0, 1e-9), (5, -1e9)])
def test_a_fit_follows_the_levels_into_any_unit(offset, unit):
    yes = simulate([0.3], [1], 50)
    plain, moved = fit(yes, 50), fit(yes, 50, levels=offset + unit * LEVELS)
    assert (moved.threshold - offset) / unit == pytest.approx(plain.threshold)
    assert moved.sigma / unit == pytest.approx(plain.sigma)


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series])
def test_single_responses_give_the_fit_of_their_counts(column):
    answers = ["yes" if trial < k else "no" for k in (2, 6, 9) for trial in range(10)]
    single = rocviz.fit_trials(column([1] * 10 + [2] * 10 + [3] * 10), column(answers), positive="yes")
    counted = rocviz.fit_trials([1, 2, 3], successes=[2, 6, 9], totals=[10] * 3)
    assert [*single.threshold, *single.loglik] == pytest.approx([*counted.threshold, *counted.loglik])


def test_an_item_with_no_fit_is_named_with_its_cause_while_the_rest_are_fitted():
    result = fit([[2, 5, 8], [0, 0, 0], [0, 10, 10], [0, 5, 10], [4, 4, 4]], 10, levels=[1, 2, 3])
    assert result.causes == (None, "constant_response", "separation", "separation", "flat")
    assert list(result.failures) == ["1", "2", "3", "4"]
    np.testing.assert_allclose(result.threshold, [2, *[np.nan] * 4])
    assert fit([[3]], 10, levels=[1]).causes == ("one_level",)
    assert fit([[4, 5, 4]], 10, levels=[1, 2, 3], guess=0.5).causes == ("at_guess_rate",)


def test_a_fit_cut_short_is_not_shown_as_converged(monkeypatch):
    monkeypatch.setattr(estimation, "MAX_STEPS", 1)
    result = fit(simulate([0.3], [1], 50), 50)
    assert result.causes == ("not_converged",)
    assert np.isnan(result.threshold).all()


def test_the_diagnostics_match_their_closed_forms():
    threshold, sigma, classes = np.array([-1, 0.2, -0.4, 0, 1, 0.6]), np.array([1, 0.5, 2, 1.2, 0.7, 1.6]), [1, 0]
    result = fit(simulate(threshold, sigma, 10**6), 10**6, np.repeat(classes, 3), tau_levels=(-1, 2))
    found, gaps = result.diagnostics, threshold[3:] - threshold[:3, None]
    assert found.auc_thresholds == pytest.approx(np.mean(gaps > 0))
    assert found.auc_swept == pytest.approx(ndtr(gaps / np.hypot(sigma[3:], sigma[:3, None])).mean(), abs=1e-3)
    assert found.tau == pytest.approx(stats.kendalltau(*result.predict([-1, 2]).T).statistic)
    assert any(statement.startswith("Curves cross") for statement in found.statements)


def test_parallel_steep_curves_are_said_to_saturate_and_not_to_cross():
    found = fit(simulate([-0.6, -0.2, 0.2, 0.6], [0.6] * 4, 10**5), 10**5, [1, 1, 0, 0]).diagnostics
    assert (found.tau, found.auc_thresholds) == (1, 1)
    assert {-3, 3} <= set(found.saturated_levels)
    assert sum("saturate" in statement for statement in found.statements) == 2


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=25))
def test_reversed_pairs_are_counted_as_one_would_by_hand(points):
    by_hand = sum((a[0] - b[0]) * (a[1] - b[1]) < 0 for a, b in combinations(points, 2))
    assert count_reversals(*np.array(points, dtype=float).reshape(-1, 2).T) == by_hand


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"successes": [11, 5]}, "exceed the total"),
        ({"successes": [0.2, 0.5]}, "not proportions"),
        ({"responses": [0, 1]}, "either a response"),
        ({"guess": 0.6, "lapse": 0.4}, "sum to less than 1"),
        ({"link": "gumbel"}, "probit, logit"),
        ({"classes": [0, 1]}, "need an item"),
        ({"classes": [0, 1], "items": ["a", "a"]}, "both classes"),
    ],
)
def test_trials_that_make_no_sense_are_refused(options, cause):
    with pytest.raises(rocviz.InputError, match=cause):
        rocviz.fit_trials([1, 2], **{"successes": [2, 5], "totals": [10, 10], **options})


def test_observers_at_chance_are_told_so_and_not_separation():
    yes = np.vstack([[29, 27, 26, 31], np.random.default_rng(0).binomial(60, 0.5, (199, 4))])
    items = np.arange(200).repeat(4)
    fit = rocviz.fit_trials([1, 2, 3, 4] * 200, successes=yes.ravel(), totals=[60] * 800, items=items, guess=0.5)
    assert fit.causes[0] == "at_guess_rate"
    assert fit.causes.count("separation") <= 2
