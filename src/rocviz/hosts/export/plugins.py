"""Runs a lecturer's own Python files, which add families and figures."""

import runpy
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rocviz.errors import InputError


@contextmanager
def plugged_in(files: Sequence[Path]) -> Iterator[None]:
    """Run the files. An error that their code raises, now or in the block, is reported with its line."""
    names = [str(file) for file in files]
    try:
        for name in names:
            runpy.run_path(name)
        yield
    except SyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in names]
        if not frames:
            raise
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{frames[-1].filename}, line {frames[-1].lineno}: {cause}") from error
