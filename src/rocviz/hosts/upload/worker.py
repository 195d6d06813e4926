"""Reads and analyses one upload, in a process of its own: a request on standard input, a reply on standard output.

A file that takes long, or crashes its reader, then costs no other visitor anything.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from rocviz.errors import InputError
from rocviz.hosts.export.page import figure_page
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.upload.form import FIELDS
from rocviz.plotting.figure_html import FigureHtml
from rocviz.state.display import Display
from rocviz.tables import analyse, open_table, suggest
from rocviz.tables.options import as_label

_PREVIEW_ROWS, _PREVIEW_WIDTH = 6, 60


def _describe(table: Any) -> dict[str, Any]:
    rows = [[cell[:_PREVIEW_WIDTH] for cell in row] for row in table.preview(_PREVIEW_ROWS)]
    return {"columns": table.columns, "rows": rows, "suggested": {kind: suggest(table, kind) for kind in FIELDS}}


def _options(kind: str, given: dict[str, Any]) -> dict[str, Any]:
    """The form's entries as `analyse` takes them. Whatever else a browser sends is passed over."""
    options: dict[str, Any] = {}
    for field in FIELDS[kind]:
        value = given.get(field.name) or None
        if value is None and field.required:
            raise InputError(f"Pick a column for “{field.label}”.")
        if value is not None:
            options[field.name] = value if field.name == "item" else field.read(value)
    return options


def _analyse(table: Any, kind: str, given: dict[str, Any], title: str) -> dict[str, Any]:
    result = analyse(table, kind, **_options(kind, given))
    placement = Scene().placement(result)
    placement.definition.title = title or placement.definition.title
    return {
        "html": str(FigureHtml(placement, Display()).html()),
        "script": placement.definition.script().source,
        "settings": placement.settings(),
        "page": figure_page(placement, Display()).html(),
    }


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    path, decimal = Path(request["path"]), request.get("options", {}).get("decimal")
    tempfile.tempdir = str(path.parent)  # if this process is killed, its copy of the rows goes with the upload
    try:
        with open_table(path, wording=as_label, decimal=decimal if decimal in (".", ",") else None) as table:
            reply = {"table": _describe(table)} if request.get("describe") else {}
            if "kind" in request:
                reply["result"] = _analyse(table, request["kind"], request["options"], request.get("title", ""))
            return reply
    except InputError as error:
        return {"error": str(error)}


if __name__ == "__main__":
    json.dump(reply_to(json.load(sys.stdin)), sys.stdout)
