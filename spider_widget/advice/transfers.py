"""What some moves come to: the cards that end on something else, whatever way they took."""

from collections.abc import Sequence
from typing import NamedTuple

from spider_widget.engine.cards import Card, continues_run
from spider_widget.engine.column import Cards
from spider_widget.engine.marks import Place
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


class Transfer(NamedTuple):
    """`start` and `end` are where its first card, and the card that this ends on, lie before."""

    cards: Cards
    start: Place
    end: Place
    target: int  # the column that it ends in
    onto: Card | None  # None for a gap

    @property
    def source(self) -> int:
        return self.start.column

    @property
    def is_in_suit(self) -> bool:
        return self.onto is not None and continues_run(self.cards[0], self.onto)


class Trace:
    """Follows each card through moves that show no card before the last, and have no deal."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.moves, self.positions = moves, [start]
        # A card is known by its place at the start.
        piles = [[Place(at, n) for n in range(len(c.cards))] for at, c in enumerate(start.columns)]
        self._piles = [[pile.copy() for pile in piles]]
        self.landings: list[
            tuple[Place, Place, Place]
        ] = []  # the card, what it left, what it is on
        for move in moves:
            source, target = piles[move.source], piles[move.target]
            lifted = source[-move.count :]
            del source[-move.count :]
            left, onto = _last(source, move.source), _last(target, move.target)
            self.landings.append((lifted[0], left, onto))
            target += lifted
            self.positions.append(self.positions[-1].after(move))
            for pile, column in zip(piles, self.positions[-1].columns, strict=True):
                del pile[len(column.cards) :]
            self._piles.append([pile.copy() for pile in piles])

    def changed(self, first: int, last: int) -> dict[Place, int]:
        """The cards that moves `first` up to `last` leave on something else, each with the move
        that put it there, in the order of those moves.
        """
        was_on: dict[Place, Place] = {}
        settled: dict[Place, int] = {}
        for number in range(first, last):
            card, left, onto = self.landings[number]
            settled.pop(card, None)
            if was_on.setdefault(card, left) != onto:
                settled[card] = number
        return settled

    def transfers(self, first: int, last: int) -> list[Transfer]:
        changed, columns = self.changed(first, last), self.positions[first].columns
        places = {
            card: Place(at, index)
            for at, pile in enumerate(self._piles[first])
            for index, card in enumerate(pile)
        }
        found = []
        for card, number in changed.items():
            source, index = places[card]
            pile, onto = self._piles[first][source], self.landings[number][2]
            stop = next((n for n in range(index + 1, len(pile)) if pile[n] in changed), len(pile))
            end = places.get(onto, onto)
            below = columns[end.column].cards[end.index] if onto in places else None
            ends_in = (at for at, pile in enumerate(self._piles[last]) if card in pile)
            target = next(ends_in, self.moves[last - 1].target)
            cards = columns[source].cards[index:stop]
            found.append(Transfer(cards, places[card], end, target, below))
        return found

    def is_used_later(self, column: int, after: int) -> bool:
        """Whether the card that then ends the column is built on, or moved, by a later move."""
        pile, run = self._piles[after][column], self.positions[after].columns[column].run
        ending = pile[len(pile) - run :]
        return any(card in ending or onto in ending for card, _, onto in self.landings[after:])


def _last(pile: list[Place], column: int) -> Place:
    return pile[-1] if pile else Place(column, -1)
