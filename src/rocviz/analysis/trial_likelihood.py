"""Maximise the binomial likelihood of P = guess + (1 - guess - lapse) F(a + b x), for many items at once.

With no guess or lapse rate the log-likelihood is concave, and one climb finds its top. With either
it can have several peaks, and can be highest where the curve becomes a step. So the climb starts
from several places, and the best end must beat the best step, which is known in closed form.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from rocviz.analysis.columns import Flags, Floats, Indices
from rocviz.analysis.link_functions import Link
from rocviz.analysis.tallies import Tallies

MAX_STEPS = 300
_LONGEST_STEP = 2.0  # in units of z; a longer one could leap over a peak
_SETTLED = 1e-8
_LUCK = np.log(100)  # the gain in log-likelihood that two idle parameters exceed once in a hundred times


@dataclass(frozen=True)
class Model:
    link: Link
    guess: float
    lapse: float

    @property
    def span(self) -> float:
        return 1 - self.guess - self.lapse

    def log_rates(self, z: Floats) -> tuple[Floats, Floats]:
        """ln P and ln (1 - P), each accurate in its own tail."""

        def log_rate(floor: float, z: Floats) -> Floats:
            if floor:
                return np.log(floor + self.span * self.link.cdf(z))
            return np.log(self.span) + self.link.log_cdf(z)

        return log_rate(self.guess, z), log_rate(self.lapse, -z)

    def rate_slopes(self, z: Floats, log_yes: Floats, log_no: Floats) -> tuple[Floats, Floats]:
        """How fast ln P rises with z, and how fast ln (1 - P) falls."""
        log_slope = np.log(self.span) + self.link.log_density(z)
        return np.exp(log_slope - log_yes), np.exp(log_slope - log_no)


@dataclass(frozen=True, eq=False)
class Estimates:
    """One value an item. Where `cause` is not empty there is no fit, and the numbers are NaN."""

    threshold: Floats
    sigma: Floats
    threshold_se: Floats
    sigma_se: Floats
    loglik: Floats
    cause: NDArray[np.object_]


def estimate(tallies: Tallies, model: Model) -> Estimates:
    """Fit every item, or name the cause that it has no finite fit."""
    cause = np.full(tallies.n_items, "", dtype=object)
    cause[tallies.n_levels == 1] = "one_level"
    cause[(tallies.sum(tallies.yes) == 0) | (tallies.sum(tallies.no) == 0)] = "constant_response"
    cause[tallies.n_levels == 0] = "no_trials"
    values = np.full((5, tallies.n_items), np.nan)
    varied = cause == ""
    if varied.any():
        with np.errstate(all="ignore"):  # a climb towards a step overflows, and is then rejected
            values[:, varied], cause[varied] = _fit(tallies.only(varied), model)
    values[:, cause != ""] = np.nan
    threshold, sigma, threshold_se, sigma_se, loglik = values
    return Estimates(threshold, sigma, threshold_se, sigma_se, loglik, cause)


def _fit(raw: Tallies, model: Model) -> tuple[Floats, NDArray[np.object_]]:
    first, last = raw.bounds[:-1], raw.bounds[1:] - 1
    origin, unit = raw.level[(first + last) // 2], raw.level[last] - raw.level[first]
    data = replace(raw, level=(raw.level - origin[raw.item]) / unit[raw.item])

    steps = [_best_step(data, model, rising) for rising in (True, False)]
    step_loglik = np.maximum(steps[0][0], steps[1][0])
    # No curve beats giving each level its own rate, so a step that does as well cannot be beaten.
    identifiable = _beats(data.sum(_free_loglik(data, model)), step_loglik)

    a, b, loglik = np.full((3, data.n_items), -np.inf)
    converged = np.zeros(data.n_items, dtype=bool)
    for start in _starts(data, model, [at for _, at in steps]):
        end_a, end_b, end_loglik, settled = _newton(data, model, *start, identifiable)
        better = _beats(end_loglik, loglik) | (settled & ~converged & ~_beats(loglik, end_loglik))
        a, b, loglik = np.where(better, [end_a, end_b, end_loglik], [a, b, loglik])
        converged = np.where(better, settled, converged)

    cause = np.full(data.n_items, "", dtype=object)
    cause[~converged] = "not_converged"
    cause[converged & (np.abs(b) < 1e-7)] = "flat"
    is_step = ~identifiable | (np.isfinite(step_loglik) & ~_beats(loglik, step_loglik))
    cause[is_step] = "separation"
    # Luck alone lets some step fit a guessing observer a little better than the guess rate does.
    floor, ceiling = (data.sum(_loglik(data, rate)) for rate in (model.guess, 1 - model.lapse))
    at_an_end = (is_step | ~converged) & (np.maximum(loglik, step_loglik) - np.maximum(floor, ceiling) < _LUCK)
    cause[at_an_end] = np.where(floor >= ceiling, "at_guess_rate", "at_lapse_rate")[at_an_end]

    # Delta method on the expected information, which is diagonal about its own centre.
    z = a[data.item] + b[data.item] * data.level
    up, down = model.rate_slopes(z, *model.log_rates(z))
    weight, centre, spread = _moments(data, data.total * up * down)
    threshold = -a / b
    threshold_se = np.sqrt(1 / weight + (threshold - centre) ** 2 / spread) / np.abs(b)
    sigma_se = 1 / (b * b * np.sqrt(spread))
    return np.array([origin + unit * threshold, unit / b, unit * threshold_se, unit * sigma_se, loglik]), cause


def _beats(loglik: Floats, other: Floats) -> Flags:
    """Whether one log-likelihood is higher than another by more than rounding."""
    return loglik - 1e-8 - 1e-11 * np.abs(loglik) > other


def _loglik(data: Tallies, rate: float | Floats) -> Floats:
    return xlogy(data.yes, rate) + xlogy(data.no, 1 - rate)


def _free_loglik(data: Tallies, model: Model) -> Floats:
    return _loglik(data, np.clip(data.yes / data.total, model.guess, 1 - model.lapse))


def _best_step(data: Tallies, model: Model, rising: bool) -> tuple[Floats, Indices]:
    """The highest log-likelihood of a step, and the entry that the step stands on.

    Levels on either side of a step have the two extreme rates. The level under it may have any between.
    """
    rates = (model.guess, 1 - model.lapse) if rising else (1 - model.lapse, model.guess)
    first, end = data.bounds[:-1][data.item], data.bounds[1:][data.item]
    loglik = _free_loglik(data, model)
    for counts, (before, after) in ((data.yes, rates), (data.no, (1 - rates[0], 1 - rates[1]))):
        running = np.concatenate([[0], counts.cumsum()])
        loglik += xlogy(running[:-1] - running[first], before) + xlogy(running[end] - running[1:], after)
    best = np.maximum.reduceat(loglik, data.bounds[:-1])
    at_best = np.where(loglik == best[data.item], np.arange(len(loglik)), 0)
    return best, np.maximum.reduceat(at_best, data.bounds[:-1])


def _moments(data: Tallies, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Each item's total weight, weighted mean level, and weighted sum of squares about that mean."""
    total = data.sum(weights)
    centre = data.sum(weights * data.level) / total
    return total, centre, data.sum(weights * (data.level - centre[data.item]) ** 2)


