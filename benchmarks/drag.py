"""Main-thread CPU a move, as a share of d′etectable's in the same run: python -m benchmarks.drag [FIGURE...]

The aim is at most 0.36 for the criterion in the exported figure. Then every control is tried of the figures
named, at about three minutes each, or with --long of them all. Last, the lesson is scrolled from end to end: once, or
in three ways with --long, or with --scroll, which does nothing else.
A shared machine drifts, so every page stays open, and each round measures the peer and then ours.
"""

import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks import peer
from benchmarks.meter import (
    SIDEWAYS,
    Point,
    drag_cost,
    drag_frames,
    export,
    frame_cost,
    opened,
    options,
    print_table,
    scroll_frames,
)
from rocviz.figures import figure_names
from tests.browser.driver import Driver
from tests.support import launch_chromium, serving

HOSTS = ["Exported", "In the lesson", "Served"]
CONTROLS = "[data-handle]:not(.rv-dot ~ .rv-dot, .rv-diamond), [type=range]"
"""Every handle and slider; of twenty like ones, the first."""

Gesture = tuple[Locator, Point]
"""What to press, and how far to move it either way."""


@dataclass
class Tally:
    """Of one control in each host: its cost as a share of the peer's, and its frames."""

    name: str
    shares: list[float]
    dropped: int
    drawn: int


def paired(theirs: Gesture, ours: Sequence[Callable[[], float]], rounds: int, moves: int) -> tuple[float, list[float]]:
    """The peer's median cost, and the median of each of ours as a share of it."""
    costs = np.array([[drag_cost(*theirs, moves), *(each() for each in ours)] for _ in range(rounds)])
    return statistics.median(costs[:, 0]), list(np.median(costs[:, 1:] / costs[:, :1], axis=0))


def gesture(figure: Driver, index: int) -> Gesture:
    figure.button("Reset").click()
    figure.page.wait_for_timeout(450)
    control = figure.find(CONTROLS).nth(index)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    assert box
    return control, (50, -25) if control.get_attribute("data-handle") else (0.4 * box["width"], 0)


def tally_drag(theirs: Gesture, figures: Sequence[Driver], index: int) -> Tally:
    control = figures[0].find(CONTROLS).nth(index)
    name = control.get_attribute("data-handle") or f"{control.get_attribute('name')} slider"
    gestures = [gesture(figure, index) for figure in figures]
    frames = np.sum([drag_frames(*each, 30) for each in gestures], axis=0)
    _, shares = paired(theirs, [partial(drag_cost, *each, 60) for each in gestures], rounds=3, moves=20)
    return Tally(name, shares, *frames)


def tally_play(theirs: Gesture, figures: Sequence[Driver]) -> Tally:
    dropped = []

    def play(figure: Driver) -> float:
        figure.button("Reset").click()
        figure.button("Play").click()
        figure.page.wait_for_timeout(300)
        cost, frames = frame_cost(figure.page, 60)
        figure.button("Pause").click()
        dropped.append(frames)
        return cost

    _, shares = paired(theirs, [partial(play, figure) for figure in figures], rounds=3, moves=20)
    return Tally("play", shares, sum(dropped), 60 * len(dropped))


def tally_figure(theirs: Gesture, figures: Sequence[Driver]) -> list[Tally]:
    for figure in figures:
        figure.root.evaluate("figure => figure.querySelector('.rv-more')?.setAttribute('open', '')")
    shown = [index for index, control in enumerate(figures[0].find(CONTROLS).all()) if control.is_visible()]
    tallies = [tally_drag(theirs, figures, index) for index in shown]
    return [*tallies, tally_play(theirs, figures)] if figures[0].button("Play").count() else tallies


def summary(name: str, tallies: Sequence[Tally]) -> list[str]:
    worst = [max((tally.shares[host], tally.name) for tally in tallies) for host in range(len(HOSTS))]
    dropped, drawn = sum(tally.dropped for tally in tallies), sum(tally.drawn for tally in tallies)
    frames = f"{dropped} of {dropped + drawn:,}"
    return [f"`{name}`", *(f"{share:.2f} ({control})" for share, control in worst), frames]


def scrolling(browser: Browser, url: str, ways: int) -> Iterator[list[str]]:
    """A fresh page each time, since a figure costs most when it is first drawn."""
    for width, height, rest_ms in [(1280, 720, 600), (360, 740, 600), (1280, 720, 0)][:ways]:
        with opened(browser, url) as page:
            page.set_viewport_size({"width": width, "height": height})
            dropped, drawn, tasks = scroll_frames(page, rest_ms)
        pace = f"resting {rest_ms} ms a screen" if rest_ms else "without a rest"
        slow = f"{sum(task > 1000 / 60 for task in tasks)}, at most {max(tasks):.0f} ms"
        yield [f"{width}×{height}, {pace}", f"{dropped} of {dropped + drawn:,}", f"{sum(tasks) / drawn:.1f} ms", slow]


def scroll(ways: int) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        rows = scrolling(launch_chromium(playwright), export(Path(folder)).as_uri(), ways)
        print_table(["Scrolling the lesson", "Frames dropped", "CPU a frame", "Tasks longer than a frame"], rows)


def main(names: list[str]) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        _, served = stack.enter_context(serving("rocviz", "serve", "--port", "{port}"))
        urls = [peer.fetch(folder), export(folder, "criterion").as_uri(), export(folder).as_uri(), served]
        other, alone, *lessons = (stack.enter_context(opened(browser, url)) for url in urls)
        other.wait_for_timeout(1200)  # its opening transition
        theirs = other.locator(peer.HANDLE), SIDEWAYS
        theirs[0].scroll_into_view_if_needed()

        for page in lessons:  # as a reader leaves it, with every figure drawn
            for id in page.evaluate("rocviz.page.figures.map(figure => figure.id)"):
                Driver(page, id)

        handles = [Driver(page, "criterion").handle("criterion") for page in (alone, *lessons)]
        ours = [partial(drag_cost, handle, SIDEWAYS) for handle in handles]
        unit, shares = paired(theirs, ours, rounds=5, moves=60)
        rows = [[f"`criterion`, {host.lower()}", f"{share:.2f}"] for host, share in zip(HOSTS, shares, strict=True)]
        print_table(["Dragging the criterion", f"Share of d′etectable's {unit:.1f} ms"], rows)
        print("d′etectable dropped {} frames and drew {}.\n".format(*drag_frames(*theirs, 120)))

        def each_figure() -> Iterator[list[str]]:
            for name in names:
                with opened(browser, export(folder, name).as_uri()) as page:
                    tallies = tally_figure(theirs, [Driver(each, name) for each in (page, *lessons)])
                if tallies:
                    yield summary(name, tallies)

        if names:
            print_table(["Costliest control", *HOSTS, "Frames dropped"], each_figure())


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("figures", nargs="*")
    parser.add_argument("--scroll", action="store_true", help="measure only the scrolling")
    asked = parser.parse_args()
    if not asked.scroll:
        main(asked.figures or (figure_names() if asked.long else []))
    scroll(ways=3 if asked.long or asked.scroll else 1)
