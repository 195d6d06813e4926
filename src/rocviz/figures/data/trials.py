"""Fitted psychometric curves with their points and, given classes, the swept ROC."""

from dataclasses import replace
from typing import Any

import numpy as np

from rocviz.analysis.results import format_for
from rocviz.analysis.tallies import Tallies
from rocviz.analysis.trial_diagnostics import Diagnostics
from rocviz.analysis.trials import TrialsFit
from rocviz.core.arrays import Array, Vector, along_curve, on_new_axis, padded
from rocviz.core.forced_choice import standard_error
from rocviz.figures.data.shared import caveats, item_picker, own_entries, remarks, round_step
from rocviz.figures.parts.roc import SHARES, operating_point, rate_readouts, roc_plot
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.results import trials_state

_MOST_CURVES = 40
_MOST_POINTS, _POINTS_IN_ALL = 40, 40_000
_MOST_NAMED = 8


def _pooled(points: Tallies, most: int) -> Tallies:
    """At most `most` points an item. Neighbouring levels are summed, and drawn at their mean."""
    place = np.arange(len(points.item)) - points.bounds[points.item]
    _, first, group = np.unique(
        points.item * most + place * most // points.n_levels[points.item], return_index=True, return_inverse=True
    )
    if len(first) == len(place):
        return points
    yes, no, level = (
        np.bincount(group, column).astype(float) for column in (points.yes, points.no, points.level * points.total)
    )
    return Tallies(points.item[first], level / (yes + no), yes, no, points.n_items)


def _spanning(fit: TrialsFit, among: Vector, most: int) -> Vector:
    """The positions of at most `most` of the fitted items `among`, evenly spread by threshold."""
    fitted = np.flatnonzero(among & fit.fitted)
    ranks = np.linspace(0, len(fitted) - 1, min(most, len(fitted))).round().astype(int)
    return fitted[np.argsort(fit.threshold[fitted])][ranks]


def _curves(fig: Figure, fit: TrialsFit, items: Vector, levels: Array) -> Vector:
    threshold, sigma = fig.data(fit.threshold)[items], fig.data(fit.sigma)[items]
    return replace(fit, threshold=np.ravel(threshold), sigma=np.ravel(sigma)).predict(levels)


