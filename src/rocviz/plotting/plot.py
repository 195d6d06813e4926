"""A plot: its axes, the marks that Bokeh draws, and the labels and handles that lie over them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocviz.core.arrays import Array
from rocviz.errors import InputError, unknown
from rocviz.plotting import palette
from rocviz.plotting.recorder import Recorder, Updates, as_array

_SIDES = {
    f"{vertical}-{horizontal}".strip("-") or "center": (dx, dy)
    for vertical, dy in {"above": -1, "": 0, "below": 1}.items()
    for horizontal, dx in {"left": -1, "": 0, "right": 1}.items()
}
_DASHES = {"solid": [], "dashed": [6, 4], "dotted": [2, 3]}
_SHAPES = ("line", "point", "grip", "lift", "dot", "diamond")


@dataclass(frozen=True)
class Axis:
    """An axis from `low` to `high`. The ends may be live; they hold still while a handle is dragged."""

    title: str
    low: Array = 0.0
    high: Array = 1.0
    ticks: Mapping[float, str] | None = None
    """Fixed ticks and their labels. An empty mapping draws no axis."""
    grid: bool = True
    mirrored: bool = False
    """Whether ticks below zero drop their sign, for a plot with a second half drawn downwards."""


@dataclass
class Mark:
    """One Bokeh glyph, by name, with its style and the slots that fill its columns."""

    glyph: str
    style: dict[str, Any]
    binding: dict[str, Any]


@dataclass
class Overlay:
    """A label or a handle: an element over the canvas."""

    text: str
    color: str
    binding: dict[str, Any]
    attributes: dict[str, Any] = field(default_factory=dict)


def _stroke(color: str, width: float, dash: str, alpha: float) -> dict[str, Any]:
    if dash not in _DASHES:
        raise unknown("dash", dash, _DASHES)
    return {
        "line_color": palette.light(color),
        "line_width": width,
        "line_dash": _DASHES[dash],
        "line_alpha": alpha,
    }


def _fill(color: str, alpha: float) -> dict[str, Any]:
    return {"fill_color": palette.light(color), "fill_alpha": alpha}


class Plot:
    """Made by `Figure.plot`. Coordinates broadcast, NaN draws nothing, and `when` may be a live condition.

    Marks are drawn in the order given. Colours are the roles of `palette.COLORS`.
    """

    def __init__(self, recorder: Recorder, title: str, x: Axis, y: Axis, square: bool) -> None:
        self._recorder = recorder
        self.title, self.x, self.y, self.square = title, x, y, square
        self.ends = [recorder.single(end, "An axis end") for end in (x.low, x.high, y.low, y.high)]
        self.marks: list[Mark] = []
        self.labels: list[Overlay] = []
        self.handles: list[Overlay] = []

    def _mark(self, glyph: str, style: dict[str, Any], when: Array, **columns: Array) -> Mark:
        arrays = np.broadcast_arrays(*map(as_array, columns.values()))
        if glyph in ("Line", "Patch") and arrays[0].ndim == 2:
            gaps = np.full((len(arrays[0]), 1), np.nan)
            arrays = tuple(np.hstack([array, gaps]) for array in arrays)
        slots = {name: self._recorder.slot(np.ravel(array)) for name, array in zip(columns, arrays, strict=True)}
        self.marks.append(Mark(glyph, style, {"columns": slots, "when": self._recorder.single(when, "`when`")}))
        return self.marks[-1]

    def line(
        self,
        x: Array,
        y: Array,
        color: str = "total",
        *,
        width: float = 2,
        dash: str = "solid",
        alpha: float = 1,
        when: Array = True,
        pin: bool = False,
    ) -> None:
        """A curve, or one for each row. With `pin`, pinning the figure leaves a ghost of it."""
        mark = self._mark("Line", {**_stroke(color, width, dash, alpha), "line_join": "bevel"}, when, x=x, y=y)
        if pin:
            ghost = Mark("Line", _stroke(color, width, "dotted", 0.6), {**mark.binding, "ghost": True})
            self.marks.insert(-1, ghost)

    def area(self, x: Array, y: Array, color: str = "total", *, alpha: float = 1, when: Array = True) -> None:
        """A filled polygon, or one for each row."""
        self._mark("Patch", {**_fill(color, alpha), "line_color": None}, when, x=x, y=y)

    def segments(
        self,
        x0: Array,
        y0: Array,
        x1: Array,
        y1: Array,
        color: str = "total",
        *,
        width: float = 1,
        dash: str = "solid",
        alpha: float = 1,
        when: Array = True,
    ) -> None:
        self._mark("Segment", _stroke(color, width, dash, alpha), when, x0=x0, y0=y0, x1=x1, y1=y1)

    def boxes(
        self,
        left: Array,
        right: Array,
        bottom: Array,
        top: Array,
        color: str = "total",
        *,
        alpha: float = 1,
        when: Array = True,
    ) -> None:
        style = {**_fill(color, alpha), "line_color": None}
        self._mark("Quad", style, when, left=left, right=right, bottom=bottom, top=top)

    def dots(
        self,
        x: Array,
        y: Array,
        color: str = "total",
        *,
        size: float = 7,
        marker: str = "circle",
        hollow: bool = False,
        alpha: float = 1,
        when: Array = True,
    ) -> None:
        """Markers of Bokeh's kinds. They are not clipped, so that one on the frame's edge shows whole."""
        outline = _stroke(color, 1.5, "solid", alpha) if hollow else {"line_color": None}
        style = {**outline, **_fill("paper" if hollow else color, alpha), "size": size, "marker": marker}
        self._mark("Scatter", style, when, x=x, y=y)

    def _place(self, x: Array, y: Array, when: Array) -> dict[str, Any]:
        single = self._recorder.single
        return {"x": single(x, "A position"), "y": single(y, "A position"), "when": single(when, "`when`")}

    def label(
        self, text: str, x: Array, y: Array, color: str = "total", *, side: str = "above", when: Array = True
    ) -> None:
        """A template beside (x, y). `side` lists the places to try, such as "below-right above".

        A label that fits in none, for the frame's edge, a handle or an earlier label, is left out.
        """
        if stray := set(side.split()) - set(_SIDES):
            raise unknown("side", stray.pop(), _SIDES)
        sides = [_SIDES[name] for name in side.split()]
        self.labels.append(Overlay(text, color, {**self._place(x, y, when), "sides": sides}))

    def handle(
        self,
        name: str,
        x: Array,
        y: Array = None,
        *,
        drag: Callable[[Array, Array], Updates],
        label: str | None = None,
        says: str | None = None,
        keys: tuple[Array, ...] = (),
        reverse: bool = False,
        index: int | None = None,
        shape: str | None = None,
        color: str = "criterion",
        when: Array = True,
    ) -> None:
        """Something to drag: a vertical line at x, or a point at (x, y). A plot's first is its main one.

        `drag(x, y)` gives the parameters' new values for a pointer there. The keyboard steps the first of
        them (its entry `index`, if it is an array) over `keys`, a (low, high) or (low, high, step), and
        downwards if `reverse`.
        `label` and `says` are templates for the handle's name and value in a screen reader; by default
        they are that parameter's.
        """
        shape = shape or ("line" if y is None else "point")
        if shape not in _SHAPES:
            raise unknown("handle shape", shape, _SHAPES)
        updates = self._recorder.reaction(drag)
        if not updates:
            raise InputError(f"The drag of the handle {name!r} must return new values, as {{'criterion': x}}.")
        parameter = next(iter(updates))
        label, says = label or f"{{{parameter}}}", says or f"{{{parameter}:.3g}}"
        extent = {**self._recorder.range(parameter, *keys), "reverse": reverse, "index": index}
        place = self._place(x, self.y.low if y is None else y, when)
        binding = {**place, "line": shape == "line", "drag": updates, "keys": extent}
        self.handles.append(Overlay(says, color, binding, {"name": name, "label": label, "shape": shape}))

    def binding(self) -> dict[str, Any]:
        """What the runtime needs in order to keep the plot current."""
        return {
            "ends": self.ends,
            "marks": [mark.binding for mark in self.marks],
            "labels": [label.binding for label in self.labels],
            "handles": [handle.binding for handle in self.handles],
        }
