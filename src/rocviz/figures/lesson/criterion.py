"""Two response distributions, a criterion, and the ROC that it traces."""

import numpy as np

from rocviz.figures import add_figure
from rocviz.figures.parts.detection import (
    axis_ends,
    criterion_slider,
    density_plot,
    model_controls,
    roc_point,
)
from rocviz.figures.parts.roc import area_label, rate_readouts, rate_sentence, roc_plot
from rocviz.plotting.figure import Figure
from rocviz.state.detection import Detection


@add_figure("criterion", Detection, "One criterion, two kinds of error")
def criterion(fig: Figure, m: Detection) -> None:
    criterion_slider(fig, m)
    model_controls(fig, m, unfolded=("family",))
    fig.switch("overlap")
    low, high = axis_ends(m)
    with fig.layer("criterion"):
        playing = fig.play("criterion", high, low)

    density_plot(fig, m)
    fpr, tpr = m.responses.roc
    roc = roc_plot(fig, fpr, tpr)
    with fig.layer("curve"):
        roc.line(fpr, tpr, when=~playing, pin=True)
        roc.line(np.minimum(fpr, m.model_fpr), np.minimum(tpr, m.model_tpr), "criterion", width=3, when=playing)
    roc_point(roc, m)
    area_label(roc)
    with fig.layer("chance"):
        roc.label("chance", 0.62, 0.62, "muted", side="below-right")

    with fig.layer("criterion"):
        rate_readouts(fig, m.model_fpr, m.model_tpr)
    with fig.layer("area"):
        fig.readout("auc", m.auc, "area (AUC)")
    with fig.layer("criterion"):
        fig.readout("bias", m.bias, "bias", ".2f", "criterion", when=m.family == "gaussian")
        fig.readout("beta", m.beta, "height ratio β", ".3e", "criterion")
    with fig.layer("criterion", "rates"):
        fig.number("fnr", m.expected.fnr)
        fig.number("tnr", m.expected.tnr)
    rate_sentence(fig)

    fig.step(
        "With {s0} alone, the {response} still varies from one trial to the next.",
        hide="signal, separation, criterion, outcomes, rates, roc, curve, area, bias, beta, play",
    )
    fig.step(
        "With {s1} it tends to be higher, but the two overlap. Where would you draw the line?",
        show="signal, separation",
    )
    fig.step("Above the {cut}, {say} {s1}. Below it, {say} {s0}.", show="criterion")
    fig.step("That makes four outcomes: two ways to be right, and two to be wrong.", show="outcomes")
    fig.step("Two rates sum them up, and together they make one point.", show="roc, rates")
    fig.step("Sweep the {cut} from high to low, and the point traces the ROC curve.", show="curve, play", play=True)
    fig.step(
        "The area under the curve belongs to the two distributions, wherever the {cut} is.",
        {"criterion": m.criterion},
        show="area, bias, beta",
    )
