"""The player's store: one for each folder, shared by all tables of a process."""

import json
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import (
    InvalidValueError,
    NewerStoreError,
    SetAsideError,
    StorageError,
    quote,
)
from spider_widget.engine.provenance import Fact
from spider_widget.environment import IN_BROWSER
from spider_widget.formats.text import write_file
from spider_widget.storage import reading, statistics
from spider_widget.storage.changes import ShelfUpdate
from spider_widget.storage.database import transaction
from spider_widget.storage.write_queue import WriteQueue

HOME_VARIABLE = "SPIDER_WIDGET_HOME"
# Seconds to wait for another process's lock.
COMMIT_TIMEOUT = 0.1  # enough to wait out an ordinary commit
TABLE_TIMEOUT = 0.25
CELL_TIMEOUT = 5.0

T = TypeVar("T")

_STUDENTS = "students"  # a folder with a store for each student but the first
_CHOSEN = "student.txt"

_stores: dict[Path, "Store"] = {}


def home_folder() -> Path:
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("spider-widget", appauthor=False)


def player_store() -> "Store":
    """The player's store. Where students share the folder, it is the last chosen student's."""
    home = home_folder()
    with suppress(OSError):
        chosen = (home / _CHOSEN).read_text("ascii", "replace")
        home = next((path for path in _student_folders() if path.name == chosen), home)
    return _store_at(home)


def student_stores() -> list["Store"]:
    """The first student's is the folder itself."""
    return [_store_at(folder) for folder in (home_folder(), *_student_folders())]


def new_store() -> "Store":
    folder = home_folder() / _STUDENTS / f"{time.time_ns():x}"
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise StorageError(f"cannot make {folder}: {error.strerror}") from error
    return _store_at(folder)


def choose_store(store: "Store") -> None:
    """For tables that open from now on. Those that are open stay with their student."""
    write_file(home_folder() / _CHOSEN, "" if store.home == home_folder() else store.home.name)


def _student_folders() -> list[Path]:
    return sorted(home_folder().glob(f"{_STUDENTS}/[0-9a-f]*/"))


def _store_at(folder: Path) -> "Store":
    return _stores.get(folder) or _stores.setdefault(folder, Store(folder))


