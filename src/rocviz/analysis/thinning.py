"""Reduce a long curve to what a drawing needs, with every count still exact.

The functions that take `end`, the index of the curve's last point, can be traced, and allow for padding after it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rocviz.analysis.columns import Floats, Indices
from rocviz.core.arrays import Vector
from rocviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Cuts:
    """Some points of a curve: `tp[i]` positives and `fp[i]` negatives score above `thresholds[i]`."""

    thresholds: Floats
    tp: Floats
    fp: Floats
    index: Indices  # where each point lies on the whole curve
    youden: int | np.intp  # which of these points is the curve's first Youden point


@dataclass(frozen=True, eq=False)
class Histogram:
    """The rows of each class with `edges[i]` < score <= `edges[i + 1]`."""

    edges: Floats
    positives: Floats
    negatives: Floats
    clipped: bool  # whether the end bins also hold infinite or far outlying scores

    def negated(self) -> "Histogram":
        """The histogram of minus the scores. Its bins hold their lower edge in place of the upper."""
        return Histogram(0.0 - self.edges[::-1], self.positives[::-1], self.negatives[::-1], self.clipped)


def point_at(thresholds: Floats, threshold: float | Floats) -> Indices:
    """The point of a curve that the rule score > `threshold` gives."""
    scores = thresholds[-2::-1]
    return len(scores) - np.searchsorted(scores, threshold, side="right")


def thin(thresholds: Floats, tp: Floats, fp: Floats, youden: int, limit: int) -> Cuts:
    """At most `limit` points, the ends and the point `youden` among them."""
    if limit < 20:
        raise InputError(f"A thinned curve needs at least 20 points, not {limit}.")
    index = np.arange(min(len(tp), limit))
    if len(tp) > limit:
        index = np.unique(points_to_keep(thresholds, tp, fp, len(tp) - 1, youden, limit))
    return Cuts(thresholds[index], tp[index], fp[index], index, int(index.searchsorted(youden)))


def points_to_keep(thresholds: Floats, tp: Floats, fp: Floats, end: Any, youden: Any, limit: int) -> Indices:
    """At most `limit` indices, in no order and with repeats.

    Each view gets a share: even steps along the ROC, in recall and in the score, and steps that
    grow from the top score down, where precision moves fastest.
    """
    share = (limit - 5) // 10
    # Keeping both neighbours of a step keeps the corners around a large group of tied scores.
    steps = np.searchsorted(tp / tp[-1] + fp / fp[-1], np.linspace(0, 2, 2 * share))
    recalls = np.searchsorted(tp, np.linspace(0, tp[-1], share))
    low, high = _visible_range(thresholds, tp, fp, end)
    in_score = point_at(thresholds, np.linspace(low, high, 3 * share))
    from_top = (end ** np.linspace(0, 1, share)).astype(np.intp)
    kept = [0, 1, youden, end - 1, end, steps, steps - 1, recalls, recalls - 1, in_score, from_top]
    return np.clip(np.hstack(kept), 0, end)


def histogram(thresholds: Floats, tp: Floats, fp: Floats, bins: int) -> Histogram:
    """About `bins` even bins. Whole-number scores get bins of a whole width, centred on them."""
    if bins < 1:
        raise InputError(f"A histogram needs at least one bin, not {bins}.")
    full, used = padded_histogram(thresholds, tp, fp, len(tp) - 1, bins)
    return Histogram(full.edges[: used + 1], full.positives[:used], full.negatives[:used], bool(full.clipped))


def padded_histogram(thresholds: Floats, tp: Floats, fp: Floats, end: Any, bins: int) -> tuple[Histogram, Any]:
    """Exactly `bins` bins, and how many of them are used. The rest are empty, and have no width."""
    low, high = _visible_range(thresholds, tp, fp, end)
    with np.errstate(all="ignore"):  # every case is worked out, and one is picked
        whole = (high - low < 1e15) & np.all(thresholds[:-1] == np.floor(thresholds[:-1]))
        width = np.where(low == high, np.maximum(1, np.abs(low) * 1e-9), np.ceil((high - low + 1) / bins))
        used = np.where(whole | (low == high), np.ceil((high - low + 1) / width), bins).astype(np.intp)
        step = np.minimum(np.arange(bins + 1), used)
        even = np.where(whole, low - 0.5 + width * step, np.linspace(low, high, bins + 1))
        edges = np.where(low == high, low + (step - 0.5) * width, even)
    points = np.where(step == 0, end, np.where(step == used, 0, point_at(thresholds, edges)))
    clipped = (thresholds[end - 1] < edges[0]) | (thresholds[0] > edges[-1])
    return Histogram(edges, np.diff(-tp[points]), np.diff(-fp[points]), clipped), used


def _visible_range(thresholds: Floats, tp: Floats, fp: Floats, end: Any) -> Vector:
    """The range of the finite scores, less any thin tail that would squeeze the rest into a few bins."""
    first, last = 1 * (thresholds[0] == np.inf), end - 1 - (thresholds[end - 1] == -np.inf)
    tails = np.concatenate([np.searchsorted(n, n[-1] * np.array([0.005, 0.995])) - 1 for n in (tp, fp)])
    inner = thresholds[np.clip(np.stack([tails.max(), tails.min()]), first, last)]
    outer = thresholds[np.stack([last, first])]
    with np.errstate(all="ignore"):
        reach = np.where(inner[0] == inner[1], np.inf, inner[1] - inner[0])
        return np.where(first > last, 0.0, np.where(np.abs(outer - inner) <= reach, outer, inner))
