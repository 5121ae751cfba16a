"""The saved games that are open in this process, and how they stay in step with the store."""

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise

from spider_widget.engine.errors import DamagedGameError, StorageError
from spider_widget.engine.game import Game
from spider_widget.engine.history import NOTES, Action, recording
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, LEVELS, Fact
from spider_widget.storage import reading
from spider_widget.storage.changes import LogUpdate, Origin, Standing, digests
from spider_widget.storage.reading import LaterActions, SavedGame
from spider_widget.storage.store import CELL_TIMEOUT, COMMIT_TIMEOUT, TABLE_TIMEOUT, Store

# Keeping a live game in the store.


class Recorder:
    """Between `start` and `stop`, every action on `game` goes to the store."""

    def __init__(self, store: Store, game: Game, origin: Origin, log: list[Action], digest: int):
        self.game = game
        self.origin = origin
        self.log = log
        self.digest = digest
        self.last_used = 0.0  # when it was last played or opened in this process
        self.stop: Callable[[], None] = lambda: None
        self._store = store
        self._stored_seconds = game.seconds
        self._stored_status = ""
        self._replaying = False

    @staticmethod
    def begin(store: Store, game: Game) -> "Recorder":
        """Only a deal in which nothing has happened yet will count in the statistics.

        Any other game is recorded as a copy, whose nodes are numbered as its log makes them. It was
        not played here, and is the player's own only if they are following it.
        """
        level = [LEVELS[game.level]] if game.level else []
        facts = game.provenance.since.keys() - level
        is_bare = facts == Game(game.start).provenance.since.keys() and not game.node.has_notes
        if game.history.next_id == FIRST_MOVE and is_bare:
            recorder = Recorder(store, game, _origin(game, counts=game.code is not None), [], 0)
            if first := [Action("no-undo")] * game.no_undo + list(map(recording, level)):
                recorder.record(first)
            return recorder
        copy = replica(game)
        if not copy.history.is_followed:
            copy.provenance.add(Fact.PASTED, FIRST_MOVE)
        recorder = Recorder(store, copy, _origin(game, counts=False), [], 0)
        recorder.record(_log_of(copy))
        return recorder

    @staticmethod
    def resume(store: Store, saved: SavedGame) -> "Recorder":
        return Recorder(store, saved.to_game(), saved.origin, list(saved.log), saved.digest)

    def start(self) -> None:
        """Before any table listens to the game, so that no move is shown before it is stored."""
        self.stop = self.game.subscribe(self.record)

    def record(self, actions: Sequence[Action]) -> None:
        if self._replaying:
            self._replaying = False  # a listener may answer with actions of its own
            self._extend(actions)
        elif actions or self._is_newly_lost():
            self._add(actions)

    def replay(self, later: LaterActions) -> None:
        """Take over what another process has stored."""
        if later.actions or later.seconds > self.game.seconds:
            self.game.clock.set(later.seconds, later.earlier_seconds)
            self._stored_seconds = later.seconds
        self._replaying = True
        try:
            self.game.apply(later.actions)
        finally:
            self._replaying = False

    def record_opening(self) -> None:
        """Make this the game to come back to."""
        self._add([], opened=True)

    def record_clock(self) -> None:
        if self.game.seconds > self._stored_seconds:
            self._add([])

    def _add(self, actions: Sequence[Action], opened: bool = False) -> None:
        game, log = self.game, self.log
        standing = Standing(
            time.time(),
            str(game.known_status),
            game.node.depth,
            game.score,
            game.seconds,
            game.clock.earlier_seconds,
            game.assisted,
        )
        update = LogUpdate(self.origin, len(log), self.digest, tuple(actions), standing, opened)
        self._extend(actions)
        if update.takes_turn:
            self.last_used = time.monotonic()
        self._stored_seconds, self._stored_status = standing.seconds, standing.status
        end = len(log)
        self._store.queue.add(
            update, whole=lambda: update._replace(offset=0, digest=0, actions=tuple(log[:end]))
        )

    def _is_newly_lost(self) -> bool:
        """The search that proves a loss may end after the move has been stored as still playing."""
        return self._stored_status == "playing" and self.game.known_status == "lost"

    def _extend(self, actions: Sequence[Action]) -> None:
        self.log += actions
        self.digest = digests(self.digest, actions)[-1]


def replica(game: Game, start: Position | None = None) -> Game:
    """The same tree, cursor and clock; from `start`, if that is given."""
    copy = Game(start or game.origin)
    # With its cards made up, a game is no longer followed.
    dropped = recording(Fact.FOLLOWED) if start else None
    copy.apply(action for action in _log_of(game) if action != dropped)
    copy.clock.set(game.seconds, game.clock.earlier_seconds)
    return copy


def _origin(game: Game, counts: bool) -> Origin:
    start = game.code or game.start.to_text()
    return Origin(os.urandom(12).hex(), game.code, start, game.suits, counts)


def _log_of(game: Game) -> list[Action]:
    """Actions that build the same tree in the same order, with its provenance, cursor and redo."""
    played = game.history.in_order_played()
    nodes = [game.history.root, *played]
    ids = {node: number for number, node in enumerate(nodes)}
    facts: dict[int, list[Action]] = {}
    for fact, since in game.provenance.among(played).since.items():
        facts.setdefault(since, []).append(recording(fact))
    log = [Action("no-undo")] * game.no_undo
    for node in nodes:
        if node.parent:
            log.append(Action("branch", ids[node.parent], str(node.move)))
        notes = node.comment, node.bookmark, node.marks.to_text() if node.marks else ""
        log += [
            Action(kind, ids[node], text) for kind, text in zip(NOTES, notes, strict=True) if text
        ]
        log += facts.get(ids[node] + 1, ())
    forks = [node for node in reversed(nodes) if len(node.children) > 1]
    log += [Action("first", ids[child]) for fork in forks for child in _out_of_order(fork)]
    log += [Action("goto", ids[node.redo]) for node in forks if node.redo]
    return [*log, Action("goto", ids[game.node])]


