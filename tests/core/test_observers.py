"""A class's numbers, against loops over its members."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import rocviz
from rocviz.core.observers import Curves
from rocviz.core.stimuli import LINE_LEVELS, LINE_REPEATS, LINE_TRIALS, line_level
from tests.students import students


def d_prime(tp, fp, fn, tn):
    return stats.norm.ppf((tp + 0.5) / (tp + fn + 1)) - stats.norm.ppf((fp + 0.5) / (fp + tn + 1))


def test_d_primes_tau_and_saturation_are_those_of_each_member():
    rows = students(30)
    only_rounds, only_lines = [*rows[0][:8], *[0] * 14], [*[0] * 8, *rows[1][8:]]
    state = rocviz.Classroom(results=np.ravel([only_rounds, only_lines, *rows[2:]]), stimulus=0)
    detected = [row for i, row in enumerate(rows) if i != 1]
    assert state.observers == 30
    assert state.mean_d_prime == pytest.approx(np.mean([d_prime(*row[i : i + 4]) for row in detected for i in (0, 4)]))
    pooled = np.sum(detected, axis=0)
    assert state.pooled_d_prime == pytest.approx((d_prime(*pooled[:4]) + d_prime(*pooled[4:8])) / 2)

    curves = [Curves(np.array(row[8:15]), np.array(row[15:])) for row in rows[1:]]
    z = {x: [(x - curve.threshold) / curve.sigma for curve in curves] for x in (-21, -3, 0)}
    pairs = list(combinations(range(29), 2))
    crossings = sum((z[-21][i] - z[-21][j]) * (z[-3][i] - z[-3][j]) < -1e-12 for i, j in pairs)
    assert state.tau == pytest.approx(1 - 2 * crossings / len(pairs))
    assert state.everyone.saturated(0) == np.sum(np.abs(stats.norm.cdf(z[0]) - 0.5) > 0.49) > 0


def test_pooled_rates_understate_d_prime_and_the_pooled_curve_is_shallower():
    state = rocviz.Classroom(results=np.ravel(students(400)))
    assert state.pooled_d_prime < 1.4 - 0.05
    assert state.everyone.pooled_curve.sigma > np.median(state.everyone.curves.sigma)


def test_a_curve_is_the_posterior_mean_on_a_much_finer_grid():
    thresholds, log_sigmas = np.meshgrid(np.linspace(-36.75, 12.75, 400), np.linspace(np.log(1.23), np.log(29.3), 200))
    p = 0.02 + 0.96 * stats.norm.cdf((LINE_LEVELS - thresholds[..., None]) / np.exp(log_sigmas)[..., None])
    for row in students(8):
        yes, curve = np.array(row[8:15]), Curves(np.array(row[8:15]), np.array(row[15:]))
        weights = stats.binom.pmf(yes, LINE_REPEATS, p).prod(axis=-1)
        assert curve.threshold == pytest.approx(np.average(thresholds, weights=weights), abs=0.1)
        assert np.log(curve.sigma) == pytest.approx(np.average(log_sigmas, weights=weights), abs=0.03)


@pytest.mark.parametrize("run", [0, 1, 999])
def test_each_level_of_the_lines_comes_equally_often(run):
    assert np.bincount([line_level(run, trial) for trial in range(LINE_TRIALS)]).tolist() == [LINE_REPEATS] * 7
