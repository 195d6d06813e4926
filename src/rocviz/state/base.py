"""What every state class can do."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, Self

import numpy as np
import param
from param.parameterized import Parameters

from rocviz.errors import unknown
from rocviz.state.parameters import Checked, Choice, Invariant, as_checked


class _AtomicParameters(Parameters):
    """`state.param`. The stock `update` sets values one by one, and keeps those that came before a refused one."""

    cls: type["State"]

    def update(self, arg: Any = (), /, **kwargs: Any) -> Any:
        values = dict(arg, **kwargs)
        for name in values.keys() - {"name"}:
            self.cls.kind(name)
            as_checked(self[name]).check(values[name])
        return super().update(values)


class _Namespace:
    """Gives each state an `_AtomicParameters`, and leaves the class with param's own."""

    def __get__(self, state: Any, cls: Any) -> Any:
        if state is None:
            return vars(param.Parameterized)["param"].__get__(None, cls)
        return _AtomicParameters(cls, self=state)


class State(param.Parameterized):
    """The base of a figure's state: a `param` class whose parameters a link can hold.

    Declare parameters as `Number` and `Switch`, or as param's own `Number`, `Integer`, `Boolean` and `Selector`
    of strings. Other kinds cannot go to the browser, and are refused. A bad value or a misspelt name raises
    `InputError` and changes nothing, also in `param.update`. A copy or a pickle holds the values and no watchers.

    Parameters
    ----------
    **values
        The parameters that start at other values than their defaults.

    See Also
    --------
    Number, Switch : Parameters.
    add_figure : Draw a state.

    Examples
    --------
    >>> import rocviz
    >>> class Jury(rocviz.State):
    ...     voters = rocviz.Number(9, whole=True, bounds=(1, 99))
    >>> Jury(voters=12).values()
    {'voters': 12}
    """

    def __init__(self, **values: Any) -> None:
        self.check({name: value for name, value in values.items() if name != "name"})
        super().__init__(**values)
        for name, kind in self.kinds().items():
            if isinstance(kind, Choice) and kind.keeps:
                self.param.watch(partial(self._keep, kind.keeps), [name, kind.keeps.moves], onlychanged=False)

    def _keep(self, invariant: Invariant, *events: Any) -> None:
        """Hold a choice's invariant, unless the parameter that would be moved was set along with it."""
        event, *others = events
        if event.name != invariant.moves and event.old != event.new and not others:
            before = self.holding(self.values() | {event.name: event.old})
            setattr(self, invariant.moves, float(invariant.solve(self, invariant.value(before))))

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            self.kind(name)
        elif name != "name" and name in type(self).param and not isinstance(self.param[name], Checked):
            kind = as_checked(self.param[name])
            kind.check(value)
            value = kind.plain(value)
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if not name.startswith("_param")}
        return self.holding, (self.values(),), attributes

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)

    @classmethod
    def holding(cls, values: Mapping[str, Any]) -> Self:
        """A state with a full set of values. Skipping those at their defaults saves a server most of the work."""
        kinds = cls.kinds()
        return cls(**{name: value for name, value in values.items() if value != kinds[name].plain(kinds[name].default)})

    @classmethod
    def kinds(cls) -> dict[str, Checked]:
        """The parameter objects, by name."""
        return {name: as_checked(kind) for name, kind in cls.param.objects(False).items() if name != "name"}

    @classmethod
    def kind(cls, name: str) -> Checked:
        """The parameter object of this name."""
        kind = cls.param.objects(False).get(name)
        if kind is None or name == "name":
            raise unknown(f"{cls.__name__} parameter", name, cls.kinds())
        return as_checked(kind)

    @classmethod
    def check(cls, values: Mapping[str, Any]) -> None:
        """Raise `InputError` if any name or value is bad."""
        kinds = cls.kinds()
        for name, value in values.items():
            (kinds.get(name) or cls.kind(name)).check(value)

    @classmethod
    def parse(cls, texts: Mapping[str, str]) -> dict[str, Any]:
        """Checked values from their text in a link or on the command line."""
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

    param = _Namespace()


def derived(formula: Callable[[Any], Any]) -> Any:
    """A read-only attribute that follows the parameters. NumPy scalars come back as Python numbers."""

    @wraps(formula)
    def read(state: State) -> Any:
        with np.errstate(all="ignore"):
            value = formula(state)
        return value.item() if isinstance(value, np.ndarray | np.generic) and value.ndim == 0 else value

    return property(read)
