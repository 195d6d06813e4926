"""The HTML of a figure's controls and of its teaching menu. All are native form elements."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from rocviz.languages.language import LAYER, Language
from rocviz.languages.message import Message
from rocviz.plotting.figure import Control
from rocviz.plotting.markup import Writer, join, tag
from rocviz.plotting.palette import hue
from rocviz.plotting.placement import Placement
from rocviz.plotting.pooling_html import paste_html, result_html
from rocviz.state.display import Display
from rocviz.state.parameters import Text


def _select(options: Iterable[str], chosen: str, label: Callable[[str], str], **attributes: Any) -> Markup:
    entries = [tag("option", label(name), value=name, selected=name == chosen) for name in options]
    return tag("select", entries, **attributes)


def _button(*label: Any, **attributes: Any) -> Markup:
    return tag("button", *label, type="button", **attributes)


def control_html(control: Control, placement: Placement, writer: Writer) -> Markup:
    name, binding, label = control.name, control.binding, writer.fill(control.label)
    if control.kind == "play":
        letters = max(len(writer.language.say(word)) for word in ("Play", "Pause"))
        return _button(label, data_action=name, style=f"--letters:{letters}")
    if control.kind in ("button", "download"):
        confirm = binding.get("confirm") and writer.plain(binding["confirm"])
        return _button(label, data_action=name, aria_keyshortcuts=binding.get("key"), data_confirm=confirm)
    if control.kind in ("result", "paste"):
        return (result_html if control.kind == "result" else paste_html)(name, label, writer)
    value, caption = placement.values[name], tag("span", label, class_="rv-name")
    kind: Any = placement.definition.state.kind(name)
    if control.kind == "switch":
        return tag("label", tag("input", type="checkbox", name=name, checked=value), label)
    if control.kind == "menu":
        named = partial(placement.definition.translated, language=writer.language)
        return tag("label", caption, _select(kind.options(), value, named, name=name))
    if control.kind == "field" and writer.language.decimal != "." and not kind.whole:
        # A number box would take the decimal mark of the reader's browser, and not that of the page.
        box = tag("input", type="text", name=name, value=writer.language.numeral(str(value)), autocomplete="off")
        return tag("label", caption, box)
    if control.kind == "field":
        return tag(
            "label",
            caption,
            tag(
                "input",
                type="number",
                name=name,
                value=value,
                step=1 if kind.whole else "any",
                min=(kind.bounds or [None])[0],
            ),
        )
    shown = writer.number(name, binding["format"], aria_hidden="true")
    slider = tag("input", type="range", name=name, autocomplete="off")
    spoken = writer.language.say("{label}, typed", label=writer.plain(control.label))
    typed = tag("input", type="text", data_typed=name, autocomplete="off", enterkeyhint="done", aria_label=spoken)
    return join([tag("label", caption, shown, slider, class_=hue(binding["color"])), typed])


def _setting(display: Display, name: str, language: Language) -> Markup:
    kind: Any = display.kind(name)
    value, label = getattr(display, name), language.say(kind.label)
    label = label[0].upper() + label[1:]
    if isinstance(value, bool):
        return tag("label", tag("input", type="checkbox", data_display=name, checked=value), label)
    if isinstance(kind, Text):
        field = tag("input", type="text", data_display=name, value=value, maxlength=kind.LONGEST)
    else:
        field = _select(kind.options(), value, language.say, data_display=name)
    return tag("label", tag("span", label), field)


def steps_html(placement: Placement, captions: Sequence[Markup]) -> Markup:
    """The captions lie on top of each other, so that the longest sets the height of all."""
    last, say = len(captions) - 1, placement.language.say
    stack = [
        tag(
            "p",
            last and tag("span", say("Step {number} of {last}.", number=number, last=last), " ", class_="rv-unseen"),
            caption,
            data_step=number,
            data_hidden=number != placement.step,
        )
        for number, caption in enumerate(captions)
    ]
    turning = [
        _button(data_turn=-1, aria_label=say("Previous step")),
        tag("span", tag("span", str(placement.step), data_step_number=True), f" / {last}", aria_hidden="true"),
        _button(data_turn=1, aria_label=say("Next step")),
    ]
    return tag(
        "div",
        tag("div", stack, class_="rv-captions"),
        last and tag("div", turning, class_="rv-turn"),
        class_="rv-steps",
    )


def _layer_label(name: str, language: Language) -> str:
    """A default name, such as roc-line-2, is translated part by part."""
    parts = re.split(r"-(line|area|segments|boxes|dots|curve|labels)(?=-\d+$|$)|-(\d+)$", name)
    return "-".join(language.template(part, LAYER) for part in parts if part)


def _layer_switches(placement: Placement) -> list[Markup]:
    """A checkbox for each plot, layer and readout, and for whatever else is hidden at some step."""
    hidden = {*placement.hide, *(name for step in placement.steps for name in step.hide or ())}
    return [
        tag(
            "label",
            tag("input", type="checkbox", data_shows=name, checked=name not in placement.hide),
            tag("span", _layer_label(name, placement.language), title=name),
        )
        for name, listed in placement.figure.layers.listed.items()
        if listed or name in hidden
    ]


def teaching_menu(placement: Placement, display: Display, writer: Writer, can_pin: bool) -> Markup:
    language, say = placement.language, placement.language.say
    plots = [writer.fill(plot.title) for plot in placement.figure.plots]

    def section(title: str, *content: Any, **attributes: Any) -> Markup:
        return tag("fieldset", tag("legend", title), content, **attributes)

    def save(index: int, title: Markup) -> Markup:
        named = tag("span", " ", writer.fill(Message("of {plot}"), plot=title), class_="rv-unseen")
        buttons = [_button(kind.upper(), named, data_save=kind, data_plot=index) for kind in ("svg", "png")]
        return tag("div", tag("span", title), buttons, class_="rv-save")

    share = [
        _button(say("Copy link"), data_share="link"),
        _button(say("Copy iframe code"), data_share="iframe"),
        tag("textarea", readonly=True, hidden=True, rows=3, aria_label=say("Text to copy")),
        tag("p", role="status"),
    ]
    pin = can_pin and _button(say("Pin this curve"), data_pin=True)
    words = ("vocabulary", "positive_name", "negative_name", "theme")
    menu = join(
        [
            section(say("Share this scene"), share, data_sharing=True),
            section(say("Compare and predict"), pin, _setting(display, "covered", language)),
            section(say("Words and look"), [_setting(display, name, language) for name in words]),
            section(say("Save a plot"), [save(index, title) for index, title in enumerate(plots)]),
            section(say("Show"), _layer_switches(placement), class_="rv-layers"),
        ]
    )
    return tag("details", tag("summary", say("Teach")), tag("div", menu, class_="rv-sheet"), class_="rv-teach")
