"""The state of the figure about Poisson spike counts."""

from rocviz.core.arrays import Array
from rocviz.core.poisson import Counts
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number


class SpikeCounts(State):
    """Poisson counts under s₀ and s₁, and the rule "say s₁ when n > criterion".

    Parameters
    ----------
    criterion : int, default 5
        The largest count that is called s₀.
    mean_0, mean_1 : float, default 4, 8
        The mean counts under s₀ and s₁.

    Attributes
    ----------
    tpr, fpr, auc, p_tie : float
        The rates, the area, and the chance that two counts tie.

    See Also
    --------
    figure : Show a state.
    Detection : The same for continuous responses.

    Examples
    --------
    >>> round(SpikeCounts(mean_0=1, mean_1=2).auc, 3)
    0.712
    """

    criterion = Number(
        5,
        whole=True,
        bounds=(-1, None),
        softbounds=(-1, 60),
        label="criterion c",
        doc="The largest count that is called s₀.",
    )
    mean_0 = Number(4.0, bounds=(0.1, 30), step=0.1, label="mean count λ₀", doc="The mean count under s₀.")
    mean_1 = Number(8.0, bounds=(0.1, 30), step=0.1, label="mean count λ₁", doc="The mean count under s₁.")

    @derived
    def counts(self) -> Counts:
        return Counts(self.mean_0, self.mean_1)

    @derived
    def tpr(self) -> Array:
        return self.counts.table(self.criterion).tpr

    @derived
    def fpr(self) -> Array:
        return self.counts.table(self.criterion).fpr

    @derived
    def auc(self) -> Array:
        return self.counts.auc

    @derived
    def p_tie(self) -> Array:
        return self.counts.p_tie
