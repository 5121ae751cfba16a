"""A game: a deal, its history, the hint cycle and the clock."""

from __future__ import annotations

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
    """One game of Spider, with its moves, variations, comments, hints and clock.

    A game needs no widget, and any thread may call it. It can be pickled and copied. To see it, end
    a notebook cell with it for a picture, or with `SpiderWidget(game)` for a table.

    Args:
        start: A deal code such as "A7K3Q-2" or "pysol-14934", or a `Position`. By default the cards
            are shuffled.
        suits: 1, 2 or 4, for a shuffle or a code that does not say. By default it is 1, or 4 for a
            PySolFC game.
        undo: With False, going back or asking for a hint raises `IllegalMoveError`.

    Example:
        >>> game = Game("A7K3Q", suits=2)
        >>> game.play("fh deal")
        >>> game
        <Game A7K3Q-2: playing, 2 moves, score 498>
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
    def from_pysol(cls, number: int, suits: int = 4, *, undo: bool = True) -> Game:
        """Return a game on the deal that PySolFC gives this number.

        Args:
            number: The game number, from 1 up to 20 digits.
            suits: 1, 2 or 4.
            undo: False makes it a game with no undo and no hints.

        Example:
            >>> Game.from_pysol(14934).code
            'pysol-14934-4'
        """
        return cls(Deal.from_pysol(number, suits), undo=undo)

    @classmethod
    def pick(
        cls, level: str, suits: int = 4, seed: int | str | None = None, *, undo: bool = True
    ) -> Game:
        """Return a game on a deal of the chosen level, which is known to be winnable.

        Args:
            level: "easy", "medium" or "hard".
            suits: 1, 2 or 4.
            seed: The same seed picks the same deal on this computer. Another computer or version
                may pick another, so pass on the game's `code` and not the seed.
            undo: False makes it a game with no undo and no hints.

        Example:
            >>> Game.pick("easy", suits=2, seed=1).level
            'easy'
        """
        from spider_widget.analysis.grading import pick

        level = read_level(level)
        game = cls(pick(level, suits, seed), undo=undo)
        game.record(LEVELS[level])
        return game

    @staticmethod
    def from_text(text: str | bytes) -> Game:
        r"""Return the game that a text describes.

        Args:
            text: What `Game.to_text` writes, or just a deal code or a position followed by moves.
                The forms of some other programs are read too.

        Example:
            >>> Game.from_text("A7K3Q-2\nfh deal")
            <Game A7K3Q-2: playing, 2 moves, score 498>
        """
        from spider_widget.formats.games import read_game

        return read_game(text)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Game:
        """Return the game in a file, with its variations and comments.

        Args:
            path: A file that `Game.save` wrote, or any that `Game.from_text` can read.

        Example:
            >>> Game("A7K3Q-2").save("game.txt")
            >>> Game.load("game.txt").code
            'A7K3Q-2'
        """
        from spider_widget.formats.text import load_file

        return load_file(path, Game.from_text)

    def to_text(self) -> str:
        r"""Return the whole game as text, which `Game.from_text` reads back.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh deal")
            >>> game.to_text().splitlines()[-1]
            '1. fh1 2. deal'
        """
        from spider_widget.formats.games import write_game

        with self.lock:
            return write_game(self)

    def to_html(self) -> str:
        """Return a web page on which to step through the moves and read the comments.

        The page needs no other file and no network. It leaves out the cards that stayed hidden.

        Example:
            >>> from pathlib import Path
            >>> _ = Path("game.html").write_text(Game("A7K3Q-2").to_html())
        """
        from spider_widget.drawing.viewer import game_page

        return game_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a text file, which `Game.load` reads back.

        Args:
            path: The file. An existing one is replaced only once the new one is whole.

        Example:
            >>> Game("A7K3Q-2").save("game.txt")
        """
        from spider_widget.formats.text import write_file

        write_file(path, self.to_text())

    @property
    def origin(self) -> Deal | Position:
        """The deal, or else the position, that it began from."""
        return self._deal or self.start

    @property
    def code(self) -> str | None:
        """The deal code, such as "A7K3Q-2", or None for a game that began from a position."""
        return str(self._deal) if self._deal else None

    @property
    def suits(self) -> int:
        """The number of suits, which is 1, 2 or 4."""
        return self.start.suits

    @property
    def level(self) -> str | None:
        """The level at which the deal was picked, such as "easy", or None if it was not."""
        return self.provenance.level

    @property
    def start(self) -> Position:
        """The `Position` before the first move."""
        return self.history.root.position

    @property
    def node(self) -> Node:
        """The `Node` at which the game stands in its tree of moves."""
        return self.history.cursor

    @property
    def position(self) -> Position:
        """The present `Position`, with its hidden cards."""
        return self.node.position

    @property
    def moves(self) -> list[Move]:
        """The list of moves from the start to the present position."""
        return [node.move for node in self.node.path() if node.move]

    @property
    def score(self) -> int:
        """The score, which is 500, less 1 for each move, plus 100 for each finished set."""
        node = self.node
        return score_of(node.position, node.depth)

    @property
    def seconds(self) -> float:
        """The time on the game's clock, which runs from the first move to the win."""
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
        """Whether the game is being played with no undo and no help."""
        return self.history.no_undo

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "lost". A game is called lost only once that is proved."""
        position = self.position
        return _status(position, loss(position))

    @property
    def loss(self) -> Loss | None:
        """The `Loss` that says why the game is lost, or None if it is not."""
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

    def play(self, moves: Moves, *, variation: bool = False, shows: Shows | None = None) -> None:
        """Play moves. If any of them is illegal, none is played and `IllegalMoveError` says why.

        Args:
            moves: A `Move`, a text or a list of either. "fh" moves from column f to column h, "fh2"
                moves two cards, and "deal" deals.
            variation: With True, the moves become a variation. Otherwise they become the main line,
                and any old line stays as a variation.
            shows: The cards that come up, as in "7H", in a game whose hidden cards are unknown. A
                deal shows ten, from a to j, and cards that a finished set uncovers follow the
                others. With one or two suits, use spades and hearts. Playing a move again with
                other cards corrects them. If the game's cards were all given, these must match.

        Example:
            >>> game = Game("A7K3Q-2")
            >>> game.play("fh deal")
            >>> print(*game.moves)
            fh1 deal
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

    def deal(self, *, shows: Shows | None = None) -> None:
        """Deal the next row from the stock.

        Args:
            shows: The ten cards that come, from a to j, in a game whose stock is unknown.

        Example:
            >>> game = Game("A7K3Q-2")
            >>> game.deal()
            >>> len(game.position.stock)
            4
        """
        with self.lock:
            line = [(DEAL, self.position.after(DEAL))]
            if shows is None:
                self._play(line, variation=False, assisted=True)
            else:
                self.play(DEAL, shows=shows)

    def correct(self, **cards: Card | str) -> list[Move]:
        """Change face-up cards that were entered wrongly in a game followed card by card.

        A move stands if it is still legal and takes the same cards to the same card.

        Args:
            **cards: The right card for each place. `c5="8H"` names the fifth card of column c,
                counted from the buried one, and `c="8H"` its last. Name two if they were mixed up.

        Returns:
            The moves that no longer stand. They are taken out, and listed in a comment.

        Example:
            >>> game = Game(Game("A7K3Q-2").start.masked())
            >>> game.play("fh", shows="4S")
            >>> game.correct(f="4H")
            []
        """
        from spider_widget.formats.shows import read_corrections

        with self.lock:
            names, before = read_corrections(self.history, cards), dict(self.history.nodes)
            self.apply([Action("correct", 0, write_names(names))])
            gone = (node for id, node in before.items() if id not in self.history.nodes)
            return [node.move for node in gone if node.move]

    def undo(self) -> Move | None:
        r"""Take back the last move, and return it. At the start, return None.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh deal")
            >>> print(game.undo())
            deal
        """
        with self.lock:
            node = self.node
            if node.parent:
                self.go_to(node.parent)
            return node.move

    def redo(self) -> Move | None:
        r"""Play again the move that was last taken back here, and return it, or else None.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh deal")
            >>> game.undo() == game.redo()
            True
        """
        with self.lock:
            node = self.node.redo
            if node:
                self.go_to(node)
            return node.move if node else None

    def restart(self) -> None:
        r"""Go back to the start, and set the clock to zero. The moves can still be redone.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh deal")
            >>> game.restart()
            >>> game.moves
            []
        """
        with self.lock:
            self._check_may_go_to(self.history.root)
            self.clock.reset()
            self._since_restart, self._finished = set(), False
            self.apply([Action("goto", 0)])

    def go_to(self, node: Node) -> None:
        r"""Go to any place in the tree of moves.

        Args:
            node: A `Node` of this game, such as an earlier value of `game.node`.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh deal")
            >>> game.go_to(game.node.parent)
            >>> print(*game.moves)
            fh1
        """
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
        """Write a comment on a position, in place of any that it had.

        Args:
            text: The comment. Empty text removes it.
            node: The place to comment on. By default it is the present one.

        Example:
            >>> game = Game("A7K3Q-2")
            >>> game.comment("Only one card can be turned.")
            >>> game.node.comment
            'Only one card can be turned.'
        """
        self._edit("comment", node, text)

    def bookmark(self, name: str, node: Node | None = None) -> None:
        """Give a position a name, under which the study board lists it.

        Args:
            name: The name. Empty text removes the bookmark.
            node: The place to name. By default it is the present one.

        Example:
            >>> game = Game("A7K3Q-2")
            >>> game.bookmark("Opening")
            >>> game.node.bookmark
            'Opening'
        """
        self._edit("bookmark", node, name)

    def promote(self, node: Node | None = None) -> None:
        r"""Make a variation the main line.

        Args:
            node: A place in the variation. By default it is the present one.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh (deal @here)")
            >>> game.promote()
            >>> [str(child.move) for child in game.node.parent.children]
            ['deal', 'fh1']
        """
        self._edit("promote", node)

    def delete(self, node: Node | None = None) -> None:
        r"""Remove a move, with all that follows it.

        Args:
            node: The place that the move leads to. By default it is the present one.

        Example:
            >>> game = Game.from_text("A7K3Q-2\nfh deal")
            >>> game.delete()
            >>> print(*game.moves, game.redo())
            fh1 None
        """
        with self.lock:
            if node is None or node in self.node.path():
                self._check_may_go_to(self.history.root)
            self._edit("delete", node)

    def allow_undo(self) -> None:
        """Make a game with no undo an ordinary one. Unless it is won, that gives it up.

        Example:
            >>> game = Game("A7K3Q-2", undo=False)
            >>> game.allow_undo()
            >>> game.no_undo
            False
        """
        with self.lock:
            if self.no_undo:
                self.apply([Action("allow-undo" if self.position.is_won else "give-up")])

    def record(self, *facts: Fact) -> None:
        """Record facts about the game. They hold for the moves that have not been played yet."""
        with self.lock:
            self.apply(recording(fact) for fact in facts if fact not in self.provenance)

    def hint(self) -> Hint | None:
        """Return a `Hint`, or None if there is nothing to suggest.

        Each call gives the next hint for this position, and the first follows the last. Hints use
        only the visible cards. For stronger advice, call `players.expert`.

        Example:
            >>> hint = Game("A7K3Q-2").hint()
            >>> print(hint.move, hint.kind)
            fh1 Uncover a card
        """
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

    def find_hints(self) -> list[Hint]:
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
        """Call a function after each change to the game, which includes a comment or a hint.

        Args:
            listener: A function of one argument. That argument is for the table's own use, so read
                what you need from the game. It runs under the lock that all games share, so keep it
                short, and never wait in it for another thread. What it raises reaches whoever made
                the change.

        Returns:
            A function that ends the subscription.

        Example:
            >>> game = Game("A7K3Q-2")
            >>> stop = game.subscribe(lambda _: print(game.score))
            >>> game.deal()
            499
            >>> stop()
        """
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
        moves = self.node.depth
        standing = f"{self.status}, {moves} move{'s' * (moves != 1)}, score {self.score}"
        return f"<Game {name}{', no undo' * self.no_undo}: {standing}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg()
