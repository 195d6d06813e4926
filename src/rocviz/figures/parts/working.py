"""The numbers in a worked equation, rounded so that a reader who repeats the sum gets the result that is printed."""

from collections.abc import Callable

import numpy as np

from rocviz.core.arrays import Array
from rocviz.plotting.figure import Figure

_EXTRA_PLACES = np.r_[0:4, np.zeros(7)]
_SIGNIFICANT = np.r_[np.full(4, -np.inf), 3:10]
"""The roundings to try, in turn: a few more decimal places, and then ever more significant digits."""


def _rounded(value: Array, places: Array) -> Array:
    """With halves away from zero, as the page rounds."""
    scale = 10.0**places
    return np.sign(value) * np.floor(np.abs(value) * scale + 0.5 + 1e-9) / scale


def working(fig: Figure, name: str, formula: Callable[..., Array], places: int, **operands: tuple[Array, int]) -> None:
    """Name each operand `NAME_OPERAND`, with the fewest digits for which `formula` still holds to `places` decimals.

    An operand is its value, and the decimal places that it has at least. Show it in a format that ends in +.
    """

    def roundings(value: Array, least: int) -> Array:
        magnitude = np.floor(np.log10(np.clip(np.abs(value), 1e-290, None)))
        return _rounded(value, np.maximum(least + _EXTRA_PLACES, _SIGNIFICANT - 1 - magnitude))

    tried = {key: roundings(*operand) for key, operand in operands.items()}
    printed = _rounded(formula(**{key: value for key, (value, _) in operands.items()}), places)
    holds = np.abs(formula(**tried) - printed) * 10.0**places < 0.499
    first = np.argmax(holds | np.isnan(printed) | (np.arange(len(_SIGNIFICANT)) == len(_SIGNIFICANT) - 1))
    for key, values in tried.items():
        fig.number(f"{name}_{key}", np.take(values, first))
