"""The server's side of an upload trusts nothing that the browser says, and stays within its bounds."""

import asyncio
import base64
import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from rocviz.hosts.upload import jobs, session
from rocviz.tables import MAX_UPLOAD

TEXT = b"label,score\n0,1\n1,2\n"
SEND = [{"file": "a", "size": len(TEXT)}, {"file": "a", "piece": base64.b64encode(TEXT).decode()}]
READ = {"file": "a", "reading": {}}


def run(coroutine):
    with ThreadPoolExecutor() as apart:  # a browser test in this process may have left an event loop running
        return apart.submit(asyncio.run, coroutine).result()


class Visitor:
    def __init__(self):
        self.replies = []
        self.uploads = session.Uploads(self.replies.append)

    async def ask(self, *requests):
        for request in requests:
            await self.uploads.answer(request)
        return self.replies[-1] if self.replies else None


def last_reply(*requests):
    visitor = Visitor()
    try:
        return run(visitor.ask(*requests))
    finally:
        visitor.uploads.close()


def workers():
    return [each for each in psutil.Process().children() if "rocviz.hosts.upload.worker" in each.cmdline()]


@pytest.mark.parametrize(
    "requests",
    [[{}], [SEND[1]], [READ], [SEND[0], READ], [*SEND, {**READ, "file": "b"}], [{"file": "a", "size": -1}]],
)
def test_a_request_about_a_file_that_is_not_there_whole_asks_for_it(requests):
    assert last_reply(*requests)["missing"]


@pytest.mark.parametrize(
    ("requests", "cause"),
    [
        ([{"example": "nothing"}], "no example"),
        ([SEND[0], {"file": "a", "piece": "é!"}], "damaged"),
        ([*SEND, SEND[1]], "larger than it was said"),
        ([{"file": "a", "size": MAX_UPLOAD + 1}], "limit of 100 MB"),
        ([*SEND, {**READ, "name": "x" * 40_000}], "longer than the limit"),
        ([*SEND, {**READ, "kind": "trials", "options": {"guess": "half"}}], "“Guess rate” must be a number"),
    ],
)
def test_a_bad_request_gets_a_message(requests, cause):
    assert cause in last_reply(*requests)["error"]


@pytest.mark.parametrize(("limit", "value", "cause"), [("TIMEOUT_S", 0, "took more"), ("MAX_MEMORY", 1e7, "memory")])
def test_an_analysis_past_a_limit_is_killed(monkeypatch, limit, value, cause):
    monkeypatch.setattr(jobs, limit, value)
    assert cause in last_reply(*SEND, READ)["error"]
    assert workers() == []


def test_a_visitor_has_one_file_and_all_visitors_share_a_bound():
    largest = {"file": "a", "size": MAX_UPLOAD}
    visitors = [Visitor() for _ in range(session.MAX_STORED // MAX_UPLOAD)]

    async def story():
        for visitor in visitors:
            assert "error" not in await visitor.ask(largest, largest, largest)
        assert "as many files as it may" in (await Visitor().ask(SEND[0]))["error"]
        visitors[0].uploads.close()
        assert "error" not in await visitors[1].ask(largest)
        visitors.append(late := Visitor())
        assert "error" not in await late.ask(largest)

    run(story())
    for visitor in visitors:
        visitor.uploads.close()


def test_a_file_that_is_not_in_use_is_deleted(monkeypatch):
    monkeypatch.setattr(session, "IDLE_S", 0.05)

    async def story():
        await (visitor := Visitor()).ask(*SEND)
        await asyncio.sleep(0.1)
        return await visitor.ask(READ)

    assert run(story())["missing"]


def test_a_full_queue_refuses_at_once_and_leaving_gives_up_ones_place(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_RUNNING", 1)
    monkeypatch.setattr(jobs, "MAX_WAITING", 1)
    first, second, third = Visitor(), Visitor(), Visitor()

    async def story():
        tasks = [asyncio.create_task(visitor.ask(*SEND, READ)) for visitor in (first, second)]
        await asyncio.sleep(0.02)
        assert "busy" in (await third.ask(*SEND, READ))["error"]
        assert len(workers()) == 1
        first.uploads.close()
        second.uploads.close()
        await asyncio.gather(*tasks)
        assert workers() == []
        return await third.ask(READ)

    assert run(story())["table"]["columns"] == ["label", "score"]
    third.uploads.close()


def test_an_examples_failure_is_not_kept_but_its_success_is(monkeypatch):
    def full_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    example = {"example": "hanley-ratings"}
    monkeypatch.setattr(session, "_examples", {})
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "TemporaryFile", full_disk)
        assert "No space left" in last_reply(example)["error"]
    assert "result" in last_reply(example)
    monkeypatch.setattr(jobs, "TemporaryFile", full_disk)
    assert "result" in last_reply(example)


def test_a_worker_ends_when_its_server_is_killed():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as server:
        request = {jobs.REQUEST_VARIABLE: json.dumps({"server": server.pid})}
        command = [sys.executable, "-m", "rocviz.hosts.upload.worker"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | request) as worker:
            server.kill()
            assert worker.wait(30) == 1  # it would otherwise wait for the rest of its file for ever
