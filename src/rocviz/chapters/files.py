"""A lesson's folder: finding its files, reading them, picking chapters, and copying it out."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rocviz.errors import InputError, unknown
from rocviz.languages.catalogue import SHIPPED
from rocviz.tables.text import decode

BUILT_IN = Path(__file__).parent / "text"
OPENING, CREDITS = "lesson.md", "credits.md"


class AuthoringError(InputError):
    """A mistake in a lesson's file, whose message already says where."""


@contextmanager
def at(path: Path, line: int) -> Iterator[None]:
    """Put the file and the line before any refusal raised inside."""
    try:
        yield
    except AuthoringError:
        raise
    except InputError as error:
        raise AuthoringError(f"{path}, line {line}: {error}") from error


def read_text(path: Path) -> str:
    """The text of a file, in whatever encoding an editor saved it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    return decode(data, str(path))[0]


def inside(folder: Path, name: str, what: str) -> Path:
    """The file that a chapter names. Neither `..` nor a link may lead out of the lesson's folder."""
    if "\0" in name:
        raise InputError(f"No {what} can be named {name!r}.")
    path = Path(os.path.realpath(folder / name))  # Path.resolve raises RuntimeError on a loop of links
    if not path.is_relative_to(folder.resolve()):
        raise InputError(f"The {what} {name} is outside the lesson's folder. Copy it in.")
    return path


@dataclass(frozen=True)
class Chapter:
    """The file `07-costs.md` is chapter 7, and its name is `costs`."""

    number: int
    name: str
    path: Path


def find_chapters(folder: Path) -> list[Chapter]:
    """The chapters in order. Files with no number come last, by name."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    found: dict[int, Chapter] = {}
    unnumbered = []
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() != ".md" or path.name in (OPENING, CREDITS, "README.md") or path.name[0] in "._":
            continue
        if not (match := re.fullmatch(r"(\d+)[-_. ]*(.*)", path.stem)):
            unnumbered.append(path)
        elif (number := int(match[1])) in found:
            raise InputError(f"{found[number].path} and {path.name} are both chapter {number}. Renumber one.")
        else:
            found[number] = Chapter(number, match[2] or match[1], path)
    for number, path in enumerate(unnumbered, max(found, default=0) + 1):
        found[number] = Chapter(number, path.stem, path)
    if not found:
        raise InputError(f"{folder} holds no chapters, which are files such as 01-first.md. Try rocviz copy-lesson.")
    return [found[number] for number in sorted(found)]


def pick(chapters: Sequence[Chapter], wanted: Sequence[str] | None) -> list[Chapter]:
    """The chapters that numbers, ranges and names ask for, once each and in the order asked."""
    if wanted is None:
        return list(chapters)
    listing = [f"{chapter.number} ({chapter.name})" for chapter in chapters]
    if not wanted:
        raise InputError(f"Name at least one chapter. Choose from: {', '.join(listing)}.")
    numbers = {chapter.number for chapter in chapters}

    def meant(entry: str) -> list[Chapter]:
        if span := re.fullmatch(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", entry):
            first, last = int(span[1]), int(span[2] or span[1])
            found = [each for each in chapters if first <= each.number <= last and {first, last} <= numbers]
        else:
            found = [each for each in chapters if each.name.casefold() == entry.casefold()]
        if not found:
            raise unknown("chapter", entry, listing)
        return found

    return list(dict.fromkeys(chapter for entry in wanted for chapter in meant(str(entry).strip())))


def modification_times(folder: Path) -> tuple[tuple[str, int], ...]:
    """Each file in a lesson's folder and below, with when it was last written. Any edit changes the result."""
    times = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            with suppress(OSError):  # an editor's temporary file may have gone already
                times.append((str(path), path.stat().st_mtime_ns))
    return tuple(times)


def copy_lesson(folder: Path) -> None:
    """Copy the lesson's Markdown and the catalogues into `folder`. If any name is taken there, nothing is written."""
    sources = [*sorted(BUILT_IN.glob("*.md")), *sorted(SHIPPED.glob("*.po*"))]
    try:
        taken = [source.name for source in sources if (folder / source.name).exists()]
        if taken:
            raise InputError(f"{folder} already has {', '.join(taken)}. Nothing was copied; choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for source in sources:
            with (folder / source.name).open("xb") as copy:
                copy.write(source.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
