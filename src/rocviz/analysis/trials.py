"""Psychometric functions fitted to trials.

P = guess + (1 - guess - lapse) F((u - u₀) / sigma), where u is the level or its logarithm, and u₀ the threshold's.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from scipy.special import bdtrc

from rocviz.analysis.columns import (
    Categories,
    Flags,
    Floats,
    Indices,
    NanPolicy,
    Numbers,
    categories,
    complete_rows,
    counts,
    finite,
    item_codes,
    listed,
)
from rocviz.analysis.intervals import difference_interval
from rocviz.analysis.labels import Classes, two_classes
from rocviz.analysis.psychometric import goodness
from rocviz.analysis.psychometric.diagnostics import Diagnostics, diagnose
from rocviz.analysis.psychometric.estimation import Estimates, estimate
from rocviz.analysis.psychometric.likelihood import MAX_LAPSE, Model
from rocviz.analysis.psychometric.link_functions import LINKS
from rocviz.analysis.psychometric.profile import threshold_intervals
from rocviz.analysis.results import Record, Result, abridged, as_count, fields, p_value, split_intervals
from rocviz.analysis.tallies import Tallies, tally
from rocviz.core.psychometric import with_guess_and_lapse
from rocviz.errors import InputError, unknown
from rocviz.languages.message import Message

CAUSES = {
    "no_trials": Message("no trials: every row of it is empty or incomplete"),
    "constant_response": Message("constant response: the answer never changes"),
    "one_level": Message("one level: a slope needs trials at two levels or more"),
    "two_levels": Message("two levels: a free lapse rate needs trials at three levels or more"),
    "separation": Message("separation: a step fits at least as well as any curve, so sigma has no finite estimate"),
    "at_guess_rate": Message("the answers are never clearly above the guess rate, so the threshold is out of reach"),
    "at_lapse_rate": Message(
        "the answers are never clearly below 1 minus the lapse rate, so the threshold is out of reach"
    ),
    "flat": Message("flat: the answers have no trend with level, so there is no threshold"),
    "not_converged": Message("the fit did not converge"),
}

POOR_FIT = 0.05  # a `fit_p` below this
_FEW_ITEMS = 5  # among up to this many, any poor fit is worth a warning


@dataclass(frozen=True, eq=False, repr=False)
class TrialsFit(Result):
    """Maximum-likelihood fits. Each array has one value an item, NaN where the item has no finite fit.

    Thresholds and their errors are in the levels' own units. With `log`, `sigma` is in natural logarithms.
    The intervals and the goodness of fit are worked out when first asked for.
    """

    items: tuple[str, ...]
    points: Tallies  # in the levels' own units
    estimates: Estimates  # on the fitted scale
    link: str
    log: bool
    guess: float
    fixed_lapse: float | None
    at: float | None
    level_name: str
    forced_choice: bool  # whether the answers counted are correct ones, rather than yeses
    diagnostics: Diagnostics | None  # given a class for each item
    n_dropped: int
    notes: tuple[str, ...] = ()  # how a file was read, where the reader should know

    def __repr__(self) -> str:
        thresholds = [f"{name!r:.30}: {value:.6g}" for name, value in zip(self.items, self.threshold, strict=True)]
        return f"TrialsFit({self.link}, threshold={{{abridged(thresholds)}}})"

    @cached_property
    def threshold(self) -> Floats:
        """The level at which F is one half."""
        return self._in_own_units(self.estimates.threshold)

    @property
    def threshold_se(self) -> Floats:
        """From the expected information. In short runs trust `threshold_ci95` instead."""
        return self.estimates.threshold_se * (self.threshold if self.log else 1)

    @cached_property
    def threshold_ci95(self) -> Floats:
        """The profile-likelihood interval, one row an item, fitted or not. An end that the data leave open is ±inf.

        With `log`, an open lower end is 0.
        """
        return self._in_own_units(threshold_intervals(_scaled(self.points, self.log), self._model, self.estimates))

    @property
    def sigma(self) -> Floats:
        """Negative for a falling curve. The Weibull's usual shape β is 1 / sigma."""
        return self.estimates.sigma

    @property
    def sigma_se(self) -> Floats:
        return self.estimates.sigma_se

    @property
    def lapse(self) -> float | Floats:
        """The fixed rate or, if it was free, each item's."""
        return self.estimates.lapse if self.fixed_lapse is None else self.fixed_lapse

    @property
    def loglik(self) -> Floats:
        """Without binomial coefficients."""
        return self.estimates.loglik

    @cached_property
    def deviance(self) -> Floats:
        """Twice the log-likelihood that giving each level its own rate would gain."""
        return goodness.deviance(self.points, self.estimates)

    @cached_property
    def fit_p(self) -> Floats:
        """The chance of so poor a fit if the curve were true. NaN with no more levels than parameters."""
        return goodness.fit_p(_scaled(self.points, self.log), self._model, self.estimates)

    @property
    def level_at(self) -> Floats | None:
        """`level_for(at)`, if `at` was given."""
        return None if self.at is None else self.level_for(self.at)

    @cached_property
    def causes(self) -> tuple[str | None, ...]:
        """A key of CAUSES, or None for an item that was fitted."""
        return tuple(cause or None for cause in self.estimates.cause)

    @property
    def fitted(self) -> Flags:
        return ~np.isnan(self.threshold)

    @property
    def n_trials(self) -> Floats:
        return self.points.sum(self.points.total)

    @property
    def failures(self) -> dict[str, str]:
        """Each item with no finite fit, and the cause in words."""
        return {item: CAUSES[cause] for item, cause in zip(self.items, self.causes, strict=True) if cause}

    def predict(self, levels: Any) -> Floats:
        """The fitted rate of yes, with a row for each item and a column for each level."""
        fit = self.estimates
        with np.errstate(divide="ignore"):
            z = ((np.log if self.log else np.asarray)(np.ravel(levels)) - fit.threshold[:, None]) / fit.sigma[:, None]
        return np.asarray(with_guess_and_lapse(LINKS[self.link].cdf(z), self.guess, fit.lapse[:, None]))

    def level_for(self, share: float) -> Floats:
        """The level at which each item's curve reaches `share`, such as 0.75. NaN where it never does."""
        fit = self.estimates
        height = (share - self.guess) / (1 - self.guess - fit.lapse)
        z = LINKS[self.link].quantile(np.where((height > 0) & (height < 1), height, np.nan))
        return self._in_own_units(fit.threshold + fit.sigma * z)

    def difference(self, a: str, b: str) -> Record:
        """Item `a`'s threshold minus item `b`'s, and with `log` their ratio, each with its 95% interval."""
        a, b = str(a), str(b)
        for name in {a, b} - set(self.items):
            raise unknown("item", name, self.items[:20])
        pair = [self.items.index(a), self.items.index(b)]

        def compared(values: Floats, ends: Floats) -> tuple[float, Floats]:
            if np.isnan(values).any():  # with no estimate to measure from, take the widest that the two allow
                return math.nan, ends[0] - ends[1, ::-1]
            return values[0] - values[1], np.array(difference_interval(values[0], ends[0], values[1], ends[1]))

        difference, ends = compared(self.threshold[pair], self.threshold_ci95[pair])
        found = {"a": a, "b": b, "difference": difference, "ci95": ends}
        if self.log:
            with np.errstate(divide="ignore"):
                difference, ends = compared(self.estimates.threshold[pair], np.log(self.threshold_ci95[pair]))
            found |= {"ratio": self._in_own_units(difference), "ratio_ci95": self._in_own_units(ends)}
        return found

    @cached_property
    def poor_fits(self) -> tuple[str, ...]:
        """The items with a low `fit_p`. Among many items, none unless chance does not explain them."""
        judged, poor = int(np.sum(~np.isnan(self.fit_p))), np.flatnonzero(self.fit_p < POOR_FIT)
        if not len(poor):
            return ()
        by_chance = min(bdtrc(len(poor) - 1, judged, POOR_FIT), judged * np.nanmin(self.fit_p)) >= POOR_FIT
        if by_chance and judged > _FEW_ITEMS:
            return ()
        return tuple(self.items[i] for i in poor[self.fit_p[poor].argsort(kind="stable")])

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self.poor_fits:
            return ()
        if len(self.items) == 1:
            p = p_value(self.fit_p[0])
            return (Message("Poor fit ({p}): the curve misses the data, so its threshold may mislead.", p=p),)
        warning = Message(
            "Poor fit (p < {p}) for {count:,} of {total:,} items: {names}. "
            "Their thresholds may mislead; chance alone does this to 1 item in 20.",
            p=POOR_FIT,
            count=len(self.poor_fits),
            total=len(self.items),
            names=listed(self.poor_fits, 4),
        )
        return (warning,)

    @property
    def remedies(self) -> Record:
        if not self.poor_fits:
            return {}
        points = self.points
        # Without a guess rate, answers that stay near one half at the hardest levels suggest forced choice.
        hardest = (points.bounds[:-1] if self.estimates.rising else points.bounds[1:] - 1)[self.fitted]
        floor, positive = points.yes[hardest].sum() / points.total[hardest].sum(), points.level.min() > 0
        options = [
            ("guess", 0.5, self.guess == 0 and 0.35 < floor < 0.7),
            ("log", True, positive and not self.log),
            ("lapse", "free", self.fixed_lapse is not None),
            ("link", "weibull" if positive else "logit", self.link == "probit"),
            ("link", "probit", self.link != "probit"),
        ]
        return {name: value for name, value, applies in options if applies}

    def _numbers(self) -> Record:
        """A column for each number that a fitted item has."""
        numbers = fields(self, "threshold threshold_ci95 threshold_se sigma sigma_se") | {"lapse": self.estimates.lapse}
        return numbers | fields(self, "loglik deviance fit_p" if self.at is None else "level_at loglik deviance fit_p")

    def summary(self) -> Record:
        numbers, items = self._numbers(), {}
        for i, (name, cause, trials) in enumerate(zip(self.items, self.causes, self.n_trials, strict=True)):
            values = {key: column[i] for key, column in numbers.items() if not cause or key == "threshold_ci95"}
            error = {"error": {"cause": cause, "message": CAUSES[cause]}} if cause else {}
            items[name] = {"n_trials": as_count(trials), **values, **error}
        lapse = "free" if self.fixed_lapse is None else self.fixed_lapse
        summary = {**self.caveats(), **fields(self, "link log guess"), "lapse": lapse, "at": self.at, "items": items}
        if len(self.items) == 2:
            summary["difference"] = self.difference(*self.items)
        if self.diagnostics:
            summary["diagnostics"] = fields(
                self.diagnostics,
                "positive negative auc_thresholds auc_swept tau tau_levels crossings pairs equal_slopes_p "
                "saturated_levels statements",
            )
        return summary

    def columns(self) -> Record:
        """A row for each item."""
        table = {"item": self.items, "n_trials": [as_count(trials) for trials in self.n_trials], **self._numbers()}
        return split_intervals(table | {"failure": [CAUSES.get(cause or "", "") for cause in self.causes]})

    @property
    def _model(self) -> Model:
        return Model(LINKS[self.link], self.guess, self.fixed_lapse)

    def _in_own_units(self, scaled: Any) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(scaled) if self.log else scaled


