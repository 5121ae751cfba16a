"""Many plans from one position, for a rule to choose among.

One search is not enough. It keeps a single order of the moves to each position, leaves out moves
that look pointless, and spends itself on what the expert likes.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import islice
from typing import Any

from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.ends import best_for_each_goal
from spider_widget.analysis.expert.search.manoeuvres import spell_out, unpack_manoeuvre
from spider_widget.analysis.expert.search.tables import Tables, rearranged
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

Offer = tuple[list[Move], Position]  # a plan, and where it ends short of any deal

_FROM_THE_SEARCH = 800  # of its best ends, at effort 1
_FIRST_MOVES = 2  # of the accepted plans, after which it searches widely
_SHORT = (2, 5)  # moves
_EXPANSIONS = 100  # of each other search, at effort 1

# These are cached, since a rule that accepts nothing is offered thousands of plans in a game.
_move, _unpacked = cache(Move), cache(unpack_manoeuvre)


class _Found:
    """What a search after the `first` moves has found, copied before the next overwrites it."""

    def __init__(self, work: Any, position: Position, first: list[Move]) -> None:
        count, cost = int(work["nodes"]), float(work["move_cost"])
        self._parents = work["node_parent"][:count].tolist()
        self._manoeuvres = work["node_manoeuvre"][:count].tolist()
        self._values = work["node_value"][:count].tolist()
        self._lengths = work["node_moves"][:count].tolist()
        self._cost, self._first, self._position = cost, first, position
        self.offer = cache(self._offer)

    def ends(self) -> list[int]:
        return [node for node in range(ROOT, len(self._values)) if self._values[node] > NO_END]

    def score(self, node: int) -> float:
        return float(self._values[node] - self._cost * (len(self._first) + self._lengths[node]))

    def _offer(self, node: int) -> Offer:
        if node == ROOT:
            return self._first, reduce(Position.after, self._first, self._position)
        before, position = self.offer(self._parents[node])
        source, target, count, returned = manoeuvre = _unpacked(self._manoeuvres[node])
        is_one_move = not returned and count <= position.columns[source].run
        moves = [_move(source, target, count)] if is_one_move else spell_out(position, [manoeuvre])
        for move in moves:
            position = position.after(move)
        return before + moves, position


End = tuple[_Found, int]


class Offers:
    """Made just after a search of the position. `search_as_widely` repeats that on a table."""

    def __init__(
        self,
        work: Any,
        networks: Any,
        position: Position,
        table: Tables,
        effort: float,
        search_as_widely: Callable[[Tables], object],
    ) -> None:
        self._work, self._networks, self._search_as_widely = work, networks, search_as_widely
        self._position, self._table, self._effort = position, table, effort

    def accepted(self, accepts: Callable[[list[Move]], bool], wanted: int) -> list[Offer]:
        """Up to so many, best first, each with another end."""
        answers = cache(lambda plan: accepts(list(plan)))
        ends, firsts = list[End](), dict[Move, None]()
        for end, plan, _ in _accepted(self._best_ends([]) + self._varied_ends(), answers):
            ends.append(end)
            firsts |= dict.fromkeys(plan[:1])
            if len(ends) >= wanted and len(firsts) >= _FIRST_MOVES:
                break
        # A rule about the first move must not cost the expert its wide search after that move.
        for first in list(firsts)[:_FIRST_MOVES]:
            if not first.is_deal:
                self._search_as_widely(self._table_after([first]))
                ends += self._best_ends([first])
        return [(plan, at) for _, plan, at in islice(_accepted(ends, answers), wanted)]

    def _best_ends(self, first: list[Move]) -> list[End]:
        """Of the last search, which began after those moves."""
        found = _Found(self._work, self._position, first)
        count = math.ceil(_FROM_THE_SEARCH * math.sqrt(self._effort))
        best = heapq.nlargest(count, found.ends(), found.score)
        return [(found, node) for node in dict.fromkeys(best + best_for_each_goal(self._work))]

    def _varied_ends(self) -> list[End]:
        """The best for each goal: of short plans, and of those that begin with each legal move."""
        work, ends = self._work, list[End]()
        expansions = math.ceil(_EXPANSIONS * math.pow(self._effort, 0.7))
        starts = [(list[Move](), most_moves) for most_moves in _SHORT]
        starts += [([move], 0) for move in _first_moves(self._position)]
        for first, most_moves in starts:
            work["most_moves"], table = most_moves, self._table_after(first)[0]
            search(work, self._networks, table, expansions, expansions, expansions)
            work["most_moves"] = 0
            found = _Found(work, self._position, first)
            at_once = [ROOT] * (found.score(ROOT) > NO_END)
            ends += [(found, node) for node in dict.fromkeys(best_for_each_goal(work) + at_once)]
        return ends

    def _table_after(self, moves: list[Move]) -> Tables:
        return rearranged(
            self._table, self._position, reduce(Position.after, moves, self._position)
        )


def _accepted(
    ends: list[End], accepts: Callable[[tuple[Move, ...]], bool]
) -> Iterator[tuple[End, list[Move], Position]]:
    reached = set[Position]()
    for found, node in sorted(ends, key=lambda end: -end[0].score(end[1])):
        moves, position = found.offer(node)
        plan = moves if position.unknown_exposed else [*moves, DEAL]
        if accepts(tuple(plan)) and position not in reached:
            reached.add(position)
            yield (found, node), plan, position


def _first_moves(position: Position) -> list[Move]:
    """One gap is as good as another."""
    return [
        move
        for move in position.legal_moves()
        if not move.is_deal and move.target not in position.gaps[1:]
    ]
