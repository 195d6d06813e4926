"""The commands that analyse files of one's own data. Their flags come from `rocviz.tables.options`."""

from pathlib import Path
from typing import Any

import click

from rocviz.cli import options
from rocviz.errors import InputError
from rocviz.tables.options import OPTIONS, READING, Option, Refusal, as_flag, quoted


class DataCommand(click.Command):
    """A command whose refusals end with the command that gets past them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["typed"] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            command = _corrected(str(self.name), ctx.meta["typed"], refusal.fix)
            if refusal.fix and command.isprintable():
                raise InputError(f"{refusal} Try: {command}") from refusal
            raise


def _corrected(kind: str, typed: list[str], fix: dict[str, Any]) -> str:
    """The command as it was typed, with the options of `fix` in place of any of the same names."""
    changed = {option.flag: option for option in READING + OPTIONS[kind] if option.name in fix}
    kept = [
        quoted(word)
        for before, word in zip(["", *typed], typed, strict=False)
        if before not in changed and word.partition("=")[0] not in changed
    ]
    added = [as_flag(option, fix[option.name]) for option in changed.values() if fix[option.name] is not None]
    end = kept.index("--") if "--" in kept else len(kept)
    return " ".join(["rocviz", kind, *kept[:end], *added, *kept[end:]])


def _flag(option: Option) -> options.Command:
    if option.takes == "switch":
        return click.option(option.flag, option.name, is_flag=True, default=None, help=option.help)
    metavar = f"[{'|'.join(filter(None, [option.metavar, *option.choices]))}]" if option.choices else option.metavar
    return click.option(option.flag, option.name, metavar=metavar, multiple=True, help=option.help)


def _command(kind: str, *own: options.Command) -> options.Command:
    return options.together(
        click.command(cls=DataCommand),
        click.argument(
            "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(True, dir_okay=False, path_type=Path)
        ),
        *map(_flag, OPTIONS[kind]),
        *own,
        *map(_flag, READING),
        click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table."),
        click.option("--csv", "as_csv", is_flag=True, help="Print CSV in place of the table."),
        options.output("Write a live page (.html) or a picture (.svg, .png, .pdf)."),
        options.settings,
        options.presentation,
        options.picture,
    )


@_command(
    "scores",
    click.option("--threshold", "thresholds", metavar="T", type=float, multiple=True, help="Tabulate score > T."),
)
def scores(**given: Any) -> None:
    """ROC, AUC and precision-recall of the labelled scores in FILE. Several files are stacked."""
    _run("scores", **given)


@_command("trials")
def trials(**given: Any) -> None:
    """Fit psychometric functions to the trials in FILE. Several files are stacked."""
    _run("trials", **given)


@_command("ratings")
def ratings(**given: Any) -> None:
    """Sensitivity, bias and the binormal fit of the ratings in FILE. Several files are stacked."""
    _run("ratings", **given)


def _run(
    kind: str,
    files: tuple[Path, ...],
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
    picture = {name: given.pop(name) for name in options.PICTURE}
    if output is None and any((page | picture).values()):
        raise InputError("Options that shape the page need one to be written: add -o FILE.")
    if output is not None and output.exists() and any(map(output.samefile, files)):
        raise InputError("The page would overwrite the data. Give -o another name.")
    for option in READING + OPTIONS[kind]:
        if option.takes != "switch" and not option.repeats:
            first, *others = dict.fromkeys(given[option.name] or [None])
            if others:
                raise InputError(f"{option.flag} takes one value, but was given {first!r} and {others[0]!r}.")
            given[option.name] = first
    reading = {option.name: given.pop(option.name) for option in READING}
    with open_table(*files, wording=as_flag, **reading) as table:
        result = analyse(table, kind, **{name: value for name, value in given.items() if value not in (None, ())})
    printed, remarks = reports.render(kind, result, as_json, as_csv, thresholds, brief=output is not None)

    if output is not None:
        from rocviz.hosts.export.save import HOLDS_SCORES, format_of, save_page

        written = save_page(options.scene(page).figure_page(result, page["slide"]), output, **picture)
    click.echo(remarks, nl=False, err=True)
    click.echo(printed, nl=False)
    if output is not None:
        for path in written:
            click.echo(f"Wrote {click.format_filename(path)}", err=as_json or as_csv)
        if kind == "scores" and format_of(output) == "html":
            click.echo(HOLDS_SCORES, err=as_json or as_csv)
