"""Fitted psychometric curves with their points; beside them the residuals, the thresholds or the swept ROC."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rocviz.analysis.intervals import share_interval
from rocviz.analysis.psychometric.diagnostics import Diagnostics
from rocviz.analysis.psychometric.link_functions import LINKS
from rocviz.analysis.results import format_for
from rocviz.analysis.tallies import Tallies
from rocviz.analysis.trials import CAUSES, TrialsFit
from rocviz.core.arrays import Array, Condition, Vector, along_curve, on_new_axis, padded
from rocviz.core.psychometric import with_guess_and_lapse
from rocviz.figures.data.level_axis import LevelAxis
from rocviz.figures.data.shared import (
    LOOKS,
    Item,
    Look,
    caveats,
    item_picker,
    own_entries,
    remarks,
    short,
)
from rocviz.figures.parts.roc import SHARES, operating_point, rate_readouts, roc_plot
from rocviz.languages.message import Message
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.state.results import trials_state

_MOST_CURVES = 40
_MOST_POINTS, _POINTS_IN_ALL = 40, 40_000
_MOST_NAMED = 12
_ALONE = Look("total", "solid", "circle", "")
_REMEDIES = {
    "guess": Message("A guess rate may mend it."),
    "log": Message("Log levels may mend it."),
    "lapse": Message("A free lapse rate may mend it."),
}


@dataclass(frozen=True)
class _Fits:
    """A result as it is drawn."""

    fit: TrialsFit
    scale: LevelAxis

    @cached_property
    def points(self) -> Tallies:
        """At their places on the axis. Where there are many, neighbours are summed and drawn at their mean."""
        points = self.fit.points
        room = np.clip(_POINTS_IN_ALL // points.n_items, 4, _MOST_POINTS)
        most = np.minimum(np.maximum(self.fit.n_trials // 10, 16), room).astype(np.intp)[points.item]
        rank = np.arange(len(points.item)) - points.bounds[points.item]
        cell = points.item * room + rank * most // points.n_levels[points.item]
        _, first, group = np.unique(cell, return_index=True, return_inverse=True)
        columns = points.yes, points.no, self.scale.place(points.level) * points.total
        yes, no, place = (np.bincount(group, column).astype(float) for column in columns)
        return Tallies(points.item[first], place / (yes + no), yes, no, points.n_items)

    @property
    def floor(self) -> float:
        """The lowest share that the plot has to show, in tenths."""
        lowest = np.min(self.points.yes / self.points.total, initial=max(self.fit.guess - 0.1, 0))
        return float(np.floor(10 * lowest) / 10)

    @cached_property
    def digits(self) -> str:
        """The format of thresholds. With no fit at all, the intervals' widths stand in for the errors."""
        fit, (low, high) = self.fit, self.fit.threshold_ci95.T
        if fit.fitted.any():
            return format_for(fit.threshold, fit.threshold_se, fit.threshold_ci95)
        return format_for(high, (high - low) / 4)

    @property
    def overlaid(self) -> bool:
        """Whether there are few enough items for each to have its own look and name."""
        return 1 < len(self.fit.items) <= len(LOOKS) and not self.fit.diagnostics

    def curves(self, fig: Figure, items: Item, places: Array) -> Array:
        """The fitted rates at these places, with a row for each of `items` if there are several."""
        fit = self.fit.estimates
        middle, sigma, lapse = (on_new_axis(fig.data(each)[items]) for each in (fit.threshold, fit.sigma, fit.lapse))
        return with_guess_and_lapse(LINKS[self.fit.link].cdf((places - middle) / sigma), self.fit.guess, lapse)

    def answers(self, fig: Figure, item: Item) -> list[Vector]:
        """An item's places, its yes counts and its totals."""
        return own_entries(fig, self.points.bounds, item, self.points.level, self.points.yes, self.points.total)

    def threshold(self, fig: Figure, items: Item) -> list[Array]:
        """The places of the threshold, which is NaN if it is off the axis, and of its interval's two ends."""
        middle, low, high = (fig.data(each)[items] for each in (self.fit.threshold, *self.fit.threshold_ci95.T))
        middle, within = self.scale.place(middle), self.scale.within
        ends = [within(self.scale.place(end)) for end in (low, high)]
        return [np.where(within(middle) == middle, middle, np.nan), *ends]


