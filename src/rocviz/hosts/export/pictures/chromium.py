"""Finds an installed Chrome, Edge or Chromium, and keeps it open from one picture to the next.

It is driven from a thread of its own, so the caller may be inside an event loop, as in Jupyter or under `panel serve`.
"""

import asyncio
import atexit
import os
import shutil
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from playwright.async_api import Error, Page, async_playwright

from rocviz.errors import InputError

T = TypeVar("T")

IDLE_S = 30
"""The browser is closed when no picture has been asked for in this long."""

_COMMANDS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge")
_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]


def find_browser(playwrights_own: str) -> str:
    """The program that $ROCVIZ_BROWSER names, or else the first that is installed in its usual place."""
    if named := os.environ.get("ROCVIZ_BROWSER"):
        if found := shutil.which(named):
            return found
        raise InputError(
            f"ROCVIZ_BROWSER is {named!r}, which is not a program. Give the path of Chrome, Edge or Chromium."
        )
    applications = [Path("/Applications"), Path("~/Applications")]
    programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places: list[str | Path] = [
        *_COMMANDS,
        *(Path(folder, program) for folder in programs for program in _WINDOWS),
        *(folder / f"{name}.app/Contents/MacOS/{name}" for folder in applications for name in _MACOS),
        playwrights_own,
    ]
    for place in places:
        if found := shutil.which(os.path.expanduser(place)):  # noqa: PTH111 (Path's raises where there is no home)
            return found
    raise InputError(
        "Pictures are drawn by Chrome, Edge or Chromium, and none was found. Install one, or run "
        "`python -m playwright install chromium`, or set ROCVIZ_BROWSER to the path of one."
    )


class _Browser:
    """One tab, which draws for one caller at a time."""

    def __init__(self) -> None:
        # On Windows, Jupyter and Tornado ask for a kind of loop that cannot start a program.
        if sys.platform == "win32":
            self._loop = asyncio.ProactorEventLoop()
        else:
            self._loop = asyncio.new_event_loop()
        self._turn, self._opened = asyncio.Lock(), AsyncExitStack()
        self._tab: Page | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._process = os.getpid()
        threading.Thread(target=self._loop.run_forever, name="rocviz pictures", daemon=True).start()
        atexit.register(self.close)

    async def _open(self) -> Page:
        playwright = await self._opened.enter_async_context(async_playwright())
        program = find_browser(playwright.chromium.executable_path)
        is_root = sys.platform != "win32" and os.geteuid() == 0  # Chromium's sandbox refuses to run as root
        try:
            browser = await playwright.chromium.launch(
                executable_path=program, args=_NO_NETWORK, chromium_sandbox=not is_root
            )
        except Error as error:
            raise InputError(
                f"Cannot start {program}. Set ROCVIZ_BROWSER to the path of another browser.\n{error.message}"
            ) from error
        self._opened.push_async_callback(browser.close)
        return await browser.new_page(offline=True, color_scheme="light", reduced_motion="reduce")

    async def _shut(self) -> None:
        self._tab = None
        with suppress(Error):  # it may have gone already
            await self._opened.aclose()

    async def _close(self) -> None:
        async with self._turn:
            await self._shut()

    async def _run(self, job: Callable[[Page], Awaitable[T]]) -> T:
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                if self._tab is None or self._tab.is_closed():
                    await self._shut()
                    self._tab = await self._open()
                return await job(self._tab)
            except Error as error:
                await self._shut()
                raise OSError(f"The browser could not draw the picture: {error.message}") from error
            finally:
                self._idle = self._loop.call_later(IDLE_S, lambda: self._loop.create_task(self._close()))

    def run(self, job: Callable[[Page], Awaitable[T]]) -> T:
        future = asyncio.run_coroutine_threadsafe(self._run(job), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl+C

    def close(self) -> None:
        if os.getpid() == self._process:
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(self._close(), self._loop).result(timeout=10)


@cache
def _browser_of(process: int) -> _Browser:
    """A forked process inherits no thread, so it needs its own."""
    return _Browser()


def in_browser(job: Callable[[Page], Awaitable[T]]) -> T:
    """Run `job` on a tab that can reach no network, and wait for its result."""
    return _browser_of(os.getpid()).run(job)
