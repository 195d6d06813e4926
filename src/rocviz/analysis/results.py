"""What every result offers: its JSON, its table, and the digits that its errors justify."""

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np

from rocviz.languages.message import Message

if TYPE_CHECKING:
    import pandas

Record = dict[str, Any]


class Tabular(ABC):
    """A result that can be written as JSON and as a table."""

    @abstractmethod
    def summary(self) -> Record:
        """What `as_dict` gives, with NumPy's types, NaN and infinities left as they are."""

    @abstractmethod
    def columns(self) -> Record:
        """The columns of `to_frame`, by name."""

    def as_dict(self, **options: Any) -> Record:
        """The result as the command's ``--json`` prints it.

        Parameters
        ----------
        thresholds : sequence of float, optional
            For scores only: add the confusion table at each of these.

        Returns
        -------
        dict
            Plain values only. An undefined number is None, and infinities are ``"inf"`` and ``"-inf"``.
        """
        return json_ready(self.summary(**options))

    def to_frame(self, **options: Any) -> "pandas.DataFrame":
        """The result as a table, as the command's ``--csv`` prints it. It needs pandas.

        Parameters
        ----------
        thresholds : sequence of float, optional
            For the result of `compare_scores` only: give a row for each score at each of these.

        Returns
        -------
        pandas.DataFrame
        """
        try:
            import pandas
        except ImportError as error:
            message = "to_frame() needs pandas: pip install pandas. columns() gives the same table without it."
            raise ImportError(message) from error
        return pandas.DataFrame(self.columns(**options))


class Result(Tabular):
    """The result of a whole analysis, with what a reader must know before its numbers."""

    n_dropped: int
    notes: tuple[str, ...]

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt the numbers, in words."""
        return ()

    @property
    def remedies(self) -> Record:
        """The keywords, with their values, that may answer the warnings."""
        return {}

    @property
    def remedy_flags(self) -> list[str]:
        """The remedies as a command takes them."""
        flags = {f"--{name.replace('_', '-')}": value for name, value in self.remedies.items()}
        return [flag if value is True else f"{flag} {value}" for flag, value in flags.items()]

    @property
    def left_out(self) -> tuple[str, ...]:
        """The rows that were dropped, and the notes on how a file was read."""
        one = Message("Dropped 1 row with a missing value.")
        many = Message("Dropped {count:,} rows with a missing value.", count=self.n_dropped)
        return (one if self.n_dropped == 1 else many, *self.notes) if self.n_dropped else self.notes

    def caveats(self) -> Record:
        """The keys that every result's JSON opens with."""
        return {**fields(self, "warnings"), "remedies": self.remedy_flags, **fields(self, "n_dropped notes")}


def fields(source: Any, names: str) -> Record:
    """The attributes whose names are listed, with spaces between."""
    return {name: getattr(source, name) for name in names.split()}


def as_columns(rows: list[Record]) -> Record:
    """The table of rows that have the same keys."""
    return split_intervals({name: [row[name] for row in rows] for name in rows[0]})


def split_intervals(columns: Record) -> Record:
    """Columns as lists of plain values. Each column of intervals, `x_ci95`, becomes `x_low` and `x_high`."""
    table = {}
    for name, values in columns.items():
        if name.endswith("_ci95"):
            stem = name.removesuffix("_ci95")
            table[f"{stem}_low"], table[f"{stem}_high"] = np.transpose(values).tolist()
        else:
            table[name] = [value.item() if isinstance(value, np.generic | np.ndarray) else value for value in values]
    return table


def supported(ends: Any, log: bool) -> str:
    """In words, the 95% interval of a threshold that has no estimate."""
    low, high = (format(end, format_for(ends, (ends[1] - ends[0]) / 4)) for end in ends)
    return {
        (True, True): f"The threshold is between {low} and {high} (95% interval).",
        (True, False): f"The threshold is above {low} (95% interval).",
        (False, True): f"The threshold is below {high} (95% interval).",
        (False, False): "The data set no bound on the threshold.",
    }[bool(ends[0] > (0 if log else -math.inf)), bool(ends[1] < math.inf)]


def p_value(p: float) -> str:
    return Message("p < 0.001") if p < 0.001 else Message("p = {p:.3f}", p=p)


def abridged(parts: list[str], most: int = 4) -> str:
    """The first few parts, for a repr."""
    return ", ".join(parts if len(parts) <= most else [*parts[:most], f"and {len(parts) - most:,} more"])


def as_count(value: Any) -> float:
    """An int, unless weights made the count fractional or huge."""
    return int(value) if float(value).is_integer() and value < 1e15 else float(value)


def json_ready(value: Any) -> Any:
    """What JSON can hold: None for an undefined number, and "inf" or "-inf" for an infinite one."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {name: json_ready(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [json_ready(part) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def format_for(values: Any, errors: Any, intervals: Any = None) -> str:
    """A format, such as ".2f", that shows every value as far as the second digit of its error.

    Where an end of its interval is nearer than that, the distance to it counts as the error.
    """
    if intervals is not None:
        errors = np.minimum(errors, np.min(np.abs(np.transpose(intervals) - values), axis=0))
    values, errors = np.broadcast_arrays(np.abs(np.ravel(values)), errors)
    known = np.isfinite(values) & np.isfinite(errors) & (errors > 0)
    if not known.any():
        return ".5g"
    values, last = np.maximum(values[known], errors[known]), np.floor(np.log10(errors[known])) - 1
    if last.min() >= -9 and values.max() < 1e9 and np.ptp(last) <= 1:
        return f".{max(-int(last.min()), 0)}f"
    return f".{int(min(np.max(np.floor(np.log10(values)) - last) + 1, 17))}g"
