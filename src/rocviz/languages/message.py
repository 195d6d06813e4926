"""Text that is English now and may be translated later, and the fields that a text can hold."""

import re
from typing import Any, Self

FIELD = re.compile(r"\{(\w+(?:\.\w+)?)(?::([^{}]+)|\|([^{}]*))?\}")
"""`{word}`, `{word.form}`, `{number:format}` or `{color|text}`. Its groups are the name, the format and the text."""


class Message(str):
    """Marks text for the catalogue where it is written, for a `Language` to translate where it is shown.

    It is the English text with the given fields filled in. A field that is itself a `Message` is translated too,
    a number takes the language's marks, and any other text stays as it is.

    >>> Message("{name} has {rows:,} rows.", name="a.csv", rows=1200)
    'a.csv has 1,200 rows.'
    """

    template: str
    fields: dict[str, Any]

    def __new__(cls, template: str, /, **fields: Any) -> Self:
        def filled(field: re.Match[str]) -> str:
            return format(fields[field[1]], field[2] or "") if field[1] in fields else field[0]

        message = super().__new__(cls, FIELD.sub(filled, template))
        message.template, message.fields = str(template), fields
        return message


def joined(parts: list[str], separator: str = " ") -> str:
    """Several texts as one, in which each `Message` can still be translated."""
    fields = {f"part_{i}": part for i, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in fields), **fields)
