"""300 students send their results within ten seconds, while a browser shows /class: python -m benchmarks.experiment"""

import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.meter import opened, print_table
from tests.browser.driver import Driver
from tests.students import students
from tests.support import launch_chromium, serving

STUDENTS, SECONDS = 300, 10

_WATCH = """() => {
    const number = document.querySelector("[data-readout=observers]");
    window.seen = [];
    const note = () => requestAnimationFrame(() => seen.push([+number.value, Date.now() / 1000]));
    new MutationObserver(note).observe(number, { attributes: true });
}"""


def send(url: str, sender: int, counts: list[int], when: float) -> float:
    """Fetch the students' page, as a phone would, and send at the given time. Returns when that began."""
    fetch = build_opener(ProxyHandler({})).open
    time.sleep(max(when - time.time(), 0))
    fetch(f"{url}/join").read()
    began, body = time.time(), json.dumps({"sender": f"{sender:032x}", "counts": counts}).encode()
    fetch(Request(f"{url}/class/results", body, {"Content-Type": "application/json"})).read()
    return began


if __name__ == "__main__":
    command = ("rocviz", "serve", "--class", "--port", "{port}")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(*command, cwd=folder, stdout=subprocess.DEVNULL) as (_, address),
        sync_playwright() as playwright,
        opened(launch_chromium(playwright), f"{address}/class") as page,
        ThreadPoolExecutor(30) as pool,
    ):
        figure = Driver(page, "class")
        page.evaluate(_WATCH)
        times = time.time() + np.sort(np.random.default_rng(0).uniform(0, SECONDS, STUDENTS))
        sent = sorted(pool.map(send, [address] * STUDENTS, range(STUDENTS), students(STUDENTS), times))
        page.wait_for_timeout(2000)
        seen, shown = page.evaluate("seen"), figure.readout("observers")
    delays = [next((at for count, at in seen if count > i), np.inf) - began for i, began in enumerate(sent)]
    print_table(
        [f"{STUDENTS} students in {sent[-1] - sent[0]:.1f} s", "Measured"],
        [
            ["Results lost", f"{STUDENTS - shown:.0f}"],
            ["From sending to showing: median, longest", f"{np.median(delays):.2f}, {max(delays):.2f} s"],
        ],
    )
