"""Single trials fall onto the response axis, and pile up into the two densities."""

import numpy as np

from rocviz.core import gaussian
from rocviz.core.arrays import Array, Vector
from rocviz.core.sampling import MOST_PILED, Pile
from rocviz.figures import add_figure
from rocviz.plotting.figure import Figure
from rocviz.plotting.plot import Axis, Plot
from rocviz.state.piles import Piles

_LOW, _HIGH, _BIN = -4, 6, 0.25
_EDGES = np.arange(_LOW, _HIGH + _BIN, _BIN)
_MOST_FALLING = 24
_MANY = 100
"""From this many trials on, the densities are drawn."""


def _falling(plot: Plot, m: Piles, pile: Pile, heights: Vector, sign: int, color: str, most: Array) -> None:
    """The next trials, on their way down. Trial j, counting from 0, lands as `trials` reaches j + ½."""
    top, trial = 0.8 * plot.y.high, m.landed + np.arange(_MOST_FALLING)
    progress = 1 - (trial + 0.5 - m.trials) / np.clip(m.trials / 12, 1, most)
    column = np.floor((pile.response(np.minimum(trial, MOST_PILED - 1)) - _LOW) / _BIN).astype(int)
    column = np.clip(column, 0, len(heights) - 1)
    left = np.where((progress > 0) & (trial < MOST_PILED), _LOW + _BIN * column, np.nan)
    y = top + (heights[column] - top) * np.square(progress)
    plot.boxes(left + 0.01, left + _BIN - 0.01, sign * y, sign * (y + np.maximum(0.9, top / 30)), color, alpha=0.9)


@add_figure("piles", Piles, "One trial at a time")
def piles(fig: Figure, m: Piles) -> None:
    for name, label, more in [("step", "One more", 1), ("ten", "Ten more", 10)]:
        fig.button(name, label, {"trials": m.landed + more}, enabled=m.landed < MOST_PILED)
    most_falling = np.where(fig.play("trials", 1, MOST_PILED, seconds=14, log=True), _MOST_FALLING, 2)
    fig.slider("d_prime", color="p")
    fig.button("again", "Other trials", {"run": m.run % 9999 + 1}, glide=False, folded=True)

    top, many = 7 + 0.135 * m.trials, m.landed >= _MANY
    x_axis, y_axis = Axis("{response} n", _LOW, _HIGH, grid=False), Axis("trials", -top, top, grid=False, mirrored=True)
    plot = fig.plot("Responses, trial by trial", x_axis, y_axis, name="piles")
    classes = [
        (m.signal, m.signal.histogram(_EDGES), 1, "tp", "p", "solid", "signal"),
        (m.noise, m.noise.histogram(_EDGES), -1, "fp", "n", "dashed", "noise"),
    ]
    for _, heights, sign, color, _, _, name in classes:
        with fig.layer(name, "bricks"):
            plot.boxes(_EDGES[:-1] + 0.01, _EDGES[1:] - 0.01, 0, sign * heights, color, alpha=0.6)
    joints = np.arange(-30, 31)
    plot.segments(_LOW + 0.05, joints, _HIGH, joints, "paper", when=top < 40)
    plot.line([_LOW, _HIGH], 0, "rule", width=1)
    z = np.linspace(-4, 4, 65)
    bell = m.landed * _BIN * gaussian.density(z, 0, 1)
    for pile, heights, sign, color, ink, dash, name in classes:
        with fig.layer(name, "bricks"):
            _falling(plot, m, pile, heights, sign, color, most_falling)
        with fig.layer(name, "densities"):
            plot.line(pile.mean + z, sign * bell, ink, dash=dash, when=many)

    says = "{d_prime:.2f}: mean for {s1} {mean_1:.2f}"
    with fig.layer("signal"):
        plot.handle("d_prime", m.d_prime, top, drag=lambda x, _: {"d_prime": x}, says=says, shape="grip", color="p")
        plot.label("{s1}", m.d_prime + 0.15, top, "p", side="right left")
    with fig.layer("noise"):
        plot.label("{s0}", -1, -0.8 * top, "n", side="left")
    with fig.layer("signal", "densities"):
        plot.label("density", m.d_prime + 1.2, bell[40], "p", side="above-right", when=many)

    fig.readout("landed", m.landed, "trials of each", "d")
    with fig.layer("signal"):
        fig.readout("mean_1", m.mean_1, "mean for {s1}", ".2f", "p")
    with fig.layer("noise"):
        fig.readout("mean_0", m.mean_0, "mean for {s0}", ".2f", "n")
    fig.sentence("By simulated trial {landed:d} of each kind, the means are {mean_0:.2f} and {mean_1:.2f}.")

    fig.step("A trial of {s0} lands at its {response}. The next is on its way.", {"trials": 1}, hide="signal,densities")
    fig.step("The same stimulus never gives quite the same {response}.", {"trials": 20}, seconds=5)
    fig.step("With {s1}, it tends to be larger.", show="signal")
    fig.step("The trials pile up.", {"trials": MOST_PILED}, seconds=5)
    fig.step("A density is what many trials look like.", show="densities")
