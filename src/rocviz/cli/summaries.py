"""Results as nested dictionaries: what `--json` prints, and what the tables are made from."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from rocviz.analysis.scores import Comparison, Roc

if TYPE_CHECKING:
    from rocviz.analysis.ratings import RatedItem, RatingsFit
    from rocviz.analysis.trials import TrialsFit

Summary = dict[str, Any]

MAX_LISTED = 1000  # points of a curve, or Youden points


def summarise(kind: str, result: Any, thresholds: Sequence[float] = ()) -> Summary:
    own = _scores(result, thresholds) if kind == "scores" else _trials(result) if kind == "trials" else _ratings(result)
    return {**own, "n_dropped": result.n_dropped, "notes": result.notes}


def _fields(source: Any, names: str) -> Summary:
    return {name: getattr(source, name) for name in names.split()}


def _count(value: Any) -> float:
    return int(value) if float(value).is_integer() and value < 1e15 else float(value)


def _scores(result: Comparison, thresholds: Sequence[float]) -> Summary:
    first = next(iter(result.curves.values()))
    summary = {
        **_fields(first, "positive negative lower_is_positive"),
        "n_positive": _count(first.n_positive),
        "n_negative": _count(first.n_negative),
        "scores": {name: _curve(curve, thresholds) for name, curve in result.curves.items()},
    }
    if result.paired:
        summary["paired"] = [_fields(test, "a b difference z p ci95") for test in result.paired]
    return summary


def _curve(curve: Roc, thresholds: Sequence[float]) -> Summary:
    strict, inclusive = ("lt", "le") if curve.lower_is_positive else ("gt", "ge")

    def points(at: Any) -> Summary:
        return {
            f"threshold_{inclusive}": curve.thresholds[at - 1] if at.all() else math.nan,
            f"threshold_{strict}": curve.thresholds[at],
            "tpr": curve.tp[at] / curve.n_positive,
            "fpr": curve.fp[at] / curve.n_negative,
        }

    distinct = len(curve.thresholds) - 1
    summary = _fields(curve, "auc average_precision delong_variance delong_ci95")
    summary |= {"youden": {"j": curve.youden_j}, "n_thresholds": distinct}
    if curve.youden[0] > 0:  # or else no threshold beats calling every row negative
        summary["youden"]["best"] = [points(at) for at in curve.youden[:MAX_LISTED]]
    if distinct <= MAX_LISTED:
        summary["curve"] = {**points(np.arange(1, distinct + 1)), "precision": curve.precision[1:]}
    if thresholds:
        summary["confusion"] = [{"threshold": value, strict: _confusion(curve, value)} for value in thresholds]
    return summary


def _confusion(curve: Roc, threshold: float) -> Summary:
    table = curve.confusion(threshold)
    counts = {name: _count(value) for name, value in _fields(table, "tp fp fn tn").items()}
    return {**counts, **_fields(table, "tpr fpr"), "precision": table.ppv, **_fields(table, "npv accuracy f1 mcc")}


def _trials(fit: "TrialsFit") -> Summary:
    failures, n_trials = fit.failures, fit.n_trials
    estimates = _fields(fit, "threshold threshold_se sigma sigma_se loglik")
    items: Summary = {}
    for i, (name, cause) in enumerate(zip(fit.items, fit.causes, strict=True)):
        values = {field: column[i] for field, column in estimates.items()}
        error = {"error": {"cause": cause, "message": failures.get(name)}}
        items[name] = {"n_trials": _count(n_trials[i]), **(error if cause else values)}
    summary = {**_fields(fit, "link guess lapse"), "items": items}
    if fit.diagnostics:
        summary["diagnostics"] = _fields(
            fit.diagnostics,
            "positive negative auc_thresholds auc_swept tau tau_levels crossings pairs equal_slopes_p "
            "saturated_levels statements",
        )
    return summary


def _ratings(fit: "RatingsFit") -> Summary:
    return {
        "lower_is_positive": fit.lower_is_positive,
        "items": {name: _rated(item, fit.lower_is_positive) for name, item in fit.items.items()},
    }


def _rated(item: "RatedItem", lower: bool) -> Summary:
    raw = _fields(item.raw, "hit_rate false_alarm_rate d_prime criterion")
    corrected = _fields(item.loglinear, "d_prime criterion")
    summary = _fields(item, "n_noise n_signal empirical_auc")
    summary["points"] = [
        {
            "rating_le" if lower else "rating_ge": rating,
            **{name: values[i] for name, values in raw.items()},
            "loglinear": {name: values[i] for name, values in corrected.items()},
        }
        for i, rating in enumerate(item.ratings[1:])
    ]
    if item.binormal:
        summary["binormal"] = _fields(item.binormal, "a a_se b b_se az az_se d_a cutpoints loglik")
    elif item.cause != "too_few_categories":
        summary["binormal"] = {"error": {"cause": item.cause, "message": item.failure}}
    return summary
