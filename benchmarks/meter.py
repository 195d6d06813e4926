"""Main-thread CPU and frame times of a page, while a real pointer moves."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.browser.driver import centre
from tests.support import run

MOVES = 120
VIEWPORT = {"width": 1280, "height": 900}


def export(folder: Path, *arguments: str) -> Path:
    path = folder / f"{'-'.join(arguments).replace('/', '') or 'lesson'}.html"
    result = run("export", *arguments, "-o", path)
    assert result.exit_code == 0, result.output
    return path


@contextmanager
def opened(browser: Browser, url: str) -> Iterator[Page]:
    page = browser.new_page(viewport=VIEWPORT)
    try:
        page.goto(url)
        yield page
    finally:
        page.context.close()


def metrics(page: Page) -> Callable[[], dict[str, float]]:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    return lambda: {entry["name"]: entry["value"] for entry in session.send("Performance.getMetrics")["metrics"]}


def drag_cost(page: Page, start: tuple[float, float], reach: tuple[float, float], moves: int = MOVES) -> float:
    """Milliseconds of main-thread CPU a move, to and fro. Chrome answers each move on its next frame."""
    read = metrics(page)

    def to_and_fro(count: int) -> None:
        for move in range(1, count + 1):
            swing = abs((move / 15 + 1) % 4 - 2) - 1
            page.mouse.move(start[0] + reach[0] * swing, start[1] + reach[1] * swing)

    page.mouse.move(*start)
    page.mouse.down()
    to_and_fro(30)
    before = read()["ThreadTime"]
    to_and_fro(moves)
    cost = 1000 * (read()["ThreadTime"] - before) / moves
    page.mouse.up()
    return cost


def peer_cost(browser: Browser, url: str, selector: str) -> float:
    with opened(browser, url) as page:
        page.wait_for_timeout(1200)  # its opening transition
        page.locator(selector).scroll_into_view_if_needed()
        return drag_cost(page, centre(page.locator(selector)), (90, 0))


def frame_cost(page: Page, frames: int = MOVES) -> tuple[float, int]:
    """Milliseconds of main-thread CPU a frame while something plays, and how many frames were dropped."""
    read = metrics(page)
    before = read()["ThreadTime"]
    times = page.evaluate(
        """count => new Promise(done => {
            const times = [];
            const frame = time => times.push(time) > count ? done(times) : requestAnimationFrame(frame);
            requestAnimationFrame(frame);
        })""",
        frames,
    )
    cost = 1000 * (read()["ThreadTime"] - before) / frames
    return cost, math.floor((times[-1] - times[0]) * 60 / 1000 + 0.5) - frames


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)
