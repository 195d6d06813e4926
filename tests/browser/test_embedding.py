"""Exports inside other people's pages: sandboxes, shared folders, frames that fit, and strict security policies."""

import base64
import hashlib
import html
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver, link_settings
from tests.support import ROOT, run

MANUAL = (ROOT / "docs/lecture-pages.md").read_text(encoding="utf-8")
FIT_FRAMES = re.search(r"<script>.*?rocviz:height.*?</script>", MANUAL, re.DOTALL).group()
POLICY = re.search(r"^Content-Security-Policy: (.*)", MANUAL, re.MULTILINE).group(1)


def text_of(address):
    return Path(url2pathname(urlsplit(address).path)).read_text(encoding="utf-8")


@pytest.fixture
def embed(visit, tmp_path):
    """embed(html) opens a page that holds that HTML."""

    def open_page(body, **options):
        (tmp_path / "course.html").write_text(f"<!doctype html><meta charset=utf-8>{body}", encoding="utf-8")
        return visit((tmp_path / "course.html").as_uri(), **options)

    return open_page


@pytest.fixture(params=["src", "srcdoc"])
def sandboxed(request, export, embed):
    """sandboxed(permissions) opens the criterion figure in a sandboxed frame."""

    def open_figure(permissions="allow-scripts"):
        address = export("criterion")
        source = html.escape(address if request.param == "src" else text_of(address))
        frame = f'<iframe sandbox="{permissions}" {request.param}="{source}" width=1100 height=800></iframe>'
        page = embed(frame)
        return Driver(page, "criterion", page.frame_locator("iframe"))

    return open_figure


@contextmanager
def hosting(folder, policy):
    """Serve a folder on loopback, under a Content-Security-Policy."""

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def assert_it_drags(figure):
    before, point = figure.readout("tpr"), figure.handle("point").bounding_box()
    figure.drag("criterion", figure.spot(0, 0.7, 0.5))
    assert figure.readout("tpr") < before
    assert figure.handle("point").bounding_box()["y"] > point["y"]


def shared(figure, button):
    figure.button(button).click()
    return figure.find("textarea").input_value()


def saved(figure, kind):
    with figure.page.expect_download() as download:
        figure.find(f"[data-save={kind}]").first.click()
    return Path(download.value.path()).read_bytes()


def exported(*arguments):
    result = run("export", *arguments)
    assert result.exit_code == 0, result.output


# Sandboxes


def test_in_a_sandbox_a_figure_drags_and_its_teaching_menu_works(sandboxed):
    figure = sandboxed()
    assert_it_drags(figure)
    figure.teach()
    figure.find("[data-display=vocabulary]").select_option("medicine")
    expect(figure.find(".rv-readouts").first).to_contain_text("sensitivity")
    figure.button("Pin this curve").click()
    expect(figure.button("Remove the pin")).to_be_visible()


@pytest.mark.parametrize("sandboxed", ["src"], indirect=True)
def test_a_sandboxed_figure_copies_a_link_to_its_scene(sandboxed, visit):
    figure = sandboxed()
    assert_it_drags(figure)
    figure.teach()
    link = shared(figure, "Copy link")
    expect(figure.find("[data-sharing] [role=status]")).to_have_text("Copied.")
    assert Driver(visit(link), "criterion").readouts() == figure.readouts()


def test_a_sandbox_that_allows_downloads_saves_plots(sandboxed):
    figure = sandboxed("allow-scripts allow-downloads")
    figure.teach()
    assert saved(figure, "svg").startswith(b"<svg")
    assert saved(figure, "png").startswith(b"\x89PNG")


# Folders


def test_exports_that_share_assets_work_after_their_folder_is_moved(visit, tmp_path):
    site = tmp_path / "first place"
    (site / "week #1").mkdir(parents=True)
    pages = {"my figure.html": "criterion", "week #1/z ROC é.html": "zroc"}
    for name, figure in pages.items():
        exported(figure, "-o", site / name, "--assets", site / "shared 100% #files")
    assert len(list(site.rglob("bokeh.*.js"))) == 1
    moved = shutil.move(site, tmp_path / "second place")
    for name, figure in pages.items():
        assert_it_drags(Driver(visit((moved / name).as_uri()), figure))


