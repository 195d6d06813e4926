"""A population of items answering yes or no as the stimulus level Δ varies.

Item i responds n = μᵢ + βᵢΔ + σε and says yes when n > c. Latents μ are N(0, s²) for negative items and
N(d, s²) for positive ones. Sensitivities are β = exp(hz), with z and ε standard normal.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtr

from rocviz.core import gaussian
from rocviz.core.arrays import Array, along_curve, normal_mean, on_new_axis, padded, ratio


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

    def rates(self, level: Array, nodes: int = 257, reach: float = 6) -> tuple[Array, Array]:
        """The share of yes answers from negative and from positive items."""

        def rate(mean: Array) -> Array:
            start, push = on_new_axis((mean - self.c) / self.pooled_sd), on_new_axis(level / self.pooled_sd)
            p = normal_mean(lambda z: ndtr(start + push * np.exp(on_new_axis(self.h) * z)), nodes, reach)
            return with_guess_and_lapse(p, self.guess, self.lapse)

        return rate(0.0), rate(self.d)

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

        def given_ratio(z: Array) -> Array:
            rho = np.exp(np.sqrt(2) * on_new_axis(self.h) * z)
            return gaussian.auc(
                (on_new_axis(self.d - self.c) + rho * on_new_axis(self.c)) / on_new_axis(self.pooled_sd), rho
            )

        return 0.5 + np.square(1 - self.guess - self.lapse) * (normal_mean(given_ratio) - 0.5)

    @cached_property
    def _sweep(self) -> tuple[Array, Array, Array]:
        """Levels that cover the whole curve, however far the least sensitive items lag, and their rates."""
        u = np.linspace(-1, 1, 57)
        y = self.c - self.d / 2 + (np.abs(self.d) / 2 + 4 * self.pooled_sd) * u
        levels = y * np.exp(3 * self.h * u * np.sign(y))
        return *self.rates(levels, nodes=57, reach=3.5), levels  # close enough to draw

    @property
    def swept_roc(self) -> tuple[Array, Array]:
        """FPR and TPR from (0, 0) to (1, 1). Guesses and lapses leave a stretch of diagonal at each end."""
        start, end = self.guess, 1 - self.lapse
        fpr, tpr = (padded(0, padded(start, rate, end), 1) for rate in self._sweep[:2])
        return fpr, tpr

    @property
    def latent_roc(self) -> tuple[Array, Array]:
        """The ROC of the latents, from (0, 0) to (1, 1)."""
        separation = np.where(self.s > 0, np.clip(ratio(self.d, self.s), -9, 9), 9 * np.sign(self.d))
        c = separation / 2 + (np.abs(separation) / 2 + 4) * np.linspace(1, -1, 57)
        return padded(0, gaussian.tail(c, 0, 1), 1), padded(0, gaussian.tail(c, separation, 1), 1)

    def level_at(self, u: Array, v: Array) -> Array:
        """The stimulus level that a pointer at (u, v) in the ROC drags to."""
        return along_curve(u, v, *self._sweep)
