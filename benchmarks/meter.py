"""Main-thread CPU and frame times of a page, while a real pointer moves."""

import argparse
import json
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from tests.browser.driver import centre
from tests.support import run

Point = tuple[float, float]

MOVES = 120
WARM_UP = 10
SIDEWAYS = (90, 0)
VIEWPORT = {"width": 1280, "height": 900}


def options(description: str | None) -> argparse.ArgumentParser:
    """The command line that the benchmarks share."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--long", action="store_true", help="measure more cases, for longer")
    return parser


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


@cache
def metrics(page: Page) -> Callable[[], dict[str, float]]:
    """Reads a page's counters. There is one reader to a page, since each one slows it."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    return lambda: {entry["name"]: entry["value"] for entry in session.send("Performance.getMetrics")["metrics"]}


def _to_and_fro(control: Locator, reach: Point, moves: int, settled: Callable[[], object]) -> None:
    """Press a control in its middle, move `reach` either way, and let go.

    Chrome answers each move on its next frame. The events go straight to it, since Playwright's own mouse runs
    a script in the page at each move.
    """
    page, start = control.page, centre(control)
    session = page.context.new_cdp_session(page)

    def send(kind: str, swing: float = 0) -> None:
        place = {"x": start[0] + reach[0] * swing, "y": start[1] + reach[1] * swing}
        session.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place})

    page.mouse.move(*start)
    send("mousePressed")
    for move in range(-WARM_UP, moves):
        if move == 0:
            settled()
        send("mouseMoved", abs((move / 15 + 1) % 4 - 2) - 1)
    settled()
    send("mouseMoved")
    send("mouseReleased")
    session.detach()


def drag_cost(control: Locator, reach: Point, moves: int = MOVES) -> float:
    """Milliseconds of main-thread CPU a move."""
    read, times = metrics(control.page), []
    _to_and_fro(control, reach, moves, lambda: times.append(read()["ThreadTime"]))
    return 1000 * (times[1] - times[0]) / moves


def _dropped(times: list[float]) -> int:
    return round((times[-1] - times[0]) * 60 / 1000) - (len(times) - 1)


def _frames(page: Page, act: Callable[[Callable[[], None]], None]) -> tuple[int, int]:
    """How many frames at 60 Hz were dropped, and how many drawn. `act` marks the start and end of each stretch."""
    clock = page.evaluate_handle(
        """() => {
            const clock = {times: [], stopped: false};
            const frame = time => clock.stopped || (clock.times.push(time), requestAnimationFrame(frame));
            requestAnimationFrame(frame);
            return clock;
        }"""
    )
    marks: list[int] = []
    act(lambda: marks.append(clock.evaluate("clock => clock.times.length")))
    times = clock.evaluate("clock => (clock.stopped = true, clock.times)")
    stretches = [times[start:end] for start, end in zip(marks[::2], marks[1::2], strict=True)]
    return sum(map(_dropped, stretches)), sum(map(len, stretches))


def drag_frames(control: Locator, reach: Point, moves: int = MOVES) -> tuple[int, int]:
    """How many frames a drag dropped, and how many it drew."""
    return _frames(control.page, partial(_to_and_fro, control, reach, moves))


def scroll_frames(page: Page, rest_ms: int) -> tuple[int, int, list[float]]:
    """Turn the wheel through a page, a screen at a time, resting in between.

    Gives the frames dropped and drawn while it moves, and the CPU milliseconds of each main-thread task in that time,
    which a busy machine does not inflate.
    """
    session, browser, size = page.context.new_cdp_session(page), page.context.browser, page.viewport_size
    assert browser
    assert size
    wheel = {"x": 8, "y": size["height"] - 8, "yDistance": -size["height"], "speed": 2000, "gestureSourceType": "mouse"}

    def read(mark: Callable[[], None]) -> None:
        while page.evaluate("scrollY + innerHeight < document.documentElement.scrollHeight - 1"):
            page.wait_for_timeout(rest_ms)
            page.evaluate("console.timeStamp()")
            mark()
            session.send("Input.synthesizeScrollGesture", wheel)
            mark()
            page.evaluate("console.timeStamp()")

    browser.start_tracing(page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    dropped, drawn = _frames(page, read)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    stamps = [event for event in events if event["name"] == "TimeStamp"]
    times = sorted(stamp["ts"] for stamp in stamps)
    tasks = [event for event in events if event["name"] == "RunTask" and event["tid"] == stamps[0]["tid"]]
    return dropped, drawn, [task.get("tdur", 0) / 1000 for task in tasks if bisect(times, task["ts"]) % 2]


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
    return 1000 * (read()["ThreadTime"] - before) / frames, _dropped(times)


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    """A Markdown table, each row as soon as it is measured."""
    for row in chain([header, ["---"] * len(header)], rows):
        print(f"| {' | '.join(row)} |", flush=True)
    print()
