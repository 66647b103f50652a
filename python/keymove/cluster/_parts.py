"""The file of finished parts."""

import sqlite3
from pathlib import Path
from typing import Self

FORMAT = 1
#: "kmvp", by which the file is told from any other database.
APPLICATION_ID = 0x6B6D7670


class Parts:
    """Results by the digest of all that went into them. One run at a time can have it open."""

    def __init__(self, path: Path):
        try:
            self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
        except sqlite3.Error as error:
            raise OSError(f"cannot write {path}: {error}") from None
        try:
            self._claim()
        except (sqlite3.DatabaseError, ValueError) as error:
            self._database.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise OSError(f"another run is using {path}") from None
            raise OSError(f"cannot keep finished parts in {path}: {error}") from None

    def _claim(self) -> None:
        run = self._database.execute
        # This holds the lock until the end, and lets the log work without shared memory.
        run("PRAGMA locking_mode = EXCLUSIVE")
        run("BEGIN EXCLUSIVE")
        if run("SELECT count(*) FROM sqlite_master").fetchone() == (0,):
            run(f"PRAGMA application_id = {APPLICATION_ID}")
            run(f"PRAGMA user_version = {FORMAT}")
            run("CREATE TABLE parts (key TEXT PRIMARY KEY, result BLOB NOT NULL)")
        run("COMMIT")
        if run("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise ValueError("it is another program's file")
        if run("PRAGMA user_version").fetchone() != (FORMAT,):
            raise ValueError("it needs a newer keymove")
        # A power cut can then lose the last few parts, but cannot damage the file.
        run("PRAGMA journal_mode = WAL")
        run("PRAGMA synchronous = NORMAL")

    def __contains__(self, key: str) -> bool:
        found = self._database.execute("SELECT 1 FROM parts WHERE key = ?", [key])
        return found.fetchone() is not None

    def get(self, key: str) -> bytes | None:
        found = self._database.execute("SELECT result FROM parts WHERE key = ?", [key]).fetchone()
        return None if found is None else bytes(found[0])

    def put(self, key: str, result: bytes) -> None:
        self._database.execute("REPLACE INTO parts VALUES (?, ?)", [key, result])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
