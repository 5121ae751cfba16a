"""A quick form of the expert that plays a real deal to its end, one plan at a time."""

from typing import Any

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.piles import mix
from spider_widget.analysis.expert.search.shortlist import score_of
from spider_widget.analysis.expert.search.tables import lay, move_to_node, turn, turning_column
from spider_widget.engine.position import Position

_BEFORE_DEAL = 2  # times the expansions, while the best plan is to deal
_LIMIT = 300  # expansions, while there is no plan


def hidden_cards(position: Position) -> Any:
    """A row for each column's face-down cards, then one for each deal, the last first."""
    rows = [column.face_down for column in position.columns] + [*position.stock[::-1]]
    width = max(map(len, rows))
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], np.int64)


@inline
def _by_lot(work: Any, slack: float, seed: int) -> int:
    """The best end, after each has had up to `slack` added to its log-odds at random."""
    best, most = 0, NO_END
    for node in range(ROOT, work.nodes):
        if work.node_value[node] > NO_END:
            score = score_of(work, node) + slack * (mix(mix(seed, node), 0) >> 8 & 0xFFFF) / 0x10000
            if score > most:
                best, most = node, score
    return best


@kernel
def play_plan(
    work: Any, networks: Any, table: Any, cards: Any, expansions: int, slack: float, seed: int
) -> int:
    """Choose a plan, play it on the table and show its cards. Returns its node, or 0 for none.

    It reads the `hidden_cards` only once the plan is chosen.
    """
    before_deal = _BEFORE_DEAL * expansions
    search(work, networks, table, expansions, before_deal, max(before_deal, _LIMIT))
    end = _by_lot(work, slack, mix(seed, work.node_key[ROOT]))
    if not end:
        return 0
    move_to_node(work, end, table)
    if turning_column(table) < 0 and table.stock:
        table.stock -= 1
        for column in range(COLUMNS):
            lay(table, column, cards[COLUMNS + table.stock, column])
    for column in range(COLUMNS):
        if table.length[column] == 0 and table.hidden[column]:
            turn(table, column, cards[column, table.hidden[column] - 1])
    return end