def _one_item(fig: Figure, plot: Plot, fits: _Fits, item: Item, look: Look, bars: Condition) -> tuple[Array, Array]:
    """An item's curve, points and threshold. Returns the right-hand end of its interval."""
    places = np.linspace(fits.scale.low, fits.scale.high, 121)
    with fig.layer("curve"):
        plot.line(places, fits.curves(fig, item, places), look.color, width=2.25, dash=look.dash, pin=True)
    x, yes, total = fits.answers(fig, item)
    low, high = share_interval(yes, total)
    with fig.layer("intervals"):
        plot.segments(x, np.maximum(low, fits.floor), x, high, look.color, alpha=0.45, when=bars)
    with fig.layer("dots"):
        plot.dots(x, yes / total, look.color, size=look.size, marker=look.marker)
    middle, low, high = fits.threshold(fig, item)
    halfway = with_guess_and_lapse(0.5, fits.fit.guess, np.nan_to_num(fig.data(fits.fit.estimates.lapse)[item]))
    # The intervals lie under the curves, each on a line of its own, where they cannot hide one another.
    row = plot.y.low + (1 - plot.y.low) * 0.035 * (1 + item * fits.overlaid)
    with fig.layer("threshold"):
        plot.segments(middle, row, middle, halfway, look.color, dash="dotted")
        plot.segments(low, row, high, row, look.color, width=3)
        plot.dots(middle, row, look.color, size=look.size, marker=look.marker, hollow=True)
    return high, row


def _curves_plot(fig: Figure, fits: _Fits, item: Item, level: Array) -> None:
    fit, scale, floor = fits.fit, fits.scale, fits.floor
    ticks = {tick: text for tick, text in SHARES.items() if tick >= floor}
    if floor >= 0.3:
        ticks = {tenth / 10: f"{tenth / 10:g}" for tenth in range(round(10 * floor), 11)}
    under = 0.05 + 0.04 * (len(fit.items) if fits.overlaid else 1)
    title = "share correct" if fit.forced_choice else "share of yes answers"
    y_axis = Axis(title, floor - under * (1 - floor), 1 + 0.1 * (1 - floor), ticks)
    plot = fig.plot("Psychometric curves", scale.axis("{column}"), y_axis, name="items")
    with fig.layer("guessing"):
        plot.line([scale.low, scale.high], fit.guess, "rule", width=1, dash="dashed", when=fit.guess > 0)

    says = "{level:.10g}: fitted share {p_yes:.0%}"
    here = scale.place(level)
    plot.handle("stimulus", here, drag=lambda x, _: {"level": scale.level(x)}, says=says, keys=scale.keys)
    with fig.layer("stimulus"):
        plot.label("{level:.10g}", here, plot.y.high, "criterion", side="right left")
    if fits.overlaid:
        for i, look in enumerate(LOOKS[: len(fit.items)]):
            _one_item(fig, plot, fits, i, look, bars=(item == i) | (len(fit.items) == 2))
        with fig.layer("names"):
            _name_the_curves(fig, plot, fits)
    else:
        with fig.layer("others"):
            _other_curves(fig, plot, fits)
        end = _one_item(fig, plot, fits, item, _ALONE, bars=True)
        with fig.layer("threshold"):
            plot.label("threshold", *end, side="right above-right above-left")
    with fig.layer("guessing"):
        plot.label("guessing", scale.high, fit.guess, "muted", side="above-left", when=fit.guess > 0)


