"""The picture of a hundred elements: positives on the left, negatives on the right, the selected ones outlined."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from rocviz.core import region
from rocviz.core.arrays import Array
from rocviz.figures.detection_parts import at_criterion, axis_ends
from rocviz.figures.roc_plot import RATES
from rocviz.live.figure import Figure
from rocviz.live.plot import Axis, Plot
from rocviz.live.recorder import Updates
from rocviz.state.detection import Detection

Shapes = dict[str, tuple[Array, Array]]
ELEMENTS = 100


def picture(fig: Figure, m: Detection) -> tuple[Plot, Shapes]:
    """The plot, and the polygon of each cell."""
    table = m.table
    divide, filled = np.nan_to_num(table.prevalence, nan=0.5), table.total > 0
    plot = fig.plot("A hundred elements", Axis("", 0, 1, ticks={}), Axis("", -0.18, 1.06, ticks={}), square=True)
    positives = np.round(ELEMENTS * divide)
    sides = [
        (table.tpr, -divide, positives, "tp", "fn", "circle"),
        (table.fpr, 1 - divide, ELEMENTS - positives, "fp", "tn", "diamond"),
    ]
    cells: Shapes = {}
    for rate, width, count, inside, outside, marker in sides:
        share = np.nan_to_num(rate)
        x, y = region.outline(share)
        around = np.append(x, [0, 1, 1, 0]), np.append(y, [1, 1, -1, -1])
        for name, (across, along), alpha in [(outside, around, 0.14), (inside, (x, y), 0.3)]:
            cells[name] = divide + width * across, (1 + along) / 2
            plot.area(*cells[name], name, alpha=alpha, when=filled)
        x, y, rank = region.dots(count, ELEMENTS)
        x, y, size = divide + width * x, (1 + y) / 2, 6.5 if marker == "circle" else 9
        plot.dots(np.where(rank < share, x, np.nan), y, inside, size=size, marker=marker, when=filled)
        plot.dots(np.where(rank < share, np.nan, x), y, outside, size=size, marker=marker, hollow=True, when=filled)
    plot.line(divide, [0, 1], width=1.5, dash="dashed", when=filled)
    (left_x, left_y), (right_x, right_y) = cells["tp"], cells["fp"]
    outline = np.hstack([left_x, right_x[::-1], left_x[0]]), np.hstack([left_y, right_y[::-1], left_y[0]])
    plot.line(*outline, "criterion", when=filled)

    _handles(plot, m)
    plot.label("● is {s1}", 0, 1, "p", side="above-right")
    plot.label("◆ is {s0}", 1, 1, "n", side="above-left")
    return plot, cells


def _handles(plot: Plot, m: Detection) -> None:
    """The criterion's handle rides the outline, on the way from the centre to the top left corner."""
    responses, divide, shares = m.responses, m.prevalence, np.linspace(0, 1, 101)

    def drag(x: Array, y: Array) -> Updates:
        way = ((divide - x) * divide + (y - 0.5) / 2) / (divide**2 + 0.25)
        tpr = np.interp(np.sqrt(2) * way, region.radius(shares), shares)
        return at_criterion(np.interp(tpr, responses.signal.tail(responses.cuts), responses.cuts))

    way = region.radius(m.tpr) / np.sqrt(2)
    plot.handle(
        "criterion",
        divide * (1 - way),
        (1 + way) / 2,
        drag=drag,
        label="{cut}",
        says="{criterion:.2f}: " + RATES,
        keys=axis_ends(m),
        when=~m.typed,
    )
    plot.handle(
        "prevalence",
        divide,
        0,
        drag=lambda x, _: {"prevalence": np.clip(np.round(x, 2), 0.01, 0.99)},
        says="{prevalence:.0%}: {ppv} {ppv:.0%}",
        shape="grip",
        color="total",
        when=~m.typed,
    )


def light_up(plot: Plot, cells: Shapes, fractions: Sequence[tuple[Array, str, str, str]]) -> None:
    """While a fraction is pointed at, darken its numerator and veil all but its denominator.

    A fraction is (whether it is pointed at, its formula, the cells above the line, the cells below).
    """

    def any_of(conditions: list[Array]) -> Array:
        return reduce(np.logical_or, conditions, np.False_)

    for name, shape in cells.items():
        plot.area(*shape, name, alpha=0.6, when=any_of([on for on, _, top, _ in fractions if name in top.split()]))
        veiled = any_of([on for on, _, _, bottom in fractions if name not in bottom.split()])
        plot.area(*shape, "paper", alpha=0.88, when=veiled)
    for on, formula, _, _ in fractions:
        plot.label(formula, 0.5, -0.18, side="above", when=on)
    plot.label("outlined: {say} {s1}", 0.5, -0.18, "criterion", when=~any_of([on for on, *_ in fractions]))
