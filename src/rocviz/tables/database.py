"""DuckDB, kept away from the disk and the network."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
from fsspec.implementations.memory import MemoryFileSystem

from rocviz.errors import InputError

PARQUET = b"PAR1"


@contextmanager
def database() -> Iterator[duckdb.DuckDBPyConnection]:
    """A database that neither downloads anything nor writes to the disk."""
    config: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    with duckdb.connect(config=config | {"temp_directory": ""}) as connection:
        connection.execute("SET enable_progress_bar = false")
        try:
            yield connection
        except duckdb.OutOfMemoryException as error:
            raise InputError("The file is too large for this computer's memory.") from error


def parquet_text(content: bytes) -> bytes:
    """A Parquet file as comma-separated text."""
    files, folder = MemoryFileSystem(), f"memory://rocviz-{id(content)}"
    files.pipe_file(f"{folder}/in", content)
    try:
        with database() as connection:
            connection.register_filesystem(files)
            connection.execute(
                f"COPY (FROM read_parquet('{folder}/in')) TO '{folder}/out' (FORMAT csv, NEW_LINE '\\n')"
            )
        return bytes(files.cat_file(f"{folder}/out")).replace(b"\r", b"")
    except duckdb.Error as error:
        raise InputError("The file cannot be read as Parquet: it is damaged or encrypted.") from error
    finally:
        files.rm(folder, recursive=True)
