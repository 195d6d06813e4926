"""One file's rows, held in memory as UTF-8 text so that no copy can be left on the disk."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, takewhile
from math import isclose
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from rocviz.analysis.columns import listed
from rocviz.errors import InputError
from rocviz.tables import workbook
from rocviz.tables.database import PARQUET, parquet_text
from rocviz.tables.layout import SAMPLE_ROWS, Record, column_names, find_header, find_separator, records
from rocviz.tables.options import Refusal
from rocviz.tables.spelling import decimal_mark, is_blank, is_number, key, plain_number, tidy
from rocviz.tables.text import WESTERN, decode

MAX_COLUMNS = 5000
# Nearly any bytes are valid Windows-1252, so a file in another code page passes for it.
CODE_PAGE_NOTE = "The file is not UTF-8, and was read as Windows-1252. If letters look wrong, save it as CSV (UTF-8)."
NO_HEADER = "The file has no header, so its columns are 1, 2, 3 and so on."
TOTALS = re.compile(r"((grand )?totals?|sum):?")

Say: TypeAlias = Callable[..., str]
"""Words an option, given its name and perhaps a value."""


@dataclass(frozen=True)
class Source:
    """The rows of data in one file."""

    body: bytes
    separator: str
    rows_above: int
    names: dict[str, int]  # each column's position
    width: int  # no row may have a cell beyond this
    decimal: str | None  # the mark for a column whose own numbers do not settle it
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()

    def records(self, strict: bool = False) -> Iterator[Record]:
        return records(self.body, self.separator, self.rows_above, strict)

    @cached_property
    def sample(self) -> dict[str, list[str]]:
        """The first cells of each column."""
        rows = [record.cells + [""] * self.width for record in islice(self.records(), SAMPLE_ROWS)]
        return {name: [tidy(cells[i]) for cells in rows] for name, i in self.names.items()}


def read_source(file: Path | BinaryIO, given: dict[str, Any], say: Say) -> Source:
    """Read a file by its content, whatever its name. `given` holds the options of `open_table`."""
    try:
        content = file.read_bytes() if isinstance(file, Path) else file.read()
    except OSError as error:
        raise InputError(f"Cannot read {file.name!r}: {error.strerror}.") from error
    if content.startswith((workbook.ZIP, workbook.OLD_EXCEL)):
        return _read_workbook(content, given, say)
    if given["sheet"] is not None:
        raise Refusal("The file is not a workbook, so it has no sheets.", sheet=None)
    if content.startswith(PARQUET) and b"\0" in content:
        return replace(_read_text(parquet_text(content), ",", given | {"header_row": 1}, say), decimal=".")
    text, encoding = decode(content, "The file", WESTERN)
    if not text.isascii() or len(text) != len(content):
        content = text.encode()
    del text
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    source = _read_text(content, find_separator(content), given, say)
    return replace(source, notes=(CODE_PAGE_NOTE, *source.notes)) if encoding == "cp1252" else source


def _read_workbook(content: bytes, given: dict[str, Any], say: Say) -> Source:
    sheets, visible = workbook.sheets(content)
    wanted, refusals, found = given["sheet"], [], []
    for name in visible if wanted is None else [name for name in sheets if key(name) == key(wanted)]:
        try:
            found.append((name, _read_text(sheets[name](), ",", given, say)))
        except InputError as error:
            refusals.append(error if isinstance(error, Refusal) else Refusal(str(error)))
        if (found and NO_HEADER not in found[-1][1].notes) or (refusals and any(refusals[-1].fix.values())):
            break  # at a table, even one that was refused
    if not found:
        missing = Refusal(f"There is no sheet {wanted or 'to see'!r}. Choose from: {listed(visible, 60)}.")
        refusal = next((each for each in refusals if each.fix), (*refusals, missing)[0])
        refusal.sheets = visible
        raise refusal
    name, source = min(found, key=lambda each: NO_HEADER in each[1].notes)
    several = wanted is None and len(visible) > 1
    notes = [f"Of the sheets {listed(visible)}, {name!r} was read; {say('sheet')} picks another."] * several
    return replace(source, decimal=".", notes=(*notes, *source.notes), sheets=visible)


def _read_text(content: bytes, separator: str, given: dict[str, Any], say: Say) -> Source:
    low, high = _row_range(given["rows"], say)

    def rows(start: int) -> Iterator[Record]:
        return (each for each in takewhile(lambda r: r.row <= high, records(content, separator)) if each.row >= start)

    header, top = _header(content, list(islice(rows(given["header_row"] or 1), SAMPLE_ROWS)), given, say)
    body = list(islice(rows(max(low, top + bool(header))), SAMPLE_ROWS))
    if not body:
        raise InputError("There are no rows of data under the header.")
    width = len(header.cells) if header else max(len(record.cells) for record in body)
    if width < 2:
        raise InputError("The file has only one column. Separate columns with commas, semicolons, tabs or spaces.")
    if width > MAX_COLUMNS:
        raise InputError(f"The file has {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    cells = header.cells if header else [str(i + 1) for i in range(width)]
    if separator == " " and width > (longest := max(len(record.cells) for record in body)):
        if cells[0] != "#" or width - 1 > longest:  # NumPy writes "# " before a header
            fix = {"header_row": 0, "rows": f"{body[0].row}-"}
            advice = " and ".join(say(*each) for each in fix.items())
            raise Refusal(
                f"The header has more words than the rows have cells. To number the columns, give {advice}.", **fix
            )
        cells = cells[1:]
    notes = [] if header else [NO_HEADER]
    if top > next(rows(1)).row:
        notes.append(f"The {'header is' if header else 'data start at'} row {top}; the rows above were passed over.")
    if header and _has_row_names(content, header, body, given["row_names"], say):
        cells = ["", *cells]
        notes.append("The header is one name short, so each row's first cell was read as its name, as R writes it.")

    end = len(content)
    if given["rows"]:
        notes.append(f"Only rows {low} to {high if high < len(content) else 'the end'} were read.")
        end = max(record.end for record in rows(low)) if high < end else end
    elif totals := _totals(content, separator, body, say):
        notes.append(f"The last row, {listed(totals.cells[:1])}, holds totals and was passed over.")
        end = totals.start
    marks = {decimal_mark([cell]) for record in body for cell in record.cells} - {None}
    decimal = "." if separator == "," else marks.pop() if len(marks) == 1 else None
    names = column_names(cells, body)
    return Source(content[body[0].start : end], separator, body[0].row - 1, names, len(cells), decimal, tuple(notes))


def _row_range(rows: str | None, say: Say) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{0,12})\s*[-–]\s*(\d{0,12})\s*", rows or "-")
    if not found:
        raise InputError(f"{say('rows')} takes a range of rows such as 4- or 2-31, not {listed([rows])}.")
    return int(found[1] or 1), int(found[2] or 10**12)


def _header(content: bytes, sample: list[Record], given: dict[str, Any], say: Say) -> tuple[Record | None, int]:
    """The header, and the number of the table's first row."""
    named = given["header_row"]
    if named is not None and (named < 0 or (named and (not sample or sample[0].row != named))):
        raise Refusal(f"There is no row {named:g} with names in it. Change {say('header_row')}.", header_row=None)
    if not sample:
        raise InputError("The file is empty." if given["rows"] is None else f"{say('rows')} holds no rows.")
    if named is not None:
        return sample[0] if named else None, sample[0].row
    header, top = find_header(content, sample)
    if header is None and len(top.cells) > 1 and top.cells == [str(i) for i in range(len(top.cells))]:
        raise Refusal(
            f"Row {top.row} may be data, or may number the columns, as pandas does. "
            f"If it is data, give {say('header_row', 0)}; if not, {say('header_row', top.row)}.",
            header_row=top.row,
        )
    return header, top.row


