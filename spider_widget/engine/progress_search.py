"""The search for progress: a line of moves, with no deal, that turns a card or completes a set.

Hints follow the line one move at a time, so a search from each position on it must give the rest of
that same line, or hints could go round in circles. The search therefore grows a minimum spanning
tree (Prim's algorithm), in which the path between two positions does not depend on where one
starts. A move weighs what the untidier of its two ends does, so tidy positions are tried first.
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

# In positions, of which some 25,000 are searched a second. Nearly every search ends far sooner.
STATUS_LIMIT = 5_000
HINT_LIMIT = 80_000
_REMEMBERED = 4096
_FINGERPRINT_BYTES = 16

Piles = tuple[Pile, ...]
_RawMove = tuple[int, int, int]  # source, target and count


class ProgressLine(NamedTuple):
    """Empty `moves` prove that no line makes progress, unless the search `gave_up` at its limit."""

    moves: tuple[Move, ...]
    gave_up: bool = False


_found_before: dict[Piles, ProgressLine] = {}
# Searches that gave up, by limit and `_outline`. They are not tried again after a sideways move.
_too_hard: set[tuple[int, Piles]] = set()


def find_progress(position: Position, limit: int) -> ProgressLine:
    """Judged by the visible cards. Uncovering an unknown card counts as turning it."""
    piles = tuple(map(_pile, position.columns))
    if found := _found_before.get(piles):
        return found
    if len(_found_before) > _REMEMBERED:
        forget_searches()
    line = _short_line(piles) or _long_line(piles, limit)
    if line is None:
        return ProgressLine((), gave_up=True)
    found = _found_before[piles] = ProgressLine(tuple(Move(*move) for move in line))
    for place, move in enumerate(line[:-1], 1):
        piles = _moved(piles, *move)
        _found_before[piles] = ProgressLine(found.moves[place:])
    return found


def forget_searches() -> None:
    _found_before.clear()
    _too_hard.clear()


def _long_line(piles: Piles, limit: int) -> list[_RawMove] | None:
    """The path through the tree, up to the first position from which `_short_line` finishes."""
    path = _grow_tree(piles, limit)
    if not path:
        return None if path is None else []
    order, line = {weight: place for place, weight in enumerate(path)}, []
    while not (ending := _short_line(piles)):
        weight = sum(map(_weight, piles))
        line.append(max(_moves(piles)[0], key=lambda s: order.get(weight + _change(piles, s), -1)))
        piles = _moved(piles, *line[-1])
    return line + ending


def _short_line(piles: Piles) -> list[_RawMove]:
    """One move or two, if that is enough."""
    moves, finish = _moves(piles)
    if finish:
        return [finish]
    for move in moves:
        if finish := _moves(_moved(piles, *move))[1]:
            return [move, finish]
    return []


def _grow_tree(piles: Piles, limit: int) -> list[int] | None:
    """The weights of the positions on a line. Empty if there is no line; None at the limit."""
    weight, moves = sum(map(_weight, piles)), _moves(piles)[0]
    dead_ends = DeadEnds(limit)
    if dead_ends.proves(piles):
        return []
    if (attempt := (limit, _outline(piles))) in _too_hard:
        return None
    parents = {weight: 0}
    edges: list[tuple[int, int, int, _RawMove, Piles]] = []
    while len(parents) + dead_ends.work < limit:
        for move in moves:
            after = weight + _change(piles, move)
            if after not in parents:
                heavy, light = (after, weight) if after > weight else (weight, after)
                heappush(edges, (heavy, light, after, move, piles))
        while weight in parents:
            if not edges:
                return []
            heavy, light, weight, move, earlier = heappop(edges)
        parents[weight] = heavy + light - weight
        piles = _moved(earlier, *move)
        moves, finish = _moves(piles)
        if finish:
            path = [weight]
            while weight := parents[weight]:
                path.append(weight)
            return path[::-1]
        if _is_final(earlier[move[0]], move[2]) and dead_ends.proves(piles):
            moves = []
    _too_hard.add(attempt)
    return None


def _change(piles: Piles, move: _RawMove) -> int:
    """What a move adds to the weight of a position."""
    source, target, count = move
    origin, destination = piles[source], piles[target]
    gained = _weight(origin[:-count]) + _weight(destination + origin[-count:])
    return gained - _weight(origin) - _weight(destination)


def _moves(piles: Piles) -> tuple[list[_RawMove], _RawMove | None]:
    """The moves worth trying, or else one that ends the search."""
    hosts: list[list[int]] = [[] for _ in range(KING + 2)]
    gap = None
    for place, pile in enumerate(piles):
        if pile:
            hosts[pile[-1] & 15].append(place)
        elif gap is None:
            gap = place
    moves = []
    for source, pile in enumerate(piles):
        for count, host_rank, uncovers, completing_host in _lifts(pile):
            for target in hosts[host_rank]:
                if uncovers or (completing_host and piles[target].endswith(completing_host)):
                    return [], (source, target, count)
                moves.append((source, target, count))
            if gap is not None and count < len(pile):
                if uncovers:
                    return [], (source, gap, count)
                moves.append((source, gap, count))
    return moves, None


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
    """The same for positions that differ only by moves that can be taken back."""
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
    """Untidiness in the high bits and a hash in the low ones. So the sum over a position's piles
    both ranks it and identifies it, in any order of its columns.
    """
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
