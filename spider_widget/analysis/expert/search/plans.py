"""From the search's manoeuvres to the moves that a person reads."""

from collections.abc import Iterable, Iterator
from functools import cache

from spider_widget.analysis.compiled.rules import KING, continues_run, fits_on
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

Manoeuvre = tuple[int, int, int, int]  # source, target, cards that go, cards that come back


def spell_out(position: Position, manoeuvres: Iterable[Manoeuvre]) -> list[Move]:
    """The manoeuvres as single moves, as far as the first that turns a card."""
    moves = []
    for manoeuvre in manoeuvres:
        for source, target, count, busy in _shifts(position, manoeuvre):
            for move in _shift(position, source, target, count, busy):
                moves.append(move)
                position = position.after(move)
                if position.unknown_exposed:
                    return moves
    return moves


def _shifts(position: Position, manoeuvre: Manoeuvre) -> list[tuple[int, int, int, set[int]]]:
    source, target, count, returned = manoeuvre
    if not returned:
        return [(source, target, count, {source, target})]
    gap = position.gaps[0]
    busy = {source, target, gap}
    return [
        (target, gap, returned, busy),
        (source, target, count, busy),
        (gap, source, returned, busy),
    ]


def _shift(
    position: Position, source: int, target: int, count: int, busy: set[int]
) -> Iterator[Move]:
    """The fewest moves that carry over cards of mixed suits, as in the Tower of Hanoi."""
    cards = position.columns[source].face_up[: -count - 1 : -1]
    breaks = (n for n in range(1, count) if not continues_run(cards[n - 1], cards[n]))
    cuts = [0, *breaks, count]
    free = {index: column for index, column in enumerate(position.columns) if index not in busy}
    # For each cut, a column that can hold the cards above it without making a set of them.
    holders = {
        cut: index
        for cut in cuts[1:-1]
        for index, (_, face_up, run) in free.items()
        if face_up
        and fits_on(cards[cut - 1], face_up[-1])
        and not (
            cut == cuts[1] and continues_run(cards[cut - 1], face_up[-1]) and run + cut == KING
        )
    }

    @cache
    def cheapest(top: int, bottom: int, gaps: int) -> tuple[float, int]:
        """How many moves the cards between two cuts take, and at which cut to part them."""
        inner = [cut for cut in cuts if top < cut < bottom]
        options = [(float("inf") if inner else 1, 0)]
        for cut in inner:
            left = gaps if cut in holders else gaps - 1
            if left >= 0:
                options.append(
                    (2 * cheapest(top, cut, left)[0] + cheapest(cut, bottom, left)[0], cut)
                )
        return min(options)

    def carry(top: int, bottom: int, start: int, end: int, gaps: list[int]) -> Iterator[Move]:
        cut = cheapest(top, bottom, len(gaps))[1]
        if not cut:
            yield Move(start, end, bottom - top)
            return
        holder, *left = [holders[cut], *gaps] if cut in holders else gaps
        yield from carry(top, cut, start, holder, left)
        yield from carry(cut, bottom, start, end, left)
        yield from carry(top, cut, holder, end, left)

    return carry(0, count, source, target, [index for index in free if free[index].is_gap])
