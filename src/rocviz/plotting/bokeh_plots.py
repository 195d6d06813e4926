"""A figure as ordinary Bokeh plots, built from the description that the browser draws, and kept up to date."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from bokeh import models, plotting

from rocviz.languages.language import ENGLISH
from rocviz.plotting import palette
from rocviz.plotting.bokeh_labels import FONT_SIZE, MARGIN_TOP, inert, label_columns
from rocviz.plotting.description import FONT, Description, describe, plain_text
from rocviz.plotting.placement import Placement
from rocviz.plotting.plot import Overlay, Plot
from rocviz.state.display import Display

_SQUARE_FRAME, _WIDE_FRAME = (300, 300), (440, 300)
_AXIS_ROOM = 70
_HANDLE_MARKERS = {"grip": "square", "lift": "square", "diamond": "diamond"}


@dataclass(frozen=True)
class _Layer:
    """What one renderer shows."""

    name: str
    glyph: Description
    data: dict[str, Any]
    visible: bool = True


class _Look:
    """What a placement and a display say about every plot. Python cannot see the reader's system theme."""

    def __init__(self, placement: Placement, display: Display) -> None:
        self.placement, self.writer, self.dark = placement, placement.writer(display), display.theme == "dark"
        pinned, plots = placement.pinned_values(), placement.figure.plots
        self.ghosts = placement.definition.run(pinned).plots if pinned else [None] * len(plots)

    def hides(self, names: tuple[str, ...], text: str = "") -> bool:
        return self.placement.hides(self.placement.figure.names_of(text, names))


def _handle_position(plot: Plot, handle: Overlay) -> tuple[float, float]:
    """Inside the frame, as on a page. A line's knob is at its top."""
    value = plot.recorder.value
    left, right, bottom, top = map(value, plot.ends)
    x, y = value(handle.binding["x"]), top if handle.binding["line"] else value(handle.binding["y"])
    return float(np.median([left, x, right])), float(np.median([bottom, y, top]))


def _layers(plot: Plot, ghost: Plot | None, look: _Look) -> Iterator[_Layer]:
    """The marks, the handles and the labels, from the bottom up."""
    for mark, glyph in zip(plot.marks, describe(plot)["glyphs"], strict=True):
        source = ghost if mark.binding.get("ghost") else plot
        slots = (source or plot).recorder.slots
        data = {name: np.array(slots[slot], float) for name, slot in mark.binding["columns"].items()}
        shown = source is not None and bool(source.recorder.value(mark.binding["when"]))
        yield _Layer(mark.name, glyph, data, shown and not look.hides(mark.names))

    knobs = []
    for handle in plot.handles:
        name, color = handle.attributes["name"], palette.light(handle.color)
        x, y = _handle_position(plot, handle)
        shown = bool(plot.recorder.value(handle.binding["when"])) and not np.isnan(x + y)
        knobs += [(x, y)] * shown
        shown = shown and not look.hides(handle.names)
        if handle.binding["line"]:
            stem = {"model": "Line", "line_color": color, "line_width": 2}
            ends = {"x": np.array([x, x]), "y": np.array([plot.recorder.value(plot.ends[2]), y])}
            yield _Layer(f"{name} handle line", stem, ends, shown)
        marker = _HANDLE_MARKERS.get(handle.attributes["shape"], "circle")
        paint = {"fill_color": color, "line_color": palette.light("paper"), "line_width": 1.5}
        knob = {"model": "Scatter", "marker": marker, "size": 13, **paint}
        yield _Layer(f"{name} handle", knob, {"x": np.array([x]), "y": np.array([y])}, shown)

    font = {"text_font": {"value": FONT}, "text_font_size": f"{FONT_SIZE}px", "text_font_style": "bold"}
    place = {"text_align": "center", "text_baseline": "middle", "x_offset": "x_offset", "y_offset": "y_offset"}
    text = {"model": "Text", "text_color": "color", **font, **place}
    columns = label_columns(plot, look.writer, look.dark, _frame(plot), knobs, lambda x: look.hides(x.names, x.text))
    yield _Layer("labels", text, columns, not look.hides(plot.names))


