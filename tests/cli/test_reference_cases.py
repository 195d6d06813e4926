"""Data sets with answers from pROC, scikit-learn and R, run through the command line."""

import json

import pytest

from tests.support import ROOT, run

OWN, EXTERNAL = ROOT / "tests" / "data" / "cases", ROOT.parent / "shared" / "reference"
FLAGS = "label positive score weight level response successes total item guess lapse link rating noise signal".split()
NOT_OFFERED = {"partial_auc", "zroc_ols", "half_count", "ge"}
WORDS = {
    "one_class": "only one class",
    "more_than_two_classes": "more than two classes",
    "positive_label_needed": "name the positive label",
    "negative_weight": "negative weight",
    "precision_loss": "double precision",
    "separation": "separation",
    "constant_response": "constant response",
    "successes_exceed_total": "exceed the total",
}


def cases(folder):
    if not folder.exists():
        return [pytest.param(folder, None, marks=pytest.mark.skip(reason="the external data sets are not here"))]
    listed = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return [pytest.param(folder, case, id=f"{folder.name}-{case['name']}") for case in listed]


def flags(case):
    for flag in FLAGS:
        values = case.get(flag) if flag == "score" else [case.get(flag)]
        yield from (f"--{flag}={value}" for value in values or [] if value is not None)


def at_thresholds(case):
    """Each score with the thresholds that its confusion tables are wanted at."""
    for name, score in case["expected"].get("scores", {}).items():
        if "confusion" in score:
            yield name, [f"--threshold={table['threshold']}" for table in score["confusion"]]


def compare(got, want, tolerance, path=()):
    if isinstance(want, dict) and "error" in want:
        assert got["error"]["cause"] == want["error"]["cause"], path
    elif isinstance(want, dict):
        for name in want.keys() - NOT_OFFERED:
            compare(got[name], want[name], tolerance, (*path, name))
    elif isinstance(want, list):
        assert len(got) == len(want), path
        for i, pair in enumerate(zip(got, want, strict=True)):
            compare(*pair, tolerance, (*path, i))
    elif isinstance(want, int | float):
        special = "loglik_abs" if path[-1] == "loglik" else "binormal_abs" if "binormal" in path else None
        assert abs(got - want) <= tolerance.get(special, tolerance["abs"] + tolerance["rel"] * abs(want)), path
    else:
        assert got == want, path


@pytest.mark.parametrize(("folder", "case"), [*cases(OWN), *cases(EXTERNAL)])
def test_each_case_gives_its_values_or_its_refusal(folder, case):
    command = [case["kind"], folder / case["file"], *flags(case)]
    result = run(*command, "--json")
    refusal = case.get("error") or (case.get("refusal_ok") if result.exit_code else None)
    if refusal:
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert WORDS[refusal["cause"]] in result.stderr
        assert all(repr(column) in result.stderr for column in refusal["columns"])
        return
    assert result.exit_code == 0, result.stderr
    got = json.loads(result.stdout)
    for name, thresholds in at_thresholds(case):
        got["scores"][name] = json.loads(run(*command, *thresholds, "--json").stdout)["scores"][name]
    compare(got, case["expected"], case["tolerance"])
    assert run(*command).exit_code == 0


def test_hanley_and_mcneils_table_gives_the_areas_in_their_paper():
    table = json.loads(run("ratings", OWN / "hanley_counts.csv", "--json").stdout)["items"]["all"]
    assert table["empirical_auc"] == pytest.approx(0.893, abs=5e-4)
    assert table["binormal"]["az"] == pytest.approx(0.911, abs=5e-4)
