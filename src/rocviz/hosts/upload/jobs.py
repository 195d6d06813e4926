"""Runs `worker.py`, a few at a time, within limits on time and memory."""

import asyncio
import json
import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Any

import psutil

from rocviz.errors import InputError
from rocviz.languages.message import Message, joined

log = logging.getLogger("rocviz")

MAX_RUNNING, MAX_WAITING = 2, 30
TIMEOUT_S = 120
MAX_MEMORY = 2 * 10**9
REQUEST_VARIABLE = "ROCVIZ_REQUEST"  # unlike a command line, an environment is hidden from other users
_MAX_REQUEST = 30_000  # what a variable holds on Windows
_POLL_S = 0.02
_INSTEAD = Message("Analyse the file on your own computer with the rocviz command.")

_queue: list[object] = []
"""A ticket for each job, in order of arrival. The first few are running."""


async def run_worker(request: dict[str, Any], file: IO[bytes] | None) -> dict[str, Any]:
    """The worker's reply. Cancelling this gives up the place in the queue, or kills the worker."""
    text = json.dumps({**request, "server": os.getpid()})
    if len(text) > _MAX_REQUEST:
        raise InputError(
            Message("The entries are longer than the limit of {limit:,} characters in all.", limit=_MAX_REQUEST)
        )
    if len(_queue) >= MAX_RUNNING + MAX_WAITING:
        raise InputError(Message("The server is busy with other analyses. Try again in a minute."))
    _queue.append(ticket := object())
    try:
        while _queue.index(ticket) >= MAX_RUNNING:
            await asyncio.sleep(5 * _POLL_S)
        return await _run(text, file)
    finally:
        _queue.remove(ticket)


async def _run(request: str, file: IO[bytes] | None) -> dict[str, Any]:
    if file:
        file.seek(0)
    with TemporaryFile() as output, TemporaryFile() as errors:
        worker = psutil.Popen(
            [sys.executable, "-P", "-m", "rocviz.hosts.upload.worker"],
            env={**os.environ, REQUEST_VARIABLE: request},
            stdin=file or subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
        )
        try:
            await _watch(worker)
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
            worker.wait()
        output.seek(0)
        errors.seek(0)
        if worker.returncode:
            log.error("An analysis failed:\n%s", errors.read().decode(errors="replace"))
            raise InputError(Message("The analysis failed unexpectedly. The server's log has the details."))
        return dict(json.load(output))


async def _watch(worker: psutil.Popen) -> None:
    deadline = time.monotonic() + TIMEOUT_S
    while worker.poll() is None:
        if time.monotonic() > deadline:
            raise InputError(
                joined([Message("The analysis took more than {limit} seconds.", limit=TIMEOUT_S), _INSTEAD])
            )
        if _memory(worker) > MAX_MEMORY:
            cause = Message("The analysis needs more than {limit:g} GB of memory.", limit=MAX_MEMORY / 1e9)
            raise InputError(joined([cause, _INSTEAD]))
        await asyncio.sleep(_POLL_S)


def _memory(worker: psutil.Popen) -> int:
    try:
        # On Windows, a virtual environment's python.exe starts the real one as its child.
        return sum(each.memory_info().rss for each in [worker, *(worker.children() if psutil.WINDOWS else [])])
    except psutil.Error:  # it has just ended
        return 0
