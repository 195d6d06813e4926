"""How soon a page responds, how much it weighs, and how soon the command starts: python -m benchmarks.opening

The aims for a figure are at most 1.3 times d′etectable's opening, and at most 260 kB gzipped.
"""

import gzip
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks import peer
from benchmarks.meter import VIEWPORT, export, options, print_table
from rocviz.figures import figure_names
from tests.support import SCRIPTS, launch_chromium

READY = "document.querySelector('[data-figure][data-ready]')"
_WATCH = """
addEventListener("rocviz:bokeh", () => (window.bokehRan = performance.now()));
window.ready = new Promise(done => {
    const look = () => requestAnimationFrame(() => (%s) ? setTimeout(() => done(performance.now())) : look());
    look();
});
"""


def time_to_respond(browser: Browser, url: str, ready: str) -> tuple[float, float]:
    """Milliseconds until the frame that shows the page ready, and by how many its text preceded BokehJS."""
    page = browser.new_page(viewport=VIEWPORT)
    page.add_init_script(_WATCH % ready)
    page.wait_for_timeout(300)  # for the last page's process to end, and this one's to start
    page.goto(url, wait_until="commit")
    elapsed = page.evaluate("window.ready")
    page.wait_for_timeout(100)
    lead = page.evaluate("window.bokehRan - performance.getEntriesByName('first-contentful-paint')[0]?.startTime")
    page.context.close()
    return elapsed, lead


def time_to_run(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def pages(folder: Path, pairs: int) -> None:
    """Each page is opened right after the one that it is compared with, since a shared machine drifts."""
    files = {f"`{name}`": export(folder, name) for name in figure_names()} | {"the lesson": export(folder)}
    theirs, alone = (peer.fetch(folder), peer.READY), (files["`criterion`"].as_uri(), READY)
    rows = []
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, file in files.items():
            other, against = (alone, "`criterion` alone") if name == "the lesson" else (theirs, "d′etectable")
            rounds = []
            for _ in range(pairs):
                unit, _ = time_to_respond(browser, *other)
                elapsed, lead = time_to_respond(browser, file.as_uri(), READY)
                rounds.append((elapsed, elapsed / unit, lead))
            elapsed, ratio, lead = map(statistics.median, zip(*rounds, strict=True))
            size = len(gzip.compress(file.read_bytes(), 6)) / 1000
            rows.append([name, f"{elapsed:.0f}", f"{ratio:.2f} × {against}", f"{lead:.0f}", f"{size:.0f}"])
    print_table(["Page", "Responds after, ms", "Ratio", "Text precedes BokehJS by, ms", "Gzipped, kB"], rows)


def commands(folder: Path) -> None:
    rocviz = SCRIPTS / "rocviz"
    runs: dict[str, list[str | Path]] = {
        "import numpy": [sys.executable, "-c", "import numpy"],
        "import rocviz": [sys.executable, "-c", "import rocviz"],
        "rocviz --help": [rocviz, "--help"],
        "rocviz values criterion": [rocviz, "values", "criterion"],
        "rocviz export criterion": [rocviz, "export", "criterion", "-o", folder / "out.html"],
        "rocviz export": [rocviz, "export", "-o", folder / "out.html"],
    }
    times = {name: statistics.median(time_to_run(*command) for _ in range(5)) for name, command in runs.items()}
    rows = [[f"`{name}`", f"{ms:.0f}", f"{ms / times['import numpy']:.2f}"] for name, ms in times.items()]
    print_table(["Command", "ms", "Ratio"], rows)


if __name__ == "__main__":
    long = options(__doc__).parse_args().long
    with tempfile.TemporaryDirectory() as temporary:
        pages(Path(temporary), pairs=7 if long else 3)
        commands(Path(temporary))
