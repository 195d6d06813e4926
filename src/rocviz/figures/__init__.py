"""The figures, looked up by name."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from keyword import iskeyword
from typing import Any, TypeVar

from rocviz.errors import InputError, unknown
from rocviz.plotting.definition import Definition
from rocviz.state.base import State
from rocviz.state.links import PAGE, check_name

Draw = TypeVar("Draw", bound=Callable[..., None])

_BUILT_IN = (
    "criterion",
    "counts",
    "piles",
    "staircase",
    "forced-choice",
    "sampling",
    "confusion",
    "precision-recall",
    "screening",
    "costs",
    "calibration",
    "zroc",
    "one-observer",
    "psychometric",
    "saturation",
    "observer",
    "class",
)
_FIGURES: dict[str, Definition] = {}


def add_figure(name: str, state: type[State], title: str, **opening: Any) -> Callable[[Draw], Draw]:
    """Register the decorated function `draw(fig, m)` as a figure.

    `fig` is the `Figure` to draw on, and `m` has the parameters and attributes of the state. The function is
    traced to JavaScript, so it is written in NumPy with no `if` on a live number.

    Parameters
    ----------
    name : str
        The figure's name in `rocviz.figure`, in commands and in links: a-z, 0-9 and hyphens.
    state : type of State
        The class whose parameters the figure shows.
    title : str
        The heading of its page.
    **opening
        The parameters that open at other values than their defaults.

    Returns
    -------
    callable
        A decorator, which returns the function unchanged.

    See Also
    --------
    Figure : What the function draws on.
    State : The base of a state of your own.
    add_family : Add a distribution to the existing figures.

    Examples
    --------
    >>> import rocviz
    >>> @rocviz.add_figure("area", rocviz.Detection, "The area alone", d_prime=2)
    ... def area(fig, m):
    ...     fig.readout("auc", m.auc, "area under the ROC")
    ...     fig.slider("d_prime")
    """
    check_name("A figure's name", name, reserved=PAGE)
    if not (isinstance(state, type) and issubclass(state, State)):
        raise InputError(f"A figure's state must be a subclass of rocviz.State, not {state!r:.60}.")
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

        return replace(result_figure(name), of_data=True)
    if name in _BUILT_IN and name not in _FIGURES:
        import_module(f"{__name__}.lesson.{name.replace('-', '_')}{'_' * iskeyword(name)}")
    if name not in _FIGURES:
        raise unknown("figure", name, figure_names())
    return _FIGURES[name]
