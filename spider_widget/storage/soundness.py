"""Proof of damage. SQLite has no checksums, so in a row it shows only as an impossible value."""

import json
import math
import sqlite3
from contextlib import closing
from typing import Any, NamedTuple, TypeVar, get_origin

from spider_widget.storage import schema

Row = TypeVar("Row", bound=tuple[object, ...])
Record = dict[str, Any]

_KINDS = {"INTEGER": int, "REAL": float, "TEXT": str}
_LAST_DATE = 32e9  # in seconds; Windows can show none after the year 3000


class Column(NamedTuple):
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
            schema.is_ours(db)
            and schema.version_of(db) > 0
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


def tables_of(db: sqlite3.Connection) -> dict[str, list[Column]]:
    names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    query = 'SELECT name, type, "notnull", pk FROM pragma_table_info(?)'
    return {
        table: [
            Column(name, _KINDS.get(kind, object), bool(required), bool(key))
            for name, kind, required, key in db.execute(query, (table,))
        ]
        for (table,) in names
    }


def is_possible(record: Record, columns: list[Column]) -> bool:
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
    with closing(schema.empty_store(schema.version_of(db))) as model:
        expected, found = tables_of(model), tables_of(db)
    for table, columns in expected.items():
        names = [column.name for column in columns]
        if found.get(table) != columns:
            return False
        for row in db.execute(f"SELECT * FROM {table}"):
            if not is_possible(dict(zip(names, row, strict=True)), columns):
                return False
    return True
