"""The search for a way on: moves, without a deal, whose last turns a card or completes a set.

Hints follow a way one move at a time, so the search from each position on it must give the rest of
that same way, or hints could go round in circles. It therefore grows a minimum spanning tree
(Prim's algorithm), in which the path between two positions does not depend on where one starts. A
move weighs what the untidier of its two ends does, so tidy positions are tried first.
"""

from functools import lru_cache
from hashlib import blake2b
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.cards import KING
from spider_widget.engine.column import Column
from spider_widget.engine.dead_ends import DeadEnds, Pile
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

# In positions, some 25,000 a second. The first bounds the pause after a move, the second the wait
# for a hint. Nearly every search ends far below either.
QUICK_LIMIT = 5_000
PATIENT_LIMIT = 80_000
_REMEMBERED = 4096
_FINGERPRINT_BYTES = 16

Piles = tuple[Pile, ...]
_Step = tuple[int, int, int]


class Way(NamedTuple):
    """No moves means that there is no way if the search was `exhaustive`, else nothing."""

    moves: tuple[Move, ...]
    exhaustive: bool = True


_known_ways: dict[Piles, Way] = {}
# The limit and outline of searches that gave up, which a sideways move is unlikely to help.
_too_hard: set[tuple[int, Piles]] = set()


def find_way(position: Position, limit: int) -> Way:
    """Judged by the visible cards. Uncovering an unknown card counts as turning it."""
    piles = tuple(map(_pile, position.columns))
    if way := _known_ways.get(piles):
        return way
    if len(_known_ways) > _REMEMBERED:
        forget_ways()
    line = _short_way(piles) or _long_way(piles, limit)
    if line is None:
        return Way((), exhaustive=False)
    way = _known_ways[piles] = Way(tuple(Move(*step) for step in line))
    for place, step in enumerate(line[:-1], 1):
        piles = _moved(piles, *step)
        _known_ways[piles] = Way(way.moves[place:])
    return way


def forget_ways() -> None:
    _known_ways.clear()
    _too_hard.clear()


def _long_way(piles: Piles, limit: int) -> list[_Step] | None:
    """The path through the tree, cut short wherever a search from further along would cut it."""
    path = _grow_tree(piles, limit)
    if not path:
        return None if path is None else []
    order, line = {weight: place for place, weight in enumerate(path)}, []
    while not (ending := _short_way(piles)):
        weight = sum(map(_weight, piles))
        line.append(max(_steps(piles)[0], key=lambda s: order.get(weight + _change(piles, s), -1)))
        piles = _moved(piles, *line[-1])
    return line + ending


def _short_way(piles: Piles) -> list[_Step]:
    """One move or two, if that is enough."""
    steps, finish = _steps(piles)
    if finish:
        return [finish]
    for step in steps:
        if finish := _steps(_moved(piles, *step))[1]:
            return [step, finish]
    return []


def _grow_tree(piles: Piles, limit: int) -> list[int] | None:
    """The weights of the positions on a way. Empty if there is no way; None at the limit."""
    weight, steps = sum(map(_weight, piles)), _steps(piles)[0]
    dead_ends = DeadEnds(limit)
    if dead_ends.proves(piles):
        return []
    if (attempt := (limit, _outline(piles))) in _too_hard:
        return None
    parents = {weight: 0}
    edges: list[tuple[int, int, int, _Step, Piles]] = []
    while len(parents) + dead_ends.work < limit:
        for step in steps:
            after = weight + _change(piles, step)
            if after not in parents:
                heavy, light = (after, weight) if after > weight else (weight, after)
                heappush(edges, (heavy, light, after, step, piles))
        while weight in parents:
            if not edges:
                return []
            heavy, light, weight, step, earlier = heappop(edges)
        parents[weight] = heavy + light - weight
        piles = _moved(earlier, *step)
        steps, finish = _steps(piles)
        if finish:
            path = [weight]
            while weight := parents[weight]:
                path.append(weight)
            return path[::-1]
        if _is_final(earlier[step[0]], step[2]) and dead_ends.proves(piles):
            steps = []
    _too_hard.add(attempt)
    return None


