"""What the counts of people doing the two tasks say about each of them, and about all of them pooled.

A row holds one observer's counts: TP, FP, FN and TN of each round of detection, then the yes answers at each of
`stimuli.LINE_LEVELS`, then the no answers.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocviz.core import gaussian, kendall
from rocviz.core.arrays import Array, Vector, on_new_axis, ratio
from rocviz.core.confusion import ConfusionTable
from rocviz.core.psychometric import with_guess_and_lapse
from rocviz.core.stimuli import LINE_LEVELS

ROUND_COUNTS = 8
ROW_LENGTH = ROUND_COUNTS + 2 * len(LINE_LEVELS)
_LAPSE = 0.02
_THRESHOLDS, _SIGMAS = (axis.ravel() for axis in np.meshgrid(np.linspace(-36, 12, 33), np.geomspace(1.5, 24, 8)))


def log_linear_d_prime(table: ConfusionTable) -> Array:
    """d′ with ½ added to every count. It is undefined without both kinds of trial."""
    rates = gaussian.log_linear(table.fp, table.n), gaussian.log_linear(table.tp, table.p)
    return np.where((table.p > 0) & (table.n > 0), gaussian.d_prime_and_bias(*rates)[0], np.nan)


def mean_of_known(values: Array) -> Array:
    """The mean along the last axis, leaving out what is undefined."""
    return ratio(np.nansum(values, -1), np.sum(np.isfinite(values), -1))


@dataclass(frozen=True)
class Curves:
    """Psychometric curves from yes and no counts, whose last axis is the level.

    So few trials often have no finite maximum-likelihood fit. The estimates are posterior means over a grid of
    thresholds and log slopes, with a flat prior and 2% of lapses each way.
    """

    yes: Vector
    no: Vector

    @cached_property
    def _posterior(self) -> Vector:
        # Adding a live zero makes the page work this table out, where it would otherwise hold it.
        chance = gaussian.below(LINE_LEVELS + 0 * np.sum(self.yes), on_new_axis(_THRESHOLDS), on_new_axis(_SIGMAS))
        p = with_guess_and_lapse(chance, _LAPSE, _LAPSE)
        yes, no = np.expand_dims(self.yes, -2), np.expand_dims(self.no, -2)
        loglik = np.sum(yes * np.log(p) + no * np.log(1 - p), -1)
        weights = np.exp(loglik - np.max(loglik, -1, keepdims=True))
        every_level = np.all(self.yes + self.no > 0, -1, keepdims=True)
        return weights * np.where(every_level, 1 / np.sum(weights, -1, keepdims=True), np.nan)

    @cached_property
    def threshold(self) -> Array:
        """The level with half yes answers. It is undefined until every level has been answered."""
        return np.sum(self._posterior * _THRESHOLDS, -1)

    @cached_property
    def sigma(self) -> Array:
        return np.exp(np.sum(self._posterior * np.log(_SIGMAS), -1))

    def z(self, level: Array) -> Vector:
        """The probit of each curve, with the levels along a new last axis."""
        return (level - on_new_axis(self.threshold)) / on_new_axis(self.sigma)


@dataclass(frozen=True)
class Observers:
    """Rows of counts. A row of NaN is nobody."""

    counts: Vector

    @cached_property
    def count(self) -> Array:
        return np.sum(np.isfinite(self.counts[:, 0]))

    @cached_property
    def _known(self) -> Vector:
        return np.where(np.isnan(self.counts), 0, self.counts)

    @cached_property
    def tables(self) -> tuple[ConfusionTable, ...]:
        """Everyone's counts, for each round."""
        return tuple(ConfusionTable(*(self._known[:, start + i] for i in range(4))) for start in (0, 4))

    @cached_property
    def pooled_tables(self) -> tuple[ConfusionTable, ...]:
        return tuple(ConfusionTable(*map(np.sum, (each.tp, each.fp, each.fn, each.tn))) for each in self.tables)

    @cached_property
    def mean_d_prime(self) -> Array:
        """The mean, over observers, of each one's mean d′."""
        return mean_of_known(mean_of_known(np.stack([log_linear_d_prime(each) for each in self.tables], -1)))

    @cached_property
    def pooled_d_prime(self) -> Array:
        """The d′ of everyone's counts added up."""
        return mean_of_known(np.stack([log_linear_d_prime(each) for each in self.pooled_tables]))

    @cached_property
    def curves(self) -> Curves:
        middle = ROUND_COUNTS + len(LINE_LEVELS)
        return Curves(self._known[:, ROUND_COUNTS:middle], self._known[:, middle:])

    @cached_property
    def pooled_curve(self) -> Curves:
        return Curves(np.sum(self.curves.yes, 0), np.sum(self.curves.no, 0))

    @cached_property
    def fitted(self) -> Array:
        """How many observers have a curve."""
        return np.sum(np.isfinite(self.curves.threshold))

    def tau(self, level_a: Array, level_b: Array) -> Array:
        """Kendall's τ between the orders of the curves at two levels."""
        a, b = (np.round(self.curves.z(level), 9) for level in (level_a, level_b))
        return kendall.tau(np.sum((a - np.ravel(a)) * (b - np.ravel(b)) < 0) / 2, self.fitted)

    def saturated(self, level: Array) -> Array:
        """How many curves are within 1% of their floor or of their ceiling."""
        return np.sum(np.less(gaussian.tail(np.abs(self.curves.z(level)), 0, 1), 0.01))
