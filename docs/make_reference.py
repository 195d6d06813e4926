"""Writes figures.md from the figures and their `param` classes: python -m docs.make_reference"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rocviz.core.families import FAMILIES
from rocviz.figures import figure_names, find_figure
from rocviz.plotting.definition import Definition
from rocviz.plotting.placement import Placement
from rocviz.state.base import State
from rocviz.state.display import Display

PAGE = Path(__file__).with_name("figures.md")

_OPENING = """# Figures and their parameters

<!-- Written by make_reference.py. Change the classes, then run `make docs`. -->

A parameter has one name everywhere: in Python, in `--set NAME=VALUE`, and in a link. `rocviz values` prints a
figure's readouts, with `null` for an undefined one and `"inf"` or `"-inf"` for an infinite one.

```sh
rocviz values criterion --set d_prime=2 --set criterion=1
```

Every handle follows a mouse, a finger and the keyboard. Arrows step it, Shift makes the step ten times as long, and
Home and End go to its ends. Pressing a mouse anywhere in a plot moves that plot's first handle there. A figure
honours all of its class's parameters, and names any that is off its default and has no control in sight.
"""


def _codes(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in names) or "none"


def _spelt(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return ",".join(f"{part:g}" if isinstance(part, float) else str(part).lower() for part in parts)


def _figure(definition: Definition) -> Iterator[str]:
    placement = Placement(definition, definition.name, definition.new_state().values())
    figure, state = placement.figure, definition.state.__name__
    handles = [handle.attributes["name"] for plot in figure.plots for handle in plot.handles]
    opening = "".join(f", opening with `{name}={_spelt(value)}`" for name, value in definition.opening.items())
    yield f"\n### `{definition.name}`: {definition.title}\n"
    yield f"- State: [`{state}`](#{state.lower()}){opening}"
    yield f"- Handles: {_codes(handles)}"
    yield f"- Controls: {_codes(placement.control_names)}"
    layers = [name for name, listed in figure.layers.listed.items() if listed and name not in figure.readouts]
    plots = [plot.name for plot in figure.plots]
    yield f"- Plots: {_codes(plots)}"
    yield f"- Layers: {_codes(name for name in layers if name not in plots)}"
    yield f"- Readouts: {_codes(figure.readouts)}"


def _state(state: type[State]) -> Iterator[str]:
    yield f"\n### {state.__name__}\n\n{(state.__doc__ or '').splitlines()[0]}\n"
    yield "| Parameter | Default | Takes | Meaning |\n|---|---|---|---|"
    for name, default in state().values().items():
        kind = state.kind(name)
        yield f"| `{name}` | {_spelt(default)} | {kind.expects()} | {kind.doc} |"
    if derived := [name for name, member in vars(state).items() if isinstance(member, property)]:
        yield f"\nAttributes that follow: {_codes(derived)}."


def reference() -> str:
    definitions = [find_figure(name) for name in figure_names()]
    lines = [_OPENING, "## Figures"]
    for definition in definitions:
        lines += _figure(definition)
    lines.append("\n## States")
    for state in [*dict.fromkeys(definition.state for definition in definitions), Display]:
        lines += _state(state)
    lines.append("\n## Families\n\n| `family` | What `d_prime` and `sd_ratio` mean |\n|---|---|")
    usual = "s₀ is N(0, 1) and s₁ is N(`d_prime`, `sd_ratio`²)."
    lines += [f"| `{name}` | {family.meaning or usual} |" for name, family in FAMILIES.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
