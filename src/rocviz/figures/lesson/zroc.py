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
    with fig.layer("area"):
        roc.label("AUC {auc:.3f}", 0.45, 0.03)  # not in the corner, where the curve of equal bias ends
    plot = zroc_plot(fig)

    def probits(c: Array) -> tuple[Array, Array]:
        return np.clip(responses.noise.z(c), -20, 20), np.clip(responses.signal.z(c), -20, 20)

    def drag(x: Array, y: Array) -> Updates:
        return at_criterion(along_curve(x, y, *probits(responses.cuts), responses.cuts))

    z_fpr, z_tpr = probits(m.criterion)
    with fig.layer("z-curve"):
        plot.line(*probits(responses.cuts[::4]), pin=True)
    with fig.layer("criterion", "point"):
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
    for layer, sign, color, dash in [("same-d-prime", 1, "p", "dashed"), ("same-bias", -1, "criterion", "dotted")]:
        x, y = z_fpr + along, z_tpr + sign * along
        with fig.layer("criterion", layer):
            plot.line(x[[0, -1]], y[[0, -1]], color, width=1.25, dash=dash, when=gaussian)
            roc.line(ndtr(x), ndtr(y), color, width=1.25, dash=dash, when=gaussian)
    with fig.layer("criterion", "same-d-prime"):
        plot.label("same d′", z_fpr + 1.5, z_tpr + 1.5, "p", side="above-left left below-right", when=gaussian)
    with fig.layer("criterion", "same-bias"):
        plot.label(
            "same bias", z_fpr + 2.4, z_tpr - 2.4, "criterion", side="right below-left above-right", when=gaussian
        )

    with fig.layer("criterion"):
        rate_readouts(fig, m.model_fpr, m.model_tpr)
    with fig.layer("area"):
        fig.readout("auc", m.auc, "area (AUC)")
    straight = m.family in ("gaussian", "log-normal")  # taking logarithms leaves an ROC as it is
    with fig.layer("z-curve"):
        fig.readout("slope", 1 / m.sd_ratio if straight else np.nan, "slope of the zROC", ".2f", when=straight)
    apparent = responses.signal.z(m.criterion) - responses.noise.z(m.criterion)
    with fig.layer("criterion", "same-d-prime"):
        fig.readout("apparent_d_prime", apparent, "z(TPR) − z(FPR)", ".2f", "p")
    with fig.layer("criterion", "same-bias"):
        fig.readout("bias", m.bias, "bias", ".2f", "criterion", when=gaussian)
    rate_sentence(fig)
    criterion_slider(fig, m)
    model_controls(fig, m, unfolded=("sd_ratio", "family"))

    fig.step(
        "With equal spreads, the ROC curve is symmetric.",
        {"sd_ratio": 1.0},
        hide="zroc, z-curve, same-d-prime, same-bias",
    )
    fig.step("Stretch both axes into z-scores, and it becomes a line of slope 1.", show="zroc, z-curve")
    fig.step(
        "Widen {s1}. The curve leans, and the line tilts: its slope is the ratio of the spreads.",
        {"sd_ratio": 2.0},
        pin=True,
        seconds=2,
    )
    fig.step("The usual d′ assumes a slope of 1, like the line marked “same d′”.", show="same-d-prime")
    fig.step(
        "So it changes with the {cut}, although the two distributions stay put.",
        {"criterion": m.criterion + 1.25},
        show="same-bias",
        seconds=2,
    )