def _swept(fig: Figure, diagnostics: Diagnostics, level: Array, keys: tuple[float, ...]) -> None:
    swept, observed = diagnostics.swept, diagnostics.observed
    fpr, tpr = (padded(0, fig.data(np.round(rate, 6)), 1) for rate in (swept.fpr, swept.tpr))
    roc = roc_plot(fig, *((fpr, tpr) if len(swept.levels) else ()))
    shown = slice(None, None, len(observed.levels) // 200 + 1)
    roc.dots(np.append(observed.fpr[shown], np.nan), np.append(observed.tpr[shown], np.nan), hollow=True)
    roc.label("○ observed", 0.97, 0.03, "muted", side="above-left")
    if len(swept.levels) > 1:
        roc.line(fpr, tpr)
        levels, rising = fig.data(swept.levels), slice(None, None, 1 if diagnostics.rising else -1)
        here = [np.interp(level, levels[rising], rate[1:-1][rising]) for rate in (fpr, tpr)]

        def drag(x: Array, y: Array) -> dict[str, Array]:
            return {"level": np.clip(along_curve(x, y, fpr[1:-1], tpr[1:-1], levels), keys[0], keys[1])}

        operating_point(roc, here[0], here[1], drag, keys=keys, reverse=not diagnostics.rising)
        rate_readouts(fig, *here)
    fig.readout("auc_thresholds", diagnostics.auc_thresholds, "AUC of the thresholds", color="p")
    fig.readout("auc_swept", diagnostics.auc_swept, "swept AUC")
    fig.words["tau"] = "τ from {:.4g} to {:.4g}".format(*diagnostics.tau_levels)
    fig.readout("tau", diagnostics.tau, "{tau}", ".2f")
    remarks(fig, "finding", diagnostics.statements)


def _thresholds(fig: Figure, fit: TrialsFit, x_axis: Axis, item: Vector) -> None:
    """Each threshold with its standard error, a row to an item."""
    count = len(fit.items)
    ticks = {float(row): str(row) for row in np.unique(np.linspace(1, count, 5).round().astype(int))}
    plot = fig.plot(
        "Thresholds",
        Axis("threshold ± SE", x_axis.low, x_axis.high),
        Axis("item", 0.4, count + 0.6, ticks),
        square=True,
    )
    thresholds, errors = fig.data(fit.threshold), fig.data(fit.threshold_se)
    rows = np.arange(0, count, count // 200 + 1)
    x, error = thresholds[rows], errors[rows]
    plot.segments(x - error, rows + 1, x + error, rows + 1)
    plot.dots(np.where((x >= x_axis.low) & (x <= x_axis.high), x, np.nan), rows + 1, size=5)
    x = np.where(np.isnan(thresholds[item]), x_axis.low, thresholds[item])
    plot.handle("item", x, item + 1, drag=lambda _, y: {"item": y}, says="{item_name:s}", shape="lift", color="total")


def trials_figure(fit: TrialsFit) -> Definition:
    points = _pooled(fit.points, int(np.clip(_POINTS_IN_ALL // len(fit.items), 4, _MOST_POINTS)))
    low, high = (fit.points.level.min(), fit.points.level.max()) if len(points.level) else (0.0, 0.0)
    margin = (high - low) / 12 or max(abs(low) / 10, 1)
    step = round_step(high - low + 2 * margin)
    keys = (np.floor((low - margin) / step) * step, np.ceil((high + margin) / step) * step, step)
    diagnostics, failures = fit.diagnostics, fit.failures
    digits = format_for(fit.threshold, fit.threshold_se)
    everyone = np.ones(len(fit.items), dtype=bool)
    groups = (
        [(diagnostics.is_positive, "tp"), (~diagnostics.is_positive, "fp")] if diagnostics else [(everyone, "rule")]
    )
    captions = [f"{name}: no fit ({failures[name]})" if name in failures else name for name in fit.items]
    unfitted = [f"No fit for {name}: {cause}." for name, cause in list(failures.items())[:_MOST_NAMED]]
    if len(failures) > _MOST_NAMED:
        unfitted.append(f"{len(failures) - _MOST_NAMED:,} more items have no fit; each says why when it is shown.")

    def draw(fig: Figure, m: Any) -> None:
        item, levels = m.item - 1, np.linspace(*keys[:2], 121)
        fig.words["column"] = fit.level_name
        item_picker(fig, captions, item)
        x_axis = Axis("{column}", *keys[:2])
        plot = fig.plot("Psychometric curves", x_axis, Axis("share of yes answers", -0.04, 1.1, SHARES))
        for among, color in groups:
            if len(some := _spanning(fit, among, _MOST_CURVES // len(groups))):
                dash = "dashed" if color == "fp" else "solid"
                plot.line(levels[::2], _curves(fig, fit, some, levels[::2]), color, width=1, dash=dash, alpha=0.55)
        plot.line(levels, _curves(fig, fit, item, levels)[0], width=2.5, pin=True)

        x, yes, total = own_entries(fig, points.bounds, item, points.level, points.yes, points.total)
        share = yes / total
        error = standard_error(share, total)
        plot.segments(x, share - error, x, share + error)
        plot.dots(x, share, hollow=True)
        threshold, threshold_se, sigma, n_trials = (
            fig.data(column)[item] for column in (fit.threshold, fit.threshold_se, fit.sigma, fit.n_trials)
        )
        halfway = _curves(fig, fit, item, on_new_axis(threshold))[0, 0]
        plot.segments(threshold - threshold_se, halfway, threshold + threshold_se, halfway, "p", width=4)

        says = "{level:.4g}: fitted share {p_yes:.0%}"
        plot.handle("stimulus", m.level, drag=lambda x, _: {"level": np.round(x / step) * step}, says=says, keys=keys)
        plot.label("{level:.4g}", m.level, plot.y.high, "criterion", side="right left")
        plot.label("threshold", threshold + threshold_se, halfway, "p", side="right below-right above-left")

        fig.readout("threshold", threshold, "threshold", digits, "p")
        fig.readout("threshold_se", threshold_se, "its standard error", ".2g", "p")
        fig.readout("sigma", sigma, f"{fit.link} scale σ", ".3g")
        fig.readout("n_trials", n_trials, "trials", "d")
        fig.readout(
            "p_yes", _curves(fig, fit, item, on_new_axis(m.level))[0, 0], "fit at this level", color="criterion"
        )
        if diagnostics:
            fig.words |= {"s1": diagnostics.positive, "s0": diagnostics.negative}
            plot.label("— class {s1}", keys[0], 1.02, "p", side="below-right")
            plot.label("- - class {s0}", keys[1], 0, "n", side="above-left")
            _swept(fig, diagnostics, m.level, keys)
        elif len(fit.items) > 1:
            _thresholds(fig, fit, x_axis, item)

        fitted = np.isfinite(threshold)
        fig.sentence("The threshold is {threshold:.4g} ± {threshold_se:.2g}.".replace(".4g", digits), when=fitted)
        fig.sentence("At {level:.4g} the fit says yes {p_yes:.0%} of the time.", when=fitted)
        fig.sentence("This item has no finite fit.", when=~fitted)
        caveats(fig, fit.left_out)
        remarks(fig, "unfitted", unfitted)
        fig.note(f"Guess rate {fit.guess:g} and lapse rate {fit.lapse:g} are fixed. Bars are one standard error.")
        fig.note("Neighbouring levels are pooled for drawing only.", when=points is not fit.points)
        fig.note(f"{_MOST_CURVES} of the curves are drawn behind.", when=fit.fitted.sum() > _MOST_CURVES)

    state = trials_state(len(fit.items), float(f"{np.round((low + high) / 2 / step) * step:.12g}"))
    return Definition("trials", "Psychometric fits", state, draw)
