"""Files as people bring them give the right numbers, or a refusal whose command gives them. All are made up."""

import json
import shlex

import pytest

from tests.support import ROOT, run

CASES = ROOT / "tests" / "data" / "reading"


def pick(node, path):
    if not path:
        return node
    if path[0] == "*":
        return sorted(pick(part, path[1:]) for part in node.values())
    return pick(node[int(path[0]) if isinstance(node, list) else path[0]], path[1:])


@pytest.mark.parametrize("case", json.loads((CASES / "cases.json").read_text()), ids=lambda case: case["name"])
def test_each_kind_of_file_gives_its_values_or_its_refusal(case, monkeypatch):
    monkeypatch.chdir(CASES)
    result = run(*case["command"], "--json")
    if result.exit_code or "expect" not in case:
        assert result.exit_code == 2
        assert all(word.lower() in result.stderr.lower() for word in case.get("refusal", ["no refusal"])), result.stderr
        return
    for path, want in case["expect"].items():
        got = pick(json.loads(result.stdout), path.split("/"))
        if isinstance(want, list) and isinstance(want[0], dict):
            assert want[0]["low"] <= got[0] <= want[0]["high"]
        else:
            assert got == pytest.approx(want, rel=1e-3)
    assert all(word in result.stdout for word in case.get("says", []))


ROWS = [(0, 0.12), (1, 0.81), (0, 0.33), (0, 0.58), (1, 0.47), (1, 0.92), (0, 0.05), (1, 0.26)]
COUNTS = [(1, 2, 20), (2, 6, 20), (3, 10, 20), (4, 14, 20), (5, 18, 20)]
TRIALS = [(level, int(i < yes)) for i in range(20) for level, yes, _ in COUNTS]
RIGHT = {"scores": ("scores/*/auc", 13 / 16), "trials": ("items/*/threshold", 3), "ratings": ("items/*/n_noise", 4)}


def text(header, row, rows=ROWS):
    """A file whose rows are `row`, formatted with each row's values, its number `i` and a poor prediction `p`."""
    return header + "\n" + "".join(row.format(*v, i=i, p=int(v[1] > 0.5)) + "\n" for i, v in enumerate(rows, 1))


PLAIN, TABLE = text("label,score", "{0},{1}"), text("level,n_yes,n", "{0},{1},{2}", COUNTS)
NAMED = "scores --label label --score score"

