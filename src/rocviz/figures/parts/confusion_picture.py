"""The picture of a hundred elements: positives on the left, negatives on the right, the selected ones outlined."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from rocviz.core.arrays import Array, Mask, Vector
from rocviz.figures.parts import region
from rocviz.figures.parts.detection import at_criterion, axis_ends
from rocviz.figures.parts.roc import RATES
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.detection import Detection

ELEMENTS = 100


class Fraction(NamedTuple):
    pointed_at: Mask
    formula: str
    above: list[str]
    """The cells above the line."""
    below: list[str]


def _any_pointed_at(fractions: Iterable[Fraction]) -> Mask:
    return reduce(operator.or_, (each.pointed_at for each in fractions), np.False_)


def blank_picture(fig: Figure) -> Plot:
    return fig.plot(
        "A hundred elements", Axis("", 0, 1, ticks={}), Axis("", -0.18, 1.06, ticks={}), square=True, name="elements"
    )


def draw_picture(plot: Plot, m: Detection, fractions: Sequence[Fraction]) -> None:
    """While a fraction is pointed at, its numerator darkens and all but its denominator empties."""
    table = m.table
    divide, filled = np.nan_to_num(table.prevalence, nan=0.5), table.total > 0
    positives = np.round(ELEMENTS * divide)
    sides = [
        (table.tpr, -divide, positives, "tp", "fn", "circle"),
        (table.fpr, 1 - divide, ELEMENTS - positives, "fp", "tn", "diamond"),
    ]
    cells: dict[str, tuple[Vector, Vector]] = {}
    shown: dict[str, Mask] = {}
    for rate, width, _, inside, outside, _ in sides:
        x, y = region.outline(np.nan_to_num(rate))
        around = np.append(x, [0, 1, 1, 0]), np.append(y, [1, 1, -1, -1])
        for name, (across, along), alpha in [(outside, around, 0.14), (inside, (x, y), 0.3)]:
            cells[name] = divide + width * across, (1 + along) / 2
            shown[name] = filled & ~_any_pointed_at(each for each in fractions if name not in each.below)
            lit = _any_pointed_at(each for each in fractions if name in each.above)
            with plot.layer("criterion", "outcomes"):
                plot.area(*cells[name], name, alpha=alpha, when=shown[name] & ~lit)
                plot.area(*cells[name], name, alpha=0.6, when=filled & lit)
                plot.area(*cells[name], name, alpha=0.04, when=filled & ~shown[name])
    for rate, width, count, inside, outside, marker in sides:
        x, y, rank = region.dots(count, ELEMENTS)
        selected = rank < np.nan_to_num(rate)
        x, y, size = divide + width * x, (1 + y) / 2, 6.5 if marker == "circle" else 9
        with plot.layer("dots"), plot.instead_of("criterion"):
            plot.dots(x, y, inside, size=size, marker=marker)
        with plot.layer("criterion", "dots"):
            plot.dots(np.where(selected, x, np.nan), y, inside, size=size, marker=marker, when=shown[inside])
            plot.dots(
                np.where(selected, np.nan, x), y, outside, size=size, marker=marker, hollow=True, when=shown[outside]
            )
    with plot.layer("divider"):
        plot.line(divide, [0, 1], width=1.5, dash="dashed", when=filled)
    (left_x, left_y), (right_x, right_y) = cells["tp"], cells["fp"]
    outline = np.hstack([left_x, right_x[::-1], left_x[0]]), np.hstack([left_y, right_y[::-1], left_y[0]])
    with plot.layer("criterion"):
        plot.line(*outline, "criterion", when=filled)

    _handles(plot, m)
    with plot.layer("dots"):
        plot.label("● is {s1}", 0, 1, "p", side="above-right")
        plot.label("◆ is {s0}", 1, 1, "n", side="above-left")
    with plot.layer("criterion"):
        for fraction in fractions:
            plot.label(fraction.formula, 0.5, -0.18, side="above", when=fraction.pointed_at)
        plot.label("outlined: {say} {s1}", 0.5, -0.18, "criterion", when=~_any_pointed_at(fractions))


def _handles(plot: Plot, m: Detection) -> None:
    """The criterion's handle rides the outline, on the way from the centre to the top left corner."""
    responses, divide, shares = m.responses, m.prevalence, np.linspace(0, 1, 101)

    def drag(x: Array, y: Array) -> Updates:
        way = ((divide - x) * divide + (y - 0.5) / 2) / (divide**2 + 0.25)
        tpr = np.interp(np.sqrt(2) * way, region.radius(shares), shares)
        return at_criterion(np.interp(tpr, responses.signal.tail(responses.cuts), responses.cuts))

    way = region.radius(m.model_tpr) / np.sqrt(2)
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
