"""What the commands on one's own data print and write."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rocviz.cli import main
from rocviz.tables import EXAMPLES
from tests.support import run


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "private-name.csv").write_text(text, encoding="utf-8")
        return tmp_path / "private-name.csv"

    return save


def rows(text):
    return [line.split() for line in text.splitlines()]


def test_the_table_gives_the_auc_the_confusion_table_and_the_rows_dropped(saved):
    printed = run("scores", saved("label,score\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n1,\n"), "--threshold", 0.35).stdout
    assert ["score", "0.7500"] in [row[:2] for row in rows(printed)]
    assert ["score", "0.35", "1", "1", "1", "1"] in [row[:6] for row in rows(printed)]
    assert "Dropped 1 row" in printed


def test_youdens_threshold_is_printed_with_every_digit(saved):
    assert "0.123456789012" in run("scores", saved("label,score\n0,0.123456789012\n1,0.1234567891\n")).stdout


def test_undefined_and_infinite_values_are_valid_json(saved):
    printed = run("scores", saved("label,score\n0,1\n1,inf\n"), "--json").stdout
    score = json.loads(printed, parse_constant=pytest.fail)["scores"]["score"]
    assert (score["delong_variance"], score["curve"]["threshold_ge"]) == (None, ["inf", 1])


def test_trials_with_classes_print_the_diagnostics_and_name_the_items_with_no_fit(saved):
    path = saved(EXAMPLES["simulated-trials"].csv() + "mute,lure,1,0,40\nmute,lure,2,0,40\n")
    printed = run("trials", path, "--positive-class", "TARGET", "--tau-levels", "-1,1").stdout
    assert "No fit for mute (constant response" in printed
    assert "Tau between levels -1 and 1" in printed
    assert "Curves cross" in printed


def test_an_unbiased_observers_criterion_is_printed_as_zero(saved):
    printed = run("ratings", saved("rating,noise,signal\n1,9,2\n2,2,9\n")).stdout
    assert ["all", "2", "0.8182", "0.1818", "1.8169", "0.0000", "1.6244", "0.0000"] in rows(printed)


def test_letters_that_the_output_cannot_encode_are_spelled_out(saved):
    printed = CliRunner(charset="cp1252").invoke(main, ["scores", str(saved("label,Größe β\n0,1\n1,2\n"))]).stdout
    assert r"Größe \u03b2" in printed


def test_control_characters_in_names_are_printed_as_text(saved):
    path = saved("label,a\x1b[1mb\nill\x07,2\nwell\u202e,1\n")
    printed, refused = run("scores", path, "--positive", "ill\x07").stdout, run("scores", path).stderr
    assert all(spelled in printed for spelled in (r"a\x1b[1mb", r"ill\x07", r"well\u202e"))
    assert (printed + refused).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--score", "scroe"], "Choose from: 'label', 'score'"), (["--slide"], "add -o"), (["--threshold=nan"], "NaN")],
)
def test_a_refusal_is_one_message_and_status_two(saved, flags, cause):
    result = run("scores", saved("label,score\n0,1\n1,2\n"), *flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_page_never_overwrites_its_data(saved):
    path = saved("label,score\n0,1\n1,2\n")
    assert run("scores", path, "-o", path).exit_code == 2
    assert path.read_text().startswith("label")


@pytest.mark.parametrize("name", ["hanley-ratings", "simulated-scores", "simulated-trials"])
def test_a_page_holds_no_other_column_and_no_path(saved, tmp_path, name):
    example = EXAMPLES[name]
    path = saved(example.csv().replace("\n", ",confidential\n").replace("confidential", "remark", 1))
    flags = ["--positive-class", "target"] if example.kind == "trials" else []
    result = run(example.kind, path, *flags, "--json", "-o", tmp_path / "page.html", "--title", "Our lab")
    assert json.loads(result.stdout)["n_dropped"] == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Our lab" in page
    assert not any(secret in page for secret in ("confidential", "private-name", str(tmp_path)))


def test_help_loads_no_heavy_library():
    script = "import sys; from rocviz.cli import main; main(standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, "scores", "--help"])
    assert not {"numpy", "duckdb"} & set(printed.decode().split())


def test_a_table_of_scores_loads_no_library_that_it_does_not_need(saved):
    script = "import sys; from rocviz.cli import main; main(standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, "scores", saved("label,score\n0,1\n1,2\n")])
    assert not {"panel", "bokeh", "scipy", "pandas"} & set(printed.decode().split())
