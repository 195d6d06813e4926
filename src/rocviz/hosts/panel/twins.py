"""The Python twins of all that a reader can change in one figure."""

from dataclasses import dataclass, replace
from typing import Any

from rocviz.hosts.panel.bridge import is_from_browser
from rocviz.plotting.placement import Placement
from rocviz.plotting.steps import changes_between
from rocviz.state.base import State
from rocviz.state.display import Display
from rocviz.state.links import PAGE, PIN, SHOWING
from rocviz.state.showing import pin_class


@dataclass(eq=False)
class Twins:
    """`opening` is the placement that they start from."""

    opening: Placement
    state: State
    display: Display

    def __post_init__(self) -> None:
        self.pin = pin_class(self.opening.definition.state).holding(self.opening.pin_values())
        self.showing = self.opening.showing(**self.opening.showing_values())
        self.showing.param.watch(self._take_step, "step")

    def by_id(self) -> dict[str, State]:
        id = self.opening.id
        return {id: self.state, f"{id}.{PIN}": self.pin, f"{id}.{SHOWING}": self.showing, PAGE: self.display}

    def now(self) -> Placement:
        pin = self.pin.values()
        on = pin.pop("on")
        return replace(self.opening, values=self.state.values(), pin=pin if on else None, **self.showing.values())

    def _take_step(self, event: Any) -> None:
        """A browser that takes a step sends the step's values itself."""
        if not is_from_browser(self.showing):
            for part, values in changes_between(self.opening.steps, event.old, event.new).items():
                getattr(self, part).param.update(values)