def fit_trials(
    levels: Any,
    responses: Any = None,
    *,
    successes: Any = None,
    totals: Any = None,
    items: Any = None,
    classes: Any = None,
    positive: Any = None,
    positive_class: Any = None,
    guess: float = 0.0,
    lapse: float | Literal["free"] = 0.0,
    link: str = "probit",
    log: bool = False,
    at: float | None = None,
    tau_levels: tuple[float, float] | None = None,
    nan_policy: NanPolicy = "raise",
) -> TrialsFit:
    """Fit a psychometric function to each item, by maximum likelihood.

    Parameters
    ----------
    levels : array-like of shape (n,)
        The stimulus level of each row.
    responses : array-like of shape (n,), optional
        With one row a trial, its answer.
    successes, totals : array-like of shape (n,), optional
        In place of `responses`, how many answers were yes, or correct, out of how many.
    items : array-like of shape (n,), optional
        Fit a curve to each observer, condition or stimulus.
    classes : array-like of shape (n,), optional
        The class of each row's item, one of two. It adds ``diagnostics``.
    positive, positive_class : label, optional
        The response that means yes, and the positive class. Needed unless 0/1, -1/1, false/true or no/yes.
    guess : float, default 0
        The fixed lower asymptote: 0.5 in two-alternative forced choice.
    lapse : float or "free", default 0
        One minus the upper asymptote. "free" fits one to each item, from 0 to 0.1.
    link : {"probit", "logit", "weibull"}, default "probit"
        The curve's shape. The Weibull always takes logarithms.
    log : bool, default False
        Fit the curve to the logarithms of the levels. Thresholds stay in the levels' own units.
    at : float, optional
        A share, such as 0.75. ``level_at`` is then the level at which each curve reaches it.
    tau_levels : (float, float), optional
        The two levels that the diagnostics' tau compares; by default the lowest and the highest.
    nan_policy : {"raise", "omit"}, default "raise"
        Whether a row with a missing value is refused, or dropped and counted in ``n_dropped``.

    Returns
    -------
    TrialsFit
        With a value for each of ``items`` in ``threshold``, ``threshold_ci95``, ``sigma``, ``deviance`` and
        ``fit_p``. ``failures`` names the items with no finite fit, and ``warnings`` those that fit poorly.

    See Also
    --------
    fit_ratings : Answers to noise and to one strength of signal.
    rocviz.figure : Show the result.

    Examples
    --------
    >>> fit = fit_trials([1, 2, 3], successes=[2, 5, 8], totals=[10, 10, 10])
    >>> fit.threshold.round(3).tolist()
    [2.0]
    """
    model = _model(link, guess, lapse, at)
    log = bool(log) or link == "weibull"
    if (responses is None) == (successes is None) or (successes is None) != (totals is None):
        raise InputError("Give either a response for each trial, or both successes and totals.")
    if classes is not None and items is None:
        raise InputError("A class belongs to an item, so classes need an item column too.")
    if tau_levels is not None and classes is None:
        raise InputError("Tau is one of the diagnostics, which need a class for each item.")
    levels = finite(levels, "levels")
    if log:
        levels.refuse(levels.values <= 0, "has no logarithm. Log levels and the Weibull need levels above 0")
    items = None if items is None else categories(items, "items")
    classes = None if classes is None else categories(classes, "classes")

    counted: Categories | Numbers
    if responses is not None:
        responses = counted = categories(responses, "responses")
        rows, n_dropped = complete_rows([levels, responses, items, classes], nan_policy)
        yes = two_classes(responses.take(rows), positive, need_both=False).is_positive.astype(float)
        no = 1 - yes
    else:
        successes, totals = counts(successes, "successes"), counts(totals, "totals")
        counted = successes
        rows, n_dropped = complete_rows([levels, successes, totals, items, classes], nan_policy)
        successes.refuse(successes.values > totals.values, f"successes exceed the total in {totals.name!r}")
        yes = successes.values[rows]
        no = totals.values[rows] - yes

    item, names = item_codes(items, rows, len(yes))
    item_classes = None if classes is None else _item_classes(classes.take(rows), positive_class, item, names)
    points = tally(item, levels.values[rows], yes, no, len(names))
    fit = estimate(_scaled(points, log), model)
    one_in_a_few = any(abs(model.guess - 1 / choices) < 0.005 for choices in range(2, 9))
    return TrialsFit(
        items=names,
        points=points,
        estimates=fit,
        link=link,
        log=log,
        guess=model.guess,
        fixed_lapse=model.lapse,
        at=at,
        level_name=levels.name,
        forced_choice=one_in_a_few or "corr" in counted.name.lower(),
        diagnostics=None if item_classes is None else diagnose(points, fit, model, item_classes, tau_levels, log),
        n_dropped=n_dropped,
    )


