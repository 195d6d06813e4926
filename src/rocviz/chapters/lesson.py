"""The whole page: title, contents, chapters, added figures and credits."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from urllib.parse import quote

from markdown_it.token import Token
from markupsafe import Markup

from rocviz.browser import files
from rocviz.chapters.data import place_data
from rocviz.chapters.dialect import parse
from rocviz.chapters.figures import ChapterFigures, place
from rocviz.chapters.files import BUILT_IN, CREDITS, OPENING, Chapter, at, find_chapters, pick
from rocviz.chapters.front_matter import read_settings
from rocviz.chapters.outline import Outline
from rocviz.chapters.prose import Prose, figure_html
from rocviz.errors import InputError
from rocviz.figures import added_figures
from rocviz.languages.catalogue import Named, find_language, language_for, read_catalogue
from rocviz.languages.language import ENGLISH, Language
from rocviz.plotting.markup import FOLD, tag
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display

Adjust = Callable[[Placement], Placement]


@dataclass(frozen=True)
class Lesson:
    title: str
    language: Language
    body: Markup
    placements: Sequence[Placement]
    stylesheet: str
    below_fold: int
    """How many of the placements come after the first section that has a figure."""
    text_language: str
    """The code of the prose's language."""


@cache
def _stylesheet() -> str:
    own = "".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in ("lesson.css", "reading.css"))
    return files.fonts("serif", "serif-italic", "serif-bold", "math") + own


def _figure_lines(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.type == "directive" and token.info in ("figure", "data")]


def _languages(folder: Path, setting: str, asked: Named | None) -> tuple[Language, str]:
    """The language of the figures, and the code of the prose's. Prose with no catalogue has English figures."""
    if asked is not None:
        language = find_language(asked, folder)
    elif setting.endswith(".po"):
        language = read_catalogue(folder / setting)
    else:
        language = language_for(setting, folder) or ENGLISH
    return language, language.code if setting.endswith(".po") else setting.replace("_", "-")


def _without_answers(tokens: list[Token]) -> list[Token]:
    """The tokens outside every `::: answer` block."""
    kept, depth = [], 0
    for token in tokens:
        if token.type == "block_open" and (depth or token.info == "answer"):
            depth += 1
        elif not depth:
            kept.append(token)
        elif token.type == "block_close":
            depth -= 1
    return kept


class _Builder:
    def __init__(
        self,
        folder: Path,
        wanted: Sequence[str] | None,
        display: Display,
        adjust: Adjust,
        no_answers: bool,
        language: Named | None,
    ) -> None:
        self.display, self.adjust = display, adjust
        chapters = find_chapters(folder)
        self.chapters = pick(chapters, wanted)
        self.opening, self.credits = folder / OPENING, folder / CREDITS
        paths = [self.opening, *(chapter.path for chapter in chapters), self.credits]
        self.files = {path: parse(path) for path in paths if os.path.lexists(path)}
        if no_answers:
            self.files = {path: _without_answers(tokens) for path, tokens in self.files.items()}
        settings = read_settings(self.opening, self.files.get(self.opening, []))
        self.language, self.text_language = _languages(folder, settings["language"], language)
        self.settings = self.language.marked(settings)
        self.outline = Outline(self.files, {self.opening, self.credits, *(each.path for each in self.chapters)})
        self.placements: dict[str, Placement] = {}
        self.entries: list[Markup] = []
        self.ids = (f"phrase--{number}" for number in count(1))  # no heading's ID has two hyphens together

    def _prose(self, path: Path, number: int | None = None) -> Prose:
        """Place a file's figures, ready for its text to be written."""
        own = []
        for token in _figure_lines(self.files[path]):
            with at(path, token.meta["line"]):
                placement = place(token.content) if token.info == "figure" else place_data(token.content, path.parent)
                if placement.id in self.placements:
                    raise InputError(f"The ID {placement.id!r} is taken. Give this copy its own, with id=NAME.")
            token.meta["id"] = placement.id
            self.placements[placement.id] = self.adjust(replace(placement, language=self.language))
            own.append(self.placements[placement.id])
        figures = ChapterFigures(own, self.display, self.settings["title"], self.language)
        return Prose(path, figures, self.outline, self.display, self.settings, self.ids, number)

    def _optional(self, path: Path) -> Markup:
        return self._prose(path).file_html(self.files[path]) if path in self.files else Markup()

    def _list(self, id: str, number: str, title: str) -> None:
        label = tag("span", number, class_="lesson-number")
        self.entries.append(tag("li", tag("a", label, " ", tag("span", title), href=f"#{quote(id)}")))

    def _chapter(self, chapter: Chapter) -> Markup:
        tokens, prose = self.files[chapter.path], self._prose(chapter.path, chapter.number)
        html = prose.file_html(tokens)
        if not tokens or tokens[0].tag != "h1":
            with at(chapter.path, tokens[0].meta["line"] if tokens else 1):
                raise InputError("A chapter starts with its title, as in: # A noisy decision")
        self._list(tokens[0].meta["id"], str(chapter.number), prose.html(tokens[1:2]))
        return tag("section", html, class_="lesson-chapter", data_chapter=chapter.name)

    def _added(self) -> Markup:
        """The figures of plugins that no chapter places."""
        placed = {
            name for tokens in self.files.values() for t in _figure_lines(tokens) for name in t.content.split()[:1]
        }
        figures = []
        for name in (definition.name for definition in added_figures() if definition.name not in placed):
            id = next(id for id in (name + "-added" * n for n in count()) if id not in self.placements)
            self.placements[id] = self.adjust(replace(place(f"{name} id={id}"), language=self.language))
            figures.append(figure_html(self.placements[id], self.display))
        if not figures:
            return Markup()
        title = self.settings["more-figures"]
        id = self.outline.claim(title)
        self._list(id, "+", title)
        return tag("section", tag("h2", tag("a", title, href=f"#{quote(id)}"), id=id), figures, class_="lesson-chapter")

    def build(self) -> Lesson:
        title, opening = self.settings["title"], self._optional(self.opening)
        sections, placed = [], [len(self.placements)]
        for chapter in [*self.chapters, None]:
            sections.append(self._chapter(chapter) if chapter else self._added())
            placed.append(len(self.placements))
        fold = next((i for i, so_far in enumerate(placed) if so_far > placed[0]), 1)
        sections.insert(fold, FOLD)
        credits = self._optional(self.credits)
        body = tag(
            "main",
            tag("header", tag("h1", tag("span", self.display.title or title, data_word="title")), opening),
            tag("nav", tag("ol", self.entries), aria_label=self.settings["contents"]),
            sections,
            credits and tag("footer", credits),
            class_="lesson",
            dir=self.settings["direction"],
        )
        placements = list(self.placements.values())
        below_fold = len(placements) - placed[fold]
        return Lesson(title, self.language, body, placements, _stylesheet(), below_fold, self.text_language)


def read_lesson(
    display: Display,
    folder: Path | None = None,
    chapters: Sequence[str] | None = None,
    adjust: Adjust = lambda placement: placement,
    no_answers: bool = False,
    language: Named | None = None,
) -> Lesson:
    """The lesson in `folder`, or rocviz's own. `chapters` picks by number, range or name.

    `adjust` may change each figure's opening scene, and the numbers in the prose follow it. With `no_answers`,
    the `::: answer` blocks are left out.
    """
    return _Builder(Path(folder or BUILT_IN), chapters, display, adjust, no_answers, language).build()
