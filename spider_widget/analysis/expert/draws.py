"""How good each card or row would be that may show. It is compiled apart, when first asked for."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from spider_widget.analysis.compiled.arrays import allocate, np
from spider_widget.analysis.compiled.jit import kernel
from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.network.model import chance_of
from spider_widget.analysis.expert.search.best_first import NO_END, search
from spider_widget.analysis.expert.search.tables import (
    copy_table,
    lay,
    to_table,
    turn,
    turning_column,
)
from spider_widget.analysis.expert.search.workspace import TABLE
from spider_widget.analysis.expert.thinking import thinker
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.cards import Generator
from spider_widget.engine.column import Cards
from spider_widget.engine.deals import Deal
from spider_widget.engine.position import Position

_LIMIT = 100  # expansions, while a search has no plan
# The expansions for one turned card, and for a row. A row needs more, since much of its worth lies
# in plans that only a wide search finds.
_FOR_LUCK = {1: 12, COLUMNS: 300}
_ROWS_FOR_LUCK = 12


@kernel
def odds_after_draw(work: Any, networks: Any, tables: Any, cards: Any, expansions: int) -> float:
    """The log-odds after one card turns on `tables[0]`, or ten are dealt.

    `tables[1]` is scratch.
    """
    table = tables[1]
    copy_table(tables[0], table)
    if len(cards) == COLUMNS:
        table.stock -= 1
        for column in range(COLUMNS):
            lay(table, column, cards[column])
    else:
        turn(table, turning_column(table), cards[0])
    best = search(work, networks, table, expansions, expansions, max(expansions, _LIMIT))
    return float(work.node_value[best]) if best else NO_END


def odds_after(position: Position, draws: Sequence[Cards], expansions: int) -> list[float]:
    """The log-odds of winning after each draw, by a search of so many positions.

    A draw is a row to deal, or one card for the first column that ends in an unknown one. Unlike
    chances, log-odds still tell draws apart when the game is nearly decided.
    """
    tables = allocate(TABLE, 2)
    tables[0] = to_table(position)[0]
    with thinker(1.0, EndgameSolver()) as player:
        return [
            odds_after_draw(player.work, player.networks, tables, cards, expansions)
            for cards in np.array(draws, np.int64)
        ]


def draws_beside(position: Position, cards: Cards, pool: Cards, rows: int) -> Counter[Cards]:
    """Every card of the pool, or the row that came and a sample of so many others."""
    spare, size = list(pool), len(cards)
    if size == 1:
        return Counter((card,) for card in spare)
    # Seeded by what was known before the deal, so the sample is independent of the row.
    generator = Generator.from_seed(position.to_text())
    draws = Counter([cards])
    for _ in range(rows):
        for at in range(size):
            other = at + generator.below(len(spare) - at)
            spare[at], spare[other] = spare[other], spare[at]
        draws[tuple(spare[:size])] += 1
    return draws


def luck_of_draw(position: Position, cards: Cards) -> float:
    """The chance after this draw, less the mean after any. For fair cards it averages zero."""
    pool = tuple(sorted(position.unseen().elements()))
    draws = draws_beside(position, cards, pool, _ROWS_FOR_LUCK)
    odds = odds_after(position, list(draws), _FOR_LUCK[len(cards)])
    chances = dict(zip(draws, map(chance_of, odds), strict=True))
    return chances[cards] - fmean(chances.values(), list(draws.values()))


def warm_up() -> None:
    start = Deal(0, 1).position()
    odds_after(start.masked(), start.stock[:1], 1)
