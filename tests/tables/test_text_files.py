"""Files as people save them give the same numbers, or a message that names the cause."""

import re
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rocviz
from rocviz import InputError
from rocviz.tables import analyse, open_table
from rocviz.tables.options import Refusal, as_flag, as_keyword, as_label

PLAIN = "Gruppe,Größe\nkränk,2.5\ngesund,-1.25\nkränk,0.5\ngesund,1\nkränk,1250.5\n"
HEADER, BODY = PLAIN.split("\n", 1)
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
COLUMNS = {"label": "Gruppe", "score": ["Größe"], "positive": "kränk"}
FORMS = {
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "decimal commas": GERMAN,
    "quoted decimal commas": re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', PLAIN),
    "a byte-order mark": PLAIN.encode("utf-8-sig"),
    "Windows-1252": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "carriage returns": PLAIN.replace("\n", "\r"),
    "mixed line ends": PLAIN.replace("\n", "\r\n", 3),
    "no last line end": PLAIN.strip(),
    "a title": f"Study 3\n\n{PLAIN}",
    "a title with a comma": f"Study 3, second run\n{PLAIN}",
    "a title with more commas than the table": f"Study 3, second run, Berlin\n{PLAIN}",
    "titles with commas over semicolons": f"Study 3, run 2\nBerlin, 2024\n{GERMAN}",
    "a padded title": f"Study 3,\nExported,2024\n,\n{PLAIN}",
    "Excel's separator line": f"sep=;\n{GERMAN}",
    "a row of totals": f"{PLAIN}\nTotal,1253.25\n,\n",
    "empty rows": "\n" + PLAIN.replace("\n", "\n\n,\n  \n"),
    "trailing commas": PLAIN.replace("\n", ",,\n"),
    "trailing commas under the header": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "an empty first column": "".join(f",{line}\n" for line in PLAIN.splitlines()),
    "stray spaces": PLAIN.replace(",", " ,\u00a0").replace("\n", " \n"),
    "letter case": PLAIN.replace("Gruppe", "GRUPPE").replace("gesund", "Gesund", 1).replace("kränk", "KRÄNK", 1),
    "quotes after spaces": re.sub(r"[^,\n]+", r'"\g<0>"', PLAIN).replace(",", ", "),
    "typographic minus and exponents": PLAIN.replace("-", "−").replace("2.5", "+25E-1"),
    "remarks with line breaks": f"{HEADER},remark\n" + BODY.replace("\n", ',"黎嫉挎丛; a,\n""b"""\n', 2),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_file_gives_the_same_curve(read, form):
    result = read(FORMS[form], **COLUMNS)
    curve = result.curves["Größe"]
    assert curve.thresholds.tolist() == [1250.5, 2.5, 1, 0.5, -1.25, -np.inf]
    assert (curve.tp.tolist(), result.n_dropped) == ([0, 1, 2, 2, 3, 3], 0)


@pytest.mark.parametrize("name", ["a*.csv", "a[1].csv", "a?.csv", "s3:a.csv", "it's.csv.gz", "a=1.xlsx"])
def test_a_files_name_means_nothing(saved, name):
    saved("label,score\n0,2\n1,1\n", "a1.csv")
    with open_table(saved(PLAIN, name)) as table:
        assert analyse(table, "scores", **COLUMNS).curves["Größe"].n_positive == 3


def test_a_path_like_a_url_is_a_local_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("memory://folder/data.csv")
    path.parent.mkdir(parents=True)
    path.write_text(PLAIN, encoding="utf-8")
    with open_table(path) as table:
        assert set(table.sample[table.find("gruppe")]) == {"kränk", "gesund"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("label,score\n", "no rows of data"),
        ("score\n1\n2\n", "only one column"),
        ("ill,0.5\nwell,0.7\nill,0.1\n", "Choose from: '1', '2'"),
        ("label,score\n0,<0.10\n1,2\n", "Row 2, .* is a limit, .* measured ones.$"),
        ("label,score\n0,1\n1,≥ 200\n", "Row 3, .* is a limit"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("Title\n\nlabel,score\n0,1\n\n,\n1,2\n0,3\n1,high\n", "Row 9, column 'score': 'high' is not a number"),
        ("label,score\nill,oops\nwell,1\nill,2\nwell,3\n", "Row 2, column 'score': 'oops'"),
        ("label,score\n(-),(mm)\n0,1\n1,2\n", r"Row 2, column 'score': '\(mm\)'"),
        ('label,score,note\n0,1,"a\nb"\n1,1_0,\n', "Row 3, column 'score': '1_0'"),
        ("label,score\n0,1\n1,1e999\n", "Row 3, column 'score'"),
        ("label,score\n0,5%\n1,0.7\n", "Row 2, .* percentage"),
        ("label;score\n0;987\n1;1.234\n", "Row 3, .* ambiguous"),
        ('label,score\n0,987\n1,"1,234"\n', "Row 3, .* ambiguous"),
        ("label;score\n0;0,5\n0;0,7\n1;1.23\n", "Row 4, .* another mark"),
        ("label,score\n0,0,5\n1,0,7\n1,0,9\n", "Row 2 has more cells"),
        ("label,score\n" + "0,1\n1,2\n" * 150 + "1,2,3,4,5\n", "Row 302 has more cells"),
        ('label,score,note\n0,1,\n1,2,\n0,3,"open\n1,4,\n', "Row 4 has a quotation mark left open"),
        ('label,score,note\n0,1,"a\nb"\n1,2,\n0,3,"open\n1,4,\n', "Row 4 has a quotation mark left open"),
        ("label,score\n0,1\n1,2\nlabel,score\n0,3\n1,4\n", "Row 4, .* repeats the header"),
        ("label,score\n0,1\n1,2\n0,5\n\ufefflabel,score\n0,3\n1,4\n", "Row 5, .* repeats the header"),
        ("label,score,score\n0,1,2\n1,2,1\n", "More than one column is named 'score'"),
        ("label,value\n0,1\n1,2\n", "no column 'score'. Choose from: 'label', 'value'"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content, label="label", score=["score"])
    assert "body.csv" not in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "decimal"),
    [
        ("label,score\n0,1\n1,1.234\n", None),
        ("label;score\n0;1\n1;1,234\n", ","),
        ("label;score;time\n0;1;0,5\n1;1,234;2\n", None),
        ("label\tscore\n" + "0\t1.111\n1\t1.234\n" * 150 + "0\t0.5\n", None),
    ],
    ids=["the separator", "the option", "another column", "a late row"],
)
def test_an_ambiguous_number_is_settled_by(read, content, decimal):
    assert read(content, decimal=decimal).curves["score"].thresholds[0] == 1.234


def test_rows_with_missing_values_are_counted_and_empty_rows_are_not(read):
    result = read("label,score,note\n0,1,\n1,2,\n,3,\nNA,1,\n1, n/a ,\n0\n,,remark\n,,\n\n")
    assert (result.n_dropped, result.curves["score"].auc) == (5, 1)


def test_a_label_called_total_is_not_a_row_of_totals(read):
    assert read("label,score\ntotal,3\npartial,1\ntotal,2\n", positive="total").curves["score"].n_positive == 2


@pytest.mark.parametrize("big", ["1.234,5", "1 234,5", "1'234,5", "1,2345e3"])
def test_thousands_separators_are_read_where_the_column_shows_its_mark(read, big):
    assert read(f"label;score\n0;0,5\n1;{big}\n").curves["score"].thresholds[0] == 1234.5


def test_a_refusal_names_options_in_its_readers_words(saved):
    for wording, words in [
        (as_keyword, "missing=['?']"),
        (as_flag, "--missing '?'"),
        (as_label, "“Missing values: ?”"),
    ]:
        with (
            open_table(saved("label,score\n0,1\n1,?\n1,2\n"), wording=wording) as table,
            pytest.raises(Refusal) as refusal,
        ):
            analyse(table, "scores")
        assert str(refusal.value).endswith(f"give {words}.")
        assert refusal.value.fix == {"missing": ["?"]}


def test_the_reader_is_told_how_the_file_was_read(read):
    notes = " ".join(read(f"Study\n{GERMAN}GESUND;3\n", **COLUMNS).notes)
    assert all(part in notes for part in ("header is row 2", "'GESUND' counted as 'gesund'", "decimal marks"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
def test_the_reader_is_warned_just_when_the_code_page_is_assumed(read, encoding):
    notes = read("label,Größe\n0,1\n1,2\n".encode(encoding)).notes
    assert any("read as Windows-1252" in note for note in notes) == (not encoding.startswith("utf"))


def test_a_refusal_that_quotes_garbled_letters_names_the_code_page(read):
    russian = "label;score\nболен;2\nздоров;1\n".encode("cp1251")
    with pytest.raises(InputError, match=r"'болен' is not in 'label'.* read as Windows-1252"):
        read(russian, positive="болен")
    with pytest.raises(InputError, match=r"Choose from: 'label', 'score'\.$"):
        read(russian, label="truth")


def test_a_missing_file_is_named_without_its_folder(tmp_path):
    with pytest.raises(InputError, match=r"^Cannot read 'gone.csv': [^/]*$"), open_table(tmp_path / "gone.csv"):
        pass


def test_a_table_shows_its_first_rows(saved):
    with open_table(saved(",a , b,\n1, x ,2,\n\n2,X\n3,it's,4,\n")) as table:
        assert table.columns == ["(column 1)", "a", "b"]
        assert table.preview(2) == [["1", "x", "2"], ["2", "X", ""]]
        assert table.sample["a"] == ["x", "X", "it's"]


def test_no_copy_of_the_rows_is_ever_on_the_disk(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with open_table(saved(PLAIN.encode("utf-16"))) as table:
        analyse(table, "scores", **COLUMNS)
        assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@settings(max_examples=10, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.floats(-1e15, 1e15), min_size=2, max_size=30))
def test_every_digit_survives_the_file(read, scores):
    labels = np.arange(len(scores)) % 2
    text = "label,score\n" + "".join(f"{label},{score!r}\n" for label, score in zip(labels, scores, strict=True))
    np.testing.assert_array_equal(read(text).curves["score"].thresholds, rocviz.roc(labels, scores).thresholds)
