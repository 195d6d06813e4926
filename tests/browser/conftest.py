"""Every page opened through `visit` fails its test on a console error or a request to the outside."""

import itertools
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support import launch_chromium, run, serving


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every test that starts a browser, so that `make quick` can leave it out."""
    for item in items:
        if {"browser", "firefox", "tab"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("browser")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser):
    """visit(url, width=…, height=…, tolerate=…, **context options) opens a page in a fresh context.

    Console errors that match the pattern `tolerate` are expected.
    """
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def outside(url):
        return urlsplit(url).scheme.startswith("http") and urlsplit(url).hostname not in (
            "localhost",
            "127.0.0.1",
        )

    def open_page(url, width=1280, height=900, tolerate=None, **options):
        def report(message):
            if message.type == "error" and not (tolerate and re.search(tolerate, message.text)):
                faults.append(f"console: {message.text}")

        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.route(outside, refuse)
        page = context.new_page()
        page.on("console", report)
        page.on("pageerror", lambda error: faults.append(f"uncaught: {error.stack or error}"))
        page.goto(url)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    """export(*arguments) runs `rocviz export`, once for the same arguments, and returns the file's address."""
    folder, numbers, made = tmp_path_factory.mktemp("exports"), itertools.count(), {}

    def make(*arguments):
        if arguments not in made:
            path = folder / f"{next(numbers)}.html"
            result = run("export", *arguments, "-o", path)
            assert result.exit_code == 0, result.output
            made[arguments] = path.as_uri()
        return made[arguments]

    return make


@pytest.fixture(scope="session")
def served():
    """The address of the lesson under `rocviz serve`."""
    with serving("rocviz", "serve", "--port", "{port}") as (_, url):
        yield f"{url}/explorable"
