"""The SQLite file: transactions, the version check, and setting a damaged file aside."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spider_widget.engine.errors import SpiderError
from spider_widget.storage import schema
from spider_widget.storage.errors import NewerStoreError, SetAsideError, StorageError

FILE_NAME = "saves.sqlite3"
_HEADER_BYTES = 100

_LOCKED = "another program has locked the saved games"
_READ_ONLY = "the folder for saved games cannot be written to"
_FULL = "the disk is full"
_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the saved games cannot be opened or created",
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}
_SYSTEM_CAUSES = {
    errno.EACCES: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
}
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
_DAMAGE_TEXTS = ("no such ", "has no column", "Could not decode", "unsupported file format")


@contextmanager
def transaction(home: Path, timeout: float, *, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing, waiting up to `timeout` seconds for a lock. Reading creates no file.

    Each transaction opens the file anew. That is when network file systems refresh their caches,
    and it notices a file that was replaced or removed meanwhile.
    """
    path = home / FILE_NAME
    try:
        if write:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = path.stat() if path.exists() else None
        try:
            if found and 0 < found.st_size < _HEADER_BYTES:
                raise ValueError("SQLite would take so short a file for empty, and overwrite it")
            with closing(_begin(path if found or write else None, timeout, write)) as db:
                yield db
                db.commit()
        except (sqlite3.DatabaseError, TypeError, ValueError, OverflowError) as error:
            if found and _is_damage(error):
                raise _set_aside(path, found) from error
            raise
    except sqlite3.Error as error:
        raise StorageError(f"{_SQLITE_CAUSES.get(_code(error), error)} ({home})") from error
    except OSError as error:
        cause = _SYSTEM_CAUSES.get(error.errno or 0, f"{_READ_ONLY}: {error.strerror}")
        raise StorageError(f"{cause} ({home})") from error


def _begin(path: Path | None, timeout: float, write: bool) -> sqlite3.Connection:
    db = sqlite3.connect(path or ":memory:", timeout=timeout, isolation_level=None)
    try:
        # First of all, because this alone does not need to understand the tables.
        _check_version(db, path)
        # The default rollback journal stays: WAL needs shared memory, which network mounts lack.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if _check_version(db, path):
            return db
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise ValueError("these are the tables of some other program")
        if path and not write:
            db.close()
            return _begin(None, timeout, write)
        for table in schema.TABLES:
            db.execute(table)
        db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {schema.VERSION}")
    except BaseException:
        db.close()
        raise
    return db


def _check_version(db: sqlite3.Connection, path: Path | None) -> bool:
    """Whether the file has our tables."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > schema.VERSION:
        raise NewerStoreError(
            f"the saved games in {path} are from a newer version of spider-widget, and are left "
            "untouched; upgrade to use them"
        )
    (application,) = db.execute("PRAGMA application_id").fetchone()
    return (application, version) == (schema.APPLICATION_ID, schema.VERSION)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.DatabaseError):
        return _code(error) in _DAMAGE_CODES or any(text in str(error) for text in _DAMAGE_TEXTS)
    # What is left is a stored value of the wrong kind; see soundness.py.
    return not isinstance(error, SpiderError)


def _set_aside(path: Path, found: os.stat_result) -> StorageError:
    """Of several processes that find the same damage, the one that makes the folder moves it."""
    folder = path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M')}-{found.st_ino}")
    try:
        folder.mkdir()
    except FileExistsError:
        return SetAsideError(folder)
    if not path.exists() or path.stat().st_ino != found.st_ino:
        folder.rmdir()
        return StorageError("the saved games are being replaced")
    # The journal goes first: left behind, it would be played back into the new store.
    for file in (path.with_name(f"{path.name}-journal"), path):
        if file.exists():
            file.rename(folder / file.name)
    return SetAsideError(folder)
