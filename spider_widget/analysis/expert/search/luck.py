"""How much better a card or a row is than the others that might have shown.

Luck averages zero whatever judges it, so taking it out of results steadies them without bias. The
judge here is the network with no search, which costs little beside a decision.
"""

import math
from typing import Any

from spider_widget.analysis.compiled.jit import inline, int_of, kernel
from spider_widget.analysis.compiled.rules import CARD_CODES
from spider_widget.analysis.expert.network.features import describe_column, describe_table
from spider_widget.analysis.expert.network.layers import (
    SUMS,
    TO_MOVE,
    add_features,
    clear,
    log_odds,
    second_layer,
)
from spider_widget.analysis.expert.network.vectors import WIDTH, load, store
from spider_widget.analysis.expert.search.piles import mix
from spider_widget.analysis.expert.search.tables import copy_table, reveal


@inline
def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@kernel
def _with_features(work: Any, networks: Any, stock: int, count: int) -> float:
    """The network's chance for `parent_sums` and the features just listed."""
    weights = networks[stock]
    for unit in range(0, SUMS, WIDTH):
        store(work.sums, unit, load(work.parent_sums, unit))
    add_features(weights, work.features, count, work.sums)
    second = second_layer(weights, stock, work.sums, work.active)
    return chance_of(log_odds(weights, stock, TO_MOVE, second))


@kernel
def luck_of_card(work: Any, networks: Any, table: Any, column: int, shown: int) -> float:
    """For a table on which this column is about to turn the card `shown`."""
    clear(work.parent_sums)
    others = describe_table(table, work.features, column)
    add_features(networks[table.stock], work.features, others, work.parent_sums)
    cards = work.pile_cards[work.piles]  # the first free row
    actual = expected = copies = 0.0
    for card in range(CARD_CODES):
        if table.unseen[card]:
            cards[0] = card
            count = describe_column(cards, 1, table.hidden[column] - 1, work.features, 0)
            chance = _with_features(work, networks, table.stock, count)
            expected += chance * table.unseen[card]
            copies += table.unseen[card]
            if card == shown:
                actual = chance
    return actual - expected / copies


@kernel
def unsearched_chance(work: Any, networks: Any, table: Any) -> float:
    clear(work.parent_sums)
    count = describe_table(table, work.features, int_of(-1))
    return _with_features(work, networks, table.stock, count)


@kernel
def usual_row(work: Any, networks: Any, tables: Any, rows: int, seed: int) -> float:
    """The mean `unsearched_chance` after random deals on the first table. The second is spare."""
    total = 0.0
    for row in range(rows):
        copy_table(tables[0], tables[1])
        reveal(tables[1], mix(seed, row))
        total += unsearched_chance(work, networks, tables[1])
    return total / rows
