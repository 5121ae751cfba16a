"""Reading the rows that are left in a damaged SQLite file."""

import sqlite3
from contextlib import closing, suppress

from spider_widget.storage import schema
from spider_widget.storage.pages import PAGE_BYTES, rows_on_pages
from spider_widget.storage.soundness import Record, is_possible, tables_of

_PAGE_COUNT = slice(28, 32)  # in the header; with 0 there, SQLite goes by the file's size
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)


class Remains:
    """A copy in memory. No query raises: each gives what it can reach."""

    def __init__(self, content: bytes) -> None:
        image, self.version = _repaired(content)
        self._db, self._loose = _load(image), list(rows_on_pages(bytes(image)))
        with closing(schema.empty_store(self.version)) as model:
            self.tables = tables_of(model)
            self._indexes = {table: _indexes_of(model, table) for table in self.tables}

    def close(self) -> None:
        self._db.close()

    def rows(self, table: str) -> list[Record]:
        """Every possible row. One that the table's tree leads to is preferred to a loose one."""
        columns = self.tables[table]
        names, keys = [c.name for c in columns], [c.name for c in columns if c.is_key]
        ways = [_select(self._db, names, f"{table} {order}") for order in _both_orders(keys)]
        found: dict[object, Record] = {}
        for record in [*ways[0], *ways[1], *self._on_pages(table)]:
            if is_possible(record, columns):
                found.setdefault(tuple(record[key] for key in keys), record)
        return list(found.values())

    def by_id(self, table: str) -> dict[int, Record]:
        """A row that cannot be read is there in part: with the columns that its indexes hold."""
        found: dict[int, Record] = {record["id"]: record for record in self.rows(table)}
        for index, names in self._indexes[table].items():
            for order in _both_orders(names):
                source = f"{table} INDEXED BY {index} {order}"
                for part in _select(self._db, ["id", *names], source):
                    if is_possible(part, [c for c in self.tables[table] if c.name in part]):
                        found[part["id"]] = part | found.get(part["id"], {})
        return found

    def is_whole(self, table: str, record: Record) -> bool:
        return len(record) == len(self.tables[table])

    def _on_pages(self, table: str) -> list[Record]:
        """SQLite stores a real number that is whole as an integer."""
        columns = self.tables[table]
        return [
            {
                column.name: float(value) if column.kind is float and type(value) is int else value
                for column, value in zip(columns, row, strict=True)
            }
            for row in self._loose
            if len(row) == len(columns)
        ]


def _select(db: sqlite3.Connection, names: list[str], source: str) -> list[Record]:
    """The rows that come before the damage."""
    query = f"SELECT {', '.join(names)} FROM {source}"
    rows: list[tuple[object, ...]] = []
    try:
        rows.extend(db.execute(query))
    except _UNREADABLE:
        # The cursor reads ahead, so the last good row was dropped with the error.
        with suppress(*_UNREADABLE):
            rows = db.execute(f"{query} LIMIT {len(rows) + 1}").fetchall()
    return [dict(zip(names, row, strict=True)) for row in rows]


def _repaired(content: bytes) -> tuple[bytearray, int]:
    """In whole pages, with a first one that can be read; and the store's version."""
    with closing(schema.empty_store(1)) as model:
        empty = model.serialize()
    whole_pages = max(len(empty), len(content) + -len(content) % PAGE_BYTES)
    image = bytearray(content.ljust(whole_pages, b"\0"))
    with closing(_load(image)) as db, suppress(*_UNREADABLE):
        if tables_of(db) and 0 < (version := schema.version_of(db)) <= schema.newest_version():
            return image, version
    # The first page lists the tables. Those of version 1 begin at the same pages in every store.
    image[:PAGE_BYTES] = empty[:PAGE_BYTES]
    return image, 1


def _load(image: bytearray) -> sqlite3.Connection:
    image[_PAGE_COUNT] = bytes(4)
    db = sqlite3.connect(":memory:")
    db.deserialize(image)
    return db


def _indexes_of(db: sqlite3.Connection, table: str) -> dict[str, list[str]]:
    indexes = db.execute("SELECT name FROM pragma_index_list(?)", (table,)).fetchall()
    query = "SELECT name FROM pragma_index_info(?)"
    return {index: [name for (name,) in db.execute(query, (index,))] for (index,) in indexes}


def _both_orders(names: list[str]) -> list[str]:
    return [f"ORDER BY {', '.join(name + way for name in names)}" for way in ("", " DESC")]
