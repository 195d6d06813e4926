"""Yes/no and confidence counts: operating points, d′ and criterion, and the binormal fit."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtri

from rocviz.analysis.binormal_fit import Binormal, fit_binormal, is_degenerate
from rocviz.analysis.columns import Floats, NanPolicy, categories, complete_rows, counts, finite, item_codes, oriented
from rocviz.analysis.delong import curve_variance
from rocviz.analysis.intervals import difference_interval, share_interval
from rocviz.analysis.labels import answers_as, two_classes
from rocviz.analysis.ranking import area
from rocviz.analysis.results import Record, Result, Tabular, abridged, as_columns, fields
from rocviz.analysis.tallies import tally
from rocviz.core.arrays import Array
from rocviz.core.confusion import ConfusionTable
from rocviz.core.gaussian import d_prime_and_bias, log_linear
from rocviz.core.intervals import Interval, auc_interval
from rocviz.errors import InputError, unknown
from rocviz.languages.message import Message

MAX_CATEGORIES = 200
_BINORMAL = "a a_se b b_se az az_se d_a loglik"

CAUSES = {
    "one_class": Message("only one class: it needs both noise and signal trials"),
    "too_few_categories": Message("a binormal fit needs three or more categories"),
    "degenerate": Message("degenerate: the classes overlap too little for the binormal fit to have a finite maximum"),
    "not_converged": Message("the binormal fit did not converge"),
}


@dataclass(frozen=True, eq=False)
class OperatingPoints:
    """One point for each cut between two categories, lowest cut first."""

    hit_rate: Floats
    false_alarm_rate: Floats

    @property
    def d_prime(self) -> Floats:
        """z(H) - z(F). Infinite or NaN where a rate is 0 or 1."""
        return np.asarray(d_prime_and_bias(self.false_alarm_rate, self.hit_rate)[0])

    @property
    def criterion(self) -> Floats:
        """-(z(H) + z(F)) / 2: the bias, measured from midway between the means."""
        return np.asarray(d_prime_and_bias(self.false_alarm_rate, self.hit_rate)[1])


def d_prime_and_bias_intervals(table: ConfusionTable) -> tuple[Interval, Interval]:
    """95% intervals of d′ and the criterion, from Wilson's of the two rates. A rate of 0 or 1 leaves an end open."""

    def z(count: Array, total: Array) -> tuple[Array, Interval]:
        low, high = share_interval(count, total)
        return ndtri(log_linear(count, total)), (ndtri(low), ndtri(high))

    low, high = difference_interval(*z(table.tn, table.n), *z(table.tp, table.p))
    return difference_interval(*z(table.tp, table.p), *z(table.fp, table.n)), (low / 2, high / 2)


@dataclass(frozen=True, eq=False, repr=False)
class RatedItem(Tabular):
    """One table of counts. Point i says yes to `ratings[i + 1]` and those after it."""

    ratings: Floats  # the categories in use, the least sure of signal first
    noise: Floats
    signal: Floats
    raw: OperatingPoints
    loglinear: OperatingPoints  # every rate is (k + 0.5) / (n + 1)
    empirical_auc: float
    binormal: Binormal | None
    cause: str | None  # a key of CAUSES, where there is no binormal fit

    def __repr__(self) -> str:
        return f"RatedItem(empirical_auc={self.empirical_auc:.4f}, n_noise={self.n_noise}, n_signal={self.n_signal})"

    @property
    def n_noise(self) -> int:
        return int(self.noise.sum())

    @property
    def n_signal(self) -> int:
        return int(self.signal.sum())

    @property
    def failure(self) -> str | None:
        """Why there is no binormal fit, in words."""
        return CAUSES[self.cause] if self.cause else None

    @cached_property
    def auc_ci95(self) -> tuple[float, float]:
        """A 95% interval of the empirical AUC."""
        if self.cause == "one_class":
            return math.nan, math.nan
        tp, fp = _from_the_top(self.signal), _from_the_top(self.noise)
        low, high = auc_interval(self.empirical_auc, curve_variance(tp, fp), tp[-1], fp[-1])
        return float(low), float(high)

    @property
    def d_prime_ci95(self) -> Floats:
        """A 95% interval of d′, with a row for each point."""
        return self._intervals[0]

    @property
    def criterion_ci95(self) -> Floats:
        """A 95% interval of the criterion, with a row for each point."""
        return self._intervals[1]

    @cached_property
    def _intervals(self) -> Floats:
        fn, tn = self.signal.cumsum()[:-1], self.noise.cumsum()[:-1]
        with np.errstate(invalid="ignore"):  # with only one class
            ends = d_prime_and_bias_intervals(ConfusionTable(self.n_signal - fn, self.n_noise - tn, fn, tn))
        return np.swapaxes(np.array(ends), 1, 2)

    def _points(self) -> Record:
        """A column for each number that a point has."""
        lower = len(self.ratings) > 1 and self.ratings[0] > self.ratings[1]
        return {
            "rating_le" if lower else "rating_ge": self.ratings[1:],
            **fields(self.raw, "hit_rate false_alarm_rate d_prime criterion"),
            **fields(self, "d_prime_ci95 criterion_ci95"),
        }

    def summary(self) -> Record:
        summary = fields(self, "n_noise n_signal empirical_auc auc_ci95")
        points, corrected = self._points(), fields(self.loglinear, "d_prime criterion")
        summary["points"] = [_row(points, i) | {"loglinear": _row(corrected, i)} for i in range(len(self.ratings) - 1)]
        if self.binormal:
            summary["binormal"] = fields(self.binormal, f"{_BINORMAL} cutpoints")
        elif self.cause != "too_few_categories":
            summary["binormal"] = {"error": {"cause": self.cause, "message": self.failure}}
        return summary

    def rows(self) -> list[Record]:
        """A row for each point, with the numbers of the whole table repeated. A table with no point has one row."""
        points = self._points()
        points = {"rating": points.pop(next(iter(points))), **points}
        points |= {"d_prime_loglinear": self.loglinear.d_prime, "criterion_loglinear": self.loglinear.criterion}
        whole = fields(self, "n_noise n_signal empirical_auc auc_ci95")
        whole |= {name: getattr(self.binormal, name, math.nan) for name in _BINORMAL.split()}
        blank = {name: np.full(column.shape[1:], np.nan) for name, column in points.items()}
        rows = [_row(points, i) for i in range(len(self.ratings) - 1)] or [blank]
        return [row | whole | {"failure": self.failure or ""} for row in rows]

    def columns(self) -> Record:
        return as_columns(self.rows())


