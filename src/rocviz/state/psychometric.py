"""The state of the figures that sweep a stimulus over a population of items."""

from rocviz.core.arrays import Array
from rocviz.core.items import Items
from rocviz.core.psychometric import Population
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number, Switch

LEVELS = (-3, 9)


class Psychometric(State):
    """Item i responds n = μᵢ + βᵢ × stimulus + noise, and says yes when n > criterion.

    Parameters
    ----------
    criterion : float, default 3
        The cut that every item applies.
    d_prime : float, default 1.5
        The distance between the mean latents of positive and negative items.
    sigma : float, default 0.8
        The standard deviation of one item's response from trial to trial.
    s : float, default 0.6
        The standard deviation of the latents within a class.
    heterogeneity : float, default 0
        The standard deviation of the log sensitivities.
    stimulus : float, default 2.25
        The level being shown.
    stimulus_a, stimulus_b : float, default 0, 4
        The two levels that τ compares.
    guess, lapse : float, default 0
        The floor of every curve, and how far its ceiling is below 1.
    read_latent : bool, default False
        In `saturation`, show the latents in place of the answers.

    Attributes
    ----------
    tpr, fpr, auc_one_level, auc_swept, auc_latent, tau : float
        The rates and the AUC at `stimulus`, the AUC of the sweep and of the latents, and Kendall's τ.

    See Also
    --------
    figure : Show a state.
    fit_trials : Fit psychometric functions to data.

    Examples
    --------
    >>> round(Psychometric(sigma=2).auc_swept, 3)
    0.694
    """

    criterion = Number(3.0, softbounds=(-1, 5), label="criterion c", doc="The cut that every item applies.")
    d_prime = Number(
        1.5,
        bounds=(-10, 10),
        softbounds=(-2, 4),
        label="separation d′",
        doc="The distance between the mean latents of positive and negative items.",
    )
    sigma = Number(
        0.8,
        bounds=(0.25, 100),
        softbounds=(0.25, 3),
        label="trial noise σ",
        doc="The standard deviation of one item's response from trial to trial.",
    )
    s = Number(
        0.6,
        bounds=(0, 100),
        softbounds=(0, 2),
        label="item spread s",
        doc="The standard deviation of the latents within a class.",
    )
    heterogeneity = Number(
        0.0, bounds=(0, 1), label="heterogeneity h", doc="The standard deviation of the log sensitivities."
    )
    stimulus = Number(2.25, softbounds=LEVELS, label="stimulus x", doc="The level being shown.")
    stimulus_a = Number(0.0, softbounds=LEVELS, label="level a", doc="The first level that τ compares.")
    stimulus_b = Number(4.0, softbounds=LEVELS, label="level b", doc="The second level that τ compares.")
    guess = Number(0.0, bounds=(0, 0.5), label="guess rate γ", doc="The floor of every curve.")
    lapse = Number(
        0.0,
        bounds=(0, 0.49),
        softbounds=(0, 0.2),
        label="lapse rate λ",
        doc="How far every ceiling is below 1.",
    )

    read_latent = Switch(
        False, label="read the latent", doc="In `saturation`, show the latents in place of the answers."
    )

    @derived
    def population(self) -> Population:
        return Population(self.criterion, self.d_prime, self.sigma, self.s, self.heterogeneity, self.guess, self.lapse)

    @derived
    def items(self) -> Items:
        return Items(self.population)

    @derived
    def fpr(self) -> Array:
        return self.population.rates(self.stimulus)[0]

    @derived
    def tpr(self) -> Array:
        return self.population.rates(self.stimulus)[1]

    @derived
    def effective_criterion(self) -> Array:
        """The criterion less the stimulus: what the latent of a typical item has to beat."""
        return self.criterion - self.stimulus

    @derived
    def auc_latent(self) -> Array:
        return self.population.auc_latent

    @derived
    def auc_swept(self) -> Array:
        return self.population.auc_swept

    @derived
    def auc_one_level(self) -> Array:
        return self.population.auc_one_level(self.stimulus)

    @derived
    def tau(self) -> Array:
        return self.items.tau(self.stimulus_a, self.stimulus_b)
