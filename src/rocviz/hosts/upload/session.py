"""One visitor's upload: received in pieces, analysed in another process, and kept only while it is in use.

The browser holds on to the file, and sends it again whenever the server no longer has it.
"""

import asyncio
import base64
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any
from weakref import WeakSet

from rocviz.errors import InputError, unknown
from rocviz.hosts.upload.jobs import run_worker
from rocviz.languages.language import ENGLISH, Language
from rocviz.languages.message import Message
from rocviz.tables import EXAMPLES, MAX_UPLOAD

Reply = dict[str, Any]

MAX_STORED = 10**9
"""The bytes that all visitors' files may take together."""
IDLE_S = 120
"""A file that has not been used for this long is deleted."""


class _File:
    """A file with no name. Nobody else can open it, and it goes with this process however that ends."""

    def __init__(self, key: str, size: int) -> None:
        self.size: int = size
        if size > MAX_UPLOAD:
            raise InputError(Message("The file is larger than the limit of {limit} MB.", limit=MAX_UPLOAD // 10**6))
        if size + sum(file.size for file in _files) > MAX_STORED:
            raise InputError(Message("The server holds as many files as it may. Try again in a few minutes."))
        self.key, self.received = key, 0
        self.stream = TemporaryFile()  # noqa: SIM115
        _files.add(self)

    def append(self, piece: str) -> None:
        try:
            data = base64.b64decode(piece, validate=True)
        except ValueError as error:
            raise InputError(Message("The file arrived damaged. Choose it again.")) from error
        if self.received + len(data) > self.size:
            raise InputError(Message("The file is larger than it was said to be. Choose it again."))
        self.stream.write(data)
        self.stream.flush()
        self.received += len(data)

    def delete(self) -> None:
        _files.discard(self)
        with suppress(OSError):  # on a full disk, closing tries the failed write again
            self.stream.close()


_files: WeakSet[_File] = WeakSet()
_examples: dict[tuple[str, Language], asyncio.Future[Reply]] = {}


def _language_of(language: Language) -> dict[str, Any]:
    """What tells the worker the page's language."""
    return {"language": [language.source, language.code]}


def _example_reply(name: str, language: Language) -> Awaitable[Reply]:
    """Worked out once for everyone, since a whole class may ask at the same moment. A failure is not kept."""
    job = _examples.get((name, language))
    if job is None or (job.done() and (job.cancelled() or job.exception() or "error" in job.result())):
        example = EXAMPLES[name]
        request = {"example": name, "kind": example.kind, "options": example.options}
        job = _examples[name, language] = asyncio.ensure_future(run_worker(request | _language_of(language), None))
    return asyncio.shield(job)


class Uploads:
    """Answers the requests of `browser/served/form.js`. A new request cancels the one before it."""

    def __init__(self, send: Callable[[Reply], None], language: Language = ENGLISH) -> None:
        self._send, self._language = send, language
        self._file: _File | None = None
        self._task: asyncio.Future[Reply] | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._closed = False

    async def answer(self, request: dict[str, Any]) -> None:
        if self._closed:
            return
        self._stop()
        task = self._task = asyncio.ensure_future(self._reply(request))
        await asyncio.wait([task])
        if task is not self._task:
            return
        self._expiry = asyncio.get_running_loop().call_later(IDLE_S, self._delete)
        try:
            reply = task.result()
        except InputError as error:
            reply = {"error": self._language.marked(error.args[0])}
        except OSError as error:
            self._delete()
            reply = {
                "error": self._language.say(
                    "The server could not work on the file: {cause}.", cause=str(error.strerror)
                )
            }
        self._send({**reply, "id": request.get("id")})

    async def _reply(self, request: dict[str, Any]) -> Reply:
        file = self._file
        asked: dict[str, Any] = {
            name: request[name] for name in ("name", "reading", "kind", "options") if name in request
        }
        language = _language_of(self._language)
        match request:
            case {"example": str(name)}:
                if name not in EXAMPLES:
                    raise unknown("example", name, EXAMPLES)
                if not asked:
                    return await _example_reply(name, self._language)
                return await run_worker({"example": name, **asked, **language}, None)
            case {"file": str(key), "size": int(size)} if size >= 0:
                self._delete()
                self._file = _File(key, size)
                return {}
            case {"file": key, "piece": str(piece)} if file and file.key == key:
                file.append(piece)
                return {}
            case {"file": key, "reading": dict()} if file and file.key == key and file.received == file.size:
                return await run_worker(asked | language, file.stream)
        return {"missing": True}

    def _stop(self) -> None:
        for pending in (self._task, self._expiry):
            if pending:
                pending.cancel()
        self._task = self._expiry = None

    def _delete(self) -> None:
        if self._file:
            self._file.delete()
        self._file = None

    def close(self) -> None:
        self._closed = True
        self._stop()
        self._delete()
