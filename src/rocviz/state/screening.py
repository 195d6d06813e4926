"""The state of the figure about a test that is known only by its sensitivity and specificity."""

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.confusion import ConfusionTable, expected_table, whole_table
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number


class Screening(State):
    """A yes-or-no test, given to people of whom a known share is ill.

    Parameters
    ----------
    sensitivity : float, default 0.9
        The share of the ill who test positive.
    specificity : float, default 0.9
        The share of the healthy who test negative.
    prevalence : float, default 0.01
        The share who are ill, which is the chance of illness before the test.

    Attributes
    ----------
    lr_positive, lr_negative : float
        What a positive and a negative result multiply the odds of illness by.
    ppv, npv : float
        The chance that a positive result is right, and that a negative one is.
    table, crowd
        The confusion table as exact shares, and as whole people.

    See Also
    --------
    figure : Show a state.
    Detection : A test with a cut-off to move.

    Examples
    --------
    >>> round(Screening(prevalence=0.1).ppv, 3)
    0.5
    """

    sensitivity = Number(0.9, bounds=(0, 1), label="sensitivity", doc="The share of the ill who test positive.")
    specificity = Number(0.9, bounds=(0, 1), label="specificity", doc="The share of the healthy who test negative.")
    prevalence = Number(
        0.01,
        bounds=(0, 1),
        softbounds=(0.0001, 0.99),
        step=0.0001,
        log=True,
        label="prevalence",
        doc="The share who are ill, which is the chance of illness before the test.",
    )

    @derived
    def table(self) -> ConfusionTable:
        return expected_table(1 - self.specificity, self.sensitivity, self.prevalence)

    @derived
    def crowd(self) -> ConfusionTable:
        """The smallest crowd of a hundred, a thousand and so on to ten million that holds five of the rarer class."""
        power = np.ceil(np.log10(4.999) - np.log10(np.minimum(self.prevalence, 1 - self.prevalence)))
        size = np.round(10 ** np.clip(power, 2, 7))
        return whole_table(1 - self.specificity, self.sensitivity, self.prevalence, size)

    @derived
    def lr_positive(self) -> Array:
        return expected_table(1 - self.specificity, self.sensitivity, 0.5).lr_positive

    @derived
    def lr_negative(self) -> Array:
        return expected_table(1 - self.specificity, self.sensitivity, 0.5).lr_negative

    @derived
    def ppv(self) -> Array:
        return self.table.ppv

    @derived
    def npv(self) -> Array:
        return self.table.npv
