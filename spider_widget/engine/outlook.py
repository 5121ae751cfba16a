"""Whether a visible position can still get anywhere, and the three ways to lose."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.cards import KING, continues_run, fits_on
from spider_widget.engine.column import Column
from spider_widget.engine.moves import COLUMNS, Move
from spider_widget.engine.position import Position
from spider_widget.engine.ways import QUICK_LIMIT, find_way


class Loss(NamedTuple):
    """`rule` is 1 (no move), 2 (too few cards to deal) or 3 (only moves that lead nowhere)."""

    rule: int
    reason: str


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
    way = find_way(position, QUICK_LIMIT)
    if way.moves or not way.exhaustive:
        return None
    if not position.legal_moves():
        return Loss(1, "No card can move, and the stock is empty.")
    return Loss(3, "Cards can still move, but no sequence turns a card or completes a set.")
