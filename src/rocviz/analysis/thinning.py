"""Reduce a long curve to what a drawing needs, with every count still exact."""

from dataclasses import dataclass

import numpy as np

from rocviz.analysis.columns import Floats, Indices
from rocviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Cuts:
    """Some points of a curve: `tp[i]` positives and `fp[i]` negatives score above `thresholds[i]`."""

    thresholds: Floats
    tp: Floats
    fp: Floats
    index: Indices  # where each point lies on the whole curve
    youden: int  # which of these points is the curve's first Youden point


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
    return len(scores) - np.asarray(scores.searchsorted(threshold, side="right"))


def thin(thresholds: Floats, tp: Floats, fp: Floats, youden: int, limit: int) -> Cuts:
    """At most `limit` points, the ends and the point `youden` among them.

    Each view gets a share: even steps along the ROC, in recall and in the score, and steps that
    grow from the top score down, where precision moves fastest.
    """
    if limit < 20:
        raise InputError(f"A thinned curve needs at least 20 points, not {limit}.")
    index = np.arange(min(len(tp), limit))
    if len(tp) > limit:
        last, share = len(tp) - 1, (limit - 5) // 10
        along_roc = tp / tp[-1] + fp / fp[-1]
        # Keeping both neighbours of a step keeps the corners around a large group of tied scores.
        steps = along_roc.searchsorted(np.linspace(0, 2, 2 * share))
        recalls = tp.searchsorted(np.linspace(0, tp[-1], share))
        in_score = point_at(thresholds, np.linspace(*_visible_range(thresholds, tp, fp), 3 * share))
        from_top = np.geomspace(1, last, share).astype(np.intp)
        kept = [[0, 1, youden, last - 1, last], steps, steps - 1, recalls, recalls - 1, in_score, from_top]
        index = np.unique(np.concatenate(kept).clip(0, last))
    return Cuts(thresholds[index], tp[index], fp[index], index, int(index.searchsorted(youden)))


def histogram(thresholds: Floats, tp: Floats, fp: Floats, bins: int) -> Histogram:
    """About `bins` even bins. Whole-number scores get bins of a whole width, centred on them."""
    if bins < 1:
        raise InputError(f"A histogram needs at least one bin, not {bins}.")
    low, high = _visible_range(thresholds, tp, fp)
    scores = thresholds[:-1]
    if low == high:
        edges = low + np.array([-0.5, 0.5]) * max(1, abs(low) * 1e-9)
    elif high - low < 1e15 and np.array_equal(scores, np.floor(scores)):
        width = np.ceil((high - low + 1) / bins)
        edges = low - 0.5 + width * np.arange(np.ceil((high - low + 1) / width) + 1)
    else:
        edges = np.linspace(low, high, bins + 1)
    points = point_at(thresholds, edges)
    points[0], points[-1] = len(scores), 0
    clipped = bool(scores[-1] < edges[0] or scores[0] > edges[-1])
    return Histogram(edges, np.diff(-tp[points]), np.diff(-fp[points]), clipped)


def _visible_range(thresholds: Floats, tp: Floats, fp: Floats) -> tuple[float, float]:
    """The range of the finite scores, less any thin tail that would squeeze the rest into a few bins."""
    first, last = int(thresholds[0] == np.inf), len(tp) - 2 - int(thresholds[-2] == -np.inf)
    if first > last:
        return 0.0, 0.0
    tails = np.concatenate([n.searchsorted([0.005 * n[-1], 0.995 * n[-1]]) - 1 for n in (tp, fp)])
    top, bottom = thresholds[np.clip([tails.min(), tails.max()], first, last)]
    high, low, reach = thresholds[first], thresholds[last], (top - bottom) or np.inf
    return float(low if bottom - low <= reach else bottom), float(high if high - top <= reach else top)
