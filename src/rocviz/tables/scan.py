"""Split a file's rows into whole columns with DuckDB, which also converts the numbers that are plainly written."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from rocviz.analysis.columns import EXACT_INTEGERS, MAX_ITEMS, Floats, Indices
from rocviz.errors import InputError
from rocviz.tables.database import database
from rocviz.tables.layout import Record
from rocviz.tables.options import Refusal
from rocviz.tables.source import Say, Source
from rocviz.tables.spelling import SPACES, is_blank

_MAX_SPELLINGS = 5 * MAX_ITEMS


@dataclass(frozen=True)
class Labels:
    """A column of text, as positions in its spellings, which come in order of first appearance."""

    codes: NDArray[Any]
    spellings: list[str]


@dataclass(frozen=True)
class Figures:
    """A column that should hold numbers. The cells that are neither plain numbers nor empty are left as text."""

    values: Floats
    rows: Indices
    unread: Labels  # of those rows


def scan(
    source: Source, labels: list[str], marks: dict[str, str | None], say: Say
) -> tuple[dict[str, Labels], dict[str, Figures]]:
    """Read these columns of labels, and these of numbers with their decimal marks, from each row that is not empty."""
    cells = [f"c{i}" for i in range(source.width + 1)]
    kept = [f"coalesce(c{i}, '') AS c{i}" for i in {source.names[name] for name in labels}]
    parsed = ["*"]
    for name, mark in marks.items():
        i = source.names[name]
        cell = f"replace(c{i}, ',', '.')" if mark == "," else f"c{i}"
        parsed.append(f"coalesce(try_cast({cell} AS DOUBLE), 'nan') AS x{i}")
        # DuckDB would also take 1_0 and +-1, and round a large whole number. NaN counts as large.
        unusual = [f"abs(x{i}) >= {EXACT_INTEGERS}", f"contains(c{i}, '_')", f"starts_with(c{i}, '+-')"]
        unusual += [f"contains(c{i}, '.')"] * (mark != ".")
        kept += [f"x{i}", f"CASE WHEN {' OR '.join(unusual)} THEN c{i} END AS t{i}"]
    filled = f"SELECT {', '.join(parsed)} FROM cells WHERE {_filled(cells)}"
    query = f"SELECT {', '.join(kept)}, {_filled(cells[-1:])} AS overflows FROM ({filled})"
    with database() as connection:

        def load(body: bytes, separator: str) -> bool:
            """Make the table `kept`, and say whether every row fitted the header."""
            rows = connection.read_csv(  # DuckDB 1.4 forgets the bytes when this is let go of
                io.BytesIO(body),
                columns=dict.fromkeys(cells, "VARCHAR"),
                sep=separator,
                quotechar='"',
                escapechar='"',
                header=False,
                auto_detect=False,
                null_padding=True,
                buffer_size=2**22,  # small buffers are reused; a row longer than 2 MB takes the slower reader anyway
            )
            rows.create_view("cells")
            connection.execute(f"CREATE OR REPLACE TABLE kept AS {query}")
            return not fetch("SELECT count(*) FROM kept WHERE overflows")[0][0]

        def fetch(query: str) -> list[Any]:
            return [np.asarray(column) for column in connection.execute(query).fetchnumpy().values()]

        try:
            loaded = source.separator != " " and load(source.body, source.separator)
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error:
            loaded = False
        if not loaded:
            # Runs of spaces, line breaks in cells and huge cells need a slower reader, which also finds a fault's row.
            text = io.StringIO()
            used = {source.names[name] for name in (*labels, *marks)}
            csv.writer(text, lineterminator="\n").writerows(_used_cells(source, used, say))
            try:
                load(text.getvalue().encode(), ",")
            except duckdb.InvalidInputException as error:
                raise InputError("A cell in a column that is used is too long to be a number or a label.") from error

        def read_labels(name: str) -> Labels:
            column = f"c{source.names[name]}"
            [found] = fetch(f"SELECT {column} FROM kept GROUP BY ALL ORDER BY min(rowid) LIMIT {_MAX_SPELLINGS + 1}")
            if len(found) > _MAX_SPELLINGS:
                raise InputError(
                    f"{name!r} has more than {_MAX_SPELLINGS:,} different values. "
                    f"The limit is two classes, or {MAX_ITEMS:,} items."
                )
            texts = ["'" + text.replace("'", "''") + "'" for text in found]
            # Two classes are the usual case, and comparing is faster than looking up.
            code = f"{column} != {texts[0]}" if len(texts) <= 2 else f"enum_code({column}::ENUM({', '.join(texts)}))"
            [codes] = fetch(f"SELECT {code} FROM kept")
            return Labels(codes.view(np.uint8) if len(texts) <= 2 else codes, found.tolist())

        def read_figures(i: int) -> Figures:
            rows, texts = fetch(f"SELECT rowid, t{i} FROM kept WHERE t{i} IS NOT NULL")
            code = {text: code for code, text in enumerate(dict.fromkeys(texts))}
            unread = Labels(np.fromiter(map(code.__getitem__, texts), np.intp, len(texts)), list(code))
            return Figures(fetch(f"SELECT x{i} FROM kept")[0], rows, unread)

        return {name: read_labels(name) for name in labels}, {name: read_figures(source.names[name]) for name in marks}


def _filled(cells: list[str]) -> str:
    """SQL for whether any of these cells holds more than spaces. The first two cases spare most rows the trim."""
    return (
        f"CASE WHEN ascii({cells[0]}) BETWEEN 33 AND 126 THEN true WHEN coalesce({', '.join(cells)}) IS NULL "
        f"THEN false ELSE trim(concat({', '.join(cells)}), '{SPACES}') != '' END"
    )


def _used_cells(source: Source, used: set[int], say: Say) -> Iterator[list[str]]:
    """Each row with its used cells on one line, and dashes in the others, which keep it from being empty."""
    for position, record in enumerate(source.records(strict=True)):
        if not is_blank(record.cells[source.width :]):
            message = (
                f"Row {record.row} has more cells than the header has names. "
                "Name every column, and put quotation marks around a cell that holds the separator."
            )
            if rows := rows_before(source, position)[1]:
                raise Refusal(f"{message} If that row is not part of the data, give {say('rows', rows)}.", rows=rows)
            raise InputError(message)
        cells = (record.cells + [""] * source.width)[: source.width]
        yield [cell.replace("\n", " ") if i in used else "-" for i, cell in enumerate(cells)]


def rows_before(source: Source, position: int) -> tuple[Record, str | None]:
    """A row by its position, and the range of the rows above the empty row before it, if there is just one such."""
    ends, last = [], source.rows_above
    for i, record in enumerate(source.records()):
        if record.row > last + 1:
            ends.append(last)
        last = record.row
        if i == position:
            break
    return record, f"{source.rows_above + 1}-{ends[0]}" if len(ends) == 1 else None
