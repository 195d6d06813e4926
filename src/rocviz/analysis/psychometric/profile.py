"""A 95% interval for each threshold, by profile likelihood.

A threshold is inside it if some curve with that threshold is nearly as likely as the best curve. That needs no
finite fit: a step has an interval too, and an end is infinite where the data set no bound.
"""

import numpy as np

from rocviz.analysis.columns import Floats, Indices
from rocviz.analysis.psychometric.estimation import Estimates
from rocviz.analysis.psychometric.likelihood import Curves, Model, best_step
from rocviz.analysis.tallies import Tallies
from rocviz.core.intervals import Z95

_SHORT_RUN = 30  # the cut-off is that of χ² times 1 + this / trials, since χ² alone covers too little in short runs
_FAR = 1000  # in ranges of the tested levels; a threshold this far out stands for an infinite one
_CLEARLY_OUT = 2.0  # how far past the cut-off, in standard errors, the search outwards stops
_Z_AT_FARTHEST_LEVEL = (1e-4, 0.25, 0.6, 1.3, 3, 7, 16, 40, 150, 1e5)  # slopes, from flat to a step


def threshold_intervals(points: Tallies, model: Model, fit: Estimates) -> Floats:
    """The two ends, with a row for each item."""
    ends, tested = np.tile([-np.inf, np.inf], (points.n_items, 1)), points.n_levels > 0
    if not tested.any():
        return ends
    data, origin, unit = points.only(tested).standardised()
    best, top, slope = (fit.threshold[tested] - origin) / unit, fit.loglik[tested], unit / fit.sigma[tested]
    first_step = np.fmin(1.5 * fit.threshold_se[tested] / unit, 0.1)
    with np.errstate(all="ignore"):
        (up, up_at), (down, down_at) = (best_step(data, model, rising) for rising in (True, False))
        is_step = fit.cause[tested] == "separation"
        step = data.level[np.where(up >= down, up_at, down_at)], np.maximum(up, down), np.where(up >= down, 1, -1)
        best, top, slope = np.where(is_step, step, [best, top, slope])

        # With no curve of its own an item is taken to run as the others do. One that falls may rise after all.
        found = np.full((2, 2, data.n_items), np.nan)
        own, other = np.flatnonzero(~np.isnan(top)), np.flatnonzero(~(slope > 0))
        if len(own):
            found[0][:, own] = _ends(data.take(own), model, best[own], top[own], slope[own], first_step[own])
        if len(other):
            rest, slope = data.take(other), np.where(np.isnan(top[other]) & (not fit.rising), -1.0, 1.0)
            start, height = _likeliest_place(rest, model, slope)
            top = np.fmax(top[other], height)
            inside = _excess(rest, top, height) < 0
            if inside.any():
                given = start[inside], top[inside], slope[inside], np.full(inside.sum(), 0.1)
                found[1][:, other[inside]] = _ends(rest.only(inside), model, *given)
    ends[tested] = (origin + unit * np.array([np.fmin(*found[:, 0]), np.fmax(*found[:, 1])])).T
    return ends


def _excess(data: Tallies, top: Floats, loglik: Floats) -> Floats:
    """How far a log-likelihood is past the cut-off, on a scale that is nearly linear in the threshold."""
    cut_off = Z95 * np.sqrt(1 + _SHORT_RUN / data.sum(data.total))
    return np.minimum(np.sqrt(2 * np.maximum(top - loglik, 0)) - cut_off, 2 * _CLEARLY_OUT)


def _likeliest_place(data: Tallies, model: Model, slope: Floats) -> tuple[Floats, Floats]:
    """The best of a few thresholds among and beyond the tested levels, and its log-likelihood."""
    among = data.level[np.linspace(data.bounds[:-1], data.bounds[1:] - 1, 7).round().astype(np.intp)]
    beyond = np.array([[0.01], [1], [30]])
    places = np.vstack([among, among[0] - beyond, among[-1] + beyond])
    heights = data.for_each([(place, slope) for place in places], lambda copies, *at: _profile(copies, model, *at))
    return places[heights.argmax(axis=0), np.arange(data.n_items)], heights.max(axis=0)


