"""Draws that look random but follow from a counter, so that they can be traced and a link restores them."""

import numpy as np
from scipy.special import ndtri

from rocviz.core.arrays import Array, Vector, on_new_axis

_PRIME = 67_108_859  # its square is exact in a double, so the browser draws the same numbers


def uniform(counter: Array) -> Array:
    """A number between 0 and 1 for each whole number, from whole-number arithmetic alone."""
    x = counter % _PRIME
    for offset in (31_415_926, 27_182_818, 16_180_339):
        x = np.square((x + offset) % _PRIME) % _PRIME
    return (x + 0.5) / _PRIME


def normal(counter: Array) -> Vector:
    """A standard normal number for each whole number."""
    return ndtri(uniform(counter))


def shuffle(start: Array, size: int) -> Vector:
    """The whole numbers below `size`, in an order that the counters from `start` decide."""
    keys = uniform(start + np.arange(size))
    return np.sum(keys < on_new_axis(keys), axis=-1)
