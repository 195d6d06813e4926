"""The names by which a figure's parts are hidden. A part has several, and is hidden when any of them is."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from rocviz.errors import InputError

Names = tuple[str, ...]


def as_name(text: str) -> str:
    """Text as a name that a list can hold.

    >>> as_name("{tpr}, by dose")
    'tpr-by-dose'
    """
    return re.sub(r"[^\w-]+", "-", text).strip("-") or "part"


def check_name(name: str) -> str:
    if not isinstance(name, str) or name != as_name(name):
        raise InputError(f"A name goes in links and lists: use letters, digits, hyphens and underscores. Got {name!r}.")
    return name


def is_hidden(names: Iterable[str], hide: Collection[str]) -> bool:
    """A stand-in has a name like `!a|b`, which hides it unless a or b is hidden. `controls/showing.js` reads the same.

    >>> is_hidden(["!a|b"], []), is_hidden(["!a|b"], ["b"]), is_hidden(["c", "!a|b"], ["b", "c"])
    (True, False, True)
    """
    return any(not is_hidden(name[1:].split("|"), hide) if name[0] == "!" else name in hide for name in names)


class Layers:
    """Hands out names while a figure is drawn, and remembers them."""

    def __init__(self) -> None:
        self.open: Names = ()
        self.replaced: Names = ()
        """The layers that new parts stand in for."""
        self.listed: dict[str, bool] = {}
        """Every name, and whether the teaching menu lists it."""
        self._counts: Counter[str] = Counter()

    @contextmanager
    def inside(self, names: Names) -> Iterator[None]:
        outer = self.open
        self.open += tuple(map(check_name, names))
        try:
            yield
        finally:
            self.open = outer

    @contextmanager
    def instead_of(self, names: Names) -> Iterator[None]:
        outer = self.replaced
        self.replaced += tuple(map(check_name, names))
        try:
            yield
        finally:
            self.replaced = outer

    def numbered(self, name: str) -> str:
        """A default name, with a number from its second use on."""
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name}-{self._counts[name]}"

    def names(self, *listed: str, unlisted: Names = ()) -> Names:
        """The names of a new part: those of the open layers, and its own."""
        self.listed |= dict.fromkeys((*self.open, *listed), True)
        self.listed |= {name: False for name in unlisted if name not in self.listed}
        stand_in = ["!" + "|".join(self.replaced)] if self.replaced else []
        return tuple(dict.fromkeys((*self.open, *listed, *unlisted, *stand_in)))
