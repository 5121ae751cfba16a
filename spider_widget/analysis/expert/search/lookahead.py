"""Looking past the end of a plan: a card or a row shows, and the search goes on."""

import math
from typing import Any

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.jit import inline, int_of, kernel
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS
from spider_widget.analysis.expert.network.inputs import describe_column, describe_table
from spider_widget.analysis.expert.network.model import (
    TO_MOVE,
    add_features,
    clear,
    copy_share,
    log_odds,
    propagate,
)
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.ends import score_of
from spider_widget.analysis.expert.search.tables import (
    copy_table,
    lay,
    move_to_node,
    reveal,
    turn,
    turning_column,
)
from spider_widget.analysis.expert.search.workspace import mix
from spider_widget.engine.position import Position

_LIMIT = 300  # expansions, while a search has no plan
_BEFORE_DEAL = 4  # times the expansions, up to _ENOUGH_BEFORE_DEAL, while the best plan is to deal
_ENOUGH_BEFORE_DEAL = 100
_UNSEARCHED_ROWS = 6  # for each row that is searched
_HOPELESS, _BEFORE_GIVING_UP = -4.0, 400  # log-odds, and expansions


@kernel
def search_on(work: Any, networks: Any, tables: Any, expansions: int) -> float:
    """The log-odds of the best plan from `tables[0]`, or `NO_END`. It ends at node `work.best`."""
    before_deal = max(expansions, min(_BEFORE_DEAL * expansions, _ENOUGH_BEFORE_DEAL))
    best = search(work, networks, tables[0], expansions, before_deal, max(before_deal, _LIMIT))
    return float(work.node_value[best]) if best else NO_END


@kernel
def after_card(
    work: Any, networks: Any, ends: Any, tables: Any, card: int, expansions: int
) -> float:
    """Copy `ends[0]` to `tables[0]`, turn this card on it, and search on from there."""
    copy_table(ends[0], tables[0])
    turn(tables[0], turning_column(tables[0]), card)
    return search_on(work, networks, tables, expansions)


@kernel
def after_rows(
    work: Any, networks: Any, ends: Any, tables: Any, rows: int, expansions: int
) -> float:
    """The mean chance after a deal on `ends[0]`, from a search after each of `rows` random rows.

    The network alone values many more rows. Comparing the two shows how lucky the searched rows
    were, and that luck is taken out.
    """
    table, searched, luck = tables[0], 0.0, 0.0
    for row in range(rows * _UNSEARCHED_ROWS):
        copy_table(ends[0], table)
        reveal(table, mix(int_of(0), row))
        unsearched = unsearched_chance(work, networks, table)
        luck -= unsearched / _UNSEARCHED_ROWS
        if row < rows:
            luck += unsearched
            searched += kernel_chance(max(search_on(work, networks, tables, expansions), -30.0))
    return (searched - luck) / rows


@kernel
def hopeless_rows(work: Any, networks: Any, ends: Any, tables: Any, first: int, rows: int) -> int:
    """How many of the random rows with these numbers, dealt on the first end, leave no hope."""
    hopeless = 0
    for row in range(rows):
        copy_table(ends[0], tables[0])
        reveal(tables[0], mix(int_of(0), first + row))
        if search_on(work, networks, tables, int_of(1)) < _HOPELESS:
            work.good_enough = 0.01
            hopeless += search_on(work, networks, tables, int_of(_BEFORE_GIVING_UP)) < _HOPELESS
            work.good_enough = 0
    return hopeless


# How much better a card or a row is than the others that might have shown.
#
# This *luck* averages zero however it is judged, so subtracting it from results lowers their noise
# without biasing them. Here the network judges it with no search, which is cheap.


@inline
def kernel_chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@kernel
def _with_features(work: Any, networks: Any, stock: int, count: int) -> float:
    """The network's chance for `parent_sums` and the features just listed."""
    weights = networks[stock]
    copy_share(work.parent_sums, work.sums)
    add_features(weights, work.features, count, work.sums)
    propagated = propagate(weights, stock, work.sums, work.scratch)
    return kernel_chance(log_odds(weights, stock, TO_MOVE, propagated))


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
    """The mean `unsearched_chance` after random deals on `tables[0]`. `tables[1]` is scratch."""
    total = 0.0
    for row in range(rows):
        copy_table(tables[0], tables[1])
        reveal(tables[1], mix(seed, row))
        total += unsearched_chance(work, networks, tables[1])
    return total / rows


# A quick form of the expert that plays a real deal to its end, one plan at a time.

_QUICK_BEFORE_DEAL = 2  # times the expansions, while the best plan is to deal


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
    before_deal = _QUICK_BEFORE_DEAL * expansions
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
