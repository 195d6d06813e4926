"""Writes rocviz.pot again and brings the shipped catalogues into line with it. `make catalogues` runs this.

A message is found where the source marks it, or by running the figures in a language that notes what it is asked.
"""

import ast
import io
import re
from dataclasses import dataclass, field
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from rocviz.figures import added_figures, figure_names, find_figure
from rocviz.hosts.upload.form import form_html
from rocviz.languages.catalogue import SHIPPED, TEMPLATE
from rocviz.languages.language import VOCABULARY, Language, key_of
from rocviz.languages.message import FIELD
from rocviz.plotting.browser_words import browser_words
from rocviz.plotting.figure_html import FigureHtml
from rocviz.plotting.placement import Placement
from rocviz.state.display import Display
from rocviz.state.parameters import Choice
from tests.results import RESULTS

MARKS = {"figures": ("Message", "label", "note", "prompt", "sentence"), "tables": ("Message",)}
"""By folder, the calls that mark their first argument. So a template that no example reaches is still found."""


def has_words(text):
    """Whether there is something to translate: letters of its own, a counted word, or an example to type."""
    own = FIELD.sub(lambda found: found[3] or " ", text)
    return bool(re.search(r"[A-Za-z]{2}|e\.g\.|\d\.\d+,\d", own) or re.search(r"\{\w+:d\} \{\w+\}", text))


@dataclass(frozen=True, eq=False)
class Listener(Language):
    asked: list = field(default_factory=list)

    def template(self, text, context=""):
        self.asked.append((context, str(text)))
        return text

    def term(self, key, text):
        return {key: self.say(text) if getattr(text, "fields", None) else self.template(text, VOCABULARY)}


def asked_by(show, *arguments):
    show(*arguments, listener := Listener())
    return listener.asked


def show_figure(definition, language):
    """With each option of each choice, and with its build."""
    opening = definition.new_state().values()
    choices = [(name, kind.options()) for name, kind in definition.state.kinds().items() if isinstance(kind, Choice)]
    for change in [{}, *({name: option} for name, options in choices for option in options if option != opening[name])]:
        placement = Placement(definition, definition.name, opening | change, language=language)
        if not change and placement.figure.steps:
            placement = placement.with_steps(Display(), build=True)
        FigureHtml(placement, Display()).html()


def marked_in(path):
    marks = MARKS.get(path.relative_to(SHIPPED.parent).parts[0], ("Message", "say"))
    calls = [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if call.args and getattr(call.func, "attr", getattr(call.func, "id", "")) in marks:
            first = call.args[0]
            for node in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield "", node.value


@cache
def messages():
    """Each message's English text and the place where it was first met, by key."""
    added = {definition.name for definition in added_figures()}
    definitions = [find_figure(name) for name in figure_names() if name not in added]
    definitions += [find_figure(make()) for make in RESULTS.values()]
    places = [("every page", asked_by(browser_words))]
    places += [(f"the figure {each.name}", asked_by(show_figure, each)) for each in definitions]
    places += [("the upload form", asked_by(form_html))]
    places += [
        (each.relative_to(SHIPPED.parent).as_posix(), marked_in(each)) for each in sorted(SHIPPED.parent.rglob("*.py"))
    ]
    found = {}
    for place, asked in places:
        for context, text in asked:
            if has_words(text):
                found.setdefault(key_of(text, context), (text, place))
    return found


def read(path):
    return read_po(io.StringIO(path.read_text(encoding="utf-8")), abort_invalid=True)


def entries(path):
    return {key_of(entry.id, entry.context or ""): entry for entry in read(path) if entry.id}


def write(path, old):
    """Keep the header and the translations of the file, and make its list of messages the present one."""
    catalog, written = Catalog(), io.BytesIO()
    for key, (text, place) in messages().items():
        kept = old.get(key)
        entry = catalog.add(text, "", context=key[0] or None, auto_comments=[f"In {place}"])
        entry.flags.clear()  # Babel takes braces for Python's, whose rules translators' tools would then apply
        if kept:
            entry.string, entry.user_comments = kept.string, kept.user_comments
            entry.flags |= {"fuzzy"} if kept.fuzzy or kept.id != text else set()
    write_po(written, catalog, width=120, omit_header=True)
    header = path.read_text(encoding="utf-8").partition("\n\n")[0]
    path.write_text(f"{header}\n\n{written.getvalue().decode().strip()}\n", encoding="utf-8")


if __name__ == "__main__":
    write(TEMPLATE, {})
    for path in sorted(SHIPPED.glob("*.po")):
        write(path, entries(path))
        waiting = [entry for entry in entries(path).values() if entry.fuzzy or not entry.string]
        print(
            f"{path.name}: {len(waiting)} to translate",
            *(f"  line {each.lineno}: {each.id!r}" for each in waiting),
            sep="\n",
        )
