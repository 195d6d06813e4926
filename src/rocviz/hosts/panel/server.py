"""The server behind `rocviz serve`."""

import gc
import ipaddress
from typing import Any

import panel as pn

from rocviz.hosts.export.page import Page
from rocviz.hosts.panel.app import App, open_document
from rocviz.hosts.panel.bridge import served_directory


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
    open_document(page, served_directory())  # a mistake in a figure shows now, not at the first visit
    gc.freeze()  # all that is loaded now stays, so the collector need not walk it as sessions come and go
    hosts = {"localhost", "127.0.0.1", address} - {"::1"}
    return pn.serve(
        {"explorable": lambda: App(page)},
        address=address,
        port=port,
        websocket_origin=[f"{host}:{port}" for host in hosts] if _is_loopback(address) else ["*"],
        location=False,
        show=False,
        start=False,
        verbose=False,
    )
