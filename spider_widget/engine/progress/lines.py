"""The search for progress: a line of moves, with no deal, that turns a card or completes a set.

A line is remembered from each of its positions, so that hints follow it to its end.
"""

from collections import Counter, deque
from heapq import heappop, heappush
from typing import NamedTuple

from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress.dead_ends import DeadEnds
from spider_widget.engine.progress.piles import (
    UNTIDINESS_SHIFT,
    Pile,
    Piles,
    RawMove,
    is_final,
    moved,
    moves_of,
    outline,
    pile_of,
    weight_change,
    weight_of,
)

# In positions, of which some 30,000 are searched a second. Nearly every search ends far sooner.
GLANCE_LIMIT = 50  # little enough to hold the games' lock for
STATUS_LIMIT = 1_500
HINT_LIMIT = 10_000
_TIDY_LIMIT = 600
_NEAREST_LIMIT = 4_500
_REMEMBERED = 4096


class ProgressLine(NamedTuple):
    """Empty `moves` prove that no line makes progress, unless the search `gave_up` at its limit.

    Then any `moves` are only a try. They end in a move that cannot be taken back.
    """

    moves: tuple[Move, ...]
    gave_up: bool = False


_found_before: dict[Piles, ProgressLine] = {}
# The outlines of tables on which the status gave up. It is not tried again after a sideways move.
_too_hard: set[Piles] = set()


def find_progress(position: Position, limit: int) -> ProgressLine:
    """Judged by the visible cards. Uncovering an unknown card counts as turning it."""
    piles = tuple(map(pile_of, position.columns))
    if found := _found_before.get(piles):
        return found
    if len(_found_before) + len(_too_hard) > _REMEMBERED:
        forget_searches()
    line, gave_up = _search(piles, limit)
    if gave_up and not (line and limit >= HINT_LIMIT):
        if limit == STATUS_LIMIT:
            _too_hard.add(outline(piles))
        return ProgressLine((), gave_up=True)
    found = _found_before[piles] = ProgressLine(tuple(Move(*move) for move in line), gave_up)
    for place, move in enumerate(line[:-1], 1):
        piles = moved(piles, *move)
        _found_before[piles] = ProgressLine(found.moves[place:], gave_up)
    return found


def forget_searches() -> None:
    _found_before.clear()
    _too_hard.clear()


