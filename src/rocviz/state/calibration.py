"""The state of the figure about stated probabilities."""

from rocviz.core.arrays import Array
from rocviz.core.calibration import Classifier, cheapest_threshold
from rocviz.core.confusion import ConfusionTable
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number


class Calibration(State):
    """A classifier whose stated log-odds are shift + scale × the true ones, and the decisions taken on its word.

    Parameters
    ----------
    shift : float, default 0
        What is added to the log-odds. Above 0, positives are overstated.
    scale : float, default 1
        What the log-odds are multiplied by. Above 1, the classifier is overconfident.
    d_prime : float, default 1.5
        The distance between the means of the responses, in standard deviations.
    prevalence : float, default 0.3
        The share of positives.
    cost_ratio : float, default 0.25
        The cost of a false alarm over the cost of a miss.

    Attributes
    ----------
    auc, brier : float
        The area under the ROC, and the mean squared error of the stated probabilities.
    threshold : float
        The probability above which a yes is the cheaper answer.
    table, best_table
        The confusion table, in shares, when that threshold is applied to the stated and to the true probabilities.

    See Also
    --------
    figure : Show a state.
    Detection : Costs with a criterion on the response itself.

    Examples
    --------
    >>> Calibration(scale=3).auc == Calibration().auc
    True
    """

    shift = Number(
        0.0,
        bounds=(-10, 10),
        softbounds=(-3, 3),
        label="shift a",
        doc="What is added to the log-odds. Above 0, positives are overstated.",
    )
    scale = Number(
        1.0,
        bounds=(0.1, 10),
        softbounds=(0.25, 4),
        log=True,
        label="scale b",
        doc="What the log-odds are multiplied by. Above 1, the classifier is overconfident.",
    )
    d_prime = Number(
        1.5,
        bounds=(0.01, 10),
        softbounds=(0.1, 4),
        label="separation d′",
        doc="The distance between the means of the responses, in standard deviations.",
    )
    prevalence = Number(
        0.3, bounds=(1e-6, 1 - 1e-6), softbounds=(0.01, 0.99), label="prevalence π", doc="The share of positives."
    )
    cost_ratio = Number(
        0.25,
        bounds=(0.001, 1000),
        softbounds=(0.1, 10),
        log=True,
        label="FP cost ÷ FN cost",
        doc="The cost of a false alarm over the cost of a miss.",
    )

    @derived
    def responses(self) -> Responses:
        return Responses(FAMILIES["gaussian"], self.d_prime)

    @derived
    def classifier(self) -> Classifier:
        return Classifier(self.d_prime, self.prevalence, self.shift, self.scale)

    @derived
    def auc(self) -> Array:
        return self.responses.auc

    @derived
    def brier(self) -> Array:
        return self.classifier.brier

    @derived
    def threshold(self) -> Array:
        return cheapest_threshold(self.cost_ratio)

    @derived
    def table(self) -> ConfusionTable:
        return self.responses.table(self.classifier.criterion(self.threshold), self.prevalence)

    @derived
    def best_table(self) -> ConfusionTable:
        calibrated = Classifier(self.d_prime, self.prevalence)
        return self.responses.table(calibrated.criterion(self.threshold), self.prevalence)
