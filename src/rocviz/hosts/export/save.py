"""Writes a page as a file that works with no server and no network. The file's suffix picks the format."""

import os
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from rocviz.errors import InputError
from rocviz.hosts.export.assets import AssetDirectory, write_whole
from rocviz.hosts.export.page import Page

Writer = Callable[[Page, Path, Path | None], None]
"""Takes the page, the file to write, and the folder for shared assets if there is one."""

HOLDS_SCORES = (
    "The page holds the scores that it draws, with their classes: for up to 2,000 rows, every score. "
    "Share it only as you would the data."
)


def _write_html(page: Page, path: Path, assets: Path | None) -> None:
    directory = None
    if assets is not None:
        try:
            relative = os.path.relpath(assets, path.parent)
        except ValueError as error:  # Windows has no relative path between drives
            raise InputError(
                f"The page finds its assets by a relative path, so {assets} must be on the same drive as {path}."
            ) from error
        directory = AssetDirectory(assets, quote(Path(relative).as_posix()))
    write_whole(path, page.html(directory))


_WRITERS: dict[str, Writer] = {".html": _write_html, ".htm": _write_html}


def writer_for(path: Path) -> Writer:
    """The writer that a file's suffix asks for. Refuses a name under which a file of another kind could be lost."""
    writer, target = _WRITERS.get(path.suffix.lower()), Path(os.path.realpath(path))
    if writer is None:
        raise InputError(f"Cannot write {path}: the name must end in {' or '.join(_WRITERS)}.")
    if _WRITERS.get(target.suffix.lower()) is not writer:
        raise InputError(f"Cannot write {path}: it is a link to {target}, which is another kind of file.")
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file.")
    return writer


def save_page(page: Page, path: str | os.PathLike[str], assets: str | os.PathLike[str] | None = None) -> None:
    """Write one self-contained file or, given an `assets` folder, a small one that loads the rest from there."""
    writer_for(Path(path))(page, Path(path), None if assets is None else Path(assets))
