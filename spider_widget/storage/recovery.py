"""Mending a damaged store: all that can be read of it goes into a new one."""

import os
import shutil
import sqlite3
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import SetAsideError, SpiderError, StorageError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action, recording
from spider_widget.engine.provenance import Fact
from spider_widget.storage import schema, statistics
from spider_widget.storage.changes import Origin, digests
from spider_widget.storage.schema import Record, is_possible, tables_of

# The rows on an SQLite file's pages, read without the tree that leads to them.
#
# The layout is that of "Database File Format" in SQLite's documentation.

PAGE_BYTES = 4096

# By a page's first byte: the length of its header, and the most of a row that it holds.
_LEAF_WITH_IDS, _LEAF, _INNER = 13, 10, 2
_PAGES = {_LEAF_WITH_IDS: (8, 4061), _LEAF: (8, 1002), _INNER: (12, 1002)}
_LEAST_ON_PAGE = 489
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)


def rows_on_pages(image: bytes) -> Iterator[list[object]]:
    """Of every table and index, in no order. A row's id stands first, where it has one."""
    for start in range(PAGE_BYTES, len(image), PAGE_BYTES):
        page = image[start : start + PAGE_BYTES]
        if page[0] in _PAGES:
            header, count = _PAGES[page[0]][0], int.from_bytes(page[3:5])
            for at in range(header, min(header + 2 * count, PAGE_BYTES), 2):
                with suppress(IndexError, ValueError, struct.error):
                    yield _row(image, page, int.from_bytes(page[at : at + 2]))


def _row(image: bytes, page: bytes, at: int) -> list[object]:
    size, at = _varint(page, at + 4 * (page[0] == _INNER))
    id, at = _varint(page, at) if page[0] == _LEAF_WITH_IDS else (None, at)
    most, kept = _PAGES[page[0]][1], size
    if size > most:
        kept = _LEAST_ON_PAGE + (size - _LEAST_ON_PAGE) % (PAGE_BYTES - 4)
        kept = kept if kept <= most else _LEAST_ON_PAGE
    content, link = bytearray(page[at : at + kept]), page[at + kept : at + kept + 4]
    while len(content) < size <= len(image) and 0 < int.from_bytes(link) <= len(image) / PAGE_BYTES:
        end = int.from_bytes(link) * PAGE_BYTES
        link = image[end - PAGE_BYTES : end - PAGE_BYTES + 4]
        content += image[end - PAGE_BYTES + 4 : end]
    values = _values(bytes(content[:size]))
    return values if id is None else [id, *values[1:]]


def _values(record: bytes) -> list[object]:
    end, at = _varint(record, 0)
    values, start = list[object](), end
    while at < end:
        kind, at = _varint(record, at)
        size = _INTEGER_BYTES[kind] if kind < 7 else 8 if kind == 7 else max(0, (kind - 12) // 2)
        data, start = record[start : start + size], start + size
        if kind >= 12:
            values.append(data.decode())
        elif kind == 7:
            values.append(struct.unpack(">d", data)[0])
        else:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(data, signed=True)))
    if start != len(record):
        raise ValueError("the row is not as long as it says")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, for as long as the eighth is set; and where the next thing begins."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 127
        if data[end] < 128:
            break
    return number, end + 1


# Reading the rows that are left in a damaged SQLite file.

_PAGE_COUNT = slice(28, 32)  # in the header; with 0 there, SQLite goes by the file's size
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)


class DamagedFile:
    """A copy in memory. No query raises: each gives what it can reach."""

    def __init__(self, content: bytes) -> None:
        image, self.version = _readable_image(content)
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


def _readable_image(content: bytes) -> tuple[bytearray, int]:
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


# Making a new store of all that can be read in a damaged one. Games keep their ids.


class Salvaged(NamedTuple):
    content: bytes  # of the new file
    whole: int  # saves
    cut_short: int
    lost: int

    def sentence(self) -> str:
        if not (self.whole or self.cut_short):
            return "No game could be read from the damaged file."
        if not (self.cut_short or self.lost):
            return f"{in_digits(self.whole, 'game')} could be carried over whole."
        parts = [f"{in_digits(self.whole, 'game')} could be carried over whole"]
        parts += [f"{self.cut_short} without the later moves"] * bool(self.cut_short)
        parts += [f"{self.lost} not at all"] * bool(self.lost)
        return f"{', '.join(parts[:-1])} and {parts[-1]}."


def salvage(content: bytes) -> Salvaged:
    """The new store has the old one's version, and is migrated like any other."""
    with closing(DamagedFile(content)) as old, closing(schema.empty_store(old.version)) as new:
        games, saves = old.by_id("games"), old.by_id("saves")
        for save in saves.values():
            game = games.get(save.get("game", 0), {})
            if "game" in save and old.is_whole("saves", save) and "start" not in game:
                games[save["game"]] = _game_from(save, game)
        games = {number: game for number, game in games.items() if game.get("start")}
        _insert(new, "games", list(games.values()))
        logs: dict[int, dict[int, Record]] = {}
        for row in old.rows("actions"):
            logs.setdefault(row["save"], {})[row["number"]] = row
        kept = [
            _carry_over(old, new, save, games[save["game"]], logs.get(save["id"], {}))
            for save in saves.values()
            if save.get("game") in games
        ]
        for table in old.tables.keys() - {"games", "saves", "actions", "totals"}:
            _insert(new, table, old.rows(table))
        for suits in SUIT_COUNTS:
            statistics.recount(new, suits)
        whole, cut_short = kept.count(True), kept.count(False)
        return Salvaged(new.serialize(), whole, cut_short, len(saves) - whole - cut_short)


