import json
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rocviz.figures import figure_names, find_figure
from tests.support import run, values


def refusal(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_values_prints_one_flat_object_with_null_and_inf():
    assert json.loads(run("values", "costs", "--set", "d_prime=0").stdout)["best_criterion"] == "inf"
    typed = ["--set=typed=true", "--set=typed_tp=0", "--set=confusion.typed_fp=0"]
    assert json.loads(run("values", "confusion", *typed).stdout)["ppv"] is None


@pytest.mark.parametrize(
    ("figure", "names"),
    {
        "criterion": "tpr fpr auc",
        "zroc": "tpr fpr auc",
        "confusion": "tp fp fn tn tpr fnr fpr tnr ppv fdr npv for accuracy balanced_accuracy f1 j markedness mcc",
        "precision-recall": "auc average_precision ppv tpr f1",
        "costs": "best_criterion youden_criterion j",
        "forced-choice": "auc percent_correct",
        "counts": "tpr fpr auc p_tie",
        "staircase": "tpr fpr auc accuracy",
        "psychometric": "auc_latent auc_swept tau tpr fpr",
        "saturation": "auc_latent auc_swept auc_one_level",
        "one-observer": "p_yes p_correct auc",
        "screening": "lr_positive lr_negative ppv npv",
        "sampling": "auc auc_sample",
        "calibration": "auc brier",
        "observer": "tpr fpr d_prime",
    }.items(),
)
def test_the_readouts_that_scripts_rely_on_are_there(figure, names):
    assert set(names.split()) <= values(figure).keys()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["psychometric", "--set", "sigma=0"], "sigma must be a number from 0.25 to 100"),
        (["criterion", "--set", "criterion=nan"], "criterion must be a finite number"),
        (["criterion", "--set", "dprime=1"], "d_prime"),
        (["criterion", "--set", "criterion.dprime=1"], "d_prime"),
        (["criterion", "--set", "zroc.d_prime=1"], "no figure ID 'zroc'"),
        (["criterion", "--set", "d_prime"], "NAME=VALUE"),
        (["criterium"], "Choose from: criterion, counts"),
        (["criterion", "--theme", "sepia"], "system, light, dark"),
        (["criterion", "--controls", "sigma"], "no control 'sigma'"),
        (["criterion", "--readouts", "tau"], "no readout 'tau'"),
        (["criterion", "--pin", "d_prime=x"], "d_prime must be"),
        (["criterion", "--chapters", "1"], "whole lesson"),
        (["--slide"], "single figure"),
    ],
)
def test_a_refused_export_names_the_cause_and_leaves_the_file_untouched(tmp_path, arguments, cause):
    target = tmp_path / "lecture.html"
    target.write_text("last year's")
    assert cause in refusal("export", *arguments, "-o", target)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last year's"]


def test_an_export_that_fails_while_writing_leaves_the_file_untouched(tmp_path, monkeypatch):
    def full_disk(path, content):
        path.write_text(content[:100].decode())
        raise OSError(28, "No space left on device")

    target = tmp_path / "lecture.html"
    target.write_text("last year's")
    monkeypatch.setattr("pathlib.Path.write_bytes", full_disk)
    assert "No space left" in refusal("export", "counts", "-o", target)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last year's"]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in refusal("serve", "counts", "--port", port)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("    fig.readout('x', 1 if m.criterion > 0 else 0, 'x')", "line 4: Python's if"),
        ("    fig.readout('x', m.sigma, 'x')", "line 4: Detection has no parameter or attribute 'sigma'"),
        ("    fig.slider('typed')", "line 4: typed has no range"),
        ("    fig.readout('x', nothing, 'x')", "line 4: NameError"),
        ("    fig.readout('x', (1, 'x')", "line 4"),
        ("    fig.sentence('{auk:.2f}')", "no number 'auk'"),
        ("    if m.family == 'gaussian': fig.slider('d_prime')", "when="),
    ],
)
def test_a_mistake_in_a_plugin_is_reported_with_its_cause(tmp_path, body, cause):
    plugin = tmp_path / "mine.py"
    plugin.write_text(
        f"import rocviz\n@rocviz.add_figure('mine', rocviz.Detection, 'Mine')\ndef mine(fig, m):\n{body}\n"
    )
    assert cause in refusal("export", "mine", "--plugin", plugin, "-o", tmp_path / "out.html")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.data())
def test_any_setting_gives_a_result_or_a_message(data):
    figure = data.draw(st.sampled_from(figure_names()))
    name = data.draw(st.sampled_from(list(find_figure(figure).state.kinds())) | st.text(max_size=6))
    value = data.draw(st.floats().map(repr) | st.integers().map(str) | st.text(max_size=8))
    result = run("values", figure, f"--set={name}={value}")
    assert json.loads(result.stdout) if result.exit_code == 0 else (result.exit_code == 2 and "Error" in result.stderr)
