"""All that the scores figure draws of one score, from a finished analysis or, traced, from a reader's rows."""

from typing import Any, NamedTuple

import numpy as np

from rocviz.analysis import delong, intervals, ranking, thinning
from rocviz.analysis.scores import Roc
from rocviz.core.arrays import Array, Vector
from rocviz.core.intervals import auc_interval

MOST_CUTS, _BINS = 2000, 40
BAND_AT = np.round((1 - np.cos(np.linspace(0, np.pi, 61))) / 2, 4)  # closer together towards the corners


class ScoreCurve(NamedTuple):
    """Some points of a curve, a histogram and the areas. Scores are negated if lower is positive."""

    thresholds: Vector
    stops: Vector  # thresholds with few digits that select the same rows
    tp: Vector
    fp: Vector
    youden: Any  # the index of Youden's point
    thinned: Any  # whether points were left out
    edges: Vector
    positives: Vector
    negatives: Vector
    clipped: Any  # whether the end bins also hold scores beyond them
    whole_scores: Any
    auc: Array
    auc_low: Array
    auc_high: Array
    average_precision: Array
    band_low: Vector
    band_high: Vector


def curve_of_result(curve: Roc, limit: int) -> ScoreCurve:
    every, cuts = curve.oriented(curve.thresholds), curve.thinned(limit)
    bins = thinning.histogram(every, curve.tp, curve.fp, _BINS)
    areas = curve.auc, *curve.auc_ci95, curve.average_precision
    with np.errstate(all="ignore"):
        drawn = _drawn(every, cuts, len(cuts.tp) < len(every), bins, areas, curve.band95(BAND_AT))
    # Powers of ten beyond 1e22 are inexact, which leaves noise in the last digits of very large or small stops.
    tidy = np.array([float(f"{stop:.15g}") for stop in drawn.stops])
    stops = np.where(thinning.point_at(every, tidy) == thinning.point_at(every, drawn.stops), tidy, drawn.stops)
    return drawn._replace(stops=stops, thresholds=stops if drawn.thinned else drawn.thresholds)


def curve_of_rows(is_positive: Vector, scores: Vector) -> ScoreCurve:
    """The same in arrays of fixed sizes, so that it can be traced. A score of NaN stands for no row."""
    every, tp, fp, end = ranking.padded_counts(is_positive, scores)
    youden, thinned, place = np.argmax(ranking.youden_gain(tp, fp)), end >= MOST_CUTS, np.arange(MOST_CUTS)
    kept = np.sort(thinning.points_to_keep(every, tp, fp, end, youden, MOST_CUTS))
    kept = np.append(kept, np.broadcast_to(end, MOST_CUTS - len(kept)))
    # Any point may be repeated but the first, which has no precision.
    index = np.where(thinned, np.maximum(kept, place > 0), np.minimum(place, end))
    cuts = thinning.Cuts(every[index], tp[index], fp[index], index, np.searchsorted(index, youden))
    auc = ranking.area(tp, fp)
    interval = auc_interval(auc, delong.curve_variance(tp, fp, padded=True), tp[-1], fp[-1])
    areas = auc, *interval, ranking.average_precision(tp, fp, padded=True)
    bins, _ = thinning.padded_histogram(every, tp, fp, end, _BINS)
    return _drawn(every, cuts, thinned, bins, areas, intervals.roc_band(cuts.fp, cuts.tp, BAND_AT))


def _drawn(
    every: Vector,
    cuts: thinning.Cuts,
    thinned: Any,
    bins: thinning.Histogram,
    areas: tuple[Array, Array, Array, Array],
    band: tuple[Vector, Vector],
) -> ScoreCurve:
    kept = every[cuts.index]
    stops = _short_thresholds(every, cuts.index, bins.edges[1] - bins.edges[0])
    whole = np.all(bins.edges % 1 == 0.5) & np.all(kept[:-1] == np.floor(kept[:-1]))
    points = np.where(thinned, stops, kept), stops, cuts.tp, cuts.fp, cuts.youden, thinned
    histogram = bins.edges, bins.positives, bins.negatives, bins.clipped, whole
    return ScoreCurve(*points, *histogram, *areas, np.round(band[0], 4), np.round(band[1], 4))


def _short_thresholds(every: Vector, index: Vector, width: Array) -> Vector:
    """For each cut, a threshold with few digits that selects the same rows, so that it can be read off exactly."""
    kept, lowest = every[index], np.min(np.where(np.isfinite(every), every, np.inf))
    floor = np.clip(np.where(np.isnan(kept), -np.inf, kept), -1e308, 1e308)
    under_all = lowest - np.maximum(width / 2, np.abs(lowest) * 2.0**-51)
    floor = np.where(np.isfinite(lowest) & (floor < lowest), under_all, floor)
    low, high = floor[:, None], np.where(index > 0, every[index - 1], np.inf)[:, None]

    # Round to the nearest and then upwards, at one more decimal place each time.
    attempt = np.arange(34)
    places = attempt // 2 - np.floor(np.log10(width))
    finer, coarser = 10 ** np.maximum(places, 0), 10 ** np.maximum(-places, 0)
    tries = np.rint(low * finer / coarser + attempt % 2 / 2) / finer * coarser
    fits = (low <= tries) & (tries < high)
    first = np.max(np.where(attempt == np.argmax(fits, -1)[:, None], tries, -np.inf), -1)
    return np.where(np.any(fits, -1), first, floor) + 0.0
