"""The served app: the exported page, with one invisible component that links its state to Python."""

import ipaddress
import os
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
import panel as pn

from rocviz.core.families import FAMILIES
from rocviz.figures import added_figures
from rocviz.hosts.bridge import Bridge, served_shelf
from rocviz.hosts.bundle import Shelf
from rocviz.hosts.page import Page
from rocviz.hosts.scenes import Scene
from rocviz.hosts.upload import Uploads
from rocviz.hosts.upload_form import SLOT, form_html
from rocviz.state.base import State
from rocviz.state.display import Display

# Panel's scripts come after the whole page, so that nothing the reader sees waits for them.
_TEMPLATE = jinja2.Template(
    "{% from macros import embed %}{{ page }}"
    "<div hidden>{{ embed(roots.bridge) }}</div>{{ bokeh_js }}{{ plot_script }}</body></html>"
)


class PageBridge(Bridge):
    """The page's link to Python: its state, and its visitor's uploads."""

    _esm = "upload.js"

    def __init__(self, states: Mapping[str, State], takes_uploads: bool) -> None:
        super().__init__(states)
        self._uploads = Uploads(self._send_msg) if takes_uploads else None

    def _handle_msg(self, data: Any) -> None:
        if self._uploads and isinstance(data, dict) and "upload" in data:
            pn.state.execute(partial(self._uploads.answer, data["upload"]))
        else:
            super()._handle_msg(data)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if self._uploads:
            self._uploads.close()


@lru_cache(maxsize=8)
def _open_document(page: Page, shelf: Shelf) -> str:
    return page.html(shelf).replace(SLOT, form_html(), 1).removesuffix("</body></html>")


class App(pn.Template):
    """One visitor's page. `states` holds each figure's state by ID; they and `display` are linked both ways."""

    def __init__(self, page: Page) -> None:
        super().__init__(_TEMPLATE, location=False)
        self.states = {each.id: each.definition.state(**each.values) for each in page.placements}
        self.display = Display(**page.display.values())
        self.add_variable("page", _open_document(page, served_shelf()))
        self.bridge = PageBridge({**self.states, "page": self.display}, takes_uploads=SLOT in page.body)
        self.add_panel("bridge", self.bridge)


@lru_cache(maxsize=8)
def _lesson_page(folder: Path | None, chapters: tuple[str, ...] | None, display: Any, sources: Any) -> Page:
    """Built once for all visitors, and again whenever one of the `sources` is replaced."""
    return Scene(dict(display)).lesson_page(folder, chapters)


def lesson(
    folder: str | os.PathLike[str] | None = None,
    *,
    chapters: Sequence[str | int] | None = None,
    **display: Any,
) -> App:
    """The lesson as a Panel app: call `.servable()` on it.

    `folder` holds your own chapters, `chapters` picks some by number or name, and other keywords are
    parameters of `Display`.
    """
    Display.check(display)
    path = None if folder is None else Path(folder).resolve()
    edits = [(file.name, file.stat().st_mtime_ns) for file in sorted(path.glob("*"))] if path else []
    picked = None if chapters is None else tuple(map(str, chapters))
    settings = tuple((name, str(value)) for name, value in display.items())
    return App(_lesson_page(path, picked, settings, (*FAMILIES.items(), *added_figures(), *edits)))


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def make_server(page: Page, address: str, port: int) -> Any:
    """A Bokeh server that is listening but not yet running.

    Off loopback it cannot know the names that visitors reach it by, so it takes any. That gives nothing
    away: there is no login, and a session holds only what its own visitor put there.
    """
    _open_document(page, served_shelf())
    hosts = {"localhost", "127.0.0.1", address} - {"::1"}
    origins = [f"{host}:{port}" for host in hosts] if _is_loopback(address) else ["*"]
    return pn.serve(
        {"explorable": lambda: App(page)},
        address=address,
        port=port,
        websocket_origin=origins,
        location=False,
        show=False,
        start=False,
        verbose=False,
    )
