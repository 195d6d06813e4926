"""What fitted items of two classes say about AUC: thresholds, the swept curve, crossings and saturation."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtrc

from rocviz.analysis.columns import Flags, Floats
from rocviz.analysis.labels import Classes
from rocviz.analysis.psychometric.estimation import Estimates
from rocviz.analysis.psychometric.likelihood import Model
from rocviz.analysis.ranking import count_reversals, share_of_pairs_won
from rocviz.analysis.results import p_value
from rocviz.analysis.tallies import Tallies
from rocviz.core import kendall
from rocviz.errors import InputError
from rocviz.languages.message import Message, joined

_SWEEP_LEVELS = 801
_SATURATED = 0.01  # an item this close to either end of its curve
_MOST = 0.9  # the share of items that makes a level saturated


@dataclass(frozen=True, eq=False)
class Sweep:
    """The yes rates of the two classes as the level moves from mostly no to mostly yes."""

    levels: Floats
    fpr: Floats
    tpr: Floats

    @property
    def area(self) -> float:
        """The area under the curve, once it is joined to the corners (0, 0) and (1, 1)."""
        if not len(self.levels):
            return math.nan
        return float(np.trapezoid(np.r_[0, self.tpr, 1], np.r_[0, self.fpr, 1]))


@dataclass(frozen=True, eq=False, repr=False)
class Diagnostics:
    """The two classes compared. A value is NaN where too few items have a fit."""

    positive: str
    negative: str
    is_positive: Flags  # for each item
    used: Flags  # the fitted items whose curves run the way most do
    rising: bool
    auc_thresholds: float  # the chance that a positive item turns to yes before a negative one
    swept: Sweep  # from the fitted curves of the items used, over the whole line
    observed: Sweep  # from the answers of all items, at the levels that both classes were given
    tau_levels: tuple[float, float]
    tau: float
    crossings: int  # pairs of curves that cross between the two levels
    pairs: int
    equal_slopes_p: float  # Wald test that the items share one slope
    saturated_levels: Floats  # tested levels at which nearly all items give one answer
    statements: tuple[str, ...]

    def __repr__(self) -> str:
        return (
            f"Diagnostics(auc_thresholds={self.auc_thresholds:.4f}, auc_swept={self.auc_swept:.4f}, tau={self.tau:.4f})"
        )

    @property
    def auc_swept(self) -> float:
        return self.swept.area


def diagnose(
    points: Tallies, fit: Estimates, model: Model, classes: Classes, tau_levels: tuple[float, float] | None, log: bool
) -> Diagnostics:
    """Compare the classes, and say in plain words what limits the comparison.

    `points` and `tau_levels` are in the levels' own units. With `log`, `fit` is on their logarithms.
    """
    tested = np.unique(points.level)
    if not len(tested):
        raise InputError("There are no trials: every total is zero.")
    if tau_levels is None:
        tau_levels = tested[0], tested[-1]
    elif len(tau_levels) != 2 or not np.isfinite(tau_levels).all():
        raise InputError(f"Tau needs two finite levels, not {tau_levels}.")
    elif log and min(tau_levels) <= 0:
        raise InputError(f"With logarithms, tau needs two levels above 0, not {tau_levels}.")
    tau_levels = float(tau_levels[0]), float(tau_levels[1])
    scaled, scaled_tau = (np.log(levels) if log else np.array(levels) for levels in (tested, tau_levels))

    rising = fit.rising
    direction = 1 if rising else -1
    used = direction * fit.sigma > 0
    threshold, sigma, is_positive = fit.threshold[used], fit.sigma[used], classes.is_positive[used]

    auc, swept = math.nan, Sweep(*np.empty((3, 0)))
    if is_positive.any() and not is_positive.all():
        # Rounding lets thresholds that are equal but for the optimiser's last digits tie.
        lateness = np.round((threshold - scaled[0]) / (scaled[-1] - scaled[0]), 9)
        auc = share_of_pairs_won(is_positive, -direction * lateness)
        swept = _fitted_sweep(threshold, sigma, fit.lapse[used], is_positive, model, direction)
        swept = replace(swept, levels=np.exp(swept.levels.clip(-700, 700))) if log else swept

    pairs = math.comb(len(threshold), 2)
    crossings = count_reversals(*(np.round((level - threshold) / sigma, 7) for level in scaled_tau))
    equal_slopes_p = _equal_slopes_p(sigma, fit.sigma_se[used])
    always_no, always_yes = _saturated(scaled, threshold, sigma, model)
    statements = [
        *_on_items(fit, used, rising, scaled, math.isnan(auc)),
        *_on_crossings(crossings, pairs, tau_levels, equal_slopes_p),
        *_on_saturation(tested[always_no], Message("at their floor")),
        *_on_saturation(tested[always_yes], Message("at their ceiling")),
    ]
    return Diagnostics(
        positive=classes.positive,
        negative=classes.negative,
        is_positive=classes.is_positive,
        used=used,
        rising=rising,
        auc_thresholds=auc,
        swept=swept,
        observed=_observed_sweep(points, tested, classes.is_positive, direction),
        tau_levels=tau_levels,
        tau=float(kendall.tau(crossings, len(threshold))),
        crossings=crossings,
        pairs=pairs,
        equal_slopes_p=equal_slopes_p,
        saturated_levels=tested[always_no | always_yes],
        statements=tuple(statements),
    )


def _fitted_sweep(
    threshold: Floats, sigma: Floats, lapse: Floats, is_positive: Flags, model: Model, direction: int
) -> Sweep:
    # Levels go where either class's curves are moving, however far that is from the tested ones.
    z = model.link.quantile((1 - np.cos(np.linspace(0.001, np.pi - 0.001, 201))) / 2)
    classes = [(threshold[rows], sigma[rows], 1 - model.guess - lapse[rows]) for rows in (~is_positive, is_positive)]
    shares = np.linspace(0, 1, _SWEEP_LEVELS // 2)
    moving = [np.sort((t[:, None] + s[:, None] * z).ravel()) for t, s, _ in classes]
    levels = np.unique([x[(shares * (len(x) - 1)).astype(np.intp)] for x in moving])[::direction]
    fpr, tpr = (
        model.guess + np.array([model.link.cdf((level - t) / s) @ span for level in levels]) / len(t)
        for t, s, span in classes
    )
    return Sweep(levels, fpr, tpr)


def _observed_sweep(points: Tallies, tested: Floats, is_positive: Flags, direction: int) -> Sweep:
    cell = 2 * tested.searchsorted(points.level) + is_positive[points.item]
    yes, total = (np.bincount(cell, n, 2 * len(tested)).reshape(-1, 2) for n in (points.yes, points.total))
    shared = np.flatnonzero((total > 0).all(axis=1))[::direction]
    return Sweep(tested[shared], *(yes[shared] / total[shared]).T)


def _equal_slopes_p(sigma: Floats, sigma_se: Floats) -> float:
    if len(sigma) < 2:
        return math.nan
    slope, weight = 1 / sigma, (sigma**2 / sigma_se) ** 2
    scatter = np.sum(weight * (slope - np.average(slope, weights=weight)) ** 2)
    return float(chdtrc(len(sigma) - 1, scatter))


def _saturated(tested: Floats, threshold: Floats, sigma: Floats, model: Model) -> tuple[Flags, Flags]:
    """The tested levels at which most items are at the floor of their curve, and at the ceiling."""
    if not len(sigma):
        return np.zeros(len(tested), dtype=bool), np.zeros(len(tested), dtype=bool)
    ends = np.sort(threshold + sigma * model.link.quantile(np.array([[_SATURATED], [1 - _SATURATED]])), axis=0)
    below = len(sigma) - np.sort(ends[0]).searchsorted(tested, side="right") >= _MOST * len(sigma)
    above = np.sort(ends[1]).searchsorted(tested) >= _MOST * len(sigma)
    return (below, above) if sigma[0] > 0 else (above, below)


def _on_items(fit: Estimates, used: Flags, rising: bool, tested: Floats, class_is_empty: bool) -> list[str]:
    unfitted = int(np.sum(fit.cause != ""))
    contrary = len(used) - unfitted - int(used.sum())
    outside = int(np.sum(used & ((fit.threshold < tested[0]) | (fit.threshold > tested[-1]))))
    counts = {"unfitted": unfitted, "contrary": contrary, "outside": outside, "total": len(used)}
    statements: dict[str, int] = {
        Message(
            "Items with no finite fit ({unfitted:,} of {total:,}) are left out of the threshold AUC, "
            "the fitted sweep and tau.",
            **counts,
        ): unfitted,
        Message(
            "Curves that run against the rest ({contrary:,} of {total:,}) are left out of the threshold AUC, "
            "the fitted sweep and tau.",
            **counts,
        ): contrary,
        Message("The curves fall with level, so a higher threshold counts as more positive."): not rising,
        Message("One class has no usable fit, so the AUCs of the fits are undefined."): class_is_empty,
        Message("Thresholds outside the tested levels ({outside:,} of {total:,}) are extrapolated.", **counts): outside,
    }
    return [statement for statement, applies in statements.items() if applies]


def _on_crossings(crossings: int, pairs: int, levels: tuple[float, float], equal_slopes_p: float) -> list[str]:
    between = Message("between levels {low:.10g} and {high:.10g}", low=levels[0], high=levels[1])
    if not crossings:
        return [Message("No curves cross {between}; they may still cross elsewhere.", between=between)] if pairs else []
    found = Message(
        "Curves cross: {crossings:,} of {pairs:,} pairs change order {between}, so the ranking of the items depends "
        "on the level.",
        crossings=crossings,
        pairs=pairs,
        between=between,
    )
    p = p_value(equal_slopes_p)
    if equal_slopes_p < 0.05:
        return [joined([found, Message("The slopes differ more than sampling noise would explain ({p}).", p=p)])]
    return [joined([found, Message("The slopes differ no more than sampling noise would explain ({p}).", p=p)])]


def _on_saturation(levels: Floats, end: str) -> list[str]:
    if not len(levels):
        return []
    one = Message("at level {level:.10g}", level=levels[0])
    several = Message("at levels {low:.10g} to {high:.10g}", low=levels[0], high=levels[-1])
    statement = Message(
        "Answers saturate {where}: at least {share:.0%} of the items are {end}, "
        "so answers there neither show nor exclude a difference between the classes.",
        where=one if len(levels) == 1 else several,
        share=_MOST,
        end=end,
    )
    return [statement]
