"""Games of the network against chance, written down as TD(lambda) targets.

Most of a result is the luck of the cards. So each card or row that shows is compared with the
others that might have, and that luck, which averages zero, is taken out of the targets.
"""

import math
from typing import Any

import numpy as np

from spider_widget.analysis.compiled.jit import kernel
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    COLUMNS,
    DECK,
    KING,
    SETS,
    continues_run,
)
from spider_widget.analysis.expert.network.features import describe_column, describe_table
from spider_widget.analysis.expert.network.layers import (
    SUMS,
    TO_DEAL,
    TO_MOVE,
    TO_TURN,
    add_features,
    clear,
    log_odds,
    second_layer,
)
from spider_widget.analysis.expert.network.vectors import WIDTH, load, store
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.piles import forget_piles, mix
from spider_widget.analysis.expert.search.tables import (
    draw,
    lay,
    move_to_node,
    reveal,
    turning_column,
)
from training.expert.samples import pack

OTHER_ROWS = 16
LIMIT = 12  # times the expansions, while a search has found no plan
MOVE_COST = 0.002
# The end of a won game is slow to search and teaches little, so only every fourth is played out.
_AS_GOOD_AS_WON = 0.985
_PLAYED_OUT = 4


@kernel
def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@kernel
def _set_up(table: Any, suits: int, seed: int) -> None:
    table.suits, table.stock, table.done = suits, 5, 0
    for card in range(CARD_CODES):
        table.unseen[card] = SETS // suits if card < 16 * suits and 1 <= card & 15 <= KING else 0
    for column in range(COLUMNS):
        table.length[column], table.hidden[column] = 0, 5 if column < 4 else 4
        lay(table, column, draw(table, mix(seed, column)))


@kernel
def _note(scratch: Any, samples: Any, table: Any, moment: int) -> int:
    """Returns the sample's place in the ring."""
    place: int = scratch.written % len(samples)
    pack(table, samples[place])
    samples[place].moment, samples[place].is_last = moment, False
    scratch.written += 1
    return place


@kernel
def _unsearched_chance(scratch: Any, weights: Any, stock: int, count: int) -> float:
    """The network's chance, without search, for `base` with the features just listed."""
    for unit in range(0, SUMS, WIDTH):
        store(scratch.sums, unit, load(scratch.base, unit))
    add_features(weights, scratch.features, count, scratch.sums)
    second = second_layer(weights, stock, scratch.sums, scratch.active)
    return float(_chance(log_odds(weights, stock, TO_MOVE, second)))


@kernel
def _turn(scratch: Any, weights: Any, tables: Any, column: int, seed: int) -> float:
    """Turn the column's card. Returns how lucky it was."""
    table, cards = tables[0], tables[1].cards[0]
    clear(scratch.base)
    add_features(
        weights, scratch.features, describe_table(table, scratch.features, column), scratch.base
    )
    drawn = draw(table, mix(seed, COLUMNS + column))
    actual = expected = copies = 0.0
    for card in range(CARD_CODES):
        if table.unseen[card]:
            cards[0] = card
            count = describe_column(cards, 1, table.hidden[column] - 1, scratch.features, 0)
            chance = _unsearched_chance(scratch, weights, table.stock, count)
            expected += chance * table.unseen[card]
            copies += table.unseen[card]
            if card == drawn:
                actual = chance
    reveal(table, seed)
    return actual - expected / copies


@kernel
def _deal(scratch: Any, weights: Any, tables: Any, seed: int) -> float:
    """Deal a row. Returns how lucky it was."""
    clear(scratch.base)
    luck = 0.0
    for other in range(OTHER_ROWS + 1):
        tables[1] = tables[0]
        reveal(tables[1], mix(seed, other))
        count = describe_table(tables[1], scratch.features, -1)
        chance = _unsearched_chance(scratch, weights, tables[1].stock, count)
        luck += chance if other == OTHER_ROWS else -chance / OTHER_ROWS
    tables[0] = tables[1]
    return luck


@kernel
def _progress(table: Any) -> float:
    """How far a lost game got, from 0 to 1: something to learn from while wins are rare."""
    hidden, runs = 0, COLUMNS * table.stock
    for column in range(COLUMNS):
        hidden += table.hidden[column]
        cards = table.cards[column]
        for index in range(table.length[column]):
            runs += index == 0 or not continues_run(cards[index], cards[index - 1])
    return float(1 - (hidden + runs) / DECK)


@kernel
def play(
    spaces: Any,
    scratches: Any,
    tables: Any,
    weights: Any,
    samples: Any,
    suits: int,
    games: int,
    seed: int,
    expansions: int,
    before_deal: int,
    trace: float,
    consolation: float,
) -> int:
    """Play games into the ring of samples. Returns how many were won."""
    work, scratch, table = spaces[0], scratches[0], tables[0]
    forget_piles(work)
    work.move_cost = MOVE_COST
    wins = 0
    for game in range(games):
        cards = mix(seed, game)
        _set_up(table, suits, cards)
        first, result = scratch.written, 0.5
        while True:
            last = samples[_note(scratch, samples, table, TO_MOVE)]
            end = search(work, weights, table, expansions, before_deal, LIMIT * expansions)
            if end == 0 or work.all_known:
                result = 1.0 if end else consolation * _progress(table)
                break
            result = _chance(np.float64(work.node_value[end]))
            if result > _AS_GOOD_AS_WON and game % _PLAYED_OUT:
                break
            move_to_node(work, end, table)
            column = turning_column(table)
            sample = samples[_note(scratch, samples, table, TO_TURN if column >= 0 else TO_DEAL)]
            sample.value = result
            cards = mix(cards, 1000)
            if column >= 0:
                sample.luck = _turn(scratch, weights, tables, column, cards)
            else:
                sample.luck = _deal(scratch, weights, tables, cards)
        wins += end != 0
        last.is_last, last.target = True, result
        for place in range(scratch.written - 2, first, -2):
            sample = samples[place % len(samples)]
            result -= sample.luck
            sample.target = result
            result = trace * result + (1 - trace) * sample.value
            samples[(place - 1) % len(samples)].target = result
    return wins
