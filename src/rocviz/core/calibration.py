"""A classifier that states probabilities, which may be warped.

Responses are N(0, 1) and N(d, 1), with d > 0. The true log-odds of a positive are then linear in the response, and
the classifier states the log-odds shift + scale × the true ones.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from rocviz.core.arrays import Array, nodes_around, normal_mean, on_new_axis


@dataclass(frozen=True)
class Classifier:
    d: Array
    prevalence: Array
    shift: Array = 0.0
    scale: Array = 1.0

    def stated(self, p: Array) -> Array:
        """The probability that it states for cases whose true one is p."""
        return expit(self.shift + self.scale * logit(p))

    def _true_log_odds(self, q: Array) -> Array:
        return (logit(q) - self.shift) / self.scale

    def share_positive(self, q: Array) -> Array:
        """Of the cases for which it states q, the share that is positive: the reliability curve."""
        return expit(self._true_log_odds(q))

    def criterion(self, q: Array) -> Array:
        """The response at which it states q."""
        return self.d / 2 + (self._true_log_odds(q) - logit(self.prevalence)) / self.d

    @property
    def brier(self) -> Array:
        """The mean squared difference between the stated probability and the class, written as 0 or 1."""
        even, steepness = self.criterion(0.5), self.scale * self.d

        def squared_error(mean: Array, sign: int) -> Array:
            z, spacing = nodes_around(even - mean, 1 / steepness, nodes=97)
            return normal_mean(
                np.square(expit(sign * on_new_axis(steepness) * (z + on_new_axis(mean - even)))), z, spacing
            )

        return self.prevalence * squared_error(self.d, -1) + (1 - self.prevalence) * squared_error(0.0, 1)


def cheapest_threshold(cost_ratio: Array) -> Array:
    """The true probability above which a yes costs less than a no, if a miss costs 1 and a false alarm `cost_ratio`."""
    return cost_ratio / (1 + cost_ratio)
