"""The ROC and the precision-recall curve side by side, as positives become rare."""

import numpy as np

from rocviz.core.arrays import Array, ratio
from rocviz.core.confusion import precision
from rocviz.figures import add_figure
from rocviz.figures.parts.detection import (
    at_criterion,
    axis_ends,
    criterion_slider,
    detection_roc,
    model_controls,
)
from rocviz.figures.parts.roc import area_label, precision_plot
from rocviz.figures.parts.working import working
from rocviz.plotting.figure import Figure
from rocviz.plotting.recorder import Updates
from rocviz.state.detection import Detection


@add_figure("precision-recall", Detection, "When positives are rare", prevalence=0.1)
def precision_recall(fig: Figure, m: Detection) -> None:
    area_label(detection_roc(fig, m))

    responses, table = m.responses, m.expected
    fpr, tpr = responses.rates(responses.cuts[::4])
    precisions = np.nan_to_num(precision(fpr, tpr, m.prevalence))

    def drag(x: Array, _: Array) -> Updates:
        return at_criterion(np.interp(x, responses.signal.tail(responses.cuts), responses.cuts))

    plot = precision_plot(fig, tpr, precisions, m.prevalence, m.model_tpr, table.ppv, drag, keys=axis_ends(m))
    with fig.layer("guessing"):
        plot.handle(
            "prevalence",
            0.12,
            m.prevalence,
            drag=lambda _, y: {"prevalence": np.clip(y, 0.001, 0.99)},
            keys=(0.001, 0.99, 0.001),
            says="{prevalence:.1%}: average precision {average_precision:.2f}",
            shape="lift",
            color="total",
        )

    with fig.layer("criterion", "rates"):
        fig.readout("tpr", m.model_tpr, "{tpr}", color="tp")
        fig.readout("fpr", m.model_fpr, "{fpr}", color="fp")
    with fig.layer("criterion", "precision-point"):
        fig.readout("ppv", table.ppv, "{ppv}", color="criterion")
        fig.readout("f1", table.f1, "F₁")
    with fig.layer("area"):
        fig.readout("auc", m.auc, "area under the ROC")
    with fig.layer("average-precision"):
        fig.readout("average_precision", m.average_precision, "average precision")
    fig.number("false_per_hit", ratio(table.fp, table.tp))
    working(
        fig, "ppv", lambda tpr, fpr: precision(fpr, tpr, m.prevalence), 3, tpr=(m.model_tpr, 3), fpr=(m.model_fpr, 3)
    )
    fig.number("share_negative", 1 - m.prevalence)
    fig.sentence("This {cut} catches {tpr:.0%} of {signals}, and is right {ppv:.0%} of the times that it flags one.")

    criterion_slider(fig, m)
    fig.slider("prevalence", 0.001, 0.99, log=True, format=".3f")
    model_controls(fig, m)

    fig.step(
        "Here {prevalence:.0%} of all cases are {s1}. The ROC curve looks good.",
        {"prevalence": 0.5},
        hide="precision-recall, precision-point, average-precision",
    )
    fig.step("So does the {ppv}: the share of those flagged that are {s1}.", show="precision-recall, precision-point")
    fig.step("Now one in ten is {s1}. The ROC curve has not moved.", {"prevalence": 0.1}, pin=True, seconds=2)
    fig.step("One in a hundred. The same test, and far more of its alarms are false.", {"prevalence": 0.01}, seconds=2)
    fig.step(
        "The AUC belongs to the test. The average precision also depends on who takes it.", show="average-precision"
    )
