"""Warping the stated probabilities bends the reliability curve, and leaves the ROC where it is."""

import numpy as np
from scipy.special import expit, logit

from rocviz.core.arrays import Array, padded
from rocviz.core.confusion import expected_cost
from rocviz.figures import add_figure
from rocviz.figures.parts.roc import SHARES, area_label, roc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.calibration import Calibration

_EDGES = np.linspace(0, 1, 21)
_GRIP = 0.8
"""The true probability at which the curve is held to change the scale."""


def _histogram(plot: Plot, m: Calibration) -> None:
    """The share of all cases in each bin of stated probability, with the positives at the bottom."""
    above = m.responses.table(m.classifier.criterion(_EDGES), m.prevalence)
    positives, everyone = -np.diff(above.tp), -np.diff(above.pp)
    left, right = _EDGES[:-1] + 0.003, _EDGES[1:] - 0.003
    plot.boxes(left, right, 0, positives, "tp", alpha=0.6)
    plot.boxes(left, right, positives, everyone, "tn", alpha=0.4)


def _reliability(fig: Figure, m: Calibration) -> None:
    x_axis, y_axis = Axis("stated probability", ticks=SHARES), Axis("share that are {s1}", ticks=SHARES)
    plot, classifier = fig.plot("Reliability curve", x_axis, y_axis, square=True, name="reliability"), m.classifier
    plot.line([0, 1], [0, 1], "rule", width=1, dash="dashed")
    with fig.layer("bars"):
        _histogram(plot, m)
    # Points spread along both axes, since the curve can be steep against either.
    grid = expit(np.linspace(-6, 6, 41))
    q = np.sort(np.append(grid, classifier.stated(grid)))
    with fig.layer("stated"):
        plot.line(padded(0, q, 1), padded(0, classifier.share_positive(q), 1), "p", width=2.5, pin=True)
    with fig.layer("stated", "decision"):
        plot.dots(m.threshold, classifier.share_positive(m.threshold), "criterion", size=8)

    def log_odds(x: Array) -> Array:
        return logit(np.clip(x, 0.001, 0.999))

    def drag_shift(x: Array, _: Array) -> Updates:
        return {"shift": np.clip(log_odds(x), -3, 3)}

    def drag_scale(x: Array, _: Array) -> Updates:
        return {"scale": np.round(np.clip((log_odds(x) - m.shift) / logit(_GRIP), 0.25, 4), 2)}

    def drag_threshold(x: Array, _: Array) -> Updates:
        return {"cost_ratio": np.round(np.clip(np.exp(log_odds(x)), 0.1, 10), 2)}

    for name, share, drag in [("shift", 0.5, drag_shift), ("scale", _GRIP, drag_scale)]:
        says = f"{{{name}:.2f}}: Brier score {{brier:.3f}}"
        with fig.layer("stated"):
            plot.handle(name, classifier.stated(share), share, drag=drag, says=says, shape="grip", color="p")
    says = "{cost_ratio:.2f}: threshold {threshold:.2f}"
    with fig.layer("decision"):
        plot.handle("cost_ratio", m.threshold, drag=drag_threshold, says=says)
        plot.label("{say} {s1} above {threshold:.2f} →", m.threshold, 1, "criterion", side="right left")
    with fig.layer("stated"):
        plot.label("shift", classifier.stated(0.5), 0.5, "p", side="below-right above-left")
        plot.label("scale", classifier.stated(_GRIP), _GRIP, "p", side="above-left below-right")
    above = classifier.share_positive(0.7) > 0.69  # the diagonal is named on the side away from the curve
    plot.label("calibrated", 0.66, 0.66, "muted", side="below-right", when=above)
    plot.label("calibrated", 0.66, 0.66, "muted", side="above-left", when=np.logical_not(above))
    with fig.layer("bars"):
        plot.label("bars: share of all cases", 1, 0.1, "muted", side="above-left")


@add_figure("calibration", Calibration, "A good ranking, and a wrong probability")
def calibration(fig: Figure, m: Calibration) -> None:
    _reliability(fig, m)
    here, best = m.table, m.best_table
    with fig.layer("ranking"):
        roc = roc_plot(fig, *m.responses.roc)
        roc.line(*m.responses.roc, pin=True)
        area_label(roc)
    with fig.layer("decision"):
        roc.dots(best.fpr, best.tpr, size=17, marker="diamond", hollow=True)
        roc.dots(here.fpr, here.tpr, "criterion", size=8)
        roc.label("least cost", best.fpr - 0.02, best.tpr + 0.02, side="above-left above right")
        roc.label("as stated", here.fpr, here.tpr - 0.02, "criterion", side="below-right below below-left above-right")

    with fig.layer("ranking"):
        fig.readout("auc", m.auc, "area (AUC)")
    fig.readout("brier", m.brier, "Brier score", color="p")
    with fig.layer("decision"):
        fig.readout("cost", 1000 * expected_cost(here, m.cost_ratio), "cost as stated", ".1f", "criterion")
        fig.readout("least_cost", 1000 * expected_cost(best, m.cost_ratio), "least cost", ".1f")
        fig.number("threshold", m.threshold)
    fig.number("share_at_90", m.classifier.share_positive(0.9))
    fig.sentence("Of the cases given 90%, {share_at_90:.0%} are {s1}.")
    fig.sentence("Taken as stated, 1,000 decisions cost {cost:.1f} if a miss costs 1; the least is {least_cost:.1f}.")

    fig.slider("shift", color="p")
    fig.slider("scale", color="p")
    fig.button("calibrate", "Calibrate", {"shift": 0.0, "scale": 1.0})
    fig.slider("cost_ratio", color="criterion", folded=True)
    fig.slider("d_prime", folded=True)
    fig.slider("prevalence", folded=True)

    fig.step("Calibrated: of the cases given 90%, {share_at_90:.0%} are {s1}.", hide="ranking,decision,brier")
    fig.step("Its ROC shows how well it ranks them.", show="ranking")
    fig.step("Overconfident: of the cases given 90%, {share_at_90:.0%} are {s1}.", {"scale": 3}, seconds=2)
    fig.step(
        "Now it overstates every case. The ROC has not moved.", {"scale": 1, "shift": 1.5}, show="brier", seconds=2
    )
    fig.step("The threshold from the costs then picks the wrong point.", show="decision")
    fig.step("Calibrate it, and the same threshold is the cheapest.", {"shift": 0}, seconds=2)
