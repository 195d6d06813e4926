"""The example notebook, and what people do with it, in a real JupyterLab."""

import json
import os
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import test_to_bokeh as bokeh_plots
from tests.browser.driver import Driver
from tests.support import ROOT, serving, values

EXAMPLE = ROOT / "docs/examples/notebook.ipynb"
AWKWARD = "</script><img src=x> $$x$$"
SLOW = 60_000


class Notebook:
    """A notebook that is open in JupyterLab, with its kernel ready."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            timeout=SLOW,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, cell=None):
        """Give one of JupyterLab's commands, with a cell selected by its ID, and wait until it is done."""
        self.page.evaluate(
            """async ([name, id]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                if (id) notebook.activeCellIndex = notebook.widgets.findIndex((cell) => cell.model.id === id);
                await jupyterapp.commands.execute(name);
            }""",
            [name, cell],
        )

    def run(self, *cells):
        for cell in cells:
            self.command("notebook:run-cell", cell)
            self.assert_no_complaint()

    def assert_no_complaint(self):
        assert self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []

    def python(self, code, expression="None"):
        """Run code in the kernel, outside any cell, and return an expression's value."""
        reply = self.page.evaluate(
            """async ([code, expression]) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code, store_history: false, user_expressions: { value: expression } };
                return (await kernel.requestExecute(request).done).content;
            }""",
            [code, f"__import__('json').dumps({expression}).encode().hex()"],
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def wait_for_python(self, condition):
        for _ in range(200):
            if self.python("", condition):
                return
            self.page.wait_for_timeout(100)
        pytest.fail(f"The kernel never found that {condition}")

    def cells(self):
        """The source of each cell, and which one is selected."""
        return self.page.evaluate(
            """() => {
                const { widgets, activeCellIndex } = jupyterapp.shell.currentWidget.content;
                return [activeCellIndex, widgets.map(({ model }) => [model.type, model.sharedModel.source])];
            }"""
        )

    def figure(self, id):
        self.page.locator(f'[data-figure][data-id="{id}"]').wait_for(timeout=SLOW)
        return Driver(self.page, id)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A JupyterLab that knows nothing of the user's settings, and has no extension but the one Panel brings."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    off = [
        "@bokeh/jupyter_bokeh",
        "@jupyter-widgets/jupyterlab-manager",
        "@jupyterlab/apputils-extension:announcements",
    ]
    (home / "config/labconfig").mkdir(parents=True)
    settings = {"disabledExtensions": dict.fromkeys(off, True), "buildCheck": False}
    (home / "config/labconfig/page_config.json").write_text(json.dumps(settings))
    (home / "notebooks").mkdir()
    folders = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}", "--ServerApp.port_retries=0"),
        *("--expose-app-in-browser", "--LabApp.extension_manager=readonly", f"--IdentityProvider.token={token}"),
    ]
    env = {**os.environ, **folders, "IPYTHONDIR": str(home / "ipython")}
    with serving("jupyter-lab", *options, cwd=home / "notebooks", env=env) as (_, url):
        yield url, token, home / "notebooks"


@pytest.fixture
def open_notebook(lab, visit):
    """open_notebook(**code) opens a copy of the example, with further cells, by ID, at its end."""
    url, token, notebooks = lab
    name, opened = secrets.token_hex(4), []

    def open_copy(tolerate=None, **code):
        (notebooks / name).mkdir()
        shutil.copy(EXAMPLE, notebooks / name)
        if code:
            document = json.loads(EXAMPLE.read_text(encoding="utf-8"))
            blank = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
            document["cells"] += [{**blank, "id": id, "source": source} for id, source in code.items()]
            (notebooks / name / EXAMPLE.name).write_text(json.dumps(document))
        address = f"{url}/lab/workspaces/{name}/tree/{name}/{EXAMPLE.name}?token={token}"
        opened.append(Notebook(visit(address, width=1400, height=2400, tolerate=tolerate), notebooks / name))
        return opened[0]

    yield open_copy
    for notebook in opened:
        notebook.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")


def shows(figure, parameter, value):
    expect(figure.slider(parameter)).to_have_value(str(value), timeout=30_000)


def test_the_example_is_kept_without_outputs():
    cells = json.loads(EXAMPLE.read_text(encoding="utf-8"))["cells"]
    assert {len(cell["outputs"]) for cell in cells if cell["cell_type"] == "code"} == {0}


