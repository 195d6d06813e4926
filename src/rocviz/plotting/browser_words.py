"""What the JavaScript needs of a page's language. It holds no words of its own."""

from typing import Any

from rocviz.languages.language import Language
from rocviz.languages.message import Message
from rocviz.plotting.markup import UNDEFINED
from rocviz.state.display import VOCABULARIES, Display, vocabulary

MESSAGES = {
    "undefined": UNDEFINED,
    "play": Message("Play"),
    "pause": Message("Pause"),
    "pin": Message("Pin this curve"),
    "unpin": Message("Remove the pin"),
    "copied": Message("Copied."),
    "notCopied": Message("Copy the selected text."),
    "refused": Message("Type {expects}."),
    "switch": Message("true or false"),
    "ignored": Message("Part of the link was ignored."),
    "noValue": Message("{key} has no value."),
    "noKey": Message("This page has no {key}."),
    "badValue": Message("{key} must be {expects}, not “{text}”."),
    "moreProblems": Message("There are {count} more."),
    "noFigure": Message("This page has no figure “{id}”. It has: {known}."),
}


def browser_words(language: Language) -> dict[str, Any]:
    """The settings of `browser/engine/language.js`."""
    return {
        "marks": {".": language.decimal, ",": language.group, "%": language.percent},
        "messages": language.marked(MESSAGES),
        "vocabularies": {field: vocabulary(field, language) for field in VOCABULARIES},
        "display": language.marked(Display.rules()),
    }