def _starts(data: Tallies, model: Model, steps: list[Indices]) -> Iterator[tuple[Floats, Floats]]:
    """Values of (a, b) to climb from."""
    share = ((data.yes + 0.5) / (data.total + 1) - model.guess) / model.span
    z = model.link.quantile(share.clip(0.02, 0.98))
    weight, centre, spread = _moments(data, data.total)
    slope = data.sum(data.total * z * (data.level - centre[data.item])) / spread
    yield data.sum(data.total * z) / weight - slope * centre, slope
    if model.span == 1:
        return

    def loglik(middle: Floats, slope: float) -> Floats:
        log_yes, log_no = model.log_rates(slope * (data.level - middle[data.item]))
        return data.sum(data.yes * log_yes + data.no * log_no)

    first, last = data.bounds[:-1], data.bounds[1:] - 1
    middles = data.level[np.linspace(first, last, 9).round().astype(np.intp)]
    for sign, at in zip((1, -1), steps, strict=True):
        for steepness in (2.0, 8.0, 32.0):  # the best middle for a gentle, a middling and a steep curve
            best = np.argmax([loglik(middle, sign * steepness) for middle in middles], axis=0)
            slope = np.full(data.n_items, sign * steepness)
            yield -slope * middles[best, np.arange(data.n_items)], slope
        for reach in (1, 3):  # the best step, softened over its neighbours
            width = data.level[np.minimum(at + reach, last)] - data.level[np.maximum(at - reach, first)]
            slope = sign * 3 / width
            yield -slope * data.level[at], slope


def _newton(data: Tallies, model: Model, a: Floats, b: Floats, wanted: Flags) -> tuple[Floats, Floats, Floats, Flags]:
    """Newton's method with step halving. Returns a, b, the log-likelihood and whether each item settled."""
    here = np.array([a, b, np.full(data.n_items, -np.inf)])
    settled = np.zeros(data.n_items, dtype=bool)
    active, data = np.flatnonzero(wanted), data.only(wanted)
    step = np.zeros((2, len(active)))
    for _ in range(MAX_STEPS):
        if not len(active):
            break
        a, b = here[:2, active] + step
        loglik, next_step, length = _newton_step(data, model, a, b)
        rose = loglik >= here[2, active] - 1e-13 * np.abs(loglik)
        rose &= np.isfinite(loglik)
        here[:, active[rose]] = np.array([a, b, loglik])[:, rose]
        step = np.where(rose, next_step, step / 2)
        arrived = rose & (length < _SETTLED)
        settled[active[arrived]] = True
        here[:2, active[arrived]] += step[:, arrived]
        going = ~arrived & np.isfinite(step).all(axis=0)
        active, step, data = active[going], step[:, going], data.only(going)
    return here[0], here[1], here[2], settled


def _newton_step(data: Tallies, model: Model, a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    """The log-likelihood at (a, b), the step to take from there, and its full length in units of z."""
    z = a[data.item] + b[data.item] * data.level
    log_yes, log_no = model.log_rates(z)
    up, down = model.rate_slopes(z, log_yes, log_no)
    gradient = data.yes * up - data.no * down
    curvature = data.yes * up * up + data.no * down * down - gradient * model.link.log_density_slope(z)
    weight, centre, spread = _moments(data, curvature)
    peaked = (weight > 0) & (spread > 0)
    if not peaked.all():  # away from a peak, the expected curvature still points uphill
        weight, centre, spread = _moments(data, np.where(peaked[data.item], curvature, data.total * up * down))
    lift = data.sum(gradient) / weight
    turn = data.sum(gradient * (data.level - centre[data.item])) / spread
    length = np.sqrt(lift * lift + turn * turn * spread / weight)
    step = np.array([lift - turn * centre, turn]) * np.minimum(1, _LONGEST_STEP / length)
    return data.sum(data.yes * log_yes + data.no * log_no), step, length
