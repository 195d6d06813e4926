"""The kinds of parameter. Each checks its values, reads them from text and describes itself to the browser."""

import math
import numbers
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import param

from rocviz.errors import InputError

NUMERAL = r"[\t-\r ]*[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?[\t-\r ]*"
"""A number in a link or on the command line. The browser is handed this pattern, so it must mean the same there."""


def _is_finite(value: Any) -> bool:
    try:
        return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


class Checked(param.Parameter):
    """A parameter that refuses a bad value with a message saying what it takes."""

    __slots__ = ()

    def expects(self) -> str:
        """What the parameter takes, to follow "must be"."""
        raise NotImplementedError

    def accepts(self, value: Any) -> bool:
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The value that `text` spells. Text that spells none is returned, to be refused by `check`."""
        return text

    def plain(self, value: Any) -> Any:
        """An accepted value as JSON holds it."""
        return value

    def rule(self) -> dict[str, Any]:
        """What the browser needs in order to check a value."""
        return {"kind": type(self).__name__.lower(), "expects": self.expects()}

    def check(self, value: Any) -> None:
        if not self.accepts(value):
            raise InputError(f"{self.name} must be {self.expects()}, not {value!r:.60}.")

    def _validate(self, val: Any) -> None:
        self.check(val)


class Number(Checked, param.Number):
    """A finite number. `softbounds` is its slider's range, and `log` spaces that slider logarithmically."""

    __slots__ = ("log", "whole")

    def __init__(self, default: float, *, log: bool = False, whole: bool = False, **settings: Any) -> None:
        self.log, self.whole = log, whole
        param.Number.__init__(self, default, **{"step": 1 if whole else 0.01, **settings})

    def expects(self) -> str:
        low, high = self.bounds or (None, None)
        noun = "whole number" if self.whole else "number"
        if low is None:
            return f"a finite {noun}" if high is None else f"a {noun} up to {high:g}"
        return f"a {noun} from {low:g} " + ("up" if high is None else f"to {high:g}")

    def accepts(self, value: Any) -> bool:
        if not _is_finite(value):
            return False
        low, high = self.bounds or (None, None)
        within = (low is None or value >= low) and (high is None or value <= high)
        return within and (not self.whole or value == math.floor(value))

    def parse(self, text: str) -> Any:
        return float(text) if re.fullmatch(NUMERAL, text) else text

    def plain(self, value: Any) -> Any:
        return int(value) if self.whole and abs(value) < 2**53 else float(value)

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "bounds": self.bounds or (None, None), "whole": self.whole}


class Numbers(Checked):
    """A fixed count of numbers that share their bounds. In text they are separated by commas."""

    __slots__ = ("each", "size")

    def __init__(self, default: Iterable[float], *, each: Number, **settings: Any) -> None:
        default = tuple(default)
        self.each, self.size = each, len(default)
        super().__init__(default, **settings)

    def expects(self) -> str:
        return f"{self.size} values, each {self.each.expects()}"

    def accepts(self, value: Any) -> bool:
        listed = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1)
        return listed and len(value) == self.size and all(map(self.each.accepts, value))

    def parse(self, text: str) -> Any:
        return [self.each.parse(part) for part in text.split(",")]

    def plain(self, value: Any) -> Any:
        return [self.each.plain(part) for part in value]

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "each": self.each.rule(), "size": self.size}


class Switch(Checked, param.Boolean):
    """True or false."""

    __slots__ = ()

    def expects(self) -> str:
        return "true or false"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, bool)

    def parse(self, text: str) -> Any:
        return {"true": True, "false": False}.get(text.lower(), text)


class Choice(Checked, param.String):
    """One of some names. They are looked up at each use, so names registered later count."""

    __slots__ = ("options",)

    def __init__(self, default: str, *, options: Callable[[], Iterable[str]], **settings: Any) -> None:
        self.options = options
        param.String.__init__(self, default, **settings)

    def expects(self) -> str:
        return f"one of {', '.join(self.options())}"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.options()

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "options": list(self.options())}


class Text(Checked, param.String):
    """A line of the author's own words. It is always shown as typed."""

    __slots__ = ()
    LONGEST = 120

    def expects(self) -> str:
        return f"text of at most {self.LONGEST} characters"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and len(value) <= self.LONGEST and not re.search("[\ud800-\udfff]", value)

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "longest": self.LONGEST}
