"""A quick proof that, without a deal, no card can be turned and no set completed.

It plays a looser game, which allows all that the real one does and has far fewer positions. A
*ladder* is face-up cards descending by one, in any suits. Only the last ladder of each column is in
play. A card in play stays where it is until it could move once. From then on it is *loose*: it lies
wherever suits best, provided that the cards of the next rank and the empty columns have room for
all the loose cards. So all that is left to search is the order in which ladders are lifted.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from spider_widget.engine.cards import DECK_SIZE, KING
from spider_widget.engine.moves import COLUMNS
from spider_widget.engine.progress.piles import Pile

_EVERY_TENTH_BIT = sum(1 << index * COLUMNS for index in range(DECK_SIZE + 1))

# What a card rests on.
_NEXT_RANK, _TABLE, _MISFIT, _UNKNOWN = range(4)
# A card's cost is the number of gaps, 0 or 1, that it takes to uncover its run; or one of these.
_RUNS_TO_ACE, _BLOCKED = -1, 99


class _Card(NamedTuple):
    rank: int
    value: int
    bit: int
    column: int
    rests_on: int
    cover: int  # the bit of the next card in its ladder, or 0
    covered_in_suit: bool


class _Table:
    """A position of the looser game."""

    __slots__ = ("floors", "lifted", "loose", "piles", "room")

    def __init__(self, piles: list[Pile], floors: int) -> None:
        self.piles = piles
        self.floors = floors  # columns that are empty but for loose cards
        self.lifted = (0,) * len(piles)
        self.loose = 0
        self.room = [0] * (KING + 1)  # by rank: how many more cards the next rank can carry

    def after_lifting(self, head: _Card) -> "_Table":
        table, place = _Table(self.piles, self.floors), head.column
        count = self.lifted[place] + 1
        table.lifted = (*self.lifted[:place], count, *self.lifted[place + 1 :])
        table.loose = self.loose | head.bit
        table.room = self.room.copy()
        table.room[head.rank] -= 1
        table.room[_ladders(self.piles[place], place)[count][0].rank - 1] += 1
        return table

    def ladders_under(self, head: _Card) -> int:
        return len(_ladders(self.piles[head.column], head.column)) - self.lifted[head.column]

    def shape(self) -> tuple[object, ...]:
        """The same for tables that differ only in where their loose cards came from."""
        pieces: list[Pile] = []
        for place, pile in enumerate(self.piles):
            pieces += _pieces(pile, self.loose >> place & _EVERY_TENTH_BIT)
        return self.floors, *sorted(piece for piece in pieces if piece != b"\xff")

    def loosen(self) -> list[_Card] | None:
        """Mark as loose each card that can move and come back. Returns the cards that can move only
        for good, or None if a card can be turned or a set completed.
        """
        cards: list[_Card] = []
        for place, pile in enumerate(self.piles):
            for ladder in _ladders(pile, place)[: self.lifted[place] + 1]:
                cards += ladder
        cards.sort(key=itemgetter(0))
        while True:
            floors = self.floors
            heads = self._sweep(cards)
            if heads is None or self.floors == floors:
                return heads

    def _sweep(self, cards: list[_Card]) -> list[_Card] | None:
        """From Aces up, because only lower cards can be in a card's way."""
        room, loose, heads = self.room, self.loose, []
        gaps = self.floors + sum(places for places in room if places < 0)
        costs: dict[int, int] = {}
        loose_costs = [_BLOCKED] * 64
        for card in cards:
            rank, value, bit, _, rests_on, cover, covered_in_suit = card
            if cover and not loose & cover:
                cost = costs[cover] if covered_in_suit else _BLOCKED
            elif rank == 1:
                cost = _RUNS_TO_ACE
            else:
                cost = min(loose_costs[value - 1], room[rank - 1] <= 0)
            if cost == _RUNS_TO_ACE and rank == KING:
                return None
            costs[bit] = cost
            if not loose & bit:
                if (cost if cost > 0 else 0) + (room[rank] <= 0) > gaps:
                    continue
                if rests_on == _UNKNOWN:
                    return None
                if rests_on == _MISFIT:
                    heads.append(card)
                    continue
                loose |= bit
                if rests_on == _TABLE:
                    room[rank] -= 1
                    self.floors += 1
                    break
            if cost < loose_costs[value]:
                loose_costs[value] = cost
        self.loose = loose
        return heads


class DeadEnds:
    """Remembers its verdicts, since many real positions are one in the looser game."""

    def __init__(self, limit: int) -> None:
        self.work = 0
        self.limit = limit
        self._verdicts: dict[object, bool] = {}

    def proves(self, piles: Sequence[Pile]) -> bool:
        """True is a proof; False says nothing."""
        in_play = [pile for pile in piles if pile and pile[-1]]
        start = _Table(in_play, floors=piles.count(b""))
        for pile in in_play:
            start.room[(pile[-1] & 15) - 1] += 1
        return self._is_dead(start, {})

    def _is_dead(self, table: _Table, refuted: dict[tuple[int, ...], list[int]]) -> bool:
        looser = refuted.setdefault(table.lifted, [])
        if any(not table.loose & ~loose for loose in looser):
            return True
        self.work += 1
        heads = table.loosen()
        if heads is None or self.work > self.limit:
            return False
        if heads:
            shape = table.shape()
            if shape not in self._verdicts:
                heads.sort(key=table.ladders_under)
                self._verdicts[shape] = all(
                    self._is_dead(table.after_lifting(head), refuted) for head in heads
                )
            if not self._verdicts[shape]:
                return False
        looser.append(table.loose)
        return True


@lru_cache(maxsize=4096)
def _pieces(pile: Pile, loose: int) -> tuple[Pile, ...]:
    """The pile cut under each loose card. The part that stays in place begins with 0xff."""
    cuts = [index for index in range(len(pile)) if loose >> index * COLUMNS & 1]
    fixed, *rest = (pile[a:b] for a, b in pairwise([0, *cuts, len(pile)]))
    return b"\xff" + fixed, *rest


@lru_cache(maxsize=4096)
def _ladders(pile: Pile, column: int) -> tuple[tuple[_Card, ...], ...]:
    """Both the ladders and their cards are in order from the exposed end."""
    ladders: list[list[_Card]] = [[]]
    for index in range(len(pile) - 1, -1, -1):
        if not (value := pile[index]):
            break
        rank, ladder = value & 15, ladders[-1]
        if not index:
            rests_on = _TABLE
        elif not pile[index - 1]:
            rests_on = _UNKNOWN
        else:
            rests_on = _NEXT_RANK if pile[index - 1] & 15 == rank + 1 else _MISFIT
        cover = ladder[-1].bit if ladder else 0
        in_suit = bool(ladder) and ladder[-1].value + 1 == value
        bit = 1 << (index * COLUMNS + column)
        ladder.append(_Card(rank, value, bit, column, rests_on, cover, in_suit))
        if rests_on == _MISFIT:
            ladders.append([])
    return tuple(map(tuple, ladders))
