"""The `rocviz` command. Each command imports what it needs when it runs, so `--help` is instant."""

import io
import sys
from typing import Any

import click

from rocviz.cli import data, pages
from rocviz.errors import InputError


class Refusal(click.ClickException):
    """One message on standard error, and exit status 2."""

    exit_code = 2


class Commands(click.Group):
    """A group whose commands report refused input and unusable files without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            raise Refusal(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rocviz")
def main() -> None:
    """Interactive ROC curves, signal detection and psychometric functions."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has a code page that lacks most letters


for command in (pages.serve, pages.export, pages.values, pages.copy_lesson, data.scores, data.trials, data.ratings):
    main.add_command(command)
