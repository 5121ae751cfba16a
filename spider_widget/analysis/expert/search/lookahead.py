"""Looking past the end of a plan: a card or a row shows, and the search goes on."""

from typing import Any

from spider_widget.analysis.compiled.jit import kernel
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.tables import copy_table, reveal, turn, turning_column

_LIMIT = 300  # expansions, while a search has no plan
_BEFORE_DEAL = 4  # times the expansions, up to _ENOUGH_BEFORE_DEAL, while the best plan is to deal
_ENOUGH_BEFORE_DEAL = 60


@kernel
def show(ends: Any, tables: Any, card: int, seed: int) -> None:
    """Make the first table the first end, after this card turns. Card 0 is for a deal.

    The row, or any other card that turns as well, is drawn by the seed.
    """
    table = tables[0]
    copy_table(ends[0], table)
    if card:
        turn(table, turning_column(table), card)
    if not card or turning_column(table) >= 0:
        reveal(table, seed << 20)


@kernel
def search_on(work: Any, weights: Any, tables: Any, expansions: int) -> int:
    """The node at which the best plan from the first table ends, or 0."""
    before_deal = max(expansions, min(_BEFORE_DEAL * expansions, _ENOUGH_BEFORE_DEAL))
    return search(work, weights, tables[0], expansions, before_deal, max(before_deal, _LIMIT))
