"""A plot's grids, axes and glyphs as plain data, which the browser and `bokeh_plots.py` both build from.

A Bokeh model is a dict of its properties, with the name of its class under "model". Colours are the light theme's.
"""

from typing import Any

from rocviz.plotting.palette import light
from rocviz.plotting.plot import Axis, Plot

Description = dict[str, Any]
FONT = "rocviz-sans, Helvetica, Arial, sans-serif"


def plain_text(text: str) -> Description:
    """Bokeh would read a bare string between dollar signs as TeX."""
    return {"model": "PlainText", "text": text}


def _ticker(axis: Axis) -> Description:
    if axis.ticks:
        return {"model": "FixedTicker", "ticks": list(map(float, axis.ticks))}
    return {"model": "BasicTicker", "desired_num_ticks": 5, "num_minor_ticks": 0}


def _axis(axis: Axis) -> Description:
    """`major_label_overrides` is a list of pairs, since JSON has no numeric keys."""
    labels = [[float(at), plain_text(text)] for at, text in (axis.ticks or {}).items()]
    return {
        "model": "LinearAxis",
        "ticker": _ticker(axis),
        "formatter": {"model": "UnsignedTickFormatter" if axis.mirrored else "BasicTickFormatter"},
        "major_label_overrides": labels,
        "major_label_policy": {"model": "NoOverlap", "min_distance": 3},
        "major_label_text_font": FONT,
        "major_label_text_font_size": "12px",
        "major_label_text_color": light("muted"),
        "major_label_standoff": 3,
        "major_tick_in": 0,
        "major_tick_out": 4,
        "major_tick_line_color": light("rule"),
        "axis_line_color": light("rule"),
    }


def describe(plot: Plot) -> dict[str, Any]:
    """The grids, the axes by side, and a glyph for each mark. A glyph's columns are named as its coordinates are."""
    grids, axes = [], {}
    for dimension, (side, axis) in enumerate({"below": plot.x, "left": plot.y}.items()):
        if axis.ticks != {}:
            axes[side] = _axis(axis)
            grid = {"model": "Grid", "dimension": dimension, "ticker": _ticker(axis), "grid_line_color": light("grid")}
            grids += [grid] * axis.grid
    glyphs = [{"model": mark.glyph, **mark.style} for mark in plot.marks]
    return {"grids": grids, "axes": axes, "glyphs": glyphs, "decimal": plot.recorder.language.decimal}
