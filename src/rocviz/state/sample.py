"""The state of the figure that builds an ROC from a few examples."""

import numpy as np

from rocviz.core.arrays import Array
from rocviz.core.confusion import ConfusionTable
from rocviz.core.pairs import Examples
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number, Numbers, Switch

MOST = 10
_SCORE = Number(0.0, bounds=(0, 10), step=0.25)


class Sample(State):
    """Up to ten positive and ten negative examples, and the rule "say s₁ when score > criterion".

    Parameters
    ----------
    criterion : float, default 5.625
        Scores above it are called s₁.
    positive_scores, negative_scores : sequence of ten floats
        The scores of each class, from 0 to 10.
    positives, negatives : int, default 10
        How many of each are used.
    binary : bool, default False
        Replace each score by its answer at the criterion.

    Attributes
    ----------
    table, tpr, fpr, accuracy, auc
        The confusion table at the criterion, its ratios, and the area under the ROC.

    See Also
    --------
    figure : Show a state.
    roc : The ROC of any number of scores.

    Examples
    --------
    >>> Sample(criterion=7).tpr
    0.4
    """

    criterion = Number(
        5.625,
        softbounds=(-0.375, 10.375),
        step=0.25,
        label="threshold c",
        doc="Scores above it are called s₁.",
    )
    positive_scores = Numbers(
        (8, 4.5, 9.5, 6, 3.75, 5.25, 8.75, 6.5, 2.25, 7.25),
        each=_SCORE,
        label="scores of the positives",
        doc="Ten scores, of which the first `positives` are used.",
    )
    negative_scores = Numbers(
        (4, 6.25, 1.75, 4.5, 2.75, 0.5, 3.25, 5, 1.25, 7.75),
        each=_SCORE,
        label="scores of the negatives",
        doc="Ten scores, of which the first `negatives` are used.",
    )
    positives = Number(MOST, whole=True, bounds=(1, MOST), label="positives P", doc="How many are positive.")
    negatives = Number(MOST, whole=True, bounds=(1, MOST), label="negatives N", doc="How many are negative.")
    binary = Switch(False, label="keep only yes or no", doc="Replace each score by its answer at the criterion.")

    @derived
    def examples(self) -> Examples:
        """The examples with their own scores."""
        index = np.arange(MOST)
        return Examples(
            np.where(index < self.positives, self.positive_scores, np.nan),
            np.where(index < self.negatives, self.negative_scores, np.nan),
        )

    @derived
    def ranked(self) -> Examples:
        """The examples as the ROC sees them: with two scores only, if `binary` is on."""
        scored, answers = self.examples, self.examples.made_binary(np.clip(self.criterion, -1, 11))
        return Examples(
            np.where(self.binary, answers.positives, scored.positives),
            np.where(self.binary, answers.negatives, scored.negatives),
        )

    @derived
    def table(self) -> ConfusionTable:
        return self.examples.table(self.criterion)

    @derived
    def tpr(self) -> Array:
        return self.table.tpr

    @derived
    def fpr(self) -> Array:
        return self.table.fpr

    @derived
    def accuracy(self) -> Array:
        return self.table.accuracy

    @derived
    def auc(self) -> Array:
        return self.ranked.auc
