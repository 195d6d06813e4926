"""Results as text: tables for a terminal, JSON and CSV."""

import csv
import io
import json
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rocviz.analysis.results import Record, Result, format_for, json_ready, supported

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def render(
    kind: str, result: Result, to_json: bool, to_csv: bool, thresholds: Sequence[float] = (), *, brief: bool = False
) -> tuple[str, str]:
    """What a command prints on standard output and on standard error. `brief` leaves out tables not asked for."""
    options: Record = {"thresholds": thresholds} if thresholds else {}
    if to_json:
        return as_json(result.summary(**options)) + "\n", ""
    if to_csv:
        return _csv(result.columns(**options)), _remarks(result)
    tables = {"scores": _scores, "trials": _trials, "ratings": _ratings}[kind]
    blocks = () if brief and not thresholds else tables(result.summary(**options))
    return "\n".join(filter(None, [_remarks(result), *blocks])), ""


def _remarks(result: Result) -> str:
    """What to read before the numbers: any reason to doubt them, and what was left out."""
    advice = [f"These options may help: {', '.join(result.remedy_flags)}"] if result.remedies else []
    return _lines(*result.warnings, *advice, *result.left_out)


def as_json(values: Record) -> str:
    return json.dumps(json_ready(values), indent=2, allow_nan=False)


def _csv(columns: Record) -> str:
    """Numbers with every digit, an empty cell for an undefined one, and text that no spreadsheet runs."""

    def cell(value: Any) -> Any:
        if isinstance(value, str):
            return ("'" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else "") + _as_text(value)
        return None if value != value else value

    out = io.StringIO()
    out.write(",".join(columns) + "\n")
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(cell, row) for row in zip(*columns.values(), strict=True))
    return out.getvalue()


def _scores(summary: Record) -> Iterator[str]:
    curves, sides = summary["scores"].items(), ("positive", "negative")
    key, rule = ("lt", "below") if summary["lower_is_positive"] else ("gt", "above")
    yield _lines(*(f"{side.title()} ({summary[side]}): {_cell(summary[f'n_{side}'])}" for side in sides))
    yield _table(
        ["Score", "AUC", "95% interval", "Average precision"],
        [[name, curve["auc"], curve["auc_ci95"], curve["average_precision"]] for name, curve in curves],
    )
    yield _table(
        ["Score", "Youden's J", f"Positive {rule}", "TPR", "FPR"],
        [
            [name, curve["youden"]["j"], _exact(point[f"threshold_{key}"]), point["tpr"], point["fpr"]]
            for name, curve in curves
            for point in curve["youden"].get("best", [])[:5]
        ],
    )
    yield _table(
        ["Paired DeLong test", "Difference", "95% interval", "z", "p"],
        [[f"{t['a']} - {t['b']}", t["difference"], t["ci95"], t["z"], t["p"]] for t in summary.get("paired", [])],
    )
    tables = [(name, _exact(at["threshold"]), at[key]) for name, c in curves for at in c.get("confusion", [])]
    for header, names in [
        ("TP,FP,FN,TN,TPR,FPR,Precision,NPV,Accuracy,F1,MCC", "tp fp fn tn tpr fpr precision npv accuracy f1 mcc"),
        (
            "Sensitivity,95% interval,Specificity,95% interval",
            "sensitivity sensitivity_ci95 specificity specificity_ci95",
        ),
    ]:
        rows = [[name, threshold, *_pick(table, names)] for name, threshold, table in tables]
        yield _table(["Score", f"Positive {rule}", *header.split(",")], rows)


