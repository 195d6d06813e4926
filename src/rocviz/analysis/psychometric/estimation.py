"""Find each item's most likely curve, z = a + b x.

With no guess or lapse rate the log-likelihood is concave, and Newton's method finds its top. With either it can
have several peaks, and can be highest where the curve becomes a step. So the search starts from several places,
and the best end must beat the best step, which is known in closed form.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rocviz.analysis.columns import Flags, Floats, Indices
from rocviz.analysis.psychometric.likelihood import Curves, Model, beats, best_step, own_rate_loglik, rate_loglik
from rocviz.analysis.tallies import Tallies
from rocviz.core.gaussian import log_linear

MAX_STEPS = 300
_LONGEST_STEP = 2.0  # in units of z; a longer one could leap over a peak
_SETTLED = 1e-8
_LUCK = np.log(100)  # the gain in log-likelihood that two idle parameters exceed once in a hundred times
_USUAL_LAPSE = 0.03  # stands in for a free rate while starting places are chosen


@dataclass(frozen=True, eq=False)
class Estimates:
    """One value an item. Where `cause` is not empty there is no fit, and the numbers are NaN."""

    threshold: Floats
    sigma: Floats
    lapse: Floats
    threshold_se: Floats
    sigma_se: Floats
    loglik: Floats
    cause: NDArray[np.object_]

    @property
    def rising(self) -> bool:
        """Whether the curves rise with level, as far as most of them say."""
        return bool(np.sum(self.sigma > 0) >= np.sum(self.sigma < 0))


def estimate(tallies: Tallies, model: Model) -> Estimates:
    """Fit every item, or name the cause that it has no finite fit."""
    cause = np.full(tallies.n_items, "", dtype=object)
    cause[(tallies.n_levels == 2) & (model.lapse is None)] = "two_levels"
    cause[tallies.n_levels == 1] = "one_level"
    cause[(tallies.sum(tallies.yes) == 0) | (tallies.sum(tallies.no) == 0)] = "constant_response"
    cause[tallies.n_levels == 0] = "no_trials"
    values = np.full((6, tallies.n_items), np.nan)
    varied = cause == ""
    if varied.any():
        with np.errstate(all="ignore"):  # a search that heads for a step overflows, and is then rejected
            values[:, varied], cause[varied] = _fit(tallies.only(varied), model)
    values[:, cause != ""] = np.nan
    threshold, sigma, lapse, threshold_se, sigma_se, loglik = values
    return Estimates(threshold, sigma, lapse, threshold_se, sigma_se, loglik, cause)


def _fit(raw: Tallies, model: Model) -> tuple[Floats, NDArray[np.object_]]:
    data, origin, unit = raw.standardised()
    yes, no = data.sum(data.yes), data.sum(data.no)
    floor, ceiling = (rate_loglik(yes, no, rate) for rate in (model.guess, 1 - model.lapse_for(no, yes + no)))
    steps = [best_step(data, model, rising) for rising in (True, False)]
    step_loglik = np.max([steps[0][0], steps[1][0], ceiling], axis=0)
    # No curve beats giving each level its own rate, so a step that does as well cannot be beaten.
    identifiable = beats(data.sum(own_rate_loglik(data, model.guess, model.lapse or 0)), step_loglik)

    a, b, loglik = np.full((3, data.n_items), -np.inf)
    converged = np.zeros(data.n_items, dtype=bool)
    starts = [(*start, identifiable) for start in _starts(data, model, [at for _, at in steps])]
    for end in data.for_each(starts, lambda copies, *start: _newton(copies, model, *start)):
        settled = end[3] > 0
        better = beats(end[2], loglik) | (settled & ~converged & ~beats(loglik, end[2]))
        a, b, loglik = np.where(better, end[:3], [a, b, loglik])
        converged = np.where(better, settled, converged)

    cause = np.full(data.n_items, "", dtype=object)
    cause[~converged] = "not_converged"
    cause[converged & (np.abs(b) < 1e-7)] = "flat"
    is_step = ~identifiable | (np.isfinite(step_loglik) & ~beats(loglik, step_loglik))
    cause[is_step] = "separation"
    # Luck alone lets some step fit a guessing observer a little better than the guess rate does.
    at_an_end = (is_step | ~converged) & (np.maximum(loglik, step_loglik) - np.maximum(floor, ceiling) < _LUCK)
    cause[at_an_end] = np.where(floor >= ceiling, "at_guess_rate", "at_lapse_rate")[at_an_end]

    # The delta method, on the expected information.
    curves, threshold = Curves(data, model, a[data.item] + b[data.item] * data.level), -a / b
    information = _Information.of(curves, curves.expected_curvature, expected=True)
    threshold_se = np.sqrt(information.variance(1, threshold - information.centre)) / np.abs(b)
    sigma_se = np.sqrt(information.variance(0, 1)) / (b * b)
    values = origin + unit * threshold, unit / b, curves.lapse, unit * threshold_se, unit * sigma_se, loglik
    return np.array(values), cause


@dataclass(frozen=True, eq=False)
class _Information:
    """The curvature by z at `centre` and by the slope, which is diagonal but for a free lapse rate's part."""

    weight: Floats
    centre: Floats
    spread: Floats
    drift: tuple[Floats, Floats] | tuple[float, float] = (0, 0)  # its outer product is that part of the inverse

    @classmethod
    def of(cls, curves: Curves, curvature: Floats, expected: bool = False) -> "_Information":
        data = curves.data
        weight, centre, spread = _moments(data, curvature)
        if curves.model.lapse is not None:
            return cls(weight, centre, spread)
        mixed, own = curves.lapse_curvatures(expected)
        lift, turn = data.sum(mixed) / weight, data.sum(mixed * (data.level - centre[data.item])) / spread
        left = own - lift * lift * weight - turn * turn * spread
        scale = np.where(left > 0, left**-0.5, 0)
        return cls(weight, centre, spread, (lift * scale, turn * scale))

    def solve(self, first: Floats | float, second: Floats | float) -> tuple[Floats, Floats]:
        along = self.drift[0] * first + self.drift[1] * second
        return first / self.weight + along * self.drift[0], second / self.spread + along * self.drift[1]

    def variance(self, first: Floats | float, second: Floats | float) -> Floats:
        solved = self.solve(first, second)
        return first * solved[0] + second * solved[1]


