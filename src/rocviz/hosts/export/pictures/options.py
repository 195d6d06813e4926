"""What an author can ask of a picture."""

from dataclasses import dataclass, fields
from numbers import Integral

from rocviz.errors import InputError

WIDTHS = range(320, 2401)


@dataclass(frozen=True)
class PictureOptions:
    """Each is a flag of `-o` and a keyword of `save`. `plot` is a plot's name, and `width` is in CSS pixels."""

    plot: str | None = None
    width: int | None = None
    no_handles: bool = False
    no_answers: bool = False
    white: bool = False
    blank_axes: bool = False

    def __post_init__(self) -> None:
        if self.width is not None and not (isinstance(self.width, Integral) and self.width in WIDTHS):
            raise InputError(
                f"The width is a whole number of pixels from {WIDTHS[0]} to {WIDTHS[-1]}, not {self.width!r}."
            )

    def given(self) -> list[str]:
        """The names of those that are not at their defaults."""
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]