def _trials(summary: Record) -> Iterator[str]:
    items = summary["items"].items()
    fitted, at = [(name, item) for name, item in items if "error" not in item], summary["at"]
    lapse = "free" if summary["lapse"] == "free" else f"{summary['lapse']:g}"
    yield _lines(
        f"{summary['link'].title()} fit{' to log levels' * summary['log']}, "
        f"guess rate {summary['guess']:g}, lapse rate {lapse}"
    )
    yield _table(
        ["Item", "Trials", "Threshold", "95% interval", "SE", *([] if at is None else [f"Level at {100 * at:g}%"])],
        [
            [name, item["n_trials"], *_as_precise(item, "threshold threshold_ci95 threshold_se level_at")]
            for name, item in fitted
        ],
    )
    yield _table(
        ["Item", "Sigma", "SE", "Lapse", "Log-likelihood", "Deviance", "Fit p"],
        [
            [name, *_as_precise(item, "sigma sigma_se"), *_pick(item, "lapse loglik deviance fit_p")]
            for name, item in fitted
        ],
    )
    yield _lines(
        *(
            f"No fit for {name} ({item['error']['message']}). {supported(item['threshold_ci95'], summary['log'])}"
            for name, item in items
            if "error" in item
        )
    )
    if pair := summary.get("difference"):
        a, b = pair["a"], pair["b"]
        rows = [[f"{a} - {b}", *_with_interval(pair["difference"], pair["ci95"])]]
        rows += [[f"{a} / {b}", *_with_interval(pair["ratio"], pair["ratio_ci95"])]] if "ratio" in pair else []
        yield _table(["Thresholds compared", "Value", "95% interval"], rows)
    if found := summary.get("diagnostics"):
        first, second = map(_exact, found["tau_levels"])
        yield _table(
            [f"{found['positive']} against {found['negative']}", "Value"],
            [
                ["AUC of the thresholds", found["auc_thresholds"]],
                ["Area under the swept curve", found["auc_swept"]],
                [f"Tau between levels {first} and {second}", found["tau"]],
            ],
        )
        yield _lines(*found["statements"])


def _as_precise(item: Record, names: str) -> list[str]:
    """Those of the named numbers that the item has, to the digits that the first one's standard error justifies."""
    first = names.split()[0]
    digits = format_for(item[first], item[f"{first}_se"], item.get(f"{first}_ci95"))
    return [_cell(item[name], digits) for name in names.split() if name in item]


def _with_interval(value: float, ends: Any) -> list[str]:
    digits = format_for(ends, (ends[1] - ends[0]) / 4)
    return [_cell(value, digits), _cell(ends, digits)]


def _ratings(summary: Record) -> Iterator[str]:
    items = summary["items"].items()
    key, rule = ("rating_le", "Yes at or below") if summary["lower_is_positive"] else ("rating_ge", "Yes at or above")
    points = [(name, _exact(point[key]), point) for name, item in items for point in item["points"]]
    if summary["signed"]:
        yield _lines("A rating is the confidence in the answer: negative for no, and positive for yes.")
    yield _table(
        ["Item", "Noise", "Signal", "Empirical AUC", "95% interval"],
        [[name, *_pick(item, "n_noise n_signal empirical_auc auc_ci95")] for name, item in items],
    )
    yield _table(
        ["Item", rule, "Hits", "False alarms", "d'", "Criterion", "Log-linear d'", "Log-linear criterion"],
        [[name, rating, *_operating_point(point)] for name, rating, point in points],
    )
    yield _table(
        ["Item", rule, "95% interval of d'", "95% interval of the criterion"],
        [[name, rating, *_pick(point, "d_prime_ci95 criterion_ci95")] for name, rating, point in points],
    )
    fits = [(name, item["binormal"]) for name, item in items if "binormal" in item]
    yield _table(
        ["Binormal fit", "a", "SE", "b", "SE", "Az", "SE", "d_a", "Log-likelihood"],
        [[name, *_pick(fit, "a a_se b b_se az az_se d_a loglik")] for name, fit in fits if "error" not in fit],
    )
    yield _lines(*(f"No binormal fit for {name} ({fit['error']['message']})." for name, fit in fits if "error" in fit))
    if pair := summary.get("difference"):
        rows = [["Empirical AUC", *_pick(pair, "difference ci95")]]
        rows += [["Log-linear d'", *_pick(pair, "d_prime d_prime_ci95")]] if "d_prime" in pair else []
        yield _table([f"{pair['a']} - {pair['b']}", "Difference", "95% interval"], rows)


def _operating_point(point: Record) -> list[Any]:
    indices = point["d_prime"], point["criterion"], *point["loglinear"].values()
    # Rounding keeps the criterion of an unbiased observer from showing as 1e-16.
    return [point["hit_rate"], point["false_alarm_rate"], *np.round(indices, 12)]


def _pick(record: Record, names: str) -> list[Any]:
    return [record[name] for name in names.split()]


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


def _cell(value: Any, format: str = "") -> str:
    if isinstance(value, str):
        return _as_text(value)
    if isinstance(value, tuple | np.ndarray):
        return "undefined" if math.isnan(value[0]) else " to ".join(_cell(end, format) for end in value)
    if isinstance(value, int):
        return f"{value:,}"
    if math.isnan(value):
        return "undefined"
    if not format or (format.endswith("f") and abs(value) >= 1e9):
        format = ".4f" if value == 0 or 0.01 <= abs(value) < 1e9 else ".4g"
    return f"{value + 0.0:{format}}"
