"""The form that needs no server: `browser/local` reads and analyses a reader's scores in the page."""

from dataclasses import replace
from functools import cache, lru_cache

from markupsafe import Markup

from rocviz.analysis.labels import EVIDENT
from rocviz.browser import files
from rocviz.figures.data.own_rows import MAX_ROWS, analysis_script, rows_figure
from rocviz.hosts.export.assets import licence
from rocviz.hosts.upload.form import form_with
from rocviz.languages.language import Language
from rocviz.languages.message import Message
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.markup import script_json, tag
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display
from rocviz.tables.options import OPTIONS, READING
from rocviz.tables.roles import NAMES, ROW_NUMBER
from rocviz.tables.source import TOTALS
from rocviz.tables.spelling import MISSING_WORDS, NO_VALUE, SPACES

_READING = [option for option in READING if option.name in ("header_row", "decimal")]
_SCORES = [
    replace(option, takes="column") if option.name == "score" else option
    for option in OPTIONS["scores"]
    if option.name != "where"
]
_MESSAGES = {
    "command": Message("With rocviz installed, run:"),
    "notText": Message("This page reads only plain text, not xlsx or Parquet. Paste the cells, or save them as CSV."),
    "tooLarge": Message("The file is too large for this page."),
    "tooLong": Message("The table has {rows} rows, and this page takes up to {limit}."),
    "onlyScores": Message("This page analyses only scores, not trials or ratings."),
    "weighted": Message("This page cannot weight rows. If “{column}” is no weight, set “Weight” to (none)."),
    "noTable": Message("No table was found. It needs two columns or more, parted by commas, semicolons or tabs."),
    "quotes": Message("Row {row} has a quotation mark left open or out of place."),
    "whichHeader": Message("It is not clear which row has the columns’ names. Give “Header row”, or 0 if none has."),
    "noSuchRow": Message("There is no row {row} with names in it. Change “Header row”."),
    "ragged": Message("Row {row} has {cells} cells, but the table has {width} columns."),
    "totals": Message("Row {row} may be data or may hold totals. If it holds totals, delete it."),
    "choose": Message("Choose one column for “Class label” and another for “Scores”."),
    "notNumber": Message(
        "Row {row}, column “{column}”: “{cell}” is not a plain number. "
        "If it stands for a missing value, add it to “Missing values”."
    ),
    "tooPrecise": Message("Row {row}, column “{column}”: “{cell}” is too large a number."),
    "otherMark": Message("Row {row}, column “{column}”: “{cell}” does not fit the decimal mark “{mark}”."),
    "whichMark": Message("Row {row}, column “{column}”: “{cell}” may have thousands or decimals. Give “Decimal mark”."),
    "classes": Message("“{column}” must hold exactly two classes. The rows that have a score hold: {classes}."),
    "whichPositive": Message("“{column}” holds {classes}. Type one of them as “Positive label”."),
    "codePage": Message("The file is not UTF-8, and was read as Windows-1252."),
    "title": Message("The header is row {row}; the rows above were passed over."),
    "commas": Message("Commas in “{column}” were read as decimal marks."),
    "droppedOne": Message("Dropped 1 row with a missing value."),
    "dropped": Message("Dropped {rows} rows with a missing value."),
    "unweighted": Message("“{column}” looks like a weight, but every row was counted once."),
    "belowChance": Message("If lower scores mean positive, tick “Lower is positive”."),
}


@cache
def _analysis() -> str:
    return analysis_script()


def _script(language: Language) -> str:
    """The parser and `browser/local`, with all that it takes from Python in its scope."""
    definitions = [rows_figure(lower) for lower in (False, True)]
    placements = [Placement(each, each.name, each.new_state().values(), language=language) for each in definitions]
    tables = {
        "messages": language.marked(_MESSAGES),
        "group": language.group,
        "maxRows": MAX_ROWS,
        "flags": {option.name: option.flag for option in (*_READING, *_SCORES)},
        "spaces": SPACES,
        "missing": NO_VALUE + MISSING_WORDS,
        "evident": EVIDENT,
        "totals": TOTALS.pattern,
        "rowNumber": ROW_NUMBER.pattern,
        "names": {role: names.split() for role, names in NAMES["scores"].items()},
        "unnamed": "{name} (column {number})",
        "figures": [{"html": FigureHtml(each, Display()).html(), "settings": each.settings()} for each in placements],
    }
    define = "".join(each.script(language).source for each in definitions)
    given = f"{{ ...{script_json(tables)}, analysis: {_analysis()}, define() {{ {define} }} }}"
    parser = licence("papa") + files.read("vendor/papa.min.js")
    return f"{parser}\n((LOCAL) => {{\n{files.read('dist/local.min.js')}}})({given});"


@lru_cache(maxsize=8)
def local_form_html(language: Language) -> Markup:
    """Its script lies in the page as text, and is run only once the form is used."""
    promise = language.say(
        "A CSV file with a class and a score in each row, up to {rows:,} rows. It never leaves this page.",
        rows=MAX_ROWS,
    )
    scripts = [
        tag("script", Markup(_script(language)), type="text/plain"),
        tag("script", Markup(files.read("dist/wait.min.js"))),
    ]
    options = {kind: _SCORES if kind == "scores" else [] for kind in OPTIONS}
    return form_with(language, promise, _READING, options, scripts=scripts)
