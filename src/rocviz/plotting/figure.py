"""What a figure's function draws on: plots, controls, readouts and a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocviz.core.arrays import Array
from rocviz.errors import InputError
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import RecordedState, Recorder, Updates
from rocviz.tracing.tracer import Placeholder


@dataclass
class Control:
    """A slider, field, switch, menu or button. `--controls` picks among them by `name`."""

    kind: str
    name: str
    label: str
    when: int
    folded: bool = False
    binding: dict[str, Any] = field(default_factory=dict)


@dataclass
class Readout:
    name: str
    label: str
    format: str
    color: str
    detail: str
    group: str
    when: int
    pointable: int | None = None
    in_table: bool = False


@dataclass
class ReadoutTable:
    caption: str
    rows: Sequence[Sequence[str | Readout]]


class Figure:
    """Handed to a figure's function, along with the state. Any value given to it may be live.

    Text is a template: `{tpr}` is a word, `{tpr:.2f}` a readout, number or parameter, and `{tp|TP}` coloured
    text. Text from elsewhere, which may hold braces, goes in `words`.
    """

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.rows: list[list[Plot | ReadoutTable]] = [[]]
        self.texts: dict[str, Sequence[str]] = {}
        self.controls: list[Control] = []
        self.readouts: dict[str, Readout] = {}
        self.notes: list[tuple[str, int]] = []
        self.prompts: list[tuple[str, int]] = []
        self.summary: list[tuple[str, int]] = []
        self.spoken: list[tuple[str, int]] = []
        self.words = {name: str(kind.label) for name, kind in recorder.state.kinds().items()}
        """The figure's own words. Each parameter's label is one. They may differ from family to family."""
        self.numbers = {
            name: recorder.slot(recorder.inputs[name])
            for name in self.words
            if not isinstance(recorder.inputs[name], str) and np.ndim(recorder.inputs[name]) == 0
        }
        self.off_default: dict[str, int] = {}
        self._pointable = 0

    @property
    def plots(self) -> list[Plot]:
        return [panel for row in self.rows for panel in row if isinstance(panel, Plot)]

    def plot(self, title: str, x: Axis, y: Axis, *, square: bool = False) -> Plot:
        """Add a plot, to the right of the last. `title` names it for screen readers and saved files."""
        plot = Plot(self.recorder, title, x, y, square)
        self.rows[-1].append(plot)
        return plot

    def table(self, caption: str, rows: Sequence[Sequence[str | Readout]]) -> None:
        """Add a table beside the plots. Its first row and column are headings; a readout moves into it."""
        for cell in (cell for row in rows for cell in row if isinstance(cell, Readout)):
            cell.in_table = True
        self.rows[-1].append(ReadoutTable(caption, rows))

    def new_row(self) -> None:
        """Put the next plots and tables under the last."""
        self.rows.append([])

    def data(self, table: Array) -> Array:
        """A fixed array that a live index can pick from. What is worked out from it is not stored in the page."""
        return Placeholder(table) if self.recorder.traced else np.asarray(table)

    # Numbers and text

    def text(self, name: str, texts: Sequence[str], index: Array) -> None:
        """Name the one of `texts` that a live index picks. A template shows it as `{name:s}`."""
        self.number(name, index)
        self.texts[name] = list(texts)

    def number(self, name: str, value: Array) -> None:
        """Name a value, for templates and for the lesson's prose."""
        self.numbers[name] = self.recorder.single(value, f"The number {name!r}")

    def readout(
        self,
        name: str,
        value: Array,
        label: str,
        format: str = ".3f",
        color: str = "total",
        *,
        detail: str = "",
        group: str = "",
        when: Array = True,
    ) -> Readout:
        """Show a number under the plots, and report it in `rocviz values`. Each group has its own row."""
        self.number(name, value)
        self.readouts[name] = Readout(name, label, format, color, detail, group, self.recorder.single(when, "`when`"))
        return self.readouts[name]

    def pointed_at(self, readout: Readout) -> Array:
        """True while the reader points at the readout, or it has the focus."""
        if readout.pointable is None:
            readout.pointable, self._pointable = self._pointable, self._pointable + 1
        return self.recorder.inputs["pointed"] == readout.pointable

    def sentence(self, text: str, *, when: Array = True, spoken: bool = False) -> None:
        """Say in plain words what the figure shows. Screen readers announce it when a move ends.

        A `spoken` sentence is for them alone.
        """
        (self.spoken if spoken else self.summary).append((text, self.recorder.single(when, "`when`")))

    def prompt(self, text: str, *, when: Array = True) -> None:
        """Put an instruction above the plots."""
        self.prompts.append((text, self.recorder.single(when, "`when`")))

    def note(self, text: str, *, when: Array = True) -> None:
        """Add a line of small print."""
        self.notes.append((text, self.recorder.single(when, "`when`")))

    # Controls

    def _control(self, kind: str, name: str, label: str, when: Array, folded: bool, **binding: Any) -> None:
        if any(control.name == name for control in self.controls):
            raise InputError(f"The figure already has a control named {name!r}.")
        self.controls.append(Control(kind, name, label, self.recorder.single(when, "`when`"), folded, binding))

    def _parameter_control(self, kind: str, name: str, when: Array, folded: bool, **binding: Any) -> None:
        self.recorder.state.kind(name)
        self._control(kind, name, f"{{{name}}}", when, folded, **binding)

    def slider(
        self,
        name: str,
        low: Array = None,
        high: Array = None,
        *,
        log: bool | None = None,
        format: str | None = None,
        color: str = "total",
        when: Array = True,
        folded: bool = False,
    ) -> None:
        """A slider for a parameter. `folded` controls wait behind "More"."""
        extent = self.recorder.range(name, low, high)
        extent["log"] = extent["log"] if log is None else log
        format = format or ("d" if self.recorder.state.kind(name).rule().get("whole") else ".2f")
        self._parameter_control("slider", name, when, folded, **extent, format=format, color=color)

    def field(self, name: str, *, when: Array = True, folded: bool = False) -> None:
        """A box to type a number in."""
        self._parameter_control("field", name, when, folded)

    def switch(self, name: str, *, when: Array = True, folded: bool = False) -> None:
        self._parameter_control("switch", name, when, folded)

    def menu(
        self,
        name: str,
        *,
        keep: Array = 0.0,
        restore: Callable[[Array], Updates] | None = None,
        when: Array = True,
        folded: bool = False,
    ) -> None:
        """A menu for a choice. To keep a value across it, `restore(keep)` gives the updates that do so."""
        if restore is None and (invariant := getattr(self.recorder.state.kind(name), "keeps", None)):
            m = RecordedState(self.recorder)  # the state says what its choice keeps, such as the FPR across families
            keep, restore = invariant.value(m), lambda kept: {invariant.moves: invariant.solve(m, kept)}
        updates = self.recorder.reaction(lambda kept, _: restore(kept) if restore else {})
        self._parameter_control("menu", name, when, folded, keep=self.recorder.slot(keep), restore=updates)

    def button(
        self,
        name: str,
        label: str,
        updates: Updates,
        *,
        glide: bool = True,
        key: str | None = None,
        enabled: Array = True,
        when: Array = True,
        folded: bool = False,
    ) -> None:
        """A button that moves the figure. `key` presses it while the focus is in the figure."""
        slots = {
            "updates": self.recorder.updates(updates),
            "enabled": self.recorder.single(enabled, "`enabled`"),
        }
        self._control("button", name, label, when, folded, **slots, glide=glide, key=key)

    def play(self, name: str, start: Array, stop: Array, *, seconds: float = 6, log: bool = False) -> Array:
        """A play button that sweeps a parameter. Returns a value that is true while it plays."""
        extent = {**self.recorder.range(name, start, stop), "log": log}
        self._control("play", "play", "Play", True, False, **extent, seconds=seconds)
        return self.recorder.inputs["playing"]

    def download(self, name: str, label: str, filename: str, rows: Sequence[Sequence[str | Array]]) -> None:
        """A button that saves rows of text and numbers as a CSV file."""
        cells = [[c if isinstance(c, str) else self.recorder.single(c, "A cell") for c in row] for row in rows]
        self._control("download", name, label, True, False, filename=filename, rows=cells)

    def values(self) -> dict[str, float]:
        """Every readout of a run that was not traced."""
        return {name: self.recorder.value(self.numbers[name]) for name in self.readouts}

    def binding(self) -> dict[str, Any]:
        """What the runtime needs in order to keep the figure current."""
        return {
            "numbers": self.numbers,
            "texts": self.texts,
            "plots": [plot.binding() for plot in self.plots],
            "controls": {control.name: {"kind": control.kind, **control.binding} for control in self.controls},
        }
