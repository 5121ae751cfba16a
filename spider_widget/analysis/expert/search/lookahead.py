"""Looking past the end of a plan: a card or a row shows, and the search goes on."""

from typing import Any

from spider_widget.analysis.compiled.jit import int_of, kernel
from spider_widget.analysis.expert.search.best_first import NO_END, search
from spider_widget.analysis.expert.search.luck import chance_of, unsearched_chance
from spider_widget.analysis.expert.search.piles import mix
from spider_widget.analysis.expert.search.tables import copy_table, reveal, turn, turning_column

_LIMIT = 300  # expansions, while a search has no plan
_BEFORE_DEAL = 4  # times the expansions, up to _ENOUGH_BEFORE_DEAL, while the best plan is to deal
_ENOUGH_BEFORE_DEAL = 100
_UNSEARCHED_ROWS = 6  # for each row that is searched
_HOPELESS, _BEFORE_GIVING_UP = -4.0, 400  # log-odds, and expansions


@kernel
def search_on(work: Any, networks: Any, tables: Any, expansions: int) -> float:
    """The log-odds of the best plan from the first table, or `NO_END`. It ends at `work.best`."""
    before_deal = max(expansions, min(_BEFORE_DEAL * expansions, _ENOUGH_BEFORE_DEAL))
    best = search(work, networks, tables[0], expansions, before_deal, max(before_deal, _LIMIT))
    return float(work.node_value[best]) if best else NO_END


@kernel
def after_card(
    work: Any, networks: Any, ends: Any, tables: Any, card: int, expansions: int
) -> float:
    """Make the first table the first end after this card has turned, and search on from there."""
    copy_table(ends[0], tables[0])
    turn(tables[0], turning_column(tables[0]), card)
    return search_on(work, networks, tables, expansions)


@kernel
def after_rows(
    work: Any, networks: Any, ends: Any, tables: Any, rows: int, expansions: int
) -> float:
    """The mean chance after a deal on the first end, by searching on after so many random rows.

    The network alone values many more rows, which shows how lucky those few were.
    """
    table, searched, luck = tables[0], 0.0, 0.0
    for row in range(rows * _UNSEARCHED_ROWS):
        copy_table(ends[0], table)
        reveal(table, mix(int_of(0), row))
        unsearched = unsearched_chance(work, networks, table)
        luck -= unsearched / _UNSEARCHED_ROWS
        if row < rows:
            luck += unsearched
            searched += chance_of(max(search_on(work, networks, tables, expansions), -30.0))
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
