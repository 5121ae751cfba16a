"""The manoeuvres that the search tries. One may stand for several moves.

A *shift* moves cards that descend in rank, of any suits, by way of gaps and of other columns that
can hold a part for a while. A *swap* exchanges the ends of two columns through a gap, to join a
suit. Without them the search would have to cross many worse-looking positions to find these.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    KING,
    continues_run,
    count_onto,
    fits_on,
    pack_move,
    rank_of,
    unpack_move,
)
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


@inline
def pack_manoeuvre(source: int, target: int, count: int, returned: int) -> int:
    """`count` cards go to the target; in a swap, `returned` cards come back from it."""
    return returned << 12 | pack_move(source, target, count)


@inline
def unpack_manoeuvre(code: int) -> tuple[int, int, int, int]:
    source, target, count = unpack_move(code & 4095)
    return source, target, count, code >> 12


@inline
def _survey(work: Any, node: int) -> tuple[int, int]:
    """Fill `tops`, `ordered` and `runs`. Returns the number of gaps and the first of them."""
    gaps = first_gap = 0
    for column in range(COLUMNS - 1, -1, -1):
        pile = work.node_piles[node, column]
        cards, last = work.pile_cards[pile], work.pile_length[pile] - 1
        if last < 0:
            gaps, first_gap = gaps + 1, column
            work.tops[column] = work.ordered[column] = 0
            continue
        count = runs = work.runs[column, 1] = 1
        while count <= last and fits_on(cards[last - count + 1], cards[last - count]):
            runs += not continues_run(cards[last - count + 1], cards[last - count])
            count += 1
            work.runs[column, count] = runs
        work.runs[column, count + 1] = 0
        work.tops[column] = cards[last]
        work.ordered[column] = count
    return gaps, first_gap


@inline
def _would_finish(work: Any, source: int, count: int, target: int) -> bool:
    """Whether the source's last cards are a run that makes a set with the target's."""
    rest = KING - count
    return bool(
        rank_of(work.tops[source]) == 1
        and work.runs[source, count] == 1
        and work.tops[target] == work.tops[source] + count
        and work.ordered[target] >= rest
        and work.runs[target, rest] == 1
    )


@inline
def _reach(work: Any, source: int, gaps: int) -> int:
    """How many cards a shift can take. Each gap doubles the runs that can travel together."""
    parked = 0
    for count in range(1, work.ordered[source] + 1):
        runs = work.runs[source, count]
        if runs - parked > 1 << gaps:
            return count - 1
        if work.runs[source, count + 1] > runs:
            wanted = rank_of(work.tops[source]) + count
            for holder in range(COLUMNS):
                if rank_of(work.tops[holder]) == wanted and not _would_finish(
                    work, source, count, holder
                ):
                    parked = runs
    return int(work.ordered[source])


@inline
def _card_at(work: Any, node: int, column: int, depth: int) -> int:
    """The exposed card is at depth 1."""
    pile = work.node_piles[node, column]
    return int(work.pile_cards[pile, work.pile_length[pile] - depth])


@inline
def _add(work: Any, listed: int, code: int, moves: int) -> int:
    work.manoeuvres[listed] = code
    work.manoeuvre_moves[listed] = moves
    return listed + 1


@inline
def _add_swaps(work: Any, node: int, source: int, gaps: int, listed: int) -> int:
    """Swaps that put the source's cards on their own suit. The target's end waits in a gap."""
    most = 1 << (gaps - 1)
    for count in range(1, work.ordered[source]):
        runs = work.runs[source, count]
        if runs > most:
            break
        head = _card_at(work, node, source, count)
        for target in range(COLUMNS):
            returned = rank_of(head) + 1 - rank_of(work.tops[target])
            if target == source or not 0 < returned < work.ordered[target]:
                continue
            waiting = work.runs[target, returned]
            if waiting > most or work.runs[target, returned + 1] == waiting:
                continue
            if not continues_run(head, _card_at(work, node, target, returned + 1)):
                continue
            # A set must not leave halfway through a manoeuvre; two shifts reach the same end.
            to_king = returned + KING - rank_of(head)
            if (
                rank_of(work.tops[source]) == runs == 1
                and work.ordered[target] >= to_king
                and work.runs[target, to_king] == waiting + 1
            ):
                continue
            code = pack_manoeuvre(source, target, count, returned)
            listed = _add(work, listed, code, 2 * runs + 4 * waiting - 3)
    return listed


@kernel
def list_manoeuvres(work: Any, node: int, stock: int) -> int:
    """Fill `manoeuvres`, and about how many moves each takes. Returns their number."""
    gaps, first_gap = _survey(work, node)
    listed = 0
    for source in range(COLUMNS):
        top = work.tops[source]
        if top == 0:
            continue
        reach = _reach(work, source, gaps)
        for target in range(COLUMNS):
            count = count_onto(top, reach, work.tops[target])
            if count == 0:
                continue
            runs = work.runs[source, count]
            if (
                work.runs[source, count + 1] != runs
                or work.thorough
                or continues_run(_card_at(work, node, source, count), work.tops[target])
            ):
                listed = _add(work, listed, pack_manoeuvre(source, target, count, 0), 2 * runs - 1)
        if gaps:
            for count in range(1, _reach(work, source, gaps - 1) + 1):
                runs = work.runs[source, count]
                # A run is split into a gap only to fill it for a deal.
                if work.runs[source, count + 1] != runs or (count == 1 and stock):
                    code = pack_manoeuvre(source, first_gap, count, 0)
                    listed = _add(work, listed, code, 2 * runs - 1)
            listed = _add_swaps(work, node, source, gaps, listed)
    return listed


# From the search's manoeuvres to the moves that a person reads.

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
