"""Each figure as a small SVG, from what the browser draws. `make snapshots` writes them to tests/snapshots.

Nothing in one depends on fonts: a label stands at its point, and tick labels are only listed. Paths are thinned and
rounded. Of many like pieces a few are kept, with the count and the centre of them all.
"""

import itertools
import re
import sys
import tempfile
from html import escape
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import rocviz
from rocviz.figures import figure_names
from tests.browser.driver import Driver
from tests.results import RESULTS
from tests.students import students
from tests.support import ROOT, launch_chromium

FOLDER = ROOT / "tests/snapshots"
KINDS = {"scores": "scores", "trials": "trials with classes", "ratings": "ratings"}
NAMES = [*figure_names(), *KINDS]
VIEWPORT = {"width": 1280, "height": 900}

_OUTLINES = (ROOT / "tests/browser/outlines.js").read_text(encoding="utf-8")
_PIECES = 6
_PLACES = re.compile(r' (?:d|x|y|cx|cy|data-centre|viewBox|transform)="([^"]*)"')
_NUMBER = re.compile(r"-?\d+")


def save(name, folder):
    """Export a figure as it opens, and return the address."""
    state = rocviz.Classroom(results=np.ravel(students(12))) if name == "class" else None  # it opens empty
    rocviz.figure(RESULTS[KINDS[name]]() if name in KINDS else name, state).save(folder / f"{name}.html")
    return (folder / f"{name}.html").as_uri()


def outlines(page):
    Driver(page, page.locator("[data-figure]").get_attribute("data-id"))
    return page.evaluate(_OUTLINES)


def _whole(point):
    return [round(value) for value in np.clip(point, -999, 1999)]


def _paths(plot):
    for paint, paths in itertools.groupby(plot["paths"], lambda path: path["paint"]):
        if pieces := [piece for path in paths for piece in path["pieces"]]:
            kept = pieces[:: -(-len(pieces) // _PIECES)]
            d = " ".join("M" + " ".join("{},{}".format(*_whole(point)) for point in piece) for piece in kept)
            x, y = _whole(np.mean([point for piece in pieces for point in piece], axis=0))
            style = " ".join(f'{name}="{_rounded(value)}"' for name, value in paint.items())
            yield f'<path {style} data-pieces="{len(pieces)}" data-centre="{x},{y}" d="{d}"/>'


def _rounded(value):
    return re.sub(r"\d*\.\d+", lambda number: f"{float(number[0]):.2g}", value)


def snapshot(plots):
    lines, left = [], 0
    for plot in plots:
        lines += [
            f'<g transform="translate({left})">',
            f"<desc>{escape(' '.join(plot['ticks']))}</desc>",
            *_paths(plot),
        ]
        for label in (label for label in plot["labels"] if np.isfinite(label["at"]).all()):
            (x, y), text = _whole(label["at"]), escape(" ".join(label["text"].split()))
            lines.append(f'<text x="{x}" y="{y}" fill="{label["color"]}">{text}</text>')
        for handle in plot["handles"]:
            x, y = _whole(handle["at"])
            lines.append(f'<circle cx="{x}" cy="{y}" r="6" fill="{handle["color"]}" class="{handle["text"]}"/>')
        lines.append("</g>")
        left += plot["size"][0]
    box = f"0 0 {left} {max(plot['size'][1] for plot in plots)}"
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-size="12">', *lines, "</svg>\n"])


def differences(stored, fresh):
    """The pairs of lines that differ, other than by a pixel's rounding."""

    def parts(line):
        return _PLACES.sub("", line), np.array(_NUMBER.findall(" ".join(_PLACES.findall(line))), int)

    def alike(a, b):
        (text, places), (other_text, other_places) = parts(a), parts(b)
        return text == other_text and len(places) == len(other_places) and np.all(abs(places - other_places) <= 1)

    pairs = itertools.zip_longest(stored.splitlines(), fresh.splitlines(), fillvalue="")
    return [pair for pair in pairs if not alike(*pair)]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport=VIEWPORT)
        for name in sys.argv[1:] or NAMES:
            page.goto(save(name, Path(temporary)))
            (FOLDER / f"{name}.svg").write_text(snapshot(outlines(page)), encoding="utf-8")
