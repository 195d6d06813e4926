import datetime
import io
import struct
import zipfile

import openpyxl
import pytest

from rocviz import InputError
from rocviz.tables import open_table
from rocviz.tables.options import Refusal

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
    result = read(
        workbook(
            Cover=[["Read me"]],
            Setup=[["age", 22], ["run", 2]],
            Data=[["Study 3"], [], *([None, *row] for row in ROWS)],
        )
    )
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


@pytest.mark.parametrize(("value", "dropped"), [(None, 1), (" ", 1), ("checked", 2)])
def test_a_distant_cell_costs_no_memory(read, value, dropped):
    book, content = openpyxl.load_workbook(io.BytesIO(workbook(Data=ROWS))), io.BytesIO()
    book["Data"]["XFD1048576"] = value
    book["Data"]["XFD1048576"].font = openpyxl.styles.Font(bold=True)
    book.save(content)
    result = read(content.getvalue())  # the rectangle out to that cell would take 500 GB
    assert (result.curves["score"].auc, result.n_dropped) == (1, dropped)


@pytest.mark.parametrize("row", [[True, "=1+1"], ["=B2>1", 3]])
def test_a_formula_with_no_saved_value_is_not_called_missing(read, row):
    with pytest.raises(InputError, match=r"Row 6, .* formula with no saved value"):
        read(workbook(Data=[*ROWS, row]))


def test_a_refusal_to_open_still_lists_the_sheets(saved):
    path = saved(workbook(Cover=[["Read me"]], Data=ROWS))
    with pytest.raises(Refusal) as refusal, open_table(path, sheet="Cover"):
        pass
    with open_table(path) as table:
        assert refusal.value.sheets == table.sheets == ("Cover", "Data")


def test_a_damaged_workbook_or_another_archive_is_refused(read):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("notes.txt", "hello")
    for content in (workbook(Data=ROWS)[:900], archive.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(InputError, match="cannot be read as a workbook"):
            read(content)
