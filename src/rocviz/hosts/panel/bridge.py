"""The Python end of `browser/page/sync.js`: keeps state objects and a browser's copies of them in step."""

import logging
from collections.abc import Mapping
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple

from panel.custom import JSComponent

from rocviz.errors import InputError, unknown
from rocviz.state.base import State

log = logging.getLogger("rocviz")


class _Arrival(NamedTuple):
    """Values from a browser, while they are being applied."""

    bridge: "Bridge"
    sender: str
    state: State
    values: Mapping[str, Any]


_arrival: ContextVar[_Arrival | None] = ContextVar("arrival", default=None)


def is_from_browser(state: State) -> bool:
    """Whether the change that a watcher of `state` is being told about came from a browser."""
    arrival = _arrival.get()
    return arrival is not None and arrival.state is state


class Bridge(JSComponent):
    """Links states, by ID, to a browser. Only the values that change cross, and a browser's are checked."""

    def __init__(self, states: Mapping[str, State], **params: Any) -> None:
        super().__init__(**params)
        self._states = states
        self._opening = {id: state.values() for id, state in states.items()}
        self._watchers: list[Any] = []

    def _get_model(self, *args: Any, **kwargs: Any) -> Any:
        self._watchers = self._watchers or [
            state.param.watch(partial(self._send_changes, id), list(state.kinds()))
            for id, state in self._states.items()
        ]
        return super()._get_model(*args, **kwargs)

    def _cleanup(self, root: Any = None) -> None:
        """A state may outlive its views, and must not keep them alive."""
        super()._cleanup(root)
        while self._watchers and not self._models:
            watcher = self._watchers.pop()
            watcher.inst.param.unwatch(watcher)

    def _send_changes(self, id: str, *events: Any) -> None:
        """Pass changes on. One that a browser made carries its name: it has moved on since, and ignores it."""
        state, arrival = self._states[id], _arrival.get()
        given = arrival.values if arrival and arrival.state is state else {}
        values = {event.name: state.kind(event.name).plain(getattr(state, event.name)) for event in events}
        echoes = {name: value for name, value in values.items() if given.get(name) == value}
        news = {name: value for name, value in values.items() if name not in echoes}
        if arrival and echoes and (arrival.bridge is not self or len(self._models) > 1):
            self._send_msg({"scenes": {id: echoes}, "sender": arrival.sender})
        if news:
            self._send_msg({"scenes": {id: news}})

    def _handle_msg(self, data: Any) -> None:
        try:
            scenes = self._checked(data)
        except InputError as error:
            log.warning("Ignored values from a browser: %s", error)
            return
        for id, values in scenes.items():
            state = self._states[id]
            token = _arrival.set(_Arrival(self, str(data.get("sender")), state, values))
            try:
                state.param.update({name: state.kind(name).plain(value) for name, value in values.items()})
            finally:
                _arrival.reset(token)
        if data.get("first"):
            self._send_msg({"scenes": {id: self._missed(id, scenes.get(id, {})) for id in self._states}})

    def _checked(self, data: Any) -> dict[str, dict[str, Any]]:
        scenes = data.get("scenes") if isinstance(data, dict) else None
        if not isinstance(scenes, dict) or not all(isinstance(values, dict) for values in scenes.values()):
            raise InputError("The message holds no scenes.")
        for id, values in scenes.items():
            if id not in self._states:
                raise unknown("figure", id, self._states)
            self._states[id].check(values)
        return scenes

    def _missed(self, id: str, known: Mapping[str, Any]) -> dict[str, Any]:
        """What Python changed before the browser was there to hear it."""
        assumed = {**self._opening[id], **known}
        return {name: value for name, value in self._states[id].values().items() if value != assumed[name]}
