"""Turn the columns that a caller hands over into checked arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocviz.errors import InputError
from rocviz.languages.message import Message

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
NanPolicy: TypeAlias = Literal["raise", "omit"]

EXACT_INTEGERS = 2**53  # a double holds every whole number up to here
MAX_ITEMS = 10_000


class CellError(InputError):
    """A refusal of one value. Its parts let a file reader report the row in place of the position."""

    def __init__(self, column: str, position: int, problem: str) -> None:
        super().__init__(column, position, problem)
        self.column, self.position, self.problem = column, position, problem

    def __str__(self) -> str:
        return f"Position {self.position} of {self.column!r}: {self.problem}"


@dataclass(frozen=True, eq=False)
class Numbers:
    """A named column of doubles. NaN marks a missing value."""

    name: str
    values: Floats

    @property
    def missing(self) -> Flags:
        return np.isnan(self.values)

    def refuse(self, wrong: Flags, problem: str) -> None:
        """Refuse the first value that `wrong` marks. `problem` completes "<value> ..."."""
        if wrong.any():
            position = int(wrong.argmax())
            raise CellError(self.name, position, f"{self.values[position]:.15g} {problem}.")


@dataclass(frozen=True, eq=False)
class Categories:
    """A named column of labels, as positions in `levels`. The code -1 marks a missing value."""

    name: str
    codes: NDArray[np.signedinteger[Any]]
    levels: Sequence[Any]

    @property
    def missing(self) -> Flags:
        return self.codes < 0

    def take(self, rows: Flags | slice) -> "Categories":
        """These rows alone, without the levels that only other rows used."""
        if isinstance(rows, slice):
            return self
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.levels)) > 0
        levels = [level for level, is_used in zip(self.levels, used, strict=True) if is_used]
        return Categories(self.name, codes if used.all() else (used.cumsum() - 1)[codes], levels)


def numbers(column: Any, role: str) -> Numbers:
    """Read a list, an array or a pandas or Polars column as doubles."""
    if isinstance(column, Numbers):
        return column
    name, array = _name(column, role), _array(column, role)
    if array.dtype.kind in "OUS":
        values = np.array([_number(value, name, i) for i, value in enumerate(array.tolist())], dtype=float)
    elif array.dtype.kind in "biuf":
        values = array.astype(float, copy=False)
    else:
        raise InputError(f"{name!r} must hold real numbers, not {array.dtype}.")
    if array.dtype.kind != "f":
        large = np.abs(values) >= EXACT_INTEGERS
        if large.any() and len(set(array[large].tolist())) > len(np.unique(values[large])):
            raise precision_loss(name)
    return Numbers(name, values)


def counts(column: Any, role: str) -> Numbers:
    """Read a column of whole numbers from zero up."""
    read = numbers(column, role)
    read.refuse(read.values < 0, "is a negative count")
    read.refuse(read.values > EXACT_INTEGERS, "is too large for a count")
    read.refuse(read.values > np.floor(read.values), "is not a whole number; give counts, not proportions")
    return read


def finite(column: Any, role: str) -> Numbers:
    """Read a column of numbers with no infinities."""
    read = numbers(column, role)
    read.refuse(np.isinf(read.values), "is infinite; only a score may be")
    return read


def categories(column: Any, role: str) -> Categories:
    """Read a column of labels of any type. Levels come in order of first appearance."""
    if isinstance(column, Categories):
        return column
    name, array = _name(column, role), _array(column, role)
    if array.dtype.kind in "biuf" and len(array):
        # Two classes are the usual case, and comparing finds them far faster than sorting.
        other = array != array[0]
        second = array[other.argmax()]
        if np.count_nonzero(array == second) == np.count_nonzero(other) and not np.isnan(array[0]):
            return Categories(name, other.view(np.int8), [array[0].item(), second.item()])

    # Rows of one item tend to be adjacent, so look each run up once.
    starts = np.arange(len(array)) if array.dtype.kind == "O" else run_starts(array)
    heads = (array[starts].astype(str) if array.dtype.kind in "Mm" else array[starts]).tolist()
    try:
        levels = [level for level in dict.fromkeys(heads) if not _is_missing(level)]
    except TypeError as error:
        raise InputError(f"{name!r} must hold one label a row: {error}.") from error
    code = {level: i for i, level in enumerate(levels)}
    codes = np.array([code.get(head, -1) for head in heads], dtype=np.intp)
    return Categories(name, codes.repeat(np.diff(starts, append=len(array))), levels)


def item_codes(items: Categories | None, rows: Flags | slice, length: int) -> tuple[Indices, tuple[str, ...]]:
    """The item of each kept row, and the items' names. With no column there is one item, "all"."""
    if items is None:
        return np.zeros(length, dtype=np.intp), (Message("all"),)
    if len(items.levels) > MAX_ITEMS:
        raise InputError(f"{items.name!r} names {len(items.levels):,} items; the limit is {MAX_ITEMS:,}.")
    names = tuple(str(level) for level in items.levels)
    if len(set(names)) < len(names):
        raise InputError(f"{items.name!r} mixes numbers and text that read the same, such as 1 and '1'.")
    return items.codes[rows].astype(np.intp, copy=False), names


