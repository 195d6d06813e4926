"""The variance of an AUC and of a difference between two (DeLong, DeLong and Clarke-Pearson, 1988).

A row's placement is the number of rows of the other class that it ranks correctly against, a tie
counting one half. The AUC is either class's mean placement as a share, so its variance is that of
two means.
"""

import math
from dataclasses import dataclass

import numpy as np

from rocviz.analysis.columns import Flags, Floats
from rocviz.analysis.intervals import interval95
from rocviz.analysis.ranking import rising_steps
from rocviz.core.arrays import Array
from rocviz.core.intervals import variance_of_mean


@dataclass(frozen=True)
class PairedTest:
    """DeLong's test that scores `a` and `b`, measured on the same rows, have the same AUC.

    `z`, `p` and `ci95` are NaN where the variance is undefined or zero: such a sample cannot say how it would vary.
    """

    a: str
    b: str
    difference: float
    variance: float

    @property
    def z(self) -> float:
        return self.difference / math.sqrt(self.variance or math.nan)

    @property
    def p(self) -> float:
        """Two-sided."""
        return math.erfc(abs(self.z) / math.sqrt(2))

    @property
    def ci95(self) -> tuple[float, float]:
        low, high = interval95(self.difference, self.variance or math.nan)
        return float(low), float(high)


def curve_variance(tp: Floats, fp: Floats, padded: bool = False) -> Array:
    """The variance of the area under cumulative counts. NaN if a class has fewer than two rows."""

    def part(own: Floats, other: Floats) -> Array:
        at = rising_steps(own, padded)
        return variance_of_mean(_midpoints(other)[at], np.diff(own)[at]) / other[-1] ** 2

    return part(tp, fp) + part(fp, tp)


def placements(is_positive: Flags, scores: Floats, tp: Floats, fp: Floats) -> tuple[Floats, Floats]:
    """The placements of the positive rows and of the negative rows, each in row order."""
    rank = len(tp) - 2 - np.unique(scores, return_inverse=True)[1]
    return fp[-1] - _midpoints(fp)[rank[is_positive]], _midpoints(tp)[rank[~is_positive]]


def difference_variance(
    a: tuple[Floats, Floats], b: tuple[Floats, Floats], frequencies: tuple[Floats, Floats]
) -> float:
    """The variance of AUC(a) - AUC(b), from the two scores' placements and each class's row frequencies."""
    return float(sum(variance_of_mean(a[i] - b[i], frequencies[i]) / frequencies[1 - i].sum() ** 2 for i in (0, 1)))


def _midpoints(counts: Floats) -> Floats:
    return (counts[1:] + counts[:-1]) / 2
