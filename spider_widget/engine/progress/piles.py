"""The visible cards as bytes, and the moves among them, for the searches that need no stock."""

from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise

from spider_widget.engine.cards import KING
from spider_widget.engine.column import Column

_FINGERPRINT_BYTES = 16
UNTIDINESS_SHIFT = 8 * _FINGERPRINT_BYTES + 4

# A column's face-up cards, after a zero if there are unknown cards beneath them.
Pile = bytes
Piles = tuple[Pile, ...]
RawMove = tuple[int, int, int]  # source, target and count


def pile_of(column: Column) -> Pile:
    """Nothing beneath the last unknown card matters."""
    cards = b"\0" * bool(column.face_down) + bytes(column.face_up)
    return cards[max(cards.rfind(0), 0) :]


def moves_of(piles: Piles) -> tuple[list[RawMove], RawMove | None]:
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


def moved(piles: Piles, source: int, target: int, count: int) -> Piles:
    after = list(piles)
    after[source], after[target] = piles[source][:-count], piles[target] + piles[source][-count:]
    return tuple(after)


def is_final(pile: Pile, count: int) -> bool:
    """Whether cards lifted from the pile cannot go back."""
    return count < len(pile) and pile[-count - 1] & 15 != (pile[-count] & 15) + 1


@lru_cache(maxsize=1 << 15)
def weight_of(pile: Pile) -> int:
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
    return untidiness << UNTIDINESS_SHIFT | fingerprint


def weight_change(piles: Piles, move: RawMove) -> int:
    """What a move adds to the weight of a position."""
    source, target, count = move
    origin, destination = piles[source], piles[target]
    gained = weight_of(origin[:-count]) + weight_of(destination + origin[-count:])
    return gained - weight_of(origin) - weight_of(destination)


def outline(piles: Piles) -> Piles:
    """The same for positions that differ only by moves that can be taken back."""
    buried = (
        next((pile[:-count] for count in range(1, len(pile)) if is_final(pile, count)), b"")
        for pile in piles
    )
    return bytes(sorted(b"".join(piles))), *buried
