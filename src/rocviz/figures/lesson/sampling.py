"""Sample after sample: their ROCs scatter about the true one, and their intervals catch its area or miss it."""

import numpy as np
from scipy.special import ndtri

from rocviz.core import gaussian
from rocviz.core.arrays import Array, Vector, on_new_axis, padded
from rocviz.core.sampling import MOST_CASES
from rocviz.figures import add_figure
from rocviz.figures.parts.roc import SHARES, roc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.plotting.recorder import Updates
from rocviz.state.sampling import KEPT, Sampling


def _at_separation(d_prime: Array) -> Updates:
    return {"d_prime": np.clip(d_prime, 0, 3)}


def _curves(fig: Figure, m: Sampling, drawn: Vector) -> None:
    plot = roc_plot(fig, grid=False)
    fpr, tpr = m.samples.roc(20, slice(1, None))
    # Small samples share the lines of one coarse grid, so each is moved by a fraction of a step to stay visible.
    nudge = on_new_axis(np.where(drawn, (1 + 7 * m.samples.runs % KEPT) / KEPT, np.nan)[1:])
    across, down = nudge * 0.3 / np.maximum(m.negatives, 10), nudge * 0.3 / np.maximum(m.positives, 10)
    with fig.layer("earlier"):
        plot.line(fpr + across, tpr - down, "rule", width=1, alpha=0.5)
    c = m.d_prime / 2 + np.linspace(4.5, -4.5, 49)
    true_fpr, true_tpr = padded(0, gaussian.tail(c, 0, 1), 1), padded(0, gaussian.tail(c, m.d_prime, 1), 1)
    with fig.layer("truth"):
        plot.line(true_fpr, true_tpr, "p", width=2.5, pin=True)
    with fig.layer("sample"):
        plot.line(*m.samples.roc(MOST_CASES, slice(1)), width=2, pin=True)
    for name, text, y, color, ink, width in [
        ("truth", "true curve", 0.21, "p", "p", 2.5),
        ("sample", "sample {run:d}", 0.135, "total", "total", 2),
        ("earlier", "earlier samples", 0.06, "rule", "muted", 1),
    ]:
        with fig.layer(name):
            plot.segments(0.89, y, 0.96, y, color, width=width)
            plot.label(text, 0.89, y, ink, side="left")


def _intervals(fig: Figure, m: Sampling, drawn: Vector, missed: Vector) -> None:
    """The samples stack up from the bottom. Once there are enough, the oldest leaves as a new one comes."""
    (low, high), runs, last = m.samples.auc_ci95, m.samples.runs, np.maximum(m.run, KEPT)
    left = np.where(m.auc > 0.75, 0.25, 0)
    y_axis = Axis("sample", last - KEPT + 0.2, last + 3.4, grid=False)
    plot = fig.plot(
        "Intervals of the AUC", Axis("AUC, with its 95% interval", left, 1, SHARES), y_axis, name="intervals"
    )
    latest = np.arange(KEPT) == 0
    for chosen, color, width, marker, size in [
        (drawn & ~missed & ~latest, "rule", 1.5, "circle", 5),
        (~missed & latest, "total", 2.5, "circle", 7),
        (missed, "fp", 2.5, "diamond", 10),
    ]:
        y = np.where(chosen, runs, np.nan)
        plot.segments(low, y, high, y, color, width=width)
        plot.dots(np.where(m.samples.auc >= left, m.samples.auc, np.nan), y, color, size=size, marker=marker)

    with fig.layer("truth"):
        plot.handle(
            "d_prime",
            m.auc,
            drag=lambda x, _: _at_separation(np.sqrt(2) * ndtri(x)),
            says="{d_prime:.2f}: true AUC {auc:.3f}",
            color="p",
        )
        plot.label("true AUC {auc:.3f}", m.auc, y_axis.high, "p", side="left right")
        plot.label("◆ misses it", left, last + 0.3, "fp", side="above-right", when=np.any(missed))


@add_figure("sampling", Sampling, "Another sample, another curve")
def sampling(fig: Figure, m: Sampling) -> None:
    low, high = m.samples.auc_ci95
    drawn = m.samples.runs >= np.minimum(m.run, 1)
    missed = drawn & ((low > m.auc) | (high < m.auc))
    _curves(fig, m, drawn)
    _intervals(fig, m, drawn, missed)

    with fig.layer("truth"):
        fig.readout("auc", m.auc, "true AUC", color="p")
    with fig.layer("sample"):
        fig.readout("auc_sample", m.auc_sample, "this sample’s")
    with fig.layer("intervals"):
        fig.readout("auc_low", m.auc_ci95[0], "interval from")
        fig.readout("auc_high", m.auc_ci95[1], "interval to")
        fig.readout("width", np.sum((high - low) * drawn) / np.sum(drawn), "mean width", ".2f")
        fig.number("shown", np.sum(drawn))
    with fig.layer("intervals", "truth"):
        fig.number("caught", np.sum(drawn & ~missed))
    fig.sentence("Simulated sample {run:d} has an AUC of {auc_sample:.2f}, from {auc_low:.2f} to {auc_high:.2f}.")
    fig.sentence("Intervals that catch the true AUC: {caught:d} of the last {shown:d}.")

    fig.slider("positives", color="p")
    fig.slider("negatives", color="n")
    fig.button("step", "Draw another", {"run": m.run + 1}, glide=False)
    fig.play("run", 1, 100, seconds=20)
    fig.slider("d_prime", color="p", folded=True)
    fig.slider("run", folded=True)

    fig.step("A small study finds this curve.", {"run": 1}, hide="truth,earlier,intervals")
    fig.step("The same study again, with other cases.", {"run": 2}, show="earlier")
    fig.step("And again, and again.", {"run": KEPT}, seconds=5)
    fig.step("All are rough guesses at one true curve.", show="truth")
    fig.step("Each study has its own interval. Most catch the true area.", show="intervals")
    fig.step("Many more negatives help a little.", {"negatives": 190}, seconds=1.5)
    fig.step("As many cases, split evenly, help a lot.", {"positives": 100, "negatives": 100}, seconds=1.5)
