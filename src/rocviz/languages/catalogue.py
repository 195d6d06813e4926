"""Finds a language's catalogue, reads it with Babel, and refuses a translation whose fields are wrong."""

import io
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from rocviz.errors import InputError
from rocviz.languages.language import ENGLISH, VOCABULARY, Language, key_of, split_forms
from rocviz.languages.message import FIELD

SHIPPED = Path(__file__).parent
TEMPLATE = SHIPPED / "rocviz.pot"
CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")

Named = str | os.PathLike[str]
"""A language's code, or the path of its catalogue."""


def shipped_codes() -> list[str]:
    return sorted(["en", *(path.stem for path in SHIPPED.glob("*.po"))])


def language_for(code: str, folder: Path | None = None) -> Language | None:
    """The catalogue of a code, or of the code without its region, from `folder` or else from rocviz."""
    code = code.replace("_", "-")
    base = code.partition("-")[0].lower()
    for place in filter(None, [folder, SHIPPED]):
        files = {path.stem.replace("_", "-").lower(): path for path in place.glob("*.po")}
        if path := files.get(code.lower()) or files.get(base):
            return read_catalogue(path, code)
    return ENGLISH if base == "en" else None


def find_language(name: Named | None, folder: Path | None = None) -> Language:
    """The language that `--language` names. `folder` is a lesson's, whose catalogues come first."""
    if name is None:
        return ENGLISH
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A language is a code such as 'de', or the path of a .po file, not {name!r:.60}.")
    if isinstance(name, os.PathLike) or name.lower().endswith((".po", ".pot")):
        return read_catalogue(Path(name))
    if not (language := CODE.fullmatch(name) and language_for(name, folder)):
        raise InputError(
            f"There is no catalogue for the language {name!r}. Choose from: {', '.join(shipped_codes())}. "
            "Or give a .po file, translated from the rocviz.pot that rocviz copy-lesson writes."
        )
    return language


def read_catalogue(path: Path, code: str = "") -> Language:
    """The same object for as long as the file is the same. Without `code`, the file's header or name gives it."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not a .po file in UTF-8. Save it as one.") from error
    return _parse(path, str(path.resolve()), text, code)


@lru_cache(maxsize=16)
def _parse(path: Path, source: str, text: str, code: str) -> Language:
    from babel.messages.pofile import PoFileError, read_po  # English needs none of Babel

    try:
        catalog = read_po(io.StringIO(text), abort_invalid=True)
    except PoFileError as error:
        raise InputError(f"{path}, line {error.lineno + 1}: this is not a line of a .po file.") from error
    except (ValueError, LookupError) as error:
        raise InputError(f"{path}: its header cannot be read ({error}).") from error
    code = (code or catalog.locale_identifier or path.stem).replace("_", "-")
    translated = [
        (entry.lineno, entry.context or "", entry.id, entry.string)
        for entry in catalog
        if isinstance(entry.id, str) and isinstance(entry.string, str) and entry.id and entry.string and not entry.fuzzy
    ]
    entries = {key_of(english, context): (english, own) for _, context, english, own in translated}
    language = Language(code, source, entries, *_marks(path, code))
    forms = language.forms
    for line, context, english, own in translated:
        for fault in _faults(context, english, own, forms):
            raise InputError(f"{path}, line {line}: the translation of {english!r:.70} {fault}.")
    return language


def _marks(path: Path, code: str) -> tuple[str, str, str]:
    """The decimal mark, the mark between thousands and the percent sign, from the Unicode CLDR."""
    from babel import Locale, UnknownLocaleError, numbers

    for each in (code, code.partition("-")[0]):
        try:
            locale = Locale.parse(each, sep="-")
        except (ValueError, UnknownLocaleError):
            continue
        percent = "\N{NO-BREAK SPACE}%" if re.search(r"\s%", locale.percent_formats[None].pattern) else "%"
        return numbers.get_decimal_symbol(locale), numbers.get_group_symbol(locale), percent
    if CODE.fullmatch(code):
        return ENGLISH.decimal, ENGLISH.group, ENGLISH.percent
    raise InputError(f'{path} does not name its language. Its header needs a line such as "Language: fr\\n".')


def _fields(text: str) -> set[str]:
    """Each field as it has to be kept: without a word's form or a colour's text, which are the translator's."""
    return {
        found[0] if found[2] else f"{{{found[1]}|…}}" if found[3] is not None else f"{{{found[1].partition('.')[0]}}}"
        for found in FIELD.finditer(text)
    }


def _faults(context: str, english: str, translation: str, forms: set[str]) -> Iterator[str]:
    wanted, given = _fields(english), _fields(translation)
    if stray := sorted(given - wanted):
        yield f"has {stray[0]}, which is not one of its fields ({', '.join(sorted(wanted)) or 'it has none'})"
    if missing := sorted(wanted - given):
        yield f"lacks {missing[0]}"
    if re.search("[{}]", FIELD.sub("", translation)) and not re.search("[{}]", FIELD.sub("", english)):
        yield "has a brace that belongs to no field"
    for name, _, _ in FIELD.findall(translation):
        if "." in name and name.partition(".")[2] not in forms:
            yield f"has {{{name}}}, but no word of the vocabulary has that form"
    for name, text in split_forms(translation)[1].items() if context == VOCABULARY else ():
        if not (re.fullmatch(r"\w+", name) and text):
            yield "must give each further form a line of its own, as NAME: TEXT"
