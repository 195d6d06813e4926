"""A screening test: whole people sorted by their results, and the likelihood ratios that multiply the odds."""

import numpy as np
from scipy.special import expit, logit

from rocviz.core.arrays import Array
from rocviz.figures import add_figure
from rocviz.figures.parts.roc import roc_plot
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import Updates
from rocviz.state.screening import Screening

# The left plot's x is the natural logarithm of the odds. Its y runs from 0 to 1, with the crowd in the upper part.
_LEFT, _RIGHT = -12.2, 7.6
_CHANCES = {float(logit(percent / 100)): f"{percent:g}%" for percent in (0.001, 0.01, 0.1, 1, 10, 50, 90, 99, 99.9)}
_CROWD_TOP, _CROWD_BOTTOM, _ARROWS = 0.94, 0.46, 0.145
_ROWS = np.array([5, 20, 50, 200, 500, 2000])
"""In a crowd of a hundred, a thousand, and so on."""
_AISLE = 0.6
"""The gap between those who test positive and those who test negative."""


def _block(first: Array, last: Array, rows: Array) -> tuple[Array, Array]:
    """The column and row of each corner around the places from `first` up to `last`, counted down the columns."""
    (c0, r0), (c1, r1) = (first // rows, first % rows), (last // rows, last % rows)
    return np.stack([c0, c0 + 1, c0 + 1, c1 + 1, c1 + 1, c1, c1, c0]), np.stack([r0, r0, 0, 0, r1, r1, rows, rows])


def _crowd(fig: Figure, plot: Plot, m: Screening) -> None:
    """One tile a person. In each of the two groups the ill come first, and have a dot."""
    crowd = m.crowd
    rows = fig.data(_ROWS)[np.round(np.log10(crowd.total)).astype(int) - 2]
    flagged, cleared = np.ceil(crowd.pp / rows), np.ceil(crowd.pn / rows)
    width, height = (_RIGHT - _LEFT - _AISLE) / (flagged + cleared), (_CROWD_TOP - _CROWD_BOTTOM) / rows
    second = _RIGHT - cleared * width
    groups = [
        (_LEFT, flagged, crowd.tp, crowd.pp, [("tp", 1), ("fp", 0.85)], "pp"),
        (second, cleared, crowd.fn, crowd.pn, [("fn", 1), ("tn", 0.35)], "pn"),
    ]
    for start, columns, ill, everyone, fills, bracket in groups:
        for (first, last), (color, alpha) in zip([(0, ill), (ill, everyone)], fills, strict=True):
            column, row = _block(first, last, rows)
            plot.area(start + width * column, _CROWD_TOP - height * row, color, alpha=alpha)
        ends, y = start + width * columns * np.array([0, 0, 1, 1]), _CROWD_TOP + np.array([0.012, 0.028, 0.028, 0.012])
        plot.line(ends, y, bracket, width=1.5, when=everyone > 0)

    for most_rows, most_columns, line, when in [(20, 51, 1.25, rows <= 20), (50, 201, 0.4, rows == 50)]:
        column, row = np.arange(1, most_columns), np.arange(1, most_rows)
        x = _LEFT + width * column + _AISLE * (column >= flagged)
        y = np.where(row < rows, _CROWD_TOP - height * row, np.nan)
        plot.segments(x, _CROWD_BOTTOM, x, _CROWD_TOP, "paper", width=line, when=when)
        plot.segments(_LEFT, y, _RIGHT, y, "paper", width=line, when=when)
    person = np.arange(100)
    place = np.where(person < crowd.tp, person, person - crowd.tp)
    x = np.where(person < crowd.tp, _LEFT, second) + width * (place // rows + 0.5)
    x, y = np.where(person < crowd.p, x, np.nan), _CROWD_TOP - height * (place % rows + 0.5)
    plot.dots(x, y, "paper", size=5, when=rows == 5)
    plot.dots(x, y, "paper", size=1.5, when=rows == 20)
    plot.dots(x, y, "tp", size=3, when=rows >= 50)  # their tiles are too small to find

    for name in ("tp", "fp", "fn", "tn", "p", "pp", "pn", "total"):
        fig.number(name, getattr(crowd, name))
    plot.label("test positive: {pp:d}", _LEFT, _CROWD_TOP + 0.02, "pp", side="above-right")
    plot.label("test negative: {pn:d}", _RIGHT, _CROWD_TOP + 0.02, "pn", side="above-left")
    plot.label("{tp|●} {tp:d} {s1}\n{fp|◆} {fp:d} {s0}", _LEFT, _CROWD_BOTTOM, side="below-right")
    plot.label("{fn|●} {fn:d} {s1}\n{tn|◆} {tn:d} {s0}", _RIGHT, _CROWD_BOTTOM, side="below-left")


def _at_prevalence(log_odds: Array, _: Array) -> Updates:
    """Two digits of the smaller of the chance and its complement."""
    smaller = expit(-np.abs(log_odds))
    scale = np.round(10 ** (1 - np.floor(np.log10(smaller))))
    return {"prevalence": np.round(expit(log_odds) * scale) / scale}


def _odds(fig: Figure, plot: Plot, m: Screening) -> None:
    """On this axis, multiplying the odds is a step of fixed length, wherever it starts."""
    before = logit(m.prevalence)
    plot.segments(list(_CHANCES), 0, list(_CHANCES), 2 * _ARROWS, "grid")
    fig.number("before", 100 * m.prevalence)
    with fig.layer("after"):
        fig.number("after_positive", 100 * m.ppv)
        fig.number("after_negative", 100 * m.table.for_)
    says = "{before:.3g}%, and {after_positive:.3g}% after a positive result"
    plot.handle("prevalence", before, _ARROWS, drag=_at_prevalence, says=says, shape="grip", color="total")
    plot.label("before\n{before:.3g}%", before, _ARROWS + 0.04, side="above above-right above-left")
    for chance, color, dash, text, factor in [
        (m.ppv, "pp", "solid", "if positive\n{after_positive:.3g}%", "× {lr_positive:.3g}"),
        (m.table.for_, "pn", "dashed", "if negative\n{after_negative:.3g}%", "× {lr_negative:.2g}"),
    ]:
        after = logit(chance)
        start, end = np.clip(before, _LEFT, _RIGHT), np.clip(after, _LEFT, _RIGHT)
        with fig.layer("after"):
            plot.segments(start, _ARROWS, end, _ARROWS, color, width=2.5, dash=dash)
            head = end - 0.4 * np.sign(end - start) * np.array([1, 0, 1])
            plot.area(head, _ARROWS + np.array([0.025, 0, -0.025]), color)
        rises = end > start + (-1e-9 if color == "pp" else 1e-9)  # with no step, the two labels take a side each
        beyond = np.clip(np.where(rises, np.maximum(end, start + 0.6), np.minimum(end, start - 0.6)), _LEFT, _RIGHT)
        plot.label(text, beyond, _ARROWS + 0.02, color, side="right above-left left", when=rises)
        plot.label(text, beyond, _ARROWS + 0.02, color, side="left above-right right", when=~rises)
        plot.label(factor, (start + end) / 2 + 0.4 * np.sign(end - start), _ARROWS - 0.045, color, side="below")


def _chords(fig: Figure, m: Screening) -> None:
    plot, fpr, tpr = roc_plot(fig), 1 - m.specificity, m.sensitivity
    plot.line([0, fpr], [0, tpr], "pp", width=2.5, pin=True)
    plot.line([fpr, 1], [tpr, 1], "pn", width=2.5, dash="dashed", pin=True)
    plot.handle(
        "point",
        fpr,
        tpr,
        drag=lambda x, y: {"sensitivity": np.round(y, 2), "specificity": np.round(1 - x, 2)},
        label="The test’s point",
        says="sensitivity {sensitivity:.0%}, specificity {specificity:.0%}",
    )
    plot.label("slope\nLR+ = {lr_positive:.3g}", fpr / 2, tpr / 2, "pp", side="below-right right above-left above")
    sides = "below-right below above-left above"
    plot.label("slope\nLR− = {lr_negative:.3g}", (1 + fpr) / 2, (1 + tpr) / 2, "pn", side=sides)
    plot.label("useless test", 0.4, 0.4, "muted", side="below-right")


@add_figure("screening", Screening, "What a positive test means")
def screening(fig: Figure, m: Screening) -> None:
    fig.words |= {"s0": "healthy", "s1": "ill", "tpr": "sensitivity", "fpr": "1 − specificity"}
    x_axis = Axis("chance of being {s1}, on a scale of odds", _LEFT, _RIGHT, _CHANCES, grid=False)
    plot = fig.plot("The people, and their chances", x_axis, Axis("", 0, 1.02, ticks={}), name="people")
    with fig.layer("crowd"):
        _crowd(fig, plot, m)
    with fig.layer("odds"):
        _odds(fig, plot, m)
    with fig.layer("chords"):
        _chords(fig, m)

    with fig.layer("ratios"):
        fig.readout("lr_positive", m.lr_positive, "LR+", ".3e", "pp")
        fig.readout("lr_negative", m.lr_negative, "LR−", ".3e", "pn")
    with fig.layer("after"):
        fig.readout("ppv", m.ppv, "{s1} if positive", ".2%", "tp")
        fig.readout("npv", m.npv, "{s0} if negative", ".2%", "tn")
    fig.number("odds_after", np.divide(m.table.tp, m.table.fp))
    fig.sentence("Of {total:d} people, rounded to whole ones, {pp:d} test positive. The {s1} among them number {tp:d}.")
    for name in ("sensitivity", "specificity", "prevalence"):
        fig.field(name)

    fig.step(
        "The test flags {sensitivity:.0%} of the {s1} and clears {specificity:.0%} of the {s0}. What if it flags you?",
        hide="crowd,after,ratios,chords",
    )
    fig.step("Count the people who test positive.", show="crowd")
    fig.step("The result moves your chance to {after_positive:.3g}%.", show="after")
    fig.step("It multiplies the odds by a likelihood ratio: a slope on the ROC.", show="ratios,chords")
    fig.step("In a clinic, the same steps start further along.", {"prevalence": 0.3}, seconds=2)
