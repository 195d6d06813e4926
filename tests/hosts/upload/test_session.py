"""The server's side of an upload trusts nothing that the browser says."""

import asyncio
import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from rocviz.hosts.upload import session as upload

CSV = [{"begin": "a.csv"}, {"piece": base64.b64encode(b"label,score\n0,1\n1,2\n").decode()}, {"end": True}]


def last_reply(*requests):
    replies = []
    uploads = upload.Uploads(replies.append)
    with ThreadPoolExecutor() as apart:  # a browser test in this process may have left an event loop running
        for request in requests:
            apart.submit(asyncio.run, uploads.answer(request)).result()
    uploads.close()
    return replies[-1]["upload"]


@pytest.mark.parametrize(
    ("requests", "cause"),
    [
        ([None], "Choose a file"),
        ([{"piece": "AAAA"}], "Choose a file"),
        ([{"kind": "scores", "options": {}}], "Choose a file"),
        ([{"example": "nothing"}], "no example"),
        ([{"begin": "a.csv"}, {"piece": "é!"}], "damaged"),
        ([*CSV, {"kind": "scores", "options": {"label": "label"}}], "Pick a column for “Scores”"),
        (
            [*CSV, {"kind": "trials", "options": {"level": "score", "guess": []}}, {"kind": "x", "options": {}}],
            "Choose",
        ),
        ([*CSV, {"kind": "trials", "options": {"level": "score", "guess": "half"}}], "must be a number"),
    ],
)
def test_a_request_out_of_turn_or_malformed_gets_a_message(requests, cause):
    assert cause in last_reply(*requests)["error"]


def test_the_size_limit_holds_whatever_the_browser_checked(monkeypatch):
    monkeypatch.setattr(upload, "MAX_UPLOAD", 30)
    assert "larger than the limit" in last_reply(*CSV[:2], CSV[1])["error"]


def test_an_analysis_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(upload, "PATIENCE", 0.001)
    assert "took more than" in last_reply(*CSV)["error"]
