"""Families of response distributions, looked up by name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.special import expit, logit

from rocviz.core import gaussian
from rocviz.core.arrays import Array
from rocviz.errors import InputError

Formula: TypeAlias = Callable[[Array, Array, Array], Array]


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
    """d → the rising function that says where on the axis s₁ is held when it is dragged."""
    below: Formula | None = None
    """(x, d, r) → P(n ≤ x)."""
    quantile: Formula | None = None
    """(p, d, r) → the x whose tail is p."""
    chance_of_winning: Formula | None = None
    """(lead, d, r) → P(n₁ + lead > n₀), which for a lead of 0 is the AUC."""
    best_finite_criterion: Formula | None = None
    """(d, r, slope) → the finite criterion with the largest TPR - slope × FPR."""


FAMILIES: dict[str, Family] = {}


def add_family(name: str, **fields: Any) -> None:
    """Offer a family under `name` in every figure on `Detection`. The keywords are the fields of `Family`."""
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        raise InputError(f"A family's name goes in links: use a-z, 0-9 and hyphens, not {name!r}.")
    family = Family(**fields)
    x = np.linspace(*family.span(0.0, 1.0), 2001)
    with np.errstate(all="ignore"):
        tail, mass = family.tail(x, 0.0, 1.0), np.trapezoid(family.density(x, 0.0, 1.0), x)
    if not (np.all(np.diff(tail) <= 1e-12) and tail[0] <= 1 and tail[-1] >= 0):
        raise InputError(f"The tail of {name!r} must be P(n > x), which falls from 1 to 0 as x rises.")
    if not abs(mass - (tail[0] - tail[-1])) < 0.02:
        raise InputError(
            f"The density of {name!r} does not match its tail: over its span the density holds "
            f"{mass:.3f} and the tail falls by {tail[0] - tail[-1]:.3f}."
        )
    FAMILIES[name] = family


add_family(
    "gaussian",
    density=gaussian.density,
    tail=gaussian.tail,
    span=lambda d, r: (d - 4 * r, d + 4 * r),
    separation="separation d′",
    below=gaussian.below,
    quantile=gaussian.quantile,
    chance_of_winning=lambda lead, d, r: gaussian.auc(d + lead, r),
    best_finite_criterion=gaussian.best_finite_criterion,
)

_LOGISTIC_RATE = np.pi / np.sqrt(3)  # gives a standard deviation of 1


def _logistic_tail(x: Array, d: Array, r: Array) -> Array:
    return expit(_LOGISTIC_RATE * (d - x) / r)


add_family(
    "logistic",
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


add_family(
    "exponential",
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


add_family(
    "log-normal",
    density=lambda x, d, r: gaussian.density(np.log(_positive(x)), d, r) / _positive(x),
    tail=lambda x, d, r: gaussian.tail(np.log(_positive(x)), d, r),
    span=lambda d, r: (0.0, np.exp(d + 1.75 * r)),
    meaning="Log-normal responses: the separation and the spread ratio describe log n. "
    "Taking logarithms keeps the order of the responses, so it leaves the ROC alone.",
    anchor=np.exp,
    below=lambda x, d, r: gaussian.below(np.log(_positive(x)), d, r),
    quantile=lambda p, d, r: np.exp(gaussian.quantile(p, d, r)),
)


def _mixed(formula: Formula) -> Formula:
    """Three quarters of the mass at 5d/3 and a quarter at -d, so that the mean is d."""
    return lambda x, d, r: 0.75 * formula(x, 5 * d / 3, r) + 0.25 * formula(x, -d, r)


add_family(
    "mixture",
    density=_mixed(gaussian.density),
    tail=_mixed(gaussian.tail),
    span=lambda d, r: (np.minimum(5 * d / 3, -d) - 4 * r, np.maximum(5 * d / 3, -d) + 4 * r),
    meaning="A mixture: on a quarter of its trials s₁ pushes the response the other way. The separation is "
    "the distance between the means, and the spread ratio is the width of each hump.",
    below=_mixed(gaussian.below),
)
