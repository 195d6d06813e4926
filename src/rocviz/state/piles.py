"""The state of the figure in which single trials pile up into two densities."""

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.sampling import MOST_PILED, Pile
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number


class Piles(State):
    """Simulated responses to s₀ and to s₁, one trial after another.

    Parameters
    ----------
    trials : float, default 40
        How many trials of each stimulus have been run. It is rounded, and the fraction moves those still falling.
    d_prime : float, default 1.5
        The distance between the means, in standard deviations.
    run : int, default 1
        Picks the random draws.

    Attributes
    ----------
    mean_0, mean_1 : float
        The mean response so far to each stimulus.

    See Also
    --------
    figure : Show a state.
    Detection : The densities that the piles approach.

    Examples
    --------
    >>> round(Piles(trials=2000).mean_1, 1)
    1.5
    """

    trials = Number(
        40.0,
        bounds=(1, MOST_PILED),
        step=1,
        log=True,
        label="trials of each",
        doc="How many of each stimulus have been run. It is rounded, and the fraction moves those still falling.",
    )
    d_prime = Number(
        1.5, bounds=(0, 3), label="separation d′", doc="The distance between the means, in standard deviations."
    )
    run = Number(1, whole=True, bounds=(1, 9999), label="run", doc="Picks the random draws.")

    @derived
    def landed(self) -> Array:
        return np.floor(self.trials + 0.5).astype(int)

    @derived
    def noise(self) -> Pile:
        return Pile(0.0, self.landed, 2 * self.run)

    @derived
    def signal(self) -> Pile:
        return Pile(self.d_prime, self.landed, 2 * self.run + 1)

    @derived
    def mean_0(self) -> Array:
        return self.noise.sample_mean

    @derived
    def mean_1(self) -> Array:
        return self.signal.sample_mean
