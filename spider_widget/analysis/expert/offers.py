"""Many plans from one position, for a rule to choose among.

One search is not enough. It keeps a single order of the moves to each position, leaves out moves
that look pointless, and spends itself on what the expert likes.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cache
from typing import Any

from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.goals import best_for_each_goal
from spider_widget.analysis.expert.search.manoeuvres import unpack_manoeuvre
from spider_widget.analysis.expert.search.plans import spell_out
from spider_widget.analysis.expert.search.tables import Tables, rearranged
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

Offer = tuple[list[Move], Position]  # a plan, and where it ends short of any deal

_FROM_THE_SEARCH = 400  # of its best ends, at effort 1
_SHORT = (2, 5)  # moves
_EXPANSIONS = 100  # of each other search, at effort 1

# A rule that accepts nothing is offered thousands of plans in a game.
_move, _unpacked = cache(Move), cache(unpack_manoeuvre)


class _Found:
    """What one search has found, copied out before the next overwrites it."""

    def __init__(self, work: Any, start: Position, first: list[Move]) -> None:
        count, cost = int(work["nodes"]), float(work["move_cost"])
        self._parents = work["node_parent"][:count].tolist()
        self._manoeuvres = work["node_manoeuvre"][:count].tolist()
        self._values = work["node_value"][:count].tolist()
        self._lengths = work["node_moves"][:count].tolist()
        self._cost, self._first, self._start = cost, first, start
        self.offer = cache(self._offer)

    def ends(self) -> list[int]:
        return [node for node in range(ROOT, len(self._values)) if self._values[node] > NO_END]

    def score(self, node: int) -> float:
        return float(self._values[node] - self._cost * (len(self._first) + self._lengths[node]))

    def _offer(self, node: int) -> Offer:
        if node == ROOT:
            return self._first, self._start
        before, position = self.offer(self._parents[node])
        source, target, count, returned = manoeuvre = _unpacked(self._manoeuvres[node])
        is_one_move = not returned and count <= position.columns[source].run
        moves = [_move(source, target, count)] if is_one_move else spell_out(position, [manoeuvre])
        for move in moves:
            position = position.after(move)
        return before + moves, position


def offers(
    work: Any, networks: Any, position: Position, table: Tables, effort: float
) -> Iterator[Offer]:
    """Best first, just after a search of the position.

    They are that search's best ends, and the best for each goal: of all its plans, of short plans,
    and of those that begin with each legal move.
    """
    found = _Found(work, position, [])
    best = heapq.nlargest(
        math.ceil(_FROM_THE_SEARCH * math.sqrt(effort)), found.ends(), found.score
    )
    pool = [(found, node) for node in dict.fromkeys(best + best_for_each_goal(work))]
    expansions = math.ceil(_EXPANSIONS * math.pow(effort, 0.7))
    starts = [(position, list[Move](), moves) for moves in _SHORT]
    starts += [(position.after(move), [move], 0) for move in _first_moves(position)]
    for start, first, most_moves in starts:
        work["most_moves"] = most_moves
        search(
            work,
            networks,
            rearranged(table, position, start)[0],
            expansions,
            expansions,
            expansions,
        )
        work["most_moves"] = 0
        found = _Found(work, start, first)
        at_once = [ROOT] * (found.score(ROOT) > NO_END)
        pool += [(found, node) for node in dict.fromkeys(best_for_each_goal(work) + at_once)]
    offered = set[tuple[Move, ...]]()
    for found, node in sorted(pool, key=lambda each: -each[0].score(each[1])):
        moves, end = found.offer(node)
        plan = moves if end.unknown_exposed else [*moves, DEAL]
        if tuple(plan) not in offered:
            offered.add(tuple(plan))
            yield plan, end


def _first_moves(position: Position) -> list[Move]:
    """One gap is as good as another."""
    return [
        move
        for move in position.legal_moves()
        if not move.is_deal and move.target not in position.gaps[1:]
    ]
