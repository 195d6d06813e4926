"""A plot: its axes, the marks that Bokeh draws, and the labels and handles that lie over them."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocviz.core.arrays import Array, Condition, Values
from rocviz.errors import InputError, unknown
from rocviz.plotting import palette
from rocviz.plotting.layers import Layers, Names, as_name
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
    """One axis of a plot.

    Parameters
    ----------
    title : str
        A template, as described under `Figure`.
    low, high : float, default 0 and 1
        The ends. They may be live, and hold still while a handle is dragged.
    ticks : mapping of float to str, optional
        Fixed ticks and their labels. By default Bokeh picks them. An empty mapping draws no axis.
    grid : bool, default True
        Whether each tick has a grid line.
    mirrored : bool, default False
        Whether ticks below zero drop their sign, for a plot with a second half drawn downwards.

    Examples
    --------
    >>> Axis("dose", 0, 10, ticks={0: "none", 10: "full"}).high
    10
    """

    title: str
    low: Array = 0.0
    high: Array = 1.0
    ticks: Mapping[float, str] | None = None
    grid: bool = True
    mirrored: bool = False


@dataclass
class Mark:
    """A Bokeh glyph's class and properties, and the slots that fill its columns. `name` is its renderer's."""

    name: str
    glyph: str
    style: dict[str, Any]
    binding: dict[str, Any]
    names: Names


@dataclass
class Overlay:
    """A label or a handle: an element over the canvas."""

    text: str
    color: str
    binding: dict[str, Any]
    names: Names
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
    """A frame with two axes, to put marks, labels and handles in. `Figure.plot` makes one.

    Coordinates broadcast against each other, and NaN draws nothing. They and `when` may be live (computed from the
    state); colours, widths and sizes are fixed. Marks are drawn in the order in which they are added.

    See Also
    --------
    Figure : Holds the plots, the controls and the readouts.
    """

    def __init__(
        self, recorder: Recorder, layers: Layers, name: str, title: str, x: Axis, y: Axis, square: bool
    ) -> None:
        self.recorder, self._layers = recorder, layers
        self.name, self.names = name, layers.names(name)
        self.title, self.x, self.y, self.square = title, x, y, square
        self.ends = [recorder.single(end, "An axis end") for end in (x.low, x.high, y.low, y.high)]
        self.marks: list[Mark] = []
        self.labels: list[Overlay] = []
        self.handles: list[Overlay] = []

    def layer(self, *names: str) -> AbstractContextManager[None]:
        """Name what is added in a `with` block, as `Figure.layer` does.

        Parameters
        ----------
        *names : str
            Hiding any of them hides it.

        Returns
        -------
        context manager
            For `with`.
        """
        return self._layers.inside(names)

    def instead_of(self, *names: str) -> AbstractContextManager[None]:
        """Show what is added in a `with` block only while a layer is hidden, as a plain fill for a coloured one.

        Parameters
        ----------
        *names : str
            It shows while any of them is hidden.

        Returns
        -------
        context manager
            For `with`.
        """
        return self._layers.instead_of(names)

    def _names(self, kind: str, default: str, *own: str) -> Names:
        """The names of a new part. Outside every layer it is listed under `default`."""
        listed = () if self._layers.open else (default,)
        return self._layers.names(*listed, unlisted=(*self.names, *own, kind))

    def _mark(self, name: str, glyph: str, style: dict[str, Any], when: Condition, **columns: Values) -> Mark:
        arrays = np.broadcast_arrays(*map(as_array, columns.values()))
        if glyph in ("Line", "Patch") and arrays[0].ndim == 2:
            gaps = np.full((len(arrays[0]), 1), np.nan)
            arrays = tuple(np.hstack([array, gaps]) for array in arrays)
        slots = {key: self.recorder.slot(np.ravel(array)) for key, array in zip(columns, arrays, strict=True)}
        default = "" if self._layers.open else self._layers.numbered(f"{self.name}-{name.split()[-1]}")
        binding = {"columns": slots, "when": self.recorder.single(when, "`when`")}
        self.marks.append(Mark(name, glyph, style, binding, self._names("marks", default)))
        return self.marks[-1]

    def line(
        self,
        x: Values,
        y: Values,
        color: str = "total",
        *,
        width: float = 2,
        dash: str = "solid",
        alpha: float = 1,
        when: Condition = True,
        pin: bool = False,
    ) -> None:
        """Draw a curve.

        Parameters
        ----------
        x, y : array-like
            Its points. Two-dimensional arrays give one curve for each row.
        color : str, default "total"
            A role of `palette.COLORS`.
        width : float, default 2
            In pixels.
        dash : {"solid", "dashed", "dotted"}, default "solid"
            The pattern of the stroke.
        alpha : float, default 1
            Opacity, from 0 to 1.
        when : bool, default True
            It shows only while this holds.
        pin : bool, default False
            Whether pinning the figure leaves a ghost of this curve.
        """
        style = {**_stroke(color, width, dash, alpha), "line_join": "bevel"}
        mark = self._mark("curve" if pin else f"{color} line", "Line", style, when, x=x, y=y)
        if pin:
            dotted, binding = _stroke(color, width, "dotted", 0.6), {**mark.binding, "ghost": True}
            self.marks.insert(-1, Mark("pinned curve", "Line", dotted, binding, mark.names))

    def area(self, x: Values, y: Values, color: str = "total", *, alpha: float = 1, when: Condition = True) -> None:
        """Fill a polygon.

        Parameters
        ----------
        x, y : array-like
            Its corners. Two-dimensional arrays give one polygon for each row.
        color : str, default "total"
            A role of `palette.COLORS`.
        alpha : float, default 1
            Opacity, from 0 to 1.
        when : bool, default True
            It shows only while this holds.
        """
        self._mark(f"{color} area", "Patch", {**_fill(color, alpha), "line_color": None}, when, x=x, y=y)

    def segments(
        self,
        x0: Values,
        y0: Values,
        x1: Values,
        y1: Values,
        color: str = "total",
        *,
        width: float = 1,
        dash: str = "solid",
        alpha: float = 1,
        when: Condition = True,
    ) -> None:
        """Draw separate straight lines.

        Parameters
        ----------
        x0, y0, x1, y1 : array-like
            Where each starts and ends.
        color : str, default "total"
            A role of `palette.COLORS`.
        width : float, default 1
            In pixels.
        dash : {"solid", "dashed", "dotted"}, default "solid"
            The pattern of the stroke.
        alpha : float, default 1
            Opacity, from 0 to 1.
        when : bool, default True
            It shows only while this holds.
        """
        self._mark(f"{color} segments", "Segment", _stroke(color, width, dash, alpha), when, x0=x0, y0=y0, x1=x1, y1=y1)

    def boxes(
        self,
        left: Values,
        right: Values,
        bottom: Values,
        top: Values,
        color: str = "total",
        *,
        alpha: float = 1,
        when: Condition = True,
    ) -> None:
        """Fill rectangles, such as the bars of a histogram.

        Parameters
        ----------
        left, right, bottom, top : array-like
            The edges of each.
        color : str, default "total"
            A role of `palette.COLORS`.
        alpha : float, default 1
            Opacity, from 0 to 1.
        when : bool, default True
            It shows only while this holds.
        """
        style = {**_fill(color, alpha), "line_color": None}
        self._mark(f"{color} boxes", "Quad", style, when, left=left, right=right, bottom=bottom, top=top)

    def dots(
        self,
        x: Values,
        y: Values,
        color: str = "total",
        *,
        size: float = 7,
        marker: str = "circle",
        hollow: bool = False,
        alpha: float = 1,
        when: Condition = True,
    ) -> None:
        """Draw markers. They are not clipped, so one on the frame's edge shows whole.

        Parameters
        ----------
        x, y : array-like
            Their centres.
        color : str, default "total"
            A role of `palette.COLORS`.
        size : float, default 7
            Their diameter, in pixels.
        marker : str, default "circle"
            One of Bokeh's marker types, such as "square" or "diamond".
        hollow : bool, default False
            Whether only the outline is coloured.
        alpha : float, default 1
            Opacity, from 0 to 1.
        when : bool, default True
            It shows only while this holds.
        """
        outline = _stroke(color, 1.5, "solid", alpha) if hollow else {"line_color": None}
        style = {**outline, **_fill("paper" if hollow else color, alpha), "size": size, "marker": marker}
        self._mark(f"{color} dots", "Scatter", style, when, x=x, y=y)

    def _place(self, x: Array, y: Array, when: Condition) -> dict[str, Any]:
        single = self.recorder.single
        return {"x": single(x, "A position"), "y": single(y, "A position"), "when": single(when, "`when`")}

    def label(
        self, text: str, x: Array, y: Array, color: str = "total", *, side: str = "above", when: Condition = True
    ) -> None:
        """Write beside a point.

        Parameters
        ----------
        text : str
            A template, as described under `Figure`.
        x, y : float
            The point.
        color : str, default "total"
            A role of `palette.COLORS`.
        side : str, default "above"
            The places to try, in order, such as "below-right above". A label that fits in none, because of the
            frame's edge, a handle or an earlier label, is left out.
        when : bool, default True
            It shows only while this holds.
        """
        if stray := set(side.split()) - set(_SIDES):
            raise unknown("side", stray.pop(), _SIDES)
        sides = [_SIDES[name] for name in side.split()]
        names = self._names("labels", f"{self.name}-labels")
        self.labels.append(Overlay(text, color, {**self._place(x, y, when), "sides": sides}, names))

    def handle(
        self,
        name: str,
        x: Array,
        y: Array | None = None,
        *,
        drag: Callable[[Array, Array], Updates],
        label: str | None = None,
        says: str | None = None,
        keys: tuple[Array, ...] = (),
        reverse: bool = False,
        index: int | None = None,
        shape: str | None = None,
        color: str = "criterion",
        when: Condition = True,
    ) -> None:
        """Add something to drag. A click anywhere else in the plot moves its first handle.

        Parameters
        ----------
        name : str
            Identifies the handle in the page, and in `--hide`.
        x, y : float
            Where it is. Without `y` it is a vertical line.
        drag : callable
            `drag(x, y)` returns the parameters' new values, by name, for a pointer at those data coordinates.
            The keyboard steps the first of them.
        label, says : str, optional
            Templates for its name and its value in a screen reader. By default they are that parameter's.
        keys : tuple, optional
            The keyboard's (low, high) or (low, high, step). By default they are that parameter's.
        reverse : bool, default False
            Whether the right and up arrows lower the parameter.
        index : int, optional
            The entry that the keyboard steps, if the parameter is an array.
        shape : {"line", "point", "grip", "lift", "dot", "diamond"}, optional
            By default a point, or a line if there is no `y`.
        color : str, default "criterion"
            A role of `palette.COLORS`.
        when : bool, default True
            It shows only while this holds.
        """
        shape = shape or ("line" if y is None else "point")
        if shape not in _SHAPES:
            raise unknown("handle shape", shape, _SHAPES)
        updates = self.recorder.pointer_updates(drag)
        if not updates:
            raise InputError(f"The drag of the handle {name!r} must return new values, as {{'parameter': x}}.")
        parameter = next(iter(updates))
        label, says = label or f"{{{parameter}}}", says or f"{{{parameter}:.3g}}"
        extent = {**self.recorder.range(parameter, *keys), "reverse": reverse, "index": index}
        place = self._place(x, self.y.low if y is None else y, when)
        binding = {**place, "line": shape == "line", "drag": updates, "keys": extent}
        names = self._names("handles", as_name(name), as_name(name))
        self.handles.append(Overlay(says, color, binding, names, {"name": name, "label": label, "shape": shape}))

    def binding(self) -> dict[str, Any]:
        """What the runtime needs in order to keep the plot current."""
        return {
            "ends": self.ends,
            "marks": [mark.binding for mark in self.marks],
            "labels": [label.binding for label in self.labels],
            "handles": [handle.binding for handle in self.handles],
        }
