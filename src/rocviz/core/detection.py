"""Signal detection with any family of response distributions. The answer is yes when n > c."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from scipy.special import ndtr, ndtri

from rocviz.core.arrays import Array, Elementwise, Vector, along_curve, area_under, bisect, padded
from rocviz.core.confusion import ConfusionTable, precision
from rocviz.core.families import Family

_TAILS = ndtr(np.linspace(-5, 5, 129))
_FAR_TAILS = ndtr(np.linspace(-8, -5, 39)[:-1])
"""Where positives are one in a million, precision is still rising at these false-alarm rates."""
_BEYOND = np.geomspace(0.01, 64, 32)
"""How far past the last quantile to look for a best criterion, in units of the range of the quantiles."""


@dataclass(frozen=True)
class Distribution:
    """The responses to one stimulus."""

    family: Family
    d: Array = 0.0
    r: Array = 1.0

    def density(self, x: Elementwise) -> Elementwise:
        return self.family.density(x, self.d, self.r)

    def tail(self, x: Elementwise) -> Elementwise:
        """P(n > x)."""
        return self.family.tail(x, self.d, self.r)

    def below(self, x: Elementwise) -> Elementwise:
        """P(n ≤ x)."""
        return self.family.below(x, self.d, self.r) if self.family.below else 1 - self.family.tail(x, self.d, self.r)

    def z(self, x: Array) -> Array:
        """The probit of the tail, taken from whichever side keeps its digits."""
        return np.where(self.tail(x) < 0.5, ndtri(self.tail(x)), -ndtri(self.below(x)))

    def quantile(self, p: Elementwise) -> Elementwise:
        """The x whose tail is p. Bisecting on asinh x reaches ±10¹⁰ and stays fine near zero."""
        if self.family.quantile:
            return self.family.quantile(p, self.d, self.r)
        return cast(Elementwise, np.sinh(bisect(lambda t: self.tail(np.sinh(t)) > p, -24.0, 24.0, steps=44)))

    @cached_property
    def quantiles(self) -> Vector:
        """Quantiles from high to low, at the tails of z = -5 to 5: a grid that suits any skew."""
        return self.quantile(_TAILS)

    @property
    def span(self) -> tuple[Array, Array]:
        return self.family.span(self.d, self.r)


def _cuts_between(*quantiles: Array) -> Vector:
    """The quantiles merged into one falling sequence, with the midpoints that `area_under` needs."""
    knots = np.sort(np.concatenate(quantiles))[::-1]
    return np.append(np.stack([knots[:-1], (knots[:-1] + knots[1:]) / 2], axis=1), knots[-1])


@dataclass(frozen=True)
class Responses:
    """The responses to s₀ and to s₁, and what an observer can make of them.

    Criteria may be arrays. So may `d` and `r`, for `rates` and `table` and wherever the family has a
    closed form.
    """

    family: Family
    d: Array
    r: Array = 1.0

    @cached_property
    def noise(self) -> Distribution:
        return Distribution(self.family)

    @cached_property
    def signal(self) -> Distribution:
        return Distribution(self.family, self.d, self.r)

    @property
    def span(self) -> tuple[Array, Array]:
        """The stretch of the response axis that shows both distributions."""
        (low_0, high_0), (low_1, high_1) = self.noise.span, self.signal.span
        return np.minimum(low_0, low_1), np.maximum(high_0, high_1)

    def rates(self, c: Elementwise) -> tuple[Elementwise, Elementwise]:
        """FPR and TPR."""
        return self.noise.tail(c), self.signal.tail(c)

    def table(self, c: Array, prevalence: Array, total: Array = 1.0) -> ConfusionTable:
        """The expected counts among `total` trials."""
        p, n = total * prevalence, total * (1 - prevalence)
        fpr, tpr = self.rates(c)
        return ConfusionTable(tp=p * tpr, fp=n * fpr, fn=p * self.signal.below(c), tn=n * self.noise.below(c))

    @cached_property
    def cuts(self) -> Vector:
        """Criteria from high to low, dense wherever either distribution has mass."""
        return _cuts_between(self.noise.quantiles, self.signal.quantiles)

    @cached_property
    def roc(self) -> tuple[Vector, Vector]:
        """FPR and TPR from (0, 0) to (1, 1)."""
        fpr, tpr = self.rates(self.cuts[::4])
        return padded(0, fpr, 1), padded(0, tpr, 1)

    def criterion_at(self, u: Array, v: Array) -> Array:
        """The criterion that a pointer at (u, v) in the ROC drags to."""
        return along_curve(u, v, *self.rates(self.cuts), self.cuts)

    @cached_property
    def auc(self) -> Array:
        return self.chance_of_winning(0.0)

    def chance_of_winning(self, lead: Array) -> Array:
        """P(n₁ + lead > n₀). With no lead, that is the AUC."""
        if self.family.chance_of_winning:
            return self.family.chance_of_winning(lead, self.d, self.r)
        cuts = _cuts_between(self.noise.quantiles, self.signal.quantiles + lead)
        fpr, tpr = self.noise.tail(cuts), self.signal.tail(cuts - lead)
        return area_under(fpr, tpr) + fpr[0] * tpr[0] / 2 + (1 - fpr[-1]) * (1 + tpr[-1]) / 2

    @cached_property
    def _precision_cuts(self) -> Vector:
        far = self.noise.quantile(_FAR_TAILS)
        return _cuts_between(far, self.noise.quantiles, self.signal.quantiles)

    def average_precision(self, prevalence: Array) -> Array:
        """The mean, over positives, of the precision with the criterion at that positive's response."""
        fpr, tpr = self.rates(self._precision_cuts)
        precisions = np.fmax(precision(fpr, tpr, prevalence), 0)  # undefined only where there are no positives to weigh
        return area_under(tpr, precisions) / (tpr[-1] - tpr[0])

    def gain(self, c: Array, slope: Array) -> Array:
        """TPR - slope × FPR, less that of always giving the better answer. It is taken from the small tails."""
        fpr, tpr = self.rates(c)
        over_never = (slope > 1) | ((slope == 1) & (fpr < 0.5))
        return np.where(over_never, tpr - slope * fpr, slope * self.noise.below(c) - self.signal.below(c))

    def best_criterion(self, slope: Array = 1.0) -> Array:
        """The criterion with the largest TPR - slope × FPR. With a slope of 1 it is Youden's.

        It is +∞ where never saying yes is best, or as good as anything, and -∞ where always saying yes is.
        """
        closed_form = self.family.best_finite_criterion
        c = closed_form(self.d, self.r, slope) if closed_form else self._search(slope)
        return np.where(self.gain(c, slope) > 0, c, np.where(slope >= 1, np.inf, -np.inf))

    def _search(self, slope: Array) -> Array:
        """Find the best of a grid of criteria, then close in on where the weighted densities cross beside it."""
        top, bottom = self.cuts[0], self.cuts[-1]
        c = np.concatenate([top + (top - bottom) * _BEYOND[::-1], self.cuts, bottom - (top - bottom) * _BEYOND])
        best, last = np.argmax(np.fmax(self.gain(c, slope), -np.inf)), len(c) - 1
        low, high = start, end = c[np.minimum(best + 3, last)], c[np.maximum(best - 3, 0)]
        for _ in range(7):
            step = (high - low) / 32
            x = low + step * np.arange(1, 32)
            signal, noise = self.signal.density(x), slope * self.noise.density(x)
            low = low + step * np.sum(np.where(signal + noise > 0, signal <= noise, x < c[best]))
            high = low + step
        found = np.where(self.gain(high, slope) > self.gain(low, slope), high, low)  # it matters where a density jumps
        # A tail written as 1 - something is all rounding error far out, so a tiny gain counts only at a crossing.
        crossed = np.minimum(low - start, end - high) > 8 * step
        return np.where(crossed | (self.gain(found, slope) > 1e-14 * (1 + slope)), found, np.nan)
