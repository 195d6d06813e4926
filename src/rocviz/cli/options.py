"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rocviz.hosts.export.scenes import Scene

Command = Callable[..., Any]
_DISPLAY = ("theme", "vocabulary", "positive_name", "negative_name", "title", "covered")
_PLACEMENT = ("language", "pins", "controls", "readouts", "hide", "steps", "build", "caption")
PAGE = ("settings", "slide", *_DISPLAY, *_PLACEMENT)
"""The arguments that `settings` and `presentation` give a command."""
PICTURE = ("plot", "width", "no_handles", "no_answers", "white", "blank_axes")
"""The arguments that `picture` gives a command."""


def _pairs(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    for pair in given:
        if "=" not in pair:
            raise click.BadParameter(f"write NAME=VALUE, not {pair!r}.")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in given)}


def _names(_: click.Context, __: click.Parameter, given: str | None) -> list[str] | None:
    return None if given is None else [name.strip() for name in given.split(",") if name.strip()]


def _writable(_: click.Context, __: click.Parameter, given: Path | None) -> Path | None:
    if given is not None:
        from rocviz.hosts.export.save import format_of

        format_of(given)
    return given


def output(text: str, *, required: bool = False) -> Command:
    """`-o`. A name that cannot be written is refused before the command starts."""
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option("-o", "--output", metavar="FILE", type=kind, required=required, callback=_writable, help=text)


def together(*options: Command) -> Command:
    """Several options as one decorator, listed in `--help` in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


settings = click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_pairs,
    help="Set a parameter. In the lesson, ID.NAME=VALUE sets it in one figure only.",
)
plugins = click.option(
    "--plugin",
    "plugins",
    metavar="FILE.py",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Run a Python file that adds families or figures.",
)
lesson = together(
    click.option("--chapters", metavar="LIST", callback=_names, help="Chapters by number or name, as in 1,3-5,costs."),
    click.option(
        "--lesson",
        "folder",
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Use your own chapters; see copy-lesson.",
    ),
)
presentation = together(
    click.option("--slide", is_flag=True, help="Make the figure fill its frame."),
    click.option("--controls", metavar="LIST", callback=_names, help="Show only these controls."),
    click.option("--readouts", metavar="LIST", callback=_names, help="Show only these readouts."),
    click.option("--hide", metavar="LIST", callback=_names, help="Hide these plots and layers. They keep their room."),
    click.option(
        "--step",
        "steps",
        metavar="NAME=VALUE&…",
        multiple=True,
        help="Add a step for the clicker. It sets parameters, or hide=LIST, show=LIST and caption=TEXT.",
    ),
    click.option("--build", is_flag=True, help="Use the figure's own steps."),
    click.option("--caption", metavar="TEXT", help="The caption of the opening scene."),
    click.option("--pin", "pins", metavar="NAME=VALUE", multiple=True, callback=_pairs, help="Pin a ghost curve."),
    click.option("--covered", flag_value="true", default=None, help="Start with the readouts covered."),
    click.option("--language", metavar="CODE|FILE", help="The figures' language: en, de, es, or a .po file."),
    click.option("--vocabulary", metavar="FIELD", help="detection, medicine or machine-learning."),
    click.option("--positive-name", metavar="TEXT", help="Your name for the positive class."),
    click.option("--negative-name", metavar="TEXT", help="Your name for the negative class."),
    click.option("--title", metavar="TEXT", help="Your title for the page."),
    click.option("--theme", metavar="THEME", help="light, dark or system."),
)
picture = together(
    click.option("--plot", metavar="NAME", help="Picture only this plot."),
    click.option("--width", metavar="PIXELS", type=int, help="Lay the picture out this wide. 680 is 180 mm."),
    click.option("--no-handles", is_flag=True, help="Leave the grips out of the picture."),
    click.option("--no-answers", is_flag=True, help="Leave out a picture's results, or the lesson's answers."),
    click.option("--white", is_flag=True, help="Give the picture a white ground."),
    click.option("--blank-axes", is_flag=True, help="Picture the axes with nothing drawn on them."),
)


def scene(options: dict[str, Any]) -> "Scene":
    """The scene that `settings` and `presentation` describe."""
    from rocviz.hosts.export.scenes import Scene

    shown = {name: options[name] for name in _DISPLAY if options.get(name) is not None}
    given = {name: options[name] for name in _PLACEMENT if name in options}
    return Scene({**options.get("settings", {}), **shown}, **given)
