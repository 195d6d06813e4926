"""The server behind `rocviz serve`."""

import gc
import gzip
import ipaddress
import re
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
import panel.io.server
from bokeh.util.paths import bokehjs_path
from panel.io.resources import DIST_DIR
from tornado.web import RequestHandler

from rocviz.hosts.app import App, open_document
from rocviz.hosts.bridge import served_shelf
from rocviz.hosts.page import Page


@cache
def _contents(path: Path, compressed: bool) -> bytes:
    return gzip.compress(path.read_bytes(), 6) if compressed else path.read_bytes()


class _Script(RequestHandler):
    """A file that every visitor fetches: compressed once, kept in memory, and cached by the browser for good.

    Its address holds a digest of it. Compressed, a whole class's first visit is a quarter of the traffic.
    """

    def initialize(self, path: Path) -> None:
        self.path = path

    def get(self) -> None:
        compressed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", f"text/{'css' if self.path.suffix == '.css' else 'javascript'}; charset=utf-8")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if compressed:
            self.set_header("Content-Encoding", "gzip")
        self.write(_contents(self.path, compressed))

    def compute_etag(self) -> None:
        return None


def _script_routes() -> list[tuple[str, type[_Script], dict[str, Path]]]:
    folders = {
        "extensions/rocviz": served_shelf().folder.iterdir(),
        "extensions/panel": [DIST_DIR / "panel.min.js"],
        "js": (bokehjs_path() / "js").glob("bokeh*.min.js"),
    }
    return [
        (re.escape(f"/static/{folder}/{path.name}"), _Script, {"path": path})
        for folder, paths in folders.items()
        for path in paths
    ]


def _list_scripts_once() -> None:
    """Panel works out its list of scripts anew for each visitor, at a fifth of their cost. Here it never changes."""
    work_out, known = panel.io.server.bundle_resources, {}

    def remembered(roots: Any, resources: Any, *args: Any, **options: Any) -> Any:
        if resources.root_url not in known:
            known[resources.root_url] = work_out(roots, resources, *args, **options)
        return known[resources.root_url]

    panel.io.server.bundle_resources = remembered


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
    open_document(page, served_shelf())  # a mistake in a figure shows now, not at the first visit
    _list_scripts_once()
    gc.freeze()  # all that is loaded now stays, so the collector need not walk it as sessions come and go
    hosts = {"localhost", "127.0.0.1", address} - {"::1"}
    return pn.serve(
        {"explorable": lambda: App(page)},
        address=address,
        port=port,
        websocket_origin=[f"{host}:{port}" for host in hosts] if _is_loopback(address) else ["*"],
        extra_patterns=_script_routes(),
        location=False,
        show=False,
        start=False,
        verbose=False,
    )