def _ends(data: Tallies, model: Model, best: Floats, top: Floats, slope: Floats, first_step: Floats) -> Floats:
    """Search down and up from `best`: outwards in growing steps, then within the step that last crossed the cut-off."""
    side = np.repeat([-1, 1], data.n_items)
    data = data.take(np.tile(np.arange(data.n_items), 2))
    best, top, slope, distance = np.tile([best, top, slope, first_step], 2)

    def excess(rows: Indices, distances: Floats) -> Floats:
        some = data.take(rows)
        return _excess(some, top[rows], _profile(some, model, best[rows] + side[rows] * distances, slope[rows]))

    # Each is a distance from `best` and its excess. The outer distance is infinite until one has been refused.
    inner = np.array([np.zeros(data.n_items), _excess(data, top, top)])
    outer = np.full_like(inner, np.inf)
    rows = np.arange(data.n_items)
    while len(rows):
        tried = np.array([distance[rows], excess(rows, distance[rows])])
        holds = tried[1] <= 0
        inner[:, rows[holds]], outer[:, rows[holds]] = tried[:, holds], np.inf
        first_out = ~holds & np.isinf(outer[0, rows])
        outer[:, rows[first_out]] = tried[:, first_out]
        rows = rows[(tried[1] < _CLEARLY_OUT) & (tried[0] < _FAR + np.abs(best[rows]))]
        distance *= np.where(distance < 1, 2, 8)

    rows, last_held = np.flatnonzero(np.isfinite(outer[0])), np.full(data.n_items, -1)
    for _ in range(16):  # the Illinois form of false position
        if not len(rows):
            break
        (near, below), (far, above) = inner[:, rows], outer[:, rows]
        between = near + (far - near) * below / (below - above)
        tried = np.array([between, excess(rows, between)])
        holds, done = tried[1] <= 0, np.abs(tried[1]) < 1e-3
        stale = np.where(holds == last_held[rows], 0.5, 1)
        inner[:, rows] = np.where(holds, tried, [near, below * stale])
        outer[:, rows] = np.where(holds & ~done, [far, above * stale], tried)
        last_held[rows], rows = holds, rows[~done]
    return (best + side * outer[0]).reshape(2, -1)


def _profile(data: Tallies, model: Model, threshold: Floats, slope: Floats) -> Floats:
    """The highest log-likelihood of a curve with this threshold that runs the way that `slope` does."""

    def curves(some: Tallies, threshold: Floats, slope: Floats) -> Curves:
        return Curves(some, model, slope[some.item] * (some.level - threshold[some.item]))

    farthest = np.maximum(threshold - data.level[data.bounds[:-1]], data.level[data.bounds[1:] - 1] - threshold)
    slopes = np.vstack([slope, np.outer(_Z_AT_FARTHEST_LEVEL, np.sign(slope) / np.maximum(farthest, 1e-9))])
    heights = data.for_each([(threshold, each) for each in slopes], lambda *given: curves(*given).loglik)
    slope = slopes[heights.argmax(axis=0), np.arange(data.n_items)]

    top, step = np.full(data.n_items, -np.inf), np.zeros(data.n_items)
    for _ in range(8):  # Newton's method on the logarithm of the slope
        here = curves(data, threshold, slope * np.exp(step))
        gradient = data.sum(here.gradient * here.z)
        curvature = data.sum(here.curvature * here.z**2) - gradient
        if model.lapse is None:
            mixed, own = here.lapse_curvatures()
            curvature -= data.sum(mixed * here.z) ** 2 / own
        rose = here.loglik >= top
        slope, top = np.where(rose, slope * np.exp(step), slope), np.where(rose, here.loglik, top)
        step = np.where(rose, np.nan_to_num(gradient / np.abs(curvature)).clip(-0.5, 0.5), step / 2)
        if not np.any(np.abs(gradient * step) > 1e-4):
            break
    return top
