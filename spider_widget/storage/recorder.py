"""Keeping a live game in the store."""

import os
import time
from collections.abc import Callable, Sequence
from itertools import pairwise

from spider_widget.engine.game import Game
from spider_widget.engine.history import NOTES, Action, Node, recording
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, LEVELS, Fact
from spider_widget.storage.changes import LogUpdate, Origin, Standing, digests
from spider_widget.storage.reading import Saved, Sequel
from spider_widget.storage.store import Store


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
    def resume(store: Store, saved: Saved) -> "Recorder":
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

    def replay(self, sequel: Sequel) -> None:
        """Take over what another process has stored."""
        if sequel.actions or sequel.seconds > self.game.seconds:
            self.game.clock.set(sequel.seconds, sequel.earlier_seconds)
            self._stored_seconds = sequel.seconds
        self._replaying = True
        try:
            self.game.apply(sequel.actions)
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
        """A search may show that only after the move has been stored."""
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
