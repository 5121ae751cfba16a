"""What a game counts for: who made its moves, where it came from, and what was known of its deal.

The statistics, challenges, a class's results, My progress and `luck` all ask this one record.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from spider_widget.engine import TextEnum
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.unknown_cards import with_hidden_cards

FIRST_MOVE = 1  # the id of the first move's node


class Fact(TextEnum):
    """These words are stored, so their meanings must never change."""

    ASSISTED = "assisted"  # a script, the solver or the expert moved, or help was shown
    KNOWN = "known"  # the hidden cards, the solver's line or another's game had been seen
    REPLAYED = "replayed"  # the player had played another game on the deal
    PASTED = "pasted"  # it came with its moves
    FOLLOWED = "followed"  # its cards were entered as they came up
    INCOMPLETE = "incomplete"  # the moves no longer tell when each card was first seen
    UNORDERED = "unordered"  # nobody knows in which order its variations were played
    # The deal was picked for its level, so it is no fair shuffle.
    EASY = "picked easy"
    MEDIUM = "picked medium"
    HARD = "picked hard"


LEVELS = {"easy": Fact.EASY, "medium": Fact.MEDIUM, "hard": Fact.HARD}


def read_level(text: object) -> str:
    if not isinstance(text, str) or (level := text.strip().lower()) not in LEVELS:
        raise InvalidValueError(f"the level is one of {', '.join(LEVELS)}, not {quote(text)}")
    return level


@dataclass
class Provenance:
    """A fact holds from some move on, so what is learnt after a game does not change the game.

    `since` has the id of the first node that each fact holds for. Ids count up as moves are played.
    """

    since: dict[Fact, int] = field(default_factory=dict)

    def __contains__(self, fact: Fact) -> bool:
        return fact in self.since

    def add(self, fact: Fact, since: int) -> None:
        self.since[fact] = min(since, self.since.get(fact, since))

    @property
    def level(self) -> str | None:
        return next((level for level, fact in LEVELS.items() if fact in self.since), None)

    def is_helped(self, end: Node) -> bool:
        """Whether the line to this node had more help than hints and the player's own tries."""
        return self._holds(end, Fact.ASSISTED, Fact.KNOWN)

    def shows_skill(self, end: Node) -> bool:
        """Whether the line to this node is the player's own, on cards that were new to them."""
        return not self._holds(end, Fact.ASSISTED, Fact.KNOWN, Fact.REPLAYED, Fact.PASTED)

    def is_blind(self, node: Node) -> bool:
        """Whether the mover had seen no cards but those that this game's earlier moves showed."""
        return not self._holds(node, Fact.KNOWN, Fact.REPLAYED, Fact.INCOMPLETE)

    def among(self, nodes: Sequence[Node]) -> "Provenance":
        """The record of a game that has only these moves, played in this order."""
        return Provenance(
            {
                fact: FIRST_MOVE + sum(node.id < since for node in nodes)
                for fact, since in self.since.items()
            }
        )

    def _holds(self, node: Node, *facts: Fact) -> bool:
        return any(self.since[fact] <= node.id for fact in facts if fact in self.since)


def shows_cards(node: Node) -> bool:
    """Whether the move to this node turned or dealt a card."""
    before, after = node.parent.position if node.parent else node.position, node.position
    return after.hidden < before.hidden or len(after.stock) < len(before.stock)


class SolversMove(Move):
    """Equal to the plain move. It tells a game that it was chosen with the hidden cards in view."""

    __slots__ = ("solved",)
    solved: Position

    def __init__(self, move: Move, solved: Position) -> None:
        for name in Move.__slots__:
            object.__setattr__(self, name, getattr(move, name))
        object.__setattr__(self, "solved", solved)

    def knows(self, position: Position) -> bool:
        """A line that was found for cards made up at random knows nothing of the real ones."""
        has_secrets = bool(position.hidden or position.stock)
        return has_secrets and with_hidden_cards(position, self.solved) == position

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and str(self) == str(other)

    __hash__ = Move.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return SolversMove, (Move(self.source, self.target, self.count), self.solved)
