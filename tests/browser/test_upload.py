"""The served lesson's upload form."""

import io
import os
import signal
from functools import partial
from urllib.parse import urlsplit

import openpyxl
import psutil
import pytest
from playwright.sync_api import expect

from rocviz.tables import EXAMPLES, MAX_UPLOAD
from tests.browser.driver import Driver
from tests.browser.inspection import axe_violations, layout_faults
from tests.proxy import Proxy
from tests.support import ROOT, serving

SERVE = ("rocviz", "serve", "--port", "{port}", "--chapters", "13")
LARGE = b"label,score\n" + b"0,0.25\n1,0.75\n" * 1_000_000
SCORES = "Gruppe;Größe;<i>note</i>\r\nkrank;3,5;a\r\nkrank;1,5;b\r\ngesund;2,5;c\r\ngesund;0,5;d\r\ngesund;;e\r\n"


@pytest.fixture(scope="module")
def server():
    with serving(*SERVE) as (_, url):
        yield url


class Form:
    def __init__(self, page):
        self.page, self.root = page, page.locator("[data-own-data]")
        self.root.scroll_into_view_if_needed()
        self.root.locator("[type=file]:enabled").wait_for()
        self.save_button = self.root.get_by_role("button", name="Save as an offline page")
        self.offline = self.root.get_by_text("The server cannot be reached")

    def finish(self):
        """Wait for the work to end, and return the error, if any."""
        self.root.locator("progress").wait_for(state="hidden", timeout=90_000)
        return self.root.get_by_role("alert").inner_text()

    def choose(self, name, content):
        self.root.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})

    def upload(self, name, content):
        self.choose(name, content)
        return self.finish()

    def enter(self, **entries):
        for name, value in entries.items():
            entry = self.root.locator(f"[data-option={name}]:visible")
            entry.select_option(value) if entry.evaluate("e => e.matches('select')") else entry.fill(value)
            entry.blur()

    def start(self, **entries):
        self.enter(**entries)
        self.root.get_by_role("button", name="Analyse").click()

    def analyse(self, **entries):
        self.start(**entries)
        return self.finish()

    def show_scores(self):
        assert self.upload("mine.csv", SCORES.encode("cp1252")) == ""
        self.root.locator("[data-kind]").select_option("scores")
        self.root.locator("[data-option=score]").get_by_role("checkbox", name="Größe").check()
        assert self.analyse(label="Gruppe", positive="krank") == ""
        return Driver(self.page, "scores")

    def auc(self):
        return Driver(self.page, "scores").readout("auc")

    def saved(self):
        with self.page.expect_download() as download:
            self.save_button.click()
        return download.value.path().rename(download.value.path().with_suffix(".html")).as_uri()


def test_an_upload_is_previewed_analysed_and_saved_as_an_offline_page(visit, server):
    form = Form(visit(server))
    figure = form.show_scores()
    assert "<i>note</i>" in form.root.locator(".rv-preview").inner_text()
    assert figure.readout("auc") == 0.75
    assert "Dropped 1 row with a missing value" in figure.root.inner_text()
    figure.handle("criterion").press("Home")
    assert figure.readout("fpr") == 1
    assert axe_violations(form.page) == []
    form.page.set_viewport_size({"width": 360, "height": 800})
    figure.settle()
    assert layout_faults(form.page) == []
    expect(form.root.get_by_text("every score")).to_be_visible()
    assert Driver(visit(form.saved()), "scores").readouts() == pytest.approx(figure.readouts(), nan_ok=True)


def test_the_saved_page_opens_at_the_chosen_score_and_threshold(visit, server):
    form = Form(visit(server))
    form.root.locator("[data-example=simulated-scores]").click()
    assert form.finish() == ""
    figure = Driver(form.page, "scores")
    figure.find("select[name=score]").select_option("score C")
    figure.slider("threshold").fill("0.25")
    saved = Driver(visit(form.saved()), "scores")
    assert (saved.find("select[name=score]").input_value(), saved.readout("threshold")) == ("score C", 0.25)
    assert saved.readouts() == figure.readouts()


def test_a_sheet_can_be_picked_and_obvious_columns_need_no_picking(visit, server):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, yes in [(book.active, 40), (book.create_sheet("Second"), 10)]:
        for row in [["rating", "noise", "signal"], [1, 40, 50 - yes], [2, 10, yes]]:
            sheet.append(row)
    book.save(content)
    form = Form(visit(server))
    assert form.upload("counts.xlsx", content.getvalue()) == form.analyse() == ""
    assert Driver(form.page, "ratings").readout("d_prime") == pytest.approx(1.683242)
    form.enter(sheet="Second")
    assert form.finish() == ""
    assert Driver(form.page, "ratings").readout("d_prime") == pytest.approx(0)


def test_a_refusal_names_the_forms_own_entry_and_that_gets_past_it(visit, server):
    form = Form(visit(server))
    assert form.upload("trials.csv", b"level,response\n1,f\n1,j\n1,f\n2,None\n2,j\n2,f\n3,j\n3,j\n3,f\n") == ""
    refusal = form.analyse(positive="j")
    assert "“Missing values" in refusal
    assert "--" not in refusal
    assert form.analyse(missing="None") == ""
    assert Driver(form.page, "trials").readout("n_trials") == 8


