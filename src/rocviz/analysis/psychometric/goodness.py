"""Goodness of fit: the deviance, and the chance of one so large if the fitted curve were true."""

import math

import numpy as np
from scipy.special import chdtrc, xlogy

from rocviz.analysis.columns import Floats
from rocviz.analysis.psychometric.estimation import Estimates
from rocviz.analysis.psychometric.likelihood import Curves, Model, own_rate_loglik
from rocviz.analysis.tallies import Tallies

_MOST_LEVELS = 40  # with more, neighbours are pooled into half as many groups: single trials cannot show a misfit
_FEWEST_EXPECTED = 5  # of either answer at every level, for the χ² law to hold
_BATCH, _MOST_RUNS, _ENOUGH_WORSE = 250, 4000, 50  # a simulation stops early once so many runs have fitted worse


def deviance(points: Tallies, fit: Estimates) -> Floats:
    return np.maximum(2 * (points.sum(own_rate_loglik(points)) - fit.loglik), 0)


def fit_p(points: Tallies, model: Model, fit: Estimates) -> Floats:
    """For each item. NaN where there is no fit, or there are no more levels than fitted parameters."""
    fitted, p = fit.cause == "", np.full(points.n_items, np.nan)
    data = points.only(fitted)
    z = (data.level - fit.threshold[fitted][data.item]) / fit.sigma[fitted][data.item]
    with np.errstate(all="ignore"):
        curves = Curves(data, model, z)
    slope = np.exp(model.link.log_density(z))
    # The expected counts, then how they would move with the threshold, the slope and the lapse rate.
    expected = data.total * np.array([np.exp(curves.log_yes), np.exp(curves.log_no), slope, slope * z, curves.cdf])
    table, lapse_moves = np.vstack([data.yes, data.total, expected]), curves.lapse_moves
    p[fitted] = [_tail(table[: 6 + lapse_moves[i], data.of(i)]) for i in range(data.n_items)]
    return p


def _tail(table: Floats) -> float:
    if table.shape[1] > _MOST_LEVELS:
        table = np.add.reduceat(table, np.linspace(0, table.shape[1], _MOST_LEVELS // 2, False).astype(int), axis=1)
    (yes, total), expected, movements = table[:2], np.maximum(table[2:4], 1e-100), table[4:]
    freedom = len(total) - len(movements)
    if freedom <= 0:
        return math.nan
    spread = np.sqrt(expected[0] * expected[1] / total)
    refit = np.linalg.qr((movements / spread).T)[0] / spread[:, None]

    def misfit(yes: Floats) -> Floats:
        """The deviance, less what one scoring step would take off it by fitting the curve again."""
        no = total - yes
        levels = xlogy(yes, yes / expected[0]) + xlogy(no, no / expected[1])
        return 2 * levels.sum(axis=-1) - np.square((yes - expected[0]) @ refit).sum(axis=-1)

    observed = max(float(misfit(yes)), 0)
    if expected.min() >= _FEWEST_EXPECTED:
        return float(chdtrc(freedom, observed))
    random, trials, rate = np.random.default_rng(0), total.astype(np.int64), np.minimum(expected[0] / total, 1)
    runs = worse = 1  # the data count as one run, so that the chance is never 0
    while runs <= _MOST_RUNS and worse <= _ENOUGH_WORSE:
        simulated = misfit(random.binomial(trials, rate, (_BATCH, len(total))).astype(float))
        runs, worse = runs + _BATCH, worse + int(np.sum(np.maximum(simulated, 0) >= observed - 1e-9))
    return worse / runs
