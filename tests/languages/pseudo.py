"""A pseudo-language: every message with no ASCII letter left in it and a fifth longer, with decimal commas."""

import io
import re
import string

from babel.messages.pofile import write_po

from rocviz.languages.catalogue import TEMPLATE
from rocviz.languages.message import FIELD
from tests.languages.refresh import read

_ACCENTED = str.maketrans(
    string.ascii_letters, "áþçðéƒĝĥíĵķĺµñóþĝŕšţúνŵ×ýžÁßÇÐÉΓĜĤÍĴĶĹΜÑÓÞØŔŠŢÚΛŴΧÝŽ".replace("ƒ", "ŧ")
)


def _stretched(text):
    longer = re.sub("[a-z]{5,}", lambda word: word[0] + word[0][-1] * round(len(word[0]) / 5), text)
    return longer.translate(_ACCENTED)


def pseudo(text):
    def translated(found):
        field = FIELD.fullmatch(found[0])
        return _stretched(found[0]) if not field else f"{{{field[1]}|{_stretched(field[3])}}}" if field[3] else found[0]

    return re.sub(r"\{[^{}]*\}|[^{}]+", translated, re.sub(r"(?<=\d)\.(?=\d)", ",", text))


def write_pseudo(path):
    catalog, written = read(TEMPLATE), io.BytesIO()
    catalog.locale, catalog.fuzzy = "de", False
    for entry in catalog:
        entry.string = pseudo(entry.id) if entry.id else entry.string
    write_po(written, catalog)
    path.write_bytes(written.getvalue())
    return path
