"""The state of the figures about one criterion and two response distributions."""

import numpy as np

from rocviz.core import confusion, forced_choice, gaussian
from rocviz.core.arrays import Array
from rocviz.core.detection import Responses
from rocviz.core.families import FAMILIES
from rocviz.state.base import State, derived
from rocviz.state.parameters import Choice, Invariant, Number, Switch


def _count(default: int, label: str) -> Number:
    doc = f"The typed count of {label}."
    return Number(default, whole=True, bounds=(0, 1e9), softbounds=(0, 200), label=label, doc=doc)


class Detection(State):
    """Responses to s₀ and s₁, and the rule "say s₁ when n > criterion".

    Parameters
    ----------
    criterion : float, default 0.75
        The cut on the response axis, where s₀ is centred on 0.
    d_prime : float, default 1.5
        The distance between the means, in standard deviations of s₀.
    sd_ratio : float, default 1
        The standard deviation of s₁ over that of s₀.
    family : str, default "gaussian"
        The shape of the responses. Changing it alone moves the criterion to keep the FPR.
    prevalence : float, default 0.3
        The share of positives.
    cost_ratio : float, default 1
        The cost of a false alarm over the cost of a miss.
    trials : int, default 100
        How many forced-choice trials have been run.
    head_start : float, default 0
        What the judge adds to the first interval in forced choice.
    typed : bool, default False
        Take `table`, `tpr`, `fpr` and `ppv` from the typed counts, as the figure `confusion` does.
    typed_tp, typed_fn, typed_fp, typed_tn : int, default 23, 7, 16, 54
        The typed counts.
    overlap : bool, default False
        Draw both densities above the axis, as textbooks do.

    Attributes
    ----------
    table, tpr, fpr, ppv
        The confusion table and its ratios: typed if `typed` is on, and otherwise the model's.
    expected, model_tpr, model_fpr
        The model's table for 100 trials and its rates, whatever is typed.
    auc, average_precision, bias, beta, best_criterion, youden_criterion, percent_correct : float
        Other numbers of the model.

    See Also
    --------
    figure : Show a state.
    add_family : Add a family.
    SpikeCounts : The same for Poisson counts.

    Examples
    --------
    >>> round(Detection(d_prime=2).auc, 3)
    0.921
    """

    criterion = Number(
        0.75, softbounds=(-4, 6), label="criterion c", doc="The cut on the response axis, where s₀ is centred on 0."
    )
    d_prime = Number(
        1.5,
        bounds=(-10, 10),
        softbounds=(-2, 5),
        label="separation d′",
        doc="The distance between the means, in standard deviations of s₀.",
    )
    sd_ratio = Number(
        1.0,
        bounds=(0.1, 10),
        softbounds=(1 / 3, 3),
        log=True,
        label="spread ratio r",
        doc="The standard deviation of s₁ over that of s₀.",
    )
    family = Choice(
        "gaussian",
        options=lambda: FAMILIES,
        keeps=Invariant(lambda m: m.model_fpr, moves="criterion", solve=lambda m, fpr: m.criterion_for(fpr)),
        label="distribution",
        doc="The shape of the responses. Changing it alone moves the criterion to keep the FPR.",
    )
    prevalence = Number(
        0.3,
        bounds=(1e-6, 1 - 1e-6),
        softbounds=(0.01, 0.99),
        label="prevalence π",
        doc="The share of positives.",
    )
    cost_ratio = Number(
        1.0,
        bounds=(0.001, 1000),
        softbounds=(0.1, 10),
        log=True,
        label="cost ratio",
        doc="The cost of a false alarm over the cost of a miss.",
    )
    trials = Number(
        100,
        whole=True,
        bounds=(1, forced_choice.MOST_TRIALS),
        label="trials",
        doc="How many forced-choice trials have been run.",
    )
    head_start = Number(
        0.0,
        bounds=(-10, 10),
        softbounds=(-2, 2),
        label="head start b",
        doc="What the judge adds to the first interval in forced choice.",
    )
    typed = Switch(False, label="type the counts", doc="Fill the confusion table from the four typed counts.")
    typed_tp = _count(23, "TP")
    typed_fn = _count(7, "FN")
    typed_fp = _count(16, "FP")
    typed_tn = _count(54, "TN")
    overlap = Switch(False, label="overlap the curves", doc="Draw both densities above the axis, as textbooks do.")

    def criterion_for(self, fpr: Array) -> Array:
        """The criterion with this false-alarm rate, kept finite."""
        return self.responses.noise.quantile(np.clip(fpr, 1e-12, 1 - 1e-6))

    @derived
    def responses(self) -> Responses:
        return Responses(FAMILIES[self.family], self.d_prime, self.sd_ratio)

    @derived
    def model_tpr(self) -> Array:
        return self.responses.signal.tail(self.criterion)

    @derived
    def model_fpr(self) -> Array:
        return self.responses.noise.tail(self.criterion)

    @derived
    def tpr(self) -> Array:
        return np.where(self.typed, self.table.tpr, self.model_tpr)

    @derived
    def fpr(self) -> Array:
        return np.where(self.typed, self.table.fpr, self.model_fpr)

    @derived
    def auc(self) -> Array:
        return self.responses.auc

    @derived
    def bias(self) -> Array:
        """The textbooks' c. It belongs to the Gaussian model, and is undefined for other families."""
        return gaussian.bias(self.criterion, self.d_prime, self.sd_ratio) if self.family == "gaussian" else np.nan

    @derived
    def beta(self) -> Array:
        """The likelihood ratio at the criterion, which is the slope of the ROC there."""
        return self.responses.signal.density(self.criterion) / self.responses.noise.density(self.criterion)

    @derived
    def expected(self) -> confusion.ConfusionTable:
        """The expected counts in 100 trials."""
        return self.responses.table(self.criterion, self.prevalence, total=100)

    @derived
    def table(self) -> confusion.ConfusionTable:
        """The typed counts if `typed` is on, and otherwise the expected ones."""
        return confusion.ConfusionTable(
            *(
                np.where(self.typed, getattr(self, f"typed_{cell}"), getattr(self.expected, cell))[()]
                for cell in ("tp", "fp", "fn", "tn")
            )
        )

    @derived
    def ppv(self) -> Array:
        return self.table.ppv

    @derived
    def average_precision(self) -> Array:
        return self.responses.average_precision(self.prevalence)

    @derived
    def cost_slope(self) -> Array:
        return confusion.cost_slope(self.prevalence, self.cost_ratio)

    @derived
    def best_criterion(self) -> Array:
        return self.responses.best_criterion(self.cost_slope)

    @derived
    def youden_criterion(self) -> Array:
        return self.responses.best_criterion()

    @derived
    def experiment(self) -> forced_choice.Trials:
        return forced_choice.simulate(self.responses, self.head_start)

    @derived
    def percent_correct(self) -> Array:
        """The share, from 0 to 1, of the simulated forced-choice trials so far that were right."""
        return np.sum(self.experiment.correct & (self.trials >= forced_choice.TRIAL)) / self.trials
