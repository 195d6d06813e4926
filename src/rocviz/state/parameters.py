"""The kinds of parameter. Each checks its values, reads them from text and describes itself to the browser."""

import math
import numbers
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import param
from param.parameterized import Undefined

from rocviz.core.arrays import Array
from rocviz.errors import InputError
from rocviz.languages.message import Message

NUMERAL = r"[\t-\r ]*[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?[\t-\r ]*"
"""A number in a link or on the command line. The browser is handed this pattern, so it must mean the same there."""

Bounds = tuple[float | None, float | None]


def _written(bound: Any) -> Decimal:
    """A bound as a reader would type it, with no exponent."""
    return Decimal(np.format_float_positional(bound, precision=12, fractional=False, trim="-"))


def _is_finite(value: Any) -> bool:
    try:
        return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


def _int_if_whole(value: Any) -> Any:
    return int(value) if _is_finite(value) and value == math.floor(value) and abs(value) < 2**53 else value


def _whole_bounds(bounds: Any) -> Any:
    if bounds is None or bounds is Undefined:
        return bounds
    low, high = bounds
    return (
        None if low is None or math.isinf(low) else math.ceil(low),
        None if high is None or math.isinf(high) else math.floor(high),
    )


class Checked(param.Parameter):
    """A parameter that refuses a bad value with a message saying what it takes."""

    __slots__ = ()

    def expects(self) -> str:
        """What the parameter takes, to follow "must be"."""
        raise NotImplementedError

    def accepts(self, value: Any) -> bool:
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The value written in `text`. Text that holds none is returned, to be refused by `check`."""
        return text

    def plain(self, value: Any) -> Any:
        """An accepted value as JSON holds it."""
        return value

    def as_input(self, value: Any) -> Any:
        """An accepted value as a figure's function gets it."""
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
    """A parameter of a `State` that holds a finite number.

    Parameters
    ----------
    default : float
        The opening value.
    bounds : tuple of (float or None), optional
        The lowest and highest value that is accepted.
    softbounds : tuple of (float or None), optional
        The ends of its slider. By default they are `bounds`.
    step : float, optional
        The step of its slider and of the arrow keys: by default 0.01, or 1 if `whole`.
    log : bool, default False
        Space the slider logarithmically.
    whole : bool, default False
        Accept whole numbers only. The parameter is then a `param.Integer`.
    **settings
        Other keywords of `param.Number`, such as `label` and `doc`.

    See Also
    --------
    Switch : A parameter that is true or false.
    State : The class that holds parameters.

    Examples
    --------
    >>> import rocviz
    >>> class Screening(rocviz.State):
    ...     prevalence = rocviz.Number(0.01, bounds=(1e-6, 1), softbounds=(0.001, 0.5), log=True)
    >>> Screening(prevalence=0.2).prevalence
    0.2
    """

    __slots__ = ("log", "whole")

    def __new__(cls, *_: Any, whole: bool = False, **__: Any) -> "Number":
        return super().__new__(_WholeNumber if whole and cls is Number else cls)

    def __init__(
        self,
        default: float,
        *,
        bounds: Any = Undefined,
        softbounds: Any = Undefined,
        step: float | None = None,
        log: bool = False,
        whole: bool = False,
        **settings: Any,
    ) -> None:
        self.log, self.whole = log, whole
        step = step or (1 if whole else 0.01)
        if whole:  # Panel's integer widgets take nothing but ints
            default, step = _int_if_whole(default), math.ceil(step)
            bounds, softbounds = _whole_bounds(bounds), _whole_bounds(softbounds)
        param.Number.__init__(self, default, bounds=bounds, softbounds=softbounds, step=step, **settings)

    def _limits(self) -> Bounds:
        """The lowest and highest value that is accepted, which lie inside a bound that is not inclusive."""

        def limit(bound: float | None, inclusive: bool, inward: int) -> float | None:
            if bound is None or math.isinf(bound):
                return None
            return bound if inclusive else bound + inward if self.whole else math.nextafter(bound, inward * math.inf)

        (low, high), (with_low, with_high) = self.bounds or (None, None), self.inclusive_bounds
        return limit(low, with_low, 1), limit(high, with_high, -1)

    def expects(self) -> str:
        low, high = self.bounds or (None, None)
        if low is None and high is None:
            return Message("a finite whole number") if self.whole else Message("a finite number")
        noun = Message("a whole number") if self.whole else Message("a number")
        if low is None:
            text = Message("{number} up to {high:f}", number=noun, high=_written(high))
        elif high is None:
            text = Message("{number} from {low:f} up", number=noun, low=_written(low))
        else:
            text = Message("{number} from {low:f} to {high:f}", number=noun, low=_written(low), high=_written(high))
        ends = zip((low, high), self.inclusive_bounds, strict=True)
        match [_written(end) for end, inclusive in ends if end is not None and not inclusive]:
            case [end]:
                return Message("{range} (other than {end:f})", range=text, end=end)
            case [first, last]:
                return Message("{range} (other than {low:f} and {high:f})", range=text, low=first, high=last)
        return text

    def accepts(self, value: Any) -> bool:
        if not _is_finite(value):
            return False
        low, high = self._limits()
        within = (low is None or value >= low) and (high is None or value <= high)
        return within and (not self.whole or value == math.floor(value))

    def parse(self, text: str) -> Any:
        return float(text) if re.fullmatch(NUMERAL, text) else text

    def plain(self, value: Any) -> Any:
        return _int_if_whole(float(value)) if self.whole else float(value)

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "kind": "number", "bounds": self._limits(), "whole": self.whole}


