"""The 24 items that stand for a population in the figures: twelve negative, then twelve positive."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtri

from rocviz.core import gaussian, kendall
from rocviz.core.arrays import Array, Vector, on_new_axis, ratio
from rocviz.core.psychometric import Population, with_guess_and_lapse

PER_CLASS = 12
POSITIVE = np.repeat([False, True], PER_CLASS)

_quantiles = ndtri((np.arange(PER_CLASS) + 0.5) / PER_CLASS)
_quantiles /= np.sqrt(np.mean(_quantiles**2))
_LATENT_Z = np.tile(_quantiles, 2)
# This order leaves latent and sensitivity nearly uncorrelated (0.003).
_SENSITIVITY_Z = np.tile(_quantiles[[4, 2, 11, 7, 8, 3, 0, 10, 6, 5, 1, 9]], 2)
_FIRST, _SECOND = np.triu_indices(2 * PER_CLASS, 1)


@dataclass(frozen=True)
class Items:
    """Items at evenly spaced quantiles of a population. Results hold the items along their last axis."""

    population: Population

    @cached_property
    def latents(self) -> Vector:
        return self.population.d * POSITIVE + self.population.s * _LATENT_Z

    @cached_property
    def sensitivities(self) -> Vector:
        return np.exp(self.population.h * _SENSITIVITY_Z)

    @property
    def thresholds(self) -> Vector:
        """The level at which each item is halfway between its floor and its ceiling."""
        return (self.population.c - self.latents) / self.sensitivities

    def mean_responses(self, level: Array) -> Vector:
        return self.latents + self.sensitivities * level

    def p_yes(self, level: Array) -> Array:
        """Each item's chance of a yes. `level` broadcasts against the items."""
        return with_guess_and_lapse(self._p_exceeds(level), self.population.guess, self.population.lapse)

    def _p_exceeds(self, level: Array) -> Array:
        return gaussian.tail(self.population.c, self.mean_responses(level), self.population.sigma)

    def saturated(self, level: Array) -> tuple[Array, Array]:
        """How many items are within 1% of their floor, and how many within 1% of their ceiling."""
        p = self._p_exceeds(on_new_axis(level))
        return np.sum(p < 0.01, axis=-1), np.sum(p > 0.99, axis=-1)

    @cached_property
    def _gaps(self) -> tuple[Vector, Vector]:
        latent, sensitivity = self.latents, self.sensitivities
        return latent[_FIRST] - latent[_SECOND], sensitivity[_FIRST] - sensitivity[_SECOND]

    def reversed_pairs(self, level_a: Array, level_b: Array) -> Vector:
        """For each of the 276 pairs, whether its order strictly reverses between two levels.

        Mean responses are compared, since probabilities round to 1 and would invent ties.
        """
        latent, sensitivity = self._gaps
        return (latent + sensitivity * level_a) * (latent + sensitivity * level_b) < 0

    def tau(self, level_a: Array, level_b: Array) -> Array:
        """Kendall's τ between the orders of the items at two levels."""
        return kendall.tau(np.sum(self.reversed_pairs(level_a, level_b)), len(POSITIVE))

    @property
    def crossings(self) -> tuple[Array, Array]:
        """The level and the probability at which each pair's curves cross; NaN for parallel curves."""
        latent, sensitivity = self._gaps
        level, population = -ratio(latent, sensitivity), self.population
        response = self.latents[_FIRST] + self.sensitivities[_FIRST] * level
        p = gaussian.tail(population.c, response, population.sigma)
        return level, with_guess_and_lapse(p, population.guess, population.lapse)
