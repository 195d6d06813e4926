"""Detection from Poisson counts. The answer is yes when n > c, for an integer c from -1 up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import gammaln

from rocviz.core.arrays import Array, Vector, on_new_axis, padded, ratio
from rocviz.core.confusion import ConfusionTable, precision

COUNTS = np.arange(96)
"""Every count that matters: for means up to 30, less than 1e-21 of the mass lies beyond."""
CRITERIA = np.arange(-1, len(COUNTS))


def probabilities(mean: Array) -> Vector:
    """P(n = k) for each of `COUNTS`, along a new last axis."""
    return np.exp(COUNTS * np.log(on_new_axis(mean)) - on_new_axis(mean) - gammaln(COUNTS + 1))


def _at_least(p: Vector) -> Vector:
    """P(n ≥ k), summed from the top so that small tails keep their digits."""
    return np.minimum(np.cumsum(p[..., ::-1], axis=-1)[..., ::-1], 1)


@dataclass(frozen=True)
class Counts:
    """Counts with mean `mean_0` under s₀ and `mean_1` under s₁."""

    mean_0: Array
    mean_1: Array

    @cached_property
    def p0(self) -> Vector:
        return probabilities(self.mean_0)

    @cached_property
    def p1(self) -> Vector:
        return probabilities(self.mean_1)

    def table(self, c: Array) -> ConfusionTable:
        """The four outcomes, each as a share of its class."""
        yes = on_new_axis(c) < COUNTS
        cells = [(self.p1, yes), (self.p0, yes), (self.p1, ~yes), (self.p0, ~yes)]
        return ConfusionTable(*(np.sum(p * chosen, axis=-1) for p, chosen in cells))

    @property
    def roc(self) -> tuple[Vector, Vector]:
        """FPR and TPR at each of `CRITERIA`, from (1, 1) to (0, 0)."""
        return padded(1, _at_least(self.p0)[..., 1:], 0), padded(1, _at_least(self.p1)[..., 1:], 0)

    def criterion_at(self, u: Array, v: Array) -> np.intp:
        """The criterion that a pointer at (u, v) in the ROC snaps to. Points too near a corner are skipped."""
        fpr, tpr = self.roc
        return np.argmin(np.round(np.abs(fpr + tpr - u - v), 3)) - 1

    @property
    def p_tie(self) -> Array:
        return np.sum(self.p0 * self.p1, axis=-1)

    @property
    def p_win(self) -> Array:
        """P(n₁ > n₀)."""
        return np.sum(self.p0[..., :-1] * _at_least(self.p1)[..., 1:], axis=-1)

    @property
    def auc(self) -> Array:
        return self.p_win + self.p_tie / 2

    def average_precision(self, prevalence: Array) -> Array:
        precisions = precision(_at_least(self.p0), _at_least(self.p1), on_new_axis(prevalence))
        return np.sum(np.where(self.p1 > 0, self.p1 * precisions, 0), axis=-1)

    def best_criterion(self, slope: Array = 1.0) -> Array:
        """The criterion with the largest TPR - slope × FPR; +∞ means never saying yes."""
        crossing = ratio(np.log(slope) + self.mean_1 - self.mean_0, np.log(self.mean_1 / self.mean_0))
        constant = np.where(slope >= 1, np.inf, -1)
        return np.where(self.mean_1 > self.mean_0, np.maximum(-1, np.floor(crossing)), constant)