def _frame(plot: Plot) -> tuple[int, int]:
    return _SQUARE_FRAME if plot.square else _WIDE_FRAME


def _created(value: Any, name: str = "") -> Any:
    """A property's value for Bokeh, with its descriptions made into models."""
    if name == "major_label_overrides":
        return {at: _created(text) for at, text in value}
    if not (isinstance(value, dict) and "model" in value):
        return inert(value) if name == "text" else value
    return getattr(models, value["model"])(**{key: _created(part, key) for key, part in _properties(value).items()})


def _formatter(described: Description, decimal: str) -> Description:
    """Stock Bokeh has no formatter that drops the sign, and none with another decimal mark."""
    unsigned = described["model"] == "UnsignedTickFormatter"
    if decimal == "." and not unsigned:
        return described
    code = 'return String(Number((unsigned ? Math.abs(tick) : tick).toPrecision(12))).replace(".", decimal)'
    return {"model": "CustomJSTickFormatter", "args": {"unsigned": unsigned, "decimal": decimal}, "code": code}


def _properties(description: Description) -> dict[str, Any]:
    return {name: value for name, value in description.items() if name != "model"}


def _same(a: Any, b: Any) -> bool:
    return np.array_equal(a, b, equal_nan=True) if isinstance(a, np.ndarray) and b is not None else bool(a == b)


class LinkedPlot:
    """Makes one Bokeh plot and updates it. It holds the models weakly, so they last only while the user has them."""

    def __init__(self) -> None:
        self._models: WeakValueDictionary[Any, Any] = WeakValueDictionary()
        self._shown: dict[Any, dict[str, Any]] = {}

    @property
    def plot(self) -> Any:
        """The Bokeh plot, or None once it has been collected."""
        return self._models.get("plot")

    def create(self, plot: Plot, ghost: Plot | None, look: _Look) -> Any:
        width, height = _frame(plot)
        # A square frame stays square. Any other shrinks where the page is narrow.
        shrinking = {"width": width + _AXIS_ROOM, "styles": {"max-width": "100%"}}
        sizing: Any = {"frame_width": width, "width_policy": "min"} if plot.square else shrinking
        made: Any = plotting.figure(
            name=inert(replace(look.writer, language=ENGLISH).plain(plot.title)),  # for `select`, in any language
            x_range=models.Range1d(),
            y_range=models.Range1d(),
            x_axis_type=None,
            y_axis_type=None,
            frame_height=height,
            **sizing,
            min_border_top=MARGIN_TOP,
            min_border_right=16,
            outline_line_color=None,
            tools="",
            toolbar_location=None,
        )
        parts, description = {"plot": made, "x": made.x_range, "y": made.y_range}, describe(plot)
        for side in description["axes"]:
            parts[side] = models.LinearAxis(axis_label_text_font=FONT, axis_label_text_font_style="normal")
            made.add_layout(parts[side], side)
        for grid in description["grids"]:
            parts[f"grid {grid['dimension']}"] = models.Grid()
            made.add_layout(parts[f"grid {grid['dimension']}"])
        names: Counter[str] = Counter()
        for i, layer in enumerate(_layers(plot, ghost, look)):
            names[layer.name] += 1
            name = layer.name if names[layer.name] == 1 else f"{layer.name} {names[layer.name]}"
            glyph = getattr(models, layer.glyph["model"])()
            # Bokeh cuts the glyph level off at the frame, where a dot or a label should show whole.
            level = "annotation" if isinstance(glyph, models.Scatter | models.Text) else "glyph"
            source = models.ColumnDataSource(layer.data)
            renderer = made.add_glyph(source, glyph, name=name, level=level)
            parts |= {f"renderer {i}": renderer, f"glyph {i}": glyph, f"source {i}": source}
        self._models.update(parts)
        self.update(plot, ghost, look)
        return made

    def update(self, plot: Plot, ghost: Plot | None, look: _Look) -> None:
        """Set only what differs from last time, so that the user's own columns, styles and zoom survive."""
        left, right, bottom, top = map(plot.recorder.value, plot.ends)
        paper, description = palette.light("paper"), describe(plot)
        wanted: dict[str, Description] = {
            "plot": {"background_fill_color": paper, "border_fill_color": paper},
            "x": {"start": left, "end": right, "reset_start": left, "reset_end": right},
            "y": {"start": bottom, "end": top, "reset_start": bottom, "reset_end": top},
        }
        for side, axis in description["axes"].items():
            title = plain_text(look.writer.plain((plot.x if side == "below" else plot.y).title))
            wanted[side] = {**axis, "axis_label": title, "axis_label_text_color": palette.light("muted")}
            wanted[side]["formatter"] = _formatter(axis["formatter"], description["decimal"])
        wanted |= {f"grid {grid['dimension']}": grid for grid in description["grids"]}
        for i, layer in enumerate(_layers(plot, ghost, look)):
            wanted |= {f"source {i}": layer.data, f"glyph {i}": layer.glyph}
            wanted[f"renderer {i}"] = {"visible": layer.visible}
        for key, properties in wanted.items():
            self._set(key, _in_theme(_properties(properties), look.dark))
        # Unlike `visible`, this leaves the plot its room.
        styles = {name: value for name, value in self.plot.styles.items() if name != "visibility"}
        self.plot.styles = styles | ({"visibility": "hidden"} if look.hides(plot.names) else {})

    def _set(self, key: str, properties: dict[str, Any]) -> None:
        model, shown = self._models.get(key), self._shown.get(key, {})
        changes = {name: value for name, value in properties.items() if not _same(value, shown.get(name, ...))}
        self._shown[key] = properties
        if changes and isinstance(model, models.ColumnDataSource):
            model.data.update({name: column.copy() for name, column in changes.items()})
        elif changes and model is not None:
            model.update(**{name: _created(value, name) for name, value in changes.items()})


