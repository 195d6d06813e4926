"""Reads and analyses one upload, in a process of its own: the file on standard input, a reply on standard output.

A file that takes long, or crashes its reader, then costs no other visitor anything.
"""

import io
import json
import os
import sys
import threading
import time
from contextlib import suppress
from typing import Any, BinaryIO

import psutil

from rocviz.errors import InputError
from rocviz.hosts.export.page import figure_page
from rocviz.hosts.export.save import HOLDS_SCORES
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.upload.jobs import REQUEST_VARIABLE
from rocviz.plotting.figure_html import FigureHtml
from rocviz.state.display import Display
from rocviz.tables import EXAMPLES, Table, analyse, open_table, suggest
from rocviz.tables.options import OPTIONS, READING, Option, as_label, checked

_PREVIEW_ROWS, _PREVIEW_WIDTH, _TITLE_WIDTH = 6, 60, 120


def _describe(table: Table) -> dict[str, Any]:
    return {
        "columns": table.columns,
        "rows": [[cell[:_PREVIEW_WIDTH] for cell in row] for row in table.preview(_PREVIEW_ROWS)],
        "notes": table.notes,
        "suggested": {kind: suggest(table, kind) for kind in OPTIONS},
    }


def _figure(result: Any, title: str) -> dict[str, Any]:
    placement = Scene().placement(result)
    placement.definition.title = title or placement.definition.title
    return {
        "html": str(FigureHtml(placement, Display()).html()),
        "script": placement.definition.script().source,
        "settings": placement.settings(),
        "page": figure_page(placement, Display()).html(),
        "privacy": HOLDS_SCORES if placement.id == "scores" else "",
    }


def _entries(options: tuple[Option, ...], given: Any) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError("The form's entries arrived damaged. Reload the page.")
    return checked(options, given, as_label)


def reply_to(request: dict[str, Any], file: BinaryIO) -> dict[str, Any]:
    """The table, as far as it can be read, and then the figure that is asked for or the reason that there is none."""
    title, kind = str(request.get("name", ""))[:_TITLE_WIDTH], str(request.get("kind"))
    if example := EXAMPLES.get(request.get("example", "")):
        title, file = example.title, io.BytesIO(example.csv().encode())
    reply: dict[str, Any] = {}
    try:
        with open_table(file, wording=as_label, **_entries(READING, request.get("reading", {}))) as table:
            reply |= {"sheets": table.sheets, "table": _describe(table)}
            if kind in OPTIONS:
                reply |= {"kind": kind, "options": request.get("options")}
                reply["result"] = _figure(analyse(table, kind, **_entries(OPTIONS[kind], reply["options"])), title)
    except InputError as error:
        reply = {"sheets": getattr(error, "sheets", None) or None, **reply, "error": str(error)}
    return reply


def _exit_with(server_pid: int) -> None:
    """End this process when the server ends, even if that was killed outright."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(server_pid)
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)
    os._exit(1)


if __name__ == "__main__":
    asked = json.loads(os.environ[REQUEST_VARIABLE])
    threading.Thread(target=_exit_with, args=[asked["server"]], daemon=True).start()
    json.dump(reply_to(asked, sys.stdin.buffer), sys.stdout)
