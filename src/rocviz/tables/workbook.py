"""The sheets of a workbook, as comma-separated text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from rocviz.errors import InputError, unknown
from rocviz.tables.spelling import key

MAX_UNPACKED = 10**9
MAX_CELLS = 10**8

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,9})"')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def sheets(content: bytes, wanted: str | None) -> Iterator[tuple[str, str, bool]]:
    """The name and text of the wanted sheet, or else of each visible one, and whether there are several."""
    try:
        if content.startswith(_ZIP):
            _check_size(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
            names = visible if wanted is None else [sheet.name for sheet in found if key(sheet.name) == key(wanted)]
            if wanted is not None and not names:
                raise unknown("sheet", wanted, map(repr, visible))
            for name in names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(map(_text, row) for row in rows)
                del sheet, rows
                yield name, text.getvalue(), len(visible) > 1
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(
            "The file cannot be read as a workbook: it is damaged, has a password, or is another kind of file."
        ) from error


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED:
            raise InputError(f"The workbook unpacks to {size / 1e9:.2f} GB; the limit is 1 GB. Save it as CSV.")
        for member in archive.infolist():
            with archive.open(member) as part:
                last = _LAST_CELL.search(part.read(4096))
                while part.read(2**22):  # a part that is longer than it claims fails its checksum
                    pass
            # The reader holds the whole rectangle in memory, however few of its cells are filled.
            if last and _column_number(last[1]) * int(last[2]) > MAX_CELLS:
                raise InputError(
                    f"A sheet reaches to cell {(last[1] + last[2]).decode()}; the limit is {MAX_CELLS:,} cells. "
                    "Delete stray cells far from the table."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell).replace("\r", "")