def test_every_example_shows_a_figure(visit, server):
    form = Form(visit(server))
    for example in EXAMPLES.values():
        form.root.get_by_role("button", name=example.title, exact=True).click()
        assert form.finish() == ""
        assert Driver(form.page, example.kind).find("[data-handle]").count() >= 2
        assert form.root.locator("[data-figure]").count() == 1


def test_a_result_that_no_longer_follows_the_form_works_on_but_says_so(visit, server, tmp_path):
    form = Form(visit(server))
    figure, outdated = form.show_scores(), form.root.get_by_text("This is an earlier result, from mine.csv")
    assert outdated.is_hidden()
    assert "'krank'" in form.analyse(positive="ill")
    assert (outdated.is_visible(), form.save_button.is_visible()) == (True, False)
    assert form.upload("broken.xlsx", b"PK\x03\x04 not a workbook") != ""
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(MAX_UPLOAD + 1)
    form.root.locator("[type=file]").set_input_files(tmp_path / "huge.csv")
    form.root.get_by_text("larger than the limit of 100 MB").wait_for()
    assert form.upload("other.csv", b"label,score\n0,2\n1,1\n") == ""
    assert (outdated.is_visible(), form.save_button.is_visible()) == (True, False)
    figure.handle("criterion").press("End")
    assert (figure.readout("auc"), figure.readout("tpr")) == (0.75, 0)
    assert (form.analyse(), form.auc(), outdated.is_visible()) == ("", 0, False)
    assert Driver(form.page, "scores").find(".rv-title").inner_text() == "other.csv"


def test_a_change_made_while_the_form_is_busy_is_the_one_that_shows(visit, server):
    form = Form(visit(server))
    assert form.upload("two.csv", b"label,other,score\n0,1,1\n1,0,2\n") == ""
    form.root.locator("[data-option=score]").get_by_role("checkbox", name="score").check()
    form.start(label="label")
    form.enter(label="other")
    assert (form.finish(), form.auc()) == ("", 0)


def test_an_upload_neither_stalls_nor_reaches_another_visitor_even_on_a_link_that_names_a_session(visit, server):
    pages = [visit(f"{server}/explorable?bokeh-session-id=abc#observer.run=3") for _ in range(2)]
    for page in pages:
        page.wait_for_url("**/explorable#observer.run=3")
    busy, other = map(Form, pages)
    busy.choose("large.csv", LARGE)
    assert other.show_scores().readout("auc") == 0.75
    assert busy.finish() == busy.analyse() == ""
    assert Driver(busy.page, "scores").readout("tn") == 1_000_000
    assert other.auc() == 0.75


def test_the_form_carries_on_through_a_network_that_fails(visit, server):
    with Proxy(urlsplit(server).port) as proxy:
        proxy.blocks_websockets = True
        page = visit("about:blank", tolerate="ERR_|(?i:websocket)|not connected")
        page.clock.install()
        page.goto(f"http://127.0.0.1:{proxy.port}/explorable")
        page.wait_for_function("window.Bokeh?.embed")
        proxy.refuses = True
        page.clock.run_for(9000)
        expect(page.locator("[data-offline]")).to_be_visible()
        proxy.refuses = proxy.blocks_websockets = False
        proxy.cut()
        form = Form(page)
        form.show_scores()

        proxy.refuses = True  # the link is dropped, and stays down for a while
        proxy.cut()
        expect(form.offline).to_be_visible()
        assert (form.auc(), form.save_button.is_visible()) == (0.75, True)
        form.start(positive="gesund")
        expect(form.root.get_by_text("Waiting for the server")).to_be_visible()
        proxy.refuses = False
        assert (form.finish(), form.auc()) == ("", 0.25)

        proxy.silence()  # the link dies, and neither end is told
        form.start(positive="krank")
        page.clock.run_for(20_000)
        page.evaluate("dispatchEvent(new Event('online'))")
        assert (form.finish(), form.auc()) == ("", 0.75)
        page.close()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL], ids=lambda stop: stop.name)
def test_a_server_that_is_stopped_at_work_leaves_nothing_and_the_page_waits_for_the_next(visit, tmp_path, stop):
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # the tests may be running under nohup
    with serving(*SERVE, env={**os.environ, "TMPDIR": str(tmp_path)}, preexec_fn=heed) as (process, url):
        form = Form(visit(url, tolerate="ERR_|not connected"))
        form.choose("large.csv", LARGE)
        while not (workers := psutil.Process(process.pid).children()):
            form.page.wait_for_timeout(20)
        process.send_signal(stop)
        process.wait(20)
        while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers):
            form.page.wait_for_timeout(20)
    assert list(tmp_path.iterdir()) == []
    expect(form.offline).to_be_visible()
    if stop == signal.SIGKILL:
        with serving(*SERVE, port=urlsplit(url).port):
            assert form.finish() == form.analyse() == ""
            assert form.auc() == 1
    form.page.close()


def test_every_process_of_panel_serve_can_give_the_page_and_take_an_upload(visit):
    command = ("panel", "serve", ROOT / "apps/explorable.py", "--address", "127.0.0.1", "--port", "{port}")
    with serving(*command, "--num-procs", "2") as (_, url):
        url = url.replace("127.0.0.1", "localhost")
        form = Form(visit(url))
        assert "static/extensions/rocviz" not in form.page.content()
        assert form.show_scores().readout("auc") == 0.75
        form.page.close()