@dataclass(frozen=True, eq=False, repr=False)
class RatingsFit(Result):
    """The analysis of each item, by name. With no item column the one item is "all"."""

    items: dict[str, RatedItem]
    n_dropped: int
    lower_is_positive: bool = False
    signed: bool = False  # whether a rating is the confidence in an answer, negative for no
    notes: tuple[str, ...] = ()  # how a file was read, where the reader should know

    def __repr__(self) -> str:
        areas = [f"{name!r:.30}: {item.empirical_auc:.4f}" for name, item in self.items.items()]
        return f"RatingsFit(empirical_auc={{{abridged(areas)}}})"

    def summary(self) -> Record:
        items = {name: item.summary() for name, item in self.items.items()}
        summary = {**self.caveats(), **fields(self, "lower_is_positive signed"), "items": items}
        return summary | {"difference": self.difference(*items)} if len(items) == 2 else summary

    def difference(self, a: str, b: str) -> Record:
        """Item `a`'s empirical AUC minus item `b`'s, with its 95% interval; if both are yes/no tables, their d′ too.

        The trials of the two are taken to be independent. The d′ is the log-linear one, which is always finite.
        """
        a, b = str(a), str(b)
        for name in {a, b} - self.items.keys():
            raise unknown("item", name, list(self.items)[:20])
        one, other = self.items[a], self.items[b]
        ends = difference_interval(one.empirical_auc, one.auc_ci95, other.empirical_auc, other.auc_ci95)
        found = {"a": a, "b": b, "difference": one.empirical_auc - other.empirical_auc, "ci95": ends}
        if len(one.ratings) == len(other.ratings) == 2:
            first, second = one.loglinear.d_prime[0], other.loglinear.d_prime[0]
            ends = difference_interval(first, one.d_prime_ci95[0], second, other.d_prime_ci95[0])
            found |= {"d_prime": first - second, "d_prime_ci95": ends}
        return found

    def columns(self) -> Record:
        """A row for each point of each item. `rating` is the least sure one that counts as yes."""
        return as_columns([{"item": name, **row} for name, item in self.items.items() for row in item.rows()])


