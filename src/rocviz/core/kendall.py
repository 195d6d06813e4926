"""Kendall's τ between two orders of the same items. A pair that ties in either order is not reversed."""

import math

from rocviz.core.arrays import Array, ratio


def tau(reversals: Array, n_items: int) -> Array:
    """τ, given how many pairs are reversed. NaN for fewer than two items."""
    return 1 - 2 * ratio(reversals, math.comb(n_items, 2))
