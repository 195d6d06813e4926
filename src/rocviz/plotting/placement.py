"""One copy of a figure on a page: its ID, its opening scene, and what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rocviz.errors import InputError, unknown
from rocviz.languages.language import ENGLISH, Language
from rocviz.plotting.definition import Definition, Script
from rocviz.plotting.figure import Figure
from rocviz.plotting.layers import is_hidden
from rocviz.plotting.markup import Writer
from rocviz.plotting.steps import Step, changes_between, read_step
from rocviz.state.display import Display
from rocviz.state.showing import Showing, showing_class


@dataclass(frozen=True, eq=False)
class Placement:
    """`controls` and `readouts` pick what shows, by name; None shows all. `pin` is the scene of the ghost.

    The parts named in `hide` keep their room. `steps` is empty, or starts with step 0, which holds the opening value
    of all that the others set. `values`, `pin` and `hide` are as they stand at `step`.
    """

    definition: Definition
    id: str
    values: Mapping[str, Any]
    controls: Sequence[str] | None = None
    readouts: Sequence[str] | None = None
    pin: Mapping[str, Any] | None = None
    own_title: str = ""
    hide: Sequence[str] = ()
    steps: Sequence[Step] = ()
    step: int = 0
    language: Language = ENGLISH

    def __post_init__(self) -> None:
        self.definition.state.check(self.pin or {})
        for kind, picked in {"control": self.controls, "readout": self.readouts}.items():
            for name in picked or ():
                known = [*self.figure.readouts] if kind == "readout" else self.control_names
                if name not in known:
                    raise unknown(kind, name, known)
        if self.hide:
            self.showing.check({"hide": self.hide})

    @cached_property
    def figure(self) -> Figure:
        return self.definition.run(self.values, language=self.language)

    @property
    def title(self) -> str:
        return self.own_title or self.language.say(self.definition.title)

    @property
    def control_names(self) -> list[str]:
        return [*(control.name for control in self.figure.controls), "reset"]

    @property
    def showing(self) -> type[Showing]:
        """The class that checks `hide` and `step`."""
        return showing_class(tuple(self.figure.layers.listed), max(len(self.steps) - 1, 0))

    def showing_values(self) -> dict[str, Any]:
        return {"hide": self.showing.kind("hide").plain(self.hide), "step": self.step}

    def hides(self, names: Sequence[str]) -> bool:
        return is_hidden(names, self.hide)

    def with_steps(
        self, display: Display, given: Sequence[str | Mapping[str, Any]] = (), build: bool = False, caption: str = ""
    ) -> "Placement":
        """This with a build: the figure's own steps if `build`, and then those `given`. `caption` is that of step 0."""
        if build and not self.figure.steps:
            raise InputError(f"The figure {self.definition.name!r} has no build of its own. Give it steps.")
        own = [self._own(step) for step in self.figure.steps] if build else [Step()]
        if len(own) + len(given) == 1 and not (caption or build):
            return self
        first = replace(own[0], caption=caption, is_template=False) if caption else own[0]
        defaults = self.definition.new_state().values()
        unset = {name: value for name, value in first.state.items() if self.values[name] == defaults[name]}
        opening = scene = replace(self, values={**self.values, **unset}, hide=first.hide or self.hide)
        steps = []
        for number, each in enumerate([*own[1:], *given], 1):
            try:
                step = each if isinstance(each, Step) else read_step(each, self.id, self.definition.state)
                steps.append(scene._resolved(step))
            except InputError as error:
                raise InputError(f"In step {number}: {error}") from error
            scene = scene._changed(steps[-1].changes)
        start = Step(opening.values, opening.pin_values(), display.values(), opening.showing_values()["hide"])
        before = changes_between([start, *steps], len(steps), 0)
        first = replace(first, state=before["state"], pin=before["pin"], display=before["display"], hide=start.hide)
        return replace(opening, steps=(first, *steps))

    def _own(self, step: Step) -> Step:
        """One of the figure's own steps, with plain values. What the lecturer has hidden stays hidden."""
        state = {name: np.asarray(value).tolist() for name, value in step.state.items()}
        self.definition.state.check(state)
        state = {name: self.definition.state.kind(name).plain(value) for name, value in state.items()}
        hide = None if step.hide is None else [*step.hide, *self.hide]
        return replace(step, state=state, hide=hide, show=[name for name in step.show if name not in self.hide])

    def _resolved(self, step: Step) -> Step:
        """A step from this scene, with its whole list of hidden parts, its whole pin and the end of its sweep."""
        hide, names = self.hide if step.hide is None else step.hide, self.showing.kind("hide")
        names.check(hide)
        names.check(step.show)
        if stray := [name for name in step.show if name not in hide]:
            raise InputError(f"Cannot show {stray[0]!r}, which is not in the hidden list ({', '.join(hide)}).")
        if step.show or step.hide is not None:
            step = replace(step, hide=names.plain([name for name in hide if name not in step.show]), show=())
        if step.pin and step.pin.get("on", True):
            step = replace(step, pin={**self.values, **step.pin, "on": True})
        if step.play:
            figure = self._changed(step.changes).figure
            sweep = next((control.binding for control in figure.controls if control.kind == "play"), None)
            if sweep is None:
                raise InputError("This figure has no Play. For a slow glide, set a parameter with seconds=5.")
            name, end = sweep["parameter"], figure.recorder.value(sweep["high"])
            step = replace(step, state={**step.state, name: self.definition.state.kind(name).plain(end)})
        return step

    def _changed(self, changes: Mapping[str, Mapping[str, Any]]) -> "Placement":
        pin = {**self.pin_values(), **changes["pin"]}
        on = pin.pop("on")
        return replace(self, values={**self.values, **changes["state"]}, pin=pin if on else None, **changes["showing"])

    def at_step(self, step: int) -> "Placement":
        """This, moved to another step."""
        self.showing.check({"step": step})
        return replace(self._changed(changes_between(self.steps, self.step, step)), step=step)

    def writer(self, display: Display) -> Writer:
        """Writes templates with the numbers of the opening scene."""
        numbers = {name: self.figure.recorder.value(slot) for name, slot in self.figure.numbers.items()}
        results = (numbers.keys() - self.values.keys() - self.figure.texts.keys()) if display.covered else ()
        words = display.words({"title": self.title, **self.figure.words}, self.language)
        return Writer(words, numbers, self.figure.texts, frozenset(results), frozenset(self.values), self.language)

    def script(self) -> Script:
        return self.definition.script(self.language)

    def pinned_values(self) -> dict[str, Any] | None:
        """Every parameter of the ghost, if there is one."""
        return None if self.pin is None else self.definition.state(**{**self.values, **self.pin}).values()

    def pin_values(self) -> dict[str, Any]:
        """The pin as a link holds it."""
        return {**(self.pinned_values() or self.values), "on": self.pin is not None}

    def settings(self) -> dict[str, Any]:
        """What `mount` needs, besides the HTML and the definition's script."""
        return {
            "id": self.id,
            "key": self.script().key,
            "title": self.title,
            "rules": self.language.marked(self.definition.state.rules()),
            "values": self.values,
            "pin": self.pinned_values(),
            "showing": {"rules": self.language.marked(self.showing.rules()), "values": self.showing_values()},
            "steps": [{"changes": step.changes, "seconds": step.seconds, "play": step.play} for step in self.steps],
        }
