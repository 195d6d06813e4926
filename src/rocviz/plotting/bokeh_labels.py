"""A plot's labels as the columns of a Bokeh `Text` glyph. Python cannot measure text, so sizes are estimates."""

import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rocviz.plotting import palette
from rocviz.plotting.markup import Writer
from rocviz.plotting.plot import Overlay, Plot

FONT_SIZE = 12
MARGIN_TOP = 16
"""Pixels above the frame, which labels may use."""

_CHARACTER_WIDTH, _LINE_HEIGHT = 0.58 * FONT_SIZE, 1.25 * FONT_SIZE
_GAPS = (4, 14)
_HANDLE_SIZE = 18
_COLUMNS = ("x", "y", "text", "color", "x_offset", "y_offset")


class _Box(NamedTuple):
    """A centre and a size, in pixels from the frame's top left."""

    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "_Box") -> bool:
        across, down = abs(self.x - other.x), abs(self.y - other.y)
        return 2 * across < self.width + other.width and 2 * down < self.height + other.height


def inert(text: str) -> str:
    """Text that looks the same but cannot end a script element, where Panel puts a notebook's plots unescaped."""
    return re.sub("<(?=[/!])", "<\N{WORD JOINER}", text)


def _free_place(label: _Box, sides: Sequence[Any], frame: tuple[int, int], taken: Sequence[_Box]) -> _Box | None:
    """The first side of its point on which a label is inside the frame and clear of what is `taken`."""
    half_width, half_height = label.width / 2, label.height / 2
    for gap, (dx, dy) in itertools.product(_GAPS, sides):
        x, y = label.x + dx * (gap + half_width), label.y + dy * (gap + half_height)
        box = label._replace(
            x=min(max(x, half_width), frame[0] - half_width),
            y=min(max(y, half_height - MARGIN_TOP), frame[1] - half_height),
        )
        if (not dx or box.x == x) and (not dy or box.y == y) and not any(map(box.meets, taken)):
            return box
    return None


def label_columns(
    plot: Plot,
    writer: Writer,
    dark: bool,
    frame: tuple[int, int],
    handles: Sequence[tuple[float, float]],
    hides: Callable[[Overlay], bool],
) -> dict[str, list[Any]]:
    """The labels that show, each offset from its point. As on a page, one that fits nowhere is left out."""
    value = plot.recorder.value
    left, right, bottom, top = map(value, plot.ends)
    rows: list[tuple[Any, ...]] = []

    def box_at(x: float, y: float, width: float, height: float) -> _Box:
        return _Box((x - left) / (right - left) * frame[0], (top - y) / (top - bottom) * frame[1], width, height)

    if left != right and bottom != top:
        taken = [box_at(x, y, _HANDLE_SIZE, _HANDLE_SIZE) for x, y in handles]
        for label in plot.labels:
            x, y, shown = (value(label.binding[key]) for key in ("x", "y", "when"))
            text = writer.plain(label.text)
            lines = text.split("\n")
            point = box_at(x, y, _CHARACTER_WIDTH * max(map(len, lines)), _LINE_HEIGHT * len(lines))
            inside = -1 <= point.x <= frame[0] + 1 and -1 <= point.y <= frame[1] + 1
            if shown and inside and (box := _free_place(point, label.binding["sides"], frame, taken)):
                taken.append(box)
                color = palette.for_text(label.color, dark)
                if not hides(label):
                    rows.append((x, y, inert(text), color, box.x - point.x, box.y - point.y))
    return {name: [row[i] for row in rows] for i, name in enumerate(_COLUMNS)}
