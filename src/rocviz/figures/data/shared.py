"""What the figures of a user's data share."""

from collections.abc import Iterable, Sequence

import numpy as np

from rocviz.core.arrays import Array, Vector
from rocviz.plotting.figure import Figure


def remarks(fig: Figure, key: str, lines: Iterable[str]) -> None:
    """Small print that may hold the user's own text, and so goes in as words, never as a template."""
    for i, line in enumerate(lines):
        fig.words[f"{key}_{i}"] = line
        fig.note(f"{{{key}_{i}}}")


def caveats(fig: Figure, lines: Iterable[str]) -> None:
    """What a reader must know before the plots, above them."""
    if text := " ".join(lines):
        fig.words["caveats"] = text
        fig.prompt("{caveats}")


def round_step(reach: float) -> float:
    """A power of ten that divides `reach` into a hundred to a thousand steps."""
    return float(10 ** np.floor(np.log10(reach / 100)))


def own_entries(fig: Figure, bounds: Array, item: Vector, *columns: Array) -> list[Vector]:
    """One item's stretch of each flat column, padded with NaN to the longest. Item i starts at `bounds[i]`."""
    start, end = fig.data(bounds)[item], fig.data(bounds)[item + 1]
    at = start + np.arange(max(np.diff(bounds).max(), 1))
    return [np.where(at < end, fig.data(np.append(column, 0))[np.minimum(at, end)], np.nan) for column in columns]


def item_picker(fig: Figure, names: Sequence[str], item: Vector) -> None:
    """A slider through the items, and the name of the one that it is on."""
    fig.text("item_name", names, item)
    if len(names) > 1:
        fig.prompt("{item_name:s}")
        fig.slider("item")
