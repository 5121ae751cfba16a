"""A quick form of the expert, which plays on with one shuffle: a small search and no more."""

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
_AT_FIRST = 15  # times the expansions
# Most of the time and the noise of a playout would come after these.
_HORIZON, _DECIDED = 12, 0.02


@inline
def _show(work: Any, networks: Any, tables: Any, shuffle: Any, floors: Any, seed: int) -> float:
    """Turn or deal the shuffle's cards. Returns their luck."""
    table, luck = tables[0], 0.0
    is_deal = turning_column(table) < 0
    if is_deal:
        luck = -usual_row(work, networks, tables, int_of(_OTHER_ROWS), mix(seed, table.stock))
        table.stock -= 1
        for column in range(COLUMNS):
            lay(table, column, shuffle[COLUMNS * table.stock + column])
    for column in range(COLUMNS):
        if table.length[column] == 0 and table.hidden[column]:
            card = shuffle[floors[column] + table.hidden[column] - 1]
            if not is_deal:  # as in `usual_row`, a card that the row uncovers is part of it
                luck += luck_of_card(work, networks, table, column, card)
            turn(table, column, card)
    return luck + unsearched_chance(work, networks, table) if is_deal else luck


@kernel
def play_out(
    work: Any,
    networks: Any,
    tables: Any,
    shuffle: Any,
    floors: Any,
    is_showing: bool,
    seed: int,
    expansions: int,
) -> float:
    """The result, less its luck, from the first table. The second is spare.

    With `is_showing`, it starts by turning a card, or else by dealing.
    `shuffle` has the stock, last deal first, then each column's face-down cards from `floors` on.
    After `_HORIZON` plans, or once the game is all but decided, the network's chance is the result.
    """
    table, luck, chance = tables[0], 0.0, 0.0
    # As in a forecast, a long plan that waits behind the first card must not be missed.
    wanted = expansions if is_showing and turning_column(table) < 0 else _AT_FIRST * expansions
    for _ in range(_HORIZON):
        if is_showing:
            luck += _show(work, networks, tables, shuffle, floors, seed)
        before_deal = max(wanted, _BEFORE_DEAL * expansions)
        end = search(work, networks, table, wanted, before_deal, max(before_deal, _LIMIT))
        chance = chance_of(work.node_value[end]) if end else 0.0
        if not _DECIDED < chance < 1 - _DECIDED or work.all_known:
            break
        move_to_node(work, end, table)
        is_showing, wanted = True, expansions
    return chance - luck
