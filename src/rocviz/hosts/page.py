"""One HTML document, for a figure or for the lesson. The export and the served app both send this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from rocviz.hosts import bundle
from rocviz.hosts.bundle import Asset, Shelf
from rocviz.live.layout import Layout
from rocviz.live.markup import join, script_json, tag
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
    def _own_assets(self) -> tuple[list[Asset], list[Asset]]:
        definitions = dict.fromkeys(placement.definition for placement in self.placements)
        scripts = [Asset(definition.name, "js", definition.script().source) for definition in definitions]
        return [Asset("lesson", "css", self.stylesheet)] if self.stylesheet else [], scripts

    def html(self, shelf: Shelf | None = None) -> str:
        """The document. BokehJS comes last, so the text, the controls and the readouts do not wait for it."""
        stylesheets, scripts = self._own_assets
        settings = {
            "kind": self.kind,
            "title": self.title,
            "display": self.display.values(),
            "figures": [placement.settings() for placement in self.placements],
        }
        head = [
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", self.display.title or self.title),
            tag("link", rel="icon", href="data:,"),
            [asset.html(shelf) for asset in (bundle.fonts(), bundle.styles(), *stylesheets)],
        ]
        body = [
            self.body,
            tag(
                "div",
                tag("span"),
                tag("button", "Close", type="button"),
                class_="rv-notice",
                role="alert",
                hidden=True,
            ),
            [asset.html(shelf) for asset in (bundle.runtime(), *scripts)],
            tag("script", Markup(f"rocviz.start({script_json(settings)});")),
            bundle.bokeh().html(shelf),
        ]
        attributes = {"lang": self.language, "data_kind": self.kind, "data_theme": self.display.theme}
        return str(
            join(
                [
                    Markup("<!doctype html>\n"),
                    tag("html", tag("head", head), tag("body", body), class_="rv", **attributes),
                ]
            )
        )


def figure_page(placement: Placement, display: Display, slide: bool = False) -> Page:
    body = tag("main", Layout(placement, display, slide).html(heading=True))
    return Page("slide" if slide else "figure", placement.definition.title, body, [placement], display)
