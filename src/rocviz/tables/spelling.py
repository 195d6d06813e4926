"""What a cell's text means, however it was typed."""

import re
import unicodedata

SPACES = " \t\n\u00a0\u2009\u202f\u3000\u200b\ufeff"
MISSING = ("", "na", "nan", "n/a", "#n/a", "null")
EITHER_WAY = r"[-+−]?[1-9]\d{0,2}[.,]\d{3}"  # a decimal, or thousands

_NUMBER = re.compile(r"[-+−]?((\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|inf|infinity)", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+−]?\d*([.,])\d+(e[-+]?\d+)?", re.IGNORECASE)
_WHOLE = re.compile(r"\+?(-?\d+)([.,]0+)?")
_GAP = re.compile(f"[{SPACES}]+")


def tidy(text: str) -> str:
    """Text without stray spaces."""
    return unicodedata.normalize("NFC", _GAP.sub(" ", text).strip(" "))


def key(text: str) -> str:
    """What is the same in two spellings of a name."""
    return tidy(text).casefold()


def label_key(text: str) -> str:
    """What is the same in two spellings of a class, where 1 and 1.0 are one."""
    spelled = key(text).replace("−", "-")
    whole = _WHOLE.fullmatch(spelled)
    return whole[1] if whole else spelled


def is_missing(text: str) -> bool:
    return key(text) in MISSING


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.strip(SPACES)))


def is_blank(row: list[str]) -> bool:
    return not "".join(row).strip(SPACES)


def decimal_mark(text: str) -> str | None:
    """The mark in a number that can only be read as a decimal."""
    text = text.strip(SPACES)
    decimal = _DECIMAL.fullmatch(text)
    return decimal[1] if decimal and not re.fullmatch(EITHER_WAY, text) else None
