"""Labelled scores: class histograms with a threshold, the ROC, the confusion table and the PR curve."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rocviz.analysis.columns import oriented
from rocviz.analysis.delong import PairedTest
from rocviz.analysis.intervals import share_interval
from rocviz.analysis.results import p_value
from rocviz.analysis.scores import Comparison
from rocviz.core.arrays import Array, Vector
from rocviz.core.confusion import ConfusionTable, cost_slope, expected_cost
from rocviz.figures.data.score_curve import BAND_AT, MOST_CUTS, ScoreCurve, curve_of_result
from rocviz.figures.data.shared import caveats, name_with_interval, remarks, round_step, short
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
from rocviz.languages.message import Message
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.results import prevalence_range, scores_state

TITLE = Message("Scores and their ROC")
_CUTS_IN_ALL = 12_000
_NAMED_RIVALS = 4
_DECISIONS = 1000
_RULES = {
    1: "Rows with {column} above {threshold:.17g} are called {s1}",
    -1: "Rows with {column} below {threshold:.17g} are called {s1}",
}
_AREAS = {"auc": "AUC", "auc_low": "lower 95% limit", "auc_high": "upper 95% limit"}


def _either(condition: Any, yes: Any, no: Any) -> Any:
    """`np.where`, but a page holds only the side that it needs if the condition is fixed."""
    return (yes if condition else no) if isinstance(condition, bool | np.bool) else np.where(condition, yes, no)


def _key_range(column: ScoreCurve, sign: int) -> tuple[Array, ...]:
    edges, stops = sign * column.edges, sign * column.stops
    low, high = edges.min(), edges.max()
    whole, other = (low - sign / 2, high - sign / 2, 1), (stops.min(), stops.max(), round_step(high - low))
    return tuple(_either(column.whole_scores, *pair) for pair in zip(whole, other, strict=True))


def _histograms(
    fig: Figure, column: ScoreCurve, sign: int, stops: Vector, threshold: Array, table: ConfusionTable
) -> Plot:
    edges, width = oriented(column.edges, sign < 0)[::sign], column.edges[1] - column.edges[0]
    counts = column.positives[::sign], column.negatives[::sign]
    up, down = counts[0] / column.tp[-1], counts[1] / column.fp[-1]
    x_axis = Axis("{column}", edges[0] - width, edges[-1] + width)
    plot = fig.plot(
        "Scores by class", x_axis, mirrored_axis("share of the class", up.max(), down.max()), name="distributions"
    )
    line = _either(column.whole_scores, sign * (np.floor(sign * threshold) + 0.5), threshold)

    def called_positive(in_bin: Vector, selected: Array, share: Array) -> Array:
        """The table's own count, dealt out to the bins from the positive end, so that the two cannot disagree."""
        beyond = np.cumsum(in_bin[::-sign])[::-sign] - in_bin
        part = np.clip((selected - beyond) / np.where(in_bin > 0, in_bin, 1), 0, 1)
        return share * np.round(part, 12)

    yes = called_positive(counts[0], table.tp, up), called_positive(counts[1], table.fp, down)
    mirrored_bars(plot, edges[:-1] + width / 2, 0.92 * width, up, down, *yes)

    def drag(x: Array, _: Array) -> Updates:
        drawn_at = np.clip(stops + sign * column.whole_scores / 2, x_axis.low, x_axis.high)
        return {"threshold": stops[np.argmin(np.abs(drawn_at - x))]}

    keys = _key_range(column, sign)
    plot.handle("criterion", line, drag=drag, label="{cut}", says="{threshold:.17g}: " + RATES, keys=keys)
    say_labels(plot, line, yes_below=sign < 0)
    with fig.layer("signal"):
        plot.label("is {s1}", x_axis.high, up.max(), "p", side="above-left below-left")
    with fig.layer("noise"):
        plot.label("is {s0}", x_axis.high, -down.max(), "n", side="below-left above-left")
    return plot


def _paired_test(test: PairedTest, shown: str) -> str:
    """The test of the score that is shown against another."""
    sign, other = (1, test.b) if test.a == shown else (-1, test.a)
    low, high = sorted(sign * end for end in test.ci95)
    if np.isnan(test.p):
        template = Message("AUC minus that of {other}: {difference:+.3f}; DeLong’s test is undefined.")
    else:
        template = Message(
            "AUC minus that of {other}: {difference:+.3f} (95% interval {low:+.3f} to {high:+.3f}; "
            "DeLong’s paired test, {p})."
        )
    return Message(template, other=other, difference=sign * test.difference, low=low, high=high, p=p_value(test.p))


