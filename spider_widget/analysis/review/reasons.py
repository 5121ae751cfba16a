"""Why one plan beats another, in terms of what can be seen on the table."""

from collections.abc import Iterator, Sequence
from functools import reduce

from spider_widget.advice.explanations import (
    COVERS_ALL,
    IRREVERSIBLE,
    STRANDS_STOCK,
    explain,
    gap_cost,
    summarize,
)
from spider_widget.advice.wording import columns_named, counted, listed
from spider_widget.engine.cards import KING
from spider_widget.engine.losses import loss
from spider_widget.engine.moves import COLUMNS, DEAL, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links_with_sets

_OBVIOUS = (IRREVERSIBLE, COVERS_ALL)


def reason(position: Position, played: Sequence[Move], better: Sequence[Move]) -> str:
    """`played` is the move that was made, with its best continuation."""
    position = position.masked()
    move = played[0]
    costs = [cost for cost in explain(position, move).costs if cost not in _OBVIOUS]
    good, poor = _before_dealing(position, better), _before_dealing(position, played)
    # If the better plan uses up as many gaps, only spending one on a King can be to blame.
    if len(good.gaps) <= len(poor.gaps) and _uses_gap_harmlessly(position, move):
        costs.remove(gap_cost(position, move))
    if loss(position.after(move)) and STRANDS_STOCK not in costs:
        costs.append("leaves no way forward")
    sentences = [f"It {listed(costs)}."] if costs else []
    if gains := list(_advantages(position, played, better, poor, good)):
        sentences.append(f"The better plan {listed(gains)}.")
    return " ".join(sentences) or f"The expert prefers {summarize(position, better)}."


def _uses_gap_harmlessly(position: Position, move: Move) -> bool:
    cards = position.columns[move.source].cards
    return move.target in position.gaps and (
        move.count == len(cards) or cards[-move.count].rank != KING
    )


def _advantages(
    start: Position, played: Sequence[Move], better: Sequence[Move], poor: Position, good: Position
) -> Iterator[str]:
    """`poor` and `good` are where the two plans end, before any deal."""
    if good.is_won:
        yield "wins the game"
        return
    if (sets := len(good.done) - len(poor.done)) > 0:
        yield f"completes {counted(sets, 'set')}"
    turned, instead = _turning(start, good), _turning(start, poor)
    if turned and not instead:
        yield f"turns a card in {columns_named(turned)}{' before dealing' * (DEAL in played)}"
    elif set(turned) > set(instead):
        yield f"also turns a card in {columns_named([c for c in turned if c not in instead])}"
    elif set(turned) - set(instead):
        yield f"turns a card in {columns_named(turned)} rather than {columns_named(instead)}"
    elif instead and DEAL in better:
        yield f"deals without digging in {columns_named(instead)}"
    if (gaps := len(good.gaps) - len(poor.gaps)) > 0:
        yield f"ends with {_more(gaps, 'gap')}"
    (good_suit, good_rank), (poor_suit, poor_rank) = links_with_sets(good), links_with_sets(poor)
    if good_suit > poor_suit and sets <= 0:
        yield f"has {_more(good_suit - poor_suit, 'card')} joined in suit"
    elif good_rank > poor_rank and sets <= 0:
        yield f"has {_more(good_rank - poor_rank, 'card')} in order of rank"


def _before_dealing(start: Position, moves: Sequence[Move]) -> Position:
    return reduce(Position.after, (move for move in moves if not move.is_deal), start)


def _turning(start: Position, end: Position) -> list[int]:
    return [
        column
        for column in range(COLUMNS)
        if len(end.columns[column].face_down) < len(start.columns[column].face_down)
    ]


def _more(number: int, noun: str) -> str:
    return counted(number, f"more {noun}")
