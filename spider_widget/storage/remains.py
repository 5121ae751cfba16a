"""Reading the rows that are left in a damaged SQLite file."""

import sqlite3
from contextlib import closing, suppress

from spider_widget.storage import schema
from spider_widget.storage.soundness import Record, is_possible, tables_of

_PAGE_BYTES = 4096
_PAGE_COUNT = slice(28, 32)  # in the header; with 0 there, SQLite goes by the file's size
_SMALLEST_ROW_BYTES = 10
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)


class Remains:
    """A copy in memory. No query raises: each gives what it can reach."""

    def __init__(self, content: bytes) -> None:
        self._most_rows = len(content) // _SMALLEST_ROW_BYTES
        self._db, self.version = _open(content)
        with closing(schema.empty_store(self.version)) as model:
            self.tables = tables_of(model)
            self._indexes = {table: _indexes_of(model, table) for table in self.tables}

    def close(self) -> None:
        self._db.close()

    def rows(self, table: str, clauses: str, *values: object) -> list[Record]:
        """The possible rows among those that come before the damage."""
        columns = self.tables[table]
        found = self._select([column.name for column in columns], f"{table} {clauses}", *values)
        return [record for record in found if is_possible(record, columns)]

    def from_both_ends(self, table: str) -> list[Record]:
        keys = [column.name for column in self.tables[table] if column.is_key]
        return [record for order in _both_orders(keys) for record in self.rows(table, order)]

    def by_id(self, table: str) -> dict[int, Record]:
        """A row that cannot be read is there in part: with the columns that its indexes hold."""
        found: dict[int, Record] = {record["id"]: record for record in self.from_both_ends(table)}
        for index, names in self._indexes[table].items():
            for order in _both_orders(names):
                for part in self._select(["id", *names], f"{table} INDEXED BY {index} {order}"):
                    if is_possible(part, [c for c in self.tables[table] if c.name in part]):
                        found[part["id"]] = part | found.get(part["id"], {})
        # Rows between two damaged pages are reached only one by one.
        for number in range(1, min(max(found, default=0), self._most_rows) + 1):
            if not self.is_whole(table, found.get(number, {})):
                found |= {row["id"]: row for row in self.rows(table, "WHERE id = ?", number)}
        return found

    def is_whole(self, table: str, record: Record) -> bool:
        return len(record) == len(self.tables[table])

    def _select(self, names: list[str], source: str, *values: object) -> list[Record]:
        query = f"SELECT {', '.join(names)} FROM {source}"
        rows: list[tuple[object, ...]] = []
        try:
            rows.extend(self._db.execute(query, values))
        except _UNREADABLE:
            # The cursor reads ahead, so the last good row was dropped with the error.
            with suppress(*_UNREADABLE):
                rows = self._db.execute(f"{query} LIMIT {len(rows) + 1}", values).fetchall()
        return [dict(zip(names, row, strict=True)) for row in rows]


def _open(content: bytes) -> tuple[sqlite3.Connection, int]:
    with closing(schema.empty_store(1)) as model:
        empty = model.serialize()
    whole_pages = max(len(empty), len(content) + -len(content) % _PAGE_BYTES)
    image = bytearray(content.ljust(whole_pages, b"\0"))
    db = _load(image)
    with suppress(*_UNREADABLE):
        if tables_of(db) and 0 < (version := schema.version_of(db)) <= schema.newest_version():
            return db, version
    db.close()
    # The first page lists the tables. Those of version 1 begin at the same pages in every store.
    image[:_PAGE_BYTES] = empty[:_PAGE_BYTES]
    return _load(image), 1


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