def _name_the_curves(fig: Figure, plot: Plot, fits: _Fits) -> None:
    """Two curves are named on their outer sides. More would be mistaken for each other, so they get a key."""
    fit, scale, rising = fits.fit, fits.scale, fits.fit.estimates.rising
    heights = [float(with_guess_and_lapse(part, fit.guess, np.max(fit.lapse))) for part in (0.75, 0.6)]
    order = np.argsort(fit.threshold)
    places = np.array([scale.place(fit.level_for(height)[i]) for height, i in zip(heights, order, strict=False)])
    if len(order) == 2 and np.array_equal(places, scale.within(places)):
        sides = ["above-left left", "below-right right"] if rising else ["below-left left", "above-right right"]
        for i, x, y, side in zip(order, places, heights, sides, strict=True):
            fig.words[f"name_{i}"] = short(fit.items[i])
            plot.label(f"{{name_{i}}}", x, y, LOOKS[i].color, side=side)
        return
    for i, (name, look) in enumerate(zip(fit.items, LOOKS, strict=False)):
        fig.words[f"name_{i}"] = f"{look.symbol} {short(name, 18)}"
        row = 1 - 0.085 * i * (plot.y.high - plot.y.low)
        plot.label(f"{{name_{i}}}", scale.low if rising else scale.high, row, look.color, side="right left")


