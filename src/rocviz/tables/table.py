"""A file opened as a table of text with named columns."""

from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rocviz.analysis.columns import listed
from rocviz.errors import InputError
from rocviz.tables import workbook
from rocviz.tables.layout import SAMPLE_ROWS, Layout, Record, find_layout, records, totals_start
from rocviz.tables.spelling import key, tidy
from rocviz.tables.text import decode

_HEAD = 2**20  # characters in which the header is looked for, and which are written at a time


@dataclass(frozen=True)
class Table:
    """The rows under a file's header. They are read from a private copy that `open_table` removes."""

    body: Path
    layout: Layout
    notes: tuple[str, ...]

    @property
    def columns(self) -> list[str]:
        return list(self.layout.names)

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows that are not empty, with a cell for each column."""
        with closing(self._records()) as found:
            padded = [record.cells + [""] * self.layout.width for record in islice(found, rows)]
        return [[tidy(cells[i]) for i in self.layout.names.values()] for cells in padded]

    @cached_property
    def sample(self) -> dict[str, list[str]]:
        """The first cells of each column."""
        rows = self.preview(SAMPLE_ROWS)
        return {name: [row[i] for row in rows] for i, name in enumerate(self.columns)}

    def find(self, name: str) -> str:
        """The column that a name means, whatever its letter case and stray spaces."""
        alike = [name] if name in self.layout.names else [c for c in self.columns if key(c) == key(name)]
        if len(alike) == 1:
            return alike[0]
        repeated = alike or [column for column in self.columns if key(column).startswith(f"{key(name)} (column ")]
        if repeated:
            raise InputError(f"More than one column is named {name!r}. Choose from: {listed(repeated)}.")
        raise InputError(f"There is no column {name!r}. Choose from: {listed(self.columns, 60)}.")

    def record(self, position: int) -> Record:
        """A row of data by its position among them."""
        with closing(self._records()) as found:
            return next(islice(found, position, None))

    def check_quotes(self) -> None:
        """Refuse a quotation mark that is left open."""
        deque(self._records(strict=True), maxlen=0)

    def _records(self, strict: bool = False) -> Generator[Record, None, None]:
        with self.body.open(encoding="utf-8", newline="") as lines:
            yield from records(lines, self.layout.separator, self.layout.header.row, strict)


@contextmanager
def open_table(path: Path, *, sheet: str | None = None, decimal: str | None = None) -> Iterator[Table]:
    """Open a CSV, TSV or xlsx file, known by its content and not by its name.

    `sheet` names a workbook's sheet; by default it is the first with a table.
    `decimal` is the mark, "." or ",", by which to read numbers such as 1,234.
    """
    with TemporaryDirectory(prefix="rocviz-") as folder:
        yield _copy(Path(path), Path(folder) / "body.csv", sheet, decimal)


def _copy(path: Path, body: Path, sheet: str | None, decimal: str | None) -> Table:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path.name!r}: {error.strerror}.") from error
    if workbook.is_workbook(content):
        text, layout, notes = _first_table(content, sheet)
    elif sheet is not None:
        raise InputError("The file is not a workbook, so it has no sheets.")
    else:
        text, notes = decode(content)
        layout = find_layout(_head(text))
    del content
    if layout.has_title:
        notes.append(f"The header is row {layout.header.row}; the rows above it were passed over.")
    start = sum(map(len, _head(text)[: layout.header.last_line]))
    end = totals_start(text, start, layout.separator)
    if end < len(text):
        name = next(filter(None, map(tidy, next(records(text[end:].split("\n"), layout.separator)).cells)))
        notes.append(f"The last row, {listed([name])}, was taken for totals and passed over.")
    with body.open("w", encoding="utf-8", newline="") as file:
        file.writelines(text[i : min(i + _HEAD, end)] for i in range(start, end, _HEAD))
    layout = replace(layout, decimal=decimal or layout.decimal)
    return Table(body, layout, tuple(notes))


def _head(text: str) -> list[str]:
    return [f"{line}\n" for line in text[:_HEAD].split("\n")]


def _first_table(content: bytes, sheet: str | None) -> tuple[str, Layout, list[str]]:
    refusals = []
    for name, text, several in workbook.sheets(content, sheet):
        try:
            layout = find_layout(_head(text), ",")
        except InputError as error:
            refusals.append(error)
            continue
        notes = [f"Of several sheets, {name!r} was read."] if several and sheet is None else []
        return text, replace(layout, decimal="."), notes
    raise refusals[0] if refusals else InputError("The workbook has no visible sheet.")