def test_an_export_with_shared_assets_works_in_a_sandbox_on_a_web_server(visit, tmp_path):
    exported("criterion", "-o", tmp_path / "figure.html", "--assets", tmp_path / "assets")
    frame = '<iframe sandbox="allow-scripts" src="figure.html" width=1100 height=800></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel=icon href="data:,">{frame}')
    with hosting(tmp_path, "") as url:
        page = visit(url)
        assert_it_drags(Driver(page, "criterion", page.frame_locator("iframe")))


# Height


def fitted(page):
    """The frame's height, once it is that of the page in it."""
    frame = page.frames[1]
    frame.wait_for_function("Math.abs(document.body.getBoundingClientRect().height - innerHeight) < 1")
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")
    return frame.evaluate("innerHeight")


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_a_frame_that_follows_the_reported_height_grows_shrinks_and_comes_to_rest(export, embed, sandbox):
    count = "<script>reports = 0; addEventListener('message', () => reports++)</script>"
    frame = f'<iframe {sandbox} src="{export("criterion")}" style="width: 100%; height: 2000px; border: 0"></iframe>'
    page = embed(FIT_FRAMES + count + frame, height=1600)
    figure = Driver(page, "criterion", page.frame_locator("iframe"))
    wide = fitted(page)
    assert wide < 900

    figure.find(".rv-more summary").click()
    assert fitted(page) > wide
    figure.find(".rv-more summary").click()
    assert fitted(page) == wide

    page.set_viewport_size({"width": 400, "height": 1600})
    page.frames[1].wait_for_function("innerWidth < 400")
    assert fitted(page) > wide
    page.set_viewport_size({"width": 1280, "height": 1600})
    page.frames[1].wait_for_function("innerWidth > 1200")
    assert fitted(page) == wide

    reports = page.evaluate("reports")
    for _ in range(10):
        figure.settle()
    assert page.evaluate("reports") <= reports + 1
    assert fitted(page) == wide


# One figure of the lesson


def test_the_lesson_shows_one_figure_alone_when_its_address_names_it(export, visit):
    page = visit(f"{export()}?figure=zroc#zroc.d_prime=2")
    figure = Driver(page, "zroc")
    expect(page.locator("[data-figure]")).to_have_count(1)
    expect(page.locator("nav, footer, h2")).to_have_count(0)
    expect(figure.slider("d_prime")).to_have_value("2")
    assert_it_drags(figure)
    page.wait_for_url(lambda url: "criterion" in link_settings(url, "zroc"))
    assert urlsplit(page.url).query == "figure=zroc"


def test_the_iframe_code_from_the_share_menu_shows_that_figure_in_that_scene(export, visit, embed):
    original = Driver(visit(f"{export()}#page.vocabulary=medicine"), "criterion")
    assert_it_drags(original)
    original.teach()
    page = embed(shared(original, "Copy iframe code"))
    copy = Driver(page, "criterion", page.frame_locator("iframe"))
    assert copy.readouts() == original.readouts()
    expect(copy.find(".rv-readouts").first).to_contain_text("sensitivity")
    expect(page.frame_locator("iframe").locator("[data-figure]")).to_have_count(1)
    assert page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")


# Content-Security-Policy


@pytest.mark.parametrize("what", [["criterion"], ["--chapters", "1"]], ids=["figure", "lesson"])
def test_a_page_works_under_the_policy_in_the_manual_which_forbids_eval(visit, tmp_path, what):
    assert "unsafe-eval" not in POLICY
    exported(*what, "-o", tmp_path / "index.html")
    with hosting(tmp_path, POLICY) as url:
        figure = Driver(visit(url), "criterion")
        assert_it_drags(figure)
        figure.teach()
        assert saved(figure, "png").startswith(b"\x89PNG")


def test_a_page_with_shared_assets_needs_only_one_inline_script(visit, tmp_path):
    exported("criterion", "-o", tmp_path / "index.html", "--assets", tmp_path / "assets")
    (script,) = re.findall(r"<script>(.*?)</script>", (tmp_path / "index.html").read_text(encoding="utf-8"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = POLICY.replace("script-src 'self' 'unsafe-inline'", f"script-src 'self' 'sha256-{digest}'")
    assert policy != POLICY
    with hosting(tmp_path, policy) as url:
        assert_it_drags(Driver(visit(url), "criterion"))
