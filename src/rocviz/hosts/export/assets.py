"""Scripts and stylesheets, written into a page or kept beside it in a folder that pages share."""

import hashlib
import os
import re
import uuid
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from markupsafe import Markup

from rocviz.browser import files
from rocviz.plotting import palette
from rocviz.plotting.markup import script_json, tag
from rocviz.state.display import NAMED_BY
from rocviz.state.parameters import NUMERAL


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file, and any missing folder, in one step, so that a failure leaves what was there untouched."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".rocviz-{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


@dataclass(frozen=True)
class AssetDirectory:
    """A folder of assets, and its address as a page sees it."""

    folder: Path
    url: str


@dataclass(frozen=True)
class Asset:
    name: str
    suffix: str
    text: str

    @cached_property
    def filename(self) -> str:
        """Named by its content, so that pages from different releases can share a folder."""
        return f"{self.name}.{hashlib.sha256(self.text.encode()).hexdigest()[:10]}.{self.suffix}"

    def html(self, directory: AssetDirectory | None = None, in_order: bool = True) -> Markup:
        """The element for it. A linked script that is not `in_order` is loaded with `async`."""
        if directory is None:
            return tag("script" if self.suffix == "js" else "style", Markup(self.text))
        if not (directory.folder / self.filename).exists():
            write_whole(directory.folder / self.filename, self.text)
        url = f"{directory.url}/{self.filename}"
        return (
            tag("script", src=url, async_=not in_order)
            if self.suffix == "js"
            else tag("link", rel="stylesheet", href=url)
        )


def licence(name: str) -> str:
    """The licences of a vendored build as a comment: each paragraph once, without the lists of packages."""
    text = re.sub(r"(?m)^(=+|\S+ \d[\w.-]* \(.*\))$", "", files.read(f"vendor/{name}.LICENSE.txt"))
    paragraphs = dict.fromkeys(" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    return "/*! {} */\n".format("\n".join(filter(None, paragraphs)).replace("*/", "* /"))


@cache
def runtime() -> Asset:
    """The special functions, then the bundle of `browser/`, with the tables that it takes from Python in its scope."""
    tables = {
        "numeral": NUMERAL,
        "namedBy": NAMED_BY,
        "dark": palette.DARK,
    }
    special, bundle = licence("special") + files.read("vendor/special.min.js"), files.read("dist/rocviz.min.js")
    return Asset("rocviz", "js", f"{special}\n((TABLES) => {{\n{bundle}}})({script_json(tables)});")


@cache
def reading() -> Asset:
    """What keeps a lesson's figures in step with its text."""
    return Asset("reading", "js", files.read("dist/reading.min.js"))


@cache
def bokeh() -> Asset:
    return Asset("bokeh", "js", files.read("vendor/bokeh.min.js"))


@cache
def fonts() -> Asset:
    return Asset("fonts", "css", licence("fonts") + files.fonts("sans", "sans-bold"))


@cache
def styles() -> Asset:
    sheets = (files.read(f"styles/{name}.css") for name in ("figure", "plot", "controls", "slide", "paper"))
    return Asset("rocviz", "css", palette.stylesheet() + "".join(sheets))
