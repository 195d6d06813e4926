"""Simulated samples of Gaussian responses: s₀ is N(0, 1) and s₁ is N(d, 1).

A run's luck follows from its number, and is held while d and the sizes change. A larger sample extends a smaller one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocviz.core.arrays import Array, Vector, on_new_axis, padded
from rocviz.core.intervals import Interval, auc_interval, variance_of_mean
from rocviz.core.prng import normal

MOST_CASES = 200
"""In each class of a sample."""
MOST_PILED = 2000
"""In each class of a pile."""

_CASE = np.arange(MOST_CASES)
_FIRST_RUN = 2200
"""Where the runs start in the stream of draws. From here the first are typical: 1 interval in 20 misses."""
_UNUSED = 40.0
"""Above every response, so that the cases that a sample does not have sort last."""


def _first_sorted(noise: Array, count: Array) -> Vector:
    return np.sort(np.where(np.arange(np.shape(noise)[-1]) < count, noise, _UNUSED))


def _count_below(ordered: Vector, values: Vector) -> Vector:
    """Row by row, how many of `ordered` are below each value. Shifting the rows apart makes it one search."""
    row = on_new_axis(np.arange(len(ordered)))
    return np.searchsorted(np.ravel(ordered + 3 * _UNUSED * row), values + 3 * _UNUSED * row) - MOST_CASES * row


@dataclass(frozen=True)
class Pile:
    """The responses to one stimulus in the order of their trials, of which the first `count` have happened."""

    mean: Array
    count: Array
    run: Array

    @cached_property
    def _noise(self) -> Vector:
        return normal(self.run * MOST_PILED + np.arange(MOST_PILED))

    def response(self, trial: Vector) -> Array:
        """The response on a trial, counting from 0."""
        return self.mean + self._noise[trial]

    @property
    def sample_mean(self) -> Array:
        return self.mean + np.sum(self._noise * (np.arange(MOST_PILED) < self.count)) / self.count

    def histogram(self, edges: Vector) -> Vector:
        """How many responses so far lie between each edge and the next."""
        return np.diff(np.searchsorted(_first_sorted(self._noise, self.count), edges - self.mean))


@dataclass(frozen=True)
class Samples:
    """One sample for each of `runs`. Results have a row, or an entry, for each."""

    d: Array
    n_positives: Array
    n_negatives: Array
    runs: Array

    def _noise(self, offset: int, count: Array) -> Vector:
        return _first_sorted(normal(2 * MOST_CASES * on_new_axis(_FIRST_RUN + self.runs) + offset + _CASE), count)

    @cached_property
    def scores(self) -> tuple[Vector, Vector]:
        """Of the positives and of the negatives, rising. Only the first `n_positives` and `n_negatives` count."""
        return self.d + self._noise(0, self.n_positives), self._noise(MOST_CASES, self.n_negatives)

    @cached_property
    def _wins(self) -> Vector:
        """For each positive, the share of the negatives that it outscores: DeLong's placement."""
        positives, negatives = self.scores
        return _count_below(negatives, positives) / self.n_negatives

    @cached_property
    def auc(self) -> Array:
        return np.sum(self._wins * (self.n_positives > _CASE), axis=-1) / self.n_positives

    @cached_property
    def auc_ci95(self) -> Interval:
        """The same interval as `rocviz.roc` gives for these scores."""
        losses = _count_below(*self.scores) / self.n_positives
        variance = variance_of_mean(self._wins, self.n_positives > _CASE) + variance_of_mean(
            losses, self.n_negatives > _CASE
        )
        return auc_interval(self.auc, variance, self.n_positives, self.n_negatives)

    def roc(self, steps: int, rows: slice = slice(None)) -> tuple[Array, Array]:
        """FPR and TPR along the staircases of `rows`. With more positives than `steps`, evenly spaced ones are kept."""
        count = self.n_positives
        rank = np.round(np.arange(steps) * np.maximum((count - 1) / (steps - 1), 1)).astype(int)
        fpr = np.where(rank < count, 1 - self._wins[rows].T[np.maximum(count - 1 - rank, 0)].T, 1)
        tpr = np.minimum(np.ravel(on_new_axis(rank) + np.arange(2)) / count, 1)
        return padded(0, np.repeat(fpr, 2, axis=-1), 1), padded(0, tpr, 1)
