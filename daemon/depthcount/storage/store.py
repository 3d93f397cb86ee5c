"""The state file, or its stand-in in memory while the disk fails."""

import fcntl
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from threading import RLock
from typing import TypeVar

from depthcount.storage.database import Changes, Database, NewerFormatError
from depthcount.storage.folder import FILE_NAME
from depthcount.storage.records import JSON_RECORDS, read_saved

T = TypeVar("T")

_FAULTS = (OSError, ValueError, sqlite3.Error, NewerFormatError)
_IN_MEMORY = "Counts, settings and pause go on in memory, and a restart would lose them"


class Store:
    """Raises nothing for the disk's sake: it moves to memory, and counts that in `losses`."""

    def __init__(self, folder: Path | None) -> None:
        """Without a folder it is meant to stay in memory."""
        self.losses = 0
        self._fault: str | None = None
        self._damage: str | None = None
        self._path = folder / FILE_NAME if folder else None
        self._on_disk = self._may_overwrite = False
        self._claim: int | None = None
        self._lock = RLock()
        self._database = Database()
        if self._path:
            self._open(self._path)

    @property
    def is_failing(self) -> bool:
        return self._fault is not None

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self._damage, self._fault)))

    def read(self, query: Callable[[Database], T]) -> T:
        with self._lock:
            try:
                return query(self._database)
            except _FAULTS as error:
                self._leave_disk(error)
            try:
                return query(self._database)
            except _FAULTS:  # The copy holds the same damage.
                self._database = Database()
                return query(self._database)

    def commit(self, changes: Changes) -> bool:
        """If this returns False, nothing was written, and the store has moved to memory."""
        with self._lock:
            try:
                self._database.commit(changes)
            except _FAULTS as error:
                if not self._on_disk:
                    raise
                self._leave_disk(error)
                return False
            return True

    def recover(self) -> None:
        """Tries to move back to the disk, with all that has happened meanwhile."""
        with self._lock, suppress(*_FAULTS):
            if not self._path or self._on_disk:
                return
            self._take_folder(self._path.parent)
            # What could not be read may still be good, so it is never written over.
            self._may_overwrite |= not (self._path.exists() and self._path.stat().st_size)
            if self._may_overwrite:
                with closing(Database(self._path)) as disk:
                    self._database.copy_to(disk)
                self._use(Database(self._path))

    def close(self) -> None:
        with self._lock:
            self._database.close()
            if self._claim is not None:
                os.close(self._claim)

    def _open(self, path: Path) -> None:
        try:
            self._take_folder(path.parent)
            self._use(Database(path))
            self._database.check()
            read_saved(self._database)
        except BlockingIOError:
            self._fault = (
                f"Another depthcount is using {path.parent}; give each its own device.state_dir. "
                f"{_IN_MEMORY}."
            )
        except _FAULTS as error:
            self._leave_disk(error)
            self.recover()

    def _take_folder(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._claim is None:
            self._claim = os.open(folder, os.O_RDONLY)
        fcntl.flock(self._claim, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _use(self, disk: Database) -> None:
        self._database.close()
        self._database, self._on_disk, self._fault = disk, True, None

    def _leave_disk(self, error: Exception) -> None:
        if not self._path:
            raise error
        self.losses += 1
        failed, self._database = self._database, Database()
        damaged = _is_damage(error)
        copied = self._on_disk and not damaged and self._copy(failed)
        if not copied:
            self._salvage(failed)
        failed.close()
        self._on_disk = False
        if damaged:
            self._set_aside(self._path)
        self._may_overwrite = copied
        self._fault = f"Cannot keep state in {self._path} ({_cause(error)}). {_IN_MEMORY}; " + (
            "upgrade depthcount again, or move the file away."
            if isinstance(error, NewerFormatError)
            else "free some space or make the folder writable"
            + ("." if copied or damaged else ", then restart.")
        )

    def _copy(self, failed: Database) -> bool:
        try:
            failed.copy_to(self._database)
            self._database.check()
            read_saved(self._database)
        except _FAULTS:
            self._database = Database()
            return False
        return True

    def _salvage(self, failed: Database) -> None:
        """A pause and the rooms' counts are worth keeping, if their page is whole."""
        with suppress(*_FAULTS):
            read_saved(failed)
            self._database.commit(Changes({name: failed.record(name) for name in JSON_RECORDS}))

    def _set_aside(self, path: Path) -> None:
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        try:
            path.rename(kept)
        except OSError:
            kept = path
        else:
            with suppress(OSError):
                Path(f"{path}-journal").rename(f"{kept}-journal")
        self._damage = (
            f"The state file was damaged, and is kept as {kept}. Totals started again; check "
            "the rooms' counts, the remote settings and the memory card."
        )


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.OperationalError):  # Tables that are missing, or the disk.
        return getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR"
    return isinstance(error, ValueError | sqlite3.DatabaseError)


def _cause(error: Exception) -> str:
    if isinstance(error, ValueError):
        return "a record is unreadable"
    return getattr(error, "strerror", None) or str(error)