def _scaled(points: Tallies, log: bool) -> Tallies:
    return replace(points, level=np.log(points.level)) if log else points


def _model(link: str, guess: float, lapse: float | str, at: float | None) -> Model:
    if link not in LINKS:
        raise unknown("link", link, LINKS)
    if isinstance(lapse, str) and lapse != "free":
        raise InputError(f"The lapse rate must be a number or 'free', not {lapse!r}.")
    fixed = None if isinstance(lapse, str) else float(lapse)
    most = MAX_LAPSE if fixed is None else fixed
    if not (guess >= 0 and most >= 0 and guess + most < 1):
        raise InputError(
            f"The guess and lapse rates must be at least 0 and sum to less than 1, not {guess} and {most}."
        )
    if at is not None and not guess < at < 1 - (fixed or 0):
        raise InputError(f"The curve never reaches {at:g}. Give a share between {guess:g} and {1 - (fixed or 0):g}.")
    return Model(LINKS[link], float(guess), fixed)


def _item_classes(column: Categories, positive: Any, item: Indices, names: tuple[str, ...]) -> Classes:
    """Each item's class, from the class written on each of its rows."""
    by_row = two_classes(column, positive)
    is_positive = np.zeros(len(names), dtype=bool)
    is_positive[item] = by_row.is_positive
    conflicting = is_positive[item] != by_row.is_positive
    if conflicting.any():
        name = names[item[conflicting.argmax()]]
        raise InputError(f"The item {name!r} has both classes in {column.name!r}. Each item must have one.")
    return Classes(is_positive, by_row.positive, by_row.negative)
