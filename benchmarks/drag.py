"""Main-thread CPU a move, as a share of d′etectable's in the same run: python -m benchmarks.drag [FIGURE...]"""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks import peer
from benchmarks.meter import drag_cost, export, frame_cost, opened, peer_cost, print_table
from rocviz.figures import figure_names
from tests.browser.driver import Driver, centre
from tests.support import launch_chromium, serving

ROUNDS = 5


def criterion_drag(browser: Browser, url: str) -> float:
    with opened(browser, url) as page:
        figure = Driver(page, "criterion")
        page.wait_for_timeout(1200)
        return drag_cost(page, centre(figure.handle("criterion")), (90, 0))


def each_control(figure: Driver) -> Iterator[tuple[str, float, int]]:
    """The cost of every handle and slider (of twenty like ones, the first) and of play, with frames dropped."""
    page = figure.page
    figure.root.evaluate("figure => figure.querySelector('.rv-more')?.setAttribute('open', '')")
    for control in figure.find("[data-handle]:not(.rv-dot ~ .rv-dot, .rv-diamond), [type=range]").all():
        if control.is_visible():
            control.scroll_into_view_if_needed()
            name = control.get_attribute("data-handle") or f"{control.get_attribute('name')} slider"
            box = control.bounding_box()
            assert box
            reach = (box["width"] * 0.4, 0.0) if "slider" in name else (50.0, -25.0)
            yield name, drag_cost(page, centre(control), reach, moves=60), 0
            figure.button("Reset").click()
            page.wait_for_timeout(450)
    if figure.button("Play").count():
        figure.button("Play").click()
        page.wait_for_timeout(500)
        yield "play", *frame_cost(page)
        figure.button("Pause").click()


def main(names: list[str]) -> None:
    with (
        tempfile.TemporaryDirectory() as temporary,
        sync_playwright() as playwright,
        serving("rocviz", "serve", "--port", "{port}") as (_, served),
    ):
        folder, browser = Path(temporary), launch_chromium(playwright)
        theirs, lesson = peer.fetch(folder), export(folder).as_uri()
        hosts = {"exported": export(folder, "criterion").as_uri(), "in the lesson": lesson, "served": served}
        rounds = [
            [peer_cost(browser, theirs, peer.HANDLE), *(criterion_drag(browser, url) for url in hosts.values())]
            for _ in range(ROUNDS)
        ]
        costs = [statistics.median(column) for column in zip(*rounds, strict=True)]
        labels = ["d′etectable", *(f"`criterion`, {host}" for host in hosts)]
        rows = [[label, f"{cost:.1f}", f"{cost / costs[0]:.2f}"] for label, cost in zip(labels, costs, strict=True)]
        print_table(["Dragging the criterion", "ms a move", "Share"], rows)

        rows = []
        for name in names:
            row, dropped = [f"`{name}`"], 0
            for url in {**hosts, "exported": export(folder, name).as_uri()}.values():
                unit = peer_cost(browser, theirs, peer.HANDLE)  # measured afresh, since the machine drifts
                with opened(browser, url) as page:
                    measured = list(each_control(Driver(page, name)))
                if measured:
                    worst, cost, _ = max(measured, key=lambda each: each[1])
                    row.append(f"{cost / unit:.2f} ({worst})")
                    dropped += sum(frames for *_, frames in measured)
            if len(row) > 1:
                rows.append([*row, str(dropped)])
        print_table(["Costliest control", *map(str.capitalize, hosts), "Frames dropped in play"], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or figure_names())
