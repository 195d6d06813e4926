"""A plot as Bokeh models. The browser fills their columns, and sets their size and their theme."""

from typing import Any, Literal

from bokeh import models
from bokeh.core.serialization import Serializer

from rocviz.live.palette import light
from rocviz.live.plot import Axis, Plot


def _add_axis(plot: models.Plot, axis: Axis, dimension: Literal[0, 1]) -> None:
    if axis.ticks == {}:
        return
    ticker: Any = (
        models.FixedTicker(ticks=list(axis.ticks))
        if axis.ticks
        else models.BasicTicker(desired_num_ticks=5, num_minor_ticks=0)
    )
    guide = models.LinearAxis(
        ticker=ticker,
        tags=["mirrored"] if axis.mirrored else [],
        major_label_overrides=dict(axis.ticks or {}),  # type: ignore[arg-type]
        major_label_policy=models.NoOverlap(min_distance=3),
        major_label_text_font="rocviz-sans",
        major_label_text_font_size="12px",
        major_label_text_color=light("muted"),
        major_label_standoff=3,
        major_tick_in=0,
        major_tick_out=4,
        major_tick_line_color=light("rule"),
        axis_line_color=light("rule"),
    )
    plot.add_layout(guide, "left" if dimension else "below")
    if axis.grid:
        plot.add_layout(models.Grid(dimension=dimension, ticker=ticker, grid_line_color=light("grid")))


def _renumbered(node: Any, numbers: dict[str, str]) -> Any:
    """The same JSON with its IDs counted from 0, so that an export does not depend on what ran before."""
    if isinstance(node, list | tuple):
        return [_renumbered(part, numbers) for part in node]
    if not isinstance(node, dict):
        return node
    return {
        key: numbers.setdefault(part, str(len(numbers))) if key == "id" else _renumbered(part, numbers)
        for key, part in node.items()
    }


def bokeh_json(plot: Plot) -> Any:
    """Every mark is on Bokeh's overlay canvas, so that moving one never repaints the axes."""
    model = models.Plot(
        x_range=models.Range1d(),
        y_range=models.Range1d(),
        title=None,
        toolbar_location=None,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
    )
    _add_axis(model, plot.x, 0)
    _add_axis(model, plot.y, 1)
    for mark in plot.marks:
        glyph = getattr(models, mark.glyph)(**mark.style, **{name: name for name in mark.binding["columns"]})
        model.add_glyph(models.ColumnDataSource(), glyph, level="overlay")
    return _renumbered(Serializer(deferred=False).encode(model), {})
