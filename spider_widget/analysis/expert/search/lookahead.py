"""What the end of a plan is worth, found by looking at each card that may show and searching on."""

import math
from typing import Any

from spider_widget.analysis.compiled.jit import kernel
from spider_widget.analysis.compiled.rules import CARD_CODES
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.tables import reveal, turn, turning_column

_BEFORE_DEAL = 6  # times the expansions, while the best plan is to deal or there is none
_ENDGAME_LIMIT = 1000


@kernel
def expected_chance(
    work: Any, weights: Any, end: Any, spare: Any, expansions: int, rows: int
) -> float:
    """The mean over every card that may turn up, or else over `rows` deals from fixed seeds."""
    column = turning_column(end[0])
    total = copies = 0.0
    for case in range(CARD_CODES if column >= 0 else rows):
        count = end[0].unseen[case] if column >= 0 else 1
        if count == 0:
            continue
        spare[0] = end[0]
        table = spare[0]
        if column >= 0:
            turn(table, column, case)
        if column < 0 or turning_column(table) >= 0:
            reveal(table, case << 20)
        last = table.stock == 0 and table.hidden.sum() == 0
        limit = _ENDGAME_LIMIT if last else _BEFORE_DEAL * expansions
        best = search(work, weights, table, expansions, _BEFORE_DEAL * expansions, limit)
        if best:
            total += count / (1 + math.exp(-work.node_value[best]))
        copies += count
    return total / copies
