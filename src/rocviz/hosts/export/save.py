"""Writes a page as a file that works with no server and no network."""

import os
from pathlib import Path
from urllib.parse import quote

from rocviz.hosts.export.assets import AssetDirectory, write_whole
from rocviz.hosts.export.page import Page


def save_page(page: Page, path: str | os.PathLike[str], assets: str | os.PathLike[str] | None = None) -> None:
    """Write one self-contained file or, given an `assets` folder, a small one that loads the rest from there."""
    path, directory = Path(path), None
    if assets is not None:
        directory = AssetDirectory(Path(assets), quote(Path(os.path.relpath(assets, path.parent)).as_posix()))
    write_whole(path, page.html(directory))
