"""Yes/no and confidence counts: operating points, d′ and criterion, and the binormal fit."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rocviz.analysis.binormal_fit import Binormal, fit_binormal, is_degenerate
from rocviz.analysis.columns import Floats, NanPolicy, categories, complete_rows, counts, finite, item_codes, oriented
from rocviz.analysis.ranking import area
from rocviz.analysis.tallies import tally
from rocviz.core.gaussian import d_prime_and_bias, log_linear
from rocviz.errors import InputError

MAX_CATEGORIES = 200

CAUSES = {
    "one_class": "only one class: it needs both noise and signal trials",
    "too_few_categories": "a binormal fit needs three or more categories",
    "degenerate": "degenerate: the classes overlap too little for the binormal fit to have a finite maximum",
    "not_converged": "the binormal fit did not converge",
}


@dataclass(frozen=True, eq=False)
class OperatingPoints:
    """One point for each cut between two categories, lowest cut first."""

    hit_rate: Floats
    false_alarm_rate: Floats

    @property
    def d_prime(self) -> Floats:
        """z(H) - z(F). Infinite or NaN where a rate is 0 or 1."""
        return d_prime_and_bias(self.false_alarm_rate, self.hit_rate)[0]

    @property
    def criterion(self) -> Floats:
        """-(z(H) + z(F)) / 2: the bias, measured from midway between the means."""
        return d_prime_and_bias(self.false_alarm_rate, self.hit_rate)[1]


@dataclass(frozen=True, eq=False)
class RatedItem:
    """One table of counts. Point i says yes to `ratings[i + 1]` and those after it."""

    ratings: Floats  # the categories in use, the least sure of signal first
    noise: Floats
    signal: Floats
    raw: OperatingPoints
    loglinear: OperatingPoints  # every rate is (k + 0.5) / (n + 1)
    empirical_auc: float
    binormal: Binormal | None
    cause: str | None  # a key of CAUSES, where there is no binormal fit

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


@dataclass(frozen=True, eq=False)
class RatingsFit:
    """The analysis of each item, by name. With no item column the one item is "all"."""

    items: dict[str, RatedItem]
    n_dropped: int
    lower_is_positive: bool = False
    notes: tuple[str, ...] = ()  # how a file was read, where the reader should know


def fit_ratings(
    ratings: Any,
    noise: Any,
    signal: Any,
    *,
    items: Any = None,
    lower_is_positive: bool = False,
    nan_policy: NanPolicy = "raise",
) -> RatingsFit:
    """Analyse how often noise and signal trials got each rating. A higher rating is surer of signal.

    A yes/no table is two categories. Rows of one item and rating are summed.

    >>> table = fit_ratings([0, 1], noise=[40, 10], signal=[10, 40]).items["all"]
    >>> table.raw.d_prime.round(3).tolist()
    [1.683]
    """
    ratings, noise, signal = finite(ratings, "ratings"), counts(noise, "noise"), counts(signal, "signal")
    items = None if items is None else categories(items, "items")
    rows, n_dropped = complete_rows([ratings, noise, signal, items], nan_policy)
    levels = oriented(ratings.values[rows], lower_is_positive)
    item, names = item_codes(items, rows, len(levels))
    tallies = tally(item, levels, signal.values[rows], noise.values[rows], len(names))
    for column, total in ((noise, tallies.no), (signal, tallies.yes)):
        if not total.any():
            raise InputError(f"{column.name!r} counts no trials, which leaves only one class. Both are needed.")
    if tallies.n_levels.max() > MAX_CATEGORIES:
        raise InputError(
            f"{ratings.name!r} has {tallies.n_levels.max():,} categories; the limit is {MAX_CATEGORIES}. "
            "Analyse so fine a scale as scores."
        )

    tables, scale = {}, np.unique(levels)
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
    return RatingsFit(tables, n_dropped, lower_is_positive)


def _without_fit(ratings: Floats, noise: Floats, signal: Floats) -> RatedItem:
    if not (noise.any() and signal.any()):
        undefined = OperatingPoints(*np.full((2, len(ratings[1:])), np.nan))
        return RatedItem(ratings, noise, signal, undefined, undefined, math.nan, None, "one_class")
    tp, fp = (np.append(0, n[::-1].cumsum()) for n in (signal, noise))
    raw = OperatingPoints(*(n[-2:0:-1] / n[-1] for n in (tp, fp)))
    loglinear = OperatingPoints(*(log_linear(n[-2:0:-1], n[-1]) for n in (tp, fp)))
    in_use = np.count_nonzero(noise + signal)
    cause = "too_few_categories" if in_use < 3 else "degenerate" if is_degenerate(noise, signal) else None
    return RatedItem(ratings, noise, signal, raw, loglinear, area(tp, fp), None, cause)