def _roc(fig: Figure, column: ScoreCurve, rivals: Mapping[str, Vector], whole: ConfusionTable) -> Plot:
    """A score's curve in its band, with the other scores' behind it."""
    roc = roc_plot(fig, whole.fpr, whole.tpr)
    with fig.layer("band"):
        roc.area(
            np.append(BAND_AT, BAND_AT[::-1]), np.append(column.band_low, column.band_high[::-1]), "total", alpha=0.16
        )
    with fig.layer("rivals"):
        for x, y in rivals.values():
            roc.line(x, y, "rule", width=1)
    with fig.layer("curve"):
        roc.line(whole.fpr, whole.tpr, pin=True)
    return roc


def _name_rivals(fig: Figure, roc: Plot, rivals: Mapping[str, Vector]) -> None:
    for i, name in enumerate(list(rivals)[:_NAMED_RIVALS]):
        (x, y), fig.words[f"rival_{i}"] = rivals[name], short(name)
        reach = 1.5 - 0.3 * i
        place = np.interp(reach, x + y, x), np.interp(reach, x + y, y)
        roc.label(f"{{rival_{i}}}", *place, "muted", side="below-right")


def _best_points(roc: Plot, whole: ConfusionTable, youden: int, cheapest: Any, slope: Array) -> None:
    """Youden's point, and the point of least cost with its line of equal cost, drawn as in the lesson."""
    best, (x, y) = ((np.take(whole.fpr, at), np.take(whole.tpr, at)) for at in (youden, cheapest))
    reach = np.array([-1.5, 1.5]) / np.hypot(1, slope)
    with roc.layer("best"):
        roc.line(x + reach, y + slope * reach, width=1.25, dash="dashed")
    with roc.layer("youden"):
        roc.dots(*best, "p", size=8)
    with roc.layer("best"):
        roc.dots(x, y, size=10, marker="diamond")
    with roc.layer("youden"):
        roc.label("Youden", *best, "p", side="above-left above below-right")
    with roc.layer("best"):
        roc.label("least cost", x, y, side="above-left below-right right above")


def _rates_in_words(fig: Figure, table: ConfusionTable, with_intervals: bool) -> None:
    with fig.layer("criterion", "rates"):
        name_with_interval(fig, "sensitivity", table.tpr, share_interval(table.tp, table.p))
        name_with_interval(fig, "specificity", table.tnr, share_interval(table.tn, table.n))
    rate_sentence(fig)
    fig.sentence(
        "Sensitivity is {sensitivity:.1%} (95% interval {sensitivity_low:.1%} to {sensitivity_high:.1%}), "
        "and specificity {specificity:.1%} ({specificity_low:.1%} to {specificity_high:.1%}).",
        when=with_intervals,
    )


def opening_values(column: ScoreCurve, lower_is_positive: bool) -> dict[str, Array]:
    """The figure opens at Youden's point, and at the sample's prevalence."""
    threshold = oriented(column.stops[column.youden], lower_is_positive)
    return {"threshold": threshold, "prevalence": column.tp[-1] / (column.tp[-1] + column.fp[-1])}


def name_classes(fig: Figure, score: str, positive: str, negative: str) -> None:
    signals = Message("the “{name}” rows", name=positive)
    fig.words |= {"column": score, "s1": positive, "s0": negative, "signals": signals, "cut": Message("threshold")}


