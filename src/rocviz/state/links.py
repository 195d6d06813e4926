"""The grammar of links: `#[HEADING&]ID.PARAMETER=VALUE&...`. `--set` and `::figure` use the same names.

`browser/page/link.js` is the browser's reader, and a test holds the two equal.
"""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from rocviz.errors import InputError, unknown
from rocviz.state.base import State
from rocviz.state.display import Display
from rocviz.state.parameters import Switch

PAGE = "page"
"""The ID under which a link holds the `Display`."""
PIN = "pin"
"""`ID.pin` is the ID of a figure's pinned curve, which has the figure's parameters and the switch `on`."""
SHOWING = "showing"
"""`ID.showing` is the ID of `hide` and `step`. They are written under `ID` itself unless a parameter has their name."""


class _Pin(State):
    on = Switch(False)


def check_name(what: str, name: str, reserved: str | None = None) -> None:
    """Refuse a name that a link could not hold as it stands."""
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name) or name == reserved:
        but = f", and not {reserved!r}" if reserved else ""
        raise InputError(f"{what} goes in links: use a-z, 0-9 and hyphens{but}. Got {name!r}.")


def split_key(key: str) -> tuple[str, str]:
    """The ID, which is empty if there is none, and the name.

    >>> split_key("zroc.pin.d_prime"), split_key("d_prime")
    (('zroc.pin', 'd_prime'), ('', 'd_prime'))
    """
    id, _, name = key.rpartition(".")
    return id, name


def read_link(fragment: str, figures: Mapping[str, type[State]]) -> tuple[str, dict[str, dict[str, Any]]]:
    """The heading that a fragment names, and its values by ID. Refuses a part that the browser would ignore.

    `figures` holds each figure's state under its ID, and may hold its `Showing` under `ID.showing`.
    """
    states: dict[str, type[State]] = {PAGE: Display, **figures}
    pinned = {f"{id}.{PIN}": state for id, state in figures.items() if "." not in id}
    heading = ""
    scenes: dict[str, dict[str, Any]] = {}
    for part in filter(None, fragment.split("&")):
        key, equals, text = map(decoded, part.partition("="))
        id, name = split_key(key)
        showing = figures.get(f"{id}.{SHOWING}")
        if showing and name in showing.kinds() and name not in figures[id].kinds():
            id = f"{id}.{SHOWING}"
        if not equals and not heading:
            heading = key
        elif not (equals and id):
            raise InputError(f"After its start, a scene is made of ID.PARAMETER=VALUE, not {decoded(part)!r}.")
        elif state := (states | pinned).get(id):
            state = _Pin if id in pinned and name == "on" else state
            scenes.setdefault(id, {}).update(state.parse({name: text}))
        else:
            raise unknown("figure ID", id, (each for each in states if "." not in each))
    return heading, scenes


def decoded(text: str) -> str:
    """Text with a stray % or bad UTF-8 is taken as it stands."""
    try:
        return text if re.search("%(?![0-9A-Fa-f]{2})", text) else unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text