def _search(piles: Piles, limit: int) -> tuple[list[RawMove], bool]:
    if short := _short_line(piles):
        return short, False
    dead_ends = DeadEnds(limit // 2)
    if dead_ends.proves(piles):
        return [], False
    if limit == STATUS_LIMIT and outline(piles) in _too_hard:
        return [], True
    dead_ends.limit = min(limit, dead_ends.work + _TIDY_LIMIT)
    if (tidy := _tidiest_line(piles, dead_ends)) is not None:
        return tidy, False
    rest = limit - dead_ends.limit
    if nearest := _nearest_line(piles, min(rest, _NEAREST_LIMIT)):
        return nearest, False
    rest -= _NEAREST_LIMIT
    return _freshest_line(piles, DeadEnds(rest), rest)


# The first search for a line that makes progress. It settles nearly all endings.
#
# Hints follow a line one move at a time, so a search from any position on it should give the rest
# of that same line. The search therefore grows a minimum spanning tree (Prim's algorithm), in which
# the path between two positions does not depend on where one starts. A move weighs as much as the
# untidier of its two positions, so tidy positions are tried first.


def _tidiest_line(piles: Piles, dead_ends: DeadEnds) -> list[RawMove] | None:
    """The path through the tree, up to the first position from which `_short_line` finishes.

    Empty if there is no line; None at the limit of `dead_ends`, which the two searches share.
    """
    path = _grow_tree(piles, dead_ends)
    if not path:
        return None if path is None else []
    order, line = {weight: place for place, weight in enumerate(path)}, []
    while not (ending := _short_line(piles)):
        weight = sum(map(weight_of, piles))
        line.append(
            max(moves_of(piles)[0], key=lambda s: order.get(weight + weight_change(piles, s), -1))
        )
        piles = moved(piles, *line[-1])
    return line + ending


def _short_line(piles: Piles) -> list[RawMove]:
    """One move or two, if that is enough."""
    moves, finish = moves_of(piles)
    if finish:
        return [finish]
    for move in moves:
        if finish := moves_of(moved(piles, *move))[1]:
            return [move, finish]
    return []


def _grow_tree(piles: Piles, dead_ends: DeadEnds) -> list[int] | None:
    """The weights of the positions on a line."""
    weight, moves = sum(map(weight_of, piles)), moves_of(piles)[0]
    parents = {weight: 0}
    edges: list[tuple[int, int, int, RawMove, Piles]] = []
    while len(parents) + dead_ends.work < dead_ends.limit:
        for move in moves:
            after = weight + weight_change(piles, move)
            if after not in parents:
                heavy, light = (after, weight) if after > weight else (weight, after)
                heappush(edges, (heavy, light, after, move, piles))
        while weight in parents:
            if not edges:
                return []
            heavy, light, weight, move, earlier = heappop(edges)
        parents[weight] = heavy + light - weight
        piles = moved(earlier, *move)
        moves, finish = moves_of(piles)
        if finish:
            path = [weight]
            while weight := parents[weight]:
                path.append(weight)
            return path[::-1]
        if is_final(earlier[move[0]], move[2]) and dead_ends.proves(piles):
            moves = []
    return None


# Two more searches, for tables on which cards can go to and fro in millions of ways.

# In untidiness, for each doubling of the times that a column has been seen.
_STALENESS = 10
_MOVES_PER_POSITION = 5  # weighing so many takes as long as looking at one position


def _nearest_line(piles: Piles, limit: int) -> list[RawMove]:
    """Breadth first, for a short line through untidy positions. Empty proves nothing."""
    seen = {sum(map(weight_of, piles))}
    waiting = deque([(piles, moves_of(piles)[0], list[RawMove]())])
    while waiting and len(seen) < limit:
        piles, moves, line = waiting.popleft()
        weight = sum(map(weight_of, piles))
        for move in moves:
            if (after := weight + weight_change(piles, move)) not in seen:
                seen.add(after)
                following, finish = moves_of(reached := moved(piles, *move))
                if finish:
                    return [*line, move, finish]
                waiting.append((reached, following, [*line, move]))
    return []


def _freshest_line(piles: Piles, dead_ends: DeadEnds, limit: int) -> tuple[list[RawMove], bool]:
    """A line, and whether the search gave up. An empty line without giving up is a proof.

    Most positions only combine changes to different columns that have each been tried already. So
    a move waits the longer, the more often the two columns that it makes have been seen.

    On giving up, the line ends in the most hopeful move that cannot be taken back, if any was met.
    """
    start = sum(map(weight_of, piles))
    parents: dict[int, tuple[int, RawMove] | None] = {start: None}
    seen = Counter[Pile]()
    # Each item has its rank, its weight, the position before its move, that move, and the weight
    # just after the first move of its line that cannot be taken back.
    waiting: list[tuple[int, int, Piles, RawMove | None, int]] = [(0, start, piles, None, 0)]
    hope, spent = (2, 0, 0), 0.0

    def line_to(weight: int) -> list[RawMove]:
        line = []
        while step := parents[weight]:
            weight, move = step
            line.append(move)
        return line[::-1]

    while waiting:
        if spent + dead_ends.work >= limit:
            return line_to(hope[2] or start), True
        _, weight, piles, last, first_final = heappop(waiting)
        was_final = last is not None and is_final(piles[last[0]], last[2])
        piles = moved(piles, *last) if last else piles
        moves, finish = moves_of(piles)
        if finish:
            return [*line_to(weight), finish], False
        spent += 1
        if was_final:
            first_final, is_dead = first_final or weight, dead_ends.proves(piles)
            hope = min(hope, (is_dead, weight, first_final))
            if is_dead:
                continue
        spent += len(moves) / _MOVES_PER_POSITION
        for move in moves:
            source, target, count = move
            origin, destination = piles[source], piles[target]
            left, built = origin[:-count], destination + origin[-count:]
            after = weight + weight_of(left) + weight_of(built)
            after -= weight_of(origin) + weight_of(destination)
            if after not in parents:
                parents[after] = weight, move
                staleness = _STALENESS * min(seen[left], seen[built]).bit_length()
                seen[left] += 1
                seen[built] += 1
                rank = (after >> UNTIDINESS_SHIFT) + staleness
                heappush(waiting, (rank, after, piles, move, first_final))
    return [], False


# The three ways to lose.


class Loss(NamedTuple):
    """Why a game is lost, as `Game.loss` gives it.

    Attributes:
        rule: 1 if no card can move, 2 if too few cards are left to deal on, and 3 if every move
            leads nowhere.
        reason: The same as a sentence.
    """

    rule: int
    reason: str


def loss(position: Position, limit: int | None = None) -> Loss | None:
    """Why the game is lost, judged by the visible cards; None unless that is certain."""
    if position.too_few_to_deal:
        return Loss(2, "Fewer than ten cards are on the table, so the stock can never be dealt.")
    # With ten cards the gaps can always be filled, one card at a time, and the stock dealt.
    if position.is_won or position.stock or position.unknown_exposed:
        return None
    found = find_progress(position, STATUS_LIMIT if limit is None else limit)
    if found.moves or found.gave_up:
        return None
    if not position.legal_moves():
        return Loss(1, "No card can move, and the stock is empty.")
    return Loss(3, "Cards can still move, but no sequence turns a card or completes a set.")


def needs_search(position: Position) -> bool:
    """Whether it takes more than a glance to tell a loss, or to find a hint."""
    return not position.stock and find_progress(position, GLANCE_LIMIT).gave_up
