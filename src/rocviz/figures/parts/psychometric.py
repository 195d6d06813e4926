"""The plot of item curves, and the controls, that the figures on `Psychometric` share."""

import numpy as np

from rocviz.core.arrays import Array, on_new_axis
from rocviz.core.items import PER_CLASS
from rocviz.core.psychometric import with_guess_and_lapse
from rocviz.figures.parts.roc import RATES, SHARES, operating_point, roc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.psychometric import LEVELS, Psychometric

Curve = tuple[Array, Array]

CLASSES = [("noise", slice(None, PER_CLASS), "fp", "diamond"), ("signal", slice(PER_CLASS, None), "tp", "circle")]
"""Each class's layer, items, colour and marker."""

# Each curve gets its points where it bends, in noise units from its threshold, so a steep one stays smooth.
_BENDS = np.array([0.35, 0.65, 0.95, 1.25, 1.55, 1.9, 2.3, 3, 1e4])
_BENDS = np.concatenate([-_BENDS[::-1], _BENDS])


def at_level(name: str, level: Array) -> Updates:
    return {name: np.clip(level, *LEVELS)}


def item_plot(fig: Figure, m: Psychometric) -> Plot:
    """One psychometric curve for each item, with its threshold marked, and the stimulus line."""
    items = m.items
    plot = fig.plot(
        "Psychometric curves", Axis("stimulus x", *LEVELS), Axis("chance of a yes", -0.12, 1.14, SHARES), name="items"
    )
    levels = np.clip(items.thresholds + on_new_axis(_BENDS) * m.sigma / items.sensitivities, *LEVELS)
    curves, halfway = items.p_yes(levels), with_guess_and_lapse(0.5, m.guess, m.lapse)
    thresholds = np.where((items.thresholds >= LEVELS[0]) & (items.thresholds <= LEVELS[1]), items.thresholds, np.nan)
    for layer, members, color, _ in CLASSES:
        with fig.layer(layer):
            plot.line(levels.T[members], curves.T[members], color, width=1, alpha=0.75)
    for layer, members, color, marker in CLASSES:
        with fig.layer(layer, "thresholds"):
            plot.dots(thresholds[members], halfway, color, size=7.5 if marker == "diamond" else 5.5, marker=marker)

    fig.number("c_eff", m.effective_criterion)
    says = "{stimulus:.2f}, effective criterion {c_eff:.2f+}: " + RATES
    plot.handle("stimulus", m.stimulus, drag=lambda x, _: at_level("stimulus", x), says=says)
    with fig.layer("stimulus"):
        plot.label("effective\ncriterion {c_eff:.2f+}", m.stimulus, plot.y.high, "criterion", side="right left")
    # Each class is named on its outermost curve: high on the first to rise, and low on the last.
    bend = m.sigma / items.sensitivities
    first = np.clip(np.min((items.thresholds + bend)[PER_CLASS:]), *LEVELS)
    last = np.clip(np.max((items.thresholds - bend / 2)[:PER_CLASS]), *LEVELS)
    highest, lowest = np.max(items.p_yes(first)[PER_CLASS:]), np.min(items.p_yes(last)[:PER_CLASS])
    with fig.layer("signal"):
        plot.label("● {s1} items", first, highest, "p", side="above-left left above below-right")
    with fig.layer("noise"):
        plot.label("◆ {s0} items", last, lowest, "n", side="below-right right below below-left")
    return plot


def _name_curve(plot: Plot, text: str, color: str, curve: Curve, other: Curve, reach: Array) -> None:
    """Label an ROC where FPR + TPR = `reach`. If the other curve is in the way, a leader carries the label past it."""
    x, other_x = (np.interp(reach, fpr + tpr, fpr) for fpr, tpr in (curve, other))
    blocked = (other_x > x - 0.005) & (other_x < x + 0.17)
    end = np.where(blocked, other_x + 0.04, x)
    plot.segments(x, reach - x, end, reach - end, color, when=blocked)
    plot.dots(x, reach - x, color, size=4, when=blocked)
    plot.label(text, end, reach - end, color, side="below-right right below above-left")


def swept_roc(fig: Figure, m: Psychometric, shaded: bool = True) -> Plot:
    """The swept and latent curves together, with the operating point on the swept one."""
    plot = roc_plot(fig, *(m.population.swept_roc if shaded else ()))
    fpr, tpr = m.population.latent_roc
    with fig.layer("latent-curve"):
        plot.line(fpr, tpr, "p", width=1.5, dash="dashed")
    with fig.layer("curve"):
        plot.line(*m.population.swept_roc, pin=True)

    def drag(x: Array, y: Array) -> Updates:
        return at_level("stimulus", m.population.level_at(x, y))

    along, latent, swept = m.fpr + m.tpr, m.population.latent_roc, m.population.swept_roc
    with fig.layer("latent-curve"):
        _name_curve(plot, "latent", "p", latent, swept, np.where((along > 0.85) & (along < 1.3), 0.7, 1.02))
    with fig.layer("curve"):
        _name_curve(plot, "swept", "total", swept, latent, np.where((along >= 1.3) | (along < 0.2), 0.65, 1.55))
    with fig.layer("stimulus"):
        operating_point(plot, m.fpr, m.tpr, drag, reverse=False)
    return plot


def area_readouts(fig: Figure, m: Psychometric) -> None:
    with fig.layer("latent-curve"):
        fig.readout("auc_latent", m.auc_latent, "latent AUC", color="p")
    with fig.layer("area"):
        fig.readout("auc_swept", m.auc_swept, "swept AUC")
    fig.number("pooled_sd", m.population.pooled_sd)


def guess_and_lapse(fig: Figure) -> None:
    fig.slider("guess", folded=True)
    fig.slider("lapse", folded=True)
