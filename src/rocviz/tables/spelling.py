"""What a cell's text means, however it was typed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

SPACES = " \t\n\u00a0\u2009\u202f\u3000\u200b\ufeff"
NO_VALUE = ("", ".")
MISSING_WORDS = ("na", "nan", "n/a", "#n/a", "null")  # among labels, these may also be names
UNSAVED = "#FORMULA!"  # stands for a workbook's formula that has no saved value
OTHER_MARK = {".": ",", ",": "."}

_GAP = re.compile(f"[{SPACES}]+")
_NUMBER = {
    mark: re.compile(
        rf"(?P<sign>[-+−]?)(?P<digits>inf|infinity|(?=[{mark}]?\d)"
        rf"(\d*|[1-9]\d{{0,2}}(?P<gap>[{other} '’])(\d{{2,3}}(?P=gap))*\d{{3}})([{mark}]\d*)?(e[-+]?\d+)?)( ?%)?",
        re.ASCII,
    )
    for mark, other in OTHER_MARK.items()
}


def tidy(text: str) -> str:
    """Text without stray spaces."""
    return unicodedata.normalize("NFC", _GAP.sub(" ", text).strip(" "))


def key(text: str) -> str:
    """What is the same in two spellings of a name."""
    return tidy(text).casefold()


def plain_number(text: str, mark: str) -> str | None:
    """A number with this decimal mark, respelled for `float`, or None. A percentage loses only its sign."""
    found = _NUMBER[mark].fullmatch(key(text))
    if not found:
        return None
    digits = found["digits"].replace(found["gap"] or " ", "").replace(mark, ".")
    return digits if found["sign"] in ("", "+") else f"-{digits}"


def is_number(text: str) -> bool:
    return any(plain_number(text, mark) for mark in OTHER_MARK)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The usual mark of the cells that are numbers with one mark only: 0,5 is such a cell, and 1,234 is not."""
    possible = ([mark for mark in OTHER_MARK if plain_number(cell, mark)] for cell in cells)
    counts = Counter(marks[0] for marks in possible if len(marks) == 1)
    return counts.most_common(1)[0][0] if counts else None


def label_key(text: str) -> str:
    """What is the same in two spellings of a class, where 1 and 1.0 are one."""
    plain = plain_number(text.replace(",", "."), ".")
    if plain is None or "e" in plain:
        return key(text)
    return (plain.rstrip("0").removesuffix(".") or "0") if "." in plain else plain


def is_missing(text: str) -> bool:
    return key(text) in NO_VALUE + MISSING_WORDS


def is_blank(row: list[str]) -> bool:
    return not "".join(row).strip(SPACES)
