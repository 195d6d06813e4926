"""The figures that one file places, and the numbers, words and scenes that its prose draws from them."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup

from rocviz.errors import InputError, unknown
from rocviz.figures import find_figure
from rocviz.languages.language import ENGLISH, Language
from rocviz.plotting.definition import Definition
from rocviz.plotting.markup import Writer, format_number, tag
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display
from rocviz.state.links import PAGE, PIN, SHOWING, check_name, read_link, split_key
from rocviz.state.showing import split_names


def place(arguments: str) -> Placement:
    """What `::figure NAME id=ID controls=A,B readouts=A,B hide=A,B PARAMETER=VALUE pin.PARAMETER=VALUE title=…` is."""
    arguments, _, title = arguments.partition(" title=")
    name, *pairs = arguments.split() or [""]
    return place_definition(find_figure(name), pairs, title)


def place_definition(definition: Definition, pairs: list[str], title: str) -> Placement:
    """A figure with the NAME=VALUE settings that follow its name."""
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"After a figure's name, write NAME=VALUE with no spaces, not {pair!r}.")
    settings = dict(pair.split("=", 1) for pair in pairs)
    id = settings.pop("id", definition.name)
    check_name("A figure's ID", id, reserved=PAGE)
    controls, readouts = (
        [part for part in settings.pop(key).split(",") if part] if key in settings else None
        for key in ("controls", "readouts")
    )
    pin = {split_key(key)[1]: settings.pop(key) for key in list(settings) if split_key(key)[0] == PIN}
    hide = split_names(settings.pop("hide", "")) if "hide" not in definition.state.kinds() else []
    values = definition.new_state(**definition.state.parse(settings)).values()
    pinned = definition.state.parse(pin) or None
    return Placement(definition, id, values, controls, readouts, pinned, title.strip(), hide)


class ChapterFigures:
    """A name with no ID belongs to `current`: the last figure placed above, or else the file's first."""

    def __init__(self, placements: list[Placement], display: Display, title: str, language: Language = ENGLISH) -> None:
        self.placements = {placement.id: placement for placement in placements}
        self.current = placements[0].id if placements else None
        self._words = Writer(display.words({"title": title}, language), {}, language=language)
        self._writer: Callable[[Placement], Writer] = cache(lambda placement: placement.writer(display))

    def find(self, id: str = "") -> Placement:
        if self.current is None:
            raise InputError("This needs a figure, and the file places none. Add a line such as ::figure criterion")
        if id and id not in self.placements:
            raise InputError(f"This file places no figure with the ID {id!r}. It has: {', '.join(self.placements)}.")
        return self.placements[id or self.current]

    def field(self, text: str, in_formula: bool = False) -> Markup:
        """`word`, or `[ID.]number:[WIDTH]FORMAT`. A number keeps room for WIDTH characters, so that nothing moves."""
        key, colon, spec = text.partition(":")
        if not colon:
            if key.partition(".")[0] not in self._words.words:
                raise InputError(f"{unknown('word', key, self._words.words)} A number needs a format: {key}:.2f")
            return tag("mtext", self._words.word(key)) if in_formula else self._words.word(key)
        id, name = split_key(key)
        placement, format = self.find(id), spec.lstrip("0123456789")
        writer = self._writer(placement)
        if name not in writer.numbers:
            raise unknown("number", name, writer.numbers)
        widest = format_number(1 if format.endswith("%") else writer.numbers[name], format, placement.language)
        width = int(spec.removesuffix(format)[:2] or len(widest)) + 0.8 * format.endswith("%")
        number = writer.number(name, format, data_of=placement.id, style=f"--room:{width:g}ch")
        # The stylesheet shapes the box inside. Given two `inline-block` tokens, WebKit draws no fraction bar.
        return tag("mn", number) if in_formula else number

    def condition(self, key: str, changed: bool) -> dict[str, object]:
        """The attributes of a passage that shows only while `[ID.]PARAMETER` is off its default, or only on it."""
        id, name = split_key(key)
        placement = self.find(id)
        placement.definition.state.kind(name)
        slot = placement.figure.off_default[name]
        return {
            "data_of": placement.id,
            "data_when" if changed else "data_unless": slot,
            "hidden": bool(placement.figure.recorder.value(slot)) != changed,
        }

    def family(self, id: str) -> str:
        """The key of the parameter that is on its default just while a figure's responses are Gaussian."""
        placement = self.find(id)
        if placement.definition.new_state().values().get("family") != "gaussian":
            raise InputError(f"The figure {placement.id!r} does not offer a choice of family that starts as Gaussian.")
        return f"{placement.id}.family"

    def check_scene(self, fragment: str) -> None:
        """Refuse a scene that the browser would ignore any part of."""
        if not fragment.strip("&"):
            raise InputError("This scene sets nothing. Write #ID.PARAMETER=VALUE.")
        states = {id: each.definition.state for id, each in self.placements.items()}
        showing = {f"{id}.{SHOWING}": each.showing for id, each in self.placements.items()}
        shown, _ = read_link(fragment, {**states, **showing})
        if shown:
            self.find(shown)
