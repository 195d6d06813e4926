"""One step of a build, and how it is read from `--step` or from a dict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rocviz.errors import InputError, unknown
from rocviz.state.base import State
from rocviz.state.display import Display
from rocviz.state.links import PAGE, PIN, SHOWING, decoded, split_key
from rocviz.state.parameters import Number, Switch
from rocviz.state.showing import pin_class, split_names

GLIDE_SECONDS = 0.4
_WORDS = ("hide", "show", "caption", "seconds", "play")

Changes = dict[str, dict[str, Any]]
"""New values for the figure's "state", its "pin", what it is "showing" and the page's "display"."""


class _Pace(State):
    seconds = Number(GLIDE_SECONDS, bounds=(0, 600))
    play = Switch(False)


@dataclass(frozen=True)
class Step:
    """`hide` replaces the list of hidden parts, and `show` takes names off it.

    A figure's own caption is a template. A lecturer's is shown as typed.
    """

    state: Mapping[str, Any] = field(default_factory=dict)
    pin: Mapping[str, Any] = field(default_factory=dict)
    display: Mapping[str, Any] = field(default_factory=dict)
    hide: Sequence[str] | None = None
    show: Sequence[str] = ()
    caption: str = ""
    is_template: bool = False
    seconds: float = GLIDE_SECONDS
    play: bool = False

    def __post_init__(self) -> None:
        _Pace.check({"seconds": self.seconds, "play": self.play})

    @property
    def changes(self) -> Changes:
        showing = {} if self.hide is None else {"hide": list(self.hide)}
        return {"state": dict(self.state), "pin": dict(self.pin), "display": dict(self.display), "showing": showing}


def changes_between(steps: Sequence[Step], start: int, end: int) -> Changes:
    """What the steps between two others set, at the values that it has at `end`. `page/build.js` does the same."""
    low, high = sorted((start, end))
    changes: Changes = {part: {} for part in Step().changes}
    for part, values in changes.items():
        reached = {name: value for step in steps[: end + 1] for name, value in step.changes[part].items()}
        values |= {name: reached[name] for step in steps[low + 1 : high + 1] for name in step.changes[part]}
    return changes


def _pairs(text: str) -> dict[str, str]:
    parts = [part.partition("=") for part in text.split("&") if part]
    for key, equals, _ in parts:
        if not equals:
            raise InputError(f"Write NAME=VALUE&NAME=VALUE, not {key!r}. In a caption, write & as %26.")
    return {decoded(key).strip(): decoded(value) for key, _, value in parts}


def _value(state: type[State], name: str, value: Any) -> Any:
    if isinstance(value, str):
        return state.parse({name: value})[name]
    state.check({name: value})
    return state.kind(name).plain(value)


def read_step(given: str | Mapping[str, Any], id: str, state: type[State]) -> Step:
    """A step from `NAME=VALUE&…` or a dict. As in a link, a name may start with the figure's ID."""
    if not isinstance(given, str | Mapping):
        raise InputError(f"A step is like {{'d_prime': 2}} or 'd_prime=2&show=roc', not {given!r:.60}.")
    fields: dict[str, Any] = {"state": {}, "pin": {}, "display": {}}
    for key, value in (_pairs(given) if isinstance(given, str) else given).items():
        owner, name = split_key(str(key).removeprefix(f"{id}."))
        if not owner and name in state.kinds():
            fields["state"][name] = _value(state, name, value)
        elif owner == PIN:
            fields["pin"][name] = _value(pin_class(state), name, value)
        elif owner in ("", PAGE) and name in Display.kinds():
            fields["display"][name] = _value(Display, name, value)
        elif owner not in ("", SHOWING) or name not in _WORDS:
            raise unknown("parameter", key, [*state.kinds(), *_WORDS])
        elif name in ("hide", "show"):
            fields[name] = split_names(value) if isinstance(value, str) else value
        else:
            fields[name] = str(value) if name == "caption" else _value(_Pace, name, value)
    return Step(**fields)
