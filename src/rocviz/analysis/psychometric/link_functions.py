"""The S-shaped functions that a psychometric curve is fitted with. Each passes one half at zero."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from rocviz.analysis.columns import Floats

Function = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Link:
    """A distribution function F, with what a fit needs of it. `tail` is 1 - F, accurate where F is near 1."""

    cdf: Function
    tail: Function
    quantile: Function
    log_cdf: Function
    log_tail: Function
    log_density: Function
    log_density_slope: Function


def _symmetric(cdf: Function, quantile: Function, log_cdf: Function, *density: Function) -> Link:
    return Link(cdf, lambda z: cdf(-z), quantile, log_cdf, lambda z: log_cdf(-z), *density)


def _log_hazard(z: Floats) -> Floats:
    """The logarithm of the Weibull's -ln(1 - F). The cap keeps it finite, far beyond where F rounds to 1."""
    return np.minimum(z, 25) + np.log(np.log(2))


def _hazard(z: Floats) -> Floats:
    return np.exp(_log_hazard(z))


LINKS = {
    "probit": _symmetric(
        special.ndtr, special.ndtri, special.log_ndtr, lambda z: -(z * z + np.log(2 * np.pi)) / 2, np.negative
    ),
    "logit": _symmetric(
        special.expit,
        special.logit,
        special.log_expit,
        lambda z: 2 * special.log_expit(z) - z,
        lambda z: -np.tanh(z / 2),
    ),
    "weibull": Link(
        cdf=lambda z: -np.expm1(-_hazard(z)),
        tail=lambda z: np.exp(-_hazard(z)),
        quantile=lambda p: np.log(-np.log1p(-p) / np.log(2)),
        log_cdf=lambda z: _log_hazard(z) + np.log(special.exprel(-_hazard(z))),
        log_tail=lambda z: -_hazard(z),
        log_density=lambda z: _log_hazard(z) - _hazard(z),
        log_density_slope=lambda z: 1 - _hazard(z),
    ),
}
