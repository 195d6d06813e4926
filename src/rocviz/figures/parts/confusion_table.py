"""The confusion table, in the one orientation used everywhere: truth in rows, answers in columns."""

from rocviz.core.confusion import ConfusionTable
from rocviz.plotting.figure import Figure, Readout


def confusion_table(fig: Figure, table: ConfusionTable, caption: str, format: str) -> None:
    def cell(name: str) -> Readout:
        return fig.readout(name, getattr(table, name), f"{{{name}|{name.upper()}}} {{{name}}}", format, name)

    def margin(name: str) -> str:
        fig.number(name, getattr(table, name))
        return f"{{{name}|{name.upper()}}} {{{name}:{format}}}"

    fig.number("total", table.total)
    rows: list[list[str | Readout]] = [
        ["", "{say} {s1}", "{say} {s0}", ""],
        ["is {s1}", cell("tp"), cell("fn"), margin("p")],
        ["is {s0}", cell("fp"), cell("tn"), margin("n")],
        ["sum", margin("pp"), margin("pn"), f"{{total:{format}}}"],
    ]
    fig.table(caption, rows)
