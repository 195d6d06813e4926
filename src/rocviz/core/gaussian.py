"""Closed forms for Gaussian responses: s₀ is N(0, 1) and s₁ is N(d, r²). The answer is yes when n > c."""

import numpy as np
from scipy.special import ndtr, ndtri

from rocviz.core.arrays import Array, Elementwise, ratio


def density(x: Elementwise, d: Array, r: Array) -> Elementwise:
    return np.exp(-np.square((x - d) / r) / 2) / (r * np.sqrt(2 * np.pi))


def tail(x: Array, d: Array, r: Array) -> Array:
    """P(n > x). It is Φ(-z) rather than 1 - Φ(z), which would round to zero beyond z = 8.3."""
    return ndtr((d - x) / r)


def below(x: Array, d: Array, r: Array) -> Array:
    """P(n ≤ x)."""
    return ndtr((x - d) / r)


def quantile(p: Array, d: Array, r: Array) -> Array:
    """The x whose tail is p."""
    return d - r * ndtri(p)


def auc(d: Array, r: Array = 1.0) -> Array:
    return ndtr(d / np.hypot(1, r))


def chance_of_winning(lead: Array, d: Array, r: Array) -> Array:
    """P(n₁ + lead > n₀)."""
    return auc(d + lead, r)


def bias(c: Array, d: Array, r: Array = 1.0) -> Array:
    """The textbooks' c, -(z(TPR) + z(FPR)) / 2. With equal spreads it is measured from the midpoint."""
    return (c + (c - d) / r) / 2


def best_finite_criterion(d: Array, r: Array, slope: Array) -> Array:
    """The local maximum of TPR - slope × FPR, or NaN if there is none.

    It is a root of a quadratic, written in whichever form does not cancel as r nears 1.
    """
    level = np.log(r * slope)
    k = (r - 1) * (r + 1)
    discriminant = d * d + 2 * k * level
    root = r * np.sqrt(np.where(discriminant > 0, discriminant, np.nan))
    return np.where(d > 0, ratio(d * d + 2 * r * r * level, d + root), ratio(root - d, k))


def log_linear(count: Array, total: Array) -> Array:
    """A rate with ½ added to both of its counts, so that it is never 0 or 1."""
    return (count + 0.5) / (total + 1)


def d_prime_and_bias(fpr: Array, tpr: Array) -> tuple[Array, Array]:
    """What a pair of rates implies if the spreads are equal. Infinite or NaN where a rate is 0 or 1."""
    with np.errstate(invalid="ignore"):
        return ndtri(tpr) - ndtri(fpr), 0 - (ndtri(tpr) + ndtri(fpr)) / 2
