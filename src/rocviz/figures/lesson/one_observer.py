"""As the stimulus grows the distributions part, and one observer's psychometric functions are traced."""

import numpy as np

from rocviz.core import gaussian
from rocviz.core.arrays import Array
from rocviz.figures import add_figure
from rocviz.figures.parts.detection import split_density
from rocviz.figures.parts.roc import SHARES, headroom, mirrored_axis
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.plotting.recorder import Updates
from rocviz.state.one_observer import STIMULI, OneObserver

_RESPONSES = (-4, 8)
_SAYS = "{stimulus:.2f}: yes {p_yes:.0%}, right choices {p_correct:.0%}"


def _at_stimulus(x: Array, _: Array) -> Updates:
    return {"stimulus": np.clip(x, *STIMULI)}


def _densities(fig: Figure, m: OneObserver) -> None:
    offset = m.sigma * np.linspace(-4, 4, 49)
    y = gaussian.density(offset, 0, m.sigma)
    top = headroom(y, 0.41)
    axes = Axis("{response} n", *_RESPONSES), mirrored_axis("density", top, top)
    plot, c, bracket = fig.plot("Response distributions", *axes, name="densities"), m.criterion, 1.08 * top
    with fig.layer("noise"):
        plot.line(offset, -y, "n", dash="dashed")
        plot.segments(0, -np.max(y), 0, bracket, "rule", dash="dotted")
        split_density(plot, offset, -y, c, -gaussian.density(c, 0, m.sigma), "tn", "fp")
    with fig.layer("signal"):
        plot.line([0, 0, m.stimulus, m.stimulus], bracket * np.array([0.96, 1, 1, 0.96]), "p", width=1)
        plot.line(m.stimulus + offset, y, "p")
        split_density(plot, m.stimulus + offset, y, c, gaussian.density(c, m.stimulus, m.sigma), "fn", "tp")

        plot.handle("stimulus", m.stimulus, bracket, drag=_at_stimulus, says=_SAYS, shape="grip", color="p")
    plot.handle(
        "criterion",
        c,
        drag=lambda x, _: {"criterion": x},
        label="{cut}",
        says="{criterion:.2f}: yes {p_yes:.0%}, {fpr} {fpr:.0%}",
    )
    with fig.layer("criterion"):
        plot.label("← say no", c, plot.y.high, "criterion", side="left below-left")
        plot.label("say yes →", c, plot.y.high, "criterion", side="right below-right")
    with fig.layer("signal"):
        plot.label("x = {stimulus:.2f}", m.stimulus, bracket, "p", side="right above left")
        crowded = (c > m.stimulus) & (c < m.stimulus + 3.5)  # the line would cross a label on the right flank
        plot.label("stimulus", m.stimulus + offset[30], y[30], "p", side="above-right", when=np.logical_not(crowded))
        plot.label("stimulus", m.stimulus + offset[18], y[18], "p", side="above-left", when=crowded)
    with fig.layer("noise"):
        plot.label("blank", offset[19], -y[19], "n", side="below-left left below")


def _functions(fig: Figure, m: OneObserver) -> None:
    """Each curve is bold as far as the stimulus has come, and faint beyond."""
    observer, (low, high) = m.observer, STIMULI
    y_axis = Axis("probability", 0, 1.16, SHARES)
    plot = fig.plot("Psychometric functions", Axis("stimulus x", low - 0.1, high + 0.1), y_axis, name="functions")
    x, at = np.linspace(low, high, 81), np.clip(m.stimulus, low, high)
    with fig.layer("forced-choice"):
        plot.line(x, observer.auc(x), width=1.25, dash="dotted", when=m.lapse > 0)
    curves = [
        (observer.p_correct, m.choice_threshold, 0.75, "total", "diamond", 11, "forced-choice"),
        (observer.p_yes, m.yes_threshold, 0.5, "tp", "circle", 8, "yes-no"),
    ]
    for function, threshold, level, color, marker, size, task in curves:
        with fig.layer(task, "whole-curves"):
            plot.line(x, function(x), color, width=1.25, alpha=0.45, pin=True)
        in_view = (threshold >= low) & (threshold <= high)
        with fig.layer(task, "thresholds"):
            plot.line([low - 0.1, threshold, threshold], [level, level, 0], color, width=1, dash="dashed", when=in_view)
            plot.dots(threshold, level, color, size=size - 1, marker=marker, hollow=True, when=in_view)
    with fig.layer("yes-no"):
        plot.dots(0, m.fpr, "fp", size=8)
    for function, _, _, color, marker, size, task in curves:
        with fig.layer(task):
            plot.line(np.minimum(x, at), np.where(x < at, function(x), function(at)), color, width=2.5)
            plot.dots(at, function(at), color, size=size, marker=marker, when=at == m.stimulus)

    plot.handle("level", m.stimulus, drag=_at_stimulus, says=_SAYS, color="p")
    bend = np.clip(1.8 * m.sigma, low, high)
    with fig.layer("forced-choice"):
        plot.label("right in\nforced choice", bend, observer.p_correct(bend), side="above-left above")
    bend = np.clip(m.criterion + 0.7 * m.sigma, low, high - 0.3)
    with fig.layer("yes-no"):
        plot.label("says yes", bend, observer.p_yes(bend), "tp", side="below-right below above-left")
    with fig.layer("forced-choice"):
        plot.label("AUC", high, observer.auc(high), side="above-left", when=m.lapse > 0)
    plot.label("{yes_threshold:.2f}", m.yes_threshold, 0, "tp", side="above-right above-left")
    plot.label("{choice_threshold:.2f}", m.choice_threshold, 0.6, side="right left")


@add_figure("one-observer", OneObserver, "One observer, two psychometric functions")
def one_observer(fig: Figure, m: OneObserver) -> None:
    _densities(fig, m)
    _functions(fig, m)

    with fig.layer("yes-no"):
        fig.readout("p_yes", m.p_yes, "says yes", color="tp")
        fig.readout("fpr", m.fpr, "yes to a blank", color="fp")
        with fig.layer("thresholds"):
            fig.readout("yes_threshold", m.yes_threshold, "50% yes at", ".2f", "tp")
    with fig.layer("forced-choice"):
        fig.readout("p_correct", m.p_correct, "right choices")
        with fig.layer("thresholds"):
            fig.readout("choice_threshold", m.choice_threshold, "75% right at", ".2f")
        fig.readout("auc", m.auc, "area (AUC)")
    fig.sentence(
        "This stimulus gets a yes {p_yes:.0%} of the time, and is picked over a blank {p_correct:.0%} of the time."
    )

    fig.slider("criterion", color="criterion")
    fig.slider("sigma")
    fig.slider("lapse")
    fig.play("stimulus", *STIMULI)
    fig.slider("stimulus", color="p", folded=True)

    later = "functions,forced-choice,whole-curves,thresholds"
    fig.step("With no stimulus, the observer seldom says yes.", {"stimulus": 0}, hide=later)
    fig.step("A stronger stimulus gets more yeses: a psychometric function.", show="functions", play=True)
    fig.step("Its threshold is where half the answers are yes.", {"stimulus": 2}, show="whole-curves,thresholds")
    fig.step(
        "Forced to pick the stimulus from a blank, they trace another curve.", {"stimulus": 5}, show="forced-choice"
    )
    fig.step("A stricter {cut} moves one threshold, and not the other.", {"criterion": 3.5}, pin=True, seconds=2)
    fig.step("More noise flattens both curves.", {"sigma": 1.8}, pin=True, seconds=2)
    fig.step("Lapses lower both ceilings.", {"lapse": 0.1}, pin=True, seconds=2)