def draw_scores(
    fig: Figure,
    m: Any,
    column: ScoreCurve,
    lower_is_positive: bool,
    counted: bool = True,
    rivals: Mapping[str, Vector] = {},
    tests: Sequence[str] = (),
) -> None:
    """`column` may be live. `rivals` are the outlines of other scores' curves, and `tests` compare it with them."""
    sign, opening = -1 if lower_is_positive else 1, opening_values(column, lower_is_positive)
    stops = oriented(fig.data(column.stops), lower_is_positive)
    tp, fp = fig.data(column.tp), fig.data(column.fp)
    whole = ConfusionTable(tp, fp, column.tp[-1] - tp, column.fp[-1] - fp)
    # With every cut at hand any threshold is exact. A thinned curve snaps down to a cut that was kept.
    at = np.sum(fig.data(column.thresholds)[:-1] > sign * m.threshold)
    threshold = _either(column.thinned, stops[at], m.threshold)
    table = ConfusionTable(tp[at], fp[at], column.tp[-1] - tp[at], column.fp[-1] - fp[at])
    keys = {"keys": _key_range(column, sign), "reverse": sign > 0}

    # The same rates where positives are as common as the reader says.
    prevalence, rest, as_sampled = m.prevalence, 1 - m.prevalence, m.prevalence == opening["prevalence"]
    mix = ConfusionTable(prevalence * whole.tpr, rest * whole.fpr, prevalence * whole.fnr, rest * whole.tnr)
    ppv, costs = np.ravel(mix.ppv), np.ravel(_DECISIONS * expected_cost(mix, m.cost_ratio))
    cheapest = np.argmin(np.round(costs, 9))
    summed = np.nansum(np.diff(whole.tpr) * ppv[1:])
    average_precision = np.where(as_sampled, column.average_precision, summed)

    def nearest(distance: Array) -> Updates:
        return {"threshold": stops[np.argmin(np.abs(distance))]}

    _histograms(fig, column, sign, stops, threshold, table)
    roc = _roc(fig, column, rivals, whole)
    with fig.layer("criterion"):
        operating_point(roc, table.fpr, table.tpr, lambda x, y: nearest(whole.fpr + whole.tpr - x - y), **keys)
    area_label(roc)
    _best_points(roc, whole, column.youden, cheapest, cost_slope(prevalence, m.cost_ratio))
    with fig.layer("rivals"):
        _name_rivals(fig, roc, rivals)

    fig.new_row()
    with fig.layer("criterion"):
        confusion_table(fig, table, _RULES[sign], "d" if counted else ".6g")
    recalls, precisions = np.repeat(whole.tpr, 2)[1:-1], np.repeat(ppv[1:], 2)  # steps, as AP sums them

    def drag(x: Array, y: Array) -> Updates:
        return nearest(np.hypot(whole.tpr - x, np.nan_to_num(ppv, nan=1) - y))

    precision_plot(fig, recalls, precisions, prevalence, table.tpr, ppv[at], drag, **keys)

    with fig.layer("criterion"):
        rate_readouts(fig, table.fpr, table.tpr)
        fig.readout("ppv", ppv[at], "{ppv}", color="criterion")
        fig.readout("j", table.j, "Youden’s J")
        with fig.layer("criterion"):
            fig.readout("cost", costs[at], "cost here", ".1f", "criterion")
        fig.readout("threshold", threshold, "{cut}", ".17g", "criterion")
    with fig.layer("area"):
        for name, label in _AREAS.items():
            fig.readout(name, getattr(column, name), label, group="areas")
    with fig.layer("average-precision"):
        fig.readout("average_precision", average_precision, "average precision", group="areas")
    with fig.layer("best"):
        fig.readout("least_cost", costs[cheapest], "least cost", ".1f", group="areas")
    _rates_in_words(fig, table, counted)
    with fig.layer("area", "rivals"):
        remarks(fig, "paired", tests)
    fig.note("The band is a 95% interval at each FPR. Costs are for 1,000 cases; a miss costs 1.", when=counted)
    fig.note("Fractional weights give no intervals. Costs are for 1,000 cases; a miss costs 1.", when=not counted)
    fig.note(
        "Precision and costs are for a prevalence of {prevalence:.3g}; the table keeps the sample’s counts.",
        when=~as_sampled,
    )
    fig.note("The curve is drawn from some of its cuts, and the threshold snaps to them.", when=column.thinned)
    fig.note("The end bins also hold the scores that lie beyond them.", when=column.clipped)

    youden = {"threshold": opening["threshold"]}
    if rivals:
        fig.menu("score", restore=lambda _: youden)
    with fig.layer("criterion"):
        fig.field("threshold")
    fig.slider("prevalence", *prevalence_range(opening["prevalence"]), format=".3f")
    fig.slider("cost_ratio")
    fig.button("youden", "Youden’s point", youden)
    fig.button("best", "Least cost", {"threshold": stops[cheapest]})


def scores_figure(result: Comparison) -> Definition:
    limit = min(MOST_CUTS, _CUTS_IN_ALL // len(result.curves))
    columns = {name: curve_of_result(curve, limit) for name, curve in result.curves.items()}
    coarse = {name: curve.thinned(150) for name, curve in result.curves.items()}
    outlines = {name: np.round([cuts.fp / cuts.fp[-1], cuts.tp / cuts.tp[-1]], 4) for name, cuts in coarse.items()}
    (first, *_), (curve, *_) = columns.values(), result.curves.values()
    classes, lower, counted = (curve.positive, curve.negative), curve.lower_is_positive, curve.whole_counts
    paired, left_out = result.paired, result.left_out
    names = {key: each.name for key, each in result.curves.items()}

    def draw(fig: Figure, m: Any) -> None:
        name_classes(fig, names[m.score], *classes)
        caveats(fig, left_out)
        rivals = {name: outline for name, outline in outlines.items() if name != m.score}
        tests = [_paired_test(test, m.score) for test in paired if m.score in (test.a, test.b)]
        draw_scores(fig, m, columns[m.score], lower, counted, rivals, tests)

    state = scores_state(list(columns), *map(float, opening_values(first, lower).values()))
    return Definition("scores", TITLE, state, draw)
