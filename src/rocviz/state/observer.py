"""The state of the figure in which the reader is the observer: their tallies so far."""

import numpy as np

from rocviz.core import gaussian, stimuli
from rocviz.core.arrays import Array, Condition, ratio
from rocviz.core.confusion import ConfusionTable
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number

ROUNDS = ("cautious", "bold")
_CELLS = {"tp": (True, True), "fp": (False, True), "fn": (True, False), "tn": (False, False)}
"""For each cell, whether there was a signal and whether the answer was yes."""
_RUNS = 1000


def _tally(round: str, outcome: str) -> Number:
    bounds = (0, stimuli.PER_ROUND)
    return Number(0, whole=True, bounds=bounds, label=f"{round} {outcome}", doc=f"{outcome.capitalize()} so far.")


class Observer(State):
    """The answers given in a cautious round and then a bold one.

    Parameters
    ----------
    run : int, default 0
        Picks the set of displays.
    cautious_tp, cautious_fp, cautious_fn, cautious_tn : int, default 0
        The counts of the first round.
    bold_tp, bold_fp, bold_fn, bold_tn : int, default 0
        The counts of the second.

    Attributes
    ----------
    tpr, fpr, d_prime, trial, finished
        The latest round's rates, the mean d′, how many displays are answered, and whether all are.

    See Also
    --------
    figure : Show a state.
    fit_ratings : Analyse the saved counts.

    Examples
    --------
    >>> Observer(cautious_tp=9, cautious_fn=3).tpr
    0.75
    """

    run = Number(0, whole=True, bounds=(0, _RUNS - 1), label="run", doc="Picks the set of displays.")
    cautious_tp = _tally("cautious", "hits")
    cautious_fp = _tally("cautious", "false alarms")
    cautious_fn = _tally("cautious", "misses")
    cautious_tn = _tally("cautious", "correct rejections")
    bold_tp = _tally("bold", "hits")
    bold_fp = _tally("bold", "false alarms")
    bold_fn = _tally("bold", "misses")
    bold_tn = _tally("bold", "correct rejections")

    def tally(self, round: str) -> ConfusionTable:
        return ConfusionTable(*(getattr(self, f"{round}_{cell}") for cell in _CELLS))

    def d_prime_in(self, round: str) -> Array:
        """The log-linear d′ of one round; undefined until it has had both kinds of trial."""
        table = self.tally(round)
        d_prime, _ = gaussian.d_prime_and_bias(
            gaussian.log_linear(table.fp, table.n), gaussian.log_linear(table.tp, table.p)
        )
        return np.where((table.p > 0) & (table.n > 0), d_prime, np.nan)

    def in_round(self, round: str) -> Condition:
        return np.equal(self.trial // stimuli.PER_ROUND, ROUNDS.index(round))

    def after_answer(self, yes: bool) -> dict[str, Array]:
        """The tallies once the present display is answered."""
        signal = stimuli.has_signal(self.run, self.trial)
        return {
            f"{round}_{cell}": getattr(self, f"{round}_{cell}") + (self.in_round(round) & (signal == present))
            for round in ROUNDS
            for cell, (present, answer) in _CELLS.items()
            if answer == yes
        }

    def next_run(self) -> dict[str, Array]:
        return {"run": (self.run + 1) % _RUNS} | {f"{round}_{cell}": 0 for round in ROUNDS for cell in _CELLS}

    @derived
    def trial(self) -> Array:
        """How many displays have been answered."""
        first, second = (np.minimum(self.tally(round).total, stimuli.PER_ROUND) for round in ROUNDS)
        return np.where(first < stimuli.PER_ROUND, first, first + second)

    @derived
    def finished(self) -> Condition:
        return np.equal(self.trial, len(ROUNDS) * stimuli.PER_ROUND)

    @derived
    def tpr(self) -> Array:
        """The hit rate of the latest round."""
        return np.where(self.tally("bold").total > 0, self.tally("bold").tpr, self.tally("cautious").tpr)

    @derived
    def fpr(self) -> Array:
        """The false-alarm rate of the latest round."""
        return np.where(self.tally("bold").total > 0, self.tally("bold").fpr, self.tally("cautious").fpr)

    @derived
    def d_prime(self) -> Array:
        """The mean d′ of the rounds so far."""
        each = np.stack([self.d_prime_in(round) for round in ROUNDS])
        return ratio(np.nansum(each), np.sum(np.isfinite(each)))
