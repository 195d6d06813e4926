"""The served lesson's upload form."""

import os
import time

import openpyxl
import pytest

from rocviz.tables import EXAMPLES, MAX_UPLOAD
from tests.browser.driver import Driver
from tests.browser.inspection import axe_violations, layout_faults
from tests.support import serving

SCORES = "Gruppe;Größe;<i>note</i>\r\nkrank;3,5;a\r\nkrank;1,5;b\r\ngesund;2,5;c\r\ngesund;0,5;d\r\ngesund;;e\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The server, and the folder that it keeps temporary files in."""
    folder = tmp_path_factory.mktemp("server")
    command = ("rocviz", "serve", "--port", "{port}", "--chapters", "13")
    with serving(*command, env={**os.environ, "TMPDIR": str(folder)}) as (_, url):
        yield url, folder


class Form:
    def __init__(self, page):
        self.page, self.root = page, page.locator("[data-own-data]")
        self.root.scroll_into_view_if_needed()
        self.root.locator("[type=file]:enabled").wait_for()

    def finish(self):
        """Wait for the work to end, and return the error, if any."""
        self.root.locator("progress").wait_for(state="hidden", timeout=90_000)
        self.root.locator("form > p:not(:empty)").first.wait_for()
        return self.root.get_by_role("alert").inner_text()

    def upload(self, name, content):
        self.root.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
        return self.finish()

    def analyse(self, **entries):
        for label, value in entries.items():
            entry = self.root.locator(f"[data-option={label}]:visible")
            entry.select_option(value) if entry.get_attribute("data-column") is not None else entry.fill(value)
        self.root.get_by_role("button", name="Analyse").click()
        return self.finish()

    def show_scores(self):
        assert self.upload("mine.csv", SCORES.encode("cp1252")) == ""
        self.root.locator("[data-kind]").select_option("scores")
        self.root.get_by_role("checkbox", name="Größe").check()
        assert self.analyse(label="Gruppe", positive="krank") == ""
        return Driver(self.page, "scores")


def test_an_upload_is_previewed_analysed_and_saved_as_an_offline_page(visit, server):
    form = Form(visit(server[0]))
    figure = form.show_scores()
    assert "<i>note</i>" in form.root.locator(".rv-preview").inner_text()
    assert figure.readout("auc") == 0.75
    assert "1 row with a missing value was dropped" in figure.root.inner_text()
    figure.handle("criterion").press("Home")
    assert figure.readout("fpr") == 1
    assert axe_violations(form.page) == []
    form.page.set_viewport_size({"width": 360, "height": 800})
    figure.settle()
    assert layout_faults(form.page) == []
    with form.page.expect_download() as download:
        form.root.get_by_role("button", name="Save as an offline page").click()
    saved = download.value.path().rename(download.value.path().with_suffix(".html"))
    assert Driver(visit(saved.as_uri()), "scores").readout("auc") == 0.75


def test_a_workbook_with_obvious_columns_needs_no_picking(visit, server, tmp_path):
    book = openpyxl.Workbook()
    for row in [["rating", "noise", "signal"], [1, 40, 10], [2, 10, 40]]:
        book.active.append(row)
    book.save(tmp_path / "counts.xlsx")
    form = Form(visit(server[0]))
    assert form.upload("counts.xlsx", (tmp_path / "counts.xlsx").read_bytes()) == form.analyse() == ""
    assert Driver(form.page, "ratings").readout("d_prime") == pytest.approx(1.683242)


def test_every_example_shows_a_figure(visit, server):
    form = Form(visit(server[0]))
    for example in EXAMPLES.values():
        form.root.get_by_role("button", name=example.title, exact=True).click()
        assert form.finish() == ""
        assert Driver(form.page, example.kind).find("[data-handle]").count() >= 2
        assert form.root.locator("[data-figure]").count() == 1


def test_a_bad_upload_names_its_cause_and_leaves_the_last_result_working(visit, server, tmp_path):
    form = Form(visit(server[0]))
    figure = form.show_scores()
    assert "'krank'" in form.analyse(positive="ill")
    assert form.upload("broken.xlsx", b"PK\x03\x04 not a workbook") != ""
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(MAX_UPLOAD + 1)
    form.root.locator("[type=file]").set_input_files(tmp_path / "huge.csv")
    form.root.get_by_text("larger than the limit of 100 MB").wait_for()
    figure.handle("criterion").press("End")
    assert (figure.readout("auc"), figure.readout("tpr")) == (0.75, 0)
    assert form.analyse(positive="gesund") == ""
    assert Driver(form.page, "scores").readout("auc") == 0.25


def test_a_large_upload_neither_stalls_nor_reaches_another_visitor(visit, server, tmp_path):
    (tmp_path / "large.csv").write_text("label,score\n" + "0,0.25\n1,0.75\n" * 2_000_000)
    busy, other = Form(visit(server[0])), Form(visit(server[0]))
    busy.root.locator("[type=file]").set_input_files(tmp_path / "large.csv")
    assert other.show_scores().readout("auc") == 0.75
    assert busy.finish() == busy.analyse() == ""
    assert Driver(busy.page, "scores").readout("tn") == 2_000_000
    assert Driver(other.page, "scores").readout("auc") == 0.75
    assert visit(server[0]).locator("[data-figure=scores]").count() == 0


def test_an_upload_is_deleted_when_its_visitor_leaves(visit, server):
    url, folder = server
    form, before = Form(visit(url)), set(folder.glob("rocviz-upload-*"))
    assert form.upload("mine.csv", SCORES.encode()) == ""
    (mine,) = set(folder.glob("rocviz-upload-*")) - before
    form.page.close()
    deadline = time.monotonic() + 90
    while mine.exists() and time.monotonic() < deadline:
        time.sleep(0.5)
    assert not mine.exists()


def test_when_the_server_dies_only_the_form_says_so(visit):
    with serving("rocviz", "serve", "--port", "{port}", "--chapters", "13") as (process, url):
        form = Form(visit(url))
        figure = form.show_scores()
        process.kill()
    form.root.get_by_text("The server is gone").wait_for()
    assert form.root.locator("[type=file]").is_disabled()
    figure.handle("criterion").press("Home")
    assert figure.readout("tpr") == 1
