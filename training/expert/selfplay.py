"""Games of the network against chance, written down as TD(lambda) targets.

Most of a result is the luck of the cards. So each card or row that shows is compared with the
others that might have, and that luck, which averages zero, is taken out of the targets.
"""

from typing import Any, NamedTuple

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
from spider_widget.analysis.expert.network.model import (
    TO_DEAL,
    TO_MOVE,
    TO_TURN,
)
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.ends import shortlist
from spider_widget.analysis.expert.search.lookahead import (
    kernel_chance,
    luck_of_card,
    unsearched_chance,
    usual_row,
)
from spider_widget.analysis.expert.search.tables import (
    draw,
    lay,
    move_to_node,
    reveal,
    turn,
    turning_column,
)
from spider_widget.analysis.expert.search.workspace import forget_piles, mix
from training.expert.samples import CHOSEN, START, pack, unpack

OTHER_ROWS = 16
LIMIT = 12  # times the expansions, while a search has found no plan
MOVE_COST = 0.002
MOST_DECISIONS = 50  # of a game: 44 cards turn, 5 rows are dealt, and the last wins
# The end of a decided game teaches little, so only every fourth is played out.
_DECIDED = 0.015
_PLAYED_OUT = 4
_RIVALS_MARGIN = 0.6  # in log-odds


class Style(NamedTuple):
    """How the games are played, and what is made of them."""

    expansions: int  # of the search at each decision
    before_deal: int  # expansions, while the best plan is to deal
    trace: float = 0.0  # TD's lambda
    consolation: float = 0.0  # what the best lost game is worth
    rivals: int = 0  # ends of other plans to note, at most; only teachers can give them targets


@kernel
def _set_up(table: Any, suits: int, seed: int) -> None:
    table.suits, table.stock, table.done = suits, 5, 0
    for card in range(CARD_CODES):
        table.unseen[card] = SETS // suits if card < 16 * suits and 1 <= card & 15 <= KING else 0
    for column in range(COLUMNS):
        table.length[column], table.hidden[column] = 0, 5 if column < 4 else 4
        lay(table, column, draw(table, mix(seed, column)))


@kernel
def _show(work: Any, networks: Any, tables: Any, seed: int) -> float:
    """Turn the first table's card, or else deal a row. Returns how lucky it was."""
    table = tables[0]
    column = turning_column(table)
    if column >= 0:
        luck = luck_of_card(work, networks, table, column, draw(table, mix(seed, 0)))
        turn(table, column, draw(table, mix(seed, 0)))
        if turning_column(table) >= 0:
            reveal(table, seed)
        return luck
    usual = usual_row(work, networks, tables, int_of(OTHER_ROWS), seed)
    reveal(table, mix(seed, OTHER_ROWS))
    return unsearched_chance(work, networks, table) - usual


@kernel
def _note_ends(work: Any, table: Any, samples: Any, rivals: int) -> None:
    ends = shortlist(work, rivals + 1, rivals // 2 + 1, _RIVALS_MARGIN)
    samples[START].samples = CHOSEN + ends
    for place in range(ends):
        sample = samples[CHOSEN + place]
        move_to_node(work, int_of(work.listed[place]), table)
        pack(table, sample)
        sample.moment = TO_TURN if turning_column(table) >= 0 else TO_DEAL
        sample.value = kernel_chance(np.float64(work.node_value[work.listed[place]]))


@kernel
def _set_targets(decisions: Any, result: float, trace: float) -> None:
    """For one game, from its end backwards."""
    decisions[-1, START].target = result
    for index in range(len(decisions) - 2, -1, -1):
        chosen = decisions[index, CHOSEN]
        chosen.target = result - chosen.luck
        result = trace * chosen.target + (1 - trace) * chosen.value
        decisions[index, START].target = result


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
    tables: Any,
    networks: Any,
    decisions: Any,
    style: Style,
    suits: int,
    games: int,
    seed: int,
) -> tuple[int, float]:
    """Returns how many decisions it has written, and the share won with the luck taken out."""
    work, table = spaces[0], tables[0]
    forget_piles(work)
    work.move_cost = MOVE_COST
    written, wins, limit = 0, 0.0, LIMIT * style.expansions
    for game in range(games):
        cards = mix(seed, game)
        _set_up(table, suits, cards)
        first = written
        while True:
            samples = decisions[written]
            written += 1
            pack(table, samples[START])
            samples[START].moment, samples[START].samples = TO_MOVE, 1
            end = search(work, networks, table, style.expansions, style.before_deal, limit)
            result = kernel_chance(np.float64(work.node_value[end])) if end else 0.0
            is_decided = result > 1 - _DECIDED or (result < _DECIDED and not style.consolation)
            if end == 0 or work.all_known or (is_decided and game % _PLAYED_OUT):
                break
            cards = mix(cards, 1000)
            _note_ends(work, table, samples, style.rivals)
            unpack(samples[CHOSEN], table)
            samples[CHOSEN].luck = _show(work, networks, tables, cards)
            wins -= samples[CHOSEN].luck
        wins += result
        if end == 0:
            result = style.consolation * _progress(table)
        _set_targets(decisions[first:written], result, style.trace)
    return written, wins / games
