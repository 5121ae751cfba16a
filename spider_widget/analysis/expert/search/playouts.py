"""A quick form of the expert, which plays one shuffle to the end: a small search and no more."""

from typing import Any

from spider_widget.analysis.compiled.jit import inline, int_of, kernel
from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.luck import (
    chance_of,
    luck_of_card,
    unsearched_chance,
    usual_row,
)
from spider_widget.analysis.expert.search.piles import mix
from spider_widget.analysis.expert.search.tables import lay, move_to_node, turn, turning_column

_BEFORE_DEAL = 4  # times the expansions, while the best plan is to deal
_LIMIT = 1000  # expansions, while there is no plan
_OTHER_ROWS = 32


@inline
def _show(work: Any, weights: Any, tables: Any, shuffle: Any, floors: Any, seed: int) -> float:
    """Turn or deal the shuffle's cards. Returns their luck."""
    table, luck = tables[0], 0.0
    is_deal = turning_column(table) < 0
    if is_deal:
        luck = -usual_row(work, weights, tables, int_of(_OTHER_ROWS), mix(seed, table.stock))
        table.stock -= 1
        for column in range(COLUMNS):
            lay(table, column, shuffle[COLUMNS * table.stock + column])
    for column in range(COLUMNS):
        if table.length[column] == 0 and table.hidden[column]:
            card = shuffle[floors[column] + table.hidden[column] - 1]
            if not is_deal:  # as in `usual_row`, a card that the row uncovers is part of it
                luck += luck_of_card(work, weights, table, column, card)
            turn(table, column, card)
    return luck + unsearched_chance(work, weights, table) if is_deal else luck


@kernel
def play_out(
    work: Any,
    weights: Any,
    tables: Any,
    shuffle: Any,
    floors: Any,
    is_showing: bool,
    seed: int,
    expansions: int,
    decided: float,
) -> float:
    """The result, less its luck, from the first table. The second is spare.

    With `is_showing`, it starts by turning a card, or else by dealing.
    `shuffle` has the stock, last deal first, then each column's face-down cards from `floors` on.
    Once the network's chance is within `decided` of 0 or 1, that chance is the result.
    """
    table, luck = tables[0], 0.0
    while True:
        if is_showing:
            luck += _show(work, weights, tables, shuffle, floors, seed)
        is_showing = True
        end = search(work, weights, table, expansions, _BEFORE_DEAL * expansions, int_of(_LIMIT))
        chance = chance_of(work.node_value[end]) if end else 0.0
        if not decided < chance < 1 - decided or work.all_known:
            return chance - luck
        move_to_node(work, end, table)
