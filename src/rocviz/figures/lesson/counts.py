"""Poisson counts: an integer criterion, an ROC of separate points, and ties."""

import numpy as np

from rocviz.core.poisson import COUNTS
from rocviz.figures import add_figure
from rocviz.figures.parts.bars import mirrored_bars
from rocviz.figures.parts.roc import (
    RATES,
    area_label,
    headroom,
    mirrored_axis,
    operating_point,
    rate_readouts,
    rate_sentence,
    roc_plot,
    say_labels,
)
from rocviz.figures.parts.working import working
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.counts import SpikeCounts


@add_figure("counts", SpikeCounts, "Spikes come in whole numbers")
def counts(fig: Figure, m: SpikeCounts) -> None:
    largest = np.maximum(m.mean_0, m.mean_1)
    last = 10 * np.ceil((largest + 4 * np.sqrt(largest)) / 10)
    top, bottom = (headroom(p, 0.09) for p in (m.counts.p1, m.counts.p0))
    y_axis = mirrored_axis("probability", top, bottom)
    room = -y_axis.low - bottom
    plot = fig.plot("Count distributions", Axis("spike count n", -1.5, last + 1), y_axis, name="distributions")

    k = COUNTS[:61]
    p1, p0 = m.counts.p1[: len(k)], m.counts.p0[: len(k)]
    mirrored_bars(plot, k, 0.84, p1, p0, p1 * (k > m.criterion), p0 * (k > m.criterion))

    keys, between = (-1, last), m.criterion + 0.5
    says = "{criterion:d}: " + RATES
    plot.handle(
        "criterion",
        between,
        drag=lambda x, _: {"criterion": np.floor(x)},
        label="{cut}",
        says=says,
        keys=keys,
    )
    say_labels(plot, between)
    means = [
        ("signal", "mean_1", "s1", "p", top + room / 2, "right left"),
        ("noise", "mean_0", "s0", "n", -bottom - room / 2, "left right"),
    ]
    for layer, name, word, color, y, side in means:
        x = getattr(m, name)
        with fig.layer(layer):
            plot.handle(
                name,
                x,
                y,
                drag=lambda x, _, name=name: {name: np.round(x, 1)},  # type: ignore[misc]
                shape="grip",
                color=color,
            )
            plot.label(f"{{{word}}}, mean {{{name}:.1f}}", x, y, color, side=side)

    fpr, tpr = (rate[::-1] for rate in m.counts.roc)
    roc = roc_plot(fig, fpr, tpr)
    with fig.layer("curve"):
        roc.line(fpr, tpr, width=1, dash="dotted", pin=True)
    with fig.layer("dots"):
        roc.dots(fpr[-62:], tpr[-62:], size=6.5)
    with fig.layer("criterion"):
        operating_point(
            roc,
            m.fpr,
            m.tpr,
            lambda x, y: {"criterion": np.minimum(m.counts.criterion_at(x, y), last)},
            keys=keys,
        )
    area_label(roc)

    with fig.layer("criterion"):
        rate_readouts(fig, m.fpr, m.tpr)
    with fig.layer("area"):
        fig.readout("p_win", m.counts.p_win, "{s1} count is higher")
        working(fig, "auc", lambda win, tie: win + tie / 2, 3, win=(m.counts.p_win, 3), tie=(m.p_tie, 3))
        fig.readout("p_tie", m.p_tie, "counts tie")
        fig.readout("auc", m.auc, "area: higher + ½ ties")
    rate_sentence(fig)
    fig.slider("criterion", *keys, color="criterion")
    with fig.layer("noise"):
        fig.slider("mean_0", format=".1f", color="n")
    with fig.layer("signal"):
        fig.slider("mean_1", format=".1f", color="p")
    with fig.layer("criterion"):
        fig.play("criterion", last, -1)

    fig.step("With {s0} alone, a neuron still fires a few spikes.", hide="signal, criterion, roc, dots, curve, area")
    fig.step("With {s1} it tends to fire more.", show="signal")
    fig.step("A count is a whole number, so the {cut} falls between two bars.", show="criterion, roc")
    fig.step("Each gap gives one point, and there is nothing in between.", show="dots", play=True)
    fig.step(
        "Join the points, and the area is the chance that {s1} gives the higher count, with ties as half.",
        {"criterion": m.criterion},
        show="curve, area",
    )