# The file, the command, and what the first answer says: a note, or after "!" a refusal whose command must work.
FILES = {
    "a counter called trials": (text("trials,dose,yes", "{i},{0},{1}", TRIALS), "trials", "!--total trials"),
    "a counter beside a response": (text("N,level,response", "{i},{0},{1}", TRIALS), "trials", "as response"),
    "a prediction beside a margin": (text("y,prediction,margin", "{0},{p},{1}"), "scores", "!--score margin"),
    "a score of 0 or 1": (text("label,score,p_ill", "{0},{p},{1}"), "scores", "!--score p_ill"),
    "a prediction beside the truth": (text("y_pred,sick,prob", "{p},{0},{1}"), "scores", "!--label sick"),
    "a prediction called label": (text("label,actual,score", "{p},{0},{1}"), "scores", "!--label actual"),
    "a prediction called class": (text("class,is_fraud,score", "{p},{0},{1}"), "scores", "!--label is_fraud"),
    "a prediction of 1 or 2": (text("y,prediction,margin", "{0},1{p},{1}"), "scores", "!--score margin"),
    "a prediction beside y_true": (text("y_pred,y_true,y_score", "{p},{0},{1}"), "scores", "'y_true' as label"),
    "R's default": (text('"label" "score"', '"{i}" {0} {1}'), "scores", "one name short"),
    "R with commas": (text('"label","score"', '"s{i}",{0},{1}'), NAMED, "one name short"),
    "R unquoted": (text("label\tscore", "s{i}\t{0}\t{1}"), NAMED, "!--row-names yes"),
    "R with an empty column": (text('"label"\t"score"\t"x"', '"{i}"\t{0}\t{1}\t'), NAMED, "!--row-names yes"),
    "trailing commas": (text("id,label,score", "{i},{0},{1},"), "scores", "!--row-names no"),
    "words in the first row": (text("id,label,score\nP0,gone,no sample", "P{i},{0},{1}"), "scores", "!Row 2"),
    "words in a later row": (PLAIN.replace("1,0.81", "gone,lost\n1,0.81"), "scores", "!Row 3"),
    "words under an unnamed index": (text(",label,score\nP0,gone,lost", "P{i},{0},{1}"), "scores", "!Row 2"),
    "words under an empty row": (PLAIN.replace("1,0.81", "\ngone,lost\n1,0.81"), NAMED, "!Row 4"),
    "a counter named as the total": (
        text("N,x,k", "{i},{0},{1}", TRIALS),
        "trials --successes k --total N",
        "!--response k",
    ),
    "NumPy's header": (text("# label score", "{0} {1}"), NAMED, ""),
    "names with spaces": (text("true class score", "{0} {1}"), "scores --label 1 --score 2", "!--header-row 0"),
    "a row of units": (text("label,score\n(0/1),(mV)", "{0},{1}"), "scores", "!Row 2"),
    "three headers": (
        text('id,label,score\nID,Group,"Sure, or not?"\n{a},{b},{c}', "R{i},{0},{1}"),
        NAMED,
        "!--rows 4-",
    ),
    "a title as wide as the table": ("Study,pilot\n" + PLAIN, NAMED, "!--header-row 2"),
    "settings above": ("subject,3\nage,22\n" + TABLE, "trials", "header is row 3"),
    "settings below": (TABLE + "\nextraInfo\nparticipant,JB\nsession,1\nrate,60\n", "trials", "!--rows 2-6"),
    "settings right below": (TABLE + "participant,JB\nsession,1\n", "trials", "!--rows 2-6"),
    "many settings below": (TABLE + "\nname,value\n" + "gamma,2.2\n" * 12, "trials", "!--rows 2-6"),
    "wide settings below": (PLAIN + "\nwindow,0,0,800,600\n", "scores", "!--rows 2-9"),
    "numeric settings below": (PLAIN + "\nseed,42\nfolds,5\n", "scores", "!--rows 2-9"),
    "totals": (TABLE + "Total,50,100\n", "trials", "holds totals"),
    "a last row that may be totals": (text("id,label,score", "P{i},{0},{1}") + "Total,1,0\n", "scores", "!Row 10"),
    "a last operation": (text("op,label,score", "op {i},{0},{1}").replace("op 8", "Total knee"), "scores", "taken"),
    "a repeated header": (PLAIN.replace("1,0.47", "label,score\n1,0.47"), "scores", "!repeats the header"),
    "two groupings": (
        text("subject,condition,x,k,n", "a,{3},{0},{1},{2}", [(*c, g) for g in "uv" for c in COUNTS]).replace(
            "a,v", "b,v"
        ),
        "trials",
        "!--item subject --item condition",
    ),
    "a grouping left over": (
        text("eye,x,k,n", "{3},{0},{1},{2}", [(*c, g) for g in "LR" for c in COUNTS]),
        "trials",
        "pooled whatever their 'eye'",
    ),
    "codes as counts": (
        text("rating,noise,signal", "2,{p},{0}").replace("2,0,0", "1,0,0"),
        "ratings",
        "!--label signal",
    ),
    "no header": (text("", "{0}\t{1}"), "scores --label 1 --score 2", "no header"),
    "no header and words": (text("", "P{i};c{0};{1}"), "scores --label 2 --score 3 --positive c1", "no header"),
    "numbered columns": (text("0,1", "{0},{1}"), "scores --label 0 --score 1", "!--header-row 1"),
    "aligned columns": (text("  level   n_yes   n ", "  {0:5} {1:7} {2:4}  ", COUNTS), "trials", "taken"),
    "spaces and decimal commas": (PLAIN.replace(",", " ").replace(".", ","), "scores", "decimal marks"),
    "lists with semicolons": (text("label,score,keys", "{0},{1},1;2;3;4"), NAMED, ""),
    "lists with commas": (text("label;score;path", "{0};{1};[1, 2, 3, 4]"), NAMED, ""),
    "a huge cell": (text("label,score,blob", "{0},{1},").replace(",\n", "," + "x" * 3_000_000 + "\n", 1), NAMED, ""),
    "a full stop for a label": (PLAIN + ".,0.4\n1, .\n", "scores", "taken"),
    "a missing code": (PLAIN + "1,-99.0\n9,0.3\n", "scores --missing -99 --missing 9", "taken"),
    "a third class": (PLAIN + "?,0.3\n", "scores", "!--missing '?'"),
    "null for no": (PLAIN.replace("0,", "null,"), "scores", "!--positive 1"),
    "yes and no": (PLAIN.replace("0,", "No,").replace("1,", "YES,"), "scores", "taken"),
    "initials": (text("observer,x,k,n", "NA,{0},{1},{2}", COUNTS), "trials", "'NA' was read as a name"),
    "practice": (text("run,label,score\n0,1,soon", "{i}.0,{0},{1}"), "scores --where run!=0", "left out 1 of 9"),
    "two values kept": (
        text("g,label,score\n5,1,0", "{p},{0},{1}"),
        NAMED + " --where g=0 --where G=1.0",
        "left out 1",
    ),
    "percentages": (text("level;k;n", "{0},0 %;{1};{2}", COUNTS), "trials", "in percent"),
    "thousands": (text("x;k;n", "{0};{1}.000;{2}.000", COUNTS), "trials --decimal ,", "thousands separators"),
    "thousands unsaid": (text("x,k,n", '{0},"{1},000","{2},000"', COUNTS), "trials", "!--decimal ."),
    "thousands with spaces": (text("x;k;n", "{0};{1}\u202f000;{2} 000", COUNTS), "trials", "taken"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_rightly_at_once_or_by_the_command_in_its_refusal(name, tmp_path):
    content, command, said = FILES[name]
    (tmp_path / "my data.csv").write_text(content, encoding="utf-8")
    kind, *flags = command.split()
    result = run(kind, tmp_path / "my data.csv", *flags, "--json")
    assert result.exit_code == 2 * said.startswith("!"), result.output
    assert said.lstrip("!") in result.output
    if result.exit_code:
        result = run(*shlex.split(result.stderr.partition(" Try: rocviz ")[2]))
    assert result.exit_code == 0, result.stderr
    path, right = RIGHT[kind]
    got = pick(json.loads(result.stdout), path.split("/"))
    assert got == pytest.approx([right] * len(got), rel=1e-4)


def test_files_are_stacked_by_their_columns_names(tmp_path):
    a, b, c = (tmp_path / f"{name}.csv" for name in "abc")
    a.write_text(TABLE)
    b.write_text(text("N;Level;n_yes;file", "{2};{0},5;{1};x.png", COUNTS))
    c.write_text(TABLE + "6,lost,20\n")
    items = json.loads(run("trials", a, b, "--item", "file", "--json").stdout)["items"]
    assert {name: round(item["threshold"], 4) for name, item in items.items()} == {"a.csv": 3, "b.csv": 3.5}
    assert "pooled whatever their 'file'" in run("trials", a, b).stdout
    assert "In 'c.csv': Row 7" in run("trials", a, c).stderr
    assert run("trials", a, c, "--where", "file=a.csv").exit_code == 0
    assert "'a.csv' has no column" in run("trials", a, b, "--item", "file (column 4)").stderr
    assert "twice" in run("trials", a, a).stderr


def test_a_flag_that_takes_one_value_is_not_silently_replaced(tmp_path):
    (tmp_path / "a.csv").write_text(PLAIN)
    assert "takes one value" in run("scores", tmp_path / "a.csv", "--label", "score", "--label", "label").stderr
