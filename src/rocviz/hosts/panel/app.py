"""The served app: the exported page, with one invisible component that links its state to Python."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
import panel as pn
from panel.io.document import init_doc

from rocviz.core.families import FAMILIES
from rocviz.errors import InputError
from rocviz.figures import added_figures
from rocviz.hosts.export.assets import AssetDirectory
from rocviz.hosts.export.page import Page
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.panel.bridge import Bridge, served_directory
from rocviz.hosts.upload.form import SLOT, form_html
from rocviz.hosts.upload.session import Uploads
from rocviz.state.display import Display

# Panel's scripts come after the whole page, so that nothing the reader sees waits for them.
_TEMPLATE = jinja2.Template(
    "{% from macros import embed %}{{ page }}"
    "<div hidden>{{ embed(roots[0]) }}</div>{{ bokeh_js }}{{ plot_script }}</body></html>"
)


@lru_cache(maxsize=8)
def open_document(page: Page, directory: AssetDirectory) -> str:
    """The page with its upload form, left open for Panel's scripts."""
    return page.html(directory).replace(SLOT, form_html(directory), 1).removesuffix("</body></html>")


class App(Bridge):
    """One visitor's page. `states` holds each figure's state by ID; they and `display` are linked both ways.

    The component itself shows nothing: the page is its document's template. Panel's `Template` class would
    do the same, but builds a layout and a button for every visitor.
    """

    _esm = "app.js"

    def __init__(self, page: Page) -> None:
        states = {each.id: each.definition.state.holding(each.values) for each in page.placements}
        display = Display.holding(page.display.values())
        super().__init__({**states, "page": display})
        self._page, self.states, self.display = page, states, display
        self._uploads = Uploads(self._send_msg) if SLOT in page.body else None

    def server_doc(self, doc: Any = None, title: str | None = None, location: Any = False) -> Any:
        """As Panel does it, without the models that it adds: its `Location` would rewrite the link's fragment."""
        doc = init_doc(doc)
        doc.template = _TEMPLATE
        doc.template_variables["page"] = open_document(self._page, served_directory())
        doc.on_session_destroyed(pn.state._destroy_session)
        doc.on_session_destroyed(self._server_destroy)
        self._documents[doc] = self.get_root(doc, preprocess=False)
        doc.add_root(self._documents[doc])
        return doc

    def _get_model(self, doc: Any, *args: Any, **kwargs: Any) -> Any:
        if doc.template is not _TEMPLATE:
            raise InputError(
                "The lesson is a whole page: call .servable() on it, or write it out with `rocviz export`. "
                "In a notebook or a layout, use rocviz.figure."
            )
        return super()._get_model(doc, *args, **kwargs)

    def _handle_msg(self, data: Any) -> None:
        if self._uploads and isinstance(data, dict) and "upload" in data:
            pn.state.execute(partial(self._uploads.answer, data["upload"]))
        else:
            super()._handle_msg(data)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if self._uploads:
            self._uploads.close()


@lru_cache(maxsize=8)
def _lesson_page(folder: Path | None, chapters: tuple[str, ...] | None, display: Any, sources: Any) -> Page:
    """Built once for all visitors, and again whenever one of the `sources` is replaced."""
    return Scene(dict(display)).lesson_page(folder, chapters)


def lesson(
    folder: str | os.PathLike[str] | None = None,
    *,
    chapters: Sequence[str | int] | None = None,
    **display: Any,
) -> App:
    """The lesson as a Panel app: call `.servable()` on it.

    `folder` holds your own chapters, `chapters` picks some by number or name, and other keywords are
    parameters of `Display`.
    """
    Display.check(display)
    path = None if folder is None else Path(folder).resolve()
    edits = [(file.name, file.stat().st_mtime_ns) for file in sorted(path.glob("*"))] if path else []
    picked = None if chapters is None else tuple(map(str, chapters))
    settings = tuple((name, str(value)) for name, value in display.items())
    return App(_lesson_page(path, picked, settings, (*FAMILIES.items(), *added_figures(), *edits)))
