"""The commands about the lesson and its figures."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rocviz.cli import options
from rocviz.errors import InputError

if TYPE_CHECKING:
    from rocviz.hosts.export.page import Page


def _page(figure: str | None, given: dict[str, Any]) -> "Page":
    scene = options.scene(given)
    if figure is None and given["slide"]:
        raise InputError("--slide is for a single figure. Name one, as in: rocviz export criterion --slide")
    if figure is None:
        return scene.lesson_page(given["folder"], given["chapters"], given["no_answers"])
    if given["folder"] or given["chapters"] is not None:
        raise InputError("--lesson and --chapters are for the whole lesson. Leave out the figure's name.")
    return scene.figure_page(figure, given["slide"])


@click.command()
@click.argument("figure", required=False)
@click.option("--port", type=click.IntRange(1, 65535), default=5006, show_default=True)
@click.option("--address", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@options.settings
@options.lesson
@options.plugins
@options.presentation
@click.option("--no-answers", is_flag=True, help="Leave out the lesson's answers.")
@click.option("--class", "class_", is_flag=True, help="Gather the students' results, and show them pooled at /class.")
@click.option(
    "--class-file",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where --class keeps the results.  [default: rocviz-class.sqlite]",
)
def serve(
    figure: str | None,
    port: int,
    address: str,
    plugins: list[Path],
    class_: bool,
    class_file: Path | None,
    **given: Any,
) -> None:
    """Serve the lesson, or one FIGURE."""
    from rocviz.cli.classroom import open_class
    from rocviz.hosts.classroom.pages import in_class
    from rocviz.hosts.export.plugins import plugged_in
    from rocviz.hosts.panel.server import following_edits, make_server

    if figure is not None and given["no_answers"]:
        raise InputError("--no-answers is for the lesson, or for a picture. To hide a figure's numbers, use --covered.")
    if class_file and not class_:
        raise InputError("--class-file goes with --class.")
    host = "localhost" if address in ("127.0.0.1", "0.0.0.0") else f"[{address}]" if ":" in address else address
    with plugged_in(plugins):
        routes: list[Any] = []
        invitation = ""
        if class_:
            file = class_file or Path("rocviz-class.sqlite")
            routes, invitation = open_class(file, options.scene(given), address, host, port)
            given["build"] &= figure is not None  # the lesson has no build, so the flag is for the class's figure

        def build() -> "Page":
            return in_class(_page(figure, given)) if class_ else _page(figure, given)

        page = following_edits(build, given["folder"])
        try:
            server = make_server(page, address, port, routes)
        except OSError as error:
            raise InputError(f"Cannot listen on {address}, port {port}: {error.strerror or error}.") from error
    click.echo(f"Serving at http://{host}:{port}/explorable (Ctrl+C stops it)\n{invitation}".strip())
    server.run_until_shutdown()


@click.command()
@click.argument("figure", required=False)
@options.output("The file to write: .html, .svg, .png, .pdf or .gif.", required=True)
@click.option(
    "--assets",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep scripts and fonts in this folder, for several exports to share.",
)
@options.settings
@options.lesson
@options.plugins
@options.presentation
@options.picture
def export(figure: str | None, output: Path, assets: Path | None, plugins: list[Path], **given: Any) -> None:
    """Write the lesson, or one FIGURE, as HTML that needs no server and no network, or a FIGURE as a picture."""
    from rocviz.hosts.export.plugins import plugged_in
    from rocviz.hosts.export.save import save_page

    if output.exists() and any(map(output.samefile, plugins)):
        raise InputError("The page would overwrite a plugin. Give -o another name.")
    picture = {name: given[name] for name in options.PICTURE if figure or name != "no_answers"}
    with plugged_in(plugins):
        written = save_page(_page(figure, given), output, assets, **picture)
    for path in written:
        click.echo(f"Wrote {click.format_filename(path)}")


@click.command()
@click.argument("figure")
@options.settings
@options.plugins
def values(figure: str, plugins: list[Path], **given: Any) -> None:
    """Print every readout of FIGURE as JSON."""
    from rocviz.cli.reports import as_json
    from rocviz.hosts.export.plugins import plugged_in

    with plugged_in(plugins):
        scene = options.scene(given)
        scene.display()  # it changes no number, but a bad value in it is still refused
        readouts = scene.placement(figure).figure.values()
    click.echo(as_json(readouts))


@click.command("copy-lesson")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def copy_lesson(folder: Path) -> None:
    """Copy the lesson's Markdown and the figures' catalogues into FOLDER, to rewrite or translate it."""
    from rocviz.chapters import copy_lesson

    copy_lesson(folder)
    name = click.format_filename(folder)
    click.echo(f"Copied the chapters. Edit them, then run: rocviz serve --lesson {name}")
