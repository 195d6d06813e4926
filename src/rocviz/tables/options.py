"""Each option of reading and analysing a file, declared once for the command, the upload form and Python.

`READING` holds the keywords of `open_table`, and `OPTIONS[kind]` those of `analyse`. `Option.read` checks a value
as any of the three gives it, and both functions call it, so a form can pass its entries on as they come.

Refusals and notes name options in the words of whoever reads them: give `open_table` the `wording` `as_keyword`
(the default), `as_flag` or `as_label`. Where options would get past a refusal it is a `Refusal`, whose `fix` holds
them; only the command line turns that into a command to paste. A `Refusal` from `open_table` also has the
workbook's `sheets`, so a form can offer `READING` although it has no table to show.

This module imports nothing heavy, because `rocviz --help` loads it.
"""

import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rocviz.errors import InputError, unknown

Takes: TypeAlias = Literal["column", "columns", "text", "texts", "number", "numbers", "switch", "choice"]
Wording: TypeAlias = Callable[["Option", Any], str]
"""Names an option in a message, with a value unless that is None."""


class Refusal(InputError):
    """A refusal with a way past. `fix` holds the options to add or change; None takes one away."""

    def __init__(self, message: str, **fix: Any) -> None:
        super().__init__(message)
        self.fix = fix
        self.sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    """One option. "columns" and "texts" are lists, whose flag is repeated; "numbers" are written as in 0.5,2."""

    name: str  # the Python keyword
    label: str  # in the form
    help: str
    takes: Takes = "column"
    metavar: str = "COL"
    choices: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return "--" + self.name.rstrip("_").replace("_", "-")

    @property
    def repeats(self) -> bool:
        return self.takes in ("columns", "texts")

    def read(self, value: Any, wording: Wording | None = None) -> Any:
        """The value, checked and converted. An empty entry, or a switch that is off, is None."""
        if value is None or (isinstance(value, str | list | tuple) and not value):
            return None
        try:
            return self._convert(value)
        except (TypeError, ValueError, KeyError, OverflowError):
            wanted = {"number": "a number", "numbers": "two numbers, as in 0.5,2", "switch": "true or false"}
            expected = " or ".join(filter(None, [wanted.get(self.takes), *map(repr, self.choices)]))
            raise InputError(f"{(wording or as_keyword)(self, None)} must be {expected}, not {value!r:.40}.") from None

    def _convert(self, value: Any) -> Any:
        match self.takes:
            case "columns" | "texts":
                several = isinstance(value, Iterable) and not isinstance(value, str)
                return [str(each) for each in (value if several else [value])]
            case "number":
                return value if value in self.choices else float(value)
            case "numbers":
                first, second = map(float, value.split(",") if isinstance(value, str) else value)
                return first, second
            case "switch":
                return {"true": True, "on": True, "1": True, "false": None, "0": None}[str(value).lower()]
            case "choice":
                return self.choices[self.choices.index(value)]
        return str(value)


def as_keyword(option: Option, value: Any = None) -> str:
    """An option as Python spells it."""
    return f"{option.name}={'...' if value is None else repr(value)}"


def as_flag(option: Option, value: Any = None) -> str:
    """An option as it is typed on the command line."""
    if value is None or option.takes == "switch":
        return option.flag
    values = value if isinstance(value, list | tuple) else [value]
    return " ".join(f"{option.flag} {quoted(str(each))}" for each in values)


def quoted(word: str) -> str:
    """A word as this system's shell needs it."""
    safe = shlex.quote(word)
    return '"' + word.replace('"', '""') + '"' if os.name == "nt" and safe != word else safe


def as_label(option: Option, value: Any = None) -> str:
    """An option as the form labels it."""
    if value is None or option.takes == "switch":
        return f"“{option.label}”"
    return f"“{option.label}: {', '.join(value) if isinstance(value, list) else value}”"


