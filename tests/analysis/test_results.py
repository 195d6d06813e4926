"""What every result offers, in Python and through the commands."""

import csv
import io
import json
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

import rocviz
from rocviz.analysis.results import format_for
from rocviz.tables import EXAMPLES, analyse, open_table
from tests.results import RESULTS
from tests.support import run

TEXT = {"positive": str, "negative": str}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_has_a_short_repr_json_and_a_table_and_survives_pickling(name):
    result = RESULTS[name]()
    written = json.dumps(result.as_dict(), allow_nan=False)
    assert len(repr(result)) < 200
    assert len(result.to_frame()) > 0
    assert pickle.loads(pickle.dumps(result)).as_dict() == json.loads(written)


def test_without_pandas_to_frame_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        rocviz.roc([0, 1], [1, 2]).to_frame()


@pytest.mark.parametrize("name", ["hanley-ratings", "simulated-scores", "simulated-trials"])
def test_the_commands_print_the_results_own_json_and_table(tmp_path, name):
    example, path = EXAMPLES[name], tmp_path / "data.csv"
    path.write_text(example.csv())
    options = {"positive_class": "target"} if example.kind == "trials" else {}
    flags = ["--positive-class", "target"] if options else []
    with open_table(path) as table:
        result = analyse(table, example.kind, **options)
    assert json.loads(run(example.kind, path, *flags, "--json").stdout) == result.as_dict()
    printed = pd.read_csv(io.StringIO(run(example.kind, path, *flags, "--csv").stdout), dtype=TEXT)
    table = result.to_frame().drop(columns="failure", errors="ignore")
    pd.testing.assert_frame_equal(printed[table.columns], table, check_dtype=False)


def test_csv_keeps_formulas_as_text_and_says_what_was_dropped_elsewhere(tmp_path):
    names = ["=1+1", "@SUM(A1)", "+x", "-2+3", "-1", "a;=b"]
    rows = [f'"{name}",{rating},{3 - rating},{rating}' for name in names for rating in (1, 2)]
    (tmp_path / "data.csv").write_text("\n".join(["item,rating,noise,signal", *rows, "-1,,1,1"]))
    result = run("ratings", tmp_path / "data.csv", "--item", "item", "--csv")
    printed = [row["item"] for row in csv.DictReader(io.StringIO(result.stdout))]
    assert printed == ["'=1+1", "'@SUM(A1)", "'+x", "'-2+3", "-1", "a;=b"]
    assert "Dropped 1 row" in result.stderr
    assert run("ratings", tmp_path / "data.csv", "--item", "item").stdout.startswith("Dropped 1 row")


@pytest.mark.parametrize(
    ("value", "error", "shown"),
    [(10002.4, 0.13, "10002.40"), (0.020859, 0.0021, "0.0209"), (3.14159e-30, 2e-32, "3.142e-30"), (2, np.nan, "2")],
)
def test_the_error_sets_the_digits(value, error, shown):
    assert format(value, format_for(value, error)) == shown