def test_the_example_runs_offline_and_is_linked_both_ways(open_notebook, visit):
    notebook = open_notebook()
    page, address = notebook.page, notebook.page.url
    notebook.command("notebook:run-all-cells")
    notebook.assert_no_complaint()
    screening, first = notebook.figure("precision-recall"), notebook.figure("criterion")
    shows(first, "d_prime", 2)

    before = first.readout("tpr")
    first.drag("criterion", first.spot(0, 0.7, 0.5))
    assert first.readout("tpr") < before
    assert screening.readout("tpr") == first.readout("tpr")
    notebook.wait_for_python(f"abs(state.tpr - {first.readout('tpr')}) < 1e-9")

    page.locator(".noUi-handle").press("Home")
    notebook.wait_for_python("state.prevalence == 0.01")
    ppv = notebook.python("", "state.ppv")
    expect(page.get_by_text("people who test positive,").last).to_contain_text(f"positive, {100 * ppv:.0f} are ill")
    expect(screening.find("[data-readout=ppv]")).to_have_text(f"{ppv:.3f}")
    assert page.url == address

    for file, kind in {"criterion.html": "figure", "criterion-slide.html": "slide"}.items():
        saved = visit((notebook.folder / file).as_uri())
        assert saved.locator("html").get_attribute("data-kind") == kind
        assert Driver(saved, "criterion").readouts() == pytest.approx(values("criterion", d_prime=2, criterion=1))


def test_keys_in_a_figure_move_it_and_give_jupyterlab_no_commands(open_notebook):
    notebook = open_notebook()
    notebook.run("figure")
    figure = notebook.figure("criterion")
    figure.drag("criterion", figure.spot(0, 0.5, 0.5))
    cells = notebook.cells()
    for control in (figure.handle("criterion"), figure.handle("point"), figure.slider("d_prime")):
        control.focus()
        before = figure.readout("tpr")
        for key in ("ArrowUp", "ArrowUp", "ArrowDown", "a", "d", "d", "m", "x"):
            notebook.page.keyboard.press(key)
        assert figure.readout("tpr") != before
        expect(control).to_be_focused()
        assert notebook.cells() == cells


def test_outputs_that_are_run_again_or_cleared_leave_nothing_behind(open_notebook):
    notebook = open_notebook(again='rocviz.figure("zroc", state)')
    watchers = "len(state.param.watchers['d_prime']['value'])"
    notebook.run("figure")
    notebook.figure("criterion")
    for _ in range(3):
        notebook.run("again")
        notebook.figure("zroc")
    notebook.wait_for_python(f"{watchers} == 2")
    expect(notebook.page.locator("[data-figure]")).to_have_count(2)

    notebook.command("notebook:clear-all-cell-outputs")
    notebook.wait_for_python(f"{watchers} == 0")
    expect(notebook.page.locator("[data-figure]")).to_have_count(0)
    assert notebook.page.evaluate("Bokeh.documents.length") == 0

    notebook.run("write", "again")
    shows(notebook.figure("zroc"), "d_prime", 2)


def test_a_page_that_is_reloaded_without_its_outputs_shows_figures_again(open_notebook):
    notebook = open_notebook(again="view")
    notebook.run("figure")
    notebook.figure("criterion")
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    notebook.run("again")
    figure = notebook.figure("criterion")
    notebook.run("write")
    shows(figure, "d_prime", 2)


def test_a_layout_that_grows_and_a_later_call_to_panel_stay_offline(open_notebook):
    notebook = open_notebook(
        start=f"import panel as pn, rocviz\n(column := pn.Column(rocviz.figure('counts', positive_name={AWKWARD!r})))",
        grow="column.extend([pn.widgets.Button(label='Mine'), pn.pane.Alert('Careful'), rocviz.figure('zroc')])",
        extension="pn.extension()",
        alone="pn.widgets.Button(label='Alone')",
    )
    notebook.run("start")
    expect(notebook.figure("counts").find(".rv-stage")).to_contain_text(AWKWARD)
    notebook.run("grow")
    figure = notebook.figure("zroc")
    expect(notebook.page.get_by_role("button", name="Mine")).to_be_visible()
    notebook.run("extension", "alone")
    expect(notebook.page.get_by_role("button", name="Alone")).to_be_visible(timeout=SLOW)
    notebook.python("column[-1].state.d_prime = 3")
    shows(figure, "d_prime", 3)


def test_a_figure_shows_offline_even_after_panel_has_asked_its_cdn_in_vain(open_notebook):
    notebook = open_notebook(tolerate="ailed to load", extension="import panel as pn\npn.extension()")
    notebook.page.route(lambda url: url.startswith("https:"), lambda route: route.abort())
    notebook.run("extension", "figure")
    figure = notebook.figure("criterion")
    notebook.run("write")
    shows(figure, "d_prime", 2)


def test_bokeh_plots_follow_a_drag_a_thread_and_the_kernel(open_notebook):
    notebook = open_notebook(plots=bokeh_plots.APP.read_text(encoding="utf-8") + "layout")
    notebook.run("plots")
    bokeh_plots.assert_plots_follow(notebook.figure("criterion"))
    notebook.python("state.d_prime = 0.5")
    bokeh_plots.wait_for_data(notebook.page, "labels", "data.text.includes('d′ = 0.50')")