def _out_of_order(fork: Node) -> list[Node]:
    """Its children from last to first, unless they stand in the order of play."""
    is_in_order = all(earlier.id < later.id for earlier, later in pairwise(fork.children))
    return [] if is_in_order else fork.children[::-1]


# The saved games that are open in this process: one `Game` each, however many tables show it.
#
# Everything here is called with the games' lock held.

# With nothing else to show, it is worth waiting out a slow disk.
OPENING_TIMEOUT = CELL_TIMEOUT


class LiveGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables = Counter[Recorder]()

    def hold(self, recorder: Recorder) -> None:
        """A game is recorded for as long as any table holds it."""
        if recorder not in self._tables:
            recorder.start()
        self._tables[recorder] += 1

    def release(self, recorder: Recorder) -> None:
        recorder.record_clock()
        self._tables[recorder] -= 1
        if not self._tables[recorder]:
            del self._tables[recorder]
            recorder.stop()

    def of_game(self, game: Game) -> Recorder | None:
        return next((live for live in self._tables if live.game is game), None)

    def of_save(self, saved: SavedGame) -> Recorder:
        """The live game of which the save is an earlier or a later state, else a new one."""
        for live in self._tables:
            shared = min(len(live.log), len(saved.log))
            if live.origin == saved.origin and live.log[:shared] == saved.log[:shared]:
                if len(saved.log) > shared:
                    live.replay(
                        LaterActions(saved.log[shared:], saved.seconds, saved.earlier_seconds)
                    )
                return live
        return Recorder.resume(self._store, saved)

    def unfinished(self, code: str | None, suits: int | None) -> Recorder | None:
        """The game last played or opened on that deal, at that suit count or at all, unless won.

        What this process knows does not wait for the disk, which may be slow or locked.
        """

        def fits(origin: Origin) -> bool:
            return code in (None, origin.code) and suits in (None, origin.suits)

        def is_latest(update: LogUpdate) -> bool:
            return update.takes_turn and fits(update.origin)

        fitting = [live for live in self._tables if live.last_used and fits(live.origin)]
        known = max(fitting, key=lambda live: live.last_used, default=None)
        if waiting := self._store.queue.last_update(is_latest):
            found: Recorder | None = self.of_save(SavedGame.unstored(waiting))
        else:
            try:
                timeout = TABLE_TIMEOUT if known else OPENING_TIMEOUT
                saved = self._store.latest_unfinished(code, suits, timeout)
                found = self.of_save(saved) if saved else None
            except StorageError as error:
                if known is None or isinstance(error, DamagedGameError):
                    raise
                found = known
        return None if found is None or found.game.position.is_won else found


@cache
def live_games(store: Store) -> LiveGames:
    return LiveGames(store)


# Bringing a live game up to what other processes have done in it.


class OutsideWatcher:
    """One table's watch on its game. No move waits for it: a busy store is read next time."""

    def __init__(self, store: Store, recorder: Recorder) -> None:
        self.recorder = recorder
        self._store = store
        self._looked: tuple[int, list[str]] | None = None
        self._saves: int | None = None
        self.has_forked()

    def catch_up(self, thorough: bool = False) -> bool:
        """Whether that changed the game. Only `thorough` reads a store that looks unchanged."""
        queue, recorder = self._store.queue, self.recorder
        now = queue.outside.look(), queue.spool.names_of_others()
        if now == self._looked and not thorough:
            return False
        length = len(recorder.log)
        # Read first, because a change leaves the spool only once it is in the database.
        spooled = list(queue.spool.of_others().values())
        with suppress(StorageError):
            if stored := self._store.peek(self._later_actions, COMMIT_TIMEOUT * thorough):
                recorder.replay(stored)
            self._looked = now
        for update in spooled:
            if isinstance(update, LogUpdate) and self._comes_next(update):
                clock = update.standing.seconds, update.standing.earlier_seconds
                recorder.replay(LaterActions(list(update.actions), *clock))
        return len(recorder.log) > length

    def has_forked(self, thorough: bool = False) -> bool:
        """Whether the game has gone two ways since this was last asked."""
        before, token = self._saves, self.recorder.origin.token
        with suppress(StorageError):
            count = partial(reading.count_saves, token=token)
            self._saves = max(1, self._store.peek(count, COMMIT_TIMEOUT * thorough))
        return (self._saves or 1) > (before or self._saves or 1)

    def played_since(self) -> reading.GameRow | None:
        # While this process has a move on its way, the store's order is out of date.
        if not self._store.queue.has_waiting(lambda update: update.takes_turn):
            with suppress(StorageError):
                token = self.recorder.origin.token
                return self._store.peek(lambda db: reading.played_since(db, token), COMMIT_TIMEOUT)
        return None

    def _later_actions(self, db: sqlite3.Connection) -> LaterActions | None:
        recorder = self.recorder
        return reading.later_actions(db, recorder.origin.token, len(recorder.log), recorder.digest)

    def _comes_next(self, update: LogUpdate) -> bool:
        recorder = self.recorder
        return update[:3] == (recorder.origin, len(recorder.log), recorder.digest)
