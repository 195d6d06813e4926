"""What one copy of a figure shows beside its parameters: its hidden parts, its step and its pin."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rocviz.errors import InputError, unknown
from rocviz.languages.message import Message
from rocviz.state.base import State
from rocviz.state.parameters import Checked, Number, Switch


def split_names(text: str) -> list[str]:
    """
    >>> split_names("roc, area,")
    ['roc', 'area']
    """
    return [name for part in text.split(",") if (name := part.strip(" "))]


class Names(Checked):
    """Some of a figure's parts, by name. In text they are separated by commas."""

    __slots__ = ("options",)

    def __init__(self, options: Iterable[str], **settings: Any) -> None:
        self.options = tuple(options)
        super().__init__((), **settings)

    def expects(self) -> str:
        return Message("a list of names from {names}", names=", ".join(self.options))

    def check(self, value: Any) -> None:
        if not isinstance(value, list | tuple):
            raise InputError(f"`{self.name}` is a list of names, as in {list(self.options[:2])}, not {value!r:.60}.")
        for name in value:
            if name not in self.options:
                raise unknown("plot or layer", name, self.options)

    def parse(self, text: str) -> Any:
        return split_names(text)

    def plain(self, value: Any) -> Any:
        return [name for name in self.options if name in value]

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "options": self.options}


class Showing(State):
    """Which parts of a figure are hidden, and which step of its build it is on. The opening scene is step 0."""

    hide: Any = Names(())
    step: Any = Number(0, whole=True, bounds=(0, 0))


@lru_cache(maxsize=64)
def showing_class(names: tuple[str, ...], last_step: int) -> type[Showing]:
    """`Showing` for a figure with these parts and this many steps."""
    return type("Showing", (Showing,), {"hide": Names(names), "step": Number(0, whole=True, bounds=(0, last_step))})


@lru_cache(maxsize=64)
def pin_class(state: type[State]) -> type[State]:
    """The state of a pinned curve: the figure's parameters, and the switch `on`."""
    return type("Pin", (state,), {"on": Switch(False)})
