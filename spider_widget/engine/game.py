"""A game: a deal, its history, the hint cycle and the clock."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spider_widget.engine import Public, TextEnum
from spider_widget.engine.cards import Card
from spider_widget.engine.clock import Clock
from spider_widget.engine.deals import DEFAULT_SUITS, Deal
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError, quote
from spider_widget.engine.history import Action, History, recording
from spider_widget.engine.lock import LOCK
from spider_widget.engine.moves import DEAL, Move, Moves
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.progress.lines import GLANCE_LIMIT, Loss, loss, needs_search
from spider_widget.engine.provenance import LEVELS, Fact, Provenance, SolversMove, read_level
from spider_widget.engine.unknown_cards import (
    Names,
    cards_by_id,
    check_turns_no_unknown,
    write_names,
)

if TYPE_CHECKING:
    from spider_widget.advice.hints import Hint
    from spider_widget.formats.shows import Shows

START_SCORE = 500
SET_SCORE = 100
NO_HELP = "this game is played with no undo and no help"

Listener = Callable[[Sequence[Action]], object]


class Status(TextEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def score_of(position: Position, moves: int) -> int:
    return START_SCORE - moves + SET_SCORE * len(position.done)


def _status(position: Position, lost: Loss | None) -> Status:
    return Status.WON if position.is_won else Status.LOST if lost else Status.PLAYING


class Game(Public):
    """`Game(suits=2)`, `Game("A7K3Q", suits=2)`, `Game("A7K3Q-2")` or `Game(position)`.

    With `undo=False` no move can be taken back, and there are no hints.
    Any thread may call it.
    """

    _internal = """apply clock find_hints hint_place history is_timed known_loss known_status lock
        origin play_by_hand provenance record shown_hint"""

    def __init__(
        self,
        start: str | Position | Deal | None = None,
        suits: int | None = None,
        *,
        undo: bool = True,
    ):
        if undo not in (True, False):
            raise InvalidValueError(f"undo is True or False, not {quote(undo)}")
        if start is None:
            start = Deal.random(DEFAULT_SUITS if suits is None else suits)
        elif isinstance(start, str):
            from spider_widget.formats.deal_codes import read_deal

            start = read_deal(start, suits)
        elif not isinstance(start, Position | Deal):
            raise InvalidValueError(
                f"a game starts from a deal code or a Position, not {quote(start)}; "
                "for a PySolFC number use Game.from_pysol"
            )
        if suits not in (None, start.suits):
            raise InvalidValueError(f"the position has {start.suits} suits, not {quote(suits)}")
        self._deal = start if isinstance(start, Deal) else None
        self.history = History(start.position() if isinstance(start, Deal) else start)
        self.history.no_undo = not undo
        self.clock = Clock()
        self.lock = LOCK
        self.shown_hint: Hint | None = None
        self._hints: list[Hint] | None = None
        self._judged: tuple[Node, Loss | None] | None = None
        self._listeners: list[Listener] = []
        self._since_restart: set[Node] = set()  # the nodes reached since the last restart
        self._finished = False  # looking back through a won game takes no time

    @classmethod
    def from_pysol(cls, number: int, suits: int = 4, *, undo: bool = True) -> "Game":
        return cls(Deal.from_pysol(number, suits), undo=undo)

    @classmethod
    def pick(
        cls, level: str, suits: int = 4, seed: int | str | None = None, *, undo: bool = True
    ) -> "Game":
        """A game on an "easy", "medium" or "hard" deal that can be won. It has an ordinary code."""
        from spider_widget.analysis.grading import pick

        level = read_level(level)
        game = cls(pick(level, suits, seed), undo=undo)
        game.record(LEVELS[level])
        return game

    @staticmethod
    def from_text(text: str | bytes) -> "Game":
        from spider_widget.formats.games import read_game

        return read_game(text)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game":
        from spider_widget.formats.text import load_file

        return load_file(path, Game.from_text)

    def to_text(self) -> str:
        from spider_widget.formats.games import write_game

        with self.lock:
            return write_game(self)

    def to_html(self) -> str:
        """A web page, whole in itself, on which to step through the moves and read the notes."""
        from spider_widget.drawing.viewer import game_page

        return game_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        from spider_widget.formats.text import write_file

        write_file(path, self.to_text())

    @property
    def origin(self) -> Deal | Position:
        """The deal, or else the position, that it began from."""
        return self._deal or self.start

    @property
    def code(self) -> str | None:
        """The deal's name, such as `A7K3Q-2`; None for a game set up from a position."""
        return str(self._deal) if self._deal else None

    @property
    def suits(self) -> int:
        return self.start.suits

    @property
    def level(self) -> str | None:
        """What the deal was picked as: "easy", "medium" or "hard". None for any other game."""
        return self.provenance.level

    @property
    def start(self) -> Position:
        return self.history.root.position

    @property
    def node(self) -> Node:
        """Where the game stands in its tree of moves."""
        return self.history.cursor

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the present position."""
        return [node.move for node in self.node.path() if node.move]

    @property
    def score(self) -> int:
        node = self.node
        return score_of(node.position, node.depth)

    @property
    def seconds(self) -> float:
        return self.clock.seconds

    @property
    def is_timed(self) -> bool:
        """Whether the clock should run while somebody is looking."""
        begun = self.clock.running or self.clock.seconds > 0
        return begun and not self._finished and not self.position.is_won

    @property
    def assisted(self) -> bool:
        """Whether a script, the solver or the expert moved, or the deal had been given away."""
        since, next_id = self.provenance.since, self.history.next_id
        return Fact.ASSISTED in since or since.get(Fact.KNOWN, next_id) < next_id

    @property
    def provenance(self) -> Provenance:
        return self.history.provenance

    @property
    def no_undo(self) -> bool:
        """Whether it is being played with no undo and no help."""
        return self.history.no_undo

    @property
    def status(self) -> Status:
        position = self.position
        return _status(position, loss(position))

    @property
    def loss(self) -> Loss | None:
        """Why the game is lost (`.rule`, `.reason`), or None."""
        return loss(self.position)

    @property
    def known_status(self) -> Status:
        return _status(self.position, self.known_loss)

    @property
    def known_loss(self) -> Loss | None:
        """The loss as far as it is known without a search, for listeners, which hold the lock.

        If a search is needed, it runs once the lock is free, and listeners are then called again.
        """
        with self.lock:
            node = self.node
            if self._judged is None or self._judged[0] is not node:
                self._judged = node, loss(node.position, GLANCE_LIMIT)
                if needs_search(node.position):
                    self.lock.when_free(lambda: self._judge(node))
            return self._judged[1]

    def play(self, moves: Moves, *, variation: bool = False, shows: "Shows | None" = None) -> None:
        """Play all of the moves or none. With `variation`, the present main line stays so.

        `shows` names the cards that come up, as in "7H", in a game whose cards are unknown.
        """
        from spider_widget.formats.move_text import follow
        from spider_widget.formats.shows import follow_showing

        with self.lock:
            if shows is None:
                self._play(list(follow(self.position, moves)), variation, assisted=True)
            else:
                line, names = follow_showing(self.history, moves, shows)
                self._play(line, variation, assisted=True, names=names)

    def play_by_hand(self, move: Move, *, variation: bool = False) -> None:
        """For tables: a person's own move, which does not mark the game as assisted."""
        with self.lock:
            self._play([(move, self.position.after(move))], variation, assisted=False)

    def deal(self, *, shows: "Shows | None" = None) -> None:
        with self.lock:
            line = [(DEAL, self.position.after(DEAL))]
            if shows is None:
                self._play(line, variation=False, assisted=True)
            else:
                self.play(DEAL, shows=shows)

    def correct(self, **cards: Card | str) -> list[Move]:
        """Mend wrong entries, as in `correct(c5="8H")`. Returns the moves that no longer stand."""
        from spider_widget.formats.shows import read_corrections

        with self.lock:
            names, before = read_corrections(self.history, cards), dict(self.history.nodes)
            self.apply([Action("correct", 0, write_names(names))])
            gone = (node for id, node in before.items() if id not in self.history.nodes)
            return [node.move for node in gone if node.move]

    def undo(self) -> Move | None:
        """The move taken back, or None at the start."""
        with self.lock:
            node = self.node
            if node.parent:
                self.go_to(node.parent)
            return node.move

    def redo(self) -> Move | None:
        """The move played again, or None if there is none."""
        with self.lock:
            node = self.node.redo
            if node:
                self.go_to(node)
            return node.move if node else None

    def restart(self) -> None:
        """Back to the start, with the clock at zero. The moves stay in the history."""
        with self.lock:
            self._check_may_go_to(self.history.root)
            self.clock.reset()
            self._since_restart, self._finished = set(), False
            self.apply([Action("goto", 0)])

    def go_to(self, node: Node) -> None:
        with self.lock:
            action = Action("goto", self._id_of(node))
            self._check_may_go_to(node)
            self._since_restart.add(self.node)
            # Jumping ahead in a line from before a restart brings back the time that it took.
            if node.parent and node is not self.node.parent and node not in self._since_restart:
                self.clock.restore()
            self._finished |= self.position.is_won
            if not self._finished and (node.parent or self.is_timed):
                self._run_clock(node.position)
            self.apply([action])

    def comment(self, text: str, node: Node | None = None) -> None:
        """Set the comment on a position, by default the present one; empty text removes it."""
        self._edit("comment", node, text)

    def bookmark(self, name: str, node: Node | None = None) -> None:
        """Name a position, by default the present one; an empty name removes the bookmark."""
        self._edit("bookmark", node, name)

    def promote(self, node: Node | None = None) -> None:
        """Make the line to the node, by default the present one, the main line."""
        self._edit("promote", node)

    def delete(self, node: Node | None = None) -> None:
        """Remove a move, by default the last one played, with all that follows it."""
        with self.lock:
            if node is None or node in self.node.path():
                self._check_may_go_to(self.history.root)
            self._edit("delete", node)

    def allow_undo(self) -> None:
        """Make a game with no undo an ordinary one. Unless it is won, that is giving it up."""
        with self.lock:
            if self.no_undo:
                self.apply([Action("allow-undo" if self.position.is_won else "give-up")])

    def record(self, *facts: Fact) -> None:
        """Record facts about the game. They hold for the moves that have not been played yet."""
        with self.lock:
            self.apply(recording(fact) for fact in facts if fact not in self.provenance)

    def hint(self) -> "Hint | None":
        """The next hint of the cycle, or None if there is nothing to suggest."""
        if self.no_undo:
            raise IllegalMoveError(NO_HELP)
        while True:
            with self.lock:
                if (cycle := self._hints) is not None:
                    place = cycle.index(self.shown_hint) + 1 if self.shown_hint in cycle else 0
                    self.shown_hint = shown = cycle[place % len(cycle)] if cycle else None
                    self._notify([])
                    return shown
            self.find_hints()

    def find_hints(self) -> "list[Hint]":
        """The cycle, which `hint` then has ready. The search does not take the lock."""
        from spider_widget.advice.hints import hints

        with self.lock:
            node, visited = self.node, self._since_last_progress()
        cycle = hints(node.position, visited)
        with self.lock:
            if self.node is node and self._hints is None:
                self._hints = cycle
                self._judged = None  # hints search further, and may have proved a loss
        return cycle

    def hint_place(self) -> tuple[int, int]:
        """Which hint of how many is being shown, counting from 1."""
        cycle = self._hints or []
        return cycle.index(self.shown_hint) + 1 if self.shown_hint else 0, len(cycle)

    def apply(self, actions: Iterable[Action]) -> None:
        """Replay recorded actions, leaving the clock alone. Stops at the first that is wrong."""
        with self.lock:
            before, applied = self.node, []
            try:
                for action in actions:
                    self.history.apply(action)
                    applied.append(action)
            finally:
                self._changed(before, applied)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call the listener, under the lock, after each change. Returns the way to stop that."""
        self._listeners.append(listener)

        def unsubscribe() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        return unsubscribe

    def _judge(self, node: Node) -> None:
        if self.node is node and (found := loss(node.position)):
            with self.lock:
                if self.node is node:
                    self._judged = node, found
                    self._notify([])

    def _play(
        self,
        line: list[tuple[Move, Position]],
        variation: bool,
        assisted: bool,
        names: Names | None = None,
    ) -> None:
        """With `names`, the line has been checked for unknown cards already."""
        position = self.position
        for move, reached in () if names else line:
            check_turns_no_unknown(position, move, reached)
            position = reached
        if not line:
            return
        before = self.node
        actions = []
        if names:
            cards = cards_by_id(self.start)
            kind = "correct" if any(cards[id] for id in names) else "name"
            actions.append(Action(kind, 0, write_names(names)))
            self.history.apply(actions[-1])
        for move, reached in line:
            knows = isinstance(move, SolversMove) and move.knows(self.position)
            for fact in [Fact.ASSISTED] * assisted + [Fact.KNOWN] * knows:
                if fact not in self.provenance:
                    actions.append(recording(fact))
                    self.history.apply(actions[-1])
            actions.append(Action("branch" if variation else "play", self.node.id, str(move)))
            self.history.apply(actions[-1], reached)
            self._since_restart.add(self.node)
        self._finished = False
        self._run_clock(self.position)
        self._changed(before, actions)

    def _edit(self, kind: str, node: Node | None, text: str = "") -> None:
        with self.lock:
            self.apply([Action(kind, self._id_of(self.node if node is None else node), text)])

    def _check_may_go_to(self, node: Node) -> None:
        if self.no_undo and node is not self.node:
            raise IllegalMoveError(NO_HELP)

    def _id_of(self, node: Node) -> int:
        if not isinstance(node, Node) or self.history.nodes.get(node.id) is not node:
            raise InvalidValueError(f"{quote(node)} is not a node of this game")
        return node.id

    def _run_clock(self, reached: Position) -> None:
        if reached.is_won:
            self.clock.pause()
        else:
            self.clock.start()

    def _changed(self, before: Node, actions: list[Action]) -> None:
        kinds = {action.kind for action in actions}
        if self.node is not before or kinds & {"goto", "correct"}:
            self._hints = self.shown_hint = None
        if "correct" in kinds:
            self._judged = None
        if actions:
            self._notify(actions)

    def _notify(self, actions: list[Action]) -> None:
        for listener in list(self._listeners):
            listener(actions)

    def _since_last_progress(self) -> set[Position]:
        """Only with the stock gone can hints need to know where the game has been."""
        visited, node = set[Position](), self.node.parent
        now = self.position.hidden, self.position.done, ()
        while node and (node.position.hidden, node.position.done, node.position.stock) == now:
            visited.add(node.position.masked())
            node = node.parent
        return visited

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy is made from the text form: locks cannot be copied, and trees are too deep.
        return Game.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        name = self.code or f"from a {self.suits}-suit position"
        standing = f"{self.status}, {self.node.depth} moves, score {self.score}"
        return f"<Game {name}{', no undo' * self.no_undo}: {standing}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg()