def _has_row_names(content: bytes, header: Record, body: list[Record], given: str | None, say: Say) -> bool:
    """R writes a name before each row, in quotation marks by default, and none above those names."""
    if given is not None:
        return given == "yes"
    longer = [record for record in body if len(record.cells) == len(header.cells) + 1]
    firsts = {record.cells[0] for record in longer}
    if 2 * len(longer) <= len(body) or len(firsts) < len(longer) or decimal_mark(firsts):
        return False
    ends_empty = all(is_blank(record.cells[-1:]) for record in longer)
    if not ends_empty and all(content.startswith(b'"', record.start) for record in longer):
        return True
    raise Refusal(
        f"The header has {len(header.cells)} names, but the rows have one more cell. If each row starts with its own "
        f"name, as R writes it, give {say('row_names', 'yes')}; "
        f"if the spare cell is the last, {say('row_names', 'no')}.",
        row_names="no" if ends_empty and not content.startswith(b'"', longer[0].start) else "yes",
    )


def _totals(content: bytes, separator: str, body: list[Record], say: Say) -> Record | None:
    """A last row called "Total" that adds up a column or cannot be data. One that could be either is refused."""
    tail = content[-10_000:]
    start = content.rfind(b"\n", 0, len(content) - len(tail) + len(tail.rstrip(f'{separator} "\n'.encode()))) + 1
    cells = [tidy(cell) for record in records(content[start:], separator) for cell in record.cells]
    word = next(filter(None, cells), "")
    above = [record.cells + [""] * len(cells) for record in body if record.start < start]
    if not above or not TOTALS.fullmatch(key(word)) or content.find(word.encode(), body[0].start, start) >= 0:
        return None
    for cell, column in zip(cells, zip(*above, strict=False), strict=False):
        if all(map(is_number, column)):
            mark = decimal_mark(column) or "."
            *values, last = (float(plain_number(each, mark) or "nan") for each in (*column, cell))
            is_class = len(set(values)) == 2 < len(values)
            if not is_number(cell) or (last not in values and (is_class or isclose(last, sum(values), rel_tol=1e-4))):
                return Record(0, start, len(content), [word])
    first, end = body[0].row, max(record.row for record in records(content, separator))
    raise Refusal(
        f"Row {end}, {word!r}, may be data or may hold totals. "
        f"If it is data, give {say('rows', f'{first}-{end}')}; if not, {say('rows', f'{first}-{end - 1}')}.",
        rows=f"{first}-{end - 1}",
    )
