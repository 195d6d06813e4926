"""The error that rocviz raises when it refuses what it was given."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that rocviz refuses. The message names the cause and is fit to show as it stands."""


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, listing those that do."""
    return InputError(f"There is no {kind} {name!r}. Choose from: {', '.join(known)}.")
