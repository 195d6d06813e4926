"""The empirical ROC of labelled scores. The rule is score > threshold unless the caller turns it round."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from rocviz.analysis import delong, intervals, ranking, thinning
from rocviz.analysis.columns import (
    EXACT_INTEGERS,
    Floats,
    Indices,
    NanPolicy,
    Numbers,
    categories,
    complete_rows,
    finite,
    numbers,
    oriented,
)
from rocviz.analysis.labels import Classes, two_classes
from rocviz.analysis.results import Record, Result, abridged, as_columns, as_count, fields
from rocviz.core.confusion import ConfusionTable
from rocviz.core.intervals import auc_interval
from rocviz.errors import InputError

MAX_SCORES = 20
MAX_LISTED = 1000  # points of a curve, or Youden points, in the JSON


@dataclass(frozen=True, eq=False, repr=False)
class Roc(Result):
    """An empirical ROC. Point i is the rule score > `thresholds[i]`, from (0, 0) to (1, 1).

    `thresholds` holds the distinct scores from high to low and then -inf (NaN if -inf is itself
    a score). `tp` and `fp` are the positives and negatives above each, or their summed weights.
    With `lower_is_positive` the rule is score < `thresholds[i]`, and they run from low to high and then +inf.
    """

    name: str
    positive: str
    negative: str
    thresholds: Floats
    tp: Floats
    fp: Floats
    whole_counts: bool  # no weights, or whole ones, which are taken as frequencies
    n_dropped: int
    lower_is_positive: bool = False
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        sizes = f"n_positive={as_count(self.n_positive)}, n_negative={as_count(self.n_negative)}"
        return f"Roc({self.name!r:.60}, auc={self.auc:.4f}, {sizes})"

    @property
    def n_positive(self) -> float:
        return float(self.tp[-1])

    @property
    def n_negative(self) -> float:
        return float(self.fp[-1])

    @cached_property
    def tpr(self) -> Floats:
        return self.tp / self.tp[-1]

    @cached_property
    def fpr(self) -> Floats:
        return self.fp / self.fp[-1]

    @cached_property
    def precision(self) -> Floats:
        """Against `tpr`, the precision-recall curve. NaN at the first point, which selects nothing."""
        return np.asarray(self._table(slice(None)).ppv)

    @cached_property
    def auc(self) -> float:
        """The chance that a positive outscores a negative, a tie counting one half."""
        return float(ranking.area(self.tp, self.fp))

    @cached_property
    def average_precision(self) -> float:
        """The sum of precision times the step in recall, with no interpolation."""
        return float(ranking.average_precision(self.tp, self.fp))

    @cached_property
    def delong_variance(self) -> float:
        """NaN with fractional weights, or with fewer than two rows in a class."""
        return float(delong.curve_variance(self.tp, self.fp)) if self.whole_counts else math.nan

    @cached_property
    def auc_ci95(self) -> tuple[float, float]:
        """A 95% interval of the AUC that holds in small samples too. NaN with fractional weights."""
        low, high = auc_interval(self.auc, self.delong_variance, *self._sizes)
        return float(low), float(high)

    @property
    def _sizes(self) -> tuple[float, float]:
        """The numbers of positive and negative cases, which fractional weights do not tell."""
        return (self.n_positive, self.n_negative) if self.whole_counts else (math.nan, math.nan)

    @property
    def delong_ci95(self) -> tuple[float, float]:
        """DeLong's normal interval, clipped to 0..1, as pROC gives it. It is too narrow in small samples."""
        low, high = np.array(intervals.interval95(self.auc, self.delong_variance)).clip(0, 1)
        return float(low), float(high)

    @cached_property
    def youden(self) -> Indices:
        """Every point with the largest TPR - FPR, highest threshold first."""
        pairs = self.n_positive * self.n_negative
        gain = ranking.youden_gain(self.tp, self.fp)
        slack = 0 if self.whole_counts and pairs < EXACT_INTEGERS else 1e-13 * pairs
        return np.flatnonzero(gain >= gain.max() - slack)

    @property
    def youden_j(self) -> float:
        best = self.youden[0]
        return float(self.tp[best] / self.tp[-1] - self.fp[best] / self.fp[-1])

    @property
    def youden_threshold(self) -> float:
        return float(self.thresholds[self.youden[0]])

    def confusion(self, threshold: float) -> ConfusionTable:
        """The exact table of the rule score > `threshold` (or <, if lower is positive), for any threshold."""
        if np.isnan(threshold).any():
            raise InputError("The threshold must be a number, not NaN.")
        return self._table(thinning.point_at(self.oriented(self.thresholds), self.oriented(threshold)))

    def sensitivity_ci95(self, threshold: float) -> intervals.Interval:
        """Wilson's 95% interval of the TPR at a threshold that was chosen without looking at these data."""
        return intervals.share_interval(self.confusion(threshold).tp, self._sizes[0])

    def specificity_ci95(self, threshold: float) -> intervals.Interval:
        """The same for 1 - FPR."""
        return intervals.share_interval(self.confusion(threshold).tn, self._sizes[1])

    def band95(self, fpr: Any) -> tuple[Floats, Floats]:
        """The lower and upper edge of a 95% band for the TPR at these FPRs. It holds for each FPR separately."""
        at, cuts = np.asarray(fpr, dtype=float), self.thinned()
        return intervals.roc_band(cuts.fp, cuts.tp, at) if self.whole_counts else (at * np.nan, at * np.nan)

    def _table(self, points: Indices | slice) -> ConfusionTable:
        tp, fp = self.tp[points], self.fp[points]
        return ConfusionTable(tp, fp, self.tp[-1] - tp, self.fp[-1] - fp)

    def thinned(self, limit: int = 2000) -> thinning.Cuts:
        """At most `limit` exact points for drawing, with the ends and the first Youden point."""
        cuts = thinning.thin(self.oriented(self.thresholds), self.tp, self.fp, int(self.youden[0]), limit)
        return replace(cuts, thresholds=self.thresholds[cuts.index])

    def histogram(self, bins: int = 40) -> thinning.Histogram:
        """Exact counts of each class in about `bins` even bins."""
        counted = thinning.histogram(self.oriented(self.thresholds), self.tp, self.fp, bins)
        return counted.negated() if self.lower_is_positive else counted

    def oriented(self, scores: Any) -> Any:
        """Scores on a scale where higher is more positive. Applied twice, it gives the scores back."""
        return oriented(scores, self.lower_is_positive)

    def summary(self, *, thresholds: Sequence[float] = ()) -> Record:
        return self.caveats() | self._classes() | self._measures(thresholds)

    def _classes(self) -> Record:
        sizes = {name: as_count(size) for name, size in fields(self, "n_positive n_negative").items()}
        return fields(self, "positive negative lower_is_positive") | sizes

    def _measures(self, thresholds: Sequence[float]) -> Record:
        strict, inclusive = ("lt", "le") if self.lower_is_positive else ("gt", "ge")

        def points(at: Any) -> Record:
            return {
                f"threshold_{inclusive}": self.thresholds[at - 1],
                f"threshold_{strict}": self.thresholds[at],
                "tpr": self.tp[at] / self.n_positive,
                "fpr": self.fp[at] / self.n_negative,
            }

        distinct = len(self.thresholds) - 1
        summary = fields(self, "auc auc_ci95 average_precision delong_variance delong_ci95")
        summary |= {"youden": {"j": self.youden_j}, "n_thresholds": distinct}
        if self.youden[0] > 0:  # or else no threshold beats calling every row negative
            summary["youden"]["best"] = [points(at) for at in self.youden[:MAX_LISTED]]
        if distinct <= MAX_LISTED:
            summary["curve"] = {**points(np.arange(1, distinct + 1)), "precision": self.precision[1:]}
        if len(thresholds):
            summary["confusion"] = [{"threshold": value, strict: self.rates_at(value)} for value in thresholds]
        return summary

    def rates_at(self, threshold: float) -> Record:
        """The confusion table at a threshold and the rates read from it, by name."""
        table = self.confusion(threshold)
        return {
            **{name: as_count(value) for name, value in fields(table, "tp fp fn tn").items()},
            **fields(table, "tpr fpr"),
            "precision": table.ppv,
            **fields(table, "npv accuracy f1 mcc"),
            "sensitivity": table.tpr,
            "sensitivity_ci95": self.sensitivity_ci95(threshold),
            "specificity": table.tnr,
            "specificity_ci95": self.specificity_ci95(threshold),
        }

    def columns(self) -> Record:
        """A row for each point of the curve."""
        return {"threshold": self.thresholds, **fields(self, "tp fp tpr fpr precision")}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """The ROCs of one or more scores on the same rows, and a paired test of every two."""

    curves: dict[str, Roc]
    paired: tuple[delong.PairedTest, ...]
    n_dropped: int
    notes: tuple[str, ...] = ()  # how a file was read, where the reader should know

    def __repr__(self) -> str:
        areas = [f"{name!r:.30}: {curve.auc:.4f}" for name, curve in self.curves.items()]
        return f"Comparison(auc={{{abridged(areas)}}})"

    def summary(self, *, thresholds: Sequence[float] = ()) -> Record:
        summary = self.caveats() | next(iter(self.curves.values()))._classes()
        summary["scores"] = {name: curve._measures(thresholds) for name, curve in self.curves.items()}
        if self.paired:
            summary["paired"] = [fields(test, "a b difference z p ci95") for test in self.paired]
        return summary

    def columns(self, *, thresholds: Sequence[float] = ()) -> Record:
        """A row for each score, or for each score at each threshold. Scores are tested against the first."""
        rows = []
        tests = [delong.PairedTest("", "", math.nan, math.nan), *self.paired]
        for (name, curve), test in zip(self.curves.items(), tests, strict=False):
            row = {"score": name, **fields(curve, "auc auc_ci95 average_precision youden_j youden_threshold")}
            if self.paired:
                row |= {"difference": 0 - test.difference, "difference_ci95": np.negative(test.ci95[::-1]), "p": test.p}
            row |= curve._classes()
            rows += [{**row, "threshold": value, **curve.rates_at(value)} for value in thresholds] or [row]
        return as_columns(rows)


