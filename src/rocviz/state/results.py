"""The states of the figures of a user's data. Their choices and bounds come from the data."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec
from weakref import WeakValueDictionary

import numpy as np

from rocviz.core.arrays import Array
from rocviz.state.base import State
from rocviz.state.parameters import Choice, Number

Arguments = ParamSpec("Arguments")


def _one_class_each(make: Callable[Arguments, type[State]]) -> Callable[Arguments, type[State]]:
    """Equal arguments give the same class, so that views of one result can share a state.

    Pickle cannot find such a class by name, so its states are pickled with the call that makes it.
    """
    classes: WeakValueDictionary[str, type[State]] = WeakValueDictionary()

    @wraps(make)
    def find(*args: Arguments.args, **kwargs: Arguments.kwargs) -> type[State]:
        key = repr((args, kwargs))
        if (cls := classes.get(key)) is None:
            base = make(*args, **kwargs)

            def reduce(state: State) -> tuple[Any, ...]:
                return _restore, (find, args, kwargs, state.values())

            cls = classes[key] = type(base.__name__, (base,), {"__reduce__": reduce})
        return cls

    return find


def _restore(find: Callable[..., type[State]], args: Any, kwargs: Any, values: dict[str, Any]) -> State:
    return find(*args, **kwargs).holding(values)


def _position(count: int, label: str, doc: str) -> Number:
    return Number(1, whole=True, bounds=(1, max(count, 1)), label=label, doc=doc)


def prevalence_range(share_positive: Array) -> tuple[Array, Array]:
    """The ends of the slider, which take in the sample's own share."""
    return np.minimum(0.001, share_positive), np.maximum(0.99, share_positive)


@_one_class_each
def scores_state(columns: Sequence[str], opening: float, share_positive: float) -> type[State]:
    class Scores(State):
        threshold = Number(opening, label="threshold", doc="Scores beyond it are called positive.")
        score = Choice(columns[0], options=lambda: columns, label="score", doc="The column that is shown.")
        prevalence = Number(
            share_positive,
            bounds=(0, 1),
            softbounds=tuple(map(float, prevalence_range(share_positive))),
            log=True,
            label="prevalence π",
            doc="The share of positives where the score will be used. It opens at the sample's.",
        )
        cost_ratio = Number(
            1.0,
            bounds=(0.001, 1000),
            softbounds=(0.1, 10),
            log=True,
            label="FP cost ÷ FN cost",
            doc="The cost of a false alarm over the cost of a miss.",
        )

    return Scores


@_one_class_each
def trials_state(items: int, opening: float, log: bool) -> type[State]:
    class Trials(State):
        level = Number(opening, log=log, label="level", doc="The stimulus level that is marked.")
        item = _position(items, "item", "The item that is shown, counted from 1.")

    return Trials


@_one_class_each
def ratings_state(items: int, cuts: int) -> type[State]:
    class Ratings(State):
        cut = _position(cuts, "cut", "How many of the lowest categories count as no.")
        item = _position(items, "item", "The item that is shown, counted from 1.")

    return Ratings
