"""The settings at the top of `lesson.md`: the title, the language, and the page's own few words."""

import re
from collections.abc import Sequence
from pathlib import Path

from markdown_it.token import Token

from rocviz.chapters.files import at
from rocviz.errors import InputError, unknown
from rocviz.languages.catalogue import CODE
from rocviz.languages.message import Message

DEFAULTS = {
    "title": Message("Lesson"),
    "language": "en",
    "direction": "ltr",
    "contents": Message("Contents"),
    "question": Message("Try it"),
    "answer": Message("Answer"),
    "controls": Message("Controls"),
    "table": Message("Table"),
    "show-all": Message("Show all"),
    "more-figures": Message("More figures"),
}


def read_settings(path: Path, tokens: Sequence[Token]) -> dict[str, str]:
    """One `name: text` to a line, between two lines of `---`."""
    settings = dict(DEFAULTS)
    lines = tokens[0].content.split("\n") if tokens and tokens[0].type == "front_matter" else []
    for number, line in enumerate(lines, 2):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        name, _, text = (part.strip() for part in line.partition(":"))
        if name == "back":  # copies of the first release have it, for a button that has gone
            continue
        text = re.sub(r"""^(["'])(.*)\1$""", r"\2", text)
        with at(path, number):
            if name not in DEFAULTS:
                raise unknown("setting", name, DEFAULTS)
            if not text:
                raise InputError(f"The setting {name!r} is empty.")
            if name == "language" and not (CODE.fullmatch(text) or text.endswith(".po")):
                raise InputError(f"The language is a tag such as de or pt-BR, or a .po file, not {text!r}.")
            if name == "direction" and text not in ("ltr", "rtl"):
                raise unknown("direction", text, ("ltr", "rtl"))
        settings[name] = DEFAULTS[name] if text == DEFAULTS[name] else text  # left as it was, it is translated
    return settings
