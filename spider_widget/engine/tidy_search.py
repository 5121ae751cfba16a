"""The first search for a line that turns a card or completes a set. It settles nearly all endings.

Hints follow the line one move at a time, so a search from each position on it should give the rest
of that same line. The search therefore grows a minimum spanning tree (Prim's algorithm), in which
the path between two positions does not depend on where one starts. A move weighs what the untidier
of its two ends does, so tidy positions are tried first.
"""

from heapq import heappop, heappush

from spider_widget.engine.dead_ends import DeadEnds
from spider_widget.engine.piles import (
    Piles,
    RawMove,
    is_final,
    moved,
    moves_of,
    weight_change,
    weight_of,
)


def tidiest_line(piles: Piles, dead_ends: DeadEnds, limit: int) -> list[RawMove] | None:
    """The path through the tree, up to the first position from which `short_line` finishes.

    Empty if there is no line; None at the limit.
    """
    path = _grow_tree(piles, dead_ends, limit)
    if not path:
        return None if path is None else []
    order, line = {weight: place for place, weight in enumerate(path)}, []
    while not (ending := short_line(piles)):
        weight = sum(map(weight_of, piles))
        line.append(
            max(moves_of(piles)[0], key=lambda s: order.get(weight + weight_change(piles, s), -1))
        )
        piles = moved(piles, *line[-1])
    return line + ending


def short_line(piles: Piles) -> list[RawMove]:
    """One move or two, if that is enough."""
    moves, finish = moves_of(piles)
    if finish:
        return [finish]
    for move in moves:
        if finish := moves_of(moved(piles, *move))[1]:
            return [move, finish]
    return []


def _grow_tree(piles: Piles, dead_ends: DeadEnds, limit: int) -> list[int] | None:
    """The weights of the positions on a line."""
    weight, moves = sum(map(weight_of, piles)), moves_of(piles)[0]
    parents = {weight: 0}
    edges: list[tuple[int, int, int, RawMove, Piles]] = []
    while len(parents) + dead_ends.work < limit:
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
