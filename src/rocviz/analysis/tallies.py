"""Rows summed by item and level, held as flat arrays so that all items are worked on at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rocviz.analysis.columns import Flags, Floats, Indices, run_starts

_BATCH = 30_000  # entries: enough to hide the cost of a NumPy call, and few enough to stay in the cache


@dataclass(frozen=True, eq=False)
class Tallies:
    """Counts of two outcomes at each distinct level of each item, sorted by item and then level."""

    item: Indices  # a position among the items
    level: Floats
    yes: Floats
    no: Floats
    n_items: int

    @property
    def total(self) -> Floats:
        return self.yes + self.no

    @cached_property
    def bounds(self) -> Indices:
        """Item i owns the entries from `bounds[i]` up to `bounds[i + 1]`."""
        return self.item.searchsorted(np.arange(self.n_items + 1))

    @property
    def n_levels(self) -> Indices:
        return np.diff(self.bounds)

    def of(self, item: int) -> slice:
        """The entries of one item."""
        return slice(self.bounds[item], self.bounds[item + 1])

    def sum(self, values: Floats | Flags) -> Floats:
        """The sum of one value an entry, for each item."""
        return np.bincount(self.item, values, self.n_items).astype(float, copy=False)

    def only(self, items: Flags) -> "Tallies":
        """The marked items alone, numbered afresh."""
        if items.all():
            return self
        keep = items[self.item]
        item = (items.cumsum() - 1)[self.item[keep]]
        return Tallies(item, self.level[keep], self.yes[keep], self.no[keep], int(items.sum()))

    def take(self, items: Indices) -> "Tallies":
        """These items in this order, numbered afresh. One may come several times."""
        sizes = self.n_levels[items]
        item = np.arange(len(items)).repeat(sizes)
        at = np.arange(len(item)) + (self.bounds[items] - sizes.cumsum() + sizes)[item]
        return Tallies(item, self.level[at], self.yes[at], self.no[at], len(items))

    def standardised(self) -> tuple["Tallies", Floats, Floats]:
        """Each item's levels measured from its middle one in units of their range, and those origins and units."""
        first, last = self.bounds[:-1], self.bounds[1:] - 1
        origin, unit = self.level[(first + last) // 2], self.level[last] - self.level[first]
        unit = np.where(unit > 0, unit, np.where(origin == 0, 1, np.abs(origin)))
        return replace(self, level=(self.level - origin[self.item]) / unit[self.item]), origin, unit

    def for_each(self, cases: Sequence[tuple[Any, ...]], function: Callable[..., Floats]) -> Floats:
        """`function(self, *case)` for each case, stacked. Arguments and results have the items on their last axis.

        Small tallies are copied, so that many cases take one call.
        """
        size, results = max(1, _BATCH // len(self.level)), []
        for batch in (cases[start : start + size] for start in range(0, len(cases), size)):
            copies = self.take(np.tile(np.arange(self.n_items), len(batch))) if len(batch) > 1 else self
            result = function(copies, *map(np.concatenate, zip(*batch, strict=True)))
            results.append(np.moveaxis(result.reshape(*result.shape[:-1], len(batch), -1), -2, 0))
        return np.concatenate(results)


def tally(item: Indices, level: Floats, yes: Floats, no: Floats, n_items: int) -> Tallies:
    """Sum the rows that share an item and a level, and leave out those that count nothing."""
    levels = np.unique(level)
    if n_items * len(levels) <= 4 * len(level):  # the items share their levels, so no sort is needed
        cell = item * len(levels) + levels.searchsorted(level)
        yes, no = (np.bincount(cell, n, n_items * len(levels)).astype(float) for n in (yes, no))
        cell = np.arange(len(yes))
    else:
        cell = item * len(levels) + np.unique(level, return_inverse=True)[1]
        order = cell.argsort()
        starts = run_starts(cell[order])
        cell, yes, no = cell[order[starts]], np.add.reduceat(yes[order], starts), np.add.reduceat(no[order], starts)
    used = yes + no > 0
    item, at = np.divmod(cell[used], len(levels))
    return Tallies(item, levels[at], yes[used], no[used], n_items)
