"""One visitor's upload: received in pieces into a private folder, analysed elsewhere, deleted when they leave."""

import asyncio
import base64
import json
import logging
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rocviz.errors import InputError, unknown
from rocviz.hosts.upload.form import FIELDS
from rocviz.tables import EXAMPLES, MAX_UPLOAD

log = logging.getLogger("rocviz")

PATIENCE = 120
"""The seconds that one analysis may take."""
_analysts = ThreadPoolExecutor(max_workers=4)


def run_worker(request: dict[str, Any]) -> dict[str, Any]:
    command = [sys.executable, "-P", "-m", "rocviz.hosts.upload.worker"]
    try:
        done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return {"error": f"The analysis took more than {PATIENCE} seconds. Run it with the rocviz command instead."}
    if done.returncode:
        log.error("An analysis failed:\n%s", done.stderr)
        return {"error": "The analysis failed unexpectedly. The server's log has the details."}
    return dict(json.loads(done.stdout))


def _decoded(piece: str) -> bytes:
    try:
        return base64.b64decode(piece, validate=True)
    except ValueError as error:
        raise InputError("The file arrived damaged. Choose it again.") from error


class _File:
    """A file in a folder that only this process's user can read."""

    def __init__(self, name: str) -> None:
        self._folder = TemporaryDirectory(prefix="rocviz-upload-")
        suffix = Path(name).suffix.lower()
        self.path = Path(self._folder.name) / f"upload{suffix if suffix[1:].isalnum() and len(suffix) < 6 else ''}"
        self.path.touch()
        self.title = ""

    def append(self, data: bytes) -> None:
        if self.path.stat().st_size + len(data) > MAX_UPLOAD:
            raise InputError(f"The file is larger than the limit of {MAX_UPLOAD // 10**6} MB.")
        with self.path.open("ab") as file:
            file.write(data)

    def delete(self) -> None:
        self._folder.cleanup()


def _example_file(name: str) -> _File:
    file = _File("example.csv")
    file.append(EXAMPLES[name].csv().encode())
    file.title = EXAMPLES[name].title
    return file


@cache
def _example_reply(name: str) -> Future[dict[str, Any]]:
    """Worked out once for everyone, since a whole class may ask at the same moment."""

    def work() -> dict[str, Any]:
        example, file = EXAMPLES[name], _example_file(name)
        chosen = {"kind": example.kind, "options": example.options}
        try:
            return run_worker({"path": str(file.path), "describe": True, "title": file.title, **chosen}) | chosen
        finally:
            file.delete()

    return _analysts.submit(work)


class Uploads:
    """Answers the requests of `upload.js`, one at a time. A file replaces the last only once it has been read."""

    def __init__(self, send: Callable[[dict[str, Any]], None]) -> None:
        self._send = send
        self._current: _File | None = None
        self._arriving: _File | None = None
        self._busy = self._closed = False

    async def answer(self, request: Any) -> None:
        if self._busy or self._closed:
            return
        self._busy = True
        try:
            reply = await self._reply(request)
        except (InputError, OSError) as error:
            reply = {"error": str(error) if isinstance(error, InputError) else "The server could not store the file."}
            self._drop_arriving()
        finally:
            self._busy = False
        if not self._closed:
            self._send({"upload": reply})

    async def _reply(self, request: Any) -> dict[str, Any]:
        match request:
            case {"begin": str(name)}:
                self._drop_arriving()
                self._arriving = _File(name)
                return {}
            case {"piece": str(text)} if self._arriving:
                self._arriving.append(_decoded(text))
                return {}
            case {"end": True} if self._arriving:
                reply = await self._ask({"path": str(self._arriving.path), "describe": True})
                if "error" not in reply:
                    self._current, self._arriving = self._arriving, self._current
                self._drop_arriving()
                return reply
            case {"example": str(name)}:
                if name not in EXAMPLES:
                    raise unknown("example", name, EXAMPLES)
                self.forget()
                self._current = _example_file(name)
                return await asyncio.wrap_future(_example_reply(name))
            case {"kind": str(kind), "options": dict(options)} if self._current and kind in FIELDS:
                file = self._current
                return await self._ask({"path": str(file.path), "title": file.title, "kind": kind, "options": options})
        raise InputError("Choose a file first.")

    async def _ask(self, request: dict[str, Any]) -> dict[str, Any]:
        return await asyncio.wrap_future(_analysts.submit(run_worker, request))

    def _drop_arriving(self) -> None:
        if self._arriving:
            self._arriving.delete()
        self._arriving = None

    def forget(self) -> None:
        self._drop_arriving()
        if self._current:
            self._current.delete()
        self._current = None

    def close(self) -> None:
        self._closed = True
        self.forget()