class Store:
    """Writing never raises or waits: see `problem`. Reading raises `StorageError`."""

    def __init__(self, home: Path, background: bool = not IN_BROWSER) -> None:
        self.home = home
        self.queue = WriteQueue(home, background, self._report)
        self.settings = Shelf(self, "settings")
        self.lessons = Shelf(self, "lessons")
        self.handouts = Shelf(self, "handouts")  # pasted lessons
        self.tries = Shelf(self, "tries")  # the lines played in lessons
        self.reviews = Shelf(self, "reviews")
        self.digests = Shelf(self, "digests")  # review summaries; whole ones are slow to read
        self.checked = Shelf(self, "checked")  # each log's length when its review was last checked
        self.mended = Shelf(self, "mended")  # mistakes since solved, and answers seen
        self.deals_given_away = 0  # by this process; it tells tables to look again
        self._watchers: list[Callable[[], object]] = []

    @property
    def problem(self) -> StorageError | None:
        """Why changes are not being saved just now."""
        return self.queue.problem

    @property
    def damage(self) -> SetAsideError | None:
        """The latest damage that this process found and repaired."""
        return self.queue.damage

    def dismiss(self) -> None:
        """The player has read of `damage`."""
        self.queue.damage = None
        self._report()

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call the watcher, on any thread, when `problem` or `damage` changes, or at a fork."""
        self._watchers = [*self._watchers, watcher]

        def unwatch() -> None:
            self._watchers = [other for other in self._watchers if other is not watcher]

        return unwatch

    def flush(self, timeout: float = CELL_TIMEOUT) -> bool:
        """Whether all changes so far are now on the disk."""
        return self.queue.flush(timeout)

    def close(self) -> None:
        self.queue.close()

    def latest_unfinished(
        self, code: str | None = None, suits: int | None = None, timeout: float = CELL_TIMEOUT
    ) -> reading.SavedGame | None:
        return self.run(lambda db: reading.latest_unfinished(db, code, suits), timeout)

    def saved(self, save: int, timeout: float = CELL_TIMEOUT) -> reading.SavedGame:
        possible = 0 < save < 2**63
        if possible and (found := self.run(lambda db: reading.saved(db, save), timeout)):
            return found
        raise InvalidValueError(f"there is no saved game with the id {quote(save)}")

    def games(
        self,
        suits: int | None = None,
        limit: int = -1,
        skip: int = 0,
        timeout: float = CELL_TIMEOUT,
    ) -> list[reading.GameRow]:
        return self.run(lambda db: reading.listed(db, suits, limit, skip), timeout)

    def tries_at(
        self, code: str, undo: bool, timeout: float = CELL_TIMEOUT
    ) -> list[reading.ChallengeTry]:
        """In the order in which they were begun. Without `undo`, one ends where it is given up."""
        tries = []
        for listed in sorted(self.run(lambda db: reading.listed(db, None, -1, 0, code), timeout)):
            saved = self.saved(listed.id, timeout)
            game = saved.until_given_up() if listed.given_up and not undo else saved.as_played()
            if Fact.PASTED not in game.provenance:
                tries.append(reading.ChallengeTry(listed, game))
        return tries

    def saves_of(self, token: str, timeout: float = CELL_TIMEOUT) -> list[reading.SavedGame]:
        query = "SELECT saves.id FROM saves JOIN games ON games.id = game WHERE token = ?"
        ids = self.run(lambda db: db.execute(query, (token,)).fetchall(), timeout)
        return [self.saved(save, timeout) for (save,) in ids]

    def log_lengths(self, timeout: float = CELL_TIMEOUT) -> dict[str, int]:
        """By token, for all the saves of a game together."""
        query = "SELECT token, sum(length) FROM saves JOIN games ON games.id = game GROUP BY game"
        return self.run(lambda db: dict(db.execute(query)), timeout)

    def win(self, token: str, timeout: float = CELL_TIMEOUT) -> reading.Win | None:
        return self.run(lambda db: reading.win(db, token), timeout)

    def statistics(
        self, timeout: float = CELL_TIMEOUT, *, no_undo: bool = False, level: str | None = None
    ) -> list[statistics.Totals]:
        totals = statistics.totals_with_no_undo if no_undo else statistics.totals
        return self.run(lambda db: [totals(db, suits, level) for suits in SUIT_COUNTS], timeout)

    def reset_statistics(self, suits: int | None = None, timeout: float = CELL_TIMEOUT) -> None:
        def reset(db: sqlite3.Connection) -> None:
            for count in [suits] if suits else SUIT_COUNTS:
                statistics.reset(db, count)

        self.run(reset, timeout, write=True)

    def run(
        self, query: Callable[[sqlite3.Connection], T], timeout: float, write: bool = False
    ) -> T:
        """One transaction, after storing what waits."""
        if not self.flush(timeout):
            timeout = min(timeout, 0.05)  # the flush has already waited that long
        try:
            with suppress(SetAsideError):
                return self._transact(query, timeout, write)
            return self._transact(query, timeout, write)
        except NewerStoreError as error:
            self.queue.problem = error
            self._report()
            raise

    def peek(self, query: Callable[[sqlite3.Connection], T], timeout: float = 0) -> T:
        """Read what is there, without first storing what waits."""
        return self._transact(query, timeout, write=False)

    def _transact(self, query: Callable[[sqlite3.Connection], T], timeout: float, write: bool) -> T:
        try:
            with transaction(self.home, timeout, write=write) as db:
                return query(db)
        except SetAsideError as error:
            self.queue.damage = error
            self._report()
            raise

    def _report(self) -> None:
        for watcher in self._watchers:
            watcher()


class Shelf:
    """Small values that JSON can hold, by name. Never raises for a store that is out of order."""

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name
        self._last_read: dict[str, Any] = {}

    def all(self) -> dict[str, Any]:
        return self._values(None)

    def get(self, key: str, default: Any = None) -> Any:
        return self._values(key).get(key, default)

    def set(self, key: str, value: object) -> None:
        try:
            key.encode()
            text = json.dumps(value)
        except (TypeError, ValueError) as error:
            raise InvalidValueError(f"{quote(key)} cannot be saved: {error}") from error
        self._last_read[key] = json.loads(text)
        self._store.queue.add(ShelfUpdate(self._name, key, text))

    def _values(self, key: str | None) -> dict[str, Any]:
        # Taken first: the background thread may store one between the read and the end.
        waiting = [
            change
            for change in self._store.queue.changes
            if isinstance(change, ShelfUpdate) and change.shelf == self._name
        ]
        with suppress(StorageError):
            read = self._store.run(lambda db: self._read(db, key), TABLE_TIMEOUT)
            self._last_read = read if key is None else self._last_read | read
        return self._last_read | {value.key: json.loads(value.json) for value in waiting}

    def _read(self, db: sqlite3.Connection, key: str | None) -> dict[str, Any]:
        query = "SELECT key, json FROM shelves WHERE shelf = :shelf" + " AND key = :key" * bool(key)
        rows = db.execute(query, {"shelf": self._name, "key": key})
        return {name: json.loads(text) for name, text in rows}


class MemoryShelf(dict[str, Any]):
    """For a table that saves nothing."""

    def all(self) -> dict[str, Any]:
        return dict(self)

    def set(self, key: str, value: object) -> None:
        self[key] = value
