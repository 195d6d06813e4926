"""The figures, looked up by name."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from rocviz.errors import InputError, unknown
from rocviz.plotting.definition import Definition
from rocviz.state.base import State

Draw = TypeVar("Draw", bound=Callable[..., None])

_BUILT_IN = (
    "criterion",
    "counts",
    "staircase",
    "forced-choice",
    "confusion",
    "precision-recall",
    "costs",
    "zroc",
    "psychometric",
    "saturation",
    "observer",
)
_FIGURES: dict[str, Definition] = {}


def add_figure(name: str, state: type[State], title: str, **opening: Any) -> Callable[[Draw], Draw]:
    """Register the decorated `draw(figure, state)` under `name`. Keywords set its opening scene."""
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name) or name == "page":
        raise InputError(f"A figure's name goes in links: use a-z, 0-9 and hyphens, and not 'page'. Got {name!r}.")
    state.check(opening)

    def register(draw: Draw) -> Draw:
        _FIGURES[name] = Definition(name, title, state, draw, opening)
        return draw

    return register


def added_figures() -> list[Definition]:
    """The figures that are not rocviz's own."""
    return [each for each in _FIGURES.values() if not each.draw.__module__.startswith(f"{__name__}.")]


def figure_names() -> list[str]:
    return list(dict.fromkeys([*_BUILT_IN, *_FIGURES]))


def find_figure(name: Any) -> Definition:
    """The figure of this name, or one made for the result of an analysis."""
    if not isinstance(name, str):
        from rocviz.figures.data.results import result_figure  # named figures need none of the analyses

        return result_figure(name)
    if name in _BUILT_IN and name not in _FIGURES:
        import_module(f"{__name__}.lesson.{name.replace('-', '_')}")
    if name not in _FIGURES:
        raise unknown("figure", name, figure_names())
    return _FIGURES[name]
