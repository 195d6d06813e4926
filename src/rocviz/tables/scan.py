"""Read whole columns of a table with DuckDB, and refuse any cell that could be misread."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from glob import escape
from typing import TYPE_CHECKING, Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from rocviz.analysis.columns import EXACT_INTEGERS, MAX_ITEMS, Categories, CellError, Numbers, listed, precision_loss
from rocviz.errors import InputError
from rocviz.tables.spelling import EITHER_WAY, MISSING, SPACES, is_missing, is_number, label_key, tidy

if TYPE_CHECKING:
    from rocviz.tables.table import Table

_MAX_SPELLINGS = 5 * MAX_ITEMS
_PLAIN, _POINT, _COMMA, _UNREADABLE = range(4)  # the form of a cell that should hold a number
_MARKS = {".": _POINT, ",": _COMMA}
_OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}

_MACROS = f"""
CREATE MACRO bare(cell) AS trim(coalesce(cell, ''), '{SPACES}');
CREATE MACRO number(cell) AS coalesce(
    try_cast(cell AS DOUBLE), try_cast(replace(replace(bare(cell), ',', '.'), '−', '-') AS DOUBLE), 'nan'::DOUBLE);
CREATE MACRO form(cell, x) AS (CASE
    WHEN isnan(x) THEN if(lower(bare(cell)) IN {MISSING}, {_PLAIN}, {_UNREADABLE})
    WHEN contains(cell, '_') OR (isinf(x) AND NOT contains(lower(cell), 'inf')) THEN {_UNREADABLE}
    WHEN contains(cell, '.') THEN {_POINT}
    WHEN contains(cell, ',') THEN {_COMMA}
    ELSE {_PLAIN} END)::UTINYINT;
"""


@dataclass(frozen=True)
class Scan:
    """Columns held in the table `kept`: c3 is the text of the fourth, x3 its number and f3 that number's form."""

    table: "Table"
    database: duckdb.DuckDBPyConnection
    notes: list[str] = field(default_factory=list)

    def numbers(self, name: str) -> Numbers:
        i = self.table.layout.names[name]
        forms = self._array(f"SELECT f{i} FROM kept")
        if (forms == _UNREADABLE).any():
            self._refuse(name, forms == _UNREADABLE)
        used = {mark: count for mark, form in _MARKS.items() if (count := np.count_nonzero(forms == form))}
        if len(used) > 1:
            rarer = _MARKS[min(used, key=lambda mark: used[mark])]
            problem = "has another mark than the rest. Use one decimal mark, and no thousands separator"
            self._refuse(name, forms == rarer, problem)
        for mark in used.keys() - {self.table.layout.decimal}:
            if not self._ask(f"count(*) FILTER (c{i} LIKE '%{mark}%' AND bare(c{i}) !~ '{EITHER_WAY}')"):
                problem = (
                    "is ambiguous: the mark may be a decimal mark or a thousands separator. "
                    f"Remove thousands separators, save the file as xlsx, or give '{mark}' as the --decimal mark"
                )
                self._refuse(name, forms == _MARKS[mark], problem)
        if "," in used:
            self.notes.append(f"Commas in {name!r} were read as decimal marks.")
        if self._array(f"SELECT count(*) FROM kept WHERE abs(x{i}) >= {EXACT_INTEGERS} AND isfinite(x{i})")[0]:
            whole = f"FILTER (bare(c{i}) ~ '[-+−]?\\d+')"
            if self._ask(f"count(DISTINCT bare(c{i})) {whole} > count(DISTINCT number(c{i})) {whole}"):
                raise precision_loss(name)
        return Numbers(name, self._array(f"SELECT x{i} FROM kept"))

    def categories(self, name: str, key: Callable[[str], str] = label_key) -> Categories:
        """A column of labels. Spellings with the same key are one label, named as it is first written."""
        spellings = self._spellings(name, _MAX_SPELLINGS + 1)
        if len(spellings) > _MAX_SPELLINGS:
            raise InputError(
                f"{name!r} has more than {_MAX_SPELLINGS:,} different values. "
                f"The limit is two classes, or {MAX_ITEMS:,} items."
            )
        levels = _levels(spellings, key)
        merged = [text for text in dict.fromkeys(map(tidy, spellings)) if levels.get(key(text), text) != text]
        if merged:
            self.notes.append(f"In {name!r}, {listed(merged)} counted as {listed([levels[key(m)] for m in merged])}.")
        code = {level: i for i, level in enumerate(levels)}
        codes = np.array([code.get(key(text), -1) for text in spellings], dtype=np.int32)
        i = self.table.layout.names[name]
        spelled = self._array(f"SELECT enum_code(c{i}::ENUM({', '.join(map(_literal, spellings))})) FROM kept")
        return Categories(name, codes[spelled], list(levels.values()))

    def _spellings(self, name: str, limit: int) -> list[str]:
        i = self.table.layout.names[name]
        query = f"SELECT c{i} FROM kept GROUP BY c{i} ORDER BY min(rowid) LIMIT {limit}"
        return [text for (text,) in self.database.execute(query).fetchall()]

    def _array(self, query: str) -> NDArray[Any]:
        (array,) = self.database.execute(query).fetchnumpy().values()
        return np.asarray(array)

    def _ask(self, aggregate: str) -> Any:
        """Go back to the text, for a question that few files raise."""
        return self._array(f"SELECT {aggregate} FROM cells")[0]

    def _refuse(self, name: str, wrong: NDArray[np.bool_], problem: str | None = None) -> None:
        position = int(wrong.argmax())
        layout, cells = self.table.layout, self.table.record(position).cells
        if list(map(tidy, cells)) == list(map(tidy, layout.header.cells)):
            problem = "repeats the header. Keep only the first header row"
        cell = tidy(cells[layout.names[name]])
        raise CellError(name, position, f"{listed([cell])} {problem or _why_unreadable(cell)}.")


