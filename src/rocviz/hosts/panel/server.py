"""The server behind `rocviz serve`."""

import gc
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import panel as pn
from tornado.web import ErrorHandler, RedirectHandler

from rocviz.chapters.files import modification_times
from rocviz.errors import InputError
from rocviz.hosts.export.page import Page
from rocviz.hosts.panel.admission import is_loopback
from rocviz.hosts.panel.app import App, served_html
from rocviz.plotting.markup import tag
from rocviz.state.display import Display


def following_edits(build: Callable[[], Page], folder: Path | None) -> Callable[[], Page]:
    """The page, built again whenever the lesson's folder has changed.

    A mistake is raised if it is there now. One that is made later is shown in the page's place.
    """

    @lru_cache(maxsize=1)
    def built(_times: object) -> Page | InputError:
        try:
            served_html(page := build(), True)
        except InputError as error:
            return error
        return page

    def latest() -> Page | InputError:
        return built(folder and modification_times(folder))

    def page() -> Page:
        return _mistake_page(str(found)) if isinstance(found := latest(), InputError) else found

    if isinstance(first := latest(), InputError):
        raise first
    return page


@lru_cache(maxsize=1)
def _mistake_page(message: str) -> Page:
    title = "The lesson has a mistake"
    body = tag("main", tag("h1", title), tag("p", message, role="alert"), tag("p", "Mend it, then reload this page."))
    return Page("figure", title, body, [], Display())


def make_server(page: Callable[[], Page], address: str, port: int, routes: Sequence[Any] = ()) -> Any:
    """A Bokeh server that is listening but not yet running.

    Off loopback it cannot know the names that visitors reach it by, so it takes any, and uploads from anyone.
    """
    gc.freeze()  # all that is loaded now stays, so the collector need not walk it as sessions come and go
    local = is_loopback(address)
    server: Any = pn.serve(
        {"explorable": lambda: App(page(), "local" if local else "anyone")},
        address=address,
        port=port,
        websocket_origin=[f"{host}:{port}" for host in {"localhost", "127.0.0.1", address} - {"::1"}] if local else "*",
        # Panel's own redirect drops the query, and with it `?figure=`.
        extra_patterns=[("/", RedirectHandler, {"url": "./explorable", "permanent": False}), *routes],
        location=False,
        show=False,
        start=False,
        verbose=False,
    )
    if local:  # the app refuses a foreign Host its page; this refuses it every other route too
        names = "|".join(map(re.escape, ["localhost", "127.0.0.1", "[::1]", address]))
        server._tornado.add_handlers(f"(?!({names})$).*", [(".*", ErrorHandler, {"status_code": 403})])
    return server
