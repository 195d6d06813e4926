"""The server behind `rocviz serve`."""

import gc
import re
from typing import Any

import panel as pn
from tornado.web import ErrorHandler

from rocviz.hosts.export.page import Page
from rocviz.hosts.panel.admission import is_loopback
from rocviz.hosts.panel.app import App, served_html


def make_server(page: Page, address: str, port: int) -> Any:
    """A Bokeh server that is listening but not yet running.

    Off loopback it cannot know the names that visitors reach it by, so it takes any, and uploads from anyone.
    """
    served_html(page, True)  # a mistake in a figure shows now, not at the first visit
    gc.freeze()  # all that is loaded now stays, so the collector need not walk it as sessions come and go
    local = is_loopback(address)
    server: Any = pn.serve(
        {"explorable": lambda: App(page, "local" if local else "anyone")},
        address=address,
        port=port,
        websocket_origin=[f"{host}:{port}" for host in {"localhost", "127.0.0.1", address} - {"::1"}] if local else "*",
        location=False,
        show=False,
        start=False,
        verbose=False,
    )
    if local:  # the app refuses a foreign Host its page; this refuses it every other route too
        names = "|".join(map(re.escape, ["localhost", "127.0.0.1", "[::1]", address]))
        server._tornado.add_handlers(f"(?!({names})$).*", [(".*", ErrorHandler, {"status_code": 403})])
    return server