@contextmanager
def scanning(table: "Table", labels: list[str], numbers: list[str]) -> Iterator[Scan]:
    """Read these columns of every row that is not empty, in one pass."""
    with duckdb.connect(config=_OFFLINE) as database:
        database.execute(f"SET enable_progress_bar = false; {_MACROS}")
        try:
            try:
                database.execute(_load(table, labels, numbers, parallel=True))
            except duckdb.Error:
                # Only the serial reader takes line breaks in cells, but it lets an open quote swallow the last rows.
                table.check_quotes()
                database.execute(_load(table, labels, numbers, parallel=False))
        except duckdb.OutOfMemoryException as error:
            raise InputError("The file is too large for this computer's memory.") from error
        except duckdb.InvalidInputException as error:
            raise _malformed(str(error), table.layout.header.row) from error
        [(position,)] = database.execute("SELECT min(rowid) FROM kept WHERE overflows").fetchall()
        if position is not None:
            raise _too_many_cells(f"Row {table.record(position).row}")
        yield Scan(table, database)


def _load(table: "Table", labels: list[str], numbers: list[str], parallel: bool) -> str:
    """SQL that makes `cells`, a view of all the text, and `kept`."""
    layout = table.layout
    as_text, as_number = (sorted({layout.names[name] for name in names}) for names in (labels, numbers))
    kept = [f"coalesce(c{i}, '') AS c{i}" for i in as_text] + [f"x{i}, form(c{i}, x{i}) AS f{i}" for i in as_number]
    parsed = "".join(f", number(c{i}) AS x{i}" for i in as_number)
    cells = [f"c{i}" for i in range(layout.width + 1)]
    return f"""
        CREATE OR REPLACE VIEW cells AS FROM read_csv(
            {_literal(escape(str(table.body)))}, columns = {dict.fromkeys(cells, "VARCHAR")},
            delim = '{layout.separator}', quote = '"', escape = '"', new_line = '\\n', header = false,
            auto_detect = false, hive_partitioning = false, null_padding = true, parallel = {parallel});
        CREATE TABLE kept AS SELECT {", ".join(kept)}, {_filled(cells[len(layout.header.cells) :])} AS overflows
        FROM (SELECT *{parsed} FROM cells WHERE {_filled(cells)});
    """


def _filled(cells: list[str]) -> str:
    """SQL for whether any of these cells holds more than spaces. The first two cases spare most rows the trim."""
    return (
        f"CASE WHEN ascii({cells[0]}) BETWEEN 33 AND 126 THEN true WHEN coalesce({', '.join(cells)}) IS NULL "
        f"THEN false ELSE bare(concat({', '.join(cells)})) != '' END"
    )


def _levels(spellings: list[str], key: Callable[[str], str]) -> dict[str, str]:
    levels: dict[str, str] = {}
    for text in spellings:
        if not is_missing(text):
            levels.setdefault(key(text), tidy(text))
    return levels


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _why_unreadable(cell: str) -> str:
    if re.fullmatch(r"[-+−]?\d{1,3}([., '’]\d{2,3})*[., '’]\d{3}([.,]\d+)?", cell):
        return "has a thousands separator. Save numbers without one"
    if is_number(cell.removesuffix("%")) and cell.endswith("%"):
        return "is a percentage. Save it as a plain number"
    return "is not a number. Leave a missing value empty, or write NA"


def _too_many_cells(where: str) -> InputError:
    return InputError(
        f"{where} has more cells than the header has names. "
        "Name every column, and put quotation marks around a cell that holds the separator."
    )


def _malformed(message: str, header_row: int) -> InputError:
    """DuckDB's complaint in our words, since its own name the private copy and options that we do not have."""
    line = re.search(r"Error on Line: (\d+)", message)
    where = f"Row {int(line[1]) + header_row}" if line else "A row"
    if "Expected Number of Columns" in message:
        return _too_many_cells(where)
    return InputError(f"{where} cannot be read: a quotation mark is left open or out of place, or the row is too long.")
