"""The noisy displays that the reader judges. Each follows from its run and trial numbers, so a link restores it."""

import numpy as np

from rocviz.core.arrays import Array, Condition, Vector
from rocviz.core.prng import normal, shuffle, uniform

SIDE = 15
PER_ROUND = 24
IDEAL_D_PRIME = 2.6
"""What a perfect template would reach. People do well to get half of it."""

X, Y = (axis.ravel() for axis in np.meshgrid(*[np.arange(SIDE) - SIDE // 2] * 2))
_BUMP = np.exp(-(X**2 + Y**2) / (2 * 2.0**2))
_BUMP /= np.linalg.norm(_BUMP)


def has_signal(run: Array, trial: int | Vector) -> Condition:
    """True on exactly half of each round's trials, in a shuffled order."""
    order = shuffle(40_000_000 + 100 * run + trial - trial % PER_ROUND, PER_ROUND)
    return order[trial % PER_ROUND] < PER_ROUND // 2


def display(run: Array, trial: int | Vector) -> Array:
    """The strength at each of (X, Y): standard normal noise, plus the bump if there is a signal."""
    noise = normal((100 * run + trial) * SIDE**2 + np.arange(SIDE**2))
    return noise + IDEAL_D_PRIME * has_signal(run, trial) * _BUMP


def middle_strength(strengths: Array) -> Array:
    """The ideal observer's response: N(0, 1) for noise, and N(IDEAL_D_PRIME, 1) for a signal."""
    return np.sum(strengths * _BUMP)


LINE_LEVELS = np.arange(-30, 7, 6)
"""How much longer the upright line is than the flat one, in percent. To most people it looks as long at about -12."""
LINE_REPEATS = 5
LINE_TRIALS = LINE_REPEATS * len(LINE_LEVELS)


def line_level(run: Array, trial: int | Vector) -> Array:
    """Which of `LINE_LEVELS` a trial shows. Each pass through them has an order of its own."""
    count = len(LINE_LEVELS)
    return shuffle(50_000_000 + 100 * run + trial - trial % count, count)[trial % count]


def line_lengths(run: Array, trial: int | Vector) -> tuple[Array, Array]:
    """The flat line and the upright one. Their size varies, so that only comparing them tells the level."""
    flat = 0.75 + 0.25 * uniform(60_000_000 + 100 * run + trial)
    level = np.sum(LINE_LEVELS * (np.arange(len(LINE_LEVELS)) == line_level(run, trial)))
    return flat, flat * (1 + level / 100)
