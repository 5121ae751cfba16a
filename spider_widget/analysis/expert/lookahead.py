"""What the end of a plan is worth, found by looking at each card that may show and searching on."""

import math
from typing import Any

from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.expert.memory import CARD_CODES
from spider_widget.analysis.expert.search import search
from spider_widget.analysis.expert.tables import reveal, turn, turning_column

_PATIENCE = 6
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
        last = table.stock == 0 and _hidden(table) == 0
        limit = _ENDGAME_LIMIT if last else _PATIENCE * expansions
        best = search(work, weights, table, expansions, _PATIENCE * expansions, limit)
        if best:
            total += count / (1 + math.exp(-work.node_value[best]))
        copies += count
    return total / copies


@inline
def _hidden(table: Any) -> int:
    count = 0
    for hidden in table.hidden:
        count += hidden
    return count
