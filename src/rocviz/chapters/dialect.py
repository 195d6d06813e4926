"""The lesson's Markdown: CommonMark with no raw HTML, plus tables, formulas, directives and {fields}."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from rocviz.chapters.files import at, read_text
from rocviz.errors import InputError

_DIRECTIVE = re.compile(r"(:{2,})\s*(\S*)\s*(.*)")
_FIELD = re.compile(r"\{([\w.-]+(?::[^{}\s]*)?)\}")
_INK = re.compile(r"\{(\w+)\|")
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_MAX_NESTING = 100
"""markdown-it drops whatever lies this deep, and the text after it. A list takes two levels."""


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _directive(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """`::name …` stands alone, `::: name …` opens a block, and `:::` closes one."""
    match = _DIRECTIVE.fullmatch(_line(state, start))
    if not match or state.is_code_block(start):
        return False
    if not silent:
        colons, name, arguments = match.groups()
        token = state.push("directive" if colons == "::" else "block_open" if name else "block_close", "", 0)
        token.info, token.content, token.map = name, arguments, [start, start + 1]
        state.line = start + 1
    return True


def _display_formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """From `$$` to `$$`. Unlike the plugin's rule it may interrupt a paragraph, and it reports a missing end."""
    if not _line(state, start).startswith("$$") or state.is_code_block(start):
        return False
    text, last = _line(state, start)[2:], start
    while "$$" not in text and last + 1 < end and not state.isEmpty(last + 1):
        last += 1
        text += "\n" + _line(state, last)
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.map = text, [start, last + 1]
        state.line = last + 1
    return True


def _field(state: StateInline, silent: bool) -> bool:
    """`{word}`, `{number:.2f}`, or `{colour|any Markdown}`."""
    if field := _FIELD.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("field", "", 0).content = field[1]
        state.pos = field.end()
        return True
    if not (ink := _INK.match(state.src, state.pos, state.posMax)):
        return False
    depth, limit = 0, state.posMax
    for end in range(state.pos, limit):
        depth += {"{": 1, "}": -1}.get(state.src[end], 0)
        if depth == 0:
            break
    if not silent:
        state.push("ink_open", "span", 1).meta = {"role": ink[1], "closed": depth == 0}
        state.pos, state.posMax = ink.end(), end
        state.md.inline.tokenize(state)
        state.push("ink_close", "span", -1)
    state.pos, state.posMax = end + 1, limit
    return True


def _placed(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """An inline rule whose tokens remember how many lines into their paragraph they start."""

    def run(state: StateInline, silent: bool) -> bool:
        position, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        for token in state.tokens[count:]:
            token.meta.setdefault("lines_in", state.src.count("\n", 0, position))
        return matched

    return run


@cache
def parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False, "maxNesting": _MAX_NESTING})
    md.enable("table").use(front_matter_plugin)
    md.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False).disable("math_block")
    md.block.ruler.before("table", "directive", _directive, {"alt": _INTERRUPTS})
    md.block.ruler.before("table", "formula", _display_formula, {"alt": _INTERRUPTS})
    md.inline.ruler.before("emphasis", "field", _field)
    ruler = md.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name in ("field", "math_inline", "link", "image"):
            ruler.at(name, _placed(rule))
    return md


def parse(path: Path) -> list[Token]:
    """A file's tokens. Each has its line in `meta`, and every `:::` block among them is closed."""
    tokens, line = parser().parse(read_text(path)), 1
    blocks: list[Token] = []
    for token in tokens:
        token.meta["line"] = line = token.map[0] + 1 if token.map else line
        for child in token.children or ():
            child.meta["line"] = line + child.meta.get("lines_in", 0)
        if token.level + token.nesting >= _MAX_NESTING:
            with at(path, line):
                raise InputError("Lists and quotations are nested too deeply here. Use fewer than 50 levels.")
        if token.type == "block_open":
            blocks.append(token)
        elif token.type == "block_close":
            with at(path, line):
                if not blocks or blocks[-1].level != token.level:
                    raise InputError("This ::: closes no block. It must be indented like the ::: that opened one.")
            blocks.pop()
    if blocks:
        with at(path, blocks[-1].meta["line"]):
            raise InputError(f"This ::: {blocks[-1].info} is never closed. End it with a line of just three colons.")
    return tokens
