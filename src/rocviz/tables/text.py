"""A file's characters, whichever way it was saved."""

from math import inf

from charset_normalizer import from_bytes

from rocviz.errors import InputError

WESTERN = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""Enough for a table, which has too few letters to tell one code page from another."""


def decode(content: bytes, name: str, encodings: list[str] | None = None) -> tuple[str, str]:
    """The text and its encoding, which is one of `encodings` if they are given."""
    found = from_bytes(content, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    best = found.best()
    # A few accents fit many code pages equally well. The Western one is then the likeliest.
    western = (each for each in found if "cp1252" in each.could_be_from_charset and best and each.chaos <= best.chaos)
    certain = (each for each in found if each.encoding in ("ascii", "utf_8") or each.bom)
    match = next(certain, None) or next(western, best)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not text in a known encoding. Save it as UTF-8.")
    return text, match.encoding
