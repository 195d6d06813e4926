"""The 95% interval of an AUC, for a user's data and for the lesson's simulated samples alike."""

import numpy as np

from rocviz.core.arrays import Array, on_new_axis, ratio

Z95 = 1.959963984540054

Interval = tuple[Array, Array]


def variance_of_mean(values: Array, frequencies: Array) -> Array:
    """The estimated variance of the mean along the last axis. NaN for a single observation."""
    n = np.sum(frequencies, axis=-1)
    mean = ratio(np.sum(values * frequencies, axis=-1), n)
    return np.sum(np.square(values - on_new_axis(mean)) * frequencies, axis=-1) / np.where(n < 2, np.nan, n * (n - 1))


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
    overlap = 4 * inner * (1 - inner)
    rows = informative * np.minimum(positives, negatives) * overlap / (1 + overlap)
    reach = Z95**2 * (1 + rows * variance / model_variance(inner)) / (1 + rows)
    stretch = np.exp(Z95 * np.sqrt(variance) / (inner * (1 - inner)))

    def lower(area: Array) -> Array:
        outside, step = 0 * reach, area  # NaN sizes stay NaN
        for _ in range(45):  # bisection
            step = step / 2
            gap = area - outside - step
            outside = outside + step * (gap * gap > reach * model_variance(outside + step))
        return np.minimum(outside, area / (area + (1 - area) * stretch))

    return lower(auc), 1 - lower(1 - auc)
