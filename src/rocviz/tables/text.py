"""A text file's characters, whichever way it was saved."""

from math import inf

from charset_normalizer import from_bytes

from rocviz.errors import InputError

# In order of preference. Left to rank every encoding it knows, the library misguesses short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Nearly any bytes are valid Windows-1252, so a file in another code page passes for it.
CODE_PAGE_NOTE = "The file is not UTF-8, and was read as Windows-1252. If letters look wrong, save it as CSV (UTF-8)."


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, with every line ending as a line feed, and a note if its letters may be wrong."""
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError("The file is not text in a known encoding. Save it as CSV (UTF-8), TSV or xlsx.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, [CODE_PAGE_NOTE] if match.encoding == "cp1252" else []
