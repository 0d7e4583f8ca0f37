"""Finished replications, saved as they arrive. SQLite's transactions and keys leave none half-written or doubled."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from estimator.studies.study import Row
from rhotheory.errors import InputError

FORMAT = 1
_OURS = 0x72686F73  # "rhos"
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS fits (setting TEXT, replication INTEGER, row TEXT, PRIMARY KEY (setting, replication));
    PRAGMA application_id = {_OURS};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Checkpoint:
    """Rows by the fingerprint of their setting. Without a path they are kept in memory."""

    def __init__(self, path: Path | None) -> None:
        try:
            self._database = sqlite3.connect(path or ":memory:", timeout=60)
            marks = [self._pragma(name) for name in ("application_id", "user_version", "schema_version")]
            if not any(marks):
                self._database.executescript(_SCHEMA)
            elif marks[:2] != [_OURS, FORMAT]:
                raise InputError(f"{path} is not a checkpoint of format {FORMAT}: move it, or use another folder")
        except sqlite3.DatabaseError as error:
            raise InputError(f"cannot use the checkpoint {path}: {error}") from None

    def _pragma(self, name: str) -> int:
        return self._database.execute(f"PRAGMA {name}").fetchone()[0]

    def save(self, key: str, rows: Iterable[Row]) -> None:
        records = [(key, row["replication"], json.dumps(row)) for row in rows]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO fits VALUES (?, ?, ?)", records)

    def rows(self, key: str, replications: int) -> list[Row]:
        query = "SELECT row FROM fits WHERE setting = ? AND replication < ? ORDER BY replication"
        return [json.loads(row) for (row,) in self._database.execute(query, (key, replications))]

    def close(self) -> None:
        self._database.close()
