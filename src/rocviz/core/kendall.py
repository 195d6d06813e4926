"""Kendall's τ between two orders of the same items. A pair that ties in either order is not reversed."""

import math

import numpy as np

from rocviz.core.arrays import Array, ratio
from rocviz.core.columns import Floats


def tau(reversals: Array, n_items: int) -> Array:
    """τ, given how many pairs are reversed. NaN for fewer than two items."""
    return 1 - 2 * ratio(reversals, math.comb(n_items, 2))


def count_reversals(first: Floats, second: Floats) -> int:
    """How many pairs two lists put in strictly opposite orders, counted as a merge sort would.

    It takes thousands of items, but cannot be traced. `Items.reversed_pairs` can, and looks at every pair.
    """
    n = len(first)
    rank = np.unique(second, return_inverse=True)[1][np.lexsort((second, first))]
    position, count, width = np.arange(n), 0, 1
    while width < n:
        block, in_right = position // (2 * width), position // width % 2 == 1
        key = block * n + rank
        left = np.sort(key[~in_right])
        count += int(np.sum((block[in_right] + 1) * width - left.searchsorted(key[in_right], side="right")))
        width *= 2
    return count
