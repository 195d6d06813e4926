"""The manual's commands and snippets run, its links lead somewhere, and its reference is current."""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil

import pytest

import rocviz
from docs import make_reference
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def marked(page):
    return pytest.param(page, id=page.name, marks=[pytest.mark.browser] * (page.name == "pictures.md"))


@pytest.mark.parametrize("page", list(map(marked, filter(blocks, PAGES))))
def test_its_commands_and_snippets_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "docs/examples/plugin.py", tmp_path)
    names = {"__name__": "snippet"}
    for language, text in blocks(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
            continue
        for line in text.replace("\\\n", " ").splitlines():
            program, *arguments = shlex.split(line, comments=True)
            result = run(*arguments)
            assert (program, result.exit_code) == ("rocviz", 0), f"{line}\n{result.output}"


@each_page
def test_its_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_figure_reference_is_current():
    assert make_reference.PAGE.read_text(encoding="utf-8") == make_reference.reference(), "run: make docs"


def test_the_api_page_names_everything_public():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in rocviz.__all__ if not (getattr(rocviz, name) and f"`{name}" in text)] == []


def test_the_examples_in_docstrings_hold():
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(rocviz.__path__, "rocviz.")]
    failed, attempted = map(sum, zip(*(doctest.testmod(module)[:2] for module in modules), strict=True))
    assert failed == 0 < attempted
