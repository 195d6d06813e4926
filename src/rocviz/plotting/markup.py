"""HTML in which text is always escaped, and the three things that change in it: words, numbers and presence."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import Any

from markupsafe import Markup, escape

from rocviz.errors import InputError, unknown
from rocviz.languages.language import ENGLISH, Language
from rocviz.languages.message import FIELD, Message
from rocviz.plotting import palette

FOLD = Markup("<!--fold-->")
"""Where, in a lesson, the scripts go: after its first figure's chapter, and before all the rest."""

UNDEFINED = Message("undefined")
_FORMAT = re.compile(r"(\.1?\d[efgd%]|d)\+?")


def quoted_numbers(template: str) -> list[str]:
    """The names of the numbers in a template."""
    return [name for name, format, _ in FIELD.findall(template) if format]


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


def _format_size(size: Decimal, format: str) -> str:
    kind, precision = format[-1], int(format[1:-1] or 0)
    if kind == "e":
        digits = max(precision, 1)
        size = Context(digits, ROUND_HALF_UP).normalize(size)
        power = size.adjusted()
        return f"{size:.{max(digits - 1 - power, 0)}f}" if -3 <= power < 5 else f"{size:.{digits - 1}e}"
    if kind == "g":
        size = Context(max(precision, 1), ROUND_HALF_UP).normalize(size)
        return f"{size:f}" if -6 <= size.adjusted() < 16 else f"{size:e}"
    size, unit = (size.scaleb(2), "%") if kind == "%" else (size, "")
    if size.adjusted() >= (15 if kind == "d" and not precision else 9):
        return f"{size:.2e}{unit}"
    return re.sub(r"\.0+$", "", f"{size:,.{precision}f}") if kind == "d" else f"{size:.{precision}f}{unit}"


def _format_in_full(size: Decimal, format: str) -> str:
    """With more digits than `format` gives if the number has them: up to ten, or six of a number that goes on."""
    kind, precision = format[-1], int(format[1:-1] or 0)
    short = Context(12, ROUND_HALF_UP).normalize(size)
    if len(short.as_tuple().digits) > 10:
        short = Context(6, ROUND_HALF_UP).normalize(size)
    count = len(short.as_tuple().digits)
    places = count - 1 - short.adjusted() - 2 * (kind == "%")
    if kind in "eg" or (short.adjusted() < -6 and kind != "%"):
        return _format_size(size, f".{max(precision if kind in 'eg' else 0, count)}g")
    return _format_size(size, f".{min(max(precision, places), 19)}{kind}")


def format_number(number: float, format: str, language: Language = ENGLISH) -> str:
    """A number as the page shows it. `browser/engine/format.js` gives the same text once the number changes.

    The shortest decimal that stands for the number is rounded, with halves away from zero, as one would by hand.
    Huge numbers take an exponent, and so do tiny ones in the format `g`. A count that need not be whole, as in `.1d`,
    drops its decimals when they are all zero. `.3e` keeps three digits, and takes an exponent early, to stay short.
    A format that ends in + takes more digits if the number has them.

    >>> format_number(0.145, ".0%"), format_number(-2.5, "d"), format_number(1.25e-7, ".2g")
    ('15%', '−3', '1.3e-7')
    >>> format_number(0.5, ".2f+"), format_number(0.0001, ".2f+"), format_number(2 / 3, ".2f+")
    ('0.50', '0.0001', '0.666667')
    """
    if not _FORMAT.fullmatch(format):
        raise InputError(f"A number's format is like .2f, .0%, .3g or d, not {format!r}.")
    if math.isnan(number):
        return language.say(UNDEFINED)
    with localcontext(Context(17, ROUND_HALF_UP)):
        write = _format_in_full if format.endswith("+") else _format_size
        text = "∞" if math.isinf(number) else write(Decimal(repr(abs(float(number)))), format.removesuffix("+"))
    return ("−" if number < 0 and re.search("[1-9∞]", text) else "") + language.numeral(text)


def _exact(number: float) -> str:
    return "" if math.isnan(number) else json.dumps(number)


@dataclass(frozen=True)
class Writer:
    """Writes templates as HTML that the runtime keeps current.

    `{name}` is a word of the vocabulary, `{name:.2f}` a number, and `{color|text}` text in that colour.
    A template is first looked up in the `language`, whose translation may ask for a word's form, as in `{name.form}`.
    """

    words: Mapping[str, str]
    numbers: Mapping[str, float]
    texts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    covered: frozenset[str] = frozenset()
    parameters: frozenset[str] = frozenset()
    """These numbers are always shown in full, so that what a reader sees is what the figure uses."""
    language: Language = ENGLISH

    def _format(self, name: str, format: str) -> str:
        return format.removesuffix("+") + "+" if name in self.parameters and format != "s" else format

    def _word(self, key: str) -> str:
        word, _, form = key.partition(".")
        if word not in self.words or (form and form not in self.language.forms):
            raise unknown("word", key, self.words)
        return self.words.get(key, self.words[word])

    def _number(self, name: str, format: str) -> str:
        if name not in self.numbers:
            raise unknown("number", name, self.numbers)
        number, format = self.numbers[name], self._format(name, format)
        listed = format == "s" and name in self.texts
        text = self.texts[name][int(number)] if listed else format_number(number, format, self.language)
        return "?" if name in self.covered else text

    def plain(self, template: str) -> str:
        """A template filled in as plain text."""

        def field(found: re.Match[str]) -> str:
            name, format, text = found.groups()
            return text if text is not None else self._number(name, format) if format else self._word(name)

        return FIELD.sub(field, self.language.say(template))

    def word(self, key: str) -> Markup:
        return tag("span", self._word(key), data_word=key)

    def number(self, name: str, format: str, **attributes: Any) -> Markup:
        text, number = self._number(name, format), self.numbers[name]
        return tag(
            "data",
            text,
            data_number=name,
            data_format=self._format(name, format),
            data_covered=name in self.covered,
            data_undefined=math.isnan(number),
            value=_exact(number),
            **attributes,
        )

    def fill(self, template: str, /, **given: Markup) -> Markup:
        """A template filled in as HTML. A field that is `given` takes that."""
        template = self.language.say(template)
        parts: list[str] = []
        position = 0
        for found in FIELD.finditer(template):
            name, format, text = found.groups()
            parts.append(template[position : found.start()])
            position = found.end()
            if name in given:
                parts.append(given[name])
            elif text is not None:
                parts.append(tag("span", text, class_=palette.ink(name)))
            else:
                parts.append(self.number(name, format) if format else self.word(name))
        return join([*parts, template[position:]])
