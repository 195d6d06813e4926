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
    playing = fig.play("criterion", high, low)

    density_plot(fig, m)
    fpr, tpr = m.responses.roc
    roc = roc_plot(fig, fpr, tpr)
    roc.line(fpr, tpr, when=~playing, pin=True)
    roc.line(np.minimum(fpr, m.model_fpr), np.minimum(tpr, m.model_tpr), "criterion", width=3, when=playing)
    roc_point(roc, m)
    area_label(roc)
    roc.label("chance", 0.62, 0.62, "muted", side="below-right")

    rate_readouts(fig, m.model_fpr, m.model_tpr)
    fig.readout("auc", m.auc, "area (AUC)")
    fig.readout("bias", m.bias, "bias", ".2f", "criterion", when=m.family == "gaussian")
    fig.readout("beta", m.beta, "height ratio β", ".2f", "criterion")
    fig.number("fnr", m.expected.fnr)
    fig.number("tnr", m.expected.tnr)
    rate_sentence(fig)
