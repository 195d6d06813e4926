"""A user's files, read into results. Names are imported on first use, so `options` and `text` load by themselves."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rocviz.tables.analysis import analyse
    from rocviz.tables.examples import EXAMPLES, Example
    from rocviz.tables.roles import suggest
    from rocviz.tables.table import Table, open_table

__all__ = ["EXAMPLES", "MAX_UPLOAD", "Example", "Table", "analyse", "open_table", "suggest"]

MAX_UPLOAD = 100 * 10**6
_HOMES = {
    "analyse": "analysis",
    "EXAMPLES": "examples",
    "Example": "examples",
    "suggest": "roles",
    "Table": "table",
    "open_table": "table",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
