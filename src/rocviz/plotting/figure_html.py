"""A figure's HTML, complete with its first numbers, so that it can be read before any script has run."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from rocviz.languages.message import Message
from rocviz.plotting.control_html import control_html, steps_html, teaching_menu
from rocviz.plotting.figure import Readout, ReadoutTable, Sentence
from rocviz.plotting.layers import Names, as_name
from rocviz.plotting.markup import join, tag
from rocviz.plotting.palette import hue, ink
from rocviz.plotting.placement import Placement
from rocviz.plotting.plot import Overlay, Plot
from rocviz.state.display import Display


class FigureHtml:
    def __init__(self, placement: Placement, display: Display, slide: bool = False) -> None:
        self.placement, self.display, self.slide = placement, display, slide
        self.figure, self.writer = placement.figure, placement.writer(display)
        picked, controls = placement.controls, self.figure.controls
        if picked is None:
            self.shown = [control for control in controls if not control.folded]
            self.folded = [control for control in controls if control.folded and not slide]
        else:
            self.shown, self.folded = [control for control in controls if control.name in picked], []

    def html(self, heading: bool = False) -> Markup:
        """With `heading`, the figure's title is the page's."""
        name, figure = f"{self.placement.id}--title", self.figure
        title = self.writer.word("title") if heading else self.placement.title
        keyed = any(control.binding.get("key") for control in figure.controls)
        pointed = any(readout.pointable is not None for readout in figure.readouts.values())
        return tag(
            "figure",
            tag(
                "div",
                tag("h1" if heading else "p", title, id=name, class_="rv-title"),
                teaching_menu(self.placement, self.display, self.writer, self._can_pin()),
                class_="rv-head",
            ),
            self._steps(),
            figure.prompts and tag("p", self._sentences(figure.prompts), class_="rv-prompt", data_said=True),
            self._body(),
            tag("div", role="status", class_="rv-unseen", data_announcer=True),
            class_="rv-figure" + " rv-prompted" * keyed + " rv-pointed" * pointed,
            data_figure=self.placement.definition.name,
            data_id=self.placement.id,
            aria_labelledby=name,
            lang=self.placement.language.code,
            tabindex=-1,
        )

    def _when(self, element: str, *children: Any, when: int, **attributes: Any) -> Markup:
        return tag(element, *children, data_when=when, hidden=not self.figure.recorder.value(when), **attributes)

    def _named(self, own: Names, template: str = "") -> dict[str, Any]:
        """The attributes of a part that can be hidden: by its own names, or with a number that its text quotes."""
        names = self.figure.names_of(template, own)
        return {"data_names": " ".join(names) or None, "data_hidden": self.placement.hides(names)}

    def _text(self, element: str, template: str, own: Names = (), **attributes: Any) -> Markup:
        return tag(element, self.writer.fill(template), **attributes, **self._named(own, template))

    def _sentences(self, sentences: list[Sentence]) -> Markup:
        return join(
            self._when("span", self.writer.fill(text), " ", when=when, **self._named(own, text))
            for text, when, own in sentences
        )

    def _steps(self) -> Markup:
        captions = [
            self._text("span", step.caption) if step.is_template else join([step.caption])
            for step in self.placement.steps
        ]
        return steps_html(self.placement, captions) if captions else Markup()

    def _can_pin(self) -> bool:
        return any("ghost" in mark.binding for plot in self.figure.plots for mark in plot.marks)

    def _body(self) -> Markup:
        """A slide has the height for one row, so all its plots go there, and its tables beside the readouts."""
        figure, fill, rows = self.figure, self.writer.fill, self.figure.rows
        notes = [self._when("p", fill(text), when=when, **self._named(own, text)) for text, when, own in figure.notes]
        rest = [
            self._controls(),
            tag("p", self._sentences(figure.summary), class_="rv-sentence", data_said=True),
            figure.spoken and tag("p", self._sentences(figure.spoken), hidden=True, data_said=True),
            tag("div", notes, self._also(), class_="rv-notes"),
        ]
        if self.slide and len(rows) > 1:
            tables = [self._table(panel) for row in rows for panel in row if isinstance(panel, ReadoutTable)]
            aside = tag("div", tables, tag("div", self._readouts()), class_="rv-aside")
            return join([self._stage(figure.plots), aside, rest])
        if self.slide and len(rows[0]) == 3:
            return tag("div", self._stage(rows[0]), tag("div", self._readouts(), rest), class_="rv-quarters")
        return join([map(self._stage, rows), self._readouts(), rest])

    def _stage(self, row: Sequence[Plot | ReadoutTable]) -> Markup:
        tables = sum(isinstance(panel, ReadoutTable) for panel in row)
        sizes = f"--panels:{max(len(row) - tables, 2)};--tables:{tables if len(row) > 2 else 0}"
        panels = [self._plot(panel) if isinstance(panel, Plot) else self._table(panel) for panel in row]
        return tag("div", panels, class_="rv-stage", style=sizes)

    def _plot(self, plot: Plot) -> Markup:
        fill = self.writer.fill
        frame = [
            [
                self._text("span", label.text, label.names, class_=f"rv-label {ink(label.color)}")
                for label in plot.labels
            ],
            [self._handle(handle) for handle in plot.handles],
            self._text("span", plot.x.title, class_="rv-axis-title rv-x"),
            self._text("span", plot.y.title, class_="rv-axis-title rv-y"),
        ]
        shape = " rv-square" * plot.square + " rv-no-x" * (plot.x.ticks == {}) + " rv-no-y" * (plot.y.ticks == {})
        return tag(
            "div",
            tag("span", fill(plot.title), hidden=True, data_name=True),
            tag("div", class_="rv-canvas", inert=True),
            tag("div", frame, class_="rv-frame"),
            class_=f"rv-plot{shape}",
            role="group",
            data_marks=",".join(" ".join(mark.names) for mark in plot.marks),
            **self._named(plot.names),
        )

    def _handle(self, handle: Overlay) -> Markup:
        return tag(
            "div",
            tag("span", self.writer.fill(handle.attributes["label"]), hidden=True, data_name=True),
            self._text("span", handle.text, hidden=True, data_says=True),
            handle.binding["line"] and tag("span", class_="rv-stem"),
            tag("span", class_="rv-knob"),
            class_=f"rv-handle rv-{handle.attributes['shape']} {hue(handle.color)}",
            data_handle=handle.attributes["name"],
            role="slider",
            tabindex=0,
            hidden=True,
            **self._named(handle.names),
        )

    def _value(self, readout: Readout) -> Markup:
        number = self.writer.number(readout.name, readout.format, data_readout=readout.name)
        covered = readout.name in self.writer.covered
        name = tag(
            "span",
            self.writer.fill(Message("Reveal {label}"), label=self.writer.fill(readout.label)),
            class_="rv-unseen",
        )
        reveal = tag("button", name, type="button", data_reveal=readout.name, hidden=not covered)
        return tag("span", number, reveal, class_=f"rv-value {ink(readout.color)}")

    def _readout(self, readout: Readout) -> Markup:
        return self._when(
            "div",
            tag("span", self.writer.fill(readout.label), class_="rv-name"),
            self._value(readout),
            readout.detail and self._text("span", readout.detail, class_="rv-detail"),
            when=readout.when,
            class_="rv-readout",
            data_pointable=readout.pointable,
            tabindex=None if readout.pointable is None else 0,
            **self._named(readout.names, readout.label),
        )

    def _readouts(self) -> Markup:
        picked = self.placement.readouts
        shown = [r for r in self.figure.readouts.values() if not r.in_table and (picked is None or r.name in picked)]
        rows = [(group, list(members)) for group, members in groupby(shown, lambda readout: readout.group)]
        return join(
            tag("div", map(self._readout, row), class_="rv-readouts", data_group=group or None) for group, row in rows
        )

    def _table(self, table: ReadoutTable) -> Markup:
        def cell(content: str | Readout, row: int, column: int) -> Markup:
            if isinstance(content, Readout):
                return tag("td", self._readout(content), class_=f"rv-cell {hue(content.color)}")
            scope = content and ("col" if row == 0 else "row" if column == 0 else "")
            return self._text("th" if scope else "td", content, scope=scope or None)

        rows = [tag("tr", [cell(c, i, j) for j, c in enumerate(row)]) for i, row in enumerate(table.rows)]
        caption = self._text("caption", table.caption)
        return tag("div", tag("table", caption, rows), class_="rv-table", **self._named(table.names))

    def _controls(self) -> Markup:
        def row(controls: Any, *extra: Any) -> Markup:
            parts = [
                (
                    c,
                    self._when(
                        "div",
                        control_html(c, self.placement, self.writer),
                        when=c.when,
                        class_=f"rv-control rv-{c.kind}",
                        data_control=c.name,
                        **self._named(c.names, c.label),
                    ),
                )
                for c in controls
            ]
            pressed = [html for c, html in parts if c.kind in ("button", "play", "download")]
            last = [html for c, html in parts if c.kind == "result"]
            rest = [html for _, html in parts if html not in pressed + last]
            buttons = (pressed or any(extra)) and tag("div", pressed, extra, class_="rv-buttons")
            return tag("div", rest, buttons, last, class_="rv-controls")

        resets = self.placement.controls is None or "reset" in self.placement.controls
        confirm = self.figure.reset_question and self.writer.plain(self.figure.reset_question)
        reset = resets and tag(
            "button", self.writer.language.say("Reset"), type="button", data_reset=True, data_confirm=confirm
        )
        more = self.folded and tag(
            "details", tag("summary", self.writer.language.say("More")), row(self.folded), class_="rv-more"
        )
        return join([row(self.shown, reset), more])

    def _also(self) -> Markup:
        """Name the parameters that are off their defaults and have no slider or handle in sight."""
        handled = {name for plot in self.figure.plots for handle in plot.handles for name in handle.binding["drag"]}
        in_sight = (
            handled | {c.name for c in self.shown} | {n for c in self.shown for n in c.binding.get("updates", ())}
        )
        stepped = {name for step in self.placement.steps for name in step.state}
        parts = []
        for name, slot in self.figure.off_default.items():
            value = self.placement.values[name]
            if name not in in_sight:
                if isinstance(value, bool | list):
                    text = self.writer.fill(Message("{label} changed"), label=self.writer.word(name))
                else:
                    shown = f": {{{name}_chosen}}" if isinstance(value, str) else f" = {{{name}:.3g}}"
                    text = self.writer.fill(f"{{{name}}}{shown}")
                parts.append(
                    self._when(
                        "span",
                        text,
                        when=slot,
                        data_lead=self.writer.language.say("Also set:"),
                        **self._named((as_name(name),)),
                    )
                )
        return tag("p", parts, class_="rv-also" + " rv-reserved" * bool(stepped - in_sight))
