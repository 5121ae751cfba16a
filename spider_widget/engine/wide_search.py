"""Two more searches, for tables on which cards can go to and fro in millions of ways."""

from collections import Counter, deque
from heapq import heappop, heappush

from spider_widget.engine.dead_ends import DeadEnds
from spider_widget.engine.piles import (
    UNTIDINESS_SHIFT,
    Pile,
    Piles,
    RawMove,
    is_final,
    moved,
    moves_of,
    weight_change,
    weight_of,
)

# In untidiness, for each doubling of the times that a column has been seen.
_STALENESS = 10
_MOVES_PER_POSITION = 5  # weighing so many takes as long as looking at one position


def nearest_line(piles: Piles, limit: int) -> list[RawMove]:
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


def freshest_line(piles: Piles, dead_ends: DeadEnds, limit: int) -> tuple[list[RawMove], bool]:
    """A line, and whether the search gave up. An empty line without giving up is a proof.

    Most positions only combine changes to different columns that have each been tried already. So
    a move waits the longer, the more often the two columns that it makes have been seen.

    On giving up, the line ends in the most hopeful move that cannot be taken back, if any was met.
    """
    start = sum(map(weight_of, piles))
    parents: dict[int, tuple[int, RawMove] | None] = {start: None}
    seen = Counter[Pile]()
    # Each with the position before its move, and the weight after its line's first final move.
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
