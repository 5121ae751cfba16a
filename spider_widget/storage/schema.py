"""The tables, the migrations that lead to them, and the checks that tell a damaged store.

A released migration is never edited. To change the tables, add one, and a frozen sample.
"""

import json
import math
import sqlite3
from contextlib import closing
from typing import Any, NamedTuple, TypeVar, get_origin

APPLICATION_ID = 0x53504452  # "SPDR"

_VERSION_1 = (
    # What the statistics count. `place` orders the games that have counted since the last reset.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        start TEXT NOT NULL,
        suits INTEGER NOT NULL,
        counts INTEGER NOT NULL,
        started REAL,
        place INTEGER,
        lost INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0,
        win_assisted INTEGER,
        win_seconds REAL,
        win_score INTEGER,
        records TEXT NOT NULL DEFAULT ''
    )""",
    "CREATE INDEX games_in_order ON games (suits, place)",
    # A game has one save, and one more each time that two tables take it different ways.
    # `turn` rises whenever a save is played or opened. `set_aside` holds `Clock.earlier_seconds`.
    """CREATE TABLE saves (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        code TEXT,
        suits INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        length INTEGER NOT NULL DEFAULT 0,
        updated REAL NOT NULL DEFAULT 0,
        status TEXT NOT NULL DEFAULT 'playing',
        moves INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0,
        seconds REAL NOT NULL DEFAULT 0,
        set_aside REAL NOT NULL DEFAULT 0,
        assisted INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX saves_by_game ON saves (game)",
    "CREATE INDEX saves_by_turn ON saves (turn)",
    "CREATE INDEX saves_by_suits ON saves (suits, turn)",
    "CREATE INDEX saves_by_code ON saves (code, turn)",
    # Append only. `digest` is that of the whole log up to and including this action.
    """CREATE TABLE actions (
        save INTEGER NOT NULL REFERENCES saves,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        node INTEGER NOT NULL,
        text TEXT NOT NULL,
        digest INTEGER NOT NULL,
        PRIMARY KEY (save, number)
    ) WITHOUT ROWID""",
    # Worked out again from `games` whenever that changes, so that reading costs nothing.
    """CREATE TABLE totals (
        suits INTEGER PRIMARY KEY,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        best_seconds REAL,
        average_seconds REAL,
        best_score INTEGER,
        current_streak INTEGER NOT NULL,
        longest_streak INTEGER NOT NULL
    )""",
    """CREATE TABLE shelves (
        shelf TEXT NOT NULL,
        key TEXT NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (shelf, key)
    ) WITHOUT ROWID""",
)


# The statements that lead from version n to n + 1. A new store runs them all.
MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1]


def newest_version() -> int:
    return len(MIGRATIONS)


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_ours(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)


def migrate(db: sqlite3.Connection, to: int) -> None:
    """Within the caller's transaction, so that a step that fails leaves the store as it was."""
    for statements in MIGRATIONS[version_of(db) : to]:
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {to}")


def empty_store(version: int) -> sqlite3.Connection:
    """In memory."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    migrate(db, version)
    return db


# Proof of damage. SQLite has no checksums, so in a row it shows only as an impossible value.

Row = TypeVar("Row", bound=tuple[object, ...])
Record = dict[str, Any]

_KINDS = {"INTEGER": int, "REAL": float, "TEXT": str}
_LAST_DATE = 32e9  # in seconds; Windows can show none after the year 3000


class SqlColumn(NamedTuple):
    name: str
    kind: type
    required: bool
    is_key: bool


def sound(row: Row) -> Row:
    """The named tuple, if its values fit their types. A misfit has the store examined."""
    for value, kind in zip(row, type(row).__annotations__.values(), strict=True):
        fits = isinstance(value, list if get_origin(kind) is list else kind)
        if not fits or (isinstance(value, float) and not math.isfinite(value)):
            raise TypeError(f"{value!r} in {type(row).__name__} is no {kind}")
    return row


def is_damaged(db: sqlite3.Connection) -> bool:
    """Reads the whole store. Raises if it cannot be read for another reason, such as a lock."""
    try:
        return not (
            is_ours(db)
            and version_of(db) > 0
            and db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            and _has_sound_tables(db)
        )
    except UnicodeDecodeError:
        return True
    except sqlite3.DatabaseError as error:
        if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        if str(error).startswith(("Could not decode", "unsupported file format")):
            return True
        raise


def error_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def tables_of(db: sqlite3.Connection) -> dict[str, list[SqlColumn]]:
    names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    query = 'SELECT name, type, "notnull", pk FROM pragma_table_info(?)'
    return {
        table: [
            SqlColumn(name, _KINDS.get(kind, object), bool(required), bool(key))
            for name, kind, required, key in db.execute(query, (table,))
        ]
        for (table,) in names
    }


def is_possible(record: Record, columns: list[SqlColumn]) -> bool:
    """Whether this program could have written the row."""
    for name, kind, required, _ in columns:
        value = record[name]
        if not (isinstance(value, kind) or (value is None and not required)):
            return False
        if isinstance(value, float) and not math.isfinite(value):
            return False
    if not all(0 <= (record.get(name) or 0) < _LAST_DATE for name in ("started", "updated")):
        return False
    win = (record.get(name, 0) for name in ("win_assisted", "win_seconds", "win_score"))
    if record.get("won") and None in win:
        return False
    try:
        json.loads(record.get("json", "0"))
    except ValueError:
        return False
    return True


def _has_sound_tables(db: sqlite3.Connection) -> bool:
    with closing(empty_store(version_of(db))) as model:
        expected, found = tables_of(model), tables_of(db)
    for table, columns in expected.items():
        names = [column.name for column in columns]
        if found.get(table) != columns:
            return False
        for row in db.execute(f"SELECT * FROM {table}"):
            if not is_possible(dict(zip(names, row, strict=True)), columns):
                return False
    return True
