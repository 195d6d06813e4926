"""A text file's characters, whichever way it was saved."""

from math import inf

from charset_normalizer import from_bytes

from rocviz.core.errors import InputError

# In order of preference. Left to rank every encoding it knows, the library misguesses short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(content: bytes) -> str:
    """The text, with every line ending as a line feed."""
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = None if match is None else str(match)
    if text is None or "\0" in text:
        raise InputError("The file is not text in a known encoding. Save it as CSV (UTF-8), TSV or xlsx.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
