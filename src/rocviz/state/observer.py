"""The state of the figure in which the reader is the observer: their tallies so far."""

from typing import Any

import numpy as np

from rocviz.core import stimuli
from rocviz.core.arrays import Array, Condition, Vector
from rocviz.core.confusion import ConfusionTable
from rocviz.core.observers import ROUND_COUNTS, ROW_LENGTH, Curves, log_linear_d_prime, mean_of_known
from rocviz.errors import InputError
from rocviz.state.base import State, derived
from rocviz.state.parameters import Number, Numbers, Switch

ROUNDS = ("cautious", "bold")
_CELLS = {"tp": (True, True), "fp": (False, True), "fn": (True, False), "tn": (False, False)}
"""For each cell, whether there was a signal and whether the answer was yes."""
_RUNS = 1000

COUNT_NAMES = (
    *(f"{round}_{cell}" for round in ROUNDS for cell in _CELLS),
    *(f"{answer}_at_{level}" for answer in ("yes", "no") for level in stimuli.LINE_LEVELS),
)
"""What `Observer.counts` holds, in order."""
CODE_PREFIX = "rocviz1"
"""A result is copied as this word and its counts, with hyphens between. The digit is the format's version."""


def check_counts(counts: Any) -> None:
    """Refuse a list that is not the `Observer.counts` of anyone who has given an answer."""
    if not (isinstance(counts, list) and len(counts) == ROW_LENGTH and all(type(n) is int and n >= 0 for n in counts)):
        raise InputError(f"The counts must be {ROW_LENGTH} whole numbers from 0 up.")
    classes = [counts[i] + counts[i + 2] for i in (0, 1, 4, 5)]
    levels = [sum(counts[ROUND_COUNTS + i :: len(stimuli.LINE_LEVELS)]) for i in range(len(stimuli.LINE_LEVELS))]
    if max(classes) > stimuli.PER_ROUND // 2 or max(levels) > stimuli.LINE_REPEATS or not any(counts):
        raise InputError("The counts hold no answer, or more answers than the tasks have trials.")


def _tally(round: str, outcome: str) -> Number:
    bounds = (0, stimuli.PER_ROUND)
    return Number(0, whole=True, bounds=bounds, label=f"{round} {outcome}", doc=f"{outcome.capitalize()} so far.")


def _line_tally(label: str) -> Numbers:
    each = Number(0, whole=True, bounds=(0, stimuli.LINE_REPEATS))
    return Numbers([0] * len(stimuli.LINE_LEVELS), each=each, label=label, doc="The count at each level of the lines.")


class Observer(State):
    """The answers given in two tasks: detection, in a cautious round and a bold one, and comparing two lines.

    Parameters
    ----------
    run : int, default 0
        Picks the set of displays.
    cautious_tp, cautious_fp, cautious_fn, cautious_tn : int, default 0
        The counts of the first round.
    bold_tp, bold_fp, bold_fn, bold_tn : int, default 0
        The counts of the second.
    bold_begun : bool, default False
        Whether the pause between the rounds is over.
    lines : bool, default False
        Whether the task on show is the second.
    lines_yes, lines_no : sequence of int
        The answers to it, at each of its seven levels.

    Attributes
    ----------
    tpr, fpr, d_prime, trial, finished
        The latest round's rates, the mean d′, how many displays are answered, and whether all are.
    threshold, counts
        The level at which the lines look alike, and every count, as `Classroom` takes them.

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
    bold_begun = Switch(False, label="bold round begun", doc="Whether the pause between the rounds is over.")
    lines = Switch(False, label="second task", doc="Compare two lines, in place of looking for a signal.")
    lines_yes = _line_tally("yes answers to the lines")
    lines_no = _line_tally("no answers to the lines")

    def tally(self, round: str) -> ConfusionTable:
        return ConfusionTable(*(getattr(self, f"{round}_{cell}") for cell in _CELLS))

    def d_prime_in(self, round: str) -> Array:
        """The log-linear d′ of one round; undefined until it has had both kinds of trial."""
        return log_linear_d_prime(self.tally(round))

    def in_round(self, round: str) -> Condition:
        """Whether a display of this round waits for an answer."""
        on_show = np.logical_not(self.lines) & np.logical_not(self.paused)
        return np.equal(self.trial // stimuli.PER_ROUND, ROUNDS.index(round)) & on_show

    def after_answer(self, yes: bool) -> dict[str, Array]:
        """The tallies once the present display is answered."""
        signal, name = stimuli.has_signal(self.run, self.trial), "lines_yes" if yes else "lines_no"
        level = np.arange(len(stimuli.LINE_LEVELS)) == stimuli.line_level(self.run, self.line_trial)
        return {name: getattr(self, name) + (level & self.comparing)} | {
            f"{round}_{cell}": getattr(self, f"{round}_{cell}") + (self.in_round(round) & (signal == present))
            for round in ROUNDS
            for cell, (present, answer) in _CELLS.items()
            if answer == yes
        }

    def next_run(self) -> dict[str, Any]:
        """New displays, and no answers to the task on show."""
        rounds = {
            name: np.where(self.lines, getattr(self, name), 0) for name in (*COUNT_NAMES[:ROUND_COUNTS], "bold_begun")
        }
        lines = {name: np.where(self.lines, 0, getattr(self, name)) for name in ("lines_yes", "lines_no")}
        return {"run": (self.run + 1) % _RUNS} | rounds | lines

    @derived
    def paused(self) -> Condition:
        return np.equal(self.trial, stimuli.PER_ROUND) & np.logical_not(self.bold_begun)

    @derived
    def line_trial(self) -> Array:
        """How many pairs of lines have been answered."""
        return np.minimum(np.sum(self.lines_yes) + np.sum(self.lines_no), stimuli.LINE_TRIALS)

    @derived
    def comparing(self) -> Condition:
        """Whether a pair of lines waits for an answer."""
        return np.logical_and(self.lines, self.line_trial < stimuli.LINE_TRIALS)

    @derived
    def curve(self) -> Curves:
        return Curves(np.ravel(self.lines_yes), np.ravel(self.lines_no))

    @derived
    def threshold(self) -> Array:
        return self.curve.threshold

    @derived
    def counts(self) -> Vector:
        rounds = [getattr(self, name) for name in COUNT_NAMES[:ROUND_COUNTS]]
        return np.hstack([*rounds, self.lines_yes, self.lines_no])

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
        return mean_of_known(np.stack([self.d_prime_in(round) for round in ROUNDS]))
