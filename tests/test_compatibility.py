"""The lint that holds the JavaScript and the CSS to the oldest supported browsers."""

import json
import subprocess

import pytest

from rocviz.plotting import palette
from tests.support import ROOT

ESLINT = ROOT / "node_modules/.bin/eslint"
pytestmark = pytest.mark.skipif(not ESLINT.exists(), reason="ESLint is not installed")


def refused_lines(filename, lines):
    command = [ESLINT, "--stdin", "--stdin-filename", f"src/rocviz/{filename}", "--format", "json"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, cwd=ROOT, check=False)
    (report,) = json.loads(done.stdout)
    return list(dict.fromkeys(lines[message["line"] - 1] for message in report["messages"]))


def test_scripts_that_safari_17_cannot_run_are_refused():
    newer = [
        "AbortSignal.any([]);",
        "Promise.withResolvers();",
        "requestIdleCallback(String);",
        "document.body.checkVisibility();",
        'addEventListener("scrollend", String);',
    ]
    assert refused_lines("sample.js", ["[].toSorted(); AbortSignal.timeout(1);", *newer]) == newer


def test_styles_that_safari_17_cannot_show_are_refused_and_the_palette_is_not():
    older = [palette.stylesheet(), "a { & b:has(i) { color: red } }", "@supports (zoom: 1) { a { anchor-name: --a } }"]
    newer = [
        "a { --ink: light-dark(red, blue) }",
        "a { b { color: red } }",
        "a { justify-content: safe center }",
        "a { text-decoration: underline dotted }",
        "a { @container (width < 3em) { & b { field-sizing: content } } }",
        "a::details-content { color: red }",
        "@starting-style { a { opacity: 0 } }",
    ]
    assert refused_lines("sample.css", older + newer) == newer