def fit_ratings(
    ratings: Any,
    noise: Any = None,
    signal: Any = None,
    *,
    labels: Any = None,
    responses: Any = None,
    positive: Any = None,
    items: Any = None,
    lower_is_positive: bool = False,
    nan_policy: NanPolicy = "raise",
) -> RatingsFit:
    """Operating points, d′, the criterion and the binormal fit of yes/no answers or confidence ratings.

    Parameters
    ----------
    ratings : array-like of shape (n,)
        The category of each row; a higher one is surer of signal. A yes/no table has two.
    noise, signal : array-like of shape (n,), optional
        How many noise and signal trials got that rating. Rows of one item and rating are summed.
    labels : array-like of shape (n,), optional
        With one row a trial, its true class, in place of the counts.
    responses : array-like of shape (n,), optional
        With `labels`, the answer on each trial: one of the labels, or an evident yes or no. The rating is then the
        confidence in that answer, and the scale runs from minus the surest no to the surest yes. With no
        confidence, give None for `ratings`.
    positive : label, optional
        The label of signal trials. Needed unless the labels are 0/1, -1/1, false/true or no/yes.
    items : array-like of shape (n,), optional
        Analyse the rows of each observer or condition by themselves.
    lower_is_positive : bool, default False
        Take a lower rating as surer of signal or, with `responses`, as surer of the answer.
    nan_policy : {"raise", "omit"}, default "raise"
        Whether a row with a missing value is refused, or dropped and counted in ``n_dropped``.

    Returns
    -------
    RatingsFit
        Its ``items`` maps each name, or "all", to a table with ``empirical_auc``, ``raw``, ``loglinear``
        and ``binormal``.

    See Also
    --------
    roc : For a fine or continuous scale.
    rocviz.figure : Show the result.

    Examples
    --------
    >>> table = fit_ratings([0, 1], noise=[40, 10], signal=[10, 40]).items["all"]
    >>> table.raw.d_prime.round(3).tolist()
    [1.683]
    """
    if (noise is None) != (signal is None) or (noise is None) == (labels is None):
        raise InputError("Give either both the noise and the signal counts, or a label for each trial.")
    if labels is None and (responses is not None or positive is not None):
        raise InputError("Responses and a positive label need a label for each trial, in place of the counts.")
    ratings = None if ratings is None and responses is not None else finite(ratings, "ratings")
    items = None if items is None else categories(items, "items")
    if labels is None:
        noise, signal = counts(noise, "noise"), counts(signal, "signal")
        rows, n_dropped = complete_rows([ratings, noise, signal, items], nan_policy)
        for column in (noise, signal):
            if not column.values[rows].any():
                raise InputError(f"{column.name!r} counts no trials, which leaves only one class. Both are needed.")
        no, yes = noise.values[rows], signal.values[rows]
    else:
        labels = categories(labels, "labels")
        responses = None if responses is None else categories(responses, "responses")
        rows, n_dropped = complete_rows([ratings, labels, responses, items], nan_policy)
        classes = two_classes(labels.take(rows), positive)
        yes = classes.is_positive.astype(float)
        no = 1 - yes

    levels = np.ones(len(yes)) if ratings is None else oriented(ratings.values[rows], lower_is_positive)
    scale = np.unique(levels)
    if responses is not None:
        shift = 0 if scale[0] > 0 else 1 - scale[0]  # or the two answers would meet at 0
        levels = (levels + shift) * np.where(answers_as(classes, responses.take(rows)), 1, -1)
        scale, lower_is_positive = np.append(-(scale + shift)[::-1], scale + shift), False
    item, names = item_codes(items, rows, len(levels))
    tallies = tally(item, levels, yes, no, len(names))
    if tallies.n_levels.max() > MAX_CATEGORIES:
        raise InputError(
            f"{ratings.name!r} has {tallies.n_levels.max():,} categories; the limit is {MAX_CATEGORIES}. "
            "Analyse so fine a scale as scores."
        )

    tables = {}
    by_size = defaultdict(list)
    for i, name in enumerate(names):
        own = tallies.of(i)
        used, no, yes = tallies.level[own], tallies.no[own], tallies.yes[own]
        if len(used) == 1:  # only the unused categories beside it can tell all yes from all no
            at = scale.searchsorted(used[0])
            beside = scale[max(at - 1, 0) : at + 2]
            used, no, yes = beside, no * (beside == used), yes * (beside == used)
        tables[name] = table = _without_fit(oriented(used, lower_is_positive), no, yes)
        if table.cause is None:
            by_size[len(table.ratings)].append(name)
    for group in by_size.values():
        fits = fit_binormal(np.array([(tables[name].noise, tables[name].signal) for name in group]))
        for name, fit in zip(group, fits, strict=True):
            tables[name] = replace(tables[name], binormal=fit, cause=None if fit else "not_converged")
    return RatingsFit(tables, n_dropped, lower_is_positive, signed=responses is not None)


def _row(columns: Record, i: int) -> Record:
    return {name: column[i] for name, column in columns.items()}


def _from_the_top(counts: Floats) -> Floats:
    """Running totals, from none and then the category surest of signal."""
    return np.append(0, counts[::-1].cumsum())


def _without_fit(ratings: Floats, noise: Floats, signal: Floats) -> RatedItem:
    if not (noise.any() and signal.any()):
        undefined = OperatingPoints(*np.full((2, len(ratings[1:])), np.nan))
        return RatedItem(ratings, noise, signal, undefined, undefined, math.nan, None, "one_class")
    tp, fp = _from_the_top(signal), _from_the_top(noise)
    raw = OperatingPoints(*(n[-2:0:-1] / n[-1] for n in (tp, fp)))
    loglinear = OperatingPoints(*np.array([log_linear(n[-2:0:-1], n[-1]) for n in (tp, fp)]))
    in_use = np.count_nonzero(noise + signal)
    cause = "too_few_categories" if in_use < 3 else "degenerate" if is_degenerate(noise, signal) else None
    return RatedItem(ratings, noise, signal, raw, loglinear, float(area(tp, fp)), None, cause)
