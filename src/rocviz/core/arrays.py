"""Small array tools that the models share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[Any]
"""A NumPy array with at least one axis. While a figure is traced, a placeholder stands in for it."""
Array: TypeAlias = float | Vector
"""A number or an array of them, or the placeholder for either."""
Elementwise = TypeVar("Elementwise", bound=Array)
"""For a function that gives a number for a number, and an array for an array."""
Mask: TypeAlias = np.bool | Vector
"""NumPy's true or false, or an array of them. Unlike Python's, `~` negates it."""
Condition: TypeAlias = bool | Mask
Values: TypeAlias = Array | np.generic | Sequence[Array]
"""Numbers in any form, such as a list of numbers or rows."""


def ratio(top: Array, bottom: Array) -> Array:
    """`top / bottom`, undefined (NaN) where `bottom` is zero."""
    return top / np.where(bottom == 0, np.nan, bottom)


def on_new_axis(value: Array) -> Vector:
    """Add a last axis, so that `value` broadcasts against a grid."""
    return np.expand_dims(value, -1)


def padded(first: Array, values: Array, last: Array) -> Vector:
    """`values` with one more entry at each end of its last axis."""
    end = (*np.shape(values)[:-1], 1)
    return np.concatenate([np.broadcast_to(first, end), values, np.broadcast_to(last, end)], axis=-1)


def normal_mean(values: Array, z: Array, spacing: Array = 1.0) -> Array:
    """The mean over a standard normal of what has `values` at the nodes `z`, which run along the last axis.

    The nodes are a smooth function of an even grid, with the slope `spacing`. A plain sum then converges faster than
    any power, where Gauss-Hermite errs by 0.02 on the steepest psychometric integrands.
    """
    weights = np.exp(-np.square(z) / 2) * spacing
    return np.sum(values * weights, axis=-1) / np.sum(weights, axis=-1)


def nodes_around(centre: Array, width: Array, nodes: int = 257) -> tuple[Vector, Vector]:
    """Nodes and their spacing for `normal_mean`, crowded where the integrand steps over `width` at `centre`."""
    centre, width = on_new_axis(np.clip(centre, -6, 6)), on_new_axis(np.clip(width, 1e-7, 1))
    first, last = np.arcsinh((-6.5 - centre) / width), np.arcsinh((6.5 - centre) / width)
    t = first + (last - first) * np.linspace(0, 1, nodes)
    return centre + width * np.sinh(t), np.cosh(t)


def bisect(too_low: Callable[[Array], Condition], low: Array, high: Array, steps: int) -> Array:
    """The point between `low` and `high` where `too_low` turns false, after a fixed number of halvings."""
    step = high - low
    for _ in range(steps):
        step = step / 2
        low = np.where(too_low(low + step), low + step, low)
    return low + step / 2


def area_under(x: Vector, y: Vector) -> Array:
    """The integral of y dx along a curve whose odd-numbered points lie midway between the others.

    Extrapolating from two trapezoid sums gives Simpson's accuracy on an uneven grid.
    """
    return (4 * np.trapezoid(y, x) - np.trapezoid(y[::2], x[::2])) / 3


def along_curve(u: Array, v: Array, fpr: Array, tpr: Array, settings: Array) -> Array:
    """The setting (a criterion or a level) of the ROC point that a pointer at (u, v) drags to.

    The pointer is projected along the falling diagonal: FPR + TPR = u + v. Unlike the nearest point,
    that one is unique and never jumps. The curve must run from (0, 0) to (1, 1).
    """
    return np.interp(u + v, fpr + tpr, settings)
