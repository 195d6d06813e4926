"""One copy of a figure on a page: its ID, its opening scene, and what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rocviz.errors import unknown
from rocviz.plotting.definition import Definition
from rocviz.plotting.figure import Figure
from rocviz.plotting.markup import Writer
from rocviz.state.display import Display


@dataclass(frozen=True, eq=False)
class Placement:
    """`controls` and `readouts` pick what shows, by name; None shows all. `pin` is the scene of the ghost."""

    definition: Definition
    id: str
    values: Mapping[str, Any]
    controls: Sequence[str] | None = None
    readouts: Sequence[str] | None = None
    pin: Mapping[str, Any] | None = None
    own_title: str = ""

    def __post_init__(self) -> None:
        self.definition.state.check(self.pin or {})
        for kind, picked in {"control": self.controls, "readout": self.readouts}.items():
            for name in picked or ():
                known = [*self.figure.readouts] if kind == "readout" else self.control_names
                if name not in known:
                    raise unknown(kind, name, known)

    @cached_property
    def figure(self) -> Figure:
        return self.definition.run(self.values)

    @property
    def title(self) -> str:
        return self.own_title or self.definition.title

    @property
    def control_names(self) -> list[str]:
        return [*(control.name for control in self.figure.controls), "reset"]

    def writer(self, display: Display) -> Writer:
        """Writes templates with the numbers of the opening scene."""
        numbers = {name: self.figure.recorder.value(slot) for name, slot in self.figure.numbers.items()}
        results = (numbers.keys() - self.values.keys() - self.figure.texts.keys()) if display.covered else ()
        words = display.words({"title": self.title, **self.figure.words})
        return Writer(words, numbers, self.figure.texts, frozenset(results), frozenset(self.values))

    def pinned_values(self) -> dict[str, Any] | None:
        """Every parameter of the ghost, if there is one."""
        return None if self.pin is None else self.definition.state(**{**self.values, **self.pin}).values()

    def settings(self) -> dict[str, Any]:
        """What `mount` needs, besides the HTML and the definition's script."""
        return {
            "id": self.id,
            "key": self.definition.script().key,
            "title": self.title,
            "rules": self.definition.state.rules(),
            "values": self.values,
            "pin": self.pinned_values(),
        }
