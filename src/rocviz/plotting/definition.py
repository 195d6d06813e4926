"""A figure's definition, and the two things made from it: its numbers, and its script for the browser."""

import hashlib
import itertools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from rocviz.errors import InputError
from rocviz.languages.language import ENGLISH, Language
from rocviz.languages.message import Message
from rocviz.plotting.description import describe
from rocviz.plotting.figure import Figure
from rocviz.plotting.markup import script_json
from rocviz.plotting.plot import Axis
from rocviz.plotting.recorder import RecordedState, Recorder
from rocviz.state.base import State
from rocviz.state.display import VOCABULARIES
from rocviz.state.parameters import Choice
from rocviz.tracing.program import Program


@dataclass(frozen=True)
class Script:
    """JavaScript that defines a figure under `key`, which is a digest of it."""

    key: str
    source: str


@dataclass(eq=False)
class Definition:
    """A function `draw(figure, state)`, the state class that it reads, and the scene that it opens with.

    In a figure `of_data`, words, texts, ticks and options may be the user's, so only a `Message` is translated.
    """

    name: str
    title: str
    state: type[State]
    draw: Callable[[Figure, Any], None]
    opening: Mapping[str, Any] = field(default_factory=dict)
    of_data: bool = False
    _traced: WeakKeyDictionary[Language, tuple[Any, Script]] = field(
        default_factory=WeakKeyDictionary, init=False, repr=False
    )

    def new_state(self, **values: Any) -> State:
        return self.state(**{**self.opening, **values})

    def run(self, values: Mapping[str, Any], traced: bool = False, language: Language = ENGLISH) -> Figure:
        """Draw the figure for a full set of values."""
        figure = Figure(Recorder(self.state, values, traced, language))
        with np.errstate(all="ignore"):
            self.draw(figure, RecordedState(figure.recorder))
            self._record_off_default(figure)
        self._translate(figure, language)
        return figure

    def translated(self, text: str, language: Language) -> str:
        """A word, a text or an option of this figure."""
        return language.marked(text) if self.of_data else language.say(text)

    def _translate(self, figure: Figure, language: Language) -> None:
        """Translate all but the templates, which `Writer` translates."""

        def tick(text: str) -> str:
            return self.translated(text, language) if re.search(r"[^\W\de]", text) else language.numerals(text)

        def axis(old: Axis) -> Axis:
            return replace(old, ticks=old.ticks and {at: tick(text) for at, text in old.ticks.items()})

        words: dict[str, str] = {}
        for key, text in figure.words.items():
            is_term = key in VOCABULARIES["detection"] and (isinstance(text, Message) or not self.of_data)
            words |= language.term(key, text) if is_term else {key: self.translated(text, language)}
        figure.words = words
        figure.texts = {name: [self.translated(text, language) for text in all] for name, all in figure.texts.items()}
        for plot in figure.plots:
            plot.x, plot.y = axis(plot.x), axis(plot.y)

    def _record_off_default(self, figure: Figure) -> None:
        """Record which parameters are off their defaults, so that those without a control can be named."""
        for name, default in self.new_state().values().items():
            value = figure.recorder.inputs[name]
            differs = (value != self.state.kind(name).as_input(default)) & (value == value)  # NaN only fills up rows
            if isinstance(value, str):
                figure.words[f"{name}_chosen"] = value
            figure.off_default[name] = figure.recorder.slot(np.any(differs))

    def script(self, language: Language = ENGLISH) -> Script:
        """The figure for the browser. It is traced once for each language and combination of choices, then kept."""
        choices = {name: kind.options() for name, kind in self.state.kinds().items() if isinstance(kind, Choice)}
        # An option that is registered again under its old name has to be traced again too.
        offered = tuple(tuple(o.items() if isinstance(o, Mapping) else o) for o in choices.values())
        if language not in self._traced or self._traced[language][0] != offered:
            self._traced[language] = (
                offered,
                self._trace({name: list(each) for name, each in choices.items()}, language),
            )
        return self._traced[language][1]

    def _trace(self, choices: dict[str, list[str]], language: Language) -> Script:
        opening, program, variants = self.new_state().values(), Program(), {}
        first = None
        for chosen in itertools.product(*choices.values()):
            figure = self.run(opening | dict(zip(choices, chosen, strict=True)), traced=True, language=language)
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
