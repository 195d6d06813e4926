"""What a figure's function draws on: plots, controls, readouts and a sentence."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import numpy as np

from rocviz.core.arrays import Array, Condition, Mask, Values, Vector
from rocviz.errors import InputError
from rocviz.languages.message import Message
from rocviz.plotting.layers import Layers, Names, as_name, check_name
from rocviz.plotting.markup import quoted_numbers
from rocviz.plotting.plot import Axis, Plot
from rocviz.plotting.recorder import RecordedState, Recorder, Updates
from rocviz.plotting.steps import GLIDE_SECONDS, Step
from rocviz.state.showing import split_names
from rocviz.tracing.tracer import lift


@dataclass
class Control:
    """A slider, field, switch, menu or button. `--controls` picks among them by `name`."""

    kind: str
    name: str
    label: str
    when: int
    names: Names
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
    names: Names
    pointable: int | None = None
    in_table: bool = False


@dataclass
class ReadoutTable:
    caption: str
    rows: Sequence[Sequence[str | Readout]]
    names: Names


class Sentence(NamedTuple):
    text: str
    when: int
    names: Names


class Figure:
    """What a figure's function draws on. The function is called with one of these and the state.

    Any number or condition given to it may be live: computed from the state, and so kept current in the browser.
    Text is a template: `{name}` is a word, `{name:.2f}` a readout, number or parameter, and `{color|text}` coloured
    text. A number's format is like `.2f`, `.0%`, `.3g` or `d`.

    Attributes
    ----------
    words : dict of str to str
        The figure's own words, which include each parameter's label. Text from elsewhere, which may hold braces,
        goes here. They may differ from one option of a choice to another.

    See Also
    --------
    Plot : The marks, labels and handles.

    Examples
    --------
    >>> def draw(fig, state):
    ...     x = np.linspace(0, 1, 50)
    ...     fig.plot("A power", Axis("x"), Axis("y")).line(x, x**state.power)
    ...     fig.slider("power")
    ...     fig.readout("area", 1 / (state.power + 1), "area")
    """

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.rows: list[list[Plot | ReadoutTable]] = [[]]
        self.texts: dict[str, Sequence[str]] = {}
        self.controls: list[Control] = []
        self.readouts: dict[str, Readout] = {}
        self.notes: list[Sentence] = []
        self.prompts: list[Sentence] = []
        self.summary: list[Sentence] = []
        self.spoken: list[Sentence] = []
        self.steps: list[Step] = []
        self.layers = Layers()
        self._number_names: dict[str, Names] = {}
        self.words: dict[str, str] = {name: Message(str(kind.label)) for name, kind in recorder.state.kinds().items()}
        self.numbers = {
            name: recorder.slot(recorder.inputs[name])
            for name in self.words
            if not isinstance(recorder.inputs[name], str) and np.ndim(recorder.inputs[name]) == 0
        }
        self.reset_question: str | None = None
        self.off_default: dict[str, int] = {}
        self._pointable = 0

    @property
    def plots(self) -> list[Plot]:
        return [panel for row in self.rows for panel in row if isinstance(panel, Plot)]

    def plot(self, title: str, x: Axis, y: Axis, *, square: bool = False, name: str | None = None) -> Plot:
        """Add a plot, to the right of the last.

        Parameters
        ----------
        title : str
            Names it for screen readers and in saved files.
        x, y : Axis
            Its axes.
        square : bool, default False
            Whether its frame is as wide as it is high.
        name : str, optional
            Its name in `--hide`. By default that is its title, in lower case and with hyphens.

        Returns
        -------
        Plot
            To draw in.
        """
        name = self.layers.numbered(as_name(title.lower()) if name is None else check_name(name))
        plot = Plot(self.recorder, self.layers, name, title, x, y, square)
        self.rows[-1].append(plot)
        return plot

    def table(self, caption: str, rows: Sequence[Sequence[str | Readout]]) -> None:
        """Add a table beside the plots.

        Parameters
        ----------
        caption : str
            A template.
        rows : sequence of sequences of str or Readout
            The first row and column are headings. A readout moves into its cell.
        """
        for cell in (cell for row in rows for cell in row if isinstance(cell, Readout)):
            cell.in_table = True
        self.rows[-1].append(ReadoutTable(caption, rows, self.layers.names(self.layers.numbered("table"))))

    def new_row(self) -> None:
        """Put the next plots and tables under the last."""
        self.rows.append([])

    def data(self, table: Values) -> Vector:
        """Store a fixed array in the page. What is computed from it is computed in the browser, and not stored.

        Parameters
        ----------
        table : array-like
            Numbers.

        Returns
        -------
        array
            The same numbers, which a live index can pick from.
        """
        return cast(Vector, lift(table)) if self.recorder.traced else np.asarray(table)

    # Builds

    def layer(self, *names: str) -> AbstractContextManager[None]:
        """Name everything that is added in a `with` block, so that it can be hidden together.

        A layer may hold marks of several plots, labels, handles, numbers, readouts, sentences and controls. Blocks
        nest, and a name may be used again. Text that quotes a hidden number is hidden with it.

        Parameters
        ----------
        *names : str
            Hiding any of them hides it.

        Returns
        -------
        context manager
            For `with`.
        """
        return self.layers.inside(names)

    def step(
        self,
        caption: str,
        updates: Updates | None = None,
        *,
        hide: str | None = None,
        show: str = "",
        pin: bool = False,
        play: bool = False,
        seconds: float = GLIDE_SECONDS,
    ) -> None:
        """Add a step to the figure's own build, which `--build` turns on. The first is how it opens.

        Parameters
        ----------
        caption : str
            A template, shown above the plots.
        updates : mapping, optional
            The parameters' new values, by name. Any that are computed from the state use its opening scene.
        hide : str, optional
            All that is hidden from now on, as names with commas between them.
        show : str, optional
            The names that are no longer hidden.
        pin : bool, default False
            Whether to leave a ghost of the scene before this step.
        play : bool, default False
            Whether the step runs the sweep of `play`.
        seconds : float, default 0.4
            How long the parameters take to glide.
        """
        hidden = None if hide is None else split_names(hide)
        pinned = {"on": True} if pin else {}
        self.steps.append(Step(updates or {}, pinned, {}, hidden, split_names(show), caption, True, seconds, play))

    def names_of(self, template: str, own: Names = ()) -> Names:
        """The names that hide a text: its own, and those of each number that it quotes."""
        quoted = (name for key in quoted_numbers(template) for name in (key, *self._number_names.get(key, ())))
        return tuple(dict.fromkeys((*own, *(name for name in quoted if name in self.layers.listed))))

    # Numbers and text

    def text(self, name: str, texts: Sequence[str], index: Array) -> None:
        """Name a text that changes with the state. A template shows it as `{name:s}`.

        Parameters
        ----------
        name : str
            Its name in templates.
        texts : sequence of str
            All that it can be.
        index : int
            Which of them it is now.
        """
        self.number(name, index)
        self.texts[name] = list(texts)

    def number(self, name: str, value: Array) -> None:
        """Name a value, for templates and for the lesson's prose.

        Parameters
        ----------
        name : str
            Its name in templates.
        value : float
            A single number.
        """
        self.numbers[name] = self.recorder.single(value, f"The number {name!r}")
        self._number_names[name] = self.layers.names()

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
        when: Condition = True,
    ) -> Readout:
        """Show a number under the plots, and report it in `rocviz values`.

        Parameters
        ----------
        name : str
            Its name in templates, in `--readouts` and in `--hide`.
        value : float
            A single number. NaN shows as "undefined".
        label : str
            A template for its caption.
        format : str, default ".3f"
            Like ".2f", ".0%", ".3g" or "d".
        color : str, default "total"
            A role of `palette.COLORS`.
        detail : str, optional
            A template for small print under it.
        group : str, optional
            Consecutive readouts of one group share a row.
        when : bool, default True
            It shows only while this holds.

        Returns
        -------
        Readout
            For `table` and `pointed_at`.
        """
        self.number(name, value)
        names = self._number_names[name] = self.layers.names(as_name(name), unlisted=("readouts",))
        shown = self.recorder.single(when, "`when`")
        self.readouts[name] = Readout(name, label, format, color, detail, group, shown, names)
        return self.readouts[name]

    def pointed_at(self, readout: Readout) -> Mask:
        """Tell whether the reader points at a readout, or it has the focus.

        Parameters
        ----------
        readout : Readout
            What `readout` returned.

        Returns
        -------
        bool
            A live condition, for `when`.
        """
        if readout.pointable is None:
            readout.pointable, self._pointable = self._pointable, self._pointable + 1
        return self.recorder.inputs["pointed"] == readout.pointable

    def _sentence(self, kind: str, text: str, when: Condition) -> Sentence:
        return Sentence(text, self.recorder.single(when, "`when`"), self.layers.names(unlisted=(kind,)))

    def sentence(self, text: str, *, when: Condition = True, spoken: bool = False) -> None:
        """Say in plain words what the figure shows. Screen readers announce it when a move ends.

        Parameters
        ----------
        text : str
            A template.
        when : bool, default True
            It shows only while this holds.
        spoken : bool, default False
            Whether it is for screen readers alone.
        """
        (self.spoken if spoken else self.summary).append(self._sentence("sentence", text, when))

    def prompt(self, text: str, *, when: Condition = True) -> None:
        """Put an instruction above the plots.

        Parameters
        ----------
        text : str
            A template.
        when : bool, default True
            It shows only while this holds.
        """
        self.prompts.append(self._sentence("prompt", text, when))

    def note(self, text: str, *, when: Condition = True) -> None:
        """Add a line of small print.

        Parameters
        ----------
        text : str
            A template.
        when : bool, default True
            It shows only while this holds.
        """
        self.notes.append(self._sentence("notes", text, when))

    # Controls

    def _control(self, kind: str, name: str, label: str, when: Condition, folded: bool, **binding: Any) -> None:
        if any(control.name == name for control in self.controls):
            raise InputError(f"The figure already has a control named {name!r}.")
        names = self.layers.names(unlisted=(as_name(name), "controls"))
        self.controls.append(Control(kind, name, label, self.recorder.single(when, "`when`"), names, folded, binding))

    def _parameter_control(self, kind: str, name: str, when: Condition, folded: bool, **binding: Any) -> None:
        self.recorder.state.kind(name)
        self._control(kind, name, f"{{{name}}}", when, folded, **binding)

    def slider(
        self,
        name: str,
        low: Array | None = None,
        high: Array | None = None,
        *,
        log: bool | None = None,
        format: str | None = None,
        color: str = "total",
        when: Condition = True,
        folded: bool = False,
    ) -> None:
        """Add a slider.

        Parameters
        ----------
        name : str
            A parameter of the state.
        low, high : float, optional
            Its ends. By default they are the parameter's soft bounds.
        log : bool, optional
            Whether its scale is logarithmic. By default the parameter says.
        format : str, optional
            Of the value beside it. By default "d" for a whole number, and otherwise ".2f".
        color : str, default "total"
            A role of `palette.COLORS`.
        when : bool, default True
            It shows only while this holds.
        folded : bool, default False
            Whether it is under "More".
        """
        extent = self.recorder.range(name, low, high)
        extent["log"] = extent["log"] if log is None else log
        format = format or ("d" if self.recorder.state.kind(name).rule().get("whole") else ".2f")
        self._parameter_control("slider", name, when, folded, **extent, format=format, color=color)

    def field(self, name: str, *, when: Condition = True, folded: bool = False) -> None:
        """Add a box to type a number in.

        Parameters
        ----------
        name : str
            A parameter of the state.
        when : bool, default True
            It shows only while this holds.
        folded : bool, default False
            Whether it is under "More".
        """
        self._parameter_control("field", name, when, folded)

    def switch(self, name: str, *, when: Condition = True, folded: bool = False) -> None:
        """Add a checkbox.

        Parameters
        ----------
        name : str
            A parameter of the state that is true or false.
        when : bool, default True
            It shows only while this holds.
        folded : bool, default False
            Whether it is under "More".
        """
        self._parameter_control("switch", name, when, folded)

    def menu(
        self,
        name: str,
        *,
        keep: Array = 0.0,
        restore: Callable[[Array], Updates] | None = None,
        when: Condition = True,
        folded: bool = False,
    ) -> None:
        """Add a menu.

        Parameters
        ----------
        name : str
            A parameter of the state that is a choice.
        keep : float, optional
            A value to carry over from one option to the next.
        restore : callable, optional
            `restore(keep)` returns the parameters' values, by name, that bring it back under the new option.
            By default the figure keeps whatever the parameter itself says that it `keeps`.
        when : bool, default True
            It shows only while this holds.
        folded : bool, default False
            Whether it is under "More".
        """
        if restore is None and (invariant := getattr(self.recorder.state.kind(name), "keeps", None)):
            m = RecordedState(self.recorder)
            keep, restore = invariant.value(m), lambda kept: {invariant.moves: invariant.solve(m, kept)}
        updates = self.recorder.pointer_updates(lambda kept, _: restore(kept) if restore else {})
        self._parameter_control("menu", name, when, folded, keep=self.recorder.slot(keep), restore=updates)

    def button(
        self,
        name: str,
        label: str,
        updates: Updates,
        *,
        glide: bool = True,
        key: str | None = None,
        enabled: Condition = True,
        pressed: Condition | None = None,
        confirm: str | None = None,
        when: Condition = True,
        folded: bool = False,
    ) -> None:
        """Add a button that sets parameters.

        Parameters
        ----------
        name : str
            Its name in `--controls`.
        label : str
            A template.
        updates : mapping
            The parameters' new values, by name.
        glide : bool, default True
            Whether the figure moves there gradually.
        key : str, optional
            A key that presses it while the focus is in the figure.
        enabled : bool, default True
            It can be pressed only while this holds.
        pressed : bool, optional
            Makes it a toggle, which looks pressed while this holds.
        confirm : str, optional
            A question that the first press shows. The second press acts.
        when : bool, default True
            It shows only while this holds.
        folded : bool, default False
            Whether it is under "More".
        """
        slots = {
            "updates": self.recorder.updates(updates),
            "enabled": self.recorder.single(enabled, "`enabled`"),
            "pressed": None if pressed is None else self.recorder.single(pressed, "`pressed`"),
        }
        self._control("button", name, label, when, folded, **slots, glide=glide, key=key, confirm=confirm)

    def play(self, name: str, start: Array, stop: Array, *, seconds: float = 6, log: bool = False) -> Mask:
        """Add a play button that sweeps a parameter.

        Parameters
        ----------
        name : str
            A parameter of the state.
        start, stop : float
            The ends of the sweep.
        seconds : float, default 6
            How long it takes.
        log : bool, default False
            Whether it is even on a logarithmic scale.

        Returns
        -------
        bool
            A live condition that holds while it plays.
        """
        extent = {**self.recorder.range(name, start, stop), "log": log}
        self._control("play", "play", "Play", True, False, **extent, seconds=seconds)
        return self.recorder.inputs["playing"]

    def download(
        self, name: str, label: str, filename: str, rows: Sequence[Sequence[str | Array]], *, when: Condition = True
    ) -> None:
        """Add a button that saves a CSV file.

        Parameters
        ----------
        name : str
            Its name in `--controls`.
        label : str
            A template.
        filename : str
            The name that the browser suggests.
        rows : sequence of sequences of str or float
            The cells.
        when : bool, default True
            It shows only while this holds.
        """
        cells = [[c if isinstance(c, str) else self.recorder.single(c, "A cell") for c in row] for row in rows]
        self._control("download", name, label, when, False, filename=filename, rows=cells)

    def result(self, name: str, label: str, prefix: str, counts: Array, *, when: Condition = True) -> None:
        """Add a button that copies `counts` as a code that starts with `prefix`, and one that sends them to a class."""
        self._control("result", name, label, when, False, prefix=prefix, counts=self.recorder.slot(counts))

    def paste(self, name: str, label: str, prefix: str, layout: Sequence[Sequence[str | int]]) -> None:
        """Add a box for the codes of `result`, which fill the parameter `name` with a row each.

        It takes saved CSV files too. `layout` has such a file's cells: its text, or a position in the row.
        """
        self.recorder.state.kind(name)
        self._control("paste", name, label, True, False, prefix=prefix, layout=[*map(list, layout)])

    def confirm_reset(self, question: str) -> None:
        """Make Reset show `question` at the first press, and act only at the second."""
        self.reset_question = question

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
