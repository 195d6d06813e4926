"""95% intervals. They do not branch on the data, so a figure can trace them."""

import numpy as np

from rocviz.core.arrays import Array, Vector

Z95 = 1.959963984540054

Interval = tuple[Array, Array]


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
    """A pointwise band for the TPR at the FPRs `at`, from a curve's cumulative counts. This one cannot be traced.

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


def auc_interval(auc: Array, delong_variance: Array, positives: Array, negatives: Array) -> Interval:
    """The span of a score interval and of DeLong's interval on the logit scale.

    Newcombe's (2006) variance depends on the true AUC alone, so it gives an interval at a sample AUC of 1, but it
    is off by a factor under ties or unequal spreads. DeLong's variance estimates that factor, and is trusted more
    the more the classes overlap.
    """

    def model_variance(area: Array) -> Array:
        shape = (1 - area) / (2 - area) + area / (1 + area)
        return area * (1 - area) * (1 + ((positives + negatives) / 2 - 1) * shape) / positives / negatives

    informative = (auc > 0) & (auc < 1) & np.isfinite(delong_variance)
    inner, variance = np.where(informative, auc, 0.5), np.where(informative, delong_variance, 0)
    rows = informative * np.minimum(positives, negatives) * 4 * inner * (1 - inner)
    factor = (1 + rows * variance / model_variance(inner)) / (1 + rows)
    stretch = np.exp(Z95 * np.sqrt(variance) / (inner * (1 - inner)))

    def lower(area: Array) -> Array:
        outside, inside = 0 * factor, area  # NaN sizes stay NaN
        for _ in range(45):
            middle = (outside + inside) / 2
            holds = np.square(area - middle) <= Z95**2 * factor * model_variance(middle)
            outside, inside = np.where(holds, outside, middle), np.where(holds, middle, inside)
        return np.minimum(outside, area / (area + (1 - area) * stretch))

    return lower(auc), 1 - lower(1 - auc)
