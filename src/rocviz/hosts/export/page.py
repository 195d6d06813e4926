"""One HTML document, for a figure or for the lesson. The export and the served app both send this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from rocviz.hosts.export import assets
from rocviz.hosts.export.assets import Asset, AssetDirectory
from rocviz.languages.language import ENGLISH, Language
from rocviz.plotting.browser_words import browser_words
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.markup import FOLD, script_json, tag
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display

SLOT = Markup("<div data-own-data></div>")
"""Where a lesson wants the form for a reader's own data."""


@dataclass(frozen=True, eq=False)
class Page:
    """`body` holds each placement's figure. `kind` is "lesson", "figure" or "slide".

    `below_fold` is how many of the placements come after the body's `FOLD`. `text_language` is the code of a
    lesson's prose, which may have no catalogue.
    """

    kind: str
    title: str
    body: Markup
    placements: Sequence[Placement]
    display: Display
    stylesheet: str = ""
    language: Language = ENGLISH
    below_fold: int = 0
    text_language: str = ""

    @cached_property
    def _parts(self) -> tuple[Markup, Markup, Asset, Asset]:
        """The body before and after its fold, and the script of the figures in each."""
        above, _, below = self.body.partition(FOLD)
        early = dict.fromkeys(each.definition for each in self.placements[: len(self.placements) - self.below_fold])
        late = dict.fromkeys(each.definition for each in self.placements if each.definition not in early)
        first, rest = ("".join(f"{each.script(self.language).source}\n" for each in group) for group in (early, late))
        name = "-".join(definition.name for definition in early)[:40] or "none"
        return above, below, Asset(name, "js", first), Asset("figures", "js", f"{rest}rocviz.page.complete();")

    def _head(self, directory: AssetDirectory | None) -> Markup:
        styles = Asset("lesson", "css", assets.styles().text + self.stylesheet) if self.stylesheet else assets.styles()
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", self.display.title or self.title),
            tag("link", rel="icon", href="data:,"),
            assets.fonts().html(directory),
            styles.html(directory),
        )

    def _with_form(self, body: Markup, form: Markup | None) -> Markup:
        if SLOT not in body:
            return body
        from rocviz.hosts.upload.local import local_form_html  # a single figure needs no reader of tables

        return body.replace(SLOT, form or local_form_html(self.language), 1)

    def html(self, directory: AssetDirectory | None = None, form: Markup | None = None) -> str:
        """The document. The first figure's text comes before BokehJS, and BokehJS before later chapters.

        `form` stands in for the form that needs no server.
        """
        above, below, first, rest = self._parts
        settings = {
            "kind": self.kind,
            "title": self.title,
            "display": self.display.values(),
            "language": browser_words(self.language),
            "figures": [placement.settings() for placement in self.placements],
        }
        close = tag("button", self.language.say("Close"), type="button")
        body = tag(
            "body",
            tag("div", tag("span"), close, class_="rv-notice", lang=self.language.code, role="alert", hidden=True),
            above,
            assets.runtime().html(directory),
            first.html(directory),
            tag("script", Markup(f"rocviz.start({script_json(settings)});")),
            self.kind == "lesson" and assets.reading().html(directory),
            assets.bokeh().html(directory, in_order=False),
            below and [below, rest.html(directory)],
        )
        attributes = {
            "lang": self.text_language or self.language.code,
            "data_kind": self.kind,
            "data_theme": self.display.theme,
        }
        body = self._with_form(body, form)
        return f"<!doctype html>\n{tag('html', self._head(directory), body, class_='rv', **attributes)}"


def figure_page(placement: Placement, display: Display, slide: bool = False) -> Page:
    body = tag("main", FigureHtml(placement, display, slide).html(heading=True))
    return Page(
        "slide" if slide else "figure", placement.title, body, [placement], display, language=placement.language
    )
