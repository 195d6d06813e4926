"""Bars of the two classes, s₁ upwards and s₀ downwards, coloured as the cells of the confusion table."""

import numpy as np

from rocviz.core.arrays import Array
from rocviz.plotting.plot import Plot


def mirrored_bars(plot: Plot, x: Array, width: Array, s1: Array, s0: Array, hits: Array, false_alarms: Array) -> None:
    """Bars at `x` of heights `s1` and `s0`. The parts `hits` and `false_alarms` of those are answered yes."""
    left, right = x - width / 2, x + width / 2
    for layer, sign, whole, yes, color, no_color, yes_color in [
        ("signal", 1, s1, hits, "p", "fn", "tp"),
        ("noise", -1, s0, false_alarms, "n", "tn", "fp"),
    ]:
        with plot.layer(layer), plot.instead_of("criterion", "outcomes"):
            plot.boxes(left, right, 0, sign * whole, color, alpha=0.6)
        with plot.layer(layer, "criterion", "outcomes"):
            plot.boxes(left, right, sign * yes, np.where(whole > yes, sign * whole, np.nan), no_color, alpha=0.5)
            plot.boxes(left, right, 0, np.where(yes > 0, sign * yes, np.nan), yes_color, alpha=0.9)
