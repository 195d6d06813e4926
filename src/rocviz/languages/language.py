"""One language: its translations, the forms of its words, and how it writes numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rocviz.languages.message import FIELD, Message

VOCABULARY = "vocabulary"
"""The context of the words that sentences quote. Only these can have forms."""
LAYER = "layer"
"""The context of the names by which a figure's parts are hidden, as the teaching menu shows them."""

_LITERAL = re.compile(r"\{[^{}]*\}|(\d{1,3}(?:,\d{3})+\b(?:\.\d+)?%?|\d+\.\d+%?|\d+%)")
_LIST_COMMA = re.compile(r"(\{\w+:[^{}s]+\}), (?=\{\w+:)")

Key = tuple[str, str]


def key_of(text: str, context: str = "") -> Key:
    """What a message is looked up by. Its numbers' formats do not count, since they may depend on the data."""
    return context, FIELD.sub(lambda found: f"{{{found[1]}:}}" if found[2] else found[0], text)


def split_forms(translation: str) -> tuple[str, dict[str, str]]:
    r"""A word of the vocabulary, and its other forms, which follow it one to a line.

    >>> split_forms("Schwelle\ndies: Diese Schwelle")
    ('Schwelle', {'dies': 'Diese Schwelle'})
    """
    word, *lines = translation.strip().split("\n")
    return word, {name.strip(): text.strip() for name, _, text in (line.partition(":") for line in lines)}


def overlaid(words: Mapping[str, str], others: Mapping[str, str]) -> dict[str, str]:
    """`words` with `others` in their place. A word that is replaced takes its forms with it."""
    return {key: text for key, text in words.items() if key.partition(".")[0] not in others} | dict(others)


@dataclass(frozen=True, eq=False)
class Language:
    """`entries` holds each message's English text and its translation. `source` is the path of the catalogue."""

    code: str = "en"
    source: str = ""
    entries: Mapping[Key, tuple[str, str]] = field(default_factory=dict, repr=False)
    decimal: str = "."
    group: str = ","
    percent: str = "%"

    @property
    def forms(self) -> set[str]:
        """The names of the forms that any of its words has."""
        words = (text for (context, _), (_, text) in self.entries.items() if context == VOCABULARY)
        return {name for text in words for name in split_forms(text)[1]}

    def numeral(self, text: str) -> str:
        """A number that is written in English, with this language's marks."""
        return text.translate(str.maketrans({".": self.decimal, ",": self.group, "%": self.percent}))

    def numerals(self, text: str) -> str:
        """A template with this language's marks in its numbers, and with no comma between two that hold one."""
        text = _LITERAL.sub(lambda found: self.numeral(found[1]) if found[1] else found[0], text)
        return _LIST_COMMA.sub(r"\1; ", text) if self.decimal == "," else text

    def template(self, text: str, context: str = "") -> str:
        """The translation of a text, with its fields still open. With none, the text stays English."""
        english, translation = self.entries.get(key_of(text, context), (text, None))
        if translation is None:
            return self.numerals(text)
        pairs = zip(FIELD.finditer(english), FIELD.finditer(text), strict=True)
        asked = {listed[0]: wanted[0] for listed, wanted in pairs if listed[2]}
        return FIELD.sub(lambda found: asked.get(found[0], found[0]), translation)

    def say(self, text: str, /, **fields: Any) -> str:
        """The translation of a text or a `Message`, with these fields filled in."""
        if isinstance(text, Message):
            return self._filled(self.template(text.template), text.fields | fields)
        return self._filled(self.template(text), fields)

    def _filled(self, template: str, fields: Mapping[str, Any]) -> str:
        def filled(found: re.Match[str]) -> str:
            if found[1] not in fields:
                return found[0]
            value = fields[found[1]]
            return self.marked(value) if isinstance(value, str) else self.numeral(format(value, found[2] or ""))

        return FIELD.sub(filled, template)

    def marked(self, value: Any) -> Any:
        """A copy of text or of JSON's containers in which each `Message` is translated, and nothing else."""
        if isinstance(value, Mapping):
            return {key: self.marked(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.marked(part) for part in value]
        return self.say(value) if isinstance(value, Message) else value

    def term(self, key: str, text: str) -> dict[str, str]:
        """A word of the vocabulary under `key`, and each of its forms under `key.FORM`."""
        if key_of(text, VOCABULARY) not in self.entries:
            return {key: self.say(text)}
        word, forms = split_forms(self.template(text, VOCABULARY))
        return {key: word} | {f"{key}.{name}": form for name, form in forms.items()}


ENGLISH = Language()
