"""Transactions on the SQLite file. Each one first migrates an older store."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from spider_widget.engine.errors import NewerStoreError, SpiderError, StorageError
from spider_widget.storage import schema
from spider_widget.storage.recovery import Stamp, repair, stamp_of
from spider_widget.storage.schema import error_code, is_damaged

FILE_NAME = "saves.sqlite3"
# This file exists until a new store's first commit. Without it, an empty store file is damaged.
_BEING_MADE = f"{FILE_NAME}-new"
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
        is_new = _is_new(path, timeout)
        if is_new and write:
            (home / _BEING_MADE).touch()
        try:
            with closing(_begin(path, timeout, write, is_new)) as db:
                yield db
                db.commit()
        except (sqlite3.DatabaseError, TypeError, ValueError, OverflowError) as error:
            if isinstance(error, SpiderError) or error_code(error) in _SQLITE_CAUSES:
                raise
            # The error may be a bug in this program, so the file is examined before any repair.
            found = None if is_new else stamp_of(path)
            if found and _is_damaged(path, found, timeout):
                raise repair(path, found, timeout) from error
            raise StorageError(
                f"spider-widget met a fault of its own, {error!r}, and left {path} as it was"
            ) from error
        if is_new and write:
            with suppress(OSError):
                (home / _BEING_MADE).unlink()
    except sqlite3.Error as error:
        raise StorageError(f"{_SQLITE_CAUSES.get(error_code(error), error)} ({home})") from error
    except OSError as error:
        cause = _SYSTEM_CAUSES.get(error.errno or 0, f"{_READ_ONLY}: {error.strerror}")
        raise StorageError(f"{cause} ({home})") from error


def _is_new(path: Path, timeout: float) -> bool:
    """Repairs a file so short that SQLite would take it for a new one, and overwrite it."""
    found = stamp_of(path)
    if found and found.size >= _HEADER_BYTES:
        return False
    # Looked at again, as another process may have finished making it just now.
    if found and not path.with_name(_BEING_MADE).exists() and stamp_of(path) == found:
        raise repair(path, found, timeout)
    return True


@lru_cache(maxsize=1)  # a bug in writing recurs at each retry, and this check is slow
def _is_damaged(path: Path, found: Stamp, timeout: float) -> bool:
    with closing(sqlite3.connect(path, timeout=timeout)) as db:
        return is_damaged(db)


def _begin(path: Path, timeout: float, write: bool, is_new: bool) -> sqlite3.Connection:
    newest = schema.newest_version()
    if is_new and not write:
        return schema.empty_store(newest)
    with ExitStack() as on_failure:
        db = sqlite3.connect(path, timeout=timeout, isolation_level=None)
        on_failure.callback(db.close)
        # The version is checked first, as that works even on tables from a newer release.
        _version(db, path)
        # The default rollback journal stays: WAL needs shared memory, which network mounts lack.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        version = _version(db, path)
        is_ours = version > 0 and schema.is_ours(db)
        if not is_ours and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise ValueError("these are the tables of some other program")
        if version < newest:
            if not write:
                return _migrated_copy(db, version)
            schema.migrate(db, newest)
        on_failure.pop_all()
        return db


def _migrated_copy(db: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """Reading leaves an older store as it is, so it also opens in a read-only folder."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    if version:
        db.backup(copy)
    schema.migrate(copy, schema.newest_version())
    return copy


def _version(db: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(db)
    if version > schema.newest_version():
        raise NewerStoreError(
            f"the saved games in {path} are from a newer version of spider-widget, and are left "
            "untouched; upgrade to use them"
        )
    return version
