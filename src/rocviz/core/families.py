"""Families of response distributions, looked up by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.special import expit, logit

from rocviz.core import gaussian
from rocviz.core.arrays import Array

Formula: TypeAlias = Callable[[Array, Array, Array], Any]
"""Its result has the shape that its three arguments broadcast to."""


@dataclass(frozen=True)
class Family:
    """The distribution of responses to s₁, as functions of `d_prime` (d) and `sd_ratio` (r).

    Responses to s₀ follow the same functions with d = 0 and r = 1. The last four fields are closed forms,
    for speed and for accuracy in the tails; what is left out is worked out from `tail` and `density`.
    """

    density: Formula
    """(x, d, r) → the probability density at x."""
    tail: Formula
    """(x, d, r) → P(n > x)."""
    span: Callable[[Array, Array], tuple[Array, Array]]
    """(d, r) → the lowest and highest x worth plotting."""
    meaning: str = ""
    """A sentence for the reader on what d and r mean here."""
    separation: str = "separation d"
    """The label of d, ending in its symbol."""
    anchor: Callable[[Array], Array] = np.positive
    """d → where on the axis the handle of s₁ sits. It rises with d."""
    below: Formula | None = None
    """(x, d, r) → P(n ≤ x)."""
    quantile: Formula | None = None
    """(p, d, r) → the x whose tail is p."""
    chance_of_winning: Formula | None = None
    """(lead, d, r) → P(n₁ + lead > n₀), which for a lead of 0 is the AUC."""
    best_finite_criterion: Formula | None = None
    """(d, r, slope) → the finite criterion with the largest TPR - slope × FPR."""


FAMILIES: dict[str, Family] = {}
"""`rocviz.add_family` checks a user's family, and adds it here."""

FAMILIES["gaussian"] = Family(
    density=gaussian.density,
    tail=gaussian.tail,
    span=lambda d, r: (d - 4 * r, d + 4 * r),
    separation="separation d′",
    below=gaussian.below,
    quantile=gaussian.quantile,
    chance_of_winning=gaussian.chance_of_winning,
    best_finite_criterion=gaussian.best_finite_criterion,
)

_LOGISTIC_RATE = np.pi / np.sqrt(3)  # gives a standard deviation of 1


def _logistic_tail(x: Array, d: Array, r: Array) -> Array:
    return expit(_LOGISTIC_RATE * (d - x) / r)


FAMILIES["logistic"] = Family(
    density=lambda x, d, r: _logistic_tail(x, d, r) * _logistic_tail(d, x, r) * _LOGISTIC_RATE / r,
    tail=_logistic_tail,
    span=lambda d, r: (d - 4 * r, d + 4 * r),
    meaning="Logistic responses: the separation is the distance between the means, in standard deviations "
    "of s₀, and the spread ratio is the ratio of the standard deviations.",
    below=lambda x, d, r: _logistic_tail(d, x, r),
    quantile=lambda p, d, r: d - r * logit(p) / _LOGISTIC_RATE,
)


def _exponential_tail(x: Array, d: Array, r: Array) -> Array:
    return np.exp(-np.maximum(x - d, 0) / r)


FAMILIES["exponential"] = Family(
    density=lambda x, d, r: np.where(x >= d, _exponential_tail(x, d, r) / r, 0),
    tail=_exponential_tail,
    span=lambda d, r: (d - 1, d + 6 * r),
    meaning="Exponential responses: s₀ starts at 0 and has mean 1. The separation moves the start of s₁, "
    "and the spread ratio stretches it.",
    below=lambda x, d, r: -np.expm1(-np.maximum(x - d, 0) / r),
    quantile=lambda p, d, r: d - r * np.log(p),
)


def _positive(x: Array) -> Array:
    return np.maximum(x, 1e-300)


FAMILIES["log-normal"] = Family(
    density=lambda x, d, r: gaussian.density(np.log(_positive(x)), d, r) / _positive(x),
    tail=lambda x, d, r: gaussian.tail(np.log(_positive(x)), d, r),
    span=lambda d, r: (0.0, np.exp(d + 1.75 * r)),
    meaning="Log-normal responses: the separation and the spread ratio describe log n. "
    "Taking logarithms keeps the order of the responses, so it leaves the ROC alone.",
    anchor=np.exp,
    below=lambda x, d, r: gaussian.below(np.log(_positive(x)), d, r),
    quantile=lambda p, d, r: np.exp(gaussian.quantile(p, d, r)),
    best_finite_criterion=lambda d, r, slope: np.exp(gaussian.best_finite_criterion(d, r, slope)),
)


def _mixed(formula: Formula) -> Formula:
    """Three quarters of the mass at 5d/3 and a quarter at -d, so that the mean is d."""
    return lambda x, d, r: 0.75 * formula(x, 5 * d / 3, r) + 0.25 * formula(x, -d, r)


FAMILIES["mixture"] = Family(
    density=_mixed(gaussian.density),
    tail=_mixed(gaussian.tail),
    span=lambda d, r: (np.minimum(5 * d / 3, -d) - 4 * r, np.maximum(5 * d / 3, -d) + 4 * r),
    meaning="A mixture: on a quarter of its trials s₁ pushes the response the other way. The separation is "
    "the distance between the means, and the spread ratio is the width of each hump.",
    below=_mixed(gaussian.below),
    chance_of_winning=_mixed(gaussian.chance_of_winning),
)
