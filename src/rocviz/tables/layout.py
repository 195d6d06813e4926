"""Find the separator, the header row and the decimal mark in the first rows of a table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median_low

from rocviz.errors import InputError
from rocviz.tables.spelling import decimal_mark, is_blank, is_missing, is_number, key, tidy

SAMPLE_ROWS = 200
MAX_COLUMNS = 5000
_TAIL = 10_000  # characters in which a row of totals is looked for
_NO_NAME = re.compile(r"\W*|\(.*\)|\[.*\]")
_SEPARATORS = "\t;|,"  # the comma last, since it also splits decimals


@dataclass(frozen=True)
class Record:
    """A row that is not empty."""

    row: int  # as a spreadsheet numbers it
    last_line: int  # later than the row, after a cell with a line break
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Record
    names: dict[str, int]  # each column's position
    width: int  # of the longest row seen
    has_title: bool
    decimal: str | None  # None where the first rows do not settle it


def records(lines: Iterable[str], separator: str, rows_above: int = 0, strict: bool = False) -> Iterator[Record]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    row = rows_above
    try:
        for row, cells in enumerate(reader, rows_above + 1):
            if not is_blank(cells):
                yield Record(row, reader.line_num, cells)
    except csv.Error as error:
        raise InputError(f"Row {row + 1} has a quotation mark left open or out of place, or a huge cell.") from error


def find_layout(lines: list[str], separators: str = _SEPARATORS) -> Layout:
    samples = {mark: list(islice(records(lines, mark), SAMPLE_ROWS)) for mark in separators}
    separator = max(samples, key=lambda mark: _fit(samples[mark]))
    sample = samples[separator]
    if not sample:
        raise InputError("The file is empty.")
    width = max(len(record.cells) for record in sample)
    if width < 2:
        raise InputError("The file has only one column. Separate columns with commas, semicolons or tabs.")
    if width > MAX_COLUMNS:
        raise InputError(f"The file has {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    at = _header(sample)
    header, body = sample[at], sample[at + 1 :]
    marks = {decimal_mark(cell) for record in body for cell in record.cells} - {None}
    decimal = marks.pop() if len(marks) == 1 else "." if separator == "," else None
    return Layout(separator, header, _names(header, body), width, at > 0, decimal)


def totals_start(text: str, body: int, separator: str) -> int:
    """Where a last row of totals begins, or else the text's end. A word that other rows use too is a label."""
    gap = f'[{separator} "]'
    totals = re.compile(rf"\n{gap}*((?:grand )?totals?|sum):?{gap}[^\n]*(\n{gap}*)*\Z", re.IGNORECASE)
    found = totals.search(text, max(body, len(text) - _TAIL))
    return found.start() + 1 if found and text.find(found[1], body, found.start()) < 0 else len(text)


def _fit(sample: list[Record]) -> tuple[int, int]:
    """The right separator sets the most numbers apart."""
    split = [record.cells for record in sample if len(record.cells) > 1]
    return sum(is_number(cell) for cells in split for cell in cells), len(split) * 2 // (len(sample) + 1)


def _header(sample: list[Record]) -> int:
    """The row with the most words, among those above the first run of rows with numbers."""
    filled = [sum(bool(tidy(cell)) for cell in record.cells) for record in sample]
    usual = median_low(filled)
    is_data = [n >= usual and any(map(is_number, record.cells)) for n, record in zip(filled, sample, strict=True)]
    start = next((i for i in range(len(sample)) if all(is_data[i : i + 3])), len(sample) - 1)
    width = max(len(record.cells) for record in sample[start:])  # the commas of a title may split it further
    words = [len({cell for cell in record.cells[:width] if _could_be_name(cell)}) for record in sample]
    # Of rows with as many words, the last is under any title, but one whose cells come again below is data.
    below = {(i, key(cell)) for record in sample[start + 1 :] for i, cell in enumerate(record.cells) if cell}
    novel = [below.isdisjoint(enumerate(map(key, record.cells))) for record in sample[:start]] + [False]
    at = max(range(start + 1), key=lambda i: (words[i], novel[i], i if novel[i] else -i))
    at = [record.cells for record in sample].index(sample[at].cells)  # files joined end to end repeat their header
    if at + 1 == len(sample):
        raise InputError("There are no rows of data under the header.")
    if filled[at] < 2 or (is_data[at] and words[at] <= median_low(words[at + 1 :])):
        raise InputError("The file has no header row. Put a name above each column.")
    return at


def _could_be_name(cell: str) -> bool:
    """Whether a cell is a word: not a number, a missing value, a dash, or a unit in brackets."""
    return not (is_number(cell) or is_missing(cell) or _NO_NAME.fullmatch(tidy(cell)))


def _names(header: Record, body: list[Record]) -> dict[str, int]:
    """A name for every column in use. A column with no name, or a repeated one, is known by its number."""
    given = [tidy(cell) for cell in header.cells]
    uses = Counter(given)
    names = {}
    for i, name in enumerate(given):
        if name and uses[name] == 1:
            names[name] = i
        elif name or not all(is_blank(record.cells[i : i + 1]) for record in body):
            names[f"{name} (column {i + 1})".lstrip()] = i
    return names
