"""The state of the figure that traces one observer's psychometric functions."""

from rocviz.core.arrays import Array
from rocviz.core.one_observer import GaussianObserver
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number

STIMULI = (0, 5)


class OneObserver(State):
    """The response is the stimulus plus Gaussian noise. The task is yes or no, or a choice against a blank.

    Parameters
    ----------
    stimulus : float, default 2.5
        The level being shown. A blank is 0.
    sigma : float, default 1
        The standard deviation of the response.
    criterion : float, default 2
        In the yes-or-no task, responses above it get a yes.
    lapse : float, default 0
        The share of trials on which the observer says no regardless or, in forced choice, gives the other answer.

    Attributes
    ----------
    p_yes, p_correct, auc : float
        At `stimulus`: the chance of a yes, of a right forced choice, and the area under the ROC.
    fpr : float
        The chance of a yes to a blank.
    yes_threshold, choice_threshold : float
        The levels at which `p_yes` is 50% and `p_correct` is 75%.

    See Also
    --------
    figure : Show a state.
    Psychometric : Many observers or items at once.
    fit_trials : Fit psychometric functions to data.

    Examples
    --------
    >>> round(OneObserver(criterion=3).choice_threshold, 3)
    0.954
    """

    stimulus = Number(
        2.5, bounds=(-100, 100), softbounds=STIMULI, label="stimulus x", doc="The level being shown. A blank is 0."
    )
    sigma = Number(
        1.0, bounds=(0.05, 100), softbounds=(0.4, 2), label="noise σ", doc="The standard deviation of the response."
    )
    criterion = Number(
        2.0,
        bounds=(-100, 100),
        softbounds=(-1, 5),
        label="criterion c",
        doc="In the yes-or-no task, responses above it get a yes.",
    )
    lapse = Number(
        0.0,
        bounds=(0, 0.24),
        softbounds=(0, 0.2),
        label="lapse rate λ",
        doc="How often the observer says no regardless or, in forced choice, gives the other answer.",
    )

    @derived
    def observer(self) -> GaussianObserver:
        return GaussianObserver(self.sigma, self.criterion, self.lapse)

    @derived
    def p_yes(self) -> Array:
        return self.observer.p_yes(self.stimulus)

    @derived
    def fpr(self) -> Array:
        return self.observer.p_yes(0.0)

    @derived
    def p_correct(self) -> Array:
        return self.observer.p_correct(self.stimulus)

    @derived
    def auc(self) -> Array:
        return self.observer.auc(self.stimulus)

    @derived
    def yes_threshold(self) -> Array:
        return self.observer.yes_threshold

    @derived
    def choice_threshold(self) -> Array:
        return self.observer.choice_threshold
