"""A lecturer's own data set as a figure. The page gets what the figure draws, and never the file."""

import shlex
from pathlib import Path
from typing import Any

from rocviz.chapters.figures import place_definition
from rocviz.chapters.files import inside
from rocviz.errors import InputError, unknown
from rocviz.figures import find_figure
from rocviz.plotting.placement import Placement
from rocviz.tables.options import OPTIONS, READING, as_flag


def place_data(arguments: str, folder: Path) -> Placement:
    """What `::data KIND FILE --FLAG VALUE NAME=VALUE title=…` asks for. The flags are those of the command KIND."""
    from rocviz.tables import analyse, open_table  # a lesson with no data needs none of the readers

    arguments, _, title = arguments.partition(" title=")
    try:
        words = shlex.split(arguments)
    except ValueError as error:
        raise InputError(f"{error}. Put a name that has spaces or an apostrophe between double quotes.") from error
    if len(words) < 2:
        raise InputError("Name the kind of data and its file, as in: ::data scores marks.csv")
    kind, name, *rest = words
    if kind not in OPTIONS:
        raise unknown("kind of data", kind, OPTIONS)
    path = inside(folder, name, "data file")
    if not path.is_file():
        raise InputError(f"There is no data file {name} in the lesson's folder.")
    options, settings = _flags_and_settings(kind, rest)
    reading = {option.name: options.pop(option.name) for option in READING if option.name in options}
    with open_table(path, wording=as_flag, **reading) as table:
        result = analyse(table, kind, **options)
    return place_definition(find_figure(result), settings, title)


def _flags_and_settings(kind: str, words: list[str]) -> tuple[dict[str, Any], list[str]]:
    """The options that the flags give, and the other words."""
    known = {option.flag: option for option in READING + OPTIONS[kind]}
    options: dict[str, Any] = {}
    settings, remaining = [], iter(words)
    for word in remaining:
        flag, equals, attached = word.partition("=")
        if not flag.startswith("--"):
            settings.append(word)
        elif (option := known.get(flag)) is None:
            raise unknown("flag", flag, known)
        elif (value := attached if equals else option.takes == "switch" or next(remaining, None)) is None:
            raise InputError(f"{flag} needs a value.")
        elif option.repeats:
            options.setdefault(option.name, []).append(value)
        elif options.setdefault(option.name, value) != value:
            raise InputError(f"{flag} takes one value, but was given two.")
    return options, settings
