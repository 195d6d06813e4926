"""Readies a Jupyter notebook for Panel, from the installed files, so that no figure needs the network."""

import sys
from dataclasses import dataclass
from functools import cache
from typing import Any

import panel as pn
from panel.config import _cleanup_panel
from panel.io.notebook import load_notebook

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

    with capture_output(stdout=False, stderr=False):
        pn.extension(inline=True)
    shell.kernel.comm_manager.register_target(CLEARED, _forget_output)


def _forget_output(comm: Any, message: Any) -> None:
    """Panel's JupyterLab extension never reports a cleared output, which would leave its watchers on the state."""
    _cleanup_panel(str(message["content"]["data"].get("root")))
    comm.close()
