"""The HTML of a figure's controls and of its teaching menu. All are native form elements."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from rocviz.plotting.figure import Control
from rocviz.plotting.markup import Writer, join, tag
from rocviz.plotting.palette import hue
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display
from rocviz.state.parameters import Text


def _select(options: Iterable[str], chosen: str, **attributes: Any) -> Markup:
    entries = [tag("option", name, value=name, selected=name == chosen) for name in options]
    return tag("select", entries, **attributes)


def _button(*label: Any, **attributes: Any) -> Markup:
    return tag("button", *label, type="button", **attributes)


def control_html(control: Control, placement: Placement, writer: Writer) -> Markup:
    name, binding, label = control.name, control.binding, writer.fill(control.label)
    if control.kind in ("button", "play", "download"):
        return _button(label, data_action=name, aria_keyshortcuts=binding.get("key"))
    value, caption = placement.values[name], tag("span", label, class_="rv-name")
    kind: Any = placement.definition.state.kind(name)
    if control.kind == "switch":
        return tag("label", tag("input", type="checkbox", name=name, checked=value), label)
    if control.kind == "menu":
        return tag("label", caption, _select(kind.options(), value, name=name))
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
    spoken = writer.plain(control.label) + ", typed"
    typed = tag("input", type="text", data_typed=name, autocomplete="off", enterkeyhint="done", aria_label=spoken)
    return join([tag("label", caption, shown, slider, class_=hue(binding["color"])), typed])


def _setting(display: Display, name: str) -> Markup:
    kind: Any = display.kind(name)
    value, label = getattr(display, name), kind.label[0].upper() + kind.label[1:]
    if isinstance(value, bool):
        return tag("label", tag("input", type="checkbox", data_display=name, checked=value), label)
    if isinstance(kind, Text):
        field = tag("input", type="text", data_display=name, value=value, maxlength=kind.LONGEST)
    else:
        field = _select(kind.options(), value, data_display=name)
    return tag("label", tag("span", label), field)


def steps_html(placement: Placement, captions: Sequence[Markup]) -> Markup:
    """The captions lie on top of each other, so that the longest sets the height of all."""
    last = len(captions) - 1
    stack = [
        tag(
            "p",
            last and tag("span", f"Step {number} of {last}.", " ", class_="rv-unseen"),
            caption,
            data_step=number,
            data_hidden=number != placement.step,
        )
        for number, caption in enumerate(captions)
    ]
    turning = [
        _button(data_turn=-1, aria_label="Previous step"),
        tag("span", tag("span", str(placement.step), data_step_number=True), f" / {last}", aria_hidden="true"),
        _button(data_turn=1, aria_label="Next step"),
    ]
    return tag(
        "div",
        tag("div", stack, class_="rv-captions"),
        last and tag("div", turning, class_="rv-turn"),
        class_="rv-steps",
    )


def _layer_switches(placement: Placement) -> list[Markup]:
    """A checkbox for each plot, layer and readout, and for whatever else is hidden at some step."""
    hidden = {*placement.hide, *(name for step in placement.steps for name in step.hide or ())}
    return [
        tag(
            "label",
            tag("input", type="checkbox", data_shows=name, checked=name not in placement.hide),
            tag("span", name, translate="no"),
        )
        for name, listed in placement.figure.layers.listed.items()
        if listed or name in hidden
    ]


def teaching_menu(placement: Placement, display: Display, plots: Sequence[Markup], can_pin: bool) -> Markup:
    def section(title: str, *content: Any, **attributes: Any) -> Markup:
        return tag("fieldset", tag("legend", title), content, **attributes)

    def save(index: int, title: Markup) -> Markup:
        named = tag("span", " of ", title, class_="rv-unseen")
        buttons = [_button(kind.upper(), named, data_save=kind, data_plot=index) for kind in ("svg", "png")]
        return tag("div", tag("span", title), buttons, class_="rv-save")

    share = [
        _button("Copy link", data_share="link"),
        _button("Copy iframe code", data_share="iframe"),
        tag("textarea", readonly=True, hidden=True, rows=3, aria_label="Text to copy"),
        tag("p", role="status"),
    ]
    pin = can_pin and _button("Pin this curve", data_pin=True)
    words = ("vocabulary", "positive_name", "negative_name", "theme")
    menu = join(
        [
            section("Share this scene", share, data_sharing=True),
            section("Compare and predict", pin, _setting(display, "covered")),
            section("Words and look", [_setting(display, name) for name in words]),
            section("Save a plot", [save(index, title) for index, title in enumerate(plots)]),
            section("Show", _layer_switches(placement), class_="rv-layers"),
        ]
    )
    return tag("details", tag("summary", "Teach"), tag("div", menu, class_="rv-sheet"), class_="rv-teach")
