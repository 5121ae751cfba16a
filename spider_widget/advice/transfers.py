"""What some moves come to: the cards that end on something else, whatever way they took."""

from collections.abc import Sequence
from functools import cache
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


class Landing(NamedTuple):
    """What one move does to its first card. Each card is known by its place at the start."""

    card: Place
    left: Place
    onto: Place


class Trace:
    """Follows each card through moves that show no card before the last, and have no deal."""

    def __init__(self, start: Position, moves: Sequence[Move] = ()) -> None:
        self.moves, self.positions = list[Move](), [start]
        self.landings = list[Landing]()
        self._piles = [
            [[Place(at, n) for n in range(len(c.cards))] for at, c in enumerate(start.columns)]
        ]
        self.steps, self.changed = cache(self._steps), cache(self._changed)
        for move in moves:
            self.add(move)

    def add(self, move: Move) -> None:
        self.positions.append(self.positions[-1].after(move))
        piles = [pile.copy() for pile in self._piles[-1]]
        source, target = piles[move.source], piles[move.target]
        lifted = source[-move.count :]
        del source[-move.count :]
        left, onto = _last(source, move.source), _last(target, move.target)
        target += lifted
        for pile, column in zip(piles, self.positions[-1].columns, strict=True):
            del pile[len(column.cards) :]
        self.moves.append(move)
        self.landings.append(Landing(lifted[0], left, onto))
        self._piles.append(piles)

    def move_for(self, landing: Landing) -> Move | None:
        """The legal move that would now put that card on that place, wherever the two lie."""
        piles = list(enumerate(self._piles[-1]))
        sources = ((at, pile) for at, pile in piles if landing.card in pile)
        targets = [at for at, pile in piles if _last(pile, at) == landing.onto]
        for source, pile in sources if targets else ():
            count = len(pile) - pile.index(landing.card)
            for move in self.positions[-1].legal_moves():
                if (move.source, move.target, move.count) == (source, targets[0], count):
                    return move
        return None

    def _steps(self, first: int, last: int) -> tuple[tuple[int, int], ...]:
        """The moves in the fewest parts that each come to one pile going to one place."""
        if first == last:
            return ()
        starts = [start for start in range(first, last) if self._is_one_transfer(start, last)]
        return min(((*self.steps(first, at), (at, last)) for at in starts), key=len)

    def _is_one_transfer(self, first: int, last: int) -> bool:
        is_set_inside = self.positions[first].done != self.positions[last - 1].done
        return not is_set_inside and len(self.changed(first, last)) == 1

    def _changed(self, first: int, last: int) -> dict[Place, int]:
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

    def changed_onto(self) -> dict[Place, Place]:
        """What each card that ends on something else ends on."""
        changed = self.changed(0, len(self.moves))
        return {card: self.landings[number].onto for card, number in changed.items()}

    def has_moved(self, card: Place) -> bool:
        return card not in self._piles[-1][card.column]

    def gone(self) -> list[Place]:
        """The cards that have left in finished sets."""
        left = {card for pile in self._piles[-1] for card in pile}
        return [card for pile in self._piles[0] for card in pile if card not in left]

    def is_used_later(self, column: int, after: int) -> bool:
        """Whether the card that then ends the column is built on, or moved, by a later move."""
        pile, run = self._piles[after][column], self.positions[after].columns[column].run
        ending = pile[len(pile) - run :]
        return any(card in ending or onto in ending for card, _, onto in self.landings[after:])


def rest_of(
    start: Position, plan: Sequence[Move], played: Sequence[Move]
) -> dict[int, Move] | None:
    """What is left of a plan without a deal, by place in it, after some of its moves in any order.

    It is None unless those moves are the plan's, and the rest still lead to the plan's own end.
    """
    whole, trace = Trace(start, plan), Trace(start, played)
    left = dict(enumerate(whole.landings))
    for card, _, onto in trace.landings:
        same = [at for at, landing in left.items() if (landing.card, landing.onto) == (card, onto)]
        if not same:
            return None
        del left[same[0]]
    for landing in left.values():
        if not (move := trace.move_for(landing)):
            return None
        trace.add(move)
    rest = dict(zip(left, trace.moves[len(played) :], strict=True))
    return rest if trace.positions[-1] == whole.positions[-1] else None


def _last(pile: list[Place], column: int) -> Place:
    return pile[-1] if pile else Place(column, -1)
