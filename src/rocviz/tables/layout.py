"""Split text into rows, and find its separator and its header among the first ones."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median_low

from rocviz.errors import InputError
from rocviz.tables.spelling import is_blank, is_missing, is_number, tidy

SAMPLE_ROWS = 200
MAX_CELL = 10**8
SEPARATORS = "\t;|, "  # in order of preference, since commas and spaces also stand inside cells
_NO_NAME = re.compile(r"\W*|\(.*\)|\[.*\]")


@dataclass(frozen=True)
class Record:
    """A row that is not empty."""

    row: int  # as a spreadsheet numbers it
    start: int  # its first byte
    end: int
    cells: list[str]


def records(content: bytes, separator: str, rows_above: int = 0, strict: bool = False) -> Iterator[Record]:
    csv.field_size_limit(max(MAX_CELL, csv.field_size_limit()))
    stream, start, row = io.BytesIO(content), 0, rows_above
    lines = (re.sub("[ \t]+(?=\n|$)", "", line.decode()) if separator == " " else line.decode() for line in stream)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for row, cells in enumerate(reader, rows_above + 1):
            if not is_blank(cells):
                yield Record(row, start, stream.tell(), cells)
            start = stream.tell()
    except csv.Error as error:
        raise InputError(f"Row {row + 1} has a quotation mark left open or out of place.") from error


def find_separator(content: bytes) -> str:
    """The first separator that splits most rows, preferring one that sets numbers apart and splits a header too."""

    def merit(separator: str) -> tuple[bool, ...]:
        sample = list(islice(records(content, separator), SAMPLE_ROWS))
        split = [record for record in sample if len(record.cells) > 1]
        if 2 * len(split) <= len(sample):
            return False, len(split) > 0 and separator != " "
        return True, any(map(_has_number, split)), find_header(content, sample)[0] is not None

    return max(SEPARATORS, key=merit)


def find_header(content: bytes, sample: list[Record]) -> tuple[Record | None, Record]:
    """The header, if there is one, and the table's first row.

    The header has the most words of the rows down to the first with numbers. Of equals it is the first,
    so that a row of data with words in it is met later, as a fault, and is never lost above the header.
    """
    filled = [sum(not is_blank([cell]) for cell in record.cells) for record in sample]
    usual = median_low(filled)
    full = [count >= usual for count in filled]
    is_data = [is_full and _has_number(record) for is_full, record in zip(full, sample, strict=True)]
    run = next((i for i in range(len(sample)) if all(is_data[i : i + 2])), len(sample) - 1)
    # An empty row with a full row of words under it ends a title, unless a header and data came before.
    gaps = [i for i in range(1, run) if sample[i].row > sample[i - 1].row + 1 and full[i] and not is_data[i]]
    begun = next((i for i in range(1, run) if is_data[i] and full[i - 1] and not is_data[i - 1]), run)
    top = max((i for i in gaps if i <= begun and any(is_data)), default=0)
    first = next((i for i in range(top, len(sample)) if is_data[i]), len(sample) - 1)
    width = max(len(record.cells) for record in sample[first:])
    words = [sum(map(_is_word, record.cells[:width])) for record in sample]
    names = [n + (n > 1 and not record.cells[0]) for n, record in zip(words, sample, strict=True)]  # an unnamed index
    at = max(range(top, first + 1), key=lambda i: (names[i], not _is_sentence(content, sample[i]), -i))
    if filled[at] > 1 and (not is_data[at] or words[at] > median_low(words[at + 1 :] or [0])):
        return sample[at], sample[at]
    return None, next((record for record in sample if _has_number(record)), sample[0])


def column_names(header: list[str], body: list[Record]) -> dict[str, int]:
    """The position of each column in use. One with no name, or a repeated one, is known by its number."""
    given = [tidy(cell) for cell in header]
    uses = Counter(given)
    names = {}
    for i, name in enumerate(given):
        if name and uses[name] == 1:
            names[name] = i
        elif name or not all(is_blank(record.cells[i : i + 1]) for record in body):
            names[f"{name} (column {i + 1})".lstrip()] = i
    return names


def _has_number(record: Record) -> bool:
    return any(map(is_number, record.cells))


def _is_word(cell: str) -> bool:
    """Not a number, a missing value, a dash, or a unit in brackets."""
    return not (is_number(cell) or is_missing(cell) or _NO_NAME.fullmatch(tidy(cell)))


def _is_sentence(content: bytes, record: Record) -> bool:
    """Whether a row was split where a comma and a space stand, as in a title."""
    return content.count(b", ", record.start, record.end) > sum(cell.count(", ") for cell in record.cells)
