"""What `observer` and `class` share: the plot of the line task, and the layout of a saved file."""

from rocviz.core.stimuli import LINE_LEVELS
from rocviz.figures.parts.roc import SHARES
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.state.classroom import LEVELS
from rocviz.state.observer import COUNT_NAMES, ROUNDS

MARKERS = {"cautious": "circle", "bold": "diamond"}


def _saved_row(name: str, rating: str, noise: str, signal: str) -> list[str | int]:
    return [name, rating, COUNT_NAMES.index(f"{name}_{noise}"), COUNT_NAMES.index(f"{name}_{signal}")]


SAVED_ROUNDS: list[list[str | int]] = [
    ["item", "rating", "noise", "signal"],
    *(_saved_row(name, *cells) for name in ROUNDS for cells in [("0", "tn", "fn"), ("1", "fp", "tp")]),
]
"""The rows of observer.csv. A number is a position among an observer's counts."""


def line_plot(fig: Figure, *, square: bool) -> Plot:
    ticks = {float(level): f"{level:+d}".replace("-", "−").replace("+0", "0") for level in LINE_LEVELS}
    x, y = Axis("upright line’s extra length (%)", *LEVELS, ticks), Axis("share of yes answers", -0.04, 1.08, SHARES)
    plot = fig.plot("Psychometric curve", x, y, square=square, name="psychometric")
    with fig.layer("truth"):
        plot.segments(0, -0.04, 0, 1.08, "rule", dash="dashed")
        plot.label("equal", 0, 0.1, "muted", side="right left")
    return plot