def _in_theme(properties: Mapping[str, Any], dark: bool) -> dict[str, Any]:
    colors = palette.DARK if dark else {}
    return {name: colors.get(value, value) if name.endswith("_color") else value for name, value in properties.items()}


class LinkedPlots:
    """Every plot of a placement. The theme "system" is drawn light."""

    def __init__(self, placement: Placement) -> None:
        self._placement = placement
        self.plots = [LinkedPlot() for _ in placement.figure.plots]

    def create(self, display: Display) -> Any:
        """A column with a row of plots for each of the figure's rows. A row wraps where it lacks the room."""
        figure, look = self._placement.figure, _Look(self._placement, display)
        made = {
            plot: linked.create(plot, ghost, look)
            for linked, plot, ghost in zip(self.plots, figure.plots, look.ghosts, strict=True)
        }
        rows = [[made[panel] for panel in row if isinstance(panel, Plot)] for row in figure.rows]
        style: dict[str, Any] = {"styles": {"flex-wrap": "wrap"}, "sizing_mode": "stretch_width"}
        return models.Column(
            children=[models.Row(children=row, **style) for row in rows if row],
            name=self._placement.definition.name,
            sizing_mode="stretch_width",
        )

    def update(self, placement: Placement, display: Display, chosen: Callable[[Any], bool]) -> None:
        """Show the placement as it is now in each of the Bokeh plots that is `chosen`."""
        look = _Look(placement, display)
        for linked, plot, ghost in zip(self.plots, placement.figure.plots, look.ghosts, strict=True):
            if (made := linked.plot) is not None and chosen(made):
                linked.update(plot, ghost, look)
