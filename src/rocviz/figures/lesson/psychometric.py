"""Sweeping a stimulus over many items traces an ROC; unequal sensitivities break its link to the latents."""

import numpy as np

from rocviz.figures import add_figure
from rocviz.figures.parts.psychometric import area_readouts, at_level, guess_and_lapse, item_plot, swept_roc
from rocviz.figures.parts.roc import rate_readouts, rate_sentence
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Plot
from rocviz.state.psychometric import LEVELS, Psychometric


def _crossings(fig: Figure, plot: Plot, m: Psychometric) -> None:
    """The two levels that τ compares, and a ring wherever two curves cross between them."""
    uneven = m.heterogeneity > 0
    reversed_pairs, (level, p) = m.items.reversed_pairs(m.stimulus_a, m.stimulus_b), m.items.crossings
    in_view = reversed_pairs & (level >= LEVELS[0]) & (level <= LEVELS[1])
    plot.dots(np.where(in_view, level, np.nan), p, size=3.5, marker="square", alpha=0.75, when=uneven)
    fig.number("crossings", np.sum(reversed_pairs))
    for letter in "ab":
        name = f"stimulus_{letter}"
        x = getattr(m, name)
        plot.segments(x, -0.06, x, 1.02, dash="dotted", when=uneven)
        plot.handle(
            name,
            x,
            -0.06,
            drag=lambda x, _, name=name: at_level(name, x),  # type: ignore[misc]
            says=f"{{{name}:.2f}}: τ {{tau:.2f}}",
            shape="grip",
            color="total",
            when=uneven,
        )
        plot.label(letter, x, -0.06, side="right left", when=uneven)


@add_figure("psychometric", Psychometric, "The same sweep, from the stimulus side")
def psychometric(fig: Figure, m: Psychometric) -> None:
    plot = item_plot(fig, m)
    with fig.layer("crossings"):
        _crossings(fig, plot, m)
    swept_roc(fig, m)

    with fig.layer("stimulus"):
        rate_readouts(fig, m.fpr, m.tpr)
    area_readouts(fig, m)
    with fig.layer("crossings"):
        fig.readout("tau", m.tau, "Kendall’s τ, from a to b", ".2f")
    rate_sentence(fig, "This stimulus")

    fig.slider("criterion", color="criterion")
    fig.slider("d_prime", color="p")
    for name in ("sigma", "s", "heterogeneity"):
        fig.slider(name)
    with fig.layer("stimulus"):
        fig.play("stimulus", *LEVELS)
    fig.slider("stimulus", color="criterion", folded=True)
    fig.slider("stimulus_a", folded=True)
    fig.slider("stimulus_b", folded=True)
    guess_and_lapse(fig)

    fig.step(
        "Each curve is one {s0} item: the stronger the stimulus, the likelier a yes.",
        hide="signal, stimulus, roc, curve, area, latent-curve, crossings, heterogeneity",
    )
    fig.step("The {s1} items tend to rise sooner.", show="signal")
    fig.step("One stimulus gives a rate for each class, and so one point.", show="stimulus, roc")
    fig.step("Sweep the stimulus, and the point traces an ROC curve.", show="curve", play=True)
    fig.step(
        "Trial noise keeps it under the ROC curve of the items’ latent strengths.",
        {"stimulus": m.stimulus},
        show="area, latent-curve",
    )
    fig.step(
        "Let the stimulus push the items unequally. Their curves cross, and the swept curve sinks.",
        {"heterogeneity": np.minimum(m.heterogeneity + 0.5, 1)},
        show="crossings, heterogeneity",
        seconds=2,
    )
