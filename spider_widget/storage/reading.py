"""Getting games out of the tables."""

import sqlite3
from datetime import datetime
from typing import NamedTuple

from spider_widget.engine.errors import DamagedGameError, SpiderError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action, recording
from spider_widget.engine.provenance import FIRST_MOVE, Fact
from spider_widget.storage import statistics
from spider_widget.storage.changes import LogUpdate, Origin, digests
from spider_widget.storage.schema import sound


class SavedGame(NamedTuple):
    """All that is stored of one save."""

    id: int
    origin: Origin
    log: list[Action]
    digest: int
    seconds: float
    earlier_seconds: float
    is_replay: bool = False  # another game on its deal had begun before it

    @staticmethod
    def unstored(whole: LogUpdate) -> "SavedGame":
        """A game whose whole log is in one update. It has no id yet."""
        clock = whole.standing.seconds, whole.standing.earlier_seconds
        return SavedGame(
            0, whole.origin, list(whole.actions), digests(0, whole.actions)[-1], *clock
        )

    def at_first_win(self) -> Game | None:
        """The game, with its cursor on the win; None if this save never got there."""
        whole, until_won = self.to_game(), self._unplayed()
        wins = [node for node in whole.history.nodes.values() if node.position.is_won]
        if wins == [whole.node] and all(action.kind != "delete" for action in self.log):
            return whole  # the usual case, which needs no second replay
        for action in self.log:
            until_won.apply([action])
            if until_won.position.is_won:
                node = whole.history.nodes.get(until_won.node.id)
                if node is None:  # the study board has deleted the line since
                    return until_won
                whole.apply([Action("goto", node.id)])
                return whole
        return None

    def as_played(self) -> Game:
        """The game. If it was ever won, the first win is its main line and its present position."""
        if game := self.at_first_win():
            game.promote()
        return game or self.to_game()

    def until_given_up(self) -> Game:
        """As it stood when undo was first allowed, if it began with none."""
        kinds = [action.kind for action in self.log]
        game = self._unplayed()
        game.apply(self.log[: kinds.index("give-up")] if "give-up" in kinds else self.log)
        return game

    def to_game(self) -> Game:
        try:
            if digests(0, self.log)[-1] != self.digest:
                raise DamagedGameError("its moves are not those that were stored")
            game = self._unplayed()
            game.apply(self.log)
        except SpiderError as error:
            raise DamagedGameError(f"saved game {self.id} is damaged: {error}") from error
        game.clock.set(self.seconds, self.earlier_seconds)
        return game

    def _unplayed(self) -> Game:
        """The game before its log. Old logs record no facts, so those are inferred from the row."""
        game = self.origin.new_game()
        if self.is_replay and self.origin.counts:
            game.provenance.add(Fact.REPLAYED, FIRST_MOVE)
        first = next((step.kind for step in self.log if step.kind in ("play", "branch")), "")
        is_copy = not self.origin.counts and (self.origin.code or first == "branch")
        if is_copy and not {recording(Fact.FOLLOWED), recording(Fact.PASTED)} & {*self.log}:
            for fact in [Fact.UNORDERED] + [Fact.PASTED] * game.start.is_known:
                game.provenance.add(fact, FIRST_MOVE)
        return game


class GameRow(NamedTuple):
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
    no_undo: bool  # it began so
    given_up: bool  # and undo was allowed before it was won
    level: str | None  # if its deal was picked

    @property
    def forbids_help(self) -> bool:
        """Whether it is under way with no undo."""
        return self.no_undo and not (self.given_up or self.won) and self.status == "playing"


class ChallengeTry(NamedTuple):
    """A game that the player played on a deal, as a challenge sees it."""

    listed: GameRow
    game: Game  # at its win, if it has one

    @property
    def is_helped(self) -> bool:
        """Help that came only after the last move takes nothing from it."""
        return self.game.provenance.is_helped(self.game.node)


class Win(NamedTuple):
    """A game's first win, as the statistics took it."""

    counted: bool
    assisted: bool
    seconds: float
    score: int
    records: str  # the fields of `totals` that it improved, between spaces
    totals: statistics.Totals  # of its level


class LaterActions(NamedTuple):
    """The actions that follow a log in the store, and the clock after them."""

    actions: list[Action]
    seconds: float
    earlier_seconds: float


