"""The HTML of the served lesson's upload form. `upload.js` fills in the columns."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from rocviz.browser import files
from rocviz.errors import InputError
from rocviz.hosts.export.assets import Asset, AssetDirectory
from rocviz.plotting.markup import tag
from rocviz.tables import EXAMPLES, MAX_UPLOAD

SLOT = "<div data-own-data></div>"
"""Where a lesson wants the form."""


@dataclass(frozen=True)
class Field:
    """One option of `rocviz.tables.analyse`. `takes` is "column", "columns", "label", "rate" or "link"."""

    name: str
    label: str
    takes: str = "column"
    required: bool = False

    def read(self, value: Any) -> Any:
        if self.takes == "columns":
            return [str(each) for each in value]
        if self.takes != "rate":
            return str(value)
        try:
            return float(value)
        except (TypeError, ValueError) as error:
            raise InputError(f"“{self.label}” must be a number, not {value!r:.40}.") from error

    def html(self) -> Markup:
        if self.takes == "columns":
            return tag("fieldset", tag("legend", self.label), tag("div", data_columns=self.name), class_="rv-ticks")
        entry = {
            "column": tag("select", data_column=True, data_option=self.name),
            "label": tag("input", type="text", data_option=self.name, placeholder="unless 1 or true"),
            "rate": tag("input", type="number", data_option=self.name, min=0, max=1, step="any", placeholder=0),
            "link": tag("select", tag("option", "probit"), tag("option", "logit"), data_option=self.name),
        }[self.takes]
        return tag("label", tag("span", self.label), entry)


FIELDS = {
    "scores": [
        Field("label", "Class label", required=True),
        Field("positive", "Positive label", "label"),
        Field("weight", "Weight"),
        Field("score", "Scores", "columns", required=True),
    ],
    "trials": [
        Field("level", "Level", required=True),
        Field("response", "Response"),
        Field("positive", "Response that is yes", "label"),
        Field("successes", "Or: yes count"),
        Field("total", "Out of"),
        Field("item", "Item"),
        Field("class_", "Class of the item"),
        Field("positive_class", "Positive class", "label"),
        Field("guess", "Guess rate", "rate"),
        Field("lapse", "Lapse rate", "rate"),
        Field("link", "Curve", "link"),
    ],
    "ratings": [
        Field("rating", "Rating", required=True),
        Field("noise", "Noise count", required=True),
        Field("signal", "Signal count", required=True),
        Field("item", "Item"),
    ],
}


def form_html(directory: AssetDirectory) -> Markup:
    chooser = tag("input", type="file", accept=".csv,.tsv,.txt,.xlsx", data_limit=MAX_UPLOAD)
    examples = [tag("button", each.title, type="button", data_example=name) for name, each in EXAMPLES.items()]
    kinds = tag("select", [tag("option", kind) for kind in FIELDS], data_kind=True)
    offered = {"": "work it out", ".": "point", ",": "comma"}
    marks = tag("select", [tag("option", name, value=mark) for mark, name in offered.items()], data_decimal=True)
    pickers = [
        tag("div", tag("table"), class_="rv-preview", tabindex=0, role="group", aria_label="The first rows"),
        tag("label", tag("span", "These data are"), kinds),
        [tag("div", [f.html() for f in fields], data_fields=kind, hidden=True) for kind, fields in FIELDS.items()],
        tag("label", tag("span", "Decimal mark"), marks),
        tag("button", "Analyse", type="submit"),
    ]
    promise = f"CSV, TSV or xlsx, up to {MAX_UPLOAD // 10**6} MB. Only you see it, and it is deleted when you leave."
    controls = [
        tag("legend", "Your data in these figures"),
        tag("label", tag("span", promise), chooser),
        tag("div", tag("span", "Or try:"), examples, class_="rv-examples"),
        tag("div", pickers, data_pickers=True, hidden=True),
    ]
    form = [
        tag("fieldset", controls, disabled=True),
        tag("progress", aria_label="Progress", hidden=True),
        tag("p", role="status"),
        tag("p", role="alert"),
    ]
    save = tag("button", "Save as an offline page", type="button", data_save_page=True, hidden=True)
    return tag(
        "div",
        tag("style", Markup(files.read("styles/upload.css"))),
        Asset("upload", "js", files.read("dist/upload.min.js")).html(directory),
        tag("form", form, novalidate=True),
        tag("div", data_result=True),
        save,
        class_="rv-form",
        data_own_data=True,
    )
