"""The commands that analyse a file of one's own data."""

from pathlib import Path
from typing import Any

import click

from rocviz.cli import options
from rocviz.errors import InputError


def _column(flag: str, text: str, *name: str, **more: Any) -> options.Command:
    return click.option(flag, *name, metavar="COL", help=text, **more)


_file_and_output = options.together(
    click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet; by default the first with a table."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if 1,234 is ambiguous."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table."),
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV in place of the table."),
    options.output("Write a live page."),
    options.settings,
    options.presentation,
)


def _two_levels(_: click.Context, __: click.Parameter, given: str | None) -> tuple[float, float] | None:
    if given is None:
        return None
    try:
        first, second = map(float, given.split(","))
    except ValueError:
        raise click.BadParameter(f"write two numbers, as in 0.5,2, not {given!r}.") from None
    return first, second


@click.command()
@_column("--label", "The true class of each row.")
@_column("--score", "A score, higher for positives. Repeat it to compare several.", multiple=True)
@click.option("--positive", metavar="VALUE", help="The positive label, unless 0/1, -1/1 or true/false.")
@_column("--weight", "A weight or frequency for each row.")
@click.option("--threshold", "thresholds", metavar="T", type=float, multiple=True, help="Tabulate score > T.")
@_file_and_output
def scores(**given: Any) -> None:
    """ROC, AUC and precision-recall of the labelled scores in FILE."""
    _run("scores", **given)


@click.command()
@_column("--level", "The stimulus level.")
@_column("--response", "The answer on each trial.")
@click.option("--positive", metavar="VALUE", help="The answer that means yes, unless 0/1, -1/1 or true/false.")
@_column("--successes", "The number of yes answers, in place of --response.")
@_column("--total", "The number of trials that those are out of.")
@_column("--item", "Fit a curve to each item.")
@_column("--class", "Each item's class, one of two; adds the diagnostics.", "class_")
@click.option("--positive-class", metavar="VALUE", help="The positive class, unless 0/1, -1/1 or true/false.")
@click.option("--guess", metavar="P", type=float, help="The fixed guess rate.  [default: 0]")
@click.option("--lapse", metavar="P", type=float, help="The fixed lapse rate.  [default: 0]")
@click.option("--link", type=click.Choice(["probit", "logit"]), default="probit", show_default=True)
@click.option("--tau-levels", metavar="A,B", callback=_two_levels, help="The two levels that tau compares.")
@_file_and_output
def trials(**given: Any) -> None:
    """Fit psychometric functions to the trials in FILE."""
    _run("trials", **given)


@click.command()
@_column("--rating", "The category; higher is surer of signal.")
@_column("--noise", "How many noise trials got it.")
@_column("--signal", "How many signal trials got it.")
@_column("--item", "Analyse each item by itself.")
@_file_and_output
def ratings(**given: Any) -> None:
    """Sensitivity, bias and the binormal fit of the counts in FILE."""
    _run("ratings", **given)


def _run(
    kind: str,
    file: Path,
    sheet: str | None,
    decimal: str | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    thresholds: tuple[float, ...] = (),
    **given: Any,
) -> None:
    from rocviz.cli import reports
    from rocviz.tables import analyse, open_table

    if as_json and as_csv:
        raise InputError("Give --json or --csv, not both.")
    page = {name: given.pop(name) for name in options.PAGE}
    if output is None and any(page.values()):
        raise InputError("Options that shape the page need one to be written: add -o FILE.")
    if output is not None and output.exists() and output.samefile(file):
        raise InputError("The page would overwrite the data. Give -o another name.")
    with open_table(file, sheet=sheet, decimal=decimal) as table:
        result = analyse(table, kind, **{name: value for name, value in given.items() if value not in (None, ())})
    printed, remarks = reports.render(kind, result, as_json, as_csv, thresholds, brief=output is not None)

    if output is not None:
        from rocviz.hosts.export.save import HOLDS_SCORES, save_page

        save_page(options.scene(page).figure_page(result, page["slide"]), output)
    click.echo(remarks, nl=False, err=True)
    click.echo(printed, nl=False)
    if output is not None:
        click.echo(f"Wrote {click.format_filename(output)}", err=as_json or as_csv)
        if kind == "scores":
            click.echo(HOLDS_SCORES, err=as_json or as_csv)
