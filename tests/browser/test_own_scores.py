"""The form that needs no server. Its numbers must be the command's, and what it cannot read it must refuse."""

import json
import shlex

import numpy as np
import pytest

from rocviz.figures import find_figure
from rocviz.tables import analyse, open_table
from tests.browser.driver import Driver
from tests.browser.inspection import axe_violations, layout_faults
from tests.browser.test_upload import Form
from tests.support import ROOT, run, serving

# Does as a reader would, but in one call, since there are many files. Gives the refusal, or the figure's numbers.
ANALYSE = """async (root, [name, bytes, entries]) => {
  const one = (selector) => root.querySelector(selector);
  const finish = async () => {
    do await new Promise((done) => setTimeout(done)); while (!one("progress").hidden);
    return one("[data-error]").textContent;
  };
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(bytes, (c) => c.charCodeAt(0))], name));
  one("form").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  let error = await finish();
  for (const [option, value] of Object.entries(entries)) {
    const entry = one(`[data-option=${option}]`);
    entry[value === true ? "checked" : "value"] = value;
    if (entry.closest("[data-reading]")) {
      entry.dispatchEvent(new Event("change", { bubbles: true }));
      error = await finish();
    }
  }
  if (!error) one("form").requestSubmit();
  if ((error ||= await finish())) return { error };
  const { model, spec, store, words } = rocviz.page.figures.at(-1);
  const numbers = () => Object.fromEntries(Object.entries(spec.numbers).map(([k, slot]) => [k, model.number(slot)]));
  const opening = numbers();
  const marks = spec.plots.map(({ marks }) => marks.map(({ columns }) =>
    Object.values(columns).map((slot) => model.cell(slot).data.join())));
  store.set({ threshold: 0.45, prevalence: 0.02, cost_ratio: 0.3 });
  const picked = Object.fromEntries(["label", "score"].map((k) => [k, one(`[data-option=${k}]`).value]));
  return { opening, moved: numbers(), marks, picked, words };
}"""


def simulated(rows, decimals):
    random = np.random.default_rng(rows)
    labels = (random.random(rows) < 0.3).astype(int)
    scores = (labels + random.normal(size=rows)).round(decimals)
    return "label,score\n" + "".join(f"{label},{score}\n" for label, score in zip(labels, scores, strict=True))


def table(*cells, separator=","):
    return f"label{separator}score\n" + "".join(f"{i % 2}{separator}{cell}\n" for i, cell in enumerate(cells))


