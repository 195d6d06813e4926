"""A class as one experiment: everyone's points and curves, and what pooling them does."""

import numpy as np

from rocviz.core import gaussian
from rocviz.core.arrays import ratio
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from rocviz.core.prng import uniform
from rocviz.core.stimuli import LINE_LEVELS
from rocviz.figures import add_figure
from rocviz.figures.parts.observers import MARKERS, SAVED_ROUNDS, line_plot
from rocviz.figures.parts.roc import Drag, roc_plot
from rocviz.plotting.figure import Figure
from rocviz.state.classroom import LEVELS, MAX_OBSERVERS, Classroom
from rocviz.state.observer import CODE_PREFIX, ROUNDS


def _moving(name: str) -> Drag:
    return lambda x, _: {name: x}


def _points(fig: Figure, m: Classroom) -> None:
    everyone, roc = m.everyone, roc_plot(fig)
    for i, (name, table) in enumerate(zip(ROUNDS, everyone.tables, strict=True)):
        # Twelve trials allow few different rates, so each mark is moved a little.
        counters = fig.data(np.arange(MAX_OBSERVERS)) + 2000 * i
        x, y = (0.04 * (uniform(counters + start) - 0.5) for start in (0, 1000))
        with fig.layer("points"):
            roc.dots(table.fpr + x, table.tpr + y, "pn", size=7 + 2 * i, marker=MARKERS[name], alpha=0.55)
    for layer, d_prime, dash in [("mean", m.mean_d_prime, "dashed"), ("pooled", m.pooled_d_prime, "solid")]:
        with fig.layer(layer):
            curve = Responses(FAMILIES["gaussian"], np.nan_to_num(d_prime)).roc
            roc.line(*curve, "p" if layer == "mean" else "total", dash=dash, when=np.isfinite(d_prime))
    with fig.layer("pooled"):
        for (name, marker), table in zip(MARKERS.items(), everyone.pooled_tables, strict=True):
            roc.dots(table.fpr, table.tpr, "criterion", size=14 if marker == "circle" else 19, marker=marker)
            roc.label(name, table.fpr, table.tpr, "criterion", side="below-right above-left")
        roc.label("— pooled", 0.97, 0.03, side="above-left", when=np.isfinite(m.pooled_d_prime))
        fig.readout("pooled_d_prime", m.pooled_d_prime, "pooled d′", ".2f", when=np.isfinite(m.pooled_d_prime))
    with fig.layer("mean"):
        roc.label("- - mean d′", 0.97, 0.12, "p", side="above-left", when=np.isfinite(m.mean_d_prime))
        fig.readout("mean_d_prime", m.mean_d_prime, "mean d′", ".2f", "p", when=np.isfinite(m.mean_d_prime))


def _curves(fig: Figure, m: Classroom) -> None:
    everyone, plot, levels = m.everyone, line_plot(fig, square=False), np.linspace(*LEVELS, 43)
    curves, pooled, some = everyone.curves, everyone.pooled_curve, everyone.fitted > 0
    with fig.layer("curves"):
        plot.line(fig.data(levels), gaussian.below(curves.z(levels), 0, 1), "tp", width=1, alpha=0.4)
        plot.dots(curves.threshold, 0.5, "tp", size=6, alpha=0.6)
        lowest = np.min(np.nan_to_num(curves.threshold, nan=LEVELS[1]))
        plot.label("thresholds", lowest, 0.5, "p", side="above-left left", when=some)
        mean = ratio(np.nansum(curves.threshold), everyone.fitted)
        fig.readout("threshold", mean, "mean threshold (%)", ".1f", "p", when=some)
    with fig.layer("pooled-curve"):
        shares = ratio(pooled.yes, pooled.yes + pooled.no)
        plot.line(LINE_LEVELS, shares, width=3)
        plot.dots(LINE_LEVELS, shares, size=9)
        plot.label("pooled", LINE_LEVELS[-3], np.take(shares, -3), side="below-right right", when=some)
    with fig.layer("saturation"):
        plot.handle("stimulus", m.stimulus, drag=_moving("stimulus"))
        fig.readout(
            "saturated", everyone.saturated(m.stimulus), "saturated at {stimulus:.1f}", "d", "criterion", when=some
        )
    with fig.layer("crossings"):
        for name, letter in [("stimulus_a", "a"), ("stimulus_b", "b")]:
            level = getattr(m, name)
            plot.segments(level, -0.04, level, 1.08, dash="dotted")
            plot.handle(name, level, 1.08, drag=_moving(name), shape="grip", color="total")
            plot.label(letter, level, 1.08, side="left right")
        fig.readout("tau", m.tau, "τ from a to b", ".2f", when=everyone.fitted > 1)


@add_figure("class", Classroom, "The class as one experiment")
def class_(fig: Figure, m: Classroom) -> None:
    fig.readout("observers", m.observers, "observers", "d")
    _points(fig, m)
    _curves(fig, m)
    fig.sentence("No results yet.", when=np.equal(m.observers, 0))
    fig.sentence(
        "Pooled rates give a d′ of {pooled_d_prime:.2f}; each one’s own averages {mean_d_prime:.2f}.",
        when=np.isfinite(m.mean_d_prime),
    )
    fig.sentence("Between levels a and b, the order of the curves has τ = {tau:.2f}.", when=m.everyone.fitted > 1)
    fig.note(
        "Each small mark is one round of one observer, moved a little so that equal ones show.", when=m.observers > 0
    )
    fig.paste("results", "Paste the results, one to a line", CODE_PREFIX, SAVED_ROUNDS)
    fig.confirm_reset("Remove all results?")

    fig.step(
        "Everyone saw the same kind of display, and each chose a {cut} of their own.",
        hide="pooled, mean, psychometric, curves, pooled-curve, saturation, crossings",
    )
    fig.step("Add up all the answers, and each round gives one point.", show="pooled")
    fig.step("Pooling blurs different criteria together, which tends to understate each one’s d′.", show="mean")
    fig.step("In the second task each of you is an item, with a threshold and a slope.", show="psychometric, curves")
    fig.step("The thresholds differ, so the pooled curve is shallower than a typical one.", show="pooled-curve")
    fig.step("The slopes differ too: curves cross, and the order depends on the level.", show="crossings")
    fig.step(
        "Far from the thresholds everyone agrees, although nobody has changed.", {"stimulus": 8}, show="saturation"
    )
