"""Writes a page as a file that works with no server and no network."""

import os
from pathlib import Path
from urllib.parse import quote

from rocviz.hosts.bundle import Shelf, write_whole
from rocviz.hosts.page import Page


def save_page(page: Page, path: str | os.PathLike[str], assets: str | os.PathLike[str] | None = None) -> None:
    """Write one self-contained file or, given an `assets` folder, a small one that loads the rest from there."""
    path, shelf = Path(path), None
    if assets is not None:
        shelf = Shelf(Path(assets), quote(Path(os.path.relpath(assets, path.parent)).as_posix()))
    write_whole(path, page.html(shelf))
