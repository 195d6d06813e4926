"""The state of the figure that pools a class's results."""

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.observers import ROW_LENGTH, Observers
from rocviz.core.stimuli import PER_ROUND
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number, Rows

MAX_OBSERVERS = 400
LEVELS = (-33, 9)
_RESULTS = Rows(
    each=Number(0, whole=True, bounds=(0, PER_ROUND)),
    width=ROW_LENGTH,
    most=MAX_OBSERVERS,
    label="results",
    doc="Each observer's counts, end to end.",
)


def _level(default: float, label: str, doc: str) -> Number:
    return Number(default, bounds=LEVELS, step=0.5, label=label, doc=doc)


class Classroom(State):
    """The counts of everyone who did the tasks of `observer`.

    Parameters
    ----------
    results : sequence of int, default empty
        The `Observer.counts` of each observer, end to end. There may be 400.
    stimulus : float, default -12
        The level at which saturation is counted.
    stimulus_a, stimulus_b : float, default -21, -3
        The levels that τ compares.

    Attributes
    ----------
    observers, mean_d_prime, pooled_d_prime, tau : float
        The numbers of the figure.

    See Also
    --------
    Observer : One student's answers.

    Examples
    --------
    >>> from rocviz import Observer
    >>> one = Observer(cautious_tp=9, cautious_fn=3, cautious_fp=2, cautious_tn=10)
    >>> Classroom(results=[*one.counts, *one.counts]).observers
    2
    """

    results = _RESULTS
    stimulus = _level(-12.0, "stimulus x", "The level at which saturation is counted.")
    stimulus_a = _level(-21.0, "level a", "The first level that τ compares.")
    stimulus_b = _level(-3.0, "level b", "The second level that τ compares.")

    @derived
    def everyone(self) -> Observers:
        return Observers(np.reshape(_RESULTS.as_input(self.results), (MAX_OBSERVERS, ROW_LENGTH)))

    @derived
    def observers(self) -> Array:
        return self.everyone.count

    @derived
    def mean_d_prime(self) -> Array:
        return self.everyone.mean_d_prime

    @derived
    def pooled_d_prime(self) -> Array:
        return self.everyone.pooled_d_prime

    @derived
    def tau(self) -> Array:
        return self.everyone.tau(self.stimulus_a, self.stimulus_b)
