"""One observer's psychometric functions. A blank gives n ~ N(0, σ²), and a stimulus x gives n ~ N(x, σ²)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from rocviz.core import gaussian
from rocviz.core.arrays import Array
from rocviz.core.psychometric import with_guess_and_lapse


@dataclass(frozen=True)
class GaussianObserver:
    """On a share `lapse` of trials the observer fails: says no, or in forced choice gives the other answer."""

    sigma: Array
    c: Array
    lapse: Array = 0.0

    def p_yes(self, x: Array) -> Array:
        """The chance of a yes. At x = 0 it is the false-alarm rate."""
        return with_guess_and_lapse(gaussian.tail(self.c, x, self.sigma), 0, self.lapse)

    def auc(self, x: Array) -> Array:
        """The area under the ROC of x against a blank: the neurometric function."""
        return gaussian.auc(x / self.sigma)

    def p_correct(self, x: Array) -> Array:
        """The chance of picking the stimulus over a blank."""
        return with_guess_and_lapse(self.auc(x), self.lapse, self.lapse)

    @property
    def yes_threshold(self) -> Array:
        """The stimulus that gets a yes half of the time."""
        return self.c + self.sigma * ndtri(0.5 / (1 - self.lapse))

    @property
    def choice_threshold(self) -> Array:
        """The stimulus that is picked 75% of the time."""
        return np.sqrt(2) * self.sigma * ndtri((0.75 - self.lapse) / (1 - 2 * self.lapse))
