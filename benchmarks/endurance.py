"""Memory under long play, and growth with figures, rows and items: python -m benchmarks.endurance"""

import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

import rocviz
from benchmarks.meter import SIDEWAYS, drag_cost, export, metrics, opened, options, print_table
from benchmarks.opening import READY, time_to_respond
from tests import results
from tests.browser.driver import Driver
from tests.support import launch_chromium

_KEEP_PLAYING = "setInterval(() => document.querySelector('[data-action=play]:not([data-playing])')?.click(), 200)"


def _live_memory(page: Page) -> list[str]:
    page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    now = metrics(page)()
    return [f"{now['JSHeapUsedSize'] / 1e6:.2f}", f"{now['Nodes']:.0f}", f"{now['JSEventListeners']:.0f}"]


def long_play(browser: Browser, folder: Path, minutes: float) -> None:
    with opened(browser, export(folder, "criterion").as_uri()) as page:
        Driver(page, "criterion")
        page.evaluate(_KEEP_PLAYING)
        rows, played = [], 0.0
        for share in (0.1, 0.5, 1):
            page.wait_for_timeout(60_000 * (share * minutes - played))
            played = share * minutes
            rows.append([f"{played:g}", *_live_memory(page)])
    print_table(["Minutes of play", "JavaScript heap, MB", "DOM nodes", "Listeners"], rows)


def _measured(browser: Browser, path: Path, id: str, handle: str, rounds: int) -> list[str]:
    opening = np.median([time_to_respond(browser, path.as_uri(), READY)[0] for _ in range(rounds)])
    drags = []
    for _ in range(rounds):
        with opened(browser, path.as_uri()) as page:
            drags.append(drag_cost(Driver(page, id).handle(handle), SIDEWAYS))
            heap = _live_memory(page)[0]
    return [f"{path.stat().st_size / 1e6:.2f}", f"{opening:.0f}", f"{np.median(drags):.1f}", heap]


def growth(browser: Browser, folder: Path, rounds: int) -> None:
    rows, path = [], folder / "page.html"
    for count in (14, 140):
        lesson = folder / f"{count}-figures"
        lesson.mkdir()
        for chapter in range(count):
            (lesson / f"{chapter + 1:03}-c{chapter}.md").write_text(
                f"# Chapter {chapter}\n\n::figure criterion id=f{chapter}\n"
            )
        start = time.perf_counter()
        page = export(folder, "--lesson", str(lesson))
        rows.append(
            [
                f"{count} figures",
                f"{time.perf_counter() - start:.1f}",
                *_measured(browser, page, "f0", "criterion", rounds),
            ]
        )
    cases = [(f"{n:,} rows of scores", results.scores(n, 1), "scores", "criterion") for n in (1000, 10_000_000)]
    cases += [("100,000 rows of 20 scores", results.scores(100_000, 20), "scores", "criterion")]
    cases += [(f"{n:,} items of trials", results.trials(n), "trials", "stimulus") for n in (1000, 10_000)]
    for name, result, id, handle in cases:
        start = time.perf_counter()
        rocviz.figure(result).save(path)
        rows.append([name, f"{time.perf_counter() - start:.1f}", *_measured(browser, path, id, handle, rounds)])
    print_table(["Page", "Export, s", "Size, MB", "Responds after, ms", "Drag, ms a move", "Heap, MB"], rows)


if __name__ == "__main__":
    long = options(__doc__).parse_args().long
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        growth(chromium, Path(temporary), rounds=5 if long else 1)
        long_play(chromium, Path(temporary), minutes=10 if long else 0.5)
