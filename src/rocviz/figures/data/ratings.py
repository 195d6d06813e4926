"""Rating counts: their operating points and the binormal fit, on the ROC and on probit axes."""

from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from rocviz.analysis.ratings import RatingsFit
from rocviz.core.arrays import Array, Vector, padded
from rocviz.core.confusion import ConfusionTable
from rocviz.core.gaussian import d_prime_and_bias, log_linear
from rocviz.figures.data.shared import caveats, item_picker, own_entries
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
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis
from rocviz.state.results import ratings_state

_FIT = {"az": "fitted area", "d_a": "fitted dₐ", "a": "intercept a", "b": "slope b"}
_SUMMARIES = {
    1: "Saying yes above {last_no:.4g} catches {tpr:.0%} of {signals}, with {fpr:.0%} {fp}.",
    -1: "Saying yes below {last_no:.4g} catches {tpr:.0%} of {signals}, with {fpr:.0%} {fp}.",
}


def _bars(
    fig: Figure, ratings: Vector, noise: Array, signal: Array, cut: Vector, scale: Vector, last: Array, sign: int
) -> None:
    """Each class's share of every category. `scale` holds all of the ratings that any item used."""
    up, down = np.nan_to_num(signal / np.nansum(signal)), np.nan_to_num(noise / np.nansum(noise))
    place: Vector = np.interp(sign * ratings, sign * scale, np.arange(len(scale)))
    above = np.arange(len(ratings)) >= cut
    ticks = {float(i): f"{scale[i]:g}" for i in range(0, len(scale), len(scale) // 12 + 1)}
    x_axis = Axis("rating", -0.7, len(scale) - 0.3, ticks, grid=False)
    top, bottom = (np.maximum(np.ceil(10 * np.max(share)), 1) / 10 for share in (up, down))
    plot = fig.plot("Ratings by class", x_axis, mirrored_axis("share of the class", top, bottom))
    mirrored_bars(plot, place, 0.84, up, down, up * above, down * above)
    line = place[cut - 1] + 0.5
    says = ("yes below {last_no:.4g}: " if sign < 0 else "yes above {last_no:.4g}: ") + RATES
    plot.handle(
        "criterion", line, drag=lambda x, _: {"cut": np.clip(np.sum(place < x), 1, last)}, says=says, keys=(1, last)
    )
    say_labels(plot, line)


def ratings_figure(fit: RatingsFit) -> Definition:
    items = list(fit.items.values())
    bounds = np.cumsum([0, *(len(each.ratings) for each in items)])
    flat = [np.concatenate([getattr(each, name) for each in items]) for name in ("ratings", "noise", "signal")]
    fits = {name: [getattr(each.binormal, name, np.nan) for each in items] for name in _FIT}
    causes = list(dict.fromkeys(each.failure for each in items))
    sign = -1 if fit.lower_is_positive else 1
    most = int(np.diff(bounds).max())

    def draw(fig: Figure, m: Any) -> None:
        item = m.item - 1
        item_picker(fig, list(fit.items), item)
        fig.words |= {"s0": "noise", "s1": "signal", "cut": "cut"}
        ratings, noise, signal = own_entries(fig, bounds, item, *flat)
        last = np.maximum(np.sum(np.isfinite(ratings)) - 1, 1)
        cut = np.minimum(m.cut, last)
        fig.number("last_no", ratings[cut - 1])
        _bars(fig, ratings, noise, signal, cut, np.unique(flat[0])[::sign], last, sign)

        fn, tn = np.cumsum(np.nan_to_num(signal)), np.cumsum(np.nan_to_num(noise))
        cuts = ConfusionTable(fn[-1] - fn, tn[-1] - tn, fn, tn)
        has_cut = np.sum(np.isfinite(ratings)) > 1
        table = ConfusionTable(
            *(np.where(has_cut, np.take(count, cut - 1), np.nan) for count in (cuts.tp, cuts.fp, cuts.fn, cuts.tn))
        )
        fitted = {name: fig.data(values)[item] for name, values in fits.items()}
        z = np.linspace(-4.5, 4.5, 91)
        z_fitted = fitted["a"] + fitted["b"] * z

        roc = roc_plot(fig, padded(0, np.flip(cuts.fpr), 1), padded(0, np.flip(cuts.tpr), 1))
        roc.line(ndtr(z), ndtr(z_fitted), pin=True)
        roc.dots(np.where(np.arange(most) < last, cuts.fpr, np.nan), cuts.tpr, hollow=True, size=8)

        def drag(x: Array, y: Array) -> dict[str, Array]:
            return {"cut": np.minimum(np.argmin(np.abs(cuts.fpr + cuts.tpr - x - y)) + 1, last)}

        operating_point(roc, table.fpr, table.tpr, drag, keys=(1, last))
        zroc = zroc_plot(fig)
        zroc.line(z[[0, -1]], z_fitted[[0, -1]], pin=True)
        for points, color, hollow in [(cuts, "total", True), (table, "criterion", False)]:
            x, y = ndtri(points.fpr), ndtri(points.tpr)
            zroc.dots(np.where(np.maximum(np.abs(x), np.abs(y)) <= 3, x, np.nan), y, color, size=9, hollow=hollow)

        rate_readouts(fig, table.fpr, table.tpr)
        corrected = log_linear(table.fp, table.n), log_linear(table.tp, table.p)
        for suffix, prefix, rates in [("", "", (table.fpr, table.tpr)), ("_loglinear", "log-linear ", corrected)]:
            d_prime, bias = (np.where(table.p * table.n > 0, value, np.nan) for value in d_prime_and_bias(*rates))
            fig.readout(f"d_prime{suffix}", d_prime, f"{prefix}d′", ".2f", "p")
            fig.readout(f"criterion{suffix}", bias, f"{prefix}bias c", ".2f", "criterion")
        area = fig.data([each.empirical_auc for each in items])[item]
        fig.readout("empirical_auc", area, "area under the points", group="fit")
        for name, label in _FIT.items():
            fig.readout(name, fitted[name], label, group="fit")

        fig.sentence(_SUMMARIES[sign], when=has_cut)
        fig.sentence("There is only one category, so nothing tells a yes from a no.", when=~has_cut)
        fig.text("cause", [cause or "" for cause in causes], fig.data([causes.index(e.failure) for e in items])[item])
        fig.note("No curve is fitted: {cause:s}.", when=np.isnan(fitted["a"]))
        caveats(fig, fit.left_out)

    opening = {"cut": max(len(items[0].ratings) // 2, 1)}
    return Definition("ratings", "Ratings and their ROC", ratings_state(len(items), most - 1), draw, opening)
