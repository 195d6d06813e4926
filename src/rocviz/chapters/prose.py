"""One file's tokens as HTML. Each `_render_KIND` method writes one kind of token; markdown-it writes the rest."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from rocviz.chapters.dialect import parser
from rocviz.chapters.figures import ChapterFigures
from rocviz.chapters.files import OPENING, at
from rocviz.chapters.formulas import Typesetter, glued
from rocviz.chapters.images import inlined
from rocviz.chapters.outline import Outline
from rocviz.chapters.parts import Part, divide
from rocviz.errors import InputError, unknown
from rocviz.plotting.figure import ReadoutTable
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.markup import join, tag
from rocviz.plotting.palette import ink
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display
from rocviz.state.showing import split_names

_DIRECTIVES = ("figure", "data", "show", "later", "own-data")
_CONDITIONS = ("gaussian", "otherwise", "default", "changed")
_BLOCKS = {"fold": "details", "answer": "details"} | dict.fromkeys(("question", "note", *_CONDITIONS), "div")
_STOCK = RendererHTML()


def _opening(element: str, *children: Any, **attributes: Any) -> str:
    return str(tag(element, *children, **attributes)).removesuffix(f"</{element}>")


def figure_html(placement: Placement, display: Display, bar: Markup | None = None) -> Markup:
    return tag("div", bar, FigureHtml(placement, display).html(), class_="lesson-figure", dir="ltr")


@dataclass
class Prose:
    """`ids` yields IDs that are unique in the page. `number` is shown in the file's first heading."""

    path: Path
    figures: ChapterFigures
    outline: Outline
    display: Display
    settings: Mapping[str, str]
    ids: Iterator[str]
    number: int | None = None
    _closings: list[str] = field(default_factory=list)
    _blocks: list[str] = field(default_factory=list)
    _beside: str = ""
    """The ID of the figure whose part is being written."""

    def file_html(self, tokens: list[Token]) -> Markup:
        return join(self._part(part) for part in divide(tokens))

    def _part(self, part: Part) -> Markup:
        self._beside = part.figure.meta["id"] if part.figure else ""
        if part.figure is None:
            return self.html(part.after)
        return tag(
            "div",
            part.heading and tag("div", self.html(part.heading), class_="lesson-text lesson-heading"),
            part.before and tag("div", self.html(part.before), class_="lesson-text"),
            self.html([part.figure]),
            tag("div", self.html(part.after), class_="lesson-text"),
            class_="lesson-part",
        )

    def _bar(self, placement: Placement) -> Markup:
        """The buttons of a figure that stays in view: one for each plot or table, and two for what is not shown."""
        fill, button = placement.writer(self.display).fill, partial(tag, "button", type="button")
        panels = [panel for row in placement.figure.rows for panel in row]
        titles = [self.settings["table"] if isinstance(each, ReadoutTable) else fill(each.title) for each in panels]
        return tag(
            "div",
            tag("div", map(button, titles), class_="lesson-tabs"),
            button(self.settings["controls"], class_="lesson-toggle", aria_expanded="false"),
            button(self.settings["show-all"], class_="lesson-show-all", hidden=True),
            class_="lesson-bar",
        )

    def _names(self, text: str, id: str) -> str:
        """A list of the parts of a figure, checked, for an attribute."""
        names = split_names(text)
        if not names:
            raise InputError("Name a plot, a readout or a layer, as in: ::show roc, auc")
        self.figures.find(id).showing.kind("hide").check(names)
        return " ".join(names)

    def html(self, tokens: list[Token]) -> Markup:
        parts = []
        for index, token in enumerate(tokens):
            with at(self.path, token.meta["line"]):
                if own := getattr(self, f"_render_{token.type}", None):
                    parts.append(own(token))
                else:
                    parts.append(_STOCK.rules.get(token.type, _STOCK.renderToken)(tokens, index, parser().options, {}))
        return Markup("".join(parts))

    def _render_inline(self, token: Token) -> str:
        return self.html(token.children or [])

    def _render_front_matter(self, token: Token) -> str:
        if self.path.name != OPENING:
            raise InputError(f"Settings between lines of --- belong at the top of {OPENING}.")
        return ""

    # The page's title is its one h1, so every heading goes down a level.

    def _render_heading_open(self, token: Token) -> str:
        number, self.number = self.number, None
        label = number is not None and [tag("span", str(number), class_="lesson-number"), " "]
        element, id = f"h{min(int(token.tag[1]) + 1, 6)}", token.meta["id"]
        self._closings.append(f"</a></{element}>")
        return _opening(element, id=id) + _opening("a", label, href=f"#{quote(id)}")

    def _close(self, token: Token) -> str:
        return self._closings.pop()

    _render_heading_close = _render_link_close = _close

    def _render_table_open(self, token: Token) -> str:
        return '<div class="lesson-table"><table>'

    def _render_table_close(self, token: Token) -> str:
        return "</table></div>"

    def _render_directive(self, token: Token) -> str:
        if token.info == "own-data":
            return tag("div", data_own_data=True)
        if token.info in ("show", "later"):
            names = self._names(token.content, self._beside)
            return tag("div", class_="lesson-cue", **{f"data_{token.info}": names})
        if token.info in _BLOCKS:
            raise InputError(f"A block opens with three colons: ::: {token.info}")
        if token.info not in ("figure", "data"):
            raise unknown("directive", token.info, _DIRECTIVES)
        if self._blocks or token.level:
            raise InputError("A figure cannot go inside a block, a list or a quotation.")
        self.figures.current = token.meta["id"]
        placement = self.figures.find()
        return figure_html(placement, self.display, self._bar(placement) if self._beside else None)

    def _render_block_open(self, token: Token) -> str:
        kind, argument = token.info, token.content
        if kind in _DIRECTIVES:
            raise InputError(f"This takes two colons, and no closing line: ::{kind}")
        if kind not in _BLOCKS:
            raise unknown("block", kind, _BLOCKS)
        if kind in _CONDITIONS:
            return self._conditional(kind, argument)
        self._blocks.append(f"</{_BLOCKS[kind]}>")
        if kind == "fold" and not argument:
            raise InputError("A fold needs a title, as in: ::: fold Why this holds")
        words = parser().parseInline(argument)[0].children or []
        for word in words:
            word.meta["line"] = token.meta["line"]
        title = self.html(words) or self.settings.get(kind)
        head = title and tag("summary" if _BLOCKS[kind] == "details" else "p", title, class_="lesson-label")
        return _opening(_BLOCKS[kind], head, class_=f"lesson-{kind}")

    def _conditional(self, kind: str, argument: str) -> str:
        keys = [self.figures.family(argument)] if kind in ("gaussian", "otherwise") else argument.split()
        if not keys:
            raise InputError(f"Name a parameter, as in: ::: {kind} sd_ratio")
        self._blocks.append("</div>" * len(keys))
        return "".join(_opening("div", **self.figures.condition(key, kind in ("otherwise", "changed"))) for key in keys)

    def _render_block_close(self, token: Token) -> str:
        return self._blocks.pop()

    def _render_field(self, token: Token) -> str:
        html = self.figures.field(token.content)
        return glued(html) if ":" in token.content else html

    def _render_ink_open(self, token: Token) -> str:
        if not token.meta["closed"]:
            raise InputError(f"The coloured text that starts with {{{token.meta['role']}| has no closing brace.")
        return _opening("span", class_=ink(token.meta["role"]))

    def _render_math_inline(self, token: Token) -> str:
        return Typesetter(partial(self.figures.field, in_formula=True)).inline(token.content)

    def _render_formula(self, token: Token) -> str:
        latex, closed, rest = token.content.partition("$$")
        if not closed or rest.strip():
            raise InputError("A formula that starts with $$ must end its last line with $$, before any blank line.")
        return Typesetter(partial(self.figures.field, in_formula=True)).display(latex)

    def _render_image(self, token: Token) -> str:
        description = _STOCK.renderInlineAsText(token.children, parser().options, {})
        source = inlined(str(token.attrs["src"]), self.path.parent)
        return _opening("img", src=source, alt=description, title=token.attrs.get("title"))

    def _render_link_open(self, token: Token) -> str:
        address = str(token.attrs["href"])
        if self._closings:
            raise InputError("A heading is a link already, and cannot hold another.")
        if address.startswith("#") and re.search("[=&]", address):
            return self._phrase(address[1:], str(token.attrs.get("title", "")))
        internal = re.fullmatch(r"#.*|[^:#]*\.md(#.*)?", address)
        href = self.outline.resolve(address) if internal else address
        self._closings.append("</a>" if href else "")
        return _opening("a", href=href, title=token.attrs.get("title")) if href else ""

    def _phrase(self, scene: str, title: str) -> str:
        """A button cannot wrap across lines, so the words stand beside it and name it."""
        self.figures.check_scene(scene)
        names = self._names(title.removeprefix("show "), self._beside) if title.startswith("show ") else None
        id = next(self.ids)
        self._closings.append("</span></span>")
        button, label = tag("button", type="button", aria_labelledby=id), _opening("span", id=id, aria_hidden="true")
        return _opening("span", button, class_="lesson-phrase", data_scene=scene, data_show=names) + label

    def _render_text(self, token: Token) -> str:
        return escape(token.content)
