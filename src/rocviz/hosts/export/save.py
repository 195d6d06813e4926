"""Writes a page as HTML that needs no server and no network, or as pictures. The file's suffix picks the format."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rocviz.errors import InputError
from rocviz.hosts.export.assets import AssetDirectory, write_whole
from rocviz.hosts.export.page import Page
from rocviz.hosts.export.pictures.options import PictureOptions
from rocviz.hosts.export.pictures.signature import is_signed, signed
from rocviz.languages.message import Message

_FORMATS = {".html": "html", ".htm": "html", ".svg": "svg", ".png": "png", ".pdf": "pdf", ".gif": "gif"}

HOLDS_SCORES = Message(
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


def _write_pictures(page: Page, path: Path, kind: str, options: PictureOptions) -> list[Path]:
    if page.kind == "lesson":
        raise InputError(f"A picture is of one figure. Name one, as in: rocviz export criterion -o criterion.{kind}")
    try:
        from rocviz.hosts.export.pictures.draw import draw
    except ModuleNotFoundError as error:
        raise InputError(f'Pictures need {error.name}. Install it with: pip install "rocviz[pictures]"') from error
    steps = len(page.placements[0].steps)
    paths = [path.with_stem(f"{path.stem}-{step}") for step in range(steps)] if steps > 1 else [path]
    for each in paths:
        format_of(each)
    for each, picture in zip(paths, draw(page, kind, options), strict=True):
        write_whole(each, signed(kind, picture))
    return paths


def format_of(path: Path) -> str:
    """The format that a file's suffix asks for. Refuses a name under which someone else's file could be lost."""
    kind, target = _FORMATS.get(path.suffix.lower()), Path(os.path.realpath(path))
    if kind is None:
        raise InputError(f"Cannot write {path}: the name must end in {', '.join(list(_FORMATS)[:-1])} or .gif.")
    if _FORMATS.get(target.suffix.lower()) != kind:
        raise InputError(f"Cannot write {path}: it is a link to {target}, which is another kind of file.")
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file.")
    if kind != "html" and target.exists() and (old := target.read_bytes()) and not is_signed(kind, old):
        raise InputError(
            f"Cannot write {path}: that file is not a picture as rocviz wrote it. Delete it, or give another name."
        )
    return kind


def save_page(
    page: Page, path: str | os.PathLike[str], assets: str | os.PathLike[str] | None = None, **picture: Any
) -> list[Path]:
    """Write a page or its pictures, and return the files. `picture` holds the fields of `PictureOptions`.

    A page is one self-contained file or, given an `assets` folder, a small one that loads the rest from there.
    """
    path, options = Path(path), PictureOptions(**picture)
    kind = format_of(path)
    if kind != "html":
        if assets is not None:
            raise InputError("A picture has no assets. Leave out --assets (assets=).")
        return _write_pictures(page, path, kind, options)
    for name in options.given():
        raise InputError(f"--{name.replace('_', '-')} ({name}=) is for a picture: give a name such as figure.svg.")
    _write_html(page, path, None if assets is None else Path(assets))
    return [path]
