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

CLASSES = [(slice(None, PER_CLASS), "fp", "diamond"), (slice(PER_CLASS, None), "tp", "circle")]
"""Each class's items, colour and marker."""

# Each curve gets its points where it bends, in noise units from its threshold, so a steep one stays smooth.
_BENDS = np.array([0.35, 0.65, 0.95, 1.25, 1.55, 1.9, 2.3, 3, 1e4])
_BENDS = np.concatenate([-_BENDS[::-1], _BENDS])


def at_level(name: str, level: Array) -> Updates:
    return {name: np.round(np.clip(level, *LEVELS), 3)}


def item_plot(fig: Figure, m: Psychometric) -> Plot:
    """One psychometric curve for each item, with its threshold marked, and the stimulus line."""
    items = m.items
    plot = fig.plot("Psychometric curves", Axis("stimulus x", *LEVELS), Axis("chance of a yes", -0.12, 1.14, SHARES))
    levels = np.clip(items.thresholds + on_new_axis(_BENDS) * m.sigma / items.sensitivities, *LEVELS)
    curves, halfway = items.p_yes(levels), with_guess_and_lapse(0.5, m.guess, m.lapse)
    thresholds = np.where((items.thresholds >= LEVELS[0]) & (items.thresholds <= LEVELS[1]), items.thresholds, np.nan)
    for members, color, _ in CLASSES:
        plot.line(levels.T[members], curves.T[members], color, width=1, alpha=0.75)
    for members, color, marker in CLASSES:
        plot.dots(thresholds[members], halfway, color, size=7.5 if marker == "diamond" else 5.5, marker=marker)

    fig.number("c_eff", m.effective_criterion)
    says = "{stimulus:.2f}, effective criterion {c_eff:.2f}: " + RATES
    plot.handle("stimulus", m.stimulus, drag=lambda x, _: at_level("stimulus", x), says=says)
    plot.label("effective criterion {c_eff:.2f}", m.stimulus, plot.y.high, "criterion", side="right left below")
    first, last = np.min(items.thresholds[PER_CLASS:]), np.max(items.thresholds[:PER_CLASS])
    plot.label("● {s1} items", np.clip(first + m.sigma, *LEVELS), 0.84, "p", side="above-left left above")
    plot.label("◆ {s0} items", np.clip(last, *LEVELS), 0.5, "n", side="below-right")
    return plot


def swept_roc(fig: Figure, m: Psychometric, shaded: bool = True) -> Plot:
    """The swept and latent curves together, with the operating point on the swept one."""
    plot = roc_plot(fig, *(m.population.swept_roc if shaded else ()))
    fpr, tpr = m.population.latent_roc
    plot.line(fpr, tpr, "p", width=1.5, dash="dashed")
    plot.line(*m.population.swept_roc, pin=True)

    def drag(x: Array, y: Array) -> Updates:
        return at_level("stimulus", m.population.level_at(x, y))

    operating_point(plot, m.fpr, m.tpr, drag, reverse=False)
    for text, (fpr, tpr), color, reach, side in [
        ("latent", m.population.latent_roc, "p", 1.22, "below-right above-left below above"),
        ("swept", m.population.swept_roc, "total", 1.5, "below-right below"),
    ]:
        plot.label(text, np.interp(reach, fpr + tpr, fpr), np.interp(reach, fpr + tpr, tpr), color, side=side)
    return plot


def area_readouts(fig: Figure, m: Psychometric) -> None:
    fig.readout("auc_latent", m.auc_latent, "latent AUC", color="p")
    fig.readout("auc_swept", m.auc_swept, "swept AUC")
    fig.number("pooled_sd", m.population.pooled_sd)


def guess_and_lapse(fig: Figure) -> None:
    fig.slider("guess", folded=True)
    fig.slider("lapse", folded=True)
