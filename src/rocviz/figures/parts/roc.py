"""The ROC plot and its readouts, as nearly every figure has them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rocviz.core.arrays import Array, Vector
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates

Drag = Callable[[Array, Array], Updates]

SHARES = {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1"}
RATES = "{tpr} {tpr:.0%}, {fpr} {fpr:.0%}"
"""What a screen reader says for a handle that moves the operating point."""


def headroom(heights: Array, least: float) -> Array:
    """A height from `least` up that holds `heights`. It changes in large steps, so that an axis seldom moves."""
    return least * 1.5 ** np.clip(np.ceil(np.log(np.max(heights) / least) / np.log(1.5)), 0, 6)


def mirrored_axis(title: str, top: Array, bottom: Array) -> Axis:
    """An axis for s₁ drawn up to `top` and s₀ drawn down to `bottom`, with room for labels beyond both."""
    room = (top + bottom) / 8
    return Axis(title, -bottom - room, top + 1.5 * room, mirrored=True)


def roc_plot(fig: Figure, fpr: Array | None = None, tpr: Array | None = None, *, grid: bool = True) -> Plot:
    """A square ROC plot with its chance diagonal. Given a curve, the whole area under it is shaded."""
    x, y = (Axis(title, ticks=SHARES, grid=grid) for title in ("{fpr} (FPR)", "{tpr} (TPR)"))
    plot = fig.plot("ROC curve", x, y, square=True, name="roc")
    if fpr is not None and tpr is not None:
        with plot.layer("area"):
            plot.area(np.append(fpr, 1), np.append(tpr, 0), "rule", alpha=0.13)
    with plot.layer("chance"):
        plot.line([0, 1], [0, 1], "rule", width=1, dash="dashed")
    return plot


def zroc_plot(fig: Figure) -> Plot:
    plot = fig.plot("zROC", Axis("z(FPR)", -3, 3), Axis("z(TPR)", -3, 3), square=True, name="zroc")
    with plot.layer("chance"):
        plot.line([-3, 3], [-3, 3], "rule", width=1, dash="dashed")
    return plot


def precision_plot(
    fig: Figure,
    recalls: Vector,
    precisions: Vector,
    baseline: Array,
    tpr: Array,
    ppv: Array,
    drag: Drag,
    **handle: Any,
) -> Plot:
    """A precision-recall curve with its area, its baseline, and a draggable point at (tpr, ppv)."""
    plot = fig.plot(
        "Precision–recall curve",
        Axis("{tpr} (TPR)", ticks=SHARES),
        Axis("{ppv} (PPV)", ticks=SHARES),
        square=True,
        name="precision-recall",
    )
    with plot.layer("average-precision"):
        plot.area(np.hstack([recalls[0], recalls, 1]), np.hstack([0, precisions, 0]), "rule", alpha=0.13)
    with plot.layer("guessing"):
        plot.line([0, 1], baseline, "rule", width=1, dash="dashed")
    with plot.layer("precision-curve"):
        plot.line(recalls, precisions, pin=True)
    y = np.where(np.isnan(ppv), precisions[0], ppv)  # with nothing selected the handle waits at the curve's start
    says = "{tpr} {tpr:.0%}, {ppv} {ppv:.0%}"
    with plot.layer("criterion", "precision-point"):
        plot.handle(
            "precision",
            tpr,
            y,
            drag=drag,
            label="Point on the precision–recall curve",
            says=says,
            **{"reverse": True, **handle},
        )
        plot.label("({tpr:.2f}, {ppv:.2f})", tpr, y, "criterion", side="above-right below-left above-left below-right")
    with plot.layer("average-precision"):
        plot.label("AP {average_precision:.3f}", 0.97, np.where(baseline < 0.5, 0.97, 0.1), side="below-left")
    with plot.layer("guessing"):
        plot.label("guessing", 0.4, baseline, "muted", side="below above")
    return plot


def operating_point(plot: Plot, fpr: Array, tpr: Array, drag: Drag, **handle: Any) -> None:
    """The draggable point, with its rates beside it."""
    with plot.layer("point"):
        plot.handle("point", fpr, tpr, drag=drag, label="Operating point", says=RATES, **{"reverse": True, **handle})
        sides = "below-right above-left above-right below-left"
        plot.label("({fpr:.2f}, {tpr:.2f})", fpr, tpr, "criterion", side=sides, when=handle.get("when", True))


def area_label(plot: Plot, text: str = "AUC {auc:.3f}") -> None:
    with plot.layer("area"):
        plot.label(text, 0.97, 0.03, side="above-left")


def rate_readouts(fig: Figure, fpr: Array, tpr: Array, group: str = "") -> None:
    with fig.layer("rates"):
        fig.readout("tpr", tpr, "{tpr}", color="tp", group=group)
        fig.readout("fpr", fpr, "{fpr}", color="fp", group=group)


def rate_sentence(fig: Figure, subject: str = "This {cut}") -> None:
    fig.sentence(subject + " catches {tpr:.0%} of {signals} at the cost of {fpr:.0%} {fp}.")


def say_labels(plot: Plot, criterion: Array, *, yes_below: bool = False) -> None:
    """The arrows on either side of a criterion's line."""
    left, right = ("← {say} {s1}", "{say} {s0} →") if yes_below else ("← {say} {s0}", "{say} {s1} →")
    with plot.layer("criterion"):
        plot.label(left, criterion, plot.y.high, "criterion", side="left below-left")
        plot.label(right, criterion, plot.y.high, "criterion", side="right below-right")
