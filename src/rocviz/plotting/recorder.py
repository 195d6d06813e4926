"""One run of a figure's function: the inputs that it is given and the values that it hands back."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rocviz.core.arrays import Array, Condition, Values, Vector
from rocviz.errors import InputError
from rocviz.languages.language import ENGLISH, Language
from rocviz.state.base import State
from rocviz.tracing.tracer import Placeholder, lift

Updates = Mapping[str, Values]
"""New values for parameters, by name."""

TRANSIENT_INPUTS = {"pointer.x": 0.5, "pointer.y": 0.5, "playing": False, "pointed": -1}
"""Inputs that last only as long as a gesture, with their values at rest. Links do not hold them."""


def as_array(value: Any) -> Placeholder | Vector:
    """A placeholder if `value` is live, or a list with something live in it. Otherwise a plain array."""
    lifted = lift(value)
    return lifted if lifted.name or lifted.kernel else lifted.value


class Recorder:
    """Collects the values that a figure shows, each in a numbered slot.

    With `traced`, numeric inputs are placeholders; otherwise they are plain NumPy, and so is every slot.
    """

    def __init__(
        self, state: type[State], values: Mapping[str, Any], traced: bool, language: Language = ENGLISH
    ) -> None:
        self.state, self.traced, self.language = state, traced, language
        self.slots: list[Placeholder | Vector] = []
        values = {**values, **{name: kind.as_input(values[name]) for name, kind in state.kinds().items()}}
        self.inputs = {name: self._input(name, value, traced) for name, value in {**TRANSIENT_INPUTS, **values}.items()}

    @staticmethod
    def _input(name: str, value: Any, traced: bool) -> Any:
        if isinstance(value, str):
            return value
        return Placeholder(value, name=name) if traced else np.asarray(value)[()]

    def slot(self, value: Values) -> int:
        self.slots.append(as_array(value))
        return len(self.slots) - 1

    def single(self, value: Array | Condition, what: str) -> int:
        """The slot of a value that has to be one number."""
        if np.size(value) != 1:
            raise InputError(f"{what} must be a single number, not an array of shape {np.shape(value)}.")
        return self.slot(value)

    def updates(self, updates: Updates) -> dict[str, int]:
        for name in updates:
            self.state.kind(name)
        return {name: self.slot(value) for name, value in updates.items()}

    def pointer_updates(self, react: Callable[[Array, Array], Updates]) -> dict[str, int]:
        """The slots of the updates that `react` makes for a pointer at (x, y)."""
        return self.updates(react(self.inputs["pointer.x"], self.inputs["pointer.y"]))

    def range(
        self, name: str, low: Array | None = None, high: Array | None = None, step: Array | None = None
    ) -> dict[str, Any]:
        """How far a slider or a key moves a parameter: over its soft bounds, unless told otherwise."""
        kind: Any = self.state.kind(name)
        kind = getattr(kind, "each", kind)
        soft = kind.get_soft_bounds() if hasattr(kind, "whole") else (None, None)
        low, high = (soft[0] if low is None else low), (soft[1] if high is None else high)
        if low is None or high is None:
            raise InputError(f"{name} has no range of its own: give its slider or handle a low and a high end.")
        ends = {"low": self.single(low, "A range's end"), "high": self.single(high, "A range's end")}
        return {"parameter": name, **ends, "step": self.slot(kind.step if step is None else step), "log": kind.log}

    def value(self, slot: int) -> float:
        """The number in a slot of a run that was not traced."""
        return float(np.asarray(self.slots[slot]).item())


class RecordedState:
    """Stands in for a state: the same attributes and methods, over a recorder's inputs."""

    def __init__(self, recorder: Recorder) -> None:
        self._state = recorder.state
        vars(self).update(recorder.inputs)

    def __getattr__(self, name: str) -> Any:
        member = inspect.getattr_static(self._state, name, None)
        if member is None:
            raise InputError(f"{self._state.__name__} has no parameter or attribute {name!r}.")
        if isinstance(member, property) and member.fget:
            vars(self)[name] = inspect.unwrap(member.fget)(self)
            return vars(self)[name]
        return member.__get__(self, self._state) if hasattr(member, "__get__") else member