def _change(piles: Piles, step: _Step) -> int:
    """What a move adds to the weight of a position."""
    source, target, count = step
    origin, destination = piles[source], piles[target]
    gained = _weight(origin[:-count]) + _weight(destination + origin[-count:])
    return gained - _weight(origin) - _weight(destination)


def _steps(piles: Piles) -> tuple[list[_Step], _Step | None]:
    """The moves worth trying, or else one that ends the search."""
    hosts: list[list[int]] = [[] for _ in range(KING + 2)]
    gap = None
    for place, pile in enumerate(piles):
        if pile:
            hosts[pile[-1] & 15].append(place)
        elif gap is None:
            gap = place
    steps = []
    for source, pile in enumerate(piles):
        for count, host_rank, uncovers, completing_host in _lifts(pile):
            for target in hosts[host_rank]:
                if uncovers or (completing_host and piles[target].endswith(completing_host)):
                    return [], (source, target, count)
                steps.append((source, target, count))
            if gap is not None and count < len(pile):
                if uncovers:
                    return [], (source, gap, count)
                steps.append((source, gap, count))
    return steps, None


@lru_cache(maxsize=1 << 14)
def _lifts(pile: Pile) -> tuple[tuple[int, int, bool, bytes], ...]:
    """For each tail of the last run: its length, the rank that takes it, whether moving it turns a
    card or uncovers a set, and the cards with which it would make a set, if any.
    """
    lifts = []
    for count, card in enumerate(reversed(pile), 1):
        if not card or card != pile[-1] + count - 1:
            break
        rest, ace = pile[:-count], card - (card & 15) + 1
        uncovers = bool(rest) and (
            not rest[-1] or (rest[-1] & 15 == 1 and rest.endswith(_up_to_king(rest[-1])))
        )
        missing = _up_to_king(card + 1) if pile[-1] == ace else b""
        lifts.append((count, (card & 15) + 1, uncovers, missing))
    return tuple(lifts)


def _up_to_king(card: int) -> bytes:
    return bytes(range(card - (card & 15) + KING, card - 1, -1))


def _is_final(pile: Pile, count: int) -> bool:
    """Whether cards lifted from the pile cannot go back."""
    return count < len(pile) and pile[-count - 1] & 15 != (pile[-count] & 15) + 1


def _outline(piles: Piles) -> Piles:
    """What no move that can be taken back changes: the cards, and those under each last ladder."""
    buried = (
        next((pile[:-count] for count in range(1, len(pile)) if _is_final(pile, count)), b"")
        for pile in piles
    )
    return bytes(sorted(b"".join(piles))), *buried


def _moved(piles: Piles, source: int, target: int, count: int) -> Piles:
    moved = list(piles)
    moved[source], moved[target] = piles[source][:-count], piles[target] + piles[source][-count:]
    return tuple(moved)


@lru_cache(maxsize=1 << 15)
def _weight(pile: Pile) -> int:
    """Untidiness, above a fingerprint. The sum names a position, in any order of its columns."""
    untidiness, burying = 3 * bool(pile), False
    for below, card in pairwise(pile):
        if below & 15 != (card & 15) + 1:
            untidiness, burying = untidiness + 8, True
        elif below != card + 1:
            untidiness += 5 if burying else 1
    fingerprint = int.from_bytes(blake2b(pile, digest_size=_FINGERPRINT_BYTES).digest())
    return untidiness << (8 * _FINGERPRINT_BYTES + 4) | fingerprint


def _pile(column: Column) -> Pile:
    """Nothing beneath the last unknown card matters."""
    cards = b"\0" * bool(column.face_down) + bytes(column.face_up)
    return cards[max(cards.rfind(0), 0) :]
