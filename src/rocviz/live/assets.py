"""The scripts and styles that every page with a figure needs."""

import base64
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from rocviz.live import palette
from rocviz.live.markup import script_json
from rocviz.state.display import NAMED_BY, VOCABULARIES, Display

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import [^;]*? from "\./([\w-]+\.js)";\n', re.MULTILINE)
_FACES = {
    "sans": "font-family:rocviz-sans",
    "sans-bold": "font-family:rocviz-sans;font-weight:600",
    "serif": "font-family:rocviz-serif",
    "serif-italic": "font-family:rocviz-serif;font-style:italic",
    "serif-bold": "font-family:rocviz-serif;font-weight:600",
    "math": "font-family:rocviz-math",
}


def _read(path: str) -> str:
    return (_HERE / path).read_text(encoding="utf-8")


@cache
def runtime() -> str:
    """The runtime's modules as one classic script, since `file://` pages cannot import modules.

    The modules share one scope, so their top-level names must differ.
    """
    modules = {path.name: _read(f"runtime/{path.name}") for path in sorted((_HERE / "runtime").glob("*.js"))}
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in modules.items()}).static_order()
    code = "\n".join(re.sub(r"^export ", "", _IMPORT.sub("", modules[name]), flags=re.MULTILINE) for name in order)
    tables = {
        "vocabularies": VOCABULARIES,
        "namedBy": NAMED_BY,
        "display": Display.rules(),
        "dark": dict(palette.COLORS.values()),
    }
    special = _read("vendor/special.min.js")
    return f'{special}\n(() => {{\n"use strict";\nconst TABLES = {script_json(tables)};\n{code}\n}})();'


@cache
def bokeh() -> str:
    return _read("vendor/bokeh.min.js")


def fonts(*names: str) -> str:
    """Font faces, with the fonts inside them."""

    def face(name: str) -> str:
        data = base64.b64encode((_HERE / f"vendor/{name}.woff2").read_bytes()).decode()
        return f"@font-face{{{_FACES[name]};src:url(data:font/woff2;base64,{data})}}\n"

    return "/* Inter and STIX Two, under the SIL Open Font License 1.1. */\n" + "".join(map(face, names))


@cache
def stylesheet() -> str:
    sheets = ("figure", "plot", "controls", "slide")
    return palette.stylesheet() + "".join(_read(f"styles/{name}.css") for name in sheets)
