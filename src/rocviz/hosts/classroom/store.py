"""The class's results, in an SQLite file, so that a restart loses nothing."""

import json
import re
import secrets
import sqlite3
from pathlib import Path
from typing import Any

from rocviz.errors import InputError
from rocviz.state.classroom import MAX_OBSERVERS
from rocviz.state.observer import CODE_PREFIX, COUNT_NAMES, check_counts

_APPLICATION_ID = 0x524F4301  # "ROC", and the format's version
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE IF NOT EXISTS results (sender TEXT PRIMARY KEY, counts TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS lecturer (key TEXT NOT NULL);
"""


class ClassStore:
    """One row of counts for each sender. A sender is a random word that a browser made up, and is never shown."""

    def __init__(self, path: Path) -> None:
        try:
            is_new = not path.exists() or path.stat().st_size == 0
            path.touch(mode=0o600)
            self._database = sqlite3.connect(path, isolation_level=None)
            if not is_new and self._database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
                raise sqlite3.DatabaseError("it is another program's database")
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"Cannot keep the class's results in {path}: {error}.") from error
        new_key = [secrets.token_urlsafe(16)]
        self._database.execute("INSERT INTO lecturer SELECT ? WHERE NOT EXISTS (SELECT * FROM lecturer)", new_key)
        self.key: str = self._database.execute("SELECT key FROM lecturer").fetchone()[0]
        """What proves that a request is the lecturer's."""
        stored = self._database.execute("SELECT sender, counts FROM results ORDER BY rowid")
        self._rows: dict[str, list[int]] = {sender: json.loads(counts) for sender, counts in stored}

    def put(self, sender: Any, counts: Any) -> None:
        """Add a sender's counts, or replace them."""
        if not (isinstance(sender, str) and re.fullmatch("[0-9a-f]{32}", sender)):
            raise InputError("The sender must be 32 hexadecimal digits.")
        check_counts(counts)
        if sender not in self._rows and len(self._rows) >= MAX_OBSERVERS:
            raise OverflowError(f"The class is full, at {MAX_OBSERVERS} results.")
        upsert = "INSERT INTO results VALUES (?, ?) ON CONFLICT (sender) DO UPDATE SET counts = excluded.counts"
        self._database.execute(upsert, [sender, json.dumps(counts)])
        self._rows[sender] = counts

    def clear(self) -> None:
        self._database.execute("DELETE FROM results")
        self._rows.clear()

    def results(self) -> list[int]:
        """Everyone's counts end to end, as `Classroom.results` takes them."""
        return [count for counts in self._rows.values() for count in counts]

    def csv(self) -> str:
        """A row for each observer. Its last cell is the code that the `class` figure reads."""
        rows: list[Any] = [
            [i, *row, "-".join(map(str, [CODE_PREFIX, *row]))] for i, row in enumerate(self._rows.values(), 1)
        ]
        return "".join(",".join(map(str, row)) + "\n" for row in [["observer", *COUNT_NAMES, "code"], *rows])
