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
from rocviz.errors import InputError, unknown
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.markup import tag
from rocviz.plotting.palette import ink
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display

_CONDITIONS = ("gaussian", "otherwise", "default", "changed")
_BLOCKS = {"fold": "details", "answer": "details"} | dict.fromkeys(("question", "note", *_CONDITIONS), "div")
_STOCK = RendererHTML()


def _opening(element: str, *children: Any, **attributes: Any) -> str:
    return str(tag(element, *children, **attributes)).removesuffix(f"</{element}>")


def figure_html(placement: Placement, display: Display) -> Markup:
    return tag("div", FigureHtml(placement, display).html(), class_="lesson-figure", dir="ltr")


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
        if token.info in _BLOCKS:
            raise InputError(f"A block opens with three colons: ::: {token.info}")
        if token.info not in ("figure", "data"):
            raise unknown("directive", token.info, ("figure", "data", "own-data"))
        if self._blocks or token.level:
            raise InputError("A figure cannot go inside a block, a list or a quotation.")
        self.figures.current = token.meta["id"]
        return figure_html(self.figures.find(), self.display)

    def _render_block_open(self, token: Token) -> str:
        kind, argument = token.info, token.content
        if kind in ("figure", "data", "own-data"):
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
            return self._phrase(address[1:])
        internal = re.fullmatch(r"#.*|[^:#]*\.md(#.*)?", address)
        href = self.outline.resolve(address) if internal else address
        self._closings.append("</a>" if href else "")
        return _opening("a", href=href, title=token.attrs.get("title")) if href else ""

    def _phrase(self, scene: str) -> str:
        """A button cannot wrap across lines, so the words stand beside it and name it."""
        self.figures.check_scene(scene)
        id = next(self.ids)
        self._closings.append("</span></span>")
        button, label = tag("button", type="button", aria_labelledby=id), _opening("span", id=id, aria_hidden="true")
        return _opening("span", button, class_="lesson-phrase", data_scene=scene) + label

    def _render_text(self, token: Token) -> str:
        return escape(token.content)
