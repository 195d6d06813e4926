"""Labelled scores: class histograms with a threshold, the ROC, the confusion table and the PR curve."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rocviz.analysis.delong import PairedTest
from rocviz.analysis.scores import Comparison, Roc
from rocviz.analysis.thinning import Cuts, Histogram
from rocviz.core.arrays import Array, Vector
from rocviz.core.confusion import ConfusionTable
from rocviz.figures.data.shared import caveats, remarks, round_step
from rocviz.figures.parts.bars import mirrored_bars
from rocviz.figures.parts.confusion_table import confusion_table
from rocviz.figures.parts.roc import (
    RATES,
    area_label,
    mirrored_axis,
    operating_point,
    precision_plot,
    rate_readouts,
    rate_sentence,
    roc_plot,
    say_labels,
)
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.results import scores_state

_MOST_CUTS, _CUTS_IN_ALL = 2000, 12_000
_NAMED_RIVALS = 4
_RULES = {
    1: "Rows with {column} above {threshold:.17g} are called {s1}",
    -1: "Rows with {column} below {threshold:.17g} are called {s1}",
}
_AREAS = {"auc": "AUC", "auc_low": "95% interval from", "auc_high": "to", "average_precision": "average precision"}


def _short_thresholds(curve: Roc, cuts: Cuts, width: float) -> Vector:
    """For each cut, a threshold with few digits that selects the same rows, so that it can be read off exactly."""
    every, kept = curve.oriented(curve.thresholds), curve.oriented(cuts.thresholds)
    lowest = np.min(every, where=np.isfinite(every), initial=np.inf)
    floor = np.clip(np.nan_to_num(kept, nan=-np.inf, neginf=-np.inf), -1e308, 1e308)
    if np.isfinite(lowest):
        floor = np.where(floor < lowest, min(lowest - width / 2, np.nextafter(lowest, -np.inf)), floor)
    ceiling = np.where(cuts.index > 0, every[cuts.index - 1], np.inf)
    coarsest = int(-np.floor(np.log10(width)))

    def shortest(low: float, high: float) -> float:
        places = range(coarsest, coarsest + 17)
        tries = (round(low + nudge * 10.0 ** -min(digits, 300), digits) for digits in places for nudge in (0, 0.5))
        return next((threshold for threshold in tries if low <= threshold < high), low)

    return curve.oriented(np.array([shortest(*ends) for ends in zip(floor.tolist(), ceiling.tolist(), strict=True)]))


@dataclass(frozen=True)
class _Column:
    """All that is drawn of one score."""

    cuts: Cuts
    stops: Vector
    thinned: bool
    histogram: Histogram
    whole_scores: bool
    areas: dict[str, float]
    outline: Vector
    sign: int  # -1 if lower is positive

    @classmethod
    def of(cls, curve: Roc, limit: int) -> "_Column":
        cuts, histogram, coarse = curve.thinned(limit), curve.histogram(), curve.thinned(150)
        stops = _short_thresholds(curve, cuts, histogram.edges[1] - histogram.edges[0])
        low, high = curve.auc_ci95
        areas = {"auc": curve.auc, "auc_low": low, "auc_high": high, "average_precision": curve.average_precision}
        whole = bool(
            np.all(histogram.edges % 1 == 0.5) and np.all(cuts.thresholds[:-1] == np.floor(cuts.thresholds[:-1]))
        )
        outline = np.round([coarse.fp / coarse.fp[-1], coarse.tp / coarse.tp[-1]], 4)
        return cls(
            cuts,
            stops,
            len(stops) < len(curve.tp),
            histogram,
            whole,
            areas,
            outline,
            -1 if curve.lower_is_positive else 1,
        )

    @property
    def key_range(self) -> tuple[float, float, float]:
        low, high = self.histogram.edges[[0, -1]]
        if self.whole_scores:
            return low - self.sign / 2, high - self.sign / 2, 1
        return self.stops.min(), self.stops.max(), round_step(high - low)


def _histograms(fig: Figure, column: _Column, threshold: Array, table: ConfusionTable) -> Plot:
    edges, sign = column.histogram.edges, column.sign
    counts = column.histogram.positives, column.histogram.negatives
    up, down = counts[0] / column.cuts.tp[-1], counts[1] / column.cuts.fp[-1]
    width = edges[1] - edges[0]
    x_axis = Axis("{column}", edges[0] - width, edges[-1] + width)
    plot = fig.plot("Scores by class", x_axis, mirrored_axis("share of the class", up.max(), down.max()))
    line = sign * (np.floor(sign * threshold) + 0.5) if column.whole_scores else threshold

    def called_positive(in_bin: Vector, selected: Array, share: Array) -> Array:
        """The table's own count, dealt out to the bins from the positive end, so that the two cannot disagree."""
        beyond = np.cumsum(in_bin[::-sign])[::-sign] - in_bin
        part = np.clip((selected - beyond) / np.where(in_bin > 0, in_bin, 1), 0, 1)
        return share * np.round(part, 12)

    yes = called_positive(counts[0], table.tp, up), called_positive(counts[1], table.fp, down)
    mirrored_bars(plot, edges[:-1] + width / 2, 0.92 * width, up, down, *yes)

    def drag(x: Array, _: Array) -> Updates:
        stops = fig.data(column.stops)
        drawn_at = np.clip(stops + sign * column.whole_scores / 2, x_axis.low, x_axis.high)
        return {"threshold": stops[np.argmin(np.abs(drawn_at - x))]}

    plot.handle("criterion", line, drag=drag, label="{cut}", says="{threshold:.17g}: " + RATES, keys=column.key_range)
    say_labels(plot, line, yes_below=sign < 0)
    plot.label("is {s1}", x_axis.high, up.max(), "p", side="below-left")
    plot.label("is {s0}", x_axis.high, -down.max(), "n", side="above-left")
    return plot


