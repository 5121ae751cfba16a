"""Whether a visible position can still get anywhere, and the three ways to lose."""

import heapq
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.cards import KING, continues_run, fits_on
from spider_widget.engine.column import Column
from spider_widget.engine.moves import COLUMNS, Move
from spider_widget.engine.position import Position

# In positions. It bounds the pause after a move; nearly every search ends far below it.
SEARCH_LIMIT = 6000


class Loss(NamedTuple):
    """`rule` is 1 (no move), 2 (too few cards to deal) or 3 (only moves that lead nowhere)."""

    rule: int
    reason: str


class Way(NamedTuple):
    """Moves whose last turns a card or completes a set. None may be found, yet one exist."""

    moves: tuple[Move, ...]
    exhaustive: bool


def turns_card(position: Position, move: Move) -> bool:
    """Whether the move leaves a face-down card uncovered behind it."""
    source = position.columns[move.source]
    return move.count == len(source.face_up) and bool(source.face_down)


def completes_set(position: Position, move: Move) -> bool:
    target = position.columns[move.target]
    return move.count + target.run == KING and continues_run(
        position.columns[move.source].face_up[-move.count], target.face_up[-1]
    )


def makes_progress(position: Position, move: Move) -> bool:
    return move.is_deal or turns_card(position, move) or completes_set(position, move)


def table_size(position: Position) -> int:
    return sum(len(column.face_down) + len(column.face_up) for column in position.columns)


def links(position: Position) -> tuple[int, int]:
    """How many face-up cards lie on the next card of their suit, and on the next rank."""
    counts = [_column_links(column) for column in position.columns]
    return sum(count[0] for count in counts), sum(count[1] for count in counts)


@lru_cache(maxsize=4096)
def _column_links(column: Column) -> tuple[int, int]:
    pairs = list(pairwise(column.face_up))
    return (
        sum(continues_run(card, below) for below, card in pairs),
        sum(fits_on(card, below) for below, card in pairs),
    )


def loss(position: Position) -> Loss | None:
    """Why the game is lost, judged by the visible cards; None unless that is certain."""
    if position.is_won:
        return None
    if position.stock:
        # With ten cards the gaps can always be filled, one card at a time.
        if table_size(position) >= COLUMNS:
            return None
        return Loss(2, "Fewer than ten cards are on the table, so the stock can never be dealt.")
    if not all(column.run or column.is_gap for column in position.columns):
        return None
    if not position.legal_moves():
        return Loss(1, "No card can move, and the stock is empty.")
    way = tidy_way(position.masked())
    if way.exhaustive and not way.moves:
        return Loss(3, "Cards can still move, but no sequence turns a card or completes a set.")
    return None


def shortest_way(position: Position) -> Way:
    return _search(position, lambda _, depth: depth, ())


def tidy_way(position: Position, avoid: Collection[Position] = ()) -> Way:
    """Tries tidier positions first, and so sees much deeper than `shortest_way`."""

    def disorder(reached: Position, depth: int) -> int:
        in_suit, in_rank = links(reached)
        return depth - 4 * in_suit - 2 * in_rank - 3 * len(reached.gaps)

    return _search(position, disorder, avoid)


def _search(
    start: Position, priority: Callable[[Position, int], int], avoid: Collection[Position]
) -> Way:
    seen = {_shape(position) for position in (start, *avoid)}
    waiting: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, 0, start, ())]
    complete = True
    while waiting:
        _, _, position, line = heapq.heappop(waiting)
        spare_gaps = position.gaps[1:]
        moves = [move for move in position.legal_moves() if move.target not in spare_gaps]
        for move in moves:
            if makes_progress(position, move):
                return Way((*line, move), complete)
        if len(seen) > SEARCH_LIMIT:
            complete = False
            continue
        for move in moves:
            reached = position.after(move)
            if (shape := _shape(reached)) not in seen:
                seen.add(shape)
                rank = priority(reached, len(line) + 1)
                heapq.heappush(waiting, (rank, len(seen), reached, (*line, move)))
    return Way((), complete)


def _shape(position: Position) -> tuple[Column, ...]:
    """No search goes past a deal, so the order of the columns does not matter."""
    return tuple(sorted(position.columns))
