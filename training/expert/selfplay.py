"""Games of the network against chance, written down as TD(lambda) targets.

Most of a result is the luck of the cards. So each card or row that shows is compared with the
others that might have, and that luck, which averages zero, is taken out of the targets.
"""

from typing import Any

import numpy as np

from spider_widget.analysis.compiled.jit import int_of, kernel
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    COLUMNS,
    DECK,
    KING,
    SETS,
    continues_run,
)
from spider_widget.analysis.expert.network.layers import (
    TO_DEAL,
    TO_MOVE,
    TO_TURN,
)
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.luck import (
    chance_of,
    luck_of_card,
    unsearched_chance,
    usual_row,
)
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
    samples[place].moment = moment
    scratch.written += 1
    return place


@kernel
def _turn(work: Any, weights: Any, table: Any, column: int, seed: int) -> float:
    """Turn the column's card. Returns how lucky it was."""
    luck = luck_of_card(work, weights, table, column, draw(table, mix(seed, COLUMNS + column)))
    reveal(table, seed)
    return luck


@kernel
def _deal(work: Any, weights: Any, tables: Any, seed: int) -> float:
    """Deal a row. Returns how lucky it was."""
    usual = usual_row(work, weights, tables, int_of(OTHER_ROWS), seed)
    reveal(tables[0], mix(seed, OTHER_ROWS))
    return unsearched_chance(work, weights, tables[0]) - usual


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
            result = chance_of(np.float64(work.node_value[end]))
            if result > _AS_GOOD_AS_WON and game % _PLAYED_OUT:
                break
            move_to_node(work, end, table)
            column = turning_column(table)
            sample = samples[_note(scratch, samples, table, TO_TURN if column >= 0 else TO_DEAL)]
            sample.value = result
            cards = mix(cards, 1000)
            if column >= 0:
                sample.luck = _turn(work, weights, table, column, cards)
            else:
                sample.luck = _deal(work, weights, tables, cards)
        wins += end != 0
        last.target = result
        for place in range(scratch.written - 2, first, -2):
            sample = samples[place % len(samples)]
            result -= sample.luck
            sample.target = result
            result = trace * result + (1 - trace) * sample.value
            samples[(place - 1) % len(samples)].target = result
    return wins
