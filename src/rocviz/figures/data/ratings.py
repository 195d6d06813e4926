"""Rating counts: their operating points and the binormal fit, on the ROC and on probit axes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from rocviz.analysis.intervals import share_interval
from rocviz.analysis.ratings import CAUSES, RatedItem, RatingsFit, d_prime_and_bias_intervals
from rocviz.core.arrays import Array, Vector, padded
from rocviz.core.confusion import ConfusionTable
from rocviz.core.gaussian import d_prime_and_bias, log_linear
from rocviz.figures.data.shared import LOOKS, Item, Look, caveats, item_picker, name_with_interval, own_entries, short
from rocviz.figures.parts.bars import mirrored_bars
from rocviz.figures.parts.roc import (
    RATES,
    mirrored_axis,
    operating_point,
    rate_readouts,
    roc_plot,
    say_labels,
    zroc_plot,
)
from rocviz.languages.message import Message
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.results import ratings_state

_FIT = {"az": "fitted area", "d_a": "fitted dₐ", "a": "intercept a", "b": "slope b"}
_SUMMARIES = {
    1: "Saying yes above {last_no:.10g} catches {tpr:.0%} of {signals}, with {fpr:.0%} {fp}.",
    -1: "Saying yes below {last_no:.10g} catches {tpr:.0%} of {signals}, with {fpr:.0%} {fp}.",
}
_MOST_BARS = 12
_Z = np.linspace(-4.5, 4.5, 91)


@dataclass(frozen=True)
class _Tables:
    """A result as it is drawn: every item's counts in flat columns, from which a live index can pick."""

    fit: RatingsFit

    @property
    def sign(self) -> int:
        return -1 if self.fit.lower_is_positive else 1

    @cached_property
    def bounds(self) -> Vector:
        return np.cumsum([0, *(len(each.ratings) for each in self.fit.items.values())])

    @cached_property
    def flat(self) -> list[Vector]:
        items = self.fit.items.values()
        return [np.concatenate([getattr(each, name) for each in items]) for name in ("ratings", "noise", "signal")]

    def of(self, fig: Figure, item: Item) -> tuple[Vector, Vector, Vector, ConfusionTable]:
        """An item's ratings, noise and signal counts, and the table of the cut after each category but its last."""
        ratings, noise, signal = own_entries(fig, self.bounds, item, *self.flat)
        fn, tn = np.cumsum(np.nan_to_num(signal)), np.cumsum(np.nan_to_num(noise))
        is_cut = np.arange(len(ratings)) < np.sum(np.isfinite(ratings)) - 1
        counts = (np.where(is_cut, count, np.nan) for count in (fn[-1] - fn, tn[-1] - tn, fn, tn))
        return ratings, noise, signal, ConfusionTable(*counts)

    def number(self, fig: Figure, item: Item, read: Callable[[RatedItem], Any]) -> Vector:
        return fig.data([read(each) for each in self.fit.items.values()])[item]

    def fitted(self, fig: Figure, item: Item, name: str) -> Vector:
        return self.number(fig, item, lambda each: getattr(each.binormal, name, np.nan))