def _game_from(save: Record, indexed: Record) -> Record:
    """Rebuild a lost row of `games` from its save. A start that was a position cannot be."""
    game = {
        "id": save["game"],
        "token": os.urandom(12).hex(),
        "start": save["code"],
        "suits": save["suits"],
        "counts": indexed.get("place") is not None,
        "started": save["updated"] if save["length"] else None,
        "lost": save["status"] == "lost",
    }
    if save["status"] == "won":
        game |= {"won": 1, "win_assisted": save["assisted"]}
        game |= {"win_seconds": save["seconds"], "win_score": save["score"]}
    return game | indexed


def _carry_over(
    old: DamagedFile, new: sqlite3.Connection, save: Record, game: Record, rows: dict[int, Record]
) -> bool | None:
    """Whether the save is whole; None if it is lost."""
    log = _true_log(rows, game)
    is_whole: bool = len(log) == save.get("length", max(rows, default=0))
    if not (is_whole and old.is_whole("saves", save)):
        try:
            save = _standing_after(log, save, game)
        except SpiderError:
            return None
    _insert(new, "saves", [save])
    numbered = enumerate(zip(log, digests(0, log)[1:], strict=True), 1)
    stored = ((save["id"], number, *action, digest) for number, (action, digest) in numbered)
    new.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", stored)
    return is_whole


def _true_log(rows: dict[int, Record], game: Record) -> list[Action]:
    """The log, as far as its digests agree.

    A damaged inner page takes single rows with it. Such a row's action is found again by trying
    every possible action against the next row's digest.
    """
    log, digest = list[Action](), 0
    while row := rows.get(len(log) + 1) or rows.get(len(log) + 2):
        action = Action(row["kind"], row["node"], row["text"])
        is_next = row["number"] == len(log) + 1
        options = [[action]] if is_next else ([lost, action] for lost in _possible(log, game))
        if not (found := next((o for o in options if digests(digest, o)[-1] == row["digest"]), [])):
            break
        log += found
        digest = row["digest"]
    return log


def _possible(log: list[Action], game: Record) -> Iterator[Action]:
    """What may have come next, but for a note."""
    with suppress(SpiderError):
        played = _played(log, game)
        for move in played.position.legal_moves():
            yield from (Action(kind, played.node.id, str(move)) for kind in ("play", "branch"))
        for id in played.history.nodes:
            yield from (Action(kind, id) for kind in ("goto", "promote", "first", "delete"))
        yield from map(Action, ("no-undo", "give-up", "allow-undo"))
        yield from map(recording, Fact)


def _played(log: list[Action], game: Record) -> Game:
    code = None if "\n" in game["start"] else game["start"]
    played = Origin("", code, game["start"], game["suits"], False).new_game()
    played.apply(log)
    return played


def _standing_after(log: list[Action], save: Record, game: Record) -> Record:
    played = _played(log, game)
    guessed = {"turn": 0, "updated": game["started"] or 0, "seconds": game.get("win_seconds") or 0}
    standing = {"status": str(played.status), "moves": played.node.depth, "score": played.score}
    standing |= {"code": played.code, "suits": played.suits, "assisted": played.assisted}
    return guessed | save | standing | {"length": len(log)}


def _insert(db: sqlite3.Connection, table: str, records: list[Record]) -> None:
    for record in records:
        blanks = ", ".join("?" * len(record))
        query = f"INSERT OR IGNORE INTO {table} ({', '.join(record)}) VALUES ({blanks})"
        db.execute(query, list(record.values()))


# Putting a salvaged store in the place of a damaged one, which is kept.


class Stamp(NamedTuple):
    """Differs whenever a file has changed."""

    inode: int
    size: int
    changed: int


def stamp_of(path: Path) -> Stamp | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        found = path.stat()
        return Stamp(found.st_ino, found.st_size, found.st_mtime_ns)
    return None


def repair(path: Path, damaged: Stamp, timeout: float) -> StorageError:
    """Returns the outcome as an error. The swap is one rename, so a failure keeps the old store."""
    content = path.read_bytes()
    salvaged = salvage(content)
    name = f"damaged-{time.strftime('%Y%m%d-%H%M')}-{zlib.crc32(repr(damaged).encode()):08x}"
    folder = path.with_name(name)
    try:
        folder.mkdir()
    except FileExistsError:
        # Of several processes that find the same damage, the one that made the folder mends it.
        deadline = time.monotonic() + timeout
        while stamp_of(path) == damaged and time.monotonic() < deadline:
            time.sleep(0.01)
        replaced = stamp_of(path) != damaged
    else:
        try:
            _write_durably(folder / path.name, content)
            _write_durably(folder / "new", salvaged.content)
            replaced = stamp_of(path) == damaged
            if replaced:
                _replace(path, folder / "new")
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            return StorageError(
                f"the saved games are damaged, and {path} cannot be replaced: {error.strerror}"
            )
        if not replaced:
            shutil.rmtree(folder, ignore_errors=True)
    if replaced:
        return SetAsideError(folder, salvaged.sentence())
    return StorageError("the saved games are damaged, and another program is using them")


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _replace(path: Path, new: Path) -> None:
    # The journal goes first: left behind, it would be played back into the new store.
    journal = path.with_name(f"{path.name}-journal")
    kept = new.with_name(journal.name)
    if journal.exists():
        journal.rename(kept)
    try:
        new.replace(path)
    except OSError:
        if kept.exists():
            kept.rename(journal)
        raise