def auc(
    labels: Any,
    scores: Any,
    *,
    positive: Any = None,
    weights: Any = None,
    lower_is_positive: bool = False,
    nan_policy: NanPolicy = "raise",
) -> float:
    """The area under the ROC: the chance that a positive outscores a negative, a tie counting one half.

    Parameters
    ----------
    labels : array-like of shape (n,)
        The true class of each case, one of two.
    scores : array-like of shape (n,)
        A score for each case.
    positive, weights, lower_is_positive, nan_policy : optional
        As for `roc`.

    Returns
    -------
    float
        From 0 to 1. An area below one half is never flipped.

    See Also
    --------
    roc : The whole curve, with an interval for its area.

    Examples
    --------
    >>> auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    rows = _Rows.read(labels, [numbers(scores, "scores")], positive, weights, nan_policy, lower_is_positive)
    if rows.weights is None:
        return ranking.share_of_pairs_won(rows.classes.is_positive, rows.scores[0])
    return rows.roc(0, "scores").auc


def roc(
    labels: Any,
    scores: Any,
    *,
    positive: Any = None,
    weights: Any = None,
    lower_is_positive: bool = False,
    nan_policy: NanPolicy = "raise",
) -> Roc:
    """The ROC of one score. Point i is the rule score > ``thresholds[i]``.

    Parameters
    ----------
    labels : array-like of shape (n,)
        The true class of each case, one of two.
    scores : array-like of shape (n,)
        A score for each case. It may be infinite.
    positive : label, optional
        The positive class. Needed unless the labels are 0/1, -1/1, false/true or no/yes.
    weights : array-like of shape (n,), optional
        A weight for each case. Whole weights are frequencies; fractional ones leave intervals undefined.
    lower_is_positive : bool, default False
        Make the rule score < threshold. Thresholds stay in the units of the scores.
    nan_policy : {"raise", "omit"}, default "raise"
        Whether a row with a missing value is refused, or dropped and counted in ``n_dropped``.

    Returns
    -------
    Roc
        With ``auc``, ``auc_ci95``, ``average_precision``, the arrays ``thresholds``, ``fpr``, ``tpr`` and
        ``precision``, and ``confusion(threshold)``.

    Raises
    ------
    InputError
        If there are not exactly two classes, or a value cannot be used.

    See Also
    --------
    auc : The area alone, faster.
    compare_scores : Several scores of the same cases.
    rocviz.figure : Show the result.

    Examples
    --------
    >>> curve = roc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> curve.thresholds.tolist()
    [0.8, 0.4, 0.35, 0.1, -inf]
    >>> curve.tpr.tolist()
    [0.0, 0.5, 0.5, 1.0, 1.0]
    """
    if isinstance(scores, Mapping) or len(getattr(scores, "columns", ())) > 1:
        raise InputError("roc takes one column of scores. For several, use rocviz.compare_scores.")
    column = numbers(scores, "score")
    return _Rows.read(labels, [column], positive, weights, nan_policy, lower_is_positive).roc(0, column.name)


def compare_scores(
    labels: Any,
    scores: Any,
    *,
    positive: Any = None,
    weights: Any = None,
    lower_is_positive: bool = False,
    nan_policy: NanPolicy = "raise",
) -> Comparison:
    """The ROCs of several scores of the same cases, with DeLong's paired test of every two.

    Parameters
    ----------
    labels : array-like of shape (n,)
        The true class of each case, one of two.
    scores : DataFrame or mapping of str to array-like
        From 1 to 20 columns of scores.
    positive, weights, lower_is_positive, nan_policy : optional
        As for `roc`. A row that misses any score is omitted from every curve.

    Returns
    -------
    Comparison
        With ``curves``, a `Roc` for each name, and ``paired``, the tests.

    See Also
    --------
    roc : One score.

    Examples
    --------
    >>> compare_scores([0, 0, 1, 1], {"a": [1, 2, 3, 4], "b": [1, 3, 2, 4]})
    Comparison(auc={'a': 1.0000, 'b': 0.7500})
    """
    if not isinstance(scores, Mapping) and not hasattr(scores, "columns"):
        raise InputError("Give the scores as a DataFrame, or as a mapping from names to columns.")
    keys = list(scores if isinstance(scores, Mapping) else scores.columns)
    check_score_count(len(keys))
    columns = [numbers(scores[key], str(key)) for key in keys]
    rows = _Rows.read(labels, columns, positive, weights, nan_policy, lower_is_positive)
    curves = [rows.roc(i, str(key)) for i, key in enumerate(keys)]
    paired = _paired_tests(rows, curves) if len(curves) > 1 else ()
    return Comparison({curve.name: curve for curve in curves}, paired, rows.n_dropped)


def check_score_count(count: int) -> None:
    """Refuse no score columns, or more than the limit."""
    if not 1 <= count <= MAX_SCORES:
        raise InputError(f"{count} score columns were given; the limit is 1 to {MAX_SCORES}.")


@dataclass(frozen=True, eq=False)
class _Rows:
    """Checked rows, with none missing and none of weight zero."""

    classes: Classes
    scores: list[Floats]  # negated if lower is positive
    weights: Floats | None
    n_dropped: int
    lower_is_positive: bool

    @classmethod
    def read(
        cls, labels: Any, scores: list[Numbers], positive: Any, weights: Any, nan_policy: NanPolicy, lower: bool
    ) -> "_Rows":
        labels = categories(labels, "labels")
        weights = None if weights is None else finite(weights, "weights")
        keep, n_dropped = complete_rows([labels, *scores, weights], nan_policy)
        classes = two_classes(labels.take(keep), positive)
        values = [oriented(column.values[keep], lower) for column in scores]
        if weights is None:
            return cls(classes, values, None, n_dropped, lower)

        weights.refuse(weights.values < 0, "is a negative weight")
        extreme = (weights.values > 1e70) | ((weights.values > 0) & (np.nanmax(weights.values) < 1e-70))
        weights.refuse(extreme, "is too extreme a weight to multiply; rescale the weights")
        weight = weights.values[keep]
        used = weight > 0
        is_positive = classes.is_positive[used]
        if is_positive.all() or not is_positive.any():
            raise InputError(f"At most one class of {labels.name!r} has any weight in {weights.name!r}.")
        classes = Classes(is_positive, classes.positive, classes.negative)
        return cls(classes, [column[used] for column in values], weight[used], n_dropped, lower)

    def roc(self, column: int, name: str) -> Roc:
        thresholds, tp, fp = ranking.cumulative_counts(self.classes.is_positive, self.scores[column], self.weights)
        whole = self.weights is None or np.array_equal(self.weights, np.floor(self.weights))
        labels, lower = (self.classes.positive, self.classes.negative), self.lower_is_positive
        return Roc(name, *labels, oriented(thresholds, lower), tp, fp, whole, self.n_dropped, lower)


def _paired_tests(rows: _Rows, curves: list[Roc]) -> tuple[delong.PairedTest, ...]:
    is_positive = rows.classes.is_positive
    weights = np.ones(len(is_positive)) if rows.weights is None else rows.weights
    frequencies = weights[is_positive], weights[~is_positive]
    placed = {
        curve.name: delong.placements(is_positive, scores, curve.tp, curve.fp)
        for curve, scores in zip(curves, rows.scores, strict=True)
        if curve.whole_counts
    }

    def test(a: Roc, b: Roc) -> delong.PairedTest:
        variance = delong.difference_variance(placed[a.name], placed[b.name], frequencies) if placed else np.nan
        return delong.PairedTest(a.name, b.name, a.auc - b.auc, variance)

    return tuple(test(a, b) for a, b in combinations(curves, 2))
