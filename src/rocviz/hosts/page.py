"""One HTML document, for a figure or for the lesson. The export and the served app both send this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from rocviz.hosts import bundle
from rocviz.hosts.bundle import Asset, Shelf
from rocviz.live.layout import Layout
from rocviz.live.markup import FOLD, script_json, tag
from rocviz.live.placement import Placement
from rocviz.state.display import Display


@dataclass(frozen=True, eq=False)
class Page:
    """`body` holds each placement's figure. `kind` is "lesson", "figure" or "slide"."""

    kind: str
    title: str
    body: Markup
    placements: Sequence[Placement]
    display: Display
    stylesheet: str = ""
    language: str = "en"

    @cached_property
    def _parts(self) -> tuple[Markup, Markup, Asset, Asset]:
        """The body before and after its fold, and the script of the figures in each."""
        above, _, below = self.body.partition(FOLD)
        early = dict.fromkeys(each.definition for each in self.placements[: above.count("<figure ")])
        late = dict.fromkeys(each.definition for each in self.placements if each.definition not in early)
        first, rest = ("".join(f"{each.script().source}\n" for each in group) for group in (early, late))
        name = "-".join(definition.name for definition in early)[:40] or "none"
        return above, below, Asset(name, "js", first), Asset("figures", "js", f"{rest}rocviz.page.complete();")

    def _head(self, shelf: Shelf | None) -> Markup:
        styles = Asset("lesson", "css", bundle.styles().text + self.stylesheet) if self.stylesheet else bundle.styles()
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", self.display.title or self.title),
            tag("link", rel="icon", href="data:,"),
            bundle.fonts().html(shelf),
            styles.html(shelf),
        )

    def html(self, shelf: Shelf | None = None) -> str:
        """The document. The first figure's text comes before BokehJS, and BokehJS before later chapters."""
        above, below, first, rest = self._parts
        settings = {
            "kind": self.kind,
            "title": self.title,
            "display": self.display.values(),
            "figures": [placement.settings() for placement in self.placements],
        }
        close = tag("button", "Close", type="button")
        body = tag(
            "body",
            tag("div", tag("span"), close, class_="rv-notice", role="alert", hidden=True),
            above,
            bundle.runtime().html(shelf),
            first.html(shelf),
            tag("script", Markup(f"rocviz.start({script_json(settings)});")),
            bundle.bokeh().html(shelf, in_order=False),
            below and [below, rest.html(shelf)],
        )
        attributes = {"lang": self.language, "data_kind": self.kind, "data_theme": self.display.theme}
        return f"<!doctype html>\n{tag('html', self._head(shelf), body, class_='rv', **attributes)}"


def figure_page(placement: Placement, display: Display, slide: bool = False) -> Page:
    body = tag("main", Layout(placement, display, slide).html(heading=True))
    return Page("slide" if slide else "figure", placement.definition.title, body, [placement], display)
