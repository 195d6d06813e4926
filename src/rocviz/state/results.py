"""The states of the figures of a user's data. Their choices and bounds come from the data."""

from collections.abc import Sequence

from rocviz.state.base import State
from rocviz.state.parameters import Choice, Number


def _position(count: int, label: str, doc: str) -> Number:
    return Number(1, whole=True, bounds=(1, max(count, 1)), label=label, doc=doc)


def scores_state(columns: Sequence[str], opening: float) -> type[State]:
    class Scores(State):
        threshold = Number(opening, label="threshold", doc="Scores above it are called positive.")
        score = Choice(columns[0], options=lambda: columns, label="score", doc="The column that is shown.")

    return Scores


def trials_state(items: int, opening: float) -> type[State]:
    class Trials(State):
        level = Number(opening, label="level", doc="The stimulus level that is marked.")
        item = _position(items, "item", "The item that is shown, counted from 1.")

    return Trials


def ratings_state(items: int, cuts: int) -> type[State]:
    class Ratings(State):
        cut = _position(cuts, "cut", "How many of the lowest categories count as no.")
        item = _position(items, "item", "The item that is shown, counted from 1.")

    return Ratings
