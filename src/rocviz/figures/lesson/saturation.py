"""Far from the criterion every item gives the same answer, although their latents differ."""

import numpy as np

from rocviz.figures import add_figure
from rocviz.figures.parts.psychometric import (
    CLASSES,
    area_readouts,
    at_level,
    guess_and_lapse,
    item_plot,
    swept_roc,
)
from rocviz.figures.parts.roc import SHARES, rate_readouts
from rocviz.figures.parts.working import working
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.psychometric import Psychometric


def _answers_by_latent(fig: Figure, m: Psychometric) -> None:
    latents, p = m.items.latents, m.items.p_yes(m.stimulus)
    x_axis = Axis("latent μ", np.floor(np.min(latents) - 0.2), np.ceil(np.max(latents) + 0.2))
    plot = fig.plot("Answers by latent", x_axis, Axis("chance of a yes at this x", -0.12, 1.14, SHARES), name="answers")
    for layer, members, color, marker in CLASSES:
        with fig.layer(layer):
            plot.segments(latents[members], -0.12, latents[members], 1.02, color, alpha=0.6, when=m.read_latent)
            plot.dots(
                latents[members],
                p[members],
                color,
                size=10 if marker == "diamond" else 7,
                marker=marker,
                alpha=0.85,
            )
    middle = (x_axis.low + x_axis.high) / 2
    with fig.layer("one-level"):
        plot.label("answers: AUC {auc_one_level:.2f}", middle, 1.14, "criterion", side="below", when=~m.read_latent)
    with fig.layer("latent-curve"):
        plot.label("latents: AUC {auc_latent:.2f}", middle, 1.14, "p", side="below", when=m.read_latent)


@add_figure("saturation", Psychometric, "When every answer is the same", stimulus=-2.0)
def saturation(fig: Figure, m: Psychometric) -> None:
    item_plot(fig, m)
    _answers_by_latent(fig, m)
    roc = swept_roc(fig, m, shaded=False)
    with fig.layer("stimulus", "one-level"):
        roc.area([0, m.fpr, 1, 1], [0, m.tpr, 1, 0], "criterion", alpha=0.12, when=~m.read_latent)
        roc.line([0, m.fpr, 1], [0, m.tpr, 1], "criterion", width=1.5, when=~m.read_latent)
    fpr, tpr = m.population.latent_roc
    with fig.layer("latent-curve"):
        roc.area(np.append(fpr, 1), np.append(tpr, 0), "tp", alpha=0.16, when=m.read_latent)

    floor, ceiling = m.items.saturated(m.stimulus)
    with fig.layer("stimulus"):
        rate_readouts(fig, m.fpr, m.tpr)
    with fig.layer("stimulus", "one-level"):
        fig.readout("auc_one_level", m.auc_one_level, "AUC of the answers", color="criterion")
    area_readouts(fig, m)
    with fig.layer("stimulus", "saturated"):
        fig.readout("items_floor", floor, "items at the floor", "d")
        fig.readout("items_ceiling", ceiling, "at the ceiling", "d")
        working(fig, "answers", lambda tpr, fpr: (1 + tpr - fpr) / 2, 2, tpr=(m.tpr, 2), fpr=(m.fpr, 2))
        fig.number("items_stuck", floor + ceiling)
    fig.sentence("Here {items_stuck:d} of 24 items are saturated, and the answers have an AUC of {auc_one_level:.2f}.")
    fig.sentence("Read directly, their latents have an AUC of {auc_latent:.2f}.", when=m.read_latent)

    fig.slider("stimulus", color="criterion")
    fig.slider("d_prime", color="p")
    straddling = {**at_level("stimulus", np.round(m.criterion - m.d_prime / 2, 3)), "read_latent": False}
    fig.button("straddle", "Move the stimulus", straddling)
    fig.button("latent", "Read the latent", {"read_latent": ~m.read_latent}, pressed=m.read_latent)
    fig.slider("criterion", color="criterion", folded=True)
    for name in ("sigma", "s", "heterogeneity"):
        fig.slider(name, folded=True)
    guess_and_lapse(fig)

    fig.step(
        "This stimulus is far from most items’ thresholds.",
        hide="answers, saturated, roc, one-level, area, latent-curve, straddle, latent",
    )
    fig.step("So nearly all give the same answer, although their latent strengths differ.", show="answers, saturated")
    fig.step("These answers can hardly tell the two classes apart.", show="roc, one-level, area")
    fig.step("One way out: move the stimulus to where the items disagree.", straddling, show="straddle", seconds=2)
    fig.step(
        "The other: read the latent strengths directly, at any stimulus.",
        {"stimulus": m.stimulus, "read_latent": True},
        show="latent-curve, latent",
    )
