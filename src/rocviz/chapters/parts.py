"""Divides a file into parts, each with one figure and the text that is read beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from markdown_it.token import Token

Block = list[Token]

_DEPTHS = {"block_open": 1, "block_close": -1}


@dataclass(frozen=True)
class Part:
    """In the file's order. A part with no `figure` is set in the middle of the page."""

    heading: Block
    before: Block
    figure: Token | None
    after: Block


def _blocks(tokens: Sequence[Token]) -> list[Block]:
    """The tokens of each outermost paragraph, heading, list, directive or `:::` block."""
    blocks: list[Block] = []
    depth = 0
    for token in tokens:
        if depth == 0:
            blocks.append([])
        blocks[-1].append(token)
        depth += _DEPTHS.get(token.type, token.nesting)
    return blocks


def _is_figure(token: Token) -> bool:
    return token.type == "directive" and "id" in token.meta


def _start(blocks: list[Block], previous: int, figure: int) -> int:
    """A later figure's part starts at the last heading since the previous figure, or else a paragraph above it."""
    headings = [i for i in range(previous + 1, figure) if blocks[i][0].type == "heading_open"]
    if headings:
        return headings[-1]
    return figure - (figure - previous > 2 and blocks[figure - 1][0].type == "paragraph_open")


def _part(blocks: list[Block]) -> Part:
    at = next((i for i, (first, *_) in enumerate(blocks) if _is_figure(first)), None)
    headed = bool(blocks) and blocks[0][0].type == "heading_open"
    if at is None or len(blocks) == 1 + headed:  # a figure with no text has the whole width
        return Part([], [], None, [*chain(*blocks)])
    return Part([*chain(*blocks[:headed])], [*chain(*blocks[headed:at])], blocks[at][0], [*chain(*blocks[at + 1 :])])


def divide(tokens: Sequence[Token]) -> list[Part]:
    """The upload form needs the whole width, so it ends a part as a figure does."""
    blocks = _blocks(tokens)
    wide = [
        i
        for i, (first, *_) in enumerate(blocks)
        if _is_figure(first) or (first.type, first.info) == ("directive", "own-data")
    ]
    starts = [0, *(_start(blocks, *pair) for pair in pairwise(wide)), len(blocks)]
    return [_part(blocks[start:end]) for start, end in pairwise(starts)]