def _bars(fig: Figure, tables: _Tables, item: Item, cut: Vector, last: Array) -> None:
    """Each class's share of every category, on the scale of all the ratings that any item used."""
    ratings, noise, signal, _ = tables.of(fig, item)
    sign = tables.sign
    scale = np.unique(tables.flat[0])[::sign]
    up, down = np.nan_to_num(signal / np.nansum(signal)), np.nan_to_num(noise / np.nansum(noise))
    place: Vector = np.interp(sign * ratings, sign * scale, np.arange(len(scale)))
    ticks = {float(i): f"{scale[i]:.10g}".replace("-", "−") for i in range(0, len(scale), len(scale) // 12 + 1)}
    title = "confidence, negative for no" if tables.fit.signed else "rating"
    top, bottom = (np.maximum(np.ceil(10 * np.max(share)), 1) / 10 for share in (up, down))
    x_axis = Axis(title, -0.7, len(scale) - 0.3, ticks, grid=False)
    plot = fig.plot("Ratings by class", x_axis, mirrored_axis("share of the class", top, bottom), name="distributions")
    yes = np.arange(len(ratings)) >= cut
    mirrored_bars(plot, place, 0.84, up, down, up * yes, down * yes)
    line = place[cut - 1] + 0.5
    says = ("yes below {last_no:.10g}: " if sign < 0 else "yes above {last_no:.10g}: ") + RATES

    def drag(x: Array, _: Array) -> Updates:
        return {"cut": np.clip(np.sum(place < x), 1, last)}

    plot.handle("criterion", line, drag=drag, says=says, keys=(1, last))
    say_labels(plot, line)
    with fig.layer("signal"):
        plot.label("is {s1}", x_axis.low, top, "p", side="above-right below-right")
    with fig.layer("noise"):
        plot.label("is {s0}", x_axis.high, -bottom, "n", side="below-left above-left")


def _one_item(fig: Figure, roc: Plot, zroc: Plot, tables: _Tables, item: Item, look: Look) -> None:
    """An item's points with their intervals, and its fitted curve, on both plots."""
    cuts = tables.of(fig, item)[3]
    z_fitted = tables.fitted(fig, item, "a") + tables.fitted(fig, item, "b") * _Z
    with fig.layer("curve"):
        roc.line(ndtr(_Z), ndtr(z_fitted), dash=look.dash, pin=True)
        zroc.line(_Z[[0, -1]], z_fitted[[0, -1]], dash=look.dash, pin=True)
    (left, right), (below, above) = share_interval(cuts.fp, cuts.n), share_interval(cuts.tp, cuts.p)
    few = np.sum(np.isfinite(cuts.tp)) <= _MOST_BARS
    with fig.layer("intervals"):
        roc.segments(left, cuts.tpr, right, cuts.tpr, alpha=0.4, when=few)
        roc.segments(cuts.fpr, below, cuts.fpr, above, alpha=0.4, when=few)
    with fig.layer("dots"):
        roc.dots(cuts.fpr, cuts.tpr, size=look.size, marker=look.marker)
        zroc.dots(*_on_probit_axes(cuts), size=look.size, marker=look.marker)


def _on_probit_axes(table: ConfusionTable) -> tuple[Array, Array]:
    x, y = ndtri(table.fpr), ndtri(table.tpr)
    return np.where(np.maximum(np.abs(x), np.abs(y)) <= 3, x, np.nan), y


def _curves(fig: Figure, tables: _Tables, item: Item, table: ConfusionTable, last: Array) -> None:
    cuts, names = tables.of(fig, item)[3], list(tables.fit.items)
    fpr, tpr = (padded(0, np.flip(np.where(np.isnan(cuts.tp), 0, rate)), 1) for rate in (cuts.fpr, cuts.tpr))
    roc, zroc = roc_plot(fig, fpr, tpr), zroc_plot(fig)

    def drag(x: Array, y: Array) -> Updates:
        return {"cut": np.argmin(np.nan_to_num(np.abs(cuts.fpr + cuts.tpr - x - y), nan=9)) + 1}

    with fig.layer("criterion"):
        operating_point(roc, table.fpr, table.tpr, drag, keys=(1, last))
    if 1 < len(names) <= len(LOOKS):
        for i, (name, look) in enumerate(zip(names, LOOKS, strict=False)):
            _one_item(fig, roc, zroc, tables, i, look)
            fig.words[f"name_{i}"] = f"{look.symbol} {short(name, 18)}"
            with fig.layer("names"):
                roc.label(f"{{name_{i}}}", 0.98, 0.01 + 0.105 * (len(names) - 1 - i), side="above-left")
    else:
        _one_item(fig, roc, zroc, tables, item, LOOKS[0])
    with fig.layer("criterion", "point"):
        zroc.dots(*_on_probit_axes(table), "criterion", size=11)


def _numbers(fig: Figure, tables: _Tables, item: Item, table: ConfusionTable) -> None:
    with fig.layer("criterion"):
        rate_readouts(fig, table.fpr, table.tpr)
    defined = np.greater(table.p * table.n, 0)
    raw = d_prime_and_bias(table.fpr, table.tpr)
    corrected = d_prime_and_bias(log_linear(table.fp, table.n), log_linear(table.tp, table.p))
    with fig.layer("criterion"):
        for name, value, label, color in [
            ("d_prime", raw[0], "d′", "p"),
            ("criterion", raw[1], "bias c", "criterion"),
            ("d_prime_loglinear", corrected[0], "log-linear d′", "p"),
            ("criterion_loglinear", corrected[1], "log-linear bias c", "criterion"),
        ]:
            fig.readout(name, np.where(defined, value, np.nan), label, ".2f", color, when=np.isfinite(value) | ~defined)
        infinite = defined & ~np.isfinite(raw[0])
        fig.note("A rate of 0 or 1 has no finite d′. The log-linear d′ adds ½ to every count.", when=infinite)
    area = tables.number(fig, item, lambda each: each.empirical_auc)
    with fig.layer("area"):
        fig.readout("empirical_auc", area, "area under the points", group="fit")
    any_fitted = any(each.binormal for each in tables.fit.items.values())
    with fig.layer("curve"):
        for name, label in _FIT.items():
            fig.readout(name, tables.fitted(fig, item, name), label, group="fit", when=any_fitted)

    with fig.layer("criterion"):
        for name, value, ends in zip(("d_prime", "criterion"), raw, d_prime_and_bias_intervals(table), strict=True):
            name_with_interval(fig, name, value, ends)
    with fig.layer("area"):
        name_with_interval(fig, "empirical_auc", area, tables.number(fig, item, lambda each: each.auc_ci95))
    fig.sentence(_SUMMARIES[tables.sign], when=defined)
    fig.sentence(
        "The 95% intervals are {d_prime_low:.2f} to {d_prime_high:.2f} for d′, {criterion_low:.2f} to "
        "{criterion_high:.2f} for the bias, and {empirical_auc_low:.3f} to {empirical_auc_high:.3f} for the area.",
        when=defined,
    )
    fig.sentence("There is only one category, so nothing tells a yes from a no.", when=np.isnan(table.tp))
    if len(tables.fit.items) == 2:
        found = tables.fit.difference(*tables.fit.items)
        fig.words |= {"first": found["a"], "second": found["b"]}
        with fig.layer("area"):
            name_with_interval(fig, "difference", found["difference"], found["ci95"])
        fig.sentence(
            "The area of {first} minus that of {second} is {difference:.3f} "
            "(95% interval {difference_low:.3f} to {difference_high:.3f})."
        )
    causes = [None, *CAUSES]
    fig.text("cause", ["", *CAUSES.values()], tables.number(fig, item, lambda each: causes.index(each.cause)))
    fig.note("No curve is fitted ({cause:s}).", when=np.isnan(tables.fitted(fig, item, "a")))
    fig.note("Bars on the points are 95% intervals.")


def ratings_figure(fit: RatingsFit) -> Definition:
    tables = _Tables(fit)

    def draw(fig: Figure, m: Any) -> None:
        item = m.item - 1
        caveats(fig, fit.left_out)
        item_picker(fig, list(fit.items), m.item)
        fig.words |= {"s0": Message("noise"), "s1": Message("signal"), "cut": Message("cut")}
        ratings, _, _, cuts = tables.of(fig, item)
        last = np.maximum(np.sum(np.isfinite(ratings)) - 1, 1)
        cut = np.minimum(m.cut, last)
        fig.number("last_no", ratings[cut - 1])
        table = ConfusionTable(*(np.take(count, cut - 1) for count in (cuts.tp, cuts.fp, cuts.fn, cuts.tn)))
        _bars(fig, tables, item, cut, last)
        _curves(fig, tables, item, table, last)
        _numbers(fig, tables, item, table)

    sizes = np.diff(tables.bounds)
    state = ratings_state(len(fit.items), int(sizes.max()) - 1)
    return Definition("ratings", "Ratings and their ROC", state, draw, {"cut": max(int(sizes[0]) // 2, 1)})
