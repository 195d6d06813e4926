"""The binomial likelihood of P = guess + (1 - guess - lapse) F(z), for many items at once.

A free lapse rate is never searched for alongside the rest. The log-likelihood is concave in it, so wherever the
curve is put, the best rate is solved for on the spot.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocviz.analysis.columns import Flags, Floats, Indices
from rocviz.analysis.psychometric.link_functions import Link
from rocviz.analysis.tallies import Tallies

MAX_LAPSE = 0.1
_NO_LAPSE = 1e-13  # stands for a free rate of 0, whose logarithm is infinite


@dataclass(frozen=True)
class Model:
    link: Link
    guess: float
    lapse: float | None  # None if it is fitted

    def lapse_for(self, wrong: Floats, total: Floats) -> float | Floats:
        """The best lapse rate for trials at the ceiling, of which some were wrong."""
        return np.minimum(wrong / np.maximum(total, 1), MAX_LAPSE) if self.lapse is None else self.lapse


class Curves:
    """A curve for each item, given by its z at each level: the likelihood, and its derivatives by z."""

    def __init__(self, data: Tallies, model: Model, z: Floats) -> None:
        self.data, self.model, self.z = data, model, z
        link, guess = model.link, model.guess
        self.span: Floats | float
        if model.lapse is None:
            self.cdf, tail = link.cdf(z), link.tail(z)
            self._lapse = _best_lapse(data, guess, self.cdf, tail)
            lapse = self._lapse[data.item]
            self.span = 1 - guess - lapse
            self.log_no = np.log(lapse + self.span * tail)
        else:
            self._lapse, self.span = np.full(data.n_items, model.lapse), 1 - guess - model.lapse
            self.log_no = (
                np.log(model.lapse + self.span * link.tail(z)) if model.lapse else np.log(self.span) + link.log_tail(z)
            )
        self.log_yes = np.log(guess + self.span * self.cdf) if guess else np.log(self.span) + link.log_cdf(z)
        self.loglik = data.sum(data.yes * self.log_yes + data.no * self.log_no)

    @cached_property
    def cdf(self) -> Floats:
        return self.model.link.cdf(self.z)

    @property
    def lapse(self) -> Floats:
        return np.where(self._lapse > _NO_LAPSE, self._lapse, 0)

    @property
    def lapse_moves(self) -> Flags:
        """The items whose lapse rate is fitted, and lies inside its bounds."""
        return (self.model.lapse is None) & (self._lapse > _NO_LAPSE) & (self._lapse < MAX_LAPSE)

    @cached_property
    def rate_slopes(self) -> tuple[Floats, Floats]:
        """How fast ln P rises with z, and how fast ln (1 - P) falls."""
        log_slope = np.log(self.span) + self.model.link.log_density(self.z)
        return np.exp(log_slope - self.log_yes), np.exp(log_slope - self.log_no)

    @cached_property
    def gradient(self) -> Floats:
        up, down = self.rate_slopes
        return self.data.yes * up - self.data.no * down

    @property
    def curvature(self) -> Floats:
        """Minus the second derivative of the log-likelihood by z."""
        up, down = self.rate_slopes
        bend = self.gradient * self.model.link.log_density_slope(self.z)
        return self.data.yes * up * up + self.data.no * down * down - bend

    @property
    def expected_curvature(self) -> Floats:
        up, down = self.rate_slopes
        return self.data.total * up * down

    def lapse_curvatures(self, expected: bool = False) -> tuple[Floats, Floats]:
        """Minus the second derivatives by z and the lapse rate, at each level, and by the lapse rate, for each item.

        The second is infinite where the lapse rate cannot move.
        """
        data, (up, down) = self.data, self.rate_slopes
        yes_rate, no_rate = np.exp(self.log_yes), np.exp(self.log_no)
        yes, no = (data.total * yes_rate, data.total * no_rate) if expected else (data.yes, data.no)
        falls, rises = np.nan_to_num(self.cdf / yes_rate), self.cdf / no_rate
        mixed = (yes * up - no * down) / self.span - yes * up * falls - no * down * rises
        return mixed, np.where(self.lapse_moves, data.sum(yes * falls**2 + no * rises**2), np.inf)


def _best_lapse(data: Tallies, guess: float, cdf: Floats, tail: Floats) -> Floats:
    """Newton's method on the reciprocals of the two sums that must balance, which are nearly straight lines."""
    lapse, cdf = np.full(data.n_items, MAX_LAPSE / 4), np.maximum(cdf, 1e-100)
    room_up, room_down = guess / cdf + 1 - guess, (1 - guess) * tail / cdf
    for _ in range(8):
        each = lapse[data.item]
        rises, falls = 1 / (room_down + each), 1 / (room_up - each)
        no, yes = data.no * rises, data.yes * falls
        gain, loss = data.sum(no), data.sum(yes)
        slope = data.sum(no * rises) * loss / gain + data.sum(yes * falls) * gain / loss
        best = np.where(gain * loss > 0, lapse + (gain - loss) / slope, gain > 0).clip(_NO_LAPSE, MAX_LAPSE)
        lapse, moved = best, np.abs(best - lapse)
        if not np.any(moved > 1e-5 * lapse):
            break
    return lapse


def beats(loglik: Floats, other: Floats) -> Flags:
    """Whether one log-likelihood is higher than another by more than rounding."""
    return loglik - 1e-8 - 1e-11 * np.abs(loglik) > other


def rate_loglik(yes: Floats, no: Floats, rate: float | Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(yes > 0, yes * np.log(rate), 0) + np.where(no > 0, no * np.log(1 - rate), 0)


def own_rate_loglik(data: Tallies, guess: float = 0, lapse: float | Floats = 0) -> Floats:
    """The log-likelihood of each level at its own share of yes answers, held between the asymptotes."""
    return rate_loglik(data.yes, data.no, np.clip(data.yes / data.total, guess, 1 - lapse))


def best_step(data: Tallies, model: Model, rising: bool) -> tuple[Floats, Indices]:
    """The highest log-likelihood of a step, and the entry that the step stands on.

    Levels on either side of a step have the two extreme rates. The level under it may have any between.
    """
    first, end = data.bounds[:-1][data.item], data.bounds[1:][data.item]
    running = np.zeros((2, len(data.level) + 1))
    np.cumsum([data.yes, data.no], axis=1, out=running[:, 1:])
    before, after = running[:, :-1] - running.take(first, axis=1), running.take(end, axis=1) - running[:, 1:]
    floor, ceiling = (before, after) if rising else (after, before)
    lapse = model.lapse_for(ceiling[1], ceiling[0] + ceiling[1])
    loglik = own_rate_loglik(data, model.guess, lapse) + rate_loglik(floor[0], floor[1], model.guess)
    loglik += rate_loglik(ceiling[0], ceiling[1], 1 - lapse)
    best = np.maximum.reduceat(loglik, data.bounds[:-1])
    at_best = np.where(loglik == best[data.item], np.arange(len(loglik)), 0)
    return best, np.maximum.reduceat(at_best, data.bounds[:-1])
