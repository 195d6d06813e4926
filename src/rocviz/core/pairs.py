"""The ROC of a handful of examples, built pair by pair.

`rocviz.roc` sorts, and returns as many points as there are distinct scores. Here every shape is fixed, so
that the examples can be dragged in the browser: an example that is not in use has the score NaN.
"""

from dataclasses import dataclass

import numpy as np

from rocviz.core.arrays import Array, Vector, on_new_axis, padded
from rocviz.core.confusion import ConfusionTable


def _in_use(scores: Array) -> Array:
    return np.sum(~np.isnan(scores))


@dataclass(frozen=True)
class Examples:
    positives: Vector
    negatives: Vector

    def table(self, threshold: Array) -> ConfusionTable:
        """The counts under the rule score > threshold."""
        tp = np.sum(self.positives > on_new_axis(threshold), axis=-1)
        fp = np.sum(self.negatives > on_new_axis(threshold), axis=-1)
        return ConfusionTable(tp=tp, fp=fp, fn=_in_use(self.positives) - tp, tn=_in_use(self.negatives) - fp)

    @property
    def scores(self) -> Vector:
        return np.concatenate([self.positives, self.negatives])

    @property
    def thresholds(self) -> Vector:
        """A falling threshold for each vertex of the ROC. Ties and unused examples repeat a vertex."""
        return np.append(-np.sort(np.where(np.isnan(self.scores), np.inf, -self.scores)), -np.inf)

    @property
    def roc(self) -> tuple[Vector, Vector]:
        table = self.table(self.thresholds)
        return padded(0, table.fpr, 1), padded(0, table.tpr, 1)

    @property
    def outcomes(self) -> Vector:
        """1, ½ or 0 as a pair is won, tied or lost, and NaN if it is unused.

        Rows are positives and columns are negatives, each from the highest score down.
        """
        positives, negatives = -np.sort(-self.positives), -np.sort(-self.negatives)
        return (1 + np.sign(on_new_axis(positives) - negatives)) / 2

    @property
    def auc(self) -> Array:
        return np.nansum(self.outcomes) / (_in_use(self.positives) * _in_use(self.negatives))

    def made_binary(self, threshold: Array) -> "Examples":
        """The same examples with only the answers kept: one score above the threshold, and one at it."""
        positives, negatives = (
            threshold + np.maximum(np.sign(scores - threshold), 0) for scores in (self.positives, self.negatives)
        )
        return Examples(positives, negatives)
