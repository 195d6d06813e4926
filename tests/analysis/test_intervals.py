"""The 95% intervals: their coverage in seeded simulations, and their widths beside outside references."""

import numpy as np
import pytest
from scipy.special import ndtr, ndtri
from scipy.stats import binom
from statsmodels.stats.proportion import proportion_confint

import rocviz
from rocviz.core.intervals import auc_interval
from tests import observers


@pytest.mark.parametrize(
    "scene", [(0.96, 1, 10, 10), (0.96, 1, 10, 200), (0.75, 2, 15, 150), (0.9, 2, 30, 100), (0.85, 1, 200, 200)]
)
def test_the_auc_interval_covers_nine_times_in_ten(scene):
    rng = np.random.default_rng(0)
    curves = [observers.scores(rng, *scene) for _ in range(500)]
    low, high = auc_interval(*np.transpose([(c.auc, c.delong_variance) for c in curves]), *scene[2:])
    assert (low[0], high[0]) == curves[0].auc_ci95
    assert np.mean((low <= scene[0]) & (scene[0] <= high)) >= 0.9


@pytest.mark.parametrize("coarsen", [np.asarray, np.round, lambda x: x > 2])
@pytest.mark.parametrize("scene", [(0.85, 1, 500, 500), (0.9, 3, 300, 5000), (0.9, 1 / 3, 300, 5000)])
def test_in_large_samples_it_is_as_wide_as_delongs(scene, coarsen):
    curve = observers.scores(np.random.default_rng(1), *scene, coarsen)
    assert np.ptp(curve.auc_ci95) == pytest.approx(np.ptp(curve.delong_ci95), rel=0.15)


def test_the_band_holds_the_true_curve_and_is_as_wide_as_theory_says():
    rng, at = np.random.default_rng(3), np.array([0.05, 0.2, 0.5])
    d = ndtri(0.8) * np.sqrt(2)
    tpr, slope = ndtr(d + ndtri(at)), np.exp(-d * ndtri(at) - d * d / 2)
    low, high = np.transpose([observers.scores(rng, 0.8, 1, 500, 800).band95(at) for _ in range(150)], (1, 0, 2))
    assert np.mean((low <= tpr) & (tpr <= high)) > 0.92
    error = np.sqrt(tpr * (1 - tpr) / 500 + slope**2 * at * (1 - at) / 800)
    assert np.mean(high - low, axis=0) == pytest.approx(2 * 1.96 * error, rel=0.15)


@pytest.mark.parametrize("rate", [0.1, 0.15, 0.2, 0.4])
def test_the_auc_interval_covers_for_a_rare_sign_in_a_small_sample(rate):
    ends = [rocviz.roc([1] * 12 + [0] * 12, np.arange(24) < hits).auc_ci95 for hits in range(13)]
    assert binom.pmf(range(13), 12, rate) @ [low <= (1 + rate) / 2 <= high for low, high in ends] > 0.9


def test_six_rows_are_not_certainty():
    result = rocviz.compare_scores([0, 0, 0, 1, 1, 1], {"perfect": [1, 2, 3, 4, 5, 6], "constant": [1] * 6})
    perfect, constant = (curve.auc_ci95 for curve in result.curves.values())
    assert 0.2 < perfect[0] < 0.8
    assert perfect[1] == 1
    assert np.ptp(constant) > 0.3
    assert np.isnan([result.paired[0].z, result.paired[0].p, *result.paired[0].ci95]).all()


def test_fractional_weights_leave_the_intervals_undefined():
    curve = rocviz.roc([0, 0, 1, 1], [1, 3, 2, 4], weights=[0.5, 1, 1, 1])
    assert np.isnan([*curve.auc_ci95, *curve.sensitivity_ci95(2)]).all()


@pytest.mark.parametrize(("threshold", "tp", "tn"), [(0, 4, 0), (3, 3, 2), (9, 0, 3)])
def test_sensitivity_and_specificity_have_wilsons_intervals(threshold, tp, tn):
    curve = rocviz.roc([0, 0, 1, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6, 7])
    assert curve.sensitivity_ci95(threshold) == pytest.approx(proportion_confint(tp, 4, method="wilson"))
    assert curve.specificity_ci95(threshold) == pytest.approx(proportion_confint(tn, 3, method="wilson"))


@pytest.mark.parametrize(("d_prime", "criterion", "n"), [(1, 0, 20), (3, 0.5, 20), (1.5, -0.3, 400)])
def test_the_intervals_of_d_prime_and_the_criterion_cover(d_prime, criterion, n):
    fp, tp = np.random.default_rng(2).binomial(n, ndtr(np.array([-1, 1]) * d_prime / 2 - criterion), (300, 2)).T
    fit = rocviz.fit_ratings([0] * 300 + [1] * 300, np.r_[n - fp, fp], np.r_[n - tp, tp], items=[*range(300)] * 2)
    for name, truth in [("d_prime_ci95", d_prime), ("criterion_ci95", criterion)]:
        low, high = np.vstack([getattr(item, name) for item in fit.items.values()]).T
        assert 0.91 <= np.mean((low <= truth) & (truth <= high)) < 0.995
