"""Measures of progress: turning a card, completing a set, and cards linked in order."""

from functools import lru_cache
from itertools import pairwise

from spider_widget.engine.cards import KING, continues_run, fits_on
from spider_widget.engine.column import Column
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


def turns_card(position: Position, move: Move) -> bool:
    """Whether the move leaves a face-down card uncovered behind it."""
    source = position.columns[move.source]
    return move.count == len(source.face_up) and bool(source.face_down)


def completes_set(position: Position, move: Move) -> bool:
    target = position.columns[move.target]
    return move.count + target.run == KING and continues_run(
        position.columns[move.source].face_up[-move.count], target.face_up[-1]
    )


def deals_or_makes_progress(position: Position, move: Move) -> bool:
    return move.is_deal or turns_card(position, move) or completes_set(position, move)


def turned_columns(before: Position, after: Position) -> list[int]:
    pairs = enumerate(zip(before.columns, after.columns, strict=True))
    return [at for at, (old, new) in pairs if len(new.face_down) < len(old.face_down)]


def links(position: Position) -> tuple[int, int]:
    """How many face-up cards lie on the next card of their suit, and on the next rank."""
    counts = [_column_links(column) for column in position.columns]
    return sum(count[0] for count in counts), sum(count[1] for count in counts)


def links_with_sets(position: Position) -> tuple[int, int]:
    """`links`, with those of the finished sets still counted."""
    in_suit, in_rank = links(position)
    gone = (KING - 1) * len(position.done)
    return in_suit + gone, in_rank + gone


@lru_cache(maxsize=4096)
def _column_links(column: Column) -> tuple[int, int]:
    pairs = list(pairwise(column.face_up))
    return (
        sum(continues_run(card, below) for below, card in pairs),
        sum(fits_on(card, below) for below, card in pairs),
    )
