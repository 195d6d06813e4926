"""The S-shaped functions that a psychometric curve is fitted with. Both are symmetric about zero."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from rocviz.analysis.columns import Floats


@dataclass(frozen=True)
class Link:
    """A distribution function F, with what a fit needs of it."""

    cdf: Callable[[Floats], Floats]
    quantile: Callable[[Floats], Floats]
    log_cdf: Callable[[Floats], Floats]
    log_density: Callable[[Floats], Floats]
    log_density_slope: Callable[[Floats], Floats]


LINKS = {
    "probit": Link(
        special.ndtr,
        special.ndtri,
        special.log_ndtr,
        lambda z: -(z * z + np.log(2 * np.pi)) / 2,
        np.negative,
    ),
    "logit": Link(
        special.expit,
        special.logit,
        special.log_expit,
        lambda z: 2 * special.log_expit(z) - z,
        lambda z: -np.tanh(z / 2),
    ),
}
