"""Getting games out of the tables."""

import sqlite3
from datetime import datetime
from typing import NamedTuple

from spider_widget.engine.errors import SpiderError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.storage import statistics
from spider_widget.storage.changes import Origin, digests
from spider_widget.storage.errors import DamagedGameError
from spider_widget.storage.soundness import sound


class Saved(NamedTuple):
    """All that is stored of one save."""

    id: int
    origin: Origin
    log: list[Action]
    digest: int
    seconds: float
    earlier_seconds: float

    def to_game(self) -> Game:
        try:
            if digests(0, self.log)[-1] != self.digest:
                raise DamagedGameError("its moves are not those that were stored")
            game = self.origin.new_game()
            game.apply(self.log)
        except SpiderError as error:
            raise DamagedGameError(f"saved game {self.id} is damaged: {error}") from error
        game.clock.set(self.seconds, self.earlier_seconds)
        return game


class Listed(NamedTuple):
    """A row of the list of past games. Of the forks of a game, only the first is `counted`."""

    id: int
    code: str | None
    suits: int
    status: str
    moves: int
    score: int
    seconds: float
    assisted: bool
    won: bool
    counted: bool
    fork_of: int | None
    started: datetime
    last_played: datetime


class Win(NamedTuple):
    """A game's first win, as the statistics took it."""

    counted: bool
    assisted: bool
    seconds: float
    score: int
    records: str  # the fields of `totals` that it improved, between spaces
    totals: statistics.Totals


def latest_unfinished(db: sqlite3.Connection, code: str | None, suits: int | None) -> Saved | None:
    """The save last played or opened on that deal, at that suit count or at all, unless won."""
    where = "WHERE code = :code" if code else "WHERE suits = :suits" if suits else ""
    row = db.execute(
        f"SELECT id, status FROM saves {where} ORDER BY turn DESC LIMIT 1",
        {"code": code, "suits": suits},
    ).fetchone()
    return saved(db, row[0]) if row and row[1] != "won" else None


def saved(db: sqlite3.Connection, save: int) -> Saved | None:
    row = db.execute(
        """SELECT token, code, start, games.suits, counts, length, seconds, set_aside
        FROM saves JOIN games ON games.id = game WHERE saves.id = ?""",
        (save,),
    ).fetchone()
    if row is None:
        return None
    token, code, start, suits, counts, length, seconds, earlier_seconds = row
    actions = db.execute(
        "SELECT kind, node, text, digest FROM actions WHERE save = ? ORDER BY number", (save,)
    ).fetchall()
    if len(actions) != length:
        raise DamagedGameError(f"saved game {save} is damaged: some of its moves are missing")
    origin = sound(Origin(token, code, start, suits, bool(counts)))
    log = [Action(*action[:3]) for action in actions]
    digest = actions[-1][3] if actions else 0
    return sound(Saved(save, origin, log, digest, seconds, earlier_seconds))


def listed(db: sqlite3.Connection, suits: int | None, limit: int, skip: int) -> list[Listed]:
    """The games in which a move was made, last played first. A limit of -1 is none."""
    rows = db.execute(
        f"""SELECT saves.id, code, saves.suits, status, moves, score, seconds, assisted, won,
            place IS NOT NULL, (SELECT min(id) FROM saves AS other WHERE other.game = games.id),
            started, updated
        FROM saves CROSS JOIN games ON games.id = game
        WHERE started IS NOT NULL {"AND saves.suits = :suits" if suits else ""}
        ORDER BY turn DESC LIMIT :limit OFFSET :skip""",
        {"suits": suits, "limit": limit, "skip": skip},
    )
    return [sound(_listed(*row)) for row in rows]


def win(db: sqlite3.Connection, token: str) -> Win | None:
    row = db.execute(
        """SELECT place IS NOT NULL, win_assisted, win_seconds, win_score, records, suits
        FROM games WHERE token = ? AND won""",
        (token,),
    ).fetchone()
    if row is None:
        return None
    counted, assisted, seconds, score, records, suits = row
    totals = statistics.totals(db, suits)
    return sound(Win(bool(counted), bool(assisted), seconds, score, records, totals))


def _listed(
    save: int,
    code: str | None,
    suits: int,
    status: str,
    moves: int,
    score: int,
    seconds: float,
    assisted: int,
    won: int,
    counted: int,
    first: int,
    started: float,
    updated: float,
) -> Listed:
    return Listed(
        save,
        code,
        suits,
        status,
        moves,
        score,
        seconds,
        bool(assisted),
        won=bool(won),
        counted=bool(counted) and save == first,
        fork_of=None if save == first else first,
        started=datetime.fromtimestamp(int(started)),
        last_played=datetime.fromtimestamp(int(updated)),
    )
