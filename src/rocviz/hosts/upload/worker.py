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
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import psutil

from rocviz.errors import InputError
from rocviz.hosts.export.page import figure_page
from rocviz.hosts.export.save import HOLDS_SCORES
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.upload.jobs import REQUEST_VARIABLE
from rocviz.languages.catalogue import read_catalogue
from rocviz.languages.language import ENGLISH, Language
from rocviz.languages.message import Message
from rocviz.plotting.figure_html import FigureHtml
from rocviz.state.display import Display
from rocviz.tables import EXAMPLES, Table, analyse, open_table, suggest
from rocviz.tables.options import OPTIONS, READING, Option, Wording, as_label, checked

_PREVIEW_ROWS, _PREVIEW_WIDTH, _TITLE_WIDTH = 6, 60, 120


def _describe(table: Table, language: Language) -> dict[str, Any]:
    return {
        "columns": table.columns,
        "rows": [[cell[:_PREVIEW_WIDTH] for cell in row] for row in table.preview(_PREVIEW_ROWS)],
        "notes": language.marked(table.notes),
        "suggested": {kind: suggest(table, kind) for kind in OPTIONS},
    }


def _figure(result: Any, title: str, language: Language) -> dict[str, Any]:
    placement = replace(Scene().placement(result), own_title=title, language=language)
    return {
        "html": str(FigureHtml(placement, Display()).html()),
        "script": placement.script().source,
        "settings": placement.settings(),
        "page": figure_page(placement, Display()).html(),
        "privacy": language.say(HOLDS_SCORES) if placement.id == "scores" else "",
    }


def _wording(language: Language) -> Wording:
    """Names an option by its label in the form, even in a message that stays English."""

    def wording(option: Option, value: Any = None) -> str:
        return as_label(replace(option, label=language.say(option.label)), value)

    return wording


def _with_points(option: Option, entry: Any) -> Any:
    """An entry that was typed with decimal commas, and so with a semicolon between two numbers."""
    if not isinstance(entry, str) or not (option.takes == "number" or (option.takes == "numbers" and ";" in entry)):
        return entry
    return entry.replace(",", ".").replace(";", ",") if option.takes == "numbers" else entry.replace(",", ".")


def _entries(options: tuple[Option, ...], given: Any, language: Language) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError(Message("The form's entries arrived damaged. Reload the page."))
    if language.decimal == ",":
        given = given | {each.name: _with_points(each, given[each.name]) for each in options if each.name in given}
    return checked(options, given, _wording(language))


def reply_to(request: dict[str, Any], file: BinaryIO) -> dict[str, Any]:
    """The table, as far as it can be read, and then the figure that is asked for or the reason that there is none."""
    title, kind = str(request.get("name", ""))[:_TITLE_WIDTH], str(request.get("kind"))
    source, code = request.get("language", ["", ""])
    language = read_catalogue(Path(source), code) if source else ENGLISH
    if example := EXAMPLES.get(request.get("example", "")):
        title, file = language.say(example.title), io.BytesIO(example.csv().encode())
    reply: dict[str, Any] = {}
    try:
        with open_table(
            file, wording=_wording(language), **_entries(READING, request.get("reading", {}), language)
        ) as table:
            reply |= {"sheets": table.sheets, "table": _describe(table, language)}
            if kind in OPTIONS:
                reply |= {"kind": kind, "options": request.get("options")}
                result = analyse(table, kind, **_entries(OPTIONS[kind], reply["options"], language))
                reply["result"] = _figure(result, title, language)
    except InputError as error:
        reply = {"sheets": getattr(error, "sheets", None) or None, **reply, "error": language.marked(error.args[0])}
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