def _paired(test: PairedTest, name: str) -> str:
    sign, other = (1, test.b) if test.a == name else (-1, test.a)
    low, high = sorted(sign * end for end in test.ci95)
    lead = f"AUC minus that of {other}: {sign * test.difference:+.3f}"
    if np.isnan(test.p):
        return f"{lead}; DeLong’s test is undefined."
    p = "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
    return f"{lead} (95% interval {low:+.3f} to {high:+.3f}; DeLong’s paired test, {p})."


def scores_figure(result: Comparison) -> Definition:
    limit = min(_MOST_CUTS, _CUTS_IN_ALL // len(result.curves))
    columns = {name: _Column.of(curve, limit) for name, curve in result.curves.items()}
    (first, *_), (curve, *_) = columns.values(), result.curves.values()
    classes = {
        "s1": curve.positive,
        "s0": curve.negative,
        "signals": f"the “{curve.positive}” rows",
        "cut": "threshold",
    }
    count_format = "d" if curve.whole_counts else ".6g"
    paired, said_first = result.paired, (*result.warnings, *result.left_out)

    def draw(fig: Figure, m: Any) -> None:
        column = columns[m.score]
        cuts, stops = column.cuts, fig.data(column.stops)
        fig.words |= {"column": m.score, **classes}
        tp, fp = fig.data(cuts.tp), fig.data(cuts.fp)
        whole = ConfusionTable(tp, fp, cuts.tp[-1] - tp, cuts.fp[-1] - fp)
        # With every cut at hand any threshold is exact. A thinned curve snaps down to a cut that was kept.
        at = np.sum(
            column.sign * (stops if column.thinned else fig.data(cuts.thresholds))[:-1] > column.sign * m.threshold
        )
        threshold = stops[at] if column.thinned else m.threshold
        table = ConfusionTable(tp[at], fp[at], cuts.tp[-1] - tp[at], cuts.fp[-1] - fp[at])

        def nearest(distance: Array) -> Updates:
            return {"threshold": stops[np.argmin(np.abs(distance))]}

        keys = {"keys": column.key_range, "reverse": column.sign > 0}
        _histograms(fig, column, threshold, table)
        roc = roc_plot(fig, whole.fpr, whole.tpr)
        rivals = [name for name in columns if name != m.score]
        for name in rivals:
            x, y = columns[name].outline
            roc.line(x, y, "rule", width=1)
        roc.line(whole.fpr, whole.tpr, pin=True)
        youden = cuts.fp[cuts.youden] / cuts.fp[-1], cuts.tp[cuts.youden] / cuts.tp[-1]
        roc.dots(*youden, color="p", size=11, marker="diamond")
        operating_point(roc, table.fpr, table.tpr, lambda x, y: nearest(whole.fpr + whole.tpr - x - y), **keys)
        area_label(roc)
        roc.label("Youden", *youden, color="p", side="above-left above below-right")
        for i, name in enumerate(rivals[:_NAMED_RIVALS]):
            (x, y), fig.words[f"rival_{i}"] = columns[name].outline, name
            reach = 1.5 - 0.3 * i
            roc.label(
                f"{{rival_{i}}}", np.interp(reach, x + y, x), np.interp(reach, x + y, y), "muted", side="below-right"
            )

        fig.new_row()
        confusion_table(fig, table, _RULES[column.sign], count_format)
        recalls, precisions = np.repeat(whole.tpr, 2)[1:-1], np.repeat(whole.ppv, 2)[2:]  # steps, as AP sums them

        def drag(x: Array, y: Array) -> Updates:
            return nearest(np.hypot(whole.tpr - x, np.nan_to_num(whole.ppv, nan=1) - y))

        precision_plot(fig, recalls, precisions, table.prevalence, table.tpr, table.ppv, drag, **keys)

        rate_readouts(fig, table.fpr, table.tpr)
        fig.readout("ppv", table.ppv, "{ppv}", color="criterion")
        fig.readout("j", table.j, "Youden’s J")
        fig.readout("threshold", threshold, "{cut}", ".17g", "criterion")
        for name, label in _AREAS.items():
            fig.readout(name, column.areas[name], label, group="areas")
        rate_sentence(fig)
        caveats(fig, said_first)
        remarks(fig, "paired", [_paired(test, m.score) for test in paired if m.score in (test.a, test.b)])
        fig.note("The curve is drawn from some of its cuts, and the threshold snaps to them.", when=column.thinned)
        fig.note("The end bins also hold the scores that lie beyond them.", when=column.histogram.clipped)

        best = {"threshold": column.stops[cuts.youden]}
        if rivals:
            fig.menu("score", restore=lambda _: best)
        fig.field("threshold")
        fig.button("youden", "Youden’s point", best)

    state = scores_state(list(columns), float(first.stops[first.cuts.youden]))
    return Definition("scores", "Scores and their ROC", state, draw)
