"""What every state class can do."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Self

import numpy as np
import param

from rocviz.errors import unknown
from rocviz.state.parameters import Checked


class State(param.Parameterized):
    """Parameters that a link can hold. A misspelt name is an error, never a new attribute."""

    def __init__(self, **values: Any) -> None:
        self.check(values)
        super().__init__(**values)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            self.kind(name)
        super().__setattr__(name, value)

    @classmethod
    def holding(cls, values: Mapping[str, Any]) -> Self:
        """A state with a full set of values. Skipping those at their defaults saves a server most of the work."""
        kinds = cls.kinds()
        return cls(**{name: value for name, value in values.items() if value != kinds[name].default})

    @classmethod
    def kinds(cls) -> dict[str, Checked]:
        return {name: kind for name, kind in cls.param.objects(False).items() if isinstance(kind, Checked)}

    @classmethod
    def kind(cls, name: str) -> Checked:
        kind = cls.param.objects(False).get(name)
        if not isinstance(kind, Checked):
            raise unknown(f"{cls.__name__} parameter", name, cls.kinds())
        return kind

    @classmethod
    def check(cls, values: Mapping[str, Any]) -> None:
        """Refuse the lot if any name or value is bad."""
        for name, value in values.items():
            cls.kind(name).check(value)

    @classmethod
    def parse(cls, texts: Mapping[str, str]) -> dict[str, Any]:
        """Checked values from their spellings in a link or on the command line."""
        values = {name: cls.kind(name).parse(text) for name, text in texts.items()}
        cls.check(values)
        return {name: cls.kind(name).plain(value) for name, value in values.items()}

    @classmethod
    def rules(cls) -> dict[str, Any]:
        """What the browser needs in order to check each parameter."""
        return {name: kind.rule() for name, kind in cls.kinds().items()}

    def values(self) -> dict[str, Any]:
        """Every parameter, as JSON holds it."""
        return {name: kind.plain(getattr(self, name)) for name, kind in self.kinds().items()}


def derived(formula: Callable[[Any], Any]) -> Any:
    """A read-only attribute that follows the parameters. NumPy scalars come back as Python numbers."""

    @wraps(formula)
    def read(state: State) -> Any:
        with np.errstate(all="ignore"):
            value = formula(state)
        return value.item() if isinstance(value, np.ndarray | np.generic) and value.ndim == 0 else value

    return property(read)