GERMAN = "Studie 3;;\r\n\r\nGruppe;Größe;<i>{notes}</i>\r\n"
GERMAN += "krank;3,5;a\r\nkrank;1,5;b\r\nwohl;2,5;c\r\nwohl;0,5;d\r\nwohl;;e\r\n"
ACCEPTED = {
    "windows": (GERMAN.encode("cp1252"), {"positive": "krank"}),
    "marked": (GERMAN.encode("utf-8-sig"), {"positive": "WOHL", "lower_is_positive": True}),
    "tabs": (table(0.5, "−2", "1e-3", "NA", "", 7, ".", "+.5", separator="\t"), {}),
    "quoted": ('"a, b",y,score\r"x\ny",no,1.234\r"",Yes,2.345\rz,n/a,3\r,,\rz,no,"3.456"\r', {}),
    "named mark": (table("1,234", "2,345", 2, separator=";"), {"decimal": ","}),
    "codes": (table(1, 999, 3, "999.0", "lost", 2, 0, 5), {"missing": "999\nlost"}),
    "headerless": ("0,1\n1,3\n0,4\n1,5\n", {"header_row": "0", "label": "1", "score": "2"}),
    "only infinities": (table("-inf", "inf", "Infinity", "-INF", "-inf"), {"label": "label"}),
    "infinities, lower": (table("-inf", 1, "inf", 1, 0.5, "-inf", 2), {"lower_is_positive": True}),
    "whole, lower": (table(1, 1, 2, 5, 5, 2, 3), {"lower_is_positive": True}),
    "body weight": ("label,score,weight\n0,1,70\n1,3,80\n0,4,65\n", {"weight": ""}),
    "tiny": (table(1e-300, 3e-300, 2e-300, 2.5e-300), {}),
    "one point too many": (simulated(2000, 12), {}),
    "most": (simulated(20_000, 6), {}),
    "most, lower": (simulated(20_000, 1), {"lower_is_positive": True}),
}
REFUSED = {
    "20,001 rows": (simulated(20_001, 1), {}),
    "Give “Decimal mark”": (table("1,234", "2,345", separator=";"), {}),
    "“1.234” may have": (table("1.234", "2.345", 900, separator="\t"), {}),
    "“1.234” does not fit": (table("0,5", "1.234", separator=";"), {}),
    "“1,234” may have": (table('"1,234"', 5), {}),
    "“5%” is not a plain number": (table("5%", "6%", 1), {}),
    "“0x10” is not a plain number": (table(1, 2, "0x10"), {}),
    "“1e999” is too large": (table(1, "1e999", 3), {}),
    "Row 3 has a quotation mark": (table(1, '"2', 3, 4, 5), {}),
    "Row 3 has 3 cells": (table(1, "2,5", 3, 4), {}),
    "which row has the columns’ names": (table("0,5", "1,5", "2,5"), {}),
    "may hold totals": ("id,label,score\na,0,1\nb,1,2\nc,0,3\nTotal,1,6\n", {}),
    "hold: “yes”, “Yes”.": ("label,score\nyes,1\nYes,2\n", {}),
    "hold: “EU”.": ("label,score\nEU,1\nNA,2\n", {}),
    "Type one of them": (table(1, 2), {"positive": "2"}),
    "No table": ("", {}),
    "only plain text": (table(1, 2).encode("utf-16"), {}),
    "rocviz scores 'a $b.csv' --label label --score score --weight w": ("label,score,w\n0,1,2\n", {"weight": "w"}),
}
FILES = {
    path.name: path for folder in ("cases", "reading") for path in sorted((ROOT / "tests/data" / folder).iterdir())
}
ENTRIES = {
    "labels_1_2.csv": {"positive": "2"},
    "semicolon_decimal_comma.csv": {"positive": "krank"},
    "text_labels.csv": {"positive": "ill"},
    "missing-code-999.csv": {"missing": "999"},
    "lower-is-positive.csv": {"lower_is_positive": True},
    "withdrawn.csv": {"label": "status", "score": "marker", "positive": "ill"},
    "qualtrics-three-headers.csv": {"label": "group", "score": "Q1"},
}
READ = """below_chance constant_score_rare_positives infinite_scores labels_1_2 labels_true_false missing_scores
    scores_on_threshold semicolon_decimal_comma text_labels ties_interleaved youden_tie dot-missing six operations
    hard-prediction-taken huge-unused-cell lower-is-positive missing-code-999 trial-counter-named-n tsv-list-cells"""


class LocalForm(Form):
    def outcome(self, name, content, entries):
        content = content.encode() if isinstance(content, str) else content
        return self.root.evaluate(ANALYSE, [name, content.decode("latin-1"), entries])


@pytest.fixture
def form(visit, export):
    return LocalForm(visit(export("--chapters", "13")))


def drawn(columns):
    """A mark's points, without the repeats and the empty bars that fill up arrays of fixed size."""
    points = np.array(columns, float).T
    points = points[~np.isnan(points).any(axis=1)]
    if len(columns) == 4:
        points = points[points[:, 2] != points[:, 3]]
    return points[np.append(True, np.diff(points, axis=0).any(axis=1))[: len(points)]]


def assert_as_in_python(shown, path, entries):
    options = shown["picked"] | entries
    reading = {name: options.pop(name) for name in ("header_row", "decimal") if name in options}
    options["missing"] = options.get("missing", "").split()
    with open_table(path, **reading) as opened:
        result = analyse(opened, "scores", **options)
    definition = find_figure(result)
    for scene, changes in {"moved": {"threshold": 0.45, "prevalence": 0.02, "cost_ratio": 0.3}, "opening": {}}.items():
        figure = definition.run(definition.new_state(**changes).values())
        numbers = {name: figure.recorder.value(slot) for name, slot in figure.numbers.items()}
        assert shown[scene] == pytest.approx(numbers, rel=1e-11, abs=0, nan_ok=True), (path.name, scene)
    for plot, marks in zip(figure.plots, shown["marks"], strict=True):
        for mark, columns in zip(plot.marks, marks, strict=True):
            columns = [column.split(",") for column in columns]
            expected = [figure.recorder.slots[slot] for slot in mark.binding["columns"].values()]
            np.testing.assert_allclose(drawn(columns), drawn(expected), 1e-9, 1e-12, err_msg=f"{path.name} {mark.name}")
    assert [shown["words"][key] for key in ("s1", "s0")] == [figure.words[key] for key in ("s1", "s0")]
    assert ("Dropped" in shown["words"]["caveats"]) == bool(result.n_dropped)
    assert not result.n_dropped or shown["words"]["caveats"].startswith(result.left_out[0])


