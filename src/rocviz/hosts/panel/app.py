"""The served app: the exported page, with one invisible component that links its state to Python."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal, get_args

import jinja2
import panel as pn
from panel.io.document import init_doc
from panel.io.resources import get_dist_path
from tornado.web import HTTPError

from rocviz.browser import files
from rocviz.chapters.files import modification_times
from rocviz.core.families import FAMILIES
from rocviz.errors import InputError, unknown
from rocviz.figures import added_figures
from rocviz.hosts.export.assets import Asset
from rocviz.hosts.export.page import SLOT, Page
from rocviz.hosts.export.scenes import Scene
from rocviz.hosts.panel import admission
from rocviz.hosts.panel.bridge import Bridge
from rocviz.hosts.upload.form import form_html
from rocviz.hosts.upload.session import Uploads
from rocviz.languages.catalogue import Named, find_language
from rocviz.state.display import Display
from rocviz.state.links import PAGE

Uploaders = Literal["local", "anyone", "nobody"]

# Panel's scripts come after the whole page, so that nothing the reader sees waits for them.
_TEMPLATE = jinja2.Template(
    """{% from macros import embed %}{% set page = page() %}
    {%- if page is none -%}
      <!doctype html><title>rocviz</title><p>{{ named_session | e }}</p>
      <script>{
        const url = new URL(location);
        const named = ["bokeh-session-id", "bokeh-token"].filter((name) => url.searchParams.has(name));
        for (const name of named) url.searchParams.delete(name);
        if (named.length) location.replace(url);
      }</script>
    {%- else -%}
      {{ page }}{{ bokeh_js }}
      <div hidden data-session>{% for root in roots %}{{ embed(root) }}{% endfor %}{{ plot_script }}</div></body></html>
    {%- endif %}"""
)


@lru_cache(maxsize=8)
def served_html(page: Page, uploads: bool) -> str:
    """The page, left open for Panel's scripts. Without `uploads` its form is the one that needs no server.

    It holds its own scripts and fonts. A route for them would be missing from any process of
    `panel serve --num-procs` that has not run the app yet.
    """
    html = page.html(form=form_html(page.language) if uploads else None).removesuffix("</body></html>")
    return html + str(Asset("served", "js", files.read("dist/served.min.js")).html())


def _refuse_host() -> None:
    raise HTTPError(403, reason="Unknown Host. Behind a proxy, name it with panel serve --allow-websocket-origin")


class App(Bridge):
    """One visitor's page. `states` holds each figure's state by ID; they and `display` are linked both ways.

    The component itself shows nothing: the page is its document's template.
    """

    _esm = "app.js"

    def __init__(self, page: Page, uploaders: Uploaders) -> None:
        states = {each.id: each.definition.state.holding(each.values) for each in page.placements}
        display = Display.holding(page.display.values())
        super().__init__({**states, PAGE: display})
        self._page, self._uploaders, self.states, self.display = page, uploaders, states, display
        self._uploads: Uploads | None = None

    def server_doc(self, doc: Any = None, title: str | None = None, location: Any = False) -> Any:
        """As Panel does it, but never with its `Location`, which would rewrite the link's fragment."""
        doc = init_doc(doc)
        doc.template, say = _TEMPLATE, self._page.language.say
        doc.template_variables["named_session"] = say("A link cannot name a session. Open the page's plain address.")
        # Panel sets this as it renders a page, and would use its CDN in a session that a websocket opens.
        doc.template_variables["dist_url"] = get_dist_path(cdn=False)
        request = doc.session_context and doc.session_context.request
        if request is not None and admission.has_foreign_host(doc.session_context):
            doc.template_variables["page"] = _refuse_host
            return doc
        admitted = self._uploaders == "anyone" or (
            self._uploaders == "local" and admission.is_from_this_machine(request)
        )
        if admitted and SLOT in self._page.body:
            self._uploads = Uploads(lambda reply: self._send_msg({"upload": reply}), self._page.language)
        html = served_html(self._page, admitted)
        # The page holds the session's token, so it is given out once. With --reuse-sessions, Panel makes a new
        # token for each visitor.
        copies = [html] if request is None or admission.opens_own_session(request) else []
        doc.template_variables["page"] = lambda: html if pn.config.reuse_sessions else copies.pop() if copies else None
        return super().server_doc(doc, title, location=False)

    def _get_model(self, doc: Any, *args: Any, **kwargs: Any) -> Any:
        if doc.template is not _TEMPLATE:
            raise InputError(
                "The lesson is a whole page: call .servable() on it, or write it out with `rocviz export`. "
                "In a notebook or a layout, use rocviz.figure."
            )
        return super()._get_model(doc, *args, **kwargs)

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"ping": str(kind)}:
                self._send_msg({"pong": kind})
            case {"upload": dict(request)} if self._uploads:
                pn.state.execute(partial(self._uploads.answer, request))
            case _:
                super()._handle_msg(data)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if self._uploads:
            self._uploads.close()


@lru_cache(maxsize=8)
def _lesson_page(
    folder: Path | None,
    chapters: tuple[str, ...] | None,
    no_answers: bool,
    display: Any,
    language: str | None,
    sources: Any,
) -> Page:
    """Built once for all visitors, and again whenever one of the `sources` is replaced."""
    return Scene(dict(display), language=language).lesson_page(folder, chapters, no_answers)


def lesson(
    folder: str | os.PathLike[str] | None = None,
    *,
    chapters: Sequence[str | int] | None = None,
    no_answers: bool = False,
    uploads: Uploaders = "local",
    language: Named | None = None,
    **display: Any,
) -> App:
    """The lesson as a Panel app: call `.servable()` on it.

    Parameters
    ----------
    folder : path, optional
        A folder of your own chapters, as ``rocviz copy-lesson`` writes it.
    chapters : sequence of int or str, optional
        The chapters to show, by number or name. By default, all.
    no_answers : bool, default False
        Leave the ``::: answer`` blocks out of the page.
    uploads : {"local", "anyone", "nobody"}, default "local"
        Who may send a file to the form in the last chapter. "local" is the server's own machine, and so
        includes a proxy that runs on it.
    language : str or path, optional
        A language's code, such as "de", or a ``.po`` file. By default the lesson's own setting.
    **display
        Parameters of `Display`, such as ``vocabulary="medicine"``.

    Returns
    -------
    App
        A Panel component. Its ``states`` holds the visitor's state for each figure, by ID.

    See Also
    --------
    figure : One figure, for a notebook or a layout.

    Examples
    --------
    >>> app = lesson(chapters=[1], vocabulary="medicine")
    >>> app.states["criterion"].d_prime
    1.5
    """
    Display.check(display)
    if uploads not in get_args(Uploaders):
        raise unknown("choice of uploads", uploads, get_args(Uploaders))
    path = None if folder is None else Path(folder).resolve()
    edits = modification_times(path) if path else ()
    picked = None if chapters is None else tuple(map(str, chapters))
    settings = tuple((name, str(value)) for name, value in display.items())
    sources = (*FAMILIES.items(), *added_figures(), *edits, find_language(language, path))
    return App(
        _lesson_page(path, picked, no_answers, settings, None if language is None else os.fspath(language), sources),
        uploads,
    )
