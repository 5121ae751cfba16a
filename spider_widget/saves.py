"""The player's statistics and past games."""

import operator
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spider_widget.drawing.html import joined, table, tag
from spider_widget.engine.cards import check_suits
from spider_widget.engine.errors import InvalidValueError, StorageError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.provenance import read_level
from spider_widget.storage.reading import SavedGame
from spider_widget.storage.statistics import cell_text
from spider_widget.storage.store import Store, player_store

if TYPE_CHECKING:
    from spider_widget.analysis.review import Review
    from spider_widget.widget.spider_widget import SpiderWidget


_SHOWN_ROWS = 30


class Rows(list[dict[str, Any]]):
    """A list of dicts, as `pandas.DataFrame` takes it."""

    def __repr__(self) -> str:
        lines = self._cells()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(str.rjust, line, widths)) for line in lines]
        return "\n".join(filter(None, [*text, self._note()]))

    def _repr_html_(self) -> str:
        head, *body = self._cells()
        return joined(table(head, body) if self else "", self._note() and tag("p", self._note()))

    def _cells(self) -> list[list[str]]:
        names = list(self[0]) if self else []
        shown = self[:_SHOWN_ROWS]
        return [names, *([cell_text(name, row.get(name)) for name in names] for row in shown)]

    def _note(self) -> str:
        if len(self) > _SHOWN_ROWS:
            return f"… and {len(self) - _SHOWN_ROWS:,} more"
        return "" if self else "No games."


__all__ = [
    "StorageError",
    "folder",
    "games",
    "load",
    "reset_statistics",
    "resume",
    "reviews",
    "statistics",
]


def folder() -> Path:
    """Where the saves are kept. The environment variable SPIDER_WIDGET_HOME overrides it."""
    return player_store().home


def statistics(*, no_undo: bool = False, level: str | None = None) -> Rows:
    """A row for each of 1, 2 and 4 suits, ready for `pandas.DataFrame`.

    They are of plain shuffles, or else of the deals picked at a `level`, such as "easy". With
    `no_undo`, only the games that were played so count.
    """
    level = None if level is None else read_level(level)
    with _store() as store:
        return Rows(each.figures() for each in store.statistics(no_undo=no_undo, level=level))


def games(suits: int | None = None) -> Rows:
    """A row for each saved game, the last played first, ready for `pandas.DataFrame`."""
    with _store() as store:
        return Rows(game._asdict() for game in store.games(_checked(suits)))


def load(id: int) -> Game:
    """A copy of a saved game, with its whole history. Playing on it changes no save."""
    return _saved(id).to_game()


def resume(id: int) -> "SpiderWidget":
    """A table on which a saved game goes on, and is saved and counted as before."""
    from spider_widget.widget.spider_widget import SpiderWidget

    return SpiderWidget(_saved(id))


def reviews() -> "list[Review]":
    """Those made on the table, of the games in My progress, oldest first: ready for `insights`."""
    from spider_widget.widget.features.my_progress import StoredReviews

    with _store() as store:
        return StoredReviews(store).reviews()


def reset_statistics(suits: int | None = None) -> None:
    """Start counting afresh, for one suit count or for all. The games themselves are kept."""
    with _store() as store:
        store.reset_statistics(_checked(suits))


def _checked(suits: int | None) -> int | None:
    return None if suits is None else check_suits(suits)


def _saved(id: int) -> SavedGame:
    if isinstance(id, bool) or not hasattr(id, "__index__"):
        raise InvalidValueError(f"{quote(id)} is not a number from the id column of saves.games()")
    with _store() as store:
        return store.saved(operator.index(id))


@contextmanager
def _store() -> Iterator[Store]:
    store = player_store()
    before = store.damage
    try:
        yield store
    finally:
        if store.damage and store.damage is not before:
            warnings.warn(str(store.damage), stacklevel=4)


def __dir__() -> list[str]:
    return __all__
