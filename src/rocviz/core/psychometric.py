"""A population of items answering yes or no as the stimulus level Δ varies.

Item i responds n = μᵢ + βᵢΔ + σε and says yes when n > c. Latents μ are N(0, s²) for negative items and
N(d, s²) for positive ones. Sensitivities are β = exp(hz), with z and ε standard normal.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtr

from rocviz.core import gaussian
from rocviz.core.arrays import Array, Vector, along_curve, nodes_around, normal_mean, on_new_axis, padded, ratio

_NODES = np.linspace(-6, 6, 257)
_DRAWING_NODES = np.linspace(-3.5, 3.5, 57)


def with_guess_and_lapse(p: Array, guess: Array, lapse: Array) -> Array:
    """Squeeze a probability into the range from `guess` to 1 - `lapse`."""
    return guess + (1 - guess - lapse) * p


@dataclass(frozen=True)
class Population:
    """All possible items. Parameters broadcast against each other, except in the curves."""

    c: Array
    d: Array
    sigma: Array
    s: Array
    h: Array = 0.0
    guess: Array = 0.0
    lapse: Array = 0.0

    @property
    def pooled_sd(self) -> Array:
        """S, the spread of responses over items and trials together."""
        return np.hypot(self.s, self.sigma)

    def rates(self, level: Array) -> tuple[Array, Array]:
        """The share of yes answers from negative and from positive items."""
        return self._rate(0.0, level, _NODES), self._rate(self.d, level, _NODES)

    def _rate(self, mean: Array, level: Array, z: Array) -> Array:
        """P(mean + Sε + level × exp(hz) > c), with one of ε and z summed over nodes and the other taken by Φ.

        Given z, the answer turns from no to yes over a width of S / (h |c - mean|). Where that is too narrow for
        the nodes, they stand for ε instead.
        """
        mean, level, c, h, sd = map(on_new_axis, (mean, level, self.c, self.h, self.pooled_sd))
        gap, side, lead = np.abs(c - mean), np.sign(c - mean), mean + (level - c)
        steep = h * gap > 8 * sd
        with np.errstate(all="ignore"):  # the logarithms are finite, or rightly -∞, wherever they are used
            start = np.where(steep, side * np.log1p(np.maximum(side * lead / gap, -1)), lead)
            shift = np.where(steep, -side * np.log1p(sd * z / gap), np.expm1(h * z))
        p = ndtr((start + np.where(steep, 1, level) * shift) / np.where(steep, h, sd))
        return with_guess_and_lapse(normal_mean(p, z), self.guess, self.lapse)

    def auc_one_level(self, level: Array) -> Array:
        """The AUC of single yes/no answers at one level."""
        fpr, tpr = self.rates(level)
        return (1 + tpr - fpr) / 2

    @property
    def auc_latent(self) -> Array:
        """The AUC of the latents themselves. With s = 0 it is 1, ½ or 0."""
        return np.where(self.s > 0, gaussian.auc(ratio(self.d, self.s)), (1 + np.sign(self.d)) / 2)

    @property
    def auc_swept(self) -> Array:
        """The area traced by sweeping Δ over the whole line.

        A trial says yes when (μ + σε - c) / β exceeds -Δ, so the sweep is the ROC of that score. Given the
        ratio ρ of two sensitivities, comparing two such scores is a Gaussian problem.
        """
        # The comparison turns where ρ exceeds 1 by -d / c, and the further off the criterion, the more sharply.
        excess, spread = -ratio(self.d, self.c), np.sqrt(2) * self.h
        turns = (excess > -1) & (self.h > 0)
        excess = np.where(turns, excess, np.nan)
        width = np.where(turns, ratio(self.pooled_sd * np.hypot(1, 1 / (1 + excess)), np.abs(self.c) * spread), 1)
        z, spacing = nodes_around(np.where(turns, ratio(np.log1p(excess), spread), 0), width)

        d, c, sd, spread = map(on_new_axis, (self.d, self.c, self.pooled_sd, spread))
        wins = gaussian.auc((d + c * np.expm1(spread * z)) / sd, np.exp(spread * z))
        return 0.5 + np.square(1 - self.guess - self.lapse) * (normal_mean(wins, z, spacing) - 0.5)

    @cached_property
    def _sweep(self) -> tuple[Array, Array, Array]:
        """Levels that cover the whole curve, however far the least sensitive items lag, and their rates."""
        u = np.linspace(-1, 1, 57)
        y = self.c - self.d / 2 + (np.abs(self.d) / 2 + 4 * self.pooled_sd) * u
        levels = y * np.exp(3 * self.h * u * np.sign(y))
        return self._rate(0.0, levels, _DRAWING_NODES), self._rate(self.d, levels, _DRAWING_NODES), levels

    @property
    def swept_roc(self) -> tuple[Vector, Vector]:
        """FPR and TPR from (0, 0) to (1, 1). Guesses and lapses leave a stretch of diagonal at each end."""
        start, end = self.guess, 1 - self.lapse
        fpr, tpr = (padded(0, padded(start, rate, end), 1) for rate in self._sweep[:2])
        return fpr, tpr

    @property
    def latent_roc(self) -> tuple[Vector, Vector]:
        """The ROC of the latents, from (0, 0) to (1, 1)."""
        separation = np.where(self.s > 0, np.clip(ratio(self.d, self.s), -9, 9), 9 * np.sign(self.d))
        c = separation / 2 + (np.abs(separation) / 2 + 4) * np.linspace(1, -1, 57)
        return padded(0, gaussian.tail(c, 0, 1), 1), padded(0, gaussian.tail(c, separation, 1), 1)

    def level_at(self, u: Array, v: Array) -> Array:
        """The stimulus level that a pointer at (u, v) in the ROC drags to."""
        return along_curve(u, v, *self._sweep)
