"""A class of 200 on one `rocviz serve` process, 30 of them dragging: python -m benchmarks.classroom

The class is scripted: each member fetches the page and all of its scripts, and speaks Bokeh's protocol.
One real browser drags among them, while the class drags and rests by turns.
"""

import asyncio
import json
import re
import statistics
import threading
import time
import uuid
from collections.abc import Callable
from typing import Any
from urllib.parse import urljoin

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

from benchmarks.meter import SIDEWAYS, drag_cost, opened, print_table
from tests.browser.driver import Driver
from tests.support import launch_chromium, serving

VISITORS, DRAGGERS = 200, 30
REPORT_INTERVAL = 0.25
"""How often a browser reports a drag, in seconds."""
SESSIONS_EXPIRE = 45
ROUNDS = 7


def _bokeh_map(value: Any) -> Any:
    if not isinstance(value, dict) or "id" in value:
        return value
    return {"type": "map", "entries": [[key, _bokeh_map(part)] for key, part in value.items()]}


class Visitor:
    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket, self.bridge = socket, ""

    @classmethod
    async def arrive(cls, url: str) -> "Visitor":
        client = AsyncHTTPClient()
        page = (await client.fetch(url)).body.decode()
        for asset in re.findall(r'<(?:script|link)[^>]* (?:src|href)="((?:\./)?static[^"]+)"', page):
            await client.fetch(urljoin(url, asset), headers={"Accept-Encoding": "gzip"}, decompress_response=False)
        token = re.findall(r'"token":"([^"]+)"', page)[0]
        visitor = cls(await websocket_connect(f"ws{url[4:]}/ws", subprotocols=["bokeh", token]))
        await visitor._receive()
        visitor.bridge = (await visitor._ask("PULL-DOC-REQ", {}))["doc"]["roots"][0]["id"]
        return visitor

    async def _receive(self) -> Any:
        *_, content = [await self.socket.read_message() for _ in range(3)]
        return json.loads(content or "")

    async def _ask(self, kind: str, content: Any) -> Any:
        for part in ({"msgid": uuid.uuid4().hex, "msgtype": kind}, {}, content):
            await self.socket.write_message(json.dumps(part))
        return await self._receive()

    async def drag(self, busy: threading.Event, until: asyncio.Task[Any]) -> list[float]:
        """Report a drag whenever the class is `busy`. Returns how long the server took to take each report."""
        waits: list[float] = []
        while not until.done():
            await asyncio.sleep(REPORT_INTERVAL)
            if not busy.is_set():
                continue
            data = {"scenes": {"criterion": {"criterion": len(waits) % 30 / 10}}, "sender": self.bridge}
            values = _bokeh_map({"model": {"id": self.bridge}, "data": data})
            event = {"type": "event", "name": "data_event", "values": values}
            start = time.perf_counter()
            await self._ask(
                "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
            )
            waits.append(time.perf_counter() - start)
        return waits


def _browser_drag(url: str, busy: threading.Event, cpu: Callable[[], float]) -> list[float]:
    """The cost of a move while the class rests, its cost while the class drags, and the server's load then."""
    rounds = []
    with sync_playwright() as playwright, opened(launch_chromium(playwright), url) as page:
        handle = Driver(page, "criterion").handle("criterion")
        for _ in range(ROUNDS):
            resting = drag_cost(handle, SIDEWAYS)
            busy.set()
            before, start = cpu(), time.perf_counter()
            rounds.append([resting, drag_cost(handle, SIDEWAYS), (cpu() - before) / (time.perf_counter() - start)])
            busy.clear()
    return list(np.median(rounds, axis=0))


async def measure(server: psutil.Process, url: str) -> list[list[str]]:
    def cpu() -> float:
        return sum(server.cpu_times()[:2])

    def megabytes() -> float:
        return server.memory_info().rss / 1e6

    async def leave(visitors: list[Visitor]) -> None:
        for visitor in visitors:
            visitor.socket.close()
        await asyncio.sleep(SESSIONS_EXPIRE)

    await leave([await Visitor.arrive(url)])  # the first visit fills the server's caches
    empty, before = megabytes(), cpu()
    visitors = [await Visitor.arrive(url) for _ in range(VISITORS)]
    arrival, full = (cpu() - before) / VISITORS, megabytes()

    busy = threading.Event()
    browser = asyncio.create_task(asyncio.to_thread(_browser_drag, url, busy, cpu))
    drags = await asyncio.gather(*(visitor.drag(busy, browser) for visitor in visitors[:DRAGGERS]))
    waits = [wait for each in drags for wait in each]
    resting, crowded, load = browser.result()

    await leave(visitors)
    after = [megabytes()]
    for _ in range(2):
        await leave([await Visitor.arrive(url) for _ in range(VISITORS)])
        after.append(megabytes())
    return [
        ["Server CPU for a new visitor", f"{1000 * arrival:.0f} ms"],
        ["Server memory for a new visitor", f"{(full - empty) / VISITORS:.2f} MB"],
        ["A drag, while the class rests and while it drags", f"{resting:.1f} and {crowded:.1f} ms a move"],
        [f"Server load with {DRAGGERS} dragging", f"{load:.0%} of a core"],
        ["Time for Python to take a value, median", f"{1000 * statistics.median(waits):.0f} ms"],
        ["Server memory: empty, full", f"{empty:.0f}, {full:.0f} MB"],
        ["Server memory after each of three classes has left", f"{', '.join(f'{mb:.0f}' for mb in after)} MB"],
    ]


if __name__ == "__main__":
    with serving("rocviz", "serve", "--port", "{port}") as (process, address):
        rows = asyncio.run(measure(psutil.Process(process.pid), f"{address}/explorable"))
    print_table([f"{VISITORS} visitors", "Measured"], rows)
