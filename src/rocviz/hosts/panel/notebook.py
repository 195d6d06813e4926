"""Readies a Jupyter notebook for Panel, from the installed files, so that no figure needs the network."""

import base64
import sys
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any

import panel as pn
from bokeh.models import ImportedStyleSheet
from panel.config import _cleanup_panel
from panel.io.notebook import load_notebook
from panel.io.resources import CDN_DIST, DIST_DIR, LOCAL_DIST

CLEARED = "rocviz:cleared"
"""The comm that `component.js` opens when an output with a figure in it is cleared."""


@dataclass
class _Delivery:
    """Where Panel's scripts last went: to which browser page, in which cell's output, on which run of it."""

    page: str
    cell: str | None
    run: int


_delivered: list[_Delivery] = []


def prepare_notebook() -> None:
    """In a notebook, stand in for `pn.extension()`. Anywhere else, do nothing.

    The scripts travel in a cell's output. So they are sent again to a page that was reloaded, and when running
    that cell again has taken them out of the notebook.
    """
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel") or (pn.state.curdoc and pn.state.curdoc.session_context):
        return
    request = shell.get_parent()
    if request.get("header", {}).get("msg_type") != "execute_request":
        return
    now = _Delivery(request["header"]["session"], request["metadata"].get("cellId"), shell.execution_count)
    last = _delivered[0] if _delivered else None
    if last is None or last.page != now.page or (now.cell and last.cell == now.cell and last.run != now.run):
        _delivered[:] = [now]
        _set_up_panel(shell)
        load_notebook(inline=True)


@cache
def _set_up_panel(shell: Any) -> None:
    """Everything that `pn.extension` does in Python, without what it would send to the page."""
    from IPython.utils.capture import capture_output

    _keep_stylesheets_local()
    with capture_output(stdout=False, stderr=False):
        pn.extension(inline=True)
    shell.kernel.comm_manager.register_target(CLEARED, _forget_output)


def _keep_stylesheets_local() -> None:
    """Even when told to inline them, Panel links a pane's stylesheets to its CDN again whenever the pane changes.

    It has no hook that sees them all, so they are caught where they are made.
    """
    construct = ImportedStyleSheet.__init__

    @wraps(construct)
    def construct_locally(sheet: ImportedStyleSheet, *args: Any, **properties: Any) -> None:
        if isinstance(properties.get("url"), str):
            properties["url"] = _local(properties["url"])
        construct(sheet, *args, **properties)

    ImportedStyleSheet.__init__ = construct_locally  # type: ignore[method-assign,assignment]


@cache
def _local(url: str) -> str:
    """One of Panel's stylesheets as a `data:` URL. Any other address is left as it is."""
    path = DIST_DIR / url.removeprefix(CDN_DIST).removeprefix(LOCAL_DIST).partition("?")[0]
    if not (url.startswith((CDN_DIST, LOCAL_DIST)) and path.is_file()):
        return url
    return f"data:text/css;base64,{base64.b64encode(path.read_bytes()).decode()}"


def _forget_output(comm: Any, message: Any) -> None:
    """Panel's JupyterLab extension never reports a cleared output, which would leave its watchers on the state."""
    _cleanup_panel(str(message["content"]["data"].get("root")))
    comm.close()
