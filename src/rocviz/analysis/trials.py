"""Psychometric functions fitted to trials.

P(x) = guess + (1 - guess - lapse) F((x - threshold) / sigma)
"""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from rocviz.analysis.columns import (
    Categories,
    Flags,
    Floats,
    Indices,
    NanPolicy,
    categories,
    complete_rows,
    counts,
    finite,
    item_codes,
)
from rocviz.analysis.labels import Classes, two_classes
from rocviz.analysis.link_functions import LINKS
from rocviz.analysis.results import Record, Result, abridged, as_count, fields
from rocviz.analysis.tallies import Tallies, tally
from rocviz.analysis.trial_diagnostics import Diagnostics, diagnose
from rocviz.analysis.trial_likelihood import Model, estimate
from rocviz.core.psychometric import with_guess_and_lapse
from rocviz.errors import InputError, unknown

CAUSES = {
    "no_trials": "no trials: every row of it is empty or incomplete",
    "constant_response": "constant response: the answer never changes",
    "one_level": "one level: a slope needs trials at two levels or more",
    "separation": "separation: a step fits at least as well as any curve, so sigma has no finite estimate",
    "at_guess_rate": "the answers are never clearly above the guess rate, so the threshold is out of reach",
    "at_lapse_rate": "the answers are never clearly below 1 minus the lapse rate, so the threshold is out of reach",
    "flat": "flat: the answers have no trend with level, so there is no threshold",
    "not_converged": "the fit did not converge",
}


@dataclass(frozen=True, eq=False, repr=False)
class TrialsFit(Result):
    """Maximum-likelihood fits. Each array has one value an item, NaN where the item has no finite fit.

    `threshold` is the level at which F is one half, and `sigma` is negative for a falling curve.
    Standard errors come from the expected information, with the guess and lapse rates held fixed.
    """

    items: tuple[str, ...]
    threshold: Floats
    sigma: Floats
    threshold_se: Floats
    sigma_se: Floats
    loglik: Floats  # without binomial coefficients
    causes: tuple[str | None, ...]  # a key of CAUSES, or None for an item that was fitted
    points: Tallies
    link: str
    guess: float
    lapse: float
    level_name: str
    diagnostics: Diagnostics | None  # given a class for each item
    n_dropped: int
    notes: tuple[str, ...] = ()  # how a file was read, where the reader should know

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
        z = (np.ravel(levels) - self.threshold[:, None]) / self.sigma[:, None]
        return cast(Floats, with_guess_and_lapse(LINKS[self.link].cdf(z), self.guess, self.lapse))  # it is traced too

    def __repr__(self) -> str:
        thresholds = [f"{name!r:.30}: {value:.6g}" for name, value in zip(self.items, self.threshold, strict=True)]
        return f"TrialsFit({self.link}, threshold={{{abridged(thresholds)}}})"

    def summary(self) -> Record:
        failures, n_trials = self.failures, self.n_trials
        estimates = fields(self, "threshold threshold_se sigma sigma_se loglik")
        items = {}
        for i, (name, cause) in enumerate(zip(self.items, self.causes, strict=True)):
            values = {field: column[i] for field, column in estimates.items()}
            error = {"error": {"cause": cause, "message": failures.get(name)}}
            items[name] = {"n_trials": as_count(n_trials[i]), **(error if cause else values)}
        summary = {**self.caveats(), **fields(self, "link guess lapse"), "items": items}
        if self.diagnostics:
            summary["diagnostics"] = fields(
                self.diagnostics,
                "positive negative auc_thresholds auc_swept tau tau_levels crossings pairs equal_slopes_p "
                "saturated_levels statements",
            )
        return summary

    def columns(self) -> Record:
        """A row for each item."""
        numbers = fields(self, "n_trials threshold threshold_se sigma sigma_se loglik")
        failure = [CAUSES.get(cause or "", "") for cause in self.causes]
        return {"item": self.items, **{name: column.tolist() for name, column in numbers.items()}, "failure": failure}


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
    lapse: float = 0.0,
    link: str = "probit",
    tau_levels: tuple[float, float] | None = None,
    nan_policy: NanPolicy = "raise",
) -> TrialsFit:
    """Fit a probit or logit curve to each item, with fixed guess and lapse rates.

    Give one response a trial, with `positive` naming the yes, or `successes` out of `totals`.
    `classes` gives each row's item one of two classes and adds the diagnostics; their tau compares
    the two `tau_levels`, by default the lowest and the highest level.

    >>> fit = fit_trials([1, 2, 3], successes=[2, 5, 8], totals=[10, 10, 10])
    >>> fit.threshold.round(3).tolist()
    [2.0]
    """
    model = _model(link, guess, lapse)
    if (responses is None) == (successes is None) or (successes is None) != (totals is None):
        raise InputError("Give either a response for each trial, or both successes and totals.")
    if classes is not None and items is None:
        raise InputError("A class belongs to an item, so classes need an item column too.")
    if tau_levels is not None and classes is None:
        raise InputError("Tau is one of the diagnostics, which need a class for each item.")
    levels = finite(levels, "levels")
    items = None if items is None else categories(items, "items")
    classes = None if classes is None else categories(classes, "classes")

    if responses is not None:
        responses = categories(responses, "responses")
        rows, n_dropped = complete_rows([levels, responses, items, classes], nan_policy)
        yes = two_classes(responses.take(rows), positive, need_both=False).is_positive.astype(float)
        no = 1 - yes
    else:
        successes, totals = counts(successes, "successes"), counts(totals, "totals")
        rows, n_dropped = complete_rows([levels, successes, totals, items, classes], nan_policy)
        successes.refuse(successes.values > totals.values, f"successes exceed the total in {totals.name!r}")
        yes = successes.values[rows]
        no = totals.values[rows] - yes

    item, names = item_codes(items, rows, len(yes))
    item_classes = None if classes is None else _item_classes(classes.take(rows), positive_class, item, names)
    points = tally(item, levels.values[rows], yes, no, len(names))
    fit = estimate(points, model)
    return TrialsFit(
        items=names,
        threshold=fit.threshold,
        sigma=fit.sigma,
        threshold_se=fit.threshold_se,
        sigma_se=fit.sigma_se,
        loglik=fit.loglik,
        causes=tuple(cause or None for cause in fit.cause),
        points=points,
        link=link,
        guess=model.guess,
        lapse=model.lapse,
        level_name=levels.name,
        diagnostics=None if item_classes is None else diagnose(points, fit, model, item_classes, tau_levels),
        n_dropped=n_dropped,
    )


def _model(link: str, guess: float, lapse: float) -> Model:
    if link not in LINKS:
        raise unknown("link", link, LINKS)
    if not (guess >= 0 and lapse >= 0 and guess + lapse < 1):
        raise InputError(
            f"The guess and lapse rates must be at least 0 and sum to less than 1, not {guess} and {lapse}."
        )
    return Model(LINKS[link], float(guess), float(lapse))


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
