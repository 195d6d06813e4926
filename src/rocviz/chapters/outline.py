"""The lesson's headings: their IDs, and where a link to one leads once chapters have been left out."""

import unicodedata
from collections.abc import Collection, Mapping
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote, unquote

from markdown_it.token import Token

from rocviz.errors import InputError, unknown


def slug(text: str) -> str:
    """An ID from the letters and digits of any script.

    >>> slug("What’s the ROC?"), slug("Кривая ошибок")
    ('whats-the-roc', 'кривая-ошибок')
    """
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "").replace("'", "")
    return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()) or "section"


class Outline:
    """Every file counts, shown or not, so that a heading has the same ID in any choice of chapters."""

    def __init__(self, files: Mapping[Path, list[Token]], shown: Collection[Path]) -> None:
        self._shown = shown
        self._file_of: dict[str, Path | None] = {}
        self._first: dict[str, str] = {}
        self._files = [path.name for path in files]
        for path, tokens in files.items():
            for token, content in pairwise(tokens):
                if token.type == "heading_open":
                    token.meta["id"] = self.claim("".join(child.content for child in content.children or ()), path)
                    self._first.setdefault(path.name, token.meta["id"])

    def claim(self, heading: str, file: Path | None = None) -> str:
        """An ID that no other heading has."""
        id = base = slug(heading)
        copies = 1
        while id in self._file_of:
            copies += 1
            id = f"{base}-{copies}"
        self._file_of[id] = file
        return id

    def resolve(self, address: str) -> str | None:
        """The href for `#heading`, `FILE.md` or `FILE.md#heading`, or None if its chapter is left out."""
        file, _, id = map(unquote, address.removeprefix("./").partition("#"))
        if file and file not in self._files:
            raise unknown("file", file, self._files)
        if file and not id and file not in self._first:
            raise InputError(f"{file} has no heading to link to.")
        id = id or self._first.get(file, "")
        if id not in self._file_of:
            raise unknown("heading", id, self._file_of)
        return f"#{quote(id)}" if self._file_of[id] in self._shown else None
