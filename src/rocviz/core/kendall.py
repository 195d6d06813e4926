"""Kendall's τ between two orders of the same items. A pair that ties in either order is not reversed."""

from rocviz.core.arrays import Array, ratio


def tau(reversals: Array, n_items: Array) -> Array:
    """τ, given how many pairs are reversed. NaN for fewer than two items."""
    return 1 - 2 * ratio(reversals, n_items * (n_items - 1) / 2)
