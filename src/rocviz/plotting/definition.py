"""A figure's definition, and the two things made from it: its numbers, and its script for the browser."""

import hashlib
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocviz.errors import InputError
from rocviz.plotting.description import describe
from rocviz.plotting.figure import Figure
from rocviz.plotting.markup import script_json
from rocviz.plotting.recorder import RecordedState, Recorder
from rocviz.state.base import State
from rocviz.state.parameters import Choice
from rocviz.tracing.program import Program


@dataclass(frozen=True)
class Script:
    """JavaScript that defines a figure under `key`, which is a digest of it."""

    key: str
    source: str


@dataclass(eq=False)
class Definition:
    """A function `draw(figure, state)`, the state class that it reads, and the scene that it opens with."""

    name: str
    title: str
    state: type[State]
    draw: Callable[[Figure, Any], None]
    opening: Mapping[str, Any] = field(default_factory=dict)
    _traced: tuple[Any, Script] | None = field(default=None, init=False, repr=False)

    def new_state(self, **values: Any) -> State:
        return self.state(**{**self.opening, **values})

    def run(self, values: Mapping[str, Any], traced: bool = False) -> Figure:
        """Draw the figure for a full set of values."""
        figure = Figure(Recorder(self.state, values, traced))
        with np.errstate(all="ignore"):
            self.draw(figure, RecordedState(figure.recorder))
            self._record_off_default(figure)
        return figure

    def _record_off_default(self, figure: Figure) -> None:
        """Record which parameters are off their defaults, so that those without a control can be named."""
        for name, default in self.new_state().values().items():
            value = figure.recorder.inputs[name]
            if isinstance(value, str):
                figure.words[f"{name}_chosen"] = value
            figure.off_default[name] = figure.recorder.slot(np.any(value != default))

    def script(self) -> Script:
        """The figure for the browser. It is traced once for each combination of choices, then kept."""
        choices = {name: kind.options() for name, kind in self.state.kinds().items() if isinstance(kind, Choice)}
        # An option that is registered again under its old name has to be traced again too.
        offered = tuple(tuple(o.items() if isinstance(o, Mapping) else o) for o in choices.values())
        if self._traced is None or self._traced[0] != offered:
            self._traced = offered, self._trace({name: list(options) for name, options in choices.items()})
        return self._traced[1]

    def _trace(self, choices: dict[str, list[str]]) -> Script:
        opening, program, variants = self.new_state().values(), Program(), {}
        first = None
        for chosen in itertools.product(*choices.values()):
            figure = self.run(opening | dict(zip(choices, chosen, strict=True)), traced=True)
            first = first or figure
            if figure.binding() != first.binding():
                raise InputError(
                    f"The figure {self.name!r} has other parts for {', '.join(chosen)}. "
                    "Always add a part, and give it when=... to hide it."
                )
            variants["|".join(chosen)] = {
                "nodes": list(map(program.add, figure.recorder.slots)),
                "words": figure.words,
            }
        spec = figure.binding() | {"choices": list(choices), "variants": variants}
        spec["canvases"] = list(map(describe, figure.plots))
        body = f"() => JSON.parse({script_json(script_json(spec))}), {program.script()}"
        key = f"{self.name}-{hashlib.sha256(body.encode()).hexdigest()[:10]}"
        return Script(key, f"rocviz.define({script_json(key)}, {body});")
