"""The sheets of a workbook, as comma-separated text.

An xlsx sheet is streamed from its XML. Calamine would hold the whole rectangle out to the farthest cell, and cannot
tell a formula with no saved value from an empty cell; it reads the other formats, such as xls and ods.
"""

import csv
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, islice
from typing import Any, TypeAlias
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rocviz.errors import InputError
from rocviz.tables.layout import SAMPLE_ROWS
from rocviz.tables.spelling import SPACES, UNSAVED

MAX_UNPACKED = 10**9
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_ROW = 2**20
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48)}  # built into the file format

Rows: TypeAlias = Iterator[tuple[int, dict[int, str]]]
"""Each row's number, and its cells by column."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        CalamineError,
        BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        SyntaxError,
        LookupError,
        ValueError,
    ) as error:
        raise InputError(
            "The file cannot be read as a workbook: it is damaged, has a password, or is another kind of file."
        ) from error


def sheets(content: bytes) -> tuple[dict[str, Callable[[], bytes]], tuple[str, ...]]:
    """A function that reads each sheet, by name, and the names of the visible ones."""
    with _reading():
        archive = ZipFile(io.BytesIO(content)) if content.startswith(ZIP) else None
        if archive and (size := sum(member.file_size for member in archive.infolist())) > MAX_UNPACKED:
            raise InputError(f"The workbook unpacks to {size / 1e9:.2f} GB; the limit is 1 GB. Save it as CSV.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    is_xlsx = archive and "xl/workbook.xml" in archive.namelist()
    rows = partial(_xlsx_rows, archive) if archive and is_xlsx else partial(_other_rows, book)
    visible = tuple(sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible)
    return {sheet.name: partial(_as_csv, rows(sheet.name)) for sheet in found}, visible


def _as_csv(rows: Rows) -> bytes:
    """The columns that a sheet's first rows use. One that starts lower is in no table."""
    filled = ((row, {i: cell for i, cell in cells.items() if cell.strip(SPACES)}) for row, cells in rows)
    filled = ((row, cells) for row, cells in filled if cells)
    text, last = io.StringIO(), 0
    writer = csv.writer(text, lineterminator="\n")
    with _reading():
        first = list(islice(filled, SAMPLE_ROWS))
        used = sorted({i for _, cells in first for i in cells})
        for row, cells in chain(first, filled):
            text.write("\n" * (min(row, _LAST_ROW) - last - 1))
            writer.writerow([cells.get(i, "").replace("\r", "") for i in used])
            last = row
    return text.getvalue().encode()


def _other_rows(book: CalamineWorkbook, name: str) -> Rows:
    def text(cell: Any) -> str:
        return cell.value if isinstance(cell, CellError) else _number(cell) if isinstance(cell, float) else str(cell)

    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False, preserve_errors=True)
    yield from enumerate((dict(enumerate(map(text, row))) for row in rows), 1)


def _xlsx_rows(archive: ZipFile, name: str) -> Rows:
    parts = {part.lower(): part for part in archive.namelist()}

    def elements(part: str, tag: str) -> Iterator[ElementTree.Element]:
        if part.lower() in parts:
            for _, element in ElementTree.iterparse(archive.open(parts[part.lower()])):
                if element.tag.endswith(tag):
                    yield element
                    element.clear()

    link = next(
        (
            v
            for sheet in elements("xl/workbook.xml", "}sheet")
            for k, v in sheet.items()
            if k.endswith("}id") and sheet.get("name") == name
        ),
        None,
    )
    target = {
        each.get("Id"): each.get("Target", "") for each in elements("xl/_rels/workbook.xml.rels", "}Relationship")
    }[link]
    strings = [_string(each) for each in elements("xl/sharedStrings.xml", "}si")]
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in elements("xl/styles.xml", "}numFmt")}
    formats = [each.get("numFmtId", "0") for styles in elements("xl/styles.xml", "}cellXfs") for each in styles]
    dates = {str(i) for i, code in enumerate(formats) if int(code) in _DATE_FORMATS or _is_date(codes.get(code, ""))}

    number = 0
    for row in elements(target[1:] if target.startswith("/") else f"xl/{target}", "}row"):
        number, column, cells, space = int(row.get("r", number + 1)), 0, {}, row.tag.removesuffix("row")
        for cell in row:
            column = _column(cell.get("r", "").rstrip("0123456789")) or column + 1
            kind, value = cell.get("t", "n"), cell.findtext(space + "v")
            if kind == "inlineStr":
                cells[column] = "".join(map(_string, cell.iterfind(space + "is")))
            elif not value:
                cells[column] = UNSAVED if kind != "str" and cell.find(space + "f") is not None else ""
            elif kind == "n":
                cells[column] = f"date {value}" if cell.get("s") in dates else _number(float(value))
            else:
                cells[column] = (
                    strings[int(value)]
                    if kind == "s"
                    else ("FALSE", "TRUE")[value in ("1", "true")]
                    if kind == "b"
                    else value
                )
        yield number, cells


def _string(element: ElementTree.Element) -> str:
    runs = chain(element.iterfind("{*}t"), element.iterfind("{*}r/{*}t"))
    return "".join(run.text or "" for run in runs).replace("_x000D_", "")


def _is_date(code: str) -> bool:
    return bool(re.search("[dmyhs]", re.sub(r'"[^"]*"|\[[^]]*\]|[\\_*].', "", code), re.IGNORECASE))


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))
