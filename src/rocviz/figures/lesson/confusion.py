"""A hundred elements, the confusion table, and every ratio read from it."""

import numpy as np

from rocviz.core.arrays import Array, ratio
from rocviz.core.confusion import ConfusionTable
from rocviz.figures import add_figure
from rocviz.figures.parts.confusion_picture import Fraction, blank_picture, draw_picture
from rocviz.figures.parts.confusion_table import confusion_table
from rocviz.figures.parts.detection import criterion_slider, model_controls, roc_point
from rocviz.figures.parts.roc import roc_plot
from rocviz.figures.parts.working import working
from rocviz.plotting.figure import Figure
from rocviz.state.detection import Detection

_SUMS = {"p": "tp fn", "n": "fp tn", "pp": "tp fp", "pn": "fn tn"}
# Each ratio's label, numerator and denominator. Complements stand side by side.
_RATIOS = {
    "tpr": ("TPR, {tpr}", "tp", "p"),
    "fnr": ("FNR, {fnr}", "fn", "p"),
    "fpr": ("FPR, {fpr}", "fp", "n"),
    "tnr": ("TNR, {tnr}", "tn", "n"),
    "ppv": ("PPV, {ppv}", "tp", "pp"),
    "fdr": ("FDR, false discoveries", "fp", "pp"),
    "for": ("FOR, false omissions", "fn", "pn"),
    "npv": ("NPV, neg. predictive value", "tn", "pn"),
}
_ALL = "tp fn fp tn"
# Each summary's label and formula, and the cells that count for it and that it is measured against.
_SUMMARIES = {
    "prevalence": ("prevalence", "P / total", "tp fn", _ALL),
    "accuracy": ("accuracy", "(TP + TN) / total", "tp tn", _ALL),
    "balanced_accuracy": ("balanced acc.", "(TP/P + TN/N) / 2", "tp tn", _ALL),
    "f1": ("F₁", "2 TP / (P + PP)", "tp", "tp fn fp"),
    "j": ("Youden’s J", "TP/P + TN/N − 1", "tp tn", _ALL),
    "markedness": ("markedness", "TP/PP + TN/PN − 1", "tp tn", _ALL),
    "mcc": ("MCC", "± √(J × markedness)", "tp tn", _ALL),
}


def _colored(cell: str) -> str:
    return f"{{{cell}|{cell.upper()}}}"


def _ratio_readouts(fig: Figure, table: ConfusionTable) -> list[Fraction]:
    fractions = []
    for name, (label, top, bottom) in _RATIOS.items():
        short = f"{_colored(top)} / {_colored(bottom)}"
        detail = f"{_colored(top)} / ({' + '.join(map(_colored, _SUMS[bottom].split()))}) = {short}"
        value = getattr(table, name.replace("for", "for_"))
        with fig.layer("criterion", "rates" if bottom in ("p", "n") else "predictive-values"):
            readout = fig.readout(name, value, label, color=top, detail=detail, group="ratios")
        fractions.append(Fraction(fig.pointed_at(readout), f"{name.upper()} = {short}", [top], _SUMS[bottom].split()))
    for name, (label, formula, top, bottom) in _SUMMARIES.items():
        shown_as = "share_positive" if name == "prevalence" else name  # with typed counts it is not the parameter
        with fig.layer("criterion", "summaries"):
            readout = fig.readout(shown_as, getattr(table, name), label, group="summaries")
        fractions.append(Fraction(fig.pointed_at(readout), formula, top.split(), bottom.split()))
    return fractions


def _working(fig: Figure, table: ConfusionTable) -> None:
    """The numbers of the chapter's equations. The cells are rounded so that their sum is the total, exactly."""
    counts = {name: (getattr(table, name), 1) for name in ("tp", "fn", "fp", "tn", "p", "n", "pp", "pn")}
    tp, p, pp = counts["tp"], counts["p"], counts["pp"]

    def total(tp: Array, fn: Array, fp: Array, tn: Array, p: Array, n: Array, pp: Array, pn: Array) -> Array:
        return p + n + np.abs(tp + fn + fp + tn - p - n) + np.abs(pp + pn - p - n)

    working(fig, "total", total, 7, **counts)
    working(fig, "recall", lambda tp, p: ratio(tp, p), 2, tp=tp, p=p)
    working(fig, "precision", lambda tp, pp: ratio(tp, pp), 2, tp=tp, pp=pp)
    working(fig, "f1", lambda tp, p, pp: ratio(2 * tp, p + pp), 2, tp=tp, p=p, pp=pp)


@add_figure("confusion", Detection, "Four cells, and every ratio between them")
def confusion(fig: Figure, m: Detection) -> None:
    table, modelled = m.table, ~m.typed
    picture = blank_picture(fig)
    with fig.layer("criterion", "table"):
        confusion_table(fig, table, "Counts; in the model, those expected in 100", ".1d")
    draw_picture(picture, m, _ratio_readouts(fig, table))
    _working(fig, table)
    roc = roc_plot(fig)
    with fig.layer("curve"):
        roc.line(*m.responses.roc, when=modelled, pin=True)
    with fig.layer("criterion", "point"):
        roc.dots(table.fpr, table.tpr, "criterion", size=12, when=m.typed)
    roc_point(roc, m, when=modelled)

    fig.sentence(
        "Of {p:.3g} that are {s1}, {tp:.3g} are caught; of {pp:.3g} called {s1}, {fp:.3g} are {fp}.",
        when=modelled,
    )
    fig.sentence("Of {p:d} that are {s1}, {tp:d} are caught; of {pp:d} called {s1}, {fp:d} are {fp}.", when=m.typed)
    fig.note("No ratio can be worked out while every count is zero.", when=np.equal(table.total, 0))
    fig.switch("typed")
    criterion_slider(fig, m, when=modelled)
    fig.slider("prevalence", when=modelled)
    model_controls(fig, m, when=modelled)
    for cell in _ALL.split():
        fig.field(f"typed_{cell}", when=m.typed)

    fig.step(
        "A hundred elements. Some are {s1}, and the rest are {s0}.",
        hide="criterion, table, rates, predictive-values, summaries, roc",
    )
    fig.step("The test selects those inside the outline.", show="criterion")
    fig.step("Count the four kinds: truth in the rows, and answers in the columns.", show="table")
    fig.step("Divide along a row, and you get the rates of the ROC.", show="rates, roc")
    fig.step("Divide down a column, and you get how far an answer can be trusted.", show="predictive-values")
    fig.step("Make {s1} rare. The rates stay as they were, and the {ppv} falls.", {"prevalence": 0.05}, seconds=2)
    fig.step("Each summary squeezes the four cells into one number, and loses something.", show="summaries")
