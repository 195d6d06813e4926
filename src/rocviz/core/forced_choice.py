"""Two-alternative forced choice: one response to each stimulus, and the larger is chosen."""

from dataclasses import dataclass

import numpy as np

from rocviz.core.arrays import Array, Vector
from rocviz.core.detection import Distribution, Responses

MOST_TRIALS = 1000
TRIAL = np.arange(1, MOST_TRIALS + 1)

# The random numbers are drawn once, so that moving a slider changes the model and nothing else.
_rng = np.random.default_rng(20)
_TAIL_0, _TAIL_1 = (_rng.integers(0, 10_000, (2, MOST_TRIALS)) + 0.5) / 10_000
_SIGNAL_FAVOURED = _rng.permuted(np.tile([-1, 1], (MOST_TRIALS // 2, 1)), axis=1).ravel()


@dataclass(frozen=True)
class Trials:
    """A simulated experiment. Entry j describes trial j + 1."""

    n0: Vector
    n1: Vector
    correct: Vector

    @property
    def running_share(self) -> Vector:
        """The share correct so far."""
        return np.cumsum(self.correct) / TRIAL


def simulate(responses: Responses, head_start: Array = 0.0) -> Trials:
    """Run the trials. One interval has `head_start` added, and holds s₁ on half of the trials."""

    def draw(distribution: Distribution, tails: Vector) -> Vector:
        return np.interp(tails, distribution.tail(responses.cuts), responses.cuts)

    n0, n1 = draw(responses.noise, _TAIL_0), draw(responses.signal, _TAIL_1)
    return Trials(n0, n1, correct=n1 + head_start * _SIGNAL_FAVOURED > n0)


def expected_share(responses: Responses, head_start: Array = 0.0) -> Array:
    """The share correct in the long run. With no head start it is the AUC."""
    return (responses.chance_of_winning(head_start) + responses.chance_of_winning(-head_start)) / 2


def standard_error(share: Array, trials: Array) -> Array:
    return np.sqrt(np.maximum(share * (1 - share), 0) / trials)