class _WholeNumber(Number, param.Integer):
    """What `Number(whole=True)` makes, since Panel picks a widget by the parameter's class."""

    __slots__ = ()

    def __set__(self, state: Any, value: Any) -> None:
        super().__set__(state, _int_if_whole(value))


class Numbers(Checked):
    """A fixed count of numbers that share their bounds. In text they are separated by commas."""

    __slots__ = ("each", "size")

    def __init__(self, default: Iterable[float], *, each: Number, **settings: Any) -> None:
        default = tuple(default)
        self.each, self.size = each, len(default)
        super().__init__(default, **settings)

    def expects(self) -> str:
        return Message("{count} values, each {expects}", count=self.size, expects=self.each.expects())

    def accepts(self, value: Any) -> bool:
        listed = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1)
        return listed and self.holds(len(value)) and all(map(self.each.accepts, value))

    def holds(self, count: int) -> bool:
        return count == self.size

    def parse(self, text: str) -> Any:
        return [self.each.parse(part) for part in text.split(",")]

    def plain(self, value: Any) -> Any:
        return [self.each.plain(part) for part in value]

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "each": self.each.rule(), "size": self.size}


class Rows(Numbers):
    """Up to `most` rows of `width` numbers, end to end."""

    __slots__ = ("width",)

    def __init__(self, *, each: Number, width: int, most: int, **settings: Any) -> None:
        self.width = width
        super().__init__((), each=each, **settings)
        self.size = width * most

    def expects(self) -> str:
        return f"up to {self.size // self.width} rows of {self.width} values, each {self.each.expects()}"

    def holds(self, count: int) -> bool:
        return count == 0 or (count <= self.size and count % self.width == 0)

    def parse(self, text: str) -> Any:
        return super().parse(text) if text else []

    def as_input(self, value: Any) -> Any:
        """Filled up with NaN, since a traced array has one size."""
        return value if len(value) == self.size else np.append(value, np.full(self.size - len(value), np.nan))

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "width": self.width}


class Switch(Checked, param.Boolean):
    """A parameter of a `State` that is true or false.

    Parameters
    ----------
    default : bool, default False
        The opening value.
    **settings
        Other keywords of `param.Boolean`, such as `label` and `doc`.

    See Also
    --------
    Number : A parameter that holds a number.
    State : The class that holds parameters.

    Examples
    --------
    >>> import rocviz
    >>> class Jury(rocviz.State):
    ...     unanimous = rocviz.Switch(False, label="all must agree")
    >>> Jury(unanimous=True).unanimous
    True
    """

    __slots__ = ()

    def expects(self) -> str:
        return Message("true or false")

    def accepts(self, value: Any) -> bool:
        return isinstance(value, bool)

    def parse(self, text: str) -> Any:
        return {"true": True, "false": False}.get(text.lower(), text)


class Invariant(NamedTuple):
    """A value that stays as it was when a choice changes, in Python and in the browser's menu alike."""

    value: Callable[[Any], Array]
    """state → the value."""
    moves: str
    """The parameter that is moved to keep it."""
    solve: Callable[[Any, Array], Array]
    """(state, value) → the setting of that parameter that gives the value."""


class Choice(Checked, param.Selector):
    """One of some names. They are looked up at each use, so names registered later count."""

    __slots__ = ("keeps", "options")

    def __init__(
        self, default: str, *, options: Callable[[], Iterable[str]], keeps: Invariant | None = None, **settings: Any
    ) -> None:
        self.keeps = keeps
        param.Selector.__init__(self, default=default, objects=list(options()), **settings)
        self.options = options

    @property
    def objects(self) -> list[str]:
        return list(self.options())

    @objects.setter
    def objects(self, names: Any) -> None:
        vars(param.Selector)["objects"].__set__(self, names)
        self.options = lambda: names

    def get_range(self) -> dict[str, Any]:
        return {name: name for name in self.options()}

    def expects(self) -> str:
        return Message("one of {names}", names=", ".join(self.options()))

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.options()

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "options": list(self.options())}


class Text(Checked, param.String):
    """A line of the author's own words. It is always shown as typed."""

    __slots__ = ()
    LONGEST = 120

    def expects(self) -> str:
        return Message("text of at most {count} characters", count=self.LONGEST)

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and len(value) <= self.LONGEST and not re.search("[\ud800-\udfff]", value)

    def rule(self) -> dict[str, Any]:
        return {**super().rule(), "longest": self.LONGEST}


def as_checked(parameter: param.Parameter) -> Checked:
    """A parameter of rocviz's as it is, and one of param's own as the kind that means the same."""
    if isinstance(parameter, Checked):
        return parameter
    plain: Any = parameter
    shared = {"label": plain.label, "doc": plain.doc}
    kind: Checked | None = None
    if plain.constant or plain.default is None:
        pass
    elif isinstance(plain, param.Number) and _is_finite(plain.default):
        limits = {name: getattr(plain, name) for name in ("bounds", "softbounds", "inclusive_bounds", "step")}
        kind = Number(plain.default, whole=isinstance(plain, param.Integer), **limits, **shared)
    elif isinstance(plain, param.Boolean) and not isinstance(plain, param.Event):
        kind = Switch(plain.default, **shared)
    elif isinstance(plain, param.Selector) and all(isinstance(x, str) for x in [plain.default, *plain.objects]):
        kind = Choice(plain.default, options=lambda: plain.objects, **shared)
    if kind is None:
        raise InputError(
            f"The param.{type(plain).__name__} {plain.name!r} cannot go to the browser. A state's parameters are "
            "numbers, booleans and selectors of strings, each with a default and not constant. "
            "Keep anything else in an ordinary attribute."
        )
    kind.name = plain.name
    return kind
