"""Adds a user's family to those that `Detection` offers, once its functions are seen to agree with each other."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.detection import Distribution, Responses
from rocviz.core.families import FAMILIES, Family, Formula
from rocviz.errors import InputError
from rocviz.state.links import check_name

Fault = tuple[str, str] | None
"""The function that is wrong and what is wrong with it, or None."""

_SETTINGS = [(0.0, 1.0), (1.5, 1.0), (1.2, 1.7), (0.7, 0.6), (-0.4, 1.3)]
"""The d and r at which a family is checked."""
_SHARES = np.linspace(0.995, 0.005, 199)
_TOLERANCE = 0.005
"""As a probability. It lets through an approximate formula, and the error of summing across a kink."""


def add_family(
    name: str,
    *,
    density: Formula,
    tail: Formula,
    span: Callable[[Array, Array], tuple[Array, Array]],
    meaning: str = "",
    separation: str = Family.separation,
    anchor: Callable[[Array], Array] = np.positive,
    below: Formula | None = None,
    quantile: Formula | None = None,
    chance_of_winning: Formula | None = None,
    best_finite_criterion: Formula | None = None,
) -> None:
    """Offer a family of response distributions in every figure on `Detection`.

    The functions describe the responses to s₁, given `d_prime` (d) and `sd_ratio` (r). Responses to s₀ follow the
    same functions at d = 0 and r = 1. They are traced to JavaScript, so they are written in NumPy with no `if`.

    Parameters
    ----------
    name : str
        The value of `family` that picks it: a-z, 0-9 and hyphens.
    density : callable
        ``(x, d, r)`` → the probability density at x.
    tail : callable
        ``(x, d, r)`` → P(n > x), also for x = ±∞.
    span : callable
        ``(d, r)`` → the lowest and highest x worth plotting.
    meaning : str, optional
        A sentence, shown under each figure, on what d and r mean.
    separation : str, default "separation d"
        The label of d, ending in its symbol.
    anchor : callable, optional
        ``d`` → where on the axis the handle of s₁ sits, if not at d. It must rise with d.
    below, quantile : callable, optional
        ``(x, d, r)`` → P(n ≤ x), and ``(p, d, r)`` → the x whose tail is p: for speed, and digits in the far tails.
    chance_of_winning : callable, optional
        ``(lead, d, r)`` → P(n₁ + lead > n₀), in place of integration.
    best_finite_criterion : callable, optional
        ``(d, r, slope)`` → the finite criterion with the largest TPR - slope × FPR, in place of a search.

    Raises
    ------
    InputError
        If the tail is not one, or another function disagrees with it, at any of several d and r.

    See Also
    --------
    Detection : The state that has the parameter `family`.
    add_figure : Add a figure.

    Examples
    --------
    >>> import numpy as np
    >>> import rocviz
    >>> rocviz.add_family(
    ...     "cauchy",
    ...     density=lambda x, d, r: r / (np.pi * (r**2 + (x - d) ** 2)),
    ...     tail=lambda x, d, r: 0.5 - np.arctan((x - d) / r) / np.pi,
    ...     span=lambda d, r: (d - 6 * r, d + 6 * r),
    ... )
    >>> round(rocviz.Detection(family="cauchy", d_prime=2).auc, 3)
    0.75
    """
    check_name("A family's name", name)
    basic = Family(density, tail, span, meaning, separation, anchor)
    family = replace(
        basic,
        below=below,
        quantile=quantile,
        chance_of_winning=chance_of_winning,
        best_finite_criterion=best_finite_criterion,
    )
    with np.errstate(all="ignore"):
        for d, r in np.array(_SETTINGS):
            numerical = Responses(basic, d, r)
            fault = _tail_fault(numerical.signal)
            if fault and d < 0:
                continue  # some families, such as the noncentral ones, exist only from d = 0 up
            if fault := fault or _distribution_fault(family, numerical.signal) or _closed_form_fault(family, numerical):
                function, problem = fault
                raise InputError(f"At d = {d:g} and r = {r:g}, the {function} of {name!r} {problem}.")
    FAMILIES[name] = family


def _mismatch(function: str, what: str, given: Array, expected: Array) -> Fault:
    given, expected = map(np.ravel, np.broadcast_arrays(given, expected))
    worst = np.argmax(np.abs(given - expected))  # a NaN counts as the largest
    if abs(given[worst] - expected[worst]) <= _TOLERANCE:
        return None
    return function, f"does not match its tail: it gives {what} of {given[worst]:.3f}, not {expected[worst]:.3f}"


def _tail_fault(signal: Distribution) -> Fault:
    low, high = signal.span
    if not -np.inf < low < high < np.inf:
        return "span", f"must be the lowest and then the highest x to plot, not {low:g} and {high:g}"
    tail = signal.tail(np.sort(np.append(signal.quantile(_SHARES), np.linspace(low, high, 201))))
    falls = np.all(np.diff(tail) <= 1e-6) and np.all(np.abs(tail - 0.5) <= 0.5 + 1e-6)
    if not (falls and tail[0] > 0.99 and tail[-1] < 0.01):
        return "tail", "must be P(n > x), which falls from 1 to 0 as x rises"
    return None


def _distribution_fault(family: Family, signal: Distribution) -> Fault:
    x = signal.quantile(_SHARES)
    # Pieces of equal probability follow a heavy tail or a sharp peak, and stay clear of an end where the density is
    # infinite. Leaving out the worst few forgives a gap, a jump or a pole inside, which no fixed grid can sum.
    steps = np.diff(x)[:, None]
    masses = np.mean(signal.density(x[:-1, None] + steps * (np.arange(16) + 0.5) / 16) * steps, axis=1)
    drops = -np.diff(signal.tail(x))
    kept = np.sort(np.argsort(np.abs(masses - drops))[:-8])
    fault = _mismatch("density", "a probability", np.cumsum(masses[kept]), np.cumsum(drops[kept]))
    if family.below:
        fault = fault or _mismatch("`below`", "a probability", family.below(x, signal.d, signal.r), 1 - signal.tail(x))
    if family.quantile:
        reached = signal.tail(family.quantile(_SHARES, signal.d, signal.r))
        fault = fault or _mismatch("quantile", "a point with a tail", reached, _SHARES)
    return fault


def _closed_form_fault(family: Family, numerical: Responses) -> Fault:
    given, fault = replace(numerical, family=family), None
    for lead in np.array([0, 0.8, -0.5]) if family.chance_of_winning else ():
        chances = (each.chance_of_winning(lead) for each in (given, numerical))
        fault = fault or _mismatch("`chance_of_winning`", f"at a lead of {lead:g} a chance", *chances)
    for slope in np.array([1, 0.4, 3]) if family.best_finite_criterion else ():
        best = numerical.best_criterion(slope)
        loss = numerical.gain(best, slope) - numerical.gain(given.best_criterion(slope), slope)
        if loss > _TOLERANCE / 50:  # the gain is flat at its top, so a small loss means a large error
            fault = fault or ("`best_finite_criterion`", f"misses the best for a slope of {slope:g}, at {best:.3f}")
    return fault
