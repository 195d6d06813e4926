"""Decide which of two labels is the positive one."""

from dataclasses import dataclass
from typing import Any

from rocviz.analysis.columns import Categories, Flags, listed
from rocviz.errors import InputError

EVIDENT = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes")]


@dataclass(frozen=True, eq=False)
class Classes:
    """Which rows are positive, and the two labels as text."""

    is_positive: Flags
    positive: str
    negative: str


def two_classes(labels: Categories, positive: Any = None, *, need_both: bool = True) -> Classes:
    """Split labels with no missing values in two.

    Only 0/1, -1/1, false/true and no/yes have an evident positive; any other pair needs `positive`.
    """
    name, levels = labels.name, list(labels.levels)
    if len(levels) > 2:
        raise InputError(f"{name!r} has more than two classes: {listed(levels)}. It must have exactly two.")
    if len(levels) < 2 and need_both:
        raise InputError(f"{name!r} has only one class, {listed(levels)}. Both classes are needed.")
    if positive is None:
        positive = evident_positive(levels)
    if positive is None:
        raise InputError(
            f"{name!r} holds {listed(levels)}: name the positive label. "
            "Only 0/1, -1/1, true/false and yes/no have an evident one."
        )
    if positive not in levels and len(levels) == 2:
        raise InputError(f"The positive label {positive!r} is not in {name!r}, which holds {listed(levels)}.")
    code = levels.index(positive) if positive in levels else -1
    negative = next((level for level in levels if level != positive), "")
    return Classes(labels.codes == code, str(positive), str(negative))


def answers_as(classes: Classes, answers: Categories) -> Flags:
    """Which answers say the positive class. They are spelled as the two labels are, or are an evident yes or no."""
    named = {_spelling(level): level for level in answers.levels}
    if named.keys() <= {_spelling(classes.positive), _spelling(classes.negative)}:
        yes = named.get(_spelling(classes.positive), classes.positive)
    elif (yes := evident_positive(list(answers.levels))) is None:
        raise InputError(
            f"{answers.name!r} holds {listed(answers.levels)}. Each answer must be one of the labels, "
            f"{classes.positive!r} and {classes.negative!r}, or else yes or no."
        )
    return two_classes(answers, yes, need_both=False).is_positive


def _spelling(label: Any) -> str:
    return str(label).lower().removesuffix(".0")


def evident_positive(levels: list[Any]) -> Any:
    """The label that 0/1, -1/1, false/true or no/yes makes positive, and None for any other labels."""
    spelled = {_spelling(level): level for level in levels}
    for pair in EVIDENT:
        if len(spelled) == len(levels) and spelled.keys() <= set(pair):
            return spelled.get(pair[1], pair[1])
    return None
