"""A plot's grids, axes and glyphs as Bokeh models. The browser fills their columns, and scales and themes them."""

from typing import Any, Literal

from bokeh import models
from bokeh.core.serialization import Serializer

from rocviz.plotting.palette import light
from rocviz.plotting.plot import Axis, Mark, Plot


def _guides(axis: Axis, dimension: Literal[0, 1]) -> tuple[models.LinearAxis, models.Grid]:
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
    return guide, models.Grid(dimension=dimension, ticker=ticker, grid_line_color=light("grid"))


def _glyph(mark: Mark) -> Any:
    return getattr(models, mark.glyph)(**mark.style, **{name: name for name in mark.binding["columns"]})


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
    """Three lists: the grids, each axis with its side, and the glyphs."""
    grids, axes = [], {}
    for side, axis, (guide, grid) in [("below", plot.x, _guides(plot.x, 0)), ("left", plot.y, _guides(plot.y, 1))]:
        if axis.ticks != {}:
            axes[side] = guide
            grids += [grid] * axis.grid
    parts = [grids, list(axes.items()), list(map(_glyph, plot.marks))]
    return _renumbered(Serializer(deferred=False).encode(parts), {})
