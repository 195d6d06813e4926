"""Count the positives and negatives above every distinct score: the step under each empirical curve."""

import numpy as np

from rocviz.analysis.columns import Flags, Floats, Indices, run_starts
from rocviz.core.arrays import Array, Vector


def cumulative_counts(
    is_positive: Flags, scores: Floats, weights: Floats | None = None
) -> tuple[Floats, Floats, Floats]:
    """Thresholds from high to low, and the positives and the negatives that score above each.

    The thresholds are the distinct scores and then -inf. If -inf is itself a score, no threshold
    lets every row through, and the last is NaN.
    """
    if weights is None:
        # Sorting values is several times faster than sorting indices, and a stable sort merges
        # the two sorted classes in one pass.
        n_positive = np.count_nonzero(is_positive)
        scores = np.concatenate(_sorted_classes(is_positive, scores))
        order = scores.argsort(kind="stable")[::-1]
        positives: Flags | Floats = order < n_positive
    else:
        order = scores.argsort()[::-1]
        weights = weights[order]
        positives = weights * is_positive[order]
    scores = scores[order]
    del order
    cuts = np.append(run_starts(scores), len(scores))
    thresholds = np.append(scores, np.nan if scores[-1] == -np.inf else -np.inf)
    tp = _running_total(positives)
    del scores
    if len(cuts) < len(tp):
        thresholds, tp = thresholds[cuts], tp[cuts]
    fp = cuts - tp if weights is None else _running_total(weights - positives)[cuts]
    return thresholds, tp, fp


def padded_counts(is_positive: Vector, scores: Vector) -> tuple[Vector, Vector, Vector, Array]:
    """`cumulative_counts` in a form that can be traced, and the index of the curve's last point.

    A score of NaN stands for no row. There is one point more than there are scores: the last is repeated, at -inf.
    """
    ordered = np.sort(-scores)  # NaN sorts last
    distinct = np.append(np.sort(np.where(ordered != np.append(np.nan, ordered[:-1]), ordered, np.nan)), np.nan)
    tp, fp = (np.searchsorted(np.sort(np.where(own, -scores, np.nan)), distinct) for own in (is_positive, ~is_positive))
    return np.where(np.isnan(distinct), -np.inf, -distinct), 1.0 * tp, 1.0 * fp, np.sum(~np.isnan(distinct))


def rising_steps(counts: Floats, padded: bool) -> Indices | slice:
    """The steps that a sum over one class needs. A `padded` curve is traced, so it keeps all, and the rest add 0."""
    return slice(None) if padded else np.flatnonzero(counts[1:] != counts[:-1])


def area(tp: Floats, fp: Floats) -> Array:
    """The trapezoid area under cumulative counts, as a share of the whole rectangle."""
    steps = np.diff(fp)
    twice = np.einsum("i,i", steps, tp[1:]) + np.einsum("i,i", steps, tp[:-1])
    return np.minimum(twice / (2 * tp[-1] * fp[-1]), 1.0)


def average_precision(tp: Floats, fp: Floats, padded: bool = False) -> Array:
    """The sum of precision times the step in recall."""
    at = rising_steps(tp, padded)
    hits = tp[1:][at]
    return np.sum((hits - tp[:-1][at]) * (hits / (hits + fp[1:][at]))) / tp[-1]


def youden_gain(tp: Floats, fp: Floats) -> Floats:
    """TPR - FPR times the number of pairs, which is exact for whole counts."""
    return tp * fp[-1] - fp * tp[-1]


def share_of_pairs_won(is_positive: Flags, scores: Floats) -> float:
    """The AUC of unweighted rows, without building the curve. A tie counts one half."""
    positives, negatives = _sorted_classes(is_positive, scores)
    pairs = len(positives) * len(negatives)
    if len(positives) <= len(negatives):
        return _twice_the_wins(positives, negatives) / (2 * pairs)
    return (2 * pairs - _twice_the_wins(negatives, positives)) / (2 * pairs)


def count_reversals(first: Floats, second: Floats) -> int:
    """How many pairs two lists put in strictly opposite orders, counted as a merge sort would.

    It takes thousands of items, but cannot be traced. `Items.reversed_pairs` can, and looks at every pair.
    """
    n = len(first)
    rank = np.unique(second, return_inverse=True)[1][np.lexsort((second, first))]
    position, count, width = np.arange(n), 0, 1
    while width < n:
        block, in_right = position // (2 * width), position // width % 2 == 1
        key = block * n + rank
        left = np.sort(key[~in_right])
        count += int(np.sum((block[in_right] + 1) * width - left.searchsorted(key[in_right], side="right")))
        width *= 2
    return count


def _twice_the_wins(ours: Floats, theirs: Floats) -> int:
    beaten = theirs.searchsorted(ours)
    tied = theirs.take(beaten, mode="clip") == ours
    ties = theirs.searchsorted(ours[tied], side="right") - beaten[tied]
    return 2 * int(beaten.sum()) + int(ties.sum())


def _sorted_classes(is_positive: Flags, scores: Floats) -> tuple[Floats, Floats]:
    positives, negatives = scores.compress(is_positive), scores.compress(~is_positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def _running_total(values: Flags | Floats) -> Floats:
    total = np.zeros(len(values) + 1)
    total[1:] = values
    return np.cumsum(total, out=total)
