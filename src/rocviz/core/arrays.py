"""Small array tools that the models share.

The models are written so that they can also run on placeholders (see `rocviz.tracing.tracer`): no Python `if`
on a value, and no loop whose length depends on one.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
"""A number, a NumPy array, or a placeholder for one."""


def ratio(top: Array, bottom: Array) -> Array:
    """`top / bottom`, undefined (NaN) where `bottom` is zero."""
    return top / np.where(bottom == 0, np.nan, bottom)


def on_new_axis(value: Array) -> Array:
    """Add a last axis, so that `value` broadcasts against a grid."""
    return np.expand_dims(value, -1)


def padded(first: Array, values: Array, last: Array) -> Array:
    """`values` with one more entry at each end of its last axis."""
    end = (*np.shape(values)[:-1], 1)
    return np.concatenate([np.broadcast_to(first, end), values, np.broadcast_to(last, end)], axis=-1)


def normal_mean(function: Callable[[Array], Array], nodes: int = 257, reach: float = 6) -> Array:
    """The mean of `function(z)` over a standard normal z, which runs along the last axis.

    The nodes are evenly spaced: Gauss-Hermite errs by 0.02 on the steepest psychometric integrands.
    """
    z = np.linspace(-reach, reach, nodes)
    weights = np.exp(-(z**2) / 2)
    return np.sum(function(z) * (weights / weights.sum()), axis=-1)


def bisect(too_low: Callable[[Array], Array], low: Array, high: Array, steps: int) -> Array:
    """The point between `low` and `high` where `too_low` turns false, after a fixed number of halvings."""
    step = high - low
    for _ in range(steps):
        step = step / 2
        low = np.where(too_low(low + step), low + step, low)
    return low + step / 2


def area_under(x: Array, y: Array) -> Array:
    """The integral of y dx along a curve whose odd-numbered points lie midway between the others.

    Extrapolating from two trapezoid sums gives Simpson's accuracy on an uneven grid.
    """
    return (4 * np.trapezoid(y, x) - np.trapezoid(y[::2], x[::2])) / 3


def along_curve(u: Array, v: Array, fpr: Array, tpr: Array, knob: Array) -> Array:
    """The `knob` setting of the ROC point that a pointer at (u, v) drags to.

    The pointer is projected along the falling diagonal: FPR + TPR = u + v. Unlike the nearest point,
    that one is unique and never jumps. The curve must run from (0, 0) to (1, 1).
    """
    return np.interp(u + v, fpr + tpr, knob)
