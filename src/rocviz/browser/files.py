"""Reads the bundles, stylesheets and fonts that are installed with the package."""

import base64
from pathlib import Path

_HERE = Path(__file__).parent
_FACES = {
    "sans": "font-family:rocviz-sans",
    "sans-bold": "font-family:rocviz-sans;font-weight:600",
    "serif": "font-family:rocviz-serif",
    "serif-italic": "font-family:rocviz-serif;font-style:italic",
    "serif-bold": "font-family:rocviz-serif;font-weight:600",
    "math": "font-family:rocviz-math",
}


def read(path: str) -> str:
    return (_HERE / path).read_text(encoding="utf-8")


def fonts(*names: str) -> str:
    """Font faces, with the fonts inside them."""

    def face(name: str) -> str:
        data = base64.b64encode((_HERE / f"vendor/{name}.woff2").read_bytes()).decode()
        return f"@font-face{{{_FACES[name]};src:url(data:font/woff2;base64,{data})}}\n"

    return "/* Inter and STIX Two, under the SIL Open Font License 1.1. */\n" + "".join(map(face, names))