def _moments(data: Tallies, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Each item's total weight, weighted mean level, and weighted sum of squares about that mean."""
    total = data.sum(weights)
    centre = data.sum(weights * data.level) / total
    return total, centre, data.sum(weights * (data.level - centre[data.item]) ** 2)


def _starts(data: Tallies, model: Model, steps: list[Indices]) -> Iterator[tuple[Floats, Floats]]:
    """Values of (a, b) to search from."""
    lapse = _USUAL_LAPSE if model.lapse is None else model.lapse
    share = (log_linear(data.yes, data.total) - model.guess) / (1 - model.guess - lapse)
    z = model.link.quantile(np.clip(share, 0.02, 0.98))
    weight, centre, spread = _moments(data, data.total)
    slope = data.sum(data.total * z * (data.level - centre[data.item])) / spread
    yield data.sum(data.total * z) / weight - slope * centre, slope
    if model.guess == lapse == 0:
        return

    def loglik(copies: Tallies, middle: Floats, slope: Floats) -> Floats:
        z = slope[copies.item] * (copies.level - middle[copies.item])
        return Curves(copies, replace(model, lapse=lapse), z).loglik

    first, last = data.bounds[:-1], data.bounds[1:] - 1
    middles = data.level[np.linspace(first, last, 9).round().astype(np.intp)]
    for sign, at in zip((1, -1), steps, strict=True):
        for steepness in (2.0, 8.0, 32.0):  # the best middle for a gentle, a middling and a steep curve
            slope = np.full(data.n_items, sign * steepness)
            best = data.for_each([(middle, slope) for middle in middles], loglik).argmax(axis=0)
            yield -slope * middles[best, np.arange(data.n_items)], slope
        for reach in (1, 3):  # the best step, softened over its neighbours
            width = data.level[np.minimum(at + reach, last)] - data.level[np.maximum(at - reach, first)]
            slope = sign * 3 / width
            yield -slope * data.level[at], slope


def _newton(data: Tallies, model: Model, a: Floats, b: Floats, wanted: Flags) -> Floats:
    """Newton's method with step halving. Returns a, b, the log-likelihood, and 1 for each item that settled."""
    here = np.array([a, b, np.full(data.n_items, -np.inf), np.zeros(data.n_items)])
    active, data = np.flatnonzero(wanted), data.only(wanted)
    step = np.zeros((2, len(active)))
    for _ in range(MAX_STEPS):
        if not len(active):
            break
        a, b = here[:2, active] + step
        loglik, next_step, length = _newton_step(data, model, a, b)
        rose = loglik >= here[2, active] - 1e-13 * np.abs(loglik)
        rose &= np.isfinite(loglik)
        stalled = rose & (loglik - here[2, active] < 1e-11) & (length > 1e-2)  # on the endless way to a step
        here[:3, active[rose]] = np.array([a, b, loglik])[:, rose]
        step = np.where(rose, next_step, step / 2)
        arrived = rose & (length < _SETTLED)
        here[3, active[arrived]] = 1
        here[:2, active[arrived]] += step[:, arrived]
        going = ~arrived & ~stalled & np.isfinite(step).all(axis=0)
        active, step, data = active[going], step[:, going], data.only(going)
    return here


def _newton_step(data: Tallies, model: Model, a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    """The log-likelihood at (a, b), the step to take from there, and its full length in units of z."""
    curves = Curves(data, model, a[data.item] + b[data.item] * data.level)
    curvature = curves.curvature
    bowl = _Information.of(curves, curvature)
    peaked = (bowl.weight > 0) & (bowl.spread > 0)
    if not peaked.all():  # away from a peak, the expected curvature still points uphill
        bowl = _Information.of(curves, np.where(peaked[data.item], curvature, curves.expected_curvature))
    lift, turn = bowl.solve(
        data.sum(curves.gradient), data.sum(curves.gradient * (data.level - bowl.centre[data.item]))
    )
    length = np.sqrt(lift * lift + turn * turn * bowl.spread / bowl.weight)
    step = np.array([lift - turn * bowl.centre, turn]) * np.minimum(1, _LONGEST_STEP / length)
    return curves.loglik, step, length
