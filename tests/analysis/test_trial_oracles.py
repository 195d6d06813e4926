"""The fits of trials against brute force: a grid of curves, and sums over pairs of items."""

import numpy as np
import pytest
from scipy import special, stats

import rocviz


def fit_counts(levels, successes, total, **options):
    items = np.arange(len(successes)).repeat(len(levels))
    return rocviz.fit_trials(
        np.tile(levels, len(successes)),
        successes=successes.ravel(),
        totals=np.full(successes.size, total),
        items=items,
        **options,
    )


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
