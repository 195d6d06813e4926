"""Probit axes straighten a Gaussian ROC, and its slope gives the ratio of the spreads."""

import numpy as np
from scipy.special import ndtr

from rocviz.core.arrays import Array, along_curve
from rocviz.figures import add_figure
from rocviz.figures.parts.detection import (
    at_criterion,
    axis_ends,
    criterion_slider,
    density_plot,
    detection_roc,
    model_controls,
)
from rocviz.figures.parts.roc import RATES, rate_readouts, rate_sentence, zroc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.recorder import Updates
from rocviz.state.detection import Detection


@add_figure("zroc", Detection, "Unequal spread, on probit axes", sd_ratio=1.5)
def zroc(fig: Figure, m: Detection) -> None:
    responses, gaussian = m.responses, m.family == "gaussian"
    density_plot(fig, m, detailed=False)
    roc = detection_roc(fig, m)
    roc.label("AUC {auc:.3f}", 0.45, 0.03)  # not in the corner, where the curve of equal bias ends
    plot = zroc_plot(fig)

    def probits(c: Array) -> tuple[Array, Array]:
        return np.clip(responses.noise.z(c), -20, 20), np.clip(responses.signal.z(c), -20, 20)

    def drag(x: Array, y: Array) -> Updates:
        return at_criterion(along_curve(x, y, *probits(responses.cuts), responses.cuts))

    z_fpr, z_tpr = probits(m.criterion)
    plot.line(*probits(responses.cuts[::4]), pin=True)
    plot.handle(
        "z-point",
        z_fpr,
        z_tpr,
        drag=drag,
        label="Point on the zROC",
        says=RATES,
        keys=axis_ends(m),
        reverse=True,
    )

    # Through the point: where an observer of equal spreads would go with the same d′, and with the same bias.
    along = np.linspace(-6, 6, 49)
    for sign, color, dash in [(1, "p", "dashed"), (-1, "criterion", "dotted")]:
        x, y = z_fpr + along, z_tpr + sign * along
        plot.line(x[[0, -1]], y[[0, -1]], color, width=1.25, dash=dash, when=gaussian)
        roc.line(ndtr(x), ndtr(y), color, width=1.25, dash=dash, when=gaussian)
    plot.label("same d′", z_fpr + 1.5, z_tpr + 1.5, "p", side="above-left left below-right", when=gaussian)
    plot.label("same bias", z_fpr + 2.4, z_tpr - 2.4, "criterion", side="right below-left above-right", when=gaussian)

    rate_readouts(fig, m.model_fpr, m.model_tpr)
    fig.readout("auc", m.auc, "area (AUC)")
    straight = m.family in ("gaussian", "log-normal")  # taking logarithms leaves an ROC as it is
    fig.readout("slope", 1 / m.sd_ratio if straight else np.nan, "slope of the zROC", ".2f", when=straight)
    apparent = responses.signal.z(m.criterion) - responses.noise.z(m.criterion)
    fig.readout("apparent_d_prime", apparent, "z(TPR) − z(FPR)", ".2f", "p")
    fig.readout("bias", m.bias, "bias", ".2f", "criterion", when=gaussian)
    rate_sentence(fig)
    criterion_slider(fig, m)
    model_controls(fig, m, unfolded=("sd_ratio", "family"))
