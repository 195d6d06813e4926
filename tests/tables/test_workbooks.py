import datetime
import io
import struct
import zipfile

import openpyxl
import pytest

from rocviz import InputError

ROWS = [["label", "score"], [True, 1.234], [False, 1], [True, "2"], [False, None]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_the_first_sheet_with_a_table_is_read_and_named(read):
    result = read(workbook(Cover=[["Read me"]], Data=[["Study 3"], [], *([None, *row] for row in ROWS)]))
    assert (result.curves["score"].thresholds[:-1].tolist(), result.n_dropped) == ([2, 1.234, 1], 1)
    assert "'Data' was read" in result.notes[0]


def test_a_sheet_can_be_named(read):
    content = workbook(First=ROWS, Second=[ROWS[0], [0, 2], [1, 1]])
    assert read(content, sheet="second").curves["score"].auc == 0
    with pytest.raises(InputError, match="Choose from: 'First', 'Second'"):
        read(content, sheet="third")


@pytest.mark.parametrize("cell", ["#DIV/0!", datetime.date(2024, 5, 1)])
def test_an_error_or_a_date_among_numbers_is_refused_with_its_row(read, cell):
    with pytest.raises(InputError, match="Row 7, column 'score'"):
        read(workbook(Data=[[], *ROWS, [True, cell]]))


def test_a_workbook_that_unpacks_beyond_the_limit_is_refused_unopened(read):
    content = bytearray(workbook(Data=ROWS))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 1_200_000_000)  # a member's unpacked size
    with pytest.raises(InputError, match="limit is 1 GB"):
        read(bytes(content))


def test_a_stray_cell_far_from_the_table_is_refused(read):
    book, content = openpyxl.load_workbook(io.BytesIO(workbook(Data=ROWS))), io.BytesIO()
    book["Data"]["DZ1048576"] = "x"
    book.save(content)
    with pytest.raises(InputError, match="reaches to cell DZ1048576"):
        read(content.getvalue())


def test_a_damaged_workbook_or_another_archive_is_refused(read):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("notes.txt", "hello")
    for content in (workbook(Data=ROWS)[:900], archive.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(InputError, match="cannot be read as a workbook"):
            read(content)
