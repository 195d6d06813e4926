"""One or more files opened as a table of text with named columns."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from rocviz.analysis.columns import listed
from rocviz.errors import InputError
from rocviz.tables.layout import SAMPLE_ROWS
from rocviz.tables.options import READING, Refusal, Wording, as_keyword, checked, mention
from rocviz.tables.source import Source, read_source
from rocviz.tables.spelling import key

FILE = "file"


@dataclass(frozen=True)
class Table:
    """The rows of one file, or of several stacked, with a column "file" for their names."""

    sources: dict[str, Source]
    decimal: str | None  # as the user gave it
    wording: Wording

    @property
    def stacked(self) -> bool:
        return len(self.sources) > 1

    @property
    def columns(self) -> list[str]:
        return list(self.sample)

    @property
    def sheets(self) -> tuple[str, ...]:
        """A workbook's visible sheets; empty for any other file."""
        return next(iter(self.sources.values())).sheets

    @property
    def notes(self) -> list[str]:
        """How the files were read, where the reader should know."""
        return [self.within(name) + note for name, source in self.sources.items() for note in source.notes]

    @cached_property
    def sample(self) -> dict[str, list[str]]:
        """The first cells of each column, from each file."""
        names: list[str] = []
        for source in self.sources.values():
            seen = set(map(key, names))
            names += [name for name in source.names if key(name) not in seen]
        sample: dict[str, list[str]] = {name: [] for name in names + [FILE] * self.stacked}
        for file, source in self.sources.items():
            length = len(next(iter(source.sample.values())))
            for name, cells in sample.items():
                own = own_name(source, name)
                cells += source.sample[own] if own else [file if name == FILE else ""] * length
        return sample

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows that are not empty, with a cell for each column."""
        return [list(row) for row in zip(*(cells[:rows] for cells in self.sample.values()), strict=True)]

    def within(self, file: str) -> str:
        """What to put before a message about one of the files."""
        return f"In {file!r}: " if self.stacked else ""

    def find(self, name: str) -> str:
        """The column that a name means, whatever its letter case and stray spaces."""
        alike = [name] if name in self.sample else [column for column in self.sample if key(column) == key(name)]
        if len(alike) == 1:
            return alike[0]
        if repeated := alike or [column for column in self.sample if key(column).startswith(f"{key(name)} (column ")]:
            raise InputError(f"More than one column is named {name!r}. Choose from: {listed(repeated)}.")
        message = f"There is no column {name!r}. Choose from: {listed(self.columns, 60)}."
        source, say = next(iter(self.sources.values())), mention(READING, self.wording)
        if name.isdigit() and "1" not in self.sample:
            rows = f"{source.rows_above + 1}-"
            advice = f"To number the columns, give {say('header_row', 0)} and {say('rows', rows)}."
            raise Refusal(f"{message} {advice}", header_row=0, rows=rows)
        for record in islice(source.records(), SAMPLE_ROWS):
            if key(name) in map(key, record.cells) and not name.isdigit():
                advice = f"If row {record.row} is the header, give {say('header_row', record.row)}."
                raise Refusal(f"{message} {advice}", header_row=record.row)
        raise InputError(message)


def own_name(source: Source, name: str) -> str | None:
    """A column's name as one of the files spells it."""
    return name if name in source.names else next((own for own in source.names if key(own) == key(name)), None)


@contextmanager
def open_table(
    path: Path | str | BinaryIO, *more: Path | str, wording: Wording = as_keyword, **options: Any
) -> Iterator[Table]:
    """Open a text, xlsx or Parquet file, known by its content, or stack several by their columns' names.

    One file may be given open, in binary mode. The options are those of
    `rocviz.tables.options.READING`: `sheet`, `header_row` (0 for none), `rows` (as in
    "4-" or "2-31"), `row_names` and `decimal`. `wording` is how refusals and notes name an option.
    """
    given = dict.fromkeys(option.name for option in READING) | checked(READING, options, wording)
    if not isinstance(path, str | os.PathLike):
        if more:
            raise InputError("Files are stacked by their names, so give their paths.")
        yield Table({"": read_source(path, given, mention(READING, wording))}, given["decimal"], wording)
        return
    paths = [Path(each) for each in (path, *more)]
    if len({os.path.realpath(each) for each in paths}) < len(paths):
        raise InputError("A file is named twice, so its rows would count twice.")
    distinct = len({each.name for each in paths}) == len(paths)
    sources = {}
    for each in paths:
        name = each.name if distinct else each.as_posix()
        try:
            sources[name] = source = read_source(each, given, mention(READING, wording))
        except InputError as error:
            error.args = (f"In {name!r}: {error}" if more else str(error),)
            raise
        if more and (own := own_name(source, FILE)):  # the stack's column takes this name
            position = source.names.pop(own)
            source.names[f"{own} (column {position + 1})"] = position
    yield Table(sources, given["decimal"], wording)