def later_actions(
    db: sqlite3.Connection, token: str, length: int, digest: int
) -> LaterActions | None:
    """The actions after the given log, from the last played of the saves that begin with it."""
    row = db.execute(
        """SELECT saves.id, seconds, set_aside FROM saves JOIN games ON games.id = game
        WHERE token = :token AND (:length = 0 OR :digest =
            (SELECT digest FROM actions WHERE save = saves.id AND number = :length))
        ORDER BY turn DESC LIMIT 1""",
        {"token": token, "length": length, "digest": digest},
    ).fetchone()
    if row is None:
        return None
    rows = db.execute(
        """SELECT kind, node, text, digest FROM actions WHERE save = ? AND number > ?
        ORDER BY number""",
        (row[0], length),
    ).fetchall()
    actions = [Action(*action[:3]) for action in rows]
    if rows and digests(digest, actions)[-1] != rows[-1][3]:
        raise DamagedGameError(f"saved game {row[0]} is damaged")
    return sound(LaterActions(actions, *row[1:]))


def played_since(db: sqlite3.Connection, token: str) -> GameRow | None:
    """The game that a new table would open, if that is another one and has been played."""
    row = db.execute(
        """SELECT token, started FROM saves JOIN games ON games.id = game
        ORDER BY turn DESC LIMIT 1"""
    ).fetchone()
    return listed(db, None, 1, 0)[0] if row and row[0] != token and row[1] else None


def count_saves(db: sqlite3.Connection, token: str) -> int:
    query = "SELECT count(*) FROM saves JOIN games ON games.id = game WHERE token = ?"
    return int(db.execute(query, (token,)).fetchone()[0])


def latest_unfinished(
    db: sqlite3.Connection, code: str | None, suits: int | None
) -> SavedGame | None:
    """The save last played or opened on that deal, at that suit count or at all, unless won."""
    where = "WHERE code = :code" if code else "WHERE suits = :suits" if suits else ""
    row = db.execute(
        f"SELECT id, status FROM saves {where} ORDER BY turn DESC LIMIT 1",
        {"code": code, "suits": suits},
    ).fetchone()
    return saved(db, row[0]) if row and row[1] != "won" else None


def saved(db: sqlite3.Connection, save: int) -> SavedGame | None:
    row = db.execute(
        """SELECT token, code, start, games.suits, counts, length, seconds, set_aside, EXISTS
            (SELECT 1 FROM saves AS other JOIN games AS earlier ON earlier.id = other.game
            WHERE other.code = saves.code AND earlier.started < games.started)
        FROM saves JOIN games ON games.id = game WHERE saves.id = ?""",
        (save,),
    ).fetchone()
    if row is None:
        return None
    token, code, start, suits, counts, length, seconds, earlier_seconds, is_replay = row
    actions = db.execute(
        "SELECT kind, node, text, digest FROM actions WHERE save = ? ORDER BY number", (save,)
    ).fetchall()
    if len(actions) != length:
        raise DamagedGameError(f"saved game {save} is damaged: some of its moves are missing")
    origin = sound(Origin(token, code, start, suits, bool(counts)))
    log = [Action(*action[:3]) for action in actions]
    digest = actions[-1][3] if actions else 0
    return sound(SavedGame(save, origin, log, digest, seconds, earlier_seconds, bool(is_replay)))


def listed(
    db: sqlite3.Connection, suits: int | None, limit: int, skip: int, code: str | None = None
) -> list[GameRow]:
    """The games with a move or a note in them, last played first. A limit of -1 is none."""
    rows = db.execute(
        f"""SELECT saves.id, code, saves.suits, status, moves, score, seconds, assisted, won,
            place IS NOT NULL, (SELECT min(id) FROM saves AS other WHERE other.game = games.id),
            coalesce(started, updated), updated, {statistics.NO_UNDO},
            CASE WHEN {statistics.NO_UNDO} THEN {statistics.GIVEN_UP} END, {statistics.LEVEL}
        FROM saves CROSS JOIN games ON games.id = game
        WHERE (started IS NOT NULL OR EXISTS
            (SELECT 1 FROM actions WHERE save = saves.id
                AND kind IN ('comment', 'bookmark', 'marks')))
            {"AND saves.suits = :suits" if suits else ""} {"AND code = :code" if code else ""}
        ORDER BY turn DESC LIMIT :limit OFFSET :skip""",
        {"suits": suits, "limit": limit, "skip": skip, "code": code},
    )
    return [sound(_listed(*row)) for row in rows]


def win(db: sqlite3.Connection, token: str) -> Win | None:
    row = db.execute(
        """SELECT place IS NOT NULL, win_assisted, win_seconds, win_score, records, suits, id
        FROM games WHERE token = ? AND won""",
        (token,),
    ).fetchone()
    if row is None:
        return None
    counted, assisted, seconds, score, records, suits, game = row
    totals = statistics.totals(db, suits, statistics.level_of(db, game))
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
    no_undo: int,
    given_up: int | None,
    level: str | None,
) -> GameRow:
    return GameRow(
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
        no_undo=bool(no_undo),
        given_up=bool(given_up),
        level=level,
    )
