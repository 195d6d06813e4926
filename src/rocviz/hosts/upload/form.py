"""The HTML of the form for a reader's own data, made from the options of `tables`. `browser/served` fills it in."""

from collections.abc import Mapping, Sequence
from functools import partial

from markupsafe import Markup

from rocviz.browser import files
from rocviz.languages.language import Language
from rocviz.languages.message import Message
from rocviz.plotting.markup import Writer, script_json, tag
from rocviz.tables import EXAMPLES, MAX_UPLOAD
from rocviz.tables.options import OPTIONS, READING, Option

_HINTS = {"where": Message("phase!=practice"), "missing": "999", "rows": "2-31", "tau_levels": Message("0.5,2")}
_CHOICE_NAMES = {"": Message("(automatic)"), ".": Message("point"), ",": Message("comma")}
_MESSAGES = {
    "none": Message("(none)"),
    "tooLarge": Message("{name} is larger than the limit of {limit} MB. The rocviz command can read it."),
    "unreadable": Message("{name} could not be read. Choose it again."),
    "sending": Message("Sending…"),
    "reading": Message("Reading…"),
    "analysing": Message("Analysing…"),
    "waiting": Message("Waiting for the server…"),
    "pasted": Message("Pasted cells"),
    "oneFile": Message("Drop one file at a time."),
    "check": Message("Check the columns, then press Analyse."),
    "done": Message("Done. The figure is below."),
}
"""What the form's JavaScript says."""


def _entry(option: Option, language: Language) -> Markup:
    say = language.say
    attributes = {"data_option": option.name, "data_takes": option.takes}
    hint = say("e.g. {example}", example=_HINTS[option.name]) if option.name in _HINTS else None
    if option.takes == "columns":
        return tag("fieldset", tag("legend", say(option.label)), tag("div", **attributes), class_="rv-ticks")
    if option.takes == "switch":
        return tag("label", tag("input", type="checkbox", **attributes), say(option.label), class_="rv-tick")
    if option.takes == "texts":
        entry = tag("textarea", rows=2, placeholder=hint, spellcheck="false", **attributes)
        return tag("label", tag("span", say("{label} (one a line)", label=Message(option.label))), entry)
    if option.takes in ("column", "choice") or option.name == "sheet":
        choices = [tag("option", say(_CHOICE_NAMES.get(each, each)), value=each) for each in ("", *option.choices)]
        entry = tag("select", choices, **attributes)
    else:
        entry = tag("input", type="text", placeholder=hint, autocapitalize="off", **attributes)
    return tag("label", tag("span", say(option.label)), entry, title=say(option.help))


def _pickers(language: Language, offered: Mapping[str, Sequence[Option]]) -> list[Markup]:
    say, entry = language.say, partial(_entry, language=language)
    kinds = tag("select", [tag("option", say(kind), value=kind) for kind in offered], data_kind=True)
    return [
        tag("p", data_notes=True),
        tag("div", tag("table"), class_="rv-preview", tabindex=0, role="group", aria_label=say("The first rows")),
        tag("label", tag("span", say("These data are")), kinds),
        *(tag("div", map(entry, options), data_fields=kind, hidden=True) for kind, options in offered.items()),
        tag("button", say("Analyse"), type="submit"),
    ]


def form_html(language: Language) -> Markup:
    """The form whose files go to the server."""
    promise = language.say(
        "A text table, xlsx or Parquet, up to {limit} MB. "
        "Only you see it, and the server keeps it only while you are using it.",
        limit=MAX_UPLOAD // 10**6,
    )
    return form_with(language, promise, READING, OPTIONS)


def form_with(
    language: Language,
    promise: str,
    reading: Sequence[Option],
    options: Mapping[str, Sequence[Option]],
    scripts: Sequence[Markup] = (),
) -> Markup:
    """A form with these options. With `scripts` of its own it needs no server, and has no examples."""
    say, served = language.say, not scripts
    chooser = tag("input", type="file", data_limit=MAX_UPLOAD if served else None)
    examples = [tag("button", say(each.title), type="button", data_example=name) for name, each in EXAMPLES.items()]
    cells = tag("textarea", rows=2, spellcheck="false", autocomplete="off", data_paste=True)
    controls = [
        tag("legend", say("Your data in these figures")),
        tag("label", tag("span", promise), chooser),
        tag(
            "label",
            tag("span", say("Or drop the file here, or paste cells from a spreadsheet with their header:")),
            cells,
        ),
        served and tag("div", tag("span", say("Or try:")), examples, class_="rv-examples"),
        tag("p", data_source=True),
        tag("div", [_entry(option, language) for option in reading], data_reading=True, hidden=True),
        tag("div", _pickers(language, options), data_pickers=True, hidden=True),
    ]
    offline = say("The server cannot be reached, and the page keeps trying. Every figure still works.")
    form = [
        tag("fieldset", controls, disabled=served),
        tag("progress", aria_label=say("Progress"), hidden=True),
        tag("p", role="status"),
        tag("div", tag("p", offline, data_offline=True, hidden=True), tag("p", data_error=True), role="alert"),
    ]
    outdated = Writer({}, {}, language=language).fill(
        Message("This is an earlier result, from {source}. It does not follow the form above."), source=tag("span")
    )
    save = tag("button", say("Save as an offline page"), type="button", data_save_page=True)
    return tag(
        "div",
        tag("style", Markup(files.read("styles/upload.css"))),
        tag("form", form, novalidate=True),
        tag("p", outdated, data_outdated=True, hidden=True),
        tag("div", data_result=True),
        tag("p", save, tag("span", data_privacy=True), data_saving=True, hidden=True),
        scripts,
        class_="rv-form",
        lang=language.code,
        data_messages=script_json(language.marked(_MESSAGES)),
        data_own_data=True,
        data_served=served,
    )
