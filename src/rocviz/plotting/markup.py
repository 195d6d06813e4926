"""HTML in which text is always escaped, and the three things that change in it: words, numbers and presence."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup, escape

from rocviz.errors import InputError, unknown
from rocviz.plotting import palette

FOLD = Markup("<!--fold-->")
"""Where, in a lesson, the scripts go: after its first figure's chapter, and before all the rest."""

_FIELD = re.compile(r"\{(\w+)(?::([^{}]+)|\|([^{}]*))?\}")
_FORMAT = re.compile(r"\.1?\d[fg%]|d")


def tag(element: str, /, *children: Any, **attributes: Any) -> Markup:
    """An element. `class_` is `class`, `data_x` is `data-x`, and None or False leaves an attribute out."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(value)}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    closing = "" if element in ("input", "link", "meta") else f"{join(children)}</{element}>"
    return Markup(f"<{element}{written}>{closing}")


def join(children: Iterable[Any]) -> Markup:
    """Text, markup and nested lists of them, run together."""
    parts = (child if isinstance(child, str) else join(child) for child in children if child)
    return Markup().join(parts)


def script_json(value: Any) -> str:
    """JSON that is safe inside a script element, whatever text it holds."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def format_number(number: float, format: str) -> str:
    """A number as the page first shows it. `browser/engine/format.js` takes over once it changes."""
    if not _FORMAT.fullmatch(format):
        raise InputError(f"A number's format is like .2f, .0%, .3g or d, not {format!r}.")
    if math.isnan(number):
        return "undefined"
    if math.isinf(number):
        text = "∞"
    elif format == "d" and abs(number) < 1e15:
        text = f"{math.floor(abs(number) + 0.5):,}"
    elif format[-1] == "g":
        text = repr(float(f"{abs(number):{format}}")).removesuffix(".0")
    elif abs(number) >= 1e9:
        text = f"{abs(number):.2e}"
    else:
        text = f"{math.nextafter(abs(number), math.inf):{format}}"  # halves round up, as in the browser
    return ("−" if number < 0 and re.search("[1-9∞]", text) else "") + text


def _exact(number: float) -> str:
    return "" if math.isnan(number) else json.dumps(number)


@dataclass(frozen=True)
class Writer:
    """Writes templates as HTML that the runtime keeps current.

    `{tpr}` is a word of the vocabulary, `{tpr:.2f}` a number, and `{tp|TP}` the text TP in the colour tp.
    """

    words: Mapping[str, str]
    numbers: Mapping[str, float]
    texts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    covered: frozenset[str] = frozenset()

    def word(self, key: str) -> Markup:
        if key not in self.words:
            raise unknown("word", key, self.words)
        return tag("span", self.words[key], data_word=key)

    def number(self, name: str, format: str, element: str = "data", **attributes: Any) -> Markup:
        if name not in self.numbers:
            raise unknown("number", name, self.numbers)
        number, covered = self.numbers[name], name in self.covered
        text = self.texts[name][int(number)] if format == "s" and name in self.texts else format_number(number, format)
        return tag(
            element,
            "?" if covered else text,
            data_number=name,
            data_format=format,
            data_covered=covered,
            data_undefined=math.isnan(number),
            value=_exact(number) if element == "data" else None,
            **attributes,
        )

    def fill(self, template: str) -> Markup:
        parts: list[str] = []
        position = 0
        for found in _FIELD.finditer(template):
            name, format, text = found.groups()
            parts.append(template[position : found.start()])
            position = found.end()
            if text is not None:
                parts.append(tag("span", text, class_=palette.ink(name)))
            else:
                parts.append(self.number(name, format) if format else self.word(name))
        return join([*parts, template[position:]])
