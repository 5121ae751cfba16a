"""The three ways to lose."""

from typing import NamedTuple

from spider_widget.engine.position import Position
from spider_widget.engine.progress_search import GLANCE_LIMIT, STATUS_LIMIT, find_progress


class Loss(NamedTuple):
    """`rule` is 1 (no move), 2 (too few cards to deal) or 3 (only moves that lead nowhere)."""

    rule: int
    reason: str


def loss(position: Position, limit: int | None = None) -> Loss | None:
    """Why the game is lost, judged by the visible cards; None unless that is certain."""
    if position.too_few_to_deal:
        return Loss(2, "Fewer than ten cards are on the table, so the stock can never be dealt.")
    # With ten cards the gaps can always be filled, one card at a time, and the stock dealt.
    if position.is_won or position.stock or position.unknown_exposed:
        return None
    found = find_progress(position, STATUS_LIMIT if limit is None else limit)
    if found.moves or found.gave_up:
        return None
    if not position.legal_moves():
        return Loss(1, "No card can move, and the stock is empty.")
    return Loss(3, "Cards can still move, but no sequence turns a card or completes a set.")


def needs_search(position: Position) -> bool:
    """Whether it takes more than a glance to tell a loss, or to find a hint."""
    return not position.stock and find_progress(position, GLANCE_LIMIT).gave_up
