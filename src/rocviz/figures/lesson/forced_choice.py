"""Pairs of responses, drawn one by one: the share that s₁ wins converges to the AUC."""

import numpy as np

from rocviz.core import forced_choice
from rocviz.core.arrays import Array
from rocviz.core.forced_choice import MOST_TRIALS, TRIAL
from rocviz.figures import add_figure
from rocviz.figures.parts.detection import axis_ends, model_controls, separation_handle
from rocviz.figures.parts.roc import SHARES
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.detection import Detection

_DECADES = {np.log10(n): str(n) for n in (1, 3, 10, 30, 100, 300, 1000)}
_DRAWN = np.unique(np.geomspace(1, MOST_TRIALS, 250).round().astype(int))
"""The trials at which the running share is drawn: all of the early ones, then about one to a pixel."""


def _pairs(fig: Figure, m: Detection) -> None:
    low, high = axis_ends(m)
    axes = Axis("{response} to {s0}", low, high), Axis("{response} to {s1}", low, high)
    plot = fig.plot("Pairs of responses", *axes, square=True, name="pairs")
    with fig.layer("diagonal"):
        plot.line([low, high], [low, high], "rule", width=1, dash="dashed")
    leads = np.array([-1, 1]) * m.head_start
    with fig.layer("head_start"):
        plot.segments(low, low + leads, high, high + leads, "criterion", dash="dotted", when=m.head_start != 0)
    trials, so_far = m.experiment, m.trials >= TRIAL
    n0, n1 = np.clip(trials.n0, low, high), np.clip(trials.n1, low, high)
    with fig.layer("dots"):
        plot.dots(np.where(so_far & trials.correct, n0, np.nan), n1, "tp", size=4, marker="square", alpha=0.55)
        plot.dots(np.where(so_far & ~trials.correct, n0, np.nan), n1, "fp", size=7, marker="diamond", alpha=0.8)
        latest = m.trials - 1
        plot.dots(n0[latest], n1[latest], "criterion", size=11, hollow=True, alpha=0.9)
        fig.number("n0", trials.n0[latest])
        fig.number("n1", trials.n1[latest])
    with fig.layer("separation"):
        separation_handle(plot, m, low, m.responses.family.anchor(m.d_prime), vertical=True)
    with fig.layer("diagonal"):
        plot.label("{s1} wins", low, high, "p", side="below-right")
        plot.label("{s0} wins", high, low, "n", side="above-left")


def _running_share(fig: Figure, m: Detection, expected: Array) -> None:
    plot = fig.plot(
        "Running share correct",
        Axis("trials", -0.04, 3.04, _DECADES),
        Axis("share correct", -0.02, 1.1, SHARES),
        name="running-share",
    )
    j = np.geomspace(1, MOST_TRIALS, 40)
    reach = 1.96 * forced_choice.standard_error(expected, j)
    band = np.clip(np.append(expected + reach, np.flip(expected - reach)), 0, 1)
    with fig.layer("area", "band"):
        plot.area(np.log10(np.append(j, j[::-1])), band, "rule", alpha=0.16)
    with fig.layer("chance"):
        plot.line([0, 3], 0.5, "rule", width=1, dash="dashed")
    with fig.layer("area"):
        plot.line([0, 3], m.auc, "p", width=1.5)
    with fig.layer("head_start"):
        plot.line([0, 3], expected, "criterion", width=1.5, dash="dotted", when=m.head_start != 0)
    drawn = np.minimum(_DRAWN, m.trials)
    with fig.layer("share"):
        plot.line(np.log10(drawn), m.experiment.running_share[drawn - 1], pin=True)
        x = np.log10(m.trials)
        plot.dots(x, m.percent_correct, size=8)
        says = "trial {trials:d}, {percent_correct:.0%} correct"
        plot.handle("trials", x, drag=lambda x, _: {"trials": 10**x}, says=says)
        plot.label("{percent_correct:.0%} of {trials:d}", x, 1.1, "criterion", side="right left")
    with fig.layer("area"):
        plot.label("AUC", 3, m.auc, "p", side="above-left below-left")
    with fig.layer("chance"):
        plot.label("chance", 3, 0.5, "muted", side="below-left above-left")
    with fig.layer("area", "band"):
        plot.label("95% band", 0.05, np.clip(expected - 0.3, 0.1, 1), "muted", side="right")


@add_figure("forced-choice", Detection, "Which of the two was the signal?")
def forced_choice_figure(fig: Figure, m: Detection) -> None:
    expected = forced_choice.expected_share(m.responses, m.head_start)
    _pairs(fig, m)
    _running_share(fig, m, expected)

    with fig.layer("share"):
        fig.readout("percent_correct", m.percent_correct, "correct so far", ".1%")
    with fig.layer("area"):
        fig.readout("expected_correct", expected, "in the long run", ".1%")
        fig.readout("auc", m.auc, "area under the ROC", color="p")
    fig.number("standard_error", forced_choice.standard_error(expected, m.trials))
    fig.sentence("By simulated trial {trials:d}, {percent_correct:.1%} are correct, against an AUC of {auc:.3f}.")

    fig.slider("trials", log=True, color="criterion")
    model_controls(fig, m)
    fig.slider("head_start")
    fig.button("step", "One more", {"trials": m.trials + 1}, glide=False)
    fig.play("trials", 1, MOST_TRIALS, seconds=10, log=True)

    fig.step(
        "One trial gives two responses, one to {s0} and one to {s1}. Pick the larger.",
        {"trials": 1},
        hide="diagonal, running-share, share, area, head_start",
    )
    fig.step(
        "Above the diagonal {s1} gave the larger one, so the pick is correct.",
        {"trials": 10},
        show="diagonal",
        seconds=2,
    )
    fig.step("Keep count of the share that is correct. Where will it settle?", show="running-share, share")
    fig.step("A thousand simulated trials.", play=True)
    fig.step("It settles on the area under the ROC curve.", show="area, head_start")
