"""The HTML of the controls that pass counts from one figure to another. `browser/controls/pooling.js` works them."""

from markupsafe import Markup

from rocviz.plotting.markup import Writer, join, tag


def _statuses(writer: Writer, **messages: str) -> Markup:
    def message(status: str, text: str) -> Markup:
        return tag(
            "span", writer.fill(text), status == "unread" and [" ", tag("output")], data_status=status, hidden=True
        )

    return tag("p", [message(*each) for each in messages.items()], role="status")


def result_html(name: str, label: Markup, writer: Writer) -> Markup:
    return join(
        [
            tag("button", label, type="button", data_action=name),
            tag("button", writer.fill("Send to the class"), type="button", data_send=True),
            tag("input", type="text", readonly=True, hidden=True, aria_label=writer.plain("Text to copy")),
            _statuses(
                writer,
                copied="Copied.",
                selected="Copy the selected text.",
                sending="Sending…",
                waiting="Not sent yet: the server cannot be reached. This page keeps trying.",
                sent="Sent: your counts, with no name. Sending again replaces them.",
                full="Not sent: the class is full.",
                refused="Not sent: these counts cannot come from the tasks.",
            ),
        ]
    )


def paste_html(name: str, label: Markup, writer: Writer) -> Markup:
    box = tag("textarea", name=name, rows=2, wrap="off", spellcheck="false")
    chooser = tag("input", type="file", multiple=True, accept=".csv,.txt")
    return join(
        [
            tag("label", tag("span", label, class_="rv-name"), box),
            tag("label", tag("span", writer.fill("Or add saved files"), class_="rv-name"), chooser),
            _statuses(
                writer,
                unread="These lines hold no whole result, and are left out:",
                full="That is more results than the figure can hold, so it has not changed.",
            ),
        ]
    )
