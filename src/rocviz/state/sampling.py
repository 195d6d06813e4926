"""The state of the figure that draws one sample after another from the same two distributions."""

import numpy as np

from rocviz.core import gaussian
from rocviz.core.arrays import Array
from rocviz.core.sampling import MOST_CASES, Samples
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number

KEPT = 20
"""How many of the latest samples stay in view."""


def _size(label: str, doc: str) -> Number:
    return Number(10, whole=True, bounds=(2, MOST_CASES), log=True, label=label, doc=doc)


class Sampling(State):
    """Simulated samples from Gaussian responses of equal spread, each with its own AUC and interval.

    Parameters
    ----------
    d_prime : float, default 1.5
        The true distance between the means, in standard deviations.
    positives, negatives : int, default 10
        The cases of each class in a sample.
    run : int, default 20
        The number of the latest sample, which decides its random draws.

    Attributes
    ----------
    auc, auc_sample : float
        The true area, and the latest sample's.
    auc_ci95 : tuple of float
        That sample's 95% interval.
    scores : tuple of ndarray
        Its positives' and its negatives' scores.

    See Also
    --------
    figure : Show a state.
    roc : The same interval for your own scores.

    Examples
    --------
    >>> round(Sampling().auc, 3)
    0.856
    """

    d_prime = Number(
        1.5,
        bounds=(-10, 10),
        softbounds=(0, 3),
        label="separation d′",
        doc="The true distance between the means, in standard deviations.",
    )
    positives = _size("positives P", "The positive cases in a sample.")
    negatives = _size("negatives N", "The negative cases in a sample.")
    run = Number(
        20,
        whole=True,
        bounds=(0, 99_999),
        softbounds=(1, 100),
        label="sample",
        doc="The number of the latest sample, which decides its random draws.",
    )

    @derived
    def samples(self) -> Samples:
        """The latest sample, and those before it."""
        return Samples(self.d_prime, self.positives, self.negatives, self.run - np.arange(KEPT))

    @derived
    def scores(self) -> tuple[Array, Array]:
        positives, negatives = self.samples.scores
        return positives[0, : self.positives], negatives[0, : self.negatives]

    @derived
    def auc(self) -> Array:
        return gaussian.auc(self.d_prime)

    @derived
    def auc_sample(self) -> Array:
        return self.samples.auc[0]

    @derived
    def auc_ci95(self) -> tuple[Array, Array]:
        low, high = self.samples.auc_ci95
        return low[0], high[0]
