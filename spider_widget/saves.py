"""Your saved games, reviews and statistics, as the table keeps them on this computer."""

from __future__ import annotations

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
    """A list of dicts. A notebook shows it as a table, and `pandas.DataFrame` takes it."""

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
    """Return the path of the folder that holds the saves.

    The environment variable SPIDER_WIDGET_HOME chooses another. Where students share a computer, it
    is the present student's folder.

    Example:
        >>> saves.folder().is_absolute()
        True
    """
    return player_store().home


def statistics(*, no_undo: bool = False, level: str | None = None) -> Rows:
    """Return your statistics, as a list with a dict for each of 1, 2 and 4 suits.

    Args:
        no_undo: With True, only games played with no undo count.
        level: "easy", "medium" or "hard", for the deals picked at that level. By default the
            figures are those of plain shuffles.

    Keys:
        suits: The number of suits.
        played: The games. Each counts once, from its first move, however it is undone or restarted.
        won, win_rate: The games that were ever won, and their share.
        assisted: The wins that had help.
        best_seconds, average_seconds, best_score: These are taken from each game's first win, and
            leave out assisted wins.
        current_streak, longest_streak: Wins in a row, with the games in the order of their first
            moves. A streak ends at a game that is lost, or is unfinished when the next of its suits
            and level begins. Going back to win that game mends it. An assisted win neither
            lengthens nor ends a streak.

    Example:
        >>> SpiderWidget("A7K3Q-2").game.deal()
        >>> [(row["suits"], row["played"]) for row in saves.statistics()]
        [(1, 0), (2, 1), (4, 0)]
    """
    level = None if level is None else read_level(level)
    with _store() as store:
        return Rows(each.figures() for each in store.statistics(no_undo=no_undo, level=level))


def games(suits: int | None = None) -> Rows:
    """Return a list with a dict for each saved game, the last played first.

    A game is listed once it has a move, a comment or a bookmark.

    Args:
        suits: 1, 2 or 4, to list only those games.

    Keys:
        id: The number that `saves.load` and `saves.resume` take.
        code, suits, level: The deal. The code is None for a game from a position, and the level is
            None unless the deal was picked.
        status, moves, score, seconds, assisted: Where the game stands now.
        won: Whether it was ever won, even if that was undone.
        counted: Whether it is one of the games played in the statistics.
        fork_of: The id of the game from which it parted, if two kernels moved at the same moment.
        started, last_played: Local times.
        no_undo, given_up: Whether it began with no undo, and whether undo was allowed before a win.

    Example:
        >>> SpiderWidget("A7K3Q-2").game.deal()
        >>> [(row["code"], row["moves"]) for row in saves.games()]
        [('A7K3Q-2', 1)]
    """
    with _store() as store:
        return Rows(game._asdict() for game in store.games(_checked(suits)))


def load(id: int) -> Game:
    """Return a copy of a saved `Game`, with its whole history. Playing on it changes no save.

    Args:
        id: The game's id in `saves.games`.

    Example:
        >>> SpiderWidget("A7K3Q-2").game.deal()
        >>> saves.load(saves.games()[0]["id"])
        <Game A7K3Q-2: playing, 1 move, score 499>
    """
    return _saved(id).to_game()


def resume(id: int) -> SpiderWidget:
    """Return a table on which a saved game goes on, and is saved and counted as before.

    Args:
        id: The game's id in `saves.games`.

    Example:
        >>> SpiderWidget("A7K3Q-2").game.deal()
        >>> saves.resume(saves.games()[0]["id"]).move_count
        1
    """
    from spider_widget.widget.spider_widget import SpiderWidget

    return SpiderWidget(_saved(id))  # type: ignore[arg-type]  # no user has a `SavedGame`


def reviews() -> list[Review]:
    """Return a list of each `Review` that counts in My progress, the oldest first.

    These are reviews that you made on the table, of games that you played by hand.

    Example:
        >>> insights(saves.reviews())
        <Insights from 0 games>
    """
    from spider_widget.widget.features.my_progress import StoredReviews

    with _store() as store:
        return StoredReviews(store).reviews()


def reset_statistics(suits: int | None = None) -> None:
    """Start counting afresh, without asking. The games themselves are kept.

    A game that is not yet won counts again from its next move.

    Args:
        suits: 1, 2 or 4, to reset only those figures.

    Example:
        >>> SpiderWidget("A7K3Q-2").game.deal()
        >>> saves.reset_statistics(suits=2)
        >>> saves.statistics()[1]["played"], len(saves.games())
        (0, 1)
    """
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
