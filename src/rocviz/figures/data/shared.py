"""What the figures of a user's data share."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rocviz.core.arrays import Array, Vector
from rocviz.languages.message import joined
from rocviz.plotting.figure import Figure

Item: TypeAlias = int | Vector
"""An item's position from 0, which may be live."""


class Look(NamedTuple):
    """How one of several overlaid items is drawn. Colour alone never tells two apart."""

    color: str
    dash: str
    marker: str
    symbol: str  # the marker, as text
    size: float = 7.5  # so that every marker looks as large


LOOKS = (
    Look("tp", "solid", "circle", "●"),
    Look("fp", "dashed", "square", "■"),
    Look("total", "dotted", "triangle", "▲", 10),
    Look("fn", "dashed", "diamond", "◆", 12),
    Look("tn", "solid", "inverted_triangle", "▼", 10),
)


def remarks(fig: Figure, key: str, lines: Iterable[str]) -> None:
    """Small print that may hold the user's own text, and so goes in as words, never as a template."""
    for i, line in enumerate(lines):
        fig.words[f"{key}_{i}"] = line
        fig.note(f"{{{key}_{i}}}")


def caveats(fig: Figure, lines: Iterable[str]) -> None:
    """What a reader must know before the plots, above them."""
    if text := joined(list(lines)):
        fig.words["caveats"] = text
        fig.prompt("{caveats}")


def name_with_interval(fig: Figure, name: str, value: Array, interval: Vector | tuple[Array, Array]) -> None:
    """Name a number for templates, and its interval's ends as `name_low` and `name_high`."""
    for suffix, number in [("", value), ("_low", interval[0]), ("_high", interval[1])]:
        fig.number(name + suffix, number)


def short(name: str, most: int = 24) -> str:
    """A name that fits in a plot. Its middle goes, since names of files differ most at their ends."""
    return name if len(name) <= most else f"{name[: most // 2 - 1]}…{name[-(most // 2) :]}"


def round_step(reach: Array) -> Any:
    """A power of ten that divides `reach` into a hundred to a thousand steps."""
    return 10 ** np.floor(np.log10(reach / 100))


def own_entries(fig: Figure, bounds: Vector, item: Item, *columns: Vector) -> list[Vector]:
    """One item's stretch of each flat column, padded with NaN to the longest. Item i starts at `bounds[i]`."""
    start, end = fig.data(bounds)[item], fig.data(bounds)[item + 1]
    at = start + np.arange(max(np.diff(bounds).max(), 1))
    return [np.where(at < end, fig.data(np.append(column, 0))[np.minimum(at, end)], np.nan) for column in columns]


def item_picker(fig: Figure, names: Sequence[str], position: Array) -> None:
    """A slider through the items, which shows their names. So does `{item:s}` in any template."""
    fig.text("item", ["", *map(short, names)], position)
    if len(names) > 1:
        fig.slider("item", format="s")
