"""Makes a figure's Bokeh plots follow its state, in whichever notebook or session they are shown."""

import asyncio
import threading
import weakref
from functools import partial
from typing import Any

from bokeh.document import Document
from bokeh.models import Column
from panel.io.notebook import push_on_root

from rocviz.hosts.panel.twins import Twins
from rocviz.plotting.bokeh_plots import LinkedPlots


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class _Follower:
    """Watches a figure's twins until the last plot is collected. Only their watchers keep it alive."""

    def __init__(self, linked: LinkedPlots, twins: Twins) -> None:
        self._linked, self._twins = linked, twins
        self._lock, self._loop = threading.RLock(), _running_loop()
        self._plots = [weakref.ref(each.plot, self._collected) for each in linked.plots]
        self._watchers = [each.param.watch(self._changed, list(each.kinds())) for each in twins.by_id().values()]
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
            self._linked.update(self._twins.now(), self._twins.display, lambda plot: plot.document is document)
            for root in document.roots if document else ():
                push_on_root(root.id)  # to the page, if the root is a notebook's output


def following_plots(twins: Twins) -> Column:
    """New Bokeh plots of a figure, which follow its twins for as long as they are in use."""
    linked = LinkedPlots(twins.now())
    layout = linked.create(twins.display)
    _Follower(linked, twins)
    return layout
