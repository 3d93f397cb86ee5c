"""The tables, and one transaction on them. docs/storage.md describes the format."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from depthcount.errors import InputError
from depthcount.storage.hours import Footfall, Tally

FORMAT = 1
MOST_EVENTS = 100_000
MOST_HOURS = 2 * 366 * 24  # counted in rows, so that a wrong clock cannot wipe the history

_TABLES = f"""
BEGIN;
CREATE TABLE records (name TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE events (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE hours (start INTEGER PRIMARY KEY, observed REAL NOT NULL, peak INTEGER NOT NULL);
CREATE TABLE crossings (
    start INTEGER, line TEXT, direction TEXT, people INTEGER NOT NULL,
    PRIMARY KEY (start, line, direction)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ADD_HOUR = """
INSERT INTO hours VALUES (?, ?, ?) ON CONFLICT (start) DO UPDATE
SET observed = min(observed + excluded.observed, 3600), peak = max(peak, excluded.peak)
"""
_ADD_CROSSINGS = """
INSERT INTO crossings VALUES (?, ?, ?, ?)
ON CONFLICT (start, line, direction) DO UPDATE SET people = people + excluded.people
"""
_FOOTFALL = """
SELECT start, coalesce(sum(people * (direction = 'in')), 0),
    coalesce(sum(people * (direction = 'out')), 0), peak, observed
FROM hours LEFT JOIN (SELECT * FROM crossings WHERE :line IS NULL OR line = :line) USING (start)
WHERE start >= :since AND start < :until GROUP BY start ORDER BY start
"""


class NewerFormatError(Exception):
    """A later version wrote the file, so this one leaves it alone."""


@dataclass
class Changes:
    records: Mapping[str, bytes | None] = field(default_factory=dict)  # None removes one
    events: Sequence[tuple[int, str]] = ()
    delivered: int = 0  # the number of the last event that the broker has
    tally: Tally = field(default_factory=Tally)


class Database:
    def __init__(self, path: Path | None = None, *, read_only: bool = False) -> None:
        """In memory without a path."""
        mode = "ro" if read_only else "rwc"
        address = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
        self._sql = sqlite3.connect(address, uri=True, check_same_thread=False)
        try:
            self._prepare(read_only)
        except Exception:
            self.close()
            raise

    def _prepare(self, read_only: bool) -> None:
        (version,) = self._sql.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise NewerFormatError(f"it has format {version}, and this version reads {FORMAT}")
        if not read_only:
            # Unlike a write-ahead log, a journal leaves the file readable in a read-only folder.
            self._sql.executescript(
                "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;"
                "PRAGMA secure_delete = FAST;" + ("" if version else _TABLES)
            )

    def close(self) -> None:
        self._sql.close()

    def check(self) -> None:
        (finding,) = self._sql.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise sqlite3.DatabaseError("its pages are inconsistent")
        self.footfall(0, 0)
        self.events_after(0, 1)

    def copy_to(self, other: "Database") -> None:
        """All or nothing."""
        self._sql.backup(other._sql, progress=_give_up_if_locked)

    def record(self, name: str) -> bytes | None:
        query = "SELECT CAST(content AS BLOB) FROM records WHERE name = ?"
        row = self._sql.execute(query, (name,)).fetchone()
        return row[0] if row else None

    def events_after(self, number: int, most: int) -> list[tuple[int, str]]:
        query = "SELECT * FROM events WHERE number > ? ORDER BY number LIMIT ?"
        return self._sql.execute(query, (number, most)).fetchall()

    def event_range(self) -> tuple[int, int]:
        """The first and last numbers; (1, 0) if no event waits."""
        query = "SELECT (SELECT min(number) FROM events), (SELECT max(number) FROM events)"
        first, last = self._sql.execute(query).fetchone()
        return first or 1, last or 0

    def footfall(self, since: int, until: float, line: str | None = None) -> list[Footfall]:
        rows = self._sql.execute(_FOOTFALL, {"since": since, "until": until, "line": line})
        return [Footfall(*row) for row in rows]

    def last_hour(self) -> int | None:
        start: int | None = self._sql.execute("SELECT max(start) FROM hours").fetchone()[0]
        return start

    def lines(self) -> list[str]:
        return [line for (line,) in self._sql.execute("SELECT DISTINCT line FROM crossings")]

    def commit(self, changes: Changes) -> None:
        with self._sql as sql:
            for name, content in changes.records.items():
                if content is None:
                    sql.execute("DELETE FROM records WHERE name = ?", (name,))
                else:
                    sql.execute(
                        "INSERT INTO records VALUES (?, ?) "
                        "ON CONFLICT (name) DO UPDATE SET content = excluded.content",
                        (name, content),
                    )
            sql.executemany("INSERT OR REPLACE INTO events VALUES (?, ?)", changes.events)
            obsolete = max(changes.delivered, self.event_range()[1] - MOST_EVENTS)
            sql.execute("DELETE FROM events WHERE number <= ?", (obsolete,))
            self._add(changes.tally)

    def _add(self, tally: Tally) -> None:
        sql = self._sql
        hours = [(hour, seconds, tally.peaks[hour]) for hour, seconds in tally.observed.items()]
        sql.executemany(_ADD_HOUR, hours)
        sql.executemany(_ADD_CROSSINGS, [(*key, n) for key, n in tally.crossings.items()])
        too_old = "SELECT start FROM hours ORDER BY start DESC LIMIT 1 OFFSET ?"
        if hours and (row := sql.execute(too_old, (MOST_HOURS,)).fetchone()):
            sql.execute("DELETE FROM hours WHERE start <= ?", row)
            sql.execute("DELETE FROM crossings WHERE start <= ?", row)


def _give_up_if_locked(status: int, _remaining: int, _pages: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would retry for ever.
        raise sqlite3.OperationalError("database is locked")


def read_footfall(path: Path, since: int, until: float, line: str | None) -> list[Footfall]:
    """Safe while the daemon runs."""
    try:
        with closing(Database(path, read_only=True)) as database:
            if line is not None and line not in (lines := database.lines()):
                raise InputError(
                    f"no crossing of a line `{line}` is stored; use one of: {', '.join(lines)}"
                )
            return database.footfall(since, until, line)
    except (sqlite3.Error, NewerFormatError) as error:
        raise InputError(
            f"{path}: cannot read the history ({error}); check the file's permissions, "
            "and the daemon's log"
        ) from None