def _other_curves(fig: Figure, plot: Plot, fits: _Fits) -> None:
    """Thin curves behind the chosen one, evenly spread by threshold, in the colours of their classes."""
    fit, scale, places = fits.fit, fits.scale, np.linspace(fits.scale.low, fits.scale.high, 61)
    groups = [(fit.fitted, "rule", "solid")] if len(fit.items) > 1 else []
    if found := fit.diagnostics:
        groups = [(found.is_positive, "tp", "solid"), (~found.is_positive, "fp", "dashed")]
        left, right = (1, fit.guess) if found.rising else (fit.guess, 1)
        plot.label("— class {s1}", scale.low, left, "p", side="below-right" if found.rising else "above-right")
        plot.label("- - class {s0}", scale.high, right, "n", side="above-left" if found.rising else "below-left")
    for among, color, dash in groups:
        if len(fitted := np.flatnonzero(among & fit.fitted)):
            ranks = np.linspace(0, len(fitted) - 1, min(_MOST_CURVES // len(groups), len(fitted))).round().astype(int)
            some = fitted[np.argsort(fit.threshold[fitted])][ranks]
            plot.line(places, fits.curves(fig, some, places), color, width=1, dash=dash, alpha=0.55)


def _residuals_plot(fig: Figure, fits: _Fits) -> None:
    scale = fits.scale
    y_axis = Axis("residual, in standard errors", -4.4, 4.4, {-4: "≤ −4", -2: "−2", 0: "0", 2: "2", 4: "≥ 4"})
    plot = fig.plot("Residuals", scale.axis("{column}"), y_axis, square=True, name="residuals")
    with fig.layer("band"):
        plot.boxes(scale.low, scale.high, -2, 2, "rule", alpha=0.13)
        plot.line([scale.low, scale.high], 0, "rule", width=1)
    for i, look in enumerate(LOOKS[:2] if fits.overlaid else [_ALONE]):
        x, yes, total = fits.answers(fig, i)
        rate = fits.curves(fig, i, x)
        residual = (yes - total * rate) / np.sqrt(np.maximum(total * rate * (1 - rate), 1e-12))
        with fig.layer("dots"):
            plot.dots(x, np.clip(residual, -4, 4), look.color, size=look.size, marker=look.marker)


def _thresholds_plot(fig: Figure, fits: _Fits, item: Item) -> None:
    """Each threshold with its interval, a row to an item, from the top down."""
    count = len(fits.fit.items)
    y_axis = Axis("", -count + 0.5, 1, ticks={})
    plot = fig.plot(
        "Thresholds", fits.scale.axis("threshold, with its 95% interval"), y_axis, square=True, name="thresholds"
    )
    every = np.arange(0, count, count // 200 + 1)
    for rows, look in zip(every[:, None], LOOKS, strict=False) if fits.overlaid else [(every, _ALONE)]:
        middle, low, high = fits.threshold(fig, rows)
        with fig.layer("threshold"):
            plot.segments(low, -rows, high, -rows, look.color, width=2 if count <= _MOST_NAMED else 1)
            plot.dots(middle, -rows, look.color, size=look.size if count <= _MOST_NAMED else 4, marker=look.marker)
    middle, low, high = fits.threshold(fig, item)
    x = np.where(np.isnan(middle), (low + high) / 2, middle)
    plot.handle("item", x, -item, drag=lambda _, y: {"item": 1 - y}, says="{item:s}", shape="lift", color="total")
    with fig.layer("names"):
        plot.label("{item:s}", x, -item, side="right left above", when=count > _MOST_NAMED)
        scale, ends = fits.scale, fits.scale.within(fits.scale.place(fits.fit.threshold_ci95))
        roomier_edge = scale.high if np.median(ends) < (scale.low + scale.high) / 2 else scale.low
        for i, name in enumerate(fits.fit.items if count <= _MOST_NAMED else ()):
            fig.words[f"row_{i}"] = short(name)
            if fits.overlaid:
                plot.label(f"{{row_{i}}}", np.take(np.mean(ends, axis=1), i), -i, LOOKS[i].color, side="above")
            else:
                plot.label(f"{{row_{i}}}", roomier_edge, -i, "muted", side="left right")


def _swept_plot(fig: Figure, diagnostics: Diagnostics, scale: LevelAxis, level: Array) -> None:
    swept, observed = diagnostics.swept, diagnostics.observed
    fpr, tpr = (padded(0, fig.data(np.round(rate, 6)), 1) for rate in (swept.fpr, swept.tpr))
    roc = roc_plot(fig, *((fpr, tpr) if len(swept.levels) else ()))
    shown = slice(None, None, len(observed.levels) // 200 + 1)
    with fig.layer("dots"):
        roc.dots(np.append(observed.fpr[shown], np.nan), np.append(observed.tpr[shown], np.nan), hollow=True)
        roc.label("○ observed", 0.97, 0.03, "muted", side="above-left")
    if len(swept.levels) > 1:
        with fig.layer("curve"):
            roc.line(fpr, tpr)
        places, rising = fig.data(scale.place(swept.levels)), slice(None, None, 1 if diagnostics.rising else -1)
        here = [np.interp(scale.place(level), places[rising], rate[1:-1][rising]) for rate in (fpr, tpr)]

        def drag(x: Array, y: Array) -> dict[str, Array]:
            return {"level": scale.level(scale.within(along_curve(x, y, fpr[1:-1], tpr[1:-1], places)))}

        with fig.layer("stimulus"):
            operating_point(roc, here[0], here[1], drag, keys=scale.keys, reverse=not diagnostics.rising)
            rate_readouts(fig, here[0], here[1], group="classes")
    with fig.layer("area"):
        fig.readout("auc_thresholds", diagnostics.auc_thresholds, "AUC of the thresholds", color="p", group="classes")
        fig.readout("auc_swept", diagnostics.auc_swept, "swept AUC", group="classes")
    fig.number("tau_from", diagnostics.tau_levels[0])
    fig.number("tau_to", diagnostics.tau_levels[1])
    fig.readout("tau", diagnostics.tau, "τ from {tau_from:.6g} to {tau_to:.6g}", ".2f", group="classes")
    with fig.layer("findings"):
        remarks(fig, "finding", diagnostics.statements)


def _readouts(fig: Figure, fits: _Fits, item: Item, level: Array) -> None:
    fit = fits.fit

    def readout(name: str, column: Array, label: str, format: str, group: str = "") -> None:
        fig.readout(name, fig.data(column)[item], label, format, group=group)

    with fig.layer("threshold"):
        readout("threshold", fit.threshold, "threshold of {item:s}" if len(fit.items) > 1 else "threshold", fits.digits)
        readout("threshold_low", fit.threshold_ci95[:, 0], "lower 95% limit", fits.digits)
        readout("threshold_high", fit.threshold_ci95[:, 1], "upper 95% limit", fits.digits)
        readout("threshold_se", fit.threshold_se, "standard error", ".2g")
    if fit.at is not None:
        fig.number("at", 100 * fit.at)
        readout("level_at", fit.level_for(fit.at), "level at {at:.4g}%", fits.digits)
    rate = np.ravel(fits.curves(fig, item, fits.scale.place(level)))[0]
    fig.readout("p_yes", rate, "fit at this level", color="criterion")
    crowded = fit.fixed_lapse is None or fit.at is not None or len(fit.items) == 2
    row = "curve" if crowded else ""
    readout("sigma", fit.sigma, "σ of ln level" if fit.log else "spread σ", ".3g", row)
    if fit.fixed_lapse is None:
        readout("lapse", fit.lapse, "lapse rate", ".3f", row)
    readout("fit_p", fit.fit_p, "goodness of fit p", ".2g", row)
    readout("n_trials", fit.n_trials, "trials", "d", row)
    if len(fit.items) == 2:
        found = fit.difference(*fit.items)
        fig.words |= {"first": short(found["a"]), "second": short(found["b"])}
        with fig.layer("threshold"):
            fig.readout("difference", found["difference"], "{first} − {second}", fits.digits, group=row)
            fig.readout("difference_low", found["ci95"][0], "lower 95% limit", fits.digits, group=row)
            fig.readout("difference_high", found["ci95"][1], "upper 95% limit", fits.digits, group=row)


def _words(fig: Figure, fits: _Fits, item: Item) -> None:
    fit = fits.fit

    def sentence(template: str, when: Condition = True) -> None:
        fig.sentence(template.replace(":.4g}", f":{fits.digits}}}"), when=when)

    fitted = fig.data(fit.fitted)[item] > 0
    sentence("The threshold is {threshold:.4g} (95% interval {threshold_low:.4g} to {threshold_high:.4g}).", fitted)
    if fit.forced_choice:
        sentence("At {level:.10g} the fit is correct {p_yes:.0%} of the time.", fitted)
    else:
        sentence("At {level:.10g} the fit says yes {p_yes:.0%} of the time.", fitted)
    causes = [None, *CAUSES]
    fig.text("cause", ["", *CAUSES.values()], fig.data([causes.index(cause) for cause in fit.causes])[item])
    if fit.failures:
        fig.prompt("No fit for {item:s} ({cause:s}).", when=~fitted)
    sentence("The data allow any threshold from {threshold_low:.4g} to {threshold_high:.4g}.", ~fitted)
    if len(fit.items) == 2:
        sentence(
            "The threshold of {first} minus that of {second} is {difference:.4g} "
            "(95% interval {difference_low:.4g} to {difference_high:.4g}).",
            fit.fitted.all(),
        )

    if len(fit.items) > 1 and fit.failures:
        fig.number("unfitted", len(fit.failures))
        fig.words["unfitted"] = ", ".join([*map(short, list(fit.failures)[:6]), *["…"] * (len(fit.failures) > 6)])
        fig.note("Items with no finite fit ({unfitted:d}): {unfitted}. Each says why when it is chosen.")
    fig.words["link"] = fit.link.title()
    fig.number("guess", fit.guess)
    if fit.fixed_lapse is None:
        fig.note("{link} curve; the guess rate is {guess:.3g} and the lapse rate is fitted. Bars are 95% intervals.")
    else:
        fig.number("lapse", fit.fixed_lapse)
        fig.note("{link} curve; the guess rate is {guess:.3g} and the lapse rate {lapse:.3g}. Bars are 95% intervals.")
    fig.note("Neighbouring levels are pooled for drawing.", when=len(fits.points.level) < len(fit.points.level))
    fig.number("most_curves", _MOST_CURVES)
    fig.note("{most_curves:d} of the curves are drawn behind.", when=fit.fitted.sum() > _MOST_CURVES)


def trials_figure(fit: TrialsFit) -> Definition:
    scale = LevelAxis.around(fit.points.level, fit.log)
    fits = _Fits(fit, scale)
    said_first = [*fit.warnings, *(advice for name, advice in _REMEDIES.items() if name in fit.remedies), *fit.left_out]

    def draw(fig: Figure, m: Any) -> None:
        item = m.item - 1
        fig.words["column"] = fit.level_name
        caveats(fig, said_first)
        item_picker(fig, fit.items, m.item)
        _curves_plot(fig, fits, item, m.level)
        _readouts(fig, fits, item, m.level)
        if fit.diagnostics:
            fig.words |= {"s1": fit.diagnostics.positive, "s0": fit.diagnostics.negative}
            _swept_plot(fig, fit.diagnostics, scale, m.level)
        elif len(fit.items) > 2:
            _thresholds_plot(fig, fits, item)
        elif fit.fitted.any():
            _residuals_plot(fig, fits)
        _words(fig, fits, item)

    state = trials_state(len(fit.items), float(scale.level((scale.low + scale.high) / 2)), fit.log)
    return Definition("trials", "Psychometric fits", state, draw)
