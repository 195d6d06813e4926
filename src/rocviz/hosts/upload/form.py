"""The HTML of the served lesson's upload form, made from the options of `tables`. `browser/served` fills it in."""

from markupsafe import Markup

from rocviz.browser import files
from rocviz.plotting.markup import tag
from rocviz.tables import EXAMPLES, MAX_UPLOAD
from rocviz.tables.options import OPTIONS, READING, Option

SLOT = "<div data-own-data></div>"
"""Where a lesson wants the form."""

_HINTS = {"where": "phase!=practice", "missing": "999", "rows": "2-31", "tau_levels": "0.5,2"}
_CHOICE_NAMES = {"": "(automatic)", ".": "point", ",": "comma"}


def _entry(option: Option) -> Markup:
    attributes = {"data_option": option.name, "data_takes": option.takes}
    hint = f"e.g. {_HINTS[option.name]}" if option.name in _HINTS else None
    if option.takes == "columns":
        return tag("fieldset", tag("legend", option.label), tag("div", **attributes), class_="rv-ticks")
    if option.takes == "switch":
        return tag("label", tag("input", type="checkbox", **attributes), option.label, class_="rv-tick")
    if option.takes == "texts":
        entry = tag("textarea", rows=2, placeholder=hint, spellcheck="false", **attributes)
        return tag("label", tag("span", option.label, " (one a line)"), entry)
    if option.takes in ("column", "choice") or option.name == "sheet":
        choices = [tag("option", _CHOICE_NAMES.get(each, each), value=each) for each in ("", *option.choices)]
        entry = tag("select", choices, **attributes)
    else:
        entry = tag("input", type="text", placeholder=hint, autocapitalize="off", **attributes)
    return tag("label", tag("span", option.label), entry, title=option.help)


def _pickers() -> list[Markup]:
    kinds = tag("select", [tag("option", kind, value=kind) for kind in OPTIONS], data_kind=True)
    return [
        tag("p", data_notes=True),
        tag("div", tag("table"), class_="rv-preview", tabindex=0, role="group", aria_label="The first rows"),
        tag("label", tag("span", "These data are"), kinds),
        *(tag("div", map(_entry, options), data_fields=kind, hidden=True) for kind, options in OPTIONS.items()),
        tag("button", "Analyse", type="submit"),
    ]


def form_html() -> Markup:
    chooser = tag("input", type="file", data_limit=MAX_UPLOAD)
    examples = [tag("button", each.title, type="button", data_example=name) for name, each in EXAMPLES.items()]
    promise = (
        f"A text table, xlsx or Parquet, up to {MAX_UPLOAD // 10**6} MB. "
        "Only you see it, and the server keeps it only while you are using it."
    )
    controls = [
        tag("legend", "Your data in these figures"),
        tag("label", tag("span", promise), chooser),
        tag("div", tag("span", "Or try:"), examples, class_="rv-examples"),
        tag("p", data_source=True),
        tag("div", map(_entry, READING), data_reading=True, hidden=True),
        tag("div", _pickers(), data_pickers=True, hidden=True),
    ]
    offline = "The server cannot be reached, and the page keeps trying. Every figure still works."
    form = [
        tag("fieldset", controls, disabled=True),
        tag("progress", aria_label="Progress", hidden=True),
        tag("p", role="status"),
        tag("div", tag("p", offline, data_offline=True, hidden=True), tag("p", data_error=True), role="alert"),
    ]
    outdated = ["This is an earlier result, from ", tag("span"), ". It does not follow the form above."]
    save = tag("button", "Save as an offline page", type="button", data_save_page=True)
    return tag(
        "div",
        tag("style", Markup(files.read("styles/upload.css"))),
        tag("form", form, novalidate=True),
        tag("p", outdated, data_outdated=True, hidden=True),
        tag("div", data_result=True),
        tag("p", save, tag("span", data_privacy=True), data_saving=True, hidden=True),
        class_="rv-form",
        data_own_data=True,
    )


def refusal_html() -> Markup:
    """What stands in the form's place for a visitor who may not upload."""
    text = "This server takes no files from your computer. Install rocviz there to analyse your own data."
    return tag("div", tag("p", text), data_own_data=True)