def mention(options: Iterable[Option], wording: Wording) -> Callable[..., str]:
    """A function that words one of these options, given its name and perhaps a value."""
    known = {option.name: option for option in options}
    return lambda name, value=None: wording(known[name], value)


def checked(options: Iterable[Option], given: Mapping[str, Any], wording: Wording) -> dict[str, Any]:
    """The given values as their options read them. An unknown name is refused."""
    known = {option.name: option for option in options}
    for name in given.keys() - known.keys():
        raise unknown("option", name, known)
    return {name: known[name].read(value, wording) for name, value in given.items()}


READING = (
    Option("sheet", "Sheet", "A workbook's sheet; by default the first with a table.", "text", "NAME"),
    Option("header_row", "Header row", "The row with the columns' names, or 0 if there is none.", "number", "N"),
    Option("rows", "Rows of data", "The rows that hold the data, as in 4- or 2-31.", "text", "A-B"),
    Option(
        "row_names", "Row names", "Whether rows start with a name that the header lacks.", "choice", "", ("yes", "no")
    ),
    Option("decimal", "Decimal mark", "The decimal mark, if 1,234 is ambiguous.", "choice", "", (".", ",")),
)

_EVIDENT = "unless 0/1, -1/1, true/false or yes/no"
_POSITIVE = Option("positive", "Positive label", f"The positive label, {_EVIDENT}.", "text", "VALUE")
_LOWER = Option("lower_is_positive", "Lower is positive", "Lower values mean positive.", "switch")
_ITEM = Option("item", "Items", "Analyse each item by itself. Repeat it for each combination.", "columns")
_ROWS = (
    Option("where", "Keep rows where", "Keep only these rows; != leaves them out. Repeatable.", "texts", "COL=VALUE"),
    Option("missing", "Missing values", "One more spelling of a missing value. Repeatable.", "texts", "VALUE"),
)

OPTIONS = {
    "scores": (
        Option("label", "Class label", "The true class of each row."),
        _POSITIVE,
        Option("score", "Scores", "A score, higher for positives. Repeat it to compare several.", "columns"),
        _LOWER,
        Option("weight", "Weight", "A weight or frequency for each row."),
        *_ROWS,
    ),
    "trials": (
        Option("level", "Level", "The stimulus level."),
        Option("response", "Response", "The answer on each trial."),
        Option("positive", "Response that is yes", f"The answer that means yes, {_EVIDENT}.", "text", "VALUE"),
        Option("successes", "Yes count", "The number of yes answers, in place of a response."),
        Option("total", "Out of", "The number of trials that those are out of."),
        _ITEM,
        Option("class_", "Class of the item", "Each item's class, one of two; adds the diagnostics."),
        Option("positive_class", "Positive class", f"The positive class, {_EVIDENT}.", "text", "VALUE"),
        Option("guess", "Guess rate", "The fixed guess rate; by default 0.", "number", "P"),
        Option("lapse", "Lapse rate", "The lapse rate, or free to fit it; by default 0.", "number", "P", ("free",)),
        Option("link", "Curve", "The curve's shape; by default probit.", "choice", "", ("probit", "logit", "weibull")),
        Option("log", "Log levels", "Fit the curve to the logarithms of the levels, as weibull always does.", "switch"),
        Option("at", "Level at share", "Also give the level at which the curve reaches this share.", "number", "P"),
        Option("tau_levels", "Levels for tau", "The two levels that tau compares.", "numbers", "A,B"),
        *_ROWS,
    ),
    "ratings": (
        Option("rating", "Rating", "The category; higher is surer of signal."),
        Option("noise", "Noise count", "How many noise trials got it."),
        Option("signal", "Signal count", "How many signal trials got it."),
        Option("label", "Class label", "With one row a trial, its true class, in place of the counts."),
        Option("response", "Response", "With one row a trial, the answer in which the rating is the confidence."),
        _POSITIVE,
        _LOWER,
        _ITEM,
        *_ROWS,
    ),
}
