"""Choosing a criterion: Youden's point, and the point of least expected cost."""

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.confusion import expected_cost
from rocviz.figures import add_figure
from rocviz.figures.parts.detection import (
    at_criterion,
    axis_ends,
    criterion_line,
    criterion_slider,
    detection_roc,
    model_controls,
)
from rocviz.figures.parts.working import working
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.plotting.recorder import Updates
from rocviz.state.detection import Detection

_DECISIONS = 1000


def _cost(m: Detection, criterion: Array) -> Array:
    return _DECISIONS * expected_cost(m.responses.table(criterion, m.prevalence), m.cost_ratio)


def _cost_plot(fig: Figure, m: Detection) -> None:
    """The top is set by the cheaper of the two constant answers, so that the dip below it shows."""
    low, high = axis_ends(m)
    constant = np.minimum(_cost(m, np.inf), _cost(m, -np.inf))
    top = 2 ** np.ceil(np.log2(2.6 * constant))
    plot = fig.plot(
        "Cost by criterion", Axis("{cut} c", low, high), Axis("cost of 1,000 decisions", 0, top), name="costs"
    )
    c = np.sort(np.clip(np.append(m.responses.cuts[::4], np.linspace(low, high, 33)), low, high))
    table = m.responses.table(c, m.prevalence, _DECISIONS)
    misses, total = np.minimum(table.fn, 2 * top), np.minimum(_cost(m, c), 2 * top)
    with fig.layer("outcomes"):
        plot.area(np.hstack([low, c, high]), np.hstack([0, misses, 0]), "fn", alpha=0.35)
        plot.area(np.append(c, c[::-1]), np.append(total, misses[::-1]), "fp", alpha=0.3)
    with fig.layer("total"):
        plot.line(c, total, pin=True)
    best = m.best_criterion
    with fig.layer("best"):
        plot.dots(np.where((best >= low) & (best <= high), best, np.nan), _cost(m, best), size=10, marker="diamond")
    criterion_line(plot, m)
    with fig.layer("best"):
        plot.label("least cost", best, _cost(m, best), side="above above-right below")
    with fig.layer("outcomes"):
        plot.label("{fp}", low, 0, "n", side="above-right")
        plot.label("{fn}", high, 0, "fn", side="above-left")


@add_figure("costs", Detection, "Where should the criterion go?", prevalence=0.1)
def costs(fig: Figure, m: Detection) -> None:
    _cost_plot(fig, m)
    roc = detection_roc(fig, m, shaded=False)
    with fig.layer("criterion", "youden"):
        roc.segments(m.model_fpr, m.model_fpr, m.model_fpr, m.model_tpr, "criterion", width=2)
    points = [
        ("youden", "Youden", m.youden_criterion, 1, "p", "circle", "dotted", "below-right right above-left below-left"),
        (
            "best",
            "least cost",
            m.best_criterion,
            m.cost_slope,
            "total",
            "diamond",
            "dashed",
            "above-left below-right right above",
        ),
    ]
    for layer, name, c, slope, color, marker, dash, side in points:
        fpr, tpr = m.responses.rates(c)
        reach = np.array([-1.5, 1.5]) / np.hypot(1, slope)
        with fig.layer(layer):
            roc.line(fpr + reach, tpr + slope * reach, color, width=1.25, dash=dash)
            roc.dots(fpr, tpr, color, size=10 if marker == "diamond" else 8, marker=marker)
            roc.label(name, fpr, tpr, color, side=side)
    with fig.layer("criterion", "youden"):
        roc.label("J = {j:.2f}", m.model_fpr, (m.model_fpr + m.model_tpr) / 2, "criterion", side="right left")

    with fig.layer("criterion", "total"):
        fig.readout("cost", _cost(m, m.criterion), "cost here", ".1f", "criterion")
    with fig.layer("best"):
        fig.readout("least_cost", _cost(m, m.best_criterion), "least cost", ".1f")
        fig.readout("best_criterion", m.best_criterion, "{cut} of least cost", ".2f")
    with fig.layer("youden"):
        fig.readout("j", m.expected.j, "J here", color="criterion")
        fig.readout("j_max", m.responses.table(m.youden_criterion, 0.5).j, "largest J", color="p")
        fig.readout("youden_criterion", m.youden_criterion, "Youden’s {cut}", ".2f", "p")
    fig.number("tpr", m.model_tpr)
    fig.number("fpr", m.model_fpr)
    working(fig, "j", lambda tpr, fpr: tpr - fpr, 3, tpr=(m.model_tpr, 3), fpr=(m.model_fpr, 3))
    fig.number("cost_slope", m.cost_slope)
    fig.number("share_negative", 1 - m.prevalence)
    fig.sentence(
        "With a miss costing 1, this {cut} costs {cost:.1f} in 1,000 decisions; the least possible is {least_cost:.1f}."
    )
    with fig.layer("best"):
        fig.sentence("No {cut} beats always answering {s0}.", when=m.best_criterion == np.inf)
        fig.sentence("No {cut} beats always answering {s1}.", when=m.best_criterion == -np.inf)

    fig.words["cost_ratio"] = "FP cost ÷ FN cost"
    criterion_slider(fig, m)
    fig.slider("prevalence", 0.001, 0.99, log=True, format=".3f")
    fig.slider("cost_ratio")
    model_controls(fig, m)
    # An infinite criterion cannot be set, and a long tail still costs something at the end of the axis.
    never, always = np.ceil(m.responses.cuts[0]), np.floor(m.responses.cuts[-1])

    def reachable(c: Array) -> Updates:
        return at_criterion(np.where(np.isfinite(c), np.round(c, 4), np.clip(c, always, never)))

    for name, label, c in [
        ("best", "Least cost", m.best_criterion),
        ("youden", "Youden", m.youden_criterion),
    ]:
        fig.button(name, label, reachable(c))

    fig.step(
        "Every point on the curve is on offer. Which one should you take?",
        {"criterion": m.criterion - 1},
        hide="youden, best, costs, total",
    )
    fig.step("Youden’s point is the highest above the diagonal.", reachable(m.youden_criterion), show="youden")
    fig.step("But it ignores how rare {s1} is, and what each error costs. So add up the costs.", show="costs, total")
    fig.step(
        "The least cost is where the ROC curve’s slope matches the odds and the stakes.",
        reachable(m.best_criterion),
        show="best",
        seconds=1.5,
    )
    fig.step(
        "Make {fp} cheaper, and the point of least cost moves up the curve.",
        {"cost_ratio": np.maximum(m.cost_ratio / 4, 0.01)},
        pin=True,
        seconds=2,
    )
