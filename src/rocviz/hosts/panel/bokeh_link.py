"""Makes a figure's Bokeh plots follow its state, in whichever notebook or session they are shown."""

import asyncio
import threading
import weakref
from functools import partial
from typing import Any

from bokeh.document import Document
from bokeh.models import Column
from panel.io.notebook import push_on_root

from rocviz.plotting.bokeh_plots import LinkedPlots
from rocviz.plotting.placement import Placement
from rocviz.state.base import State
from rocviz.state.display import Display


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class _Follower:
    """Watches the state and the display until the last plot is collected. Only their watchers keep it alive."""

    def __init__(self, linked: LinkedPlots, state: State, display: Display) -> None:
        self._linked, self._state, self._display = linked, state, display
        self._lock, self._loop = threading.RLock(), _running_loop()
        self._plots = [weakref.ref(each.plot, self._collected) for each in linked.plots]
        self._watchers = [each.param.watch(self._changed, list(each.kinds())) for each in (state, display)]
        self._collected()

    def _collected(self, _: Any = None) -> None:
        while self._watchers and not any(plot() for plot in self._plots):
            watcher = self._watchers.pop()
            watcher.inst.param.unwatch(watcher)

    def _changed(self, *_: Any) -> None:
        for document in {plot.document for reference in self._plots if (plot := reference())}:
            if document and document.session_context:
                # A session's models may be changed only under its lock. This is the one call that any thread may make.
                document.add_next_tick_callback(partial(self._update, document))
            elif document and self._loop and self._loop.is_running() and not _running_loop():
                # A worker thread in a notebook. Panel drops changes that are made while it handles a page's message.
                self._loop.call_soon_threadsafe(self._update, document)
            else:
                self._update(document)

    def _update(self, document: Document | None) -> None:
        with self._lock:
            self._linked.update(self._state.values(), self._display, lambda plot: plot.document is document)
            for root in document.roots if document else ():
                push_on_root(root.id)  # to the page, if the root is a notebook's output


def following_plots(placement: Placement, state: State, display: Display) -> Column:
    """New Bokeh plots of a placement, which follow `state` and `display` for as long as they are in use."""
    linked = LinkedPlots(placement)
    layout = linked.create(display)
    _Follower(linked, state, display)
    return layout
