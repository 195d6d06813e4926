"""95% intervals. They do not branch on the data, so a figure can trace them."""

import numpy as np

from rocviz.core.arrays import Array, Vector
from rocviz.core.intervals import Z95, Interval


def interval95(estimate: Array, variance: Array) -> Interval:
    """The normal interval, which needs a large sample."""
    return estimate - Z95 * np.sqrt(variance), estimate + Z95 * np.sqrt(variance)


def share_interval(count: Array, total: Array) -> Interval:
    """Wilson's score interval of `count` out of `total`."""

    def lower(k: Array) -> Array:  # in a form that is exactly 0 for a count of 0
        return k * k / total / (k + Z95**2 / 2 + Z95 * np.sqrt(k * (total - k) / total + Z95**2 / 4))

    return lower(count), 1 - lower(total - count)


def difference_interval(a: Array, a_interval: Interval, b: Array, b_interval: Interval) -> Interval:
    """The interval of a - b for independent estimates, from their own lopsided intervals (Zou and Donner, 2008)."""
    below, above = np.hypot(a - a_interval[0], b_interval[1] - b), np.hypot(a_interval[1] - a, b - b_interval[0])
    return a - b - below, a - b + above


def roc_band(fp: Vector, tp: Vector, at: Vector) -> tuple[Vector, Vector]:
    """A pointwise band for the TPR at the FPRs `at`, from a curve's cumulative counts.

    Each point of the curve is uncertain in both of its rates, which are independent. The band is the envelope of
    the ellipses that their two Wilson intervals span.
    """
    along, even = fp / fp[-1] + tp / tp[-1], 1 - np.cos(np.linspace(0, np.pi, 401))
    counts = [np.interp(even, along, count) for count in (fp, tp)]
    rates, angle = (counts[0] / fp[-1], counts[1] / tp[-1]), np.linspace(0, np.pi / 2, 17)[:, None]
    (left, right), (below, above) = share_interval(counts[0], fp[-1]), share_interval(counts[1], tp[-1])

    def envelope(fpr: Array, tpr: Array, sideways: Array, upwards: Array, at: Vector) -> Vector:
        x, y = (fpr + np.cos(angle) * (sideways - fpr)).ravel(), (tpr + np.sin(angle) * (upwards - tpr)).ravel()
        order = np.lexsort((y, x))
        return np.interp(at, x[order], np.maximum.accumulate(y[order]))

    return -envelope(-rates[0], -rates[1], -right, -below, -at), envelope(*rates, left, above, at)