def complete_rows(columns: Sequence[Numbers | Categories | None], nan_policy: NanPolicy) -> tuple[Flags | slice, int]:
    """An index of the rows that miss no value, and the number of the others."""
    if nan_policy not in ("raise", "omit"):
        raise InputError(f"nan_policy must be 'raise' or 'omit', not {nan_policy!r}.")
    gaps = [(column.name, column.missing) for column in columns if column is not None]
    first, length = gaps[0][0], len(gaps[0][1])
    for name, missing in gaps:
        if len(missing) != length:
            raise InputError(f"{first!r} has {length} values but {name!r} has {len(missing)}.")
    if length == 0:
        raise InputError("There are no rows of data.")
    gaps = [(name, missing) for name, missing in gaps if missing.any()]
    if not gaps:
        return slice(None), 0
    if nan_policy == "raise":
        name, missing = gaps[0]
        problem = "the value is missing (NaN). Pass nan_policy='omit' to drop such rows."
        raise CellError(name, int(missing.argmax()), problem)
    keep = ~np.logical_or.reduce([missing for _, missing in gaps])
    if not keep.any():
        raise InputError(f"Every row has a missing value in {listed([name for name, _ in gaps])}.")
    return keep, length - int(np.count_nonzero(keep))


def oriented(values: Any, lower_is_positive: bool) -> Any:
    """The values, negated if lower is positive. Subtracting from zero never gives -0."""
    return np.subtract(0.0, values) if lower_is_positive else values


def run_starts(values: NDArray[Any]) -> Indices:
    """The position at which each run of equal neighbours begins."""
    begins = np.ones(len(values), dtype=bool)
    begins[1:] = values[1:] != values[:-1]
    return np.flatnonzero(begins)


def listed(values: Sequence[Any], limit: int = 8) -> str:
    """Values for a message, quoted so that control characters stay text."""
    shown = ", ".join(repr(value[:60] if isinstance(value, str) else value) for value in values[:limit])
    return (
        Message("{names} and {count:,} more", names=shown, count=len(values) - limit) if len(values) > limit else shown
    )


def precision_loss(name: str) -> InputError:
    """The refusal of distinct whole numbers that would tie as doubles."""
    return InputError(
        f"{name!r} holds whole numbers too large for double precision: different ones would round to the "
        "same value and tie. Subtract a common offset first."
    )


def _name(column: Any, role: str) -> str:
    name = getattr(column, "name", None)
    return name if isinstance(name, str) and name else Message(role)


def _array(column: Any, role: str) -> NDArray[Any]:
    if type(column) is not np.ndarray and isinstance(column, np.ma.MaskedArray):
        column = column.tolist()  # masked values become None
    try:
        array = np.asarray(column)
    except ValueError as error:
        raise InputError(f"{role!r} must be one column of values.") from error
    if array.dtype.kind == "U" and isinstance(column, list | tuple):
        array = np.array(column, dtype=object)  # or a NaN among text would become the label "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(f"{role!r} must be one column of values, not an array of shape {array.shape}.")
    return array


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA refuses to be true or false
        return True


def _number(value: Any, name: str, position: int) -> float:
    try:
        if not isinstance(value, str | bytes):
            return np.nan if _is_missing(value) else float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise CellError(name, position, f"{listed([value])} is not a number.")
