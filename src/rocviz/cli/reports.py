"""Summaries as tables for a terminal, or as JSON."""

import json
import math
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rocviz.cli.summaries import Summary


def report(kind: str, summary: Summary) -> str:
    blocks = {"scores": _scores, "trials": _trials, "ratings": _ratings}[kind](summary)
    return "\n".join(filter(None, [*blocks, remarks(summary)]))


def remarks(summary: Summary) -> str:
    """The rows dropped, and how the file was read."""
    n = summary["n_dropped"]
    dropped = [f"Dropped {n:,} {'row' if n == 1 else 'rows'} with a missing value."] if n else []
    return _lines(*dropped, *summary["notes"])


def as_json(summary: Summary) -> str:
    return json.dumps(_plain(summary), indent=2, allow_nan=False)


def _plain(value: Any) -> Any:
    """What JSON can hold: null for an undefined number, and "inf" or "-inf" for an infinite one."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def _scores(summary: Summary) -> Iterator[str]:
    curves, sides = summary["scores"].items(), ("positive", "negative")
    key, sign = ("lt", "<") if summary["lower_is_positive"] else ("gt", ">")
    yield _lines(*(f"{side.title()} ({summary[side]}): {_cell(summary[f'n_{side}'])}" for side in sides))
    yield _table(
        ["Score", "AUC", "95% interval", "Average precision"],
        [[name, curve["auc"], curve["delong_ci95"], curve["average_precision"]] for name, curve in curves],
    )
    best = []
    for name, curve in curves:
        points = curve["youden"].get("best", [])
        best += [[name, curve["youden"]["j"], _exact(p[f"threshold_{key}"]), p["tpr"], p["fpr"]] for p in points[:5]]
    yield _table(["Score", "Youden's J", f"at score {sign}", "TPR", "FPR"], best)
    yield _table(
        ["Paired DeLong test", "Difference", "95% interval", "z", "p"],
        [[f"{t['a']} - {t['b']}", t["difference"], t["ci95"], t["z"], t["p"]] for t in summary.get("paired", [])],
    )
    yield _table(
        ["Score", f"Score {sign}", "TP", "FP", "FN", "TN", "TPR", "FPR", "Precision", "NPV", "Accuracy", "F1", "MCC"],
        [[name, _exact(at["threshold"]), *at[key].values()] for name, c in curves for at in c.get("confusion", [])],
    )


def _trials(summary: Summary) -> Iterator[str]:
    items = summary["items"].items()
    yield _lines(f"{summary['link'].title()} fit, guess rate {summary['guess']:g}, lapse rate {summary['lapse']:g}")
    yield _table(
        ["Item", "Trials", "Threshold", "SE", "Sigma", "SE", "Log-likelihood"],
        [[name, *item.values()] for name, item in items if "error" not in item],
    )
    yield _lines(*(f"No fit for {name} ({item['error']['message']})." for name, item in items if "error" in item))
    if found := summary.get("diagnostics"):
        first, second = found["tau_levels"]
        yield _table(
            [f"{found['positive']} against {found['negative']}", "Value"],
            [
                ["AUC of the thresholds", found["auc_thresholds"]],
                ["Area under the swept curve", found["auc_swept"]],
                [f"Tau between levels {first:g} and {second:g}", found["tau"]],
            ],
        )
        yield _lines(*found["statements"])


def _ratings(summary: Summary) -> Iterator[str]:
    items = summary["items"].items()
    yield _table(
        ["Item", "Noise", "Signal", "Empirical AUC"],
        [[name, item["n_noise"], item["n_signal"], item["empirical_auc"]] for name, item in items],
    )
    yield _table(
        [
            "Item",
            "Rating <=" if summary["lower_is_positive"] else "Rating >=",
            "Hits",
            "False alarms",
            "d'",
            "Criterion",
            "Log-linear d'",
            "Log-linear criterion",
        ],
        [[name, *_operating_point(point)] for name, item in items for point in item["points"]],
    )
    fits = [(name, item["binormal"]) for name, item in items if "binormal" in item]
    fields = ("a", "a_se", "b", "b_se", "az", "az_se", "d_a", "loglik")
    yield _table(
        ["Binormal fit", "a", "SE", "b", "SE", "Az", "SE", "d_a", "Log-likelihood"],
        [[name, *(fit[field] for field in fields)] for name, fit in fits if "error" not in fit],
    )
    yield _lines(*(f"No binormal fit for {name} ({fit['error']['message']})." for name, fit in fits if "error" in fit))


def _operating_point(point: Summary) -> list[Any]:
    indices = point["d_prime"], point["criterion"], *point["loglinear"].values()
    # Rounding keeps the criterion of an unbiased observer from showing as 1e-16.
    return [
        _exact(next(iter(point.values()))),
        point["hit_rate"],
        point["false_alarm_rate"],
        *np.round(indices, 12),
    ]


def _table(header: list[str], rows: Sequence[Sequence[Any]]) -> str:
    """Names to the left and numbers to the right. With no rows there is no table."""
    cells = [[_cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells]
    return _lines(*lines) if rows else ""


def _lines(*lines: str) -> str:
    return "".join(f"{_as_text(line)}\n" for line in lines)


def _as_text(text: str) -> str:
    """Control characters spelled out, so that a name cannot move the cursor or reorder the line."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") else c for c in text)


def _exact(value: float) -> str:
    """A threshold with every digit, since a rounded one could select other rows."""
    return "any" if math.isnan(value) else repr(float(value)).removesuffix(".0")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return _as_text(value)
    if isinstance(value, tuple):
        return "undefined" if math.isnan(value[0]) else " to ".join(map(_cell, value))
    if isinstance(value, int):
        return f"{value:,}"
    if math.isnan(value):
        return "undefined"
    return f"{value + 0.0:.4f}" if value == 0 or 0.01 <= abs(value) < 1e9 else f"{value:.4g}"