def test_the_figure_of_each_table_is_the_one_that_python_draws(form, tmp_path):
    for name, (content, entries) in ACCEPTED.items():
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        shown = form.outcome(name, path.read_bytes(), entries)
        assert "error" not in shown, name
        assert_as_in_python(shown, path, entries)


def test_each_test_file_gets_the_numbers_of_the_command_or_is_refused(form):
    read = set()
    for name, path in FILES.items():
        shown = form.outcome(name, path.read_bytes(), entries := ENTRIES.get(name, {}))
        if "error" not in shown:
            assert_as_in_python(shown, path, entries)
            read.add(path.stem)
    assert read == set(READ.split())


def test_what_has_two_readings_or_needs_python_is_refused(form):
    for reason, (content, entries) in REFUSED.items():
        assert reason in form.outcome("a $b.csv", content, {"score": "score"} | entries).get("error", ""), reason
    assert form.root.locator("[data-result] figure").count() == 0


def test_the_command_that_a_refusal_gives_works(form, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my data.csv").write_text(content := "ill?,my score,w\na,1,2\nb,2,1\na,3,1\n")
    entries = {"label": "ill?", "score": "my score", "positive": "b", "weight": "w", "lower_is_positive": True}
    _, *arguments = shlex.split(form.outcome("my data.csv", content, entries)["error"].splitlines()[-1])
    result = json.loads(run(*arguments, "--json").stdout)
    assert result["scores"]["my score"]["auc"] == pytest.approx(1 / 3)
    assert (tmp_path / "scores.html").exists()
    form.root.locator("[data-kind]").select_option("trials")
    assert form.analyse().endswith('rocviz trials "my data.csv" -o trials.html')


@pytest.mark.parametrize("width", [1280, 375])
def test_a_reader_pastes_cells_and_drags_and_nothing_leaves_the_page(visit, export, width):
    page = visit(export("--chapters", "13"), width=width, permissions=["clipboard-read", "clipboard-write"])
    form, requests = LocalForm(page), []
    page.on("request", lambda request: requests.append(request.url))
    assert page.evaluate("typeof rocvizPapa") == "undefined"
    page.evaluate("text => navigator.clipboard.writeText(text)", GERMAN.replace(";", "\t"))
    form.root.locator("[data-paste]").press("ControlOrMeta+v")
    form.root.get_by_role("cell", name="3,5").wait_for()
    assert "Type one of them" in form.analyse()
    assert form.analyse(positive="krank") == ""
    figure = Driver(page, "scores")
    assert figure.find(".rv-prompt").inner_text().startswith("Dropped 1 row with a missing value. The header is row 3")
    assert (figure.readout("auc"), figure.readout("tp")) == (0.75, 1)
    figure.handle("criterion").scroll_into_view_if_needed()
    figure.drag("criterion", figure.spot(0, 0.01, 0.5))
    assert (figure.readout("tp"), figure.readout("fp")) == (2, 2)
    assert (layout_faults(page), axe_violations(page)) == ([], [])

    form.root.get_by_label("Lower is positive").check()
    form.finish()
    assert Driver(page, "scores").readout("auc") == 0.25
    assert "Rows with Größe below" in figure.find("caption").inner_text()
    assert (page.evaluate("location.hash"), requests, form.save_button.is_visible()) == ("", [], False)


def test_a_visitor_who_may_not_upload_gets_this_form(visit, tmp_path):
    (app := tmp_path / "app.py").write_text("import rocviz\nrocviz.lesson(chapters=[13], uploads='nobody').servable()")
    with serving("panel", "serve", str(app), "--address", "127.0.0.1", "--port", "{port}") as (_, url):
        form = LocalForm(visit(f"{url}/app"))
        assert form.upload("mine.csv", table(1, 2, 3, 4).encode()) == form.analyse() == ""
        assert Driver(form.page, "scores").readout("auc") == 0.75


def test_a_single_figure_holds_none_of_it(tmp_path):
    run("scores", FILES["infinite_scores.csv"], "-o", tmp_path / "roc.html")
    assert "rocvizPapa" not in (tmp_path / "roc.html").read_text(encoding="utf-8")


def test_the_form_and_its_figure_speak_the_language_of_the_page(visit, export):
    form = LocalForm(visit(export("--chapters", "13", "--language", "de")))
    assert "unter „Positiver Wert“" in form.outcome("a.csv", GERMAN, {})["error"]
    form.outcome("a.csv", GERMAN.replace("wohl", "{score}"), {"positive": "{score}"})
    text = Driver(form.page, "scores").root.inner_text()
    assert [part in text for part in ("1 Zeile mit einem fehlenden Wert", "0,250", "„{score}“")] == [True] * 3
    assert "{" not in text.replace("{score}", "")
