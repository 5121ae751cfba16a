"""Playouts by the quick form of the expert. They are compiled apart, when first asked for."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.compiled.jit import inline, int_of, kernel
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS
from spider_widget.analysis.expert.forecast import EXPANSIONS
from spider_widget.analysis.expert.network.model import chance_of, log_odds_of, shipped, work_at
from spider_widget.analysis.expert.search.best_first import search
from spider_widget.analysis.expert.search.lookahead import (
    kernel_chance,
    luck_of_card,
    unsearched_chance,
    usual_row,
)
from spider_widget.analysis.expert.search.tables import (
    lay,
    move_to_node,
    to_table,
    turn,
    turning_column,
)
from spider_widget.analysis.expert.search.workspace import TABLE, mix
from spider_widget.analysis.expert.thinking import thinker
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.deals import Deal
from spider_widget.engine.position import Position

_CERTAIN = 1 - 1e-9
# The calibration's error by the deals left, as half of a 95% interval in log-odds.
_CALIBRATION_ERROR = (0.8, 0.6, 0.4, 0.3, 0.2, 0.15)


class Playouts:
    """From the ends of some plans, each with whether a card or else a deal is about to show."""

    def __init__(
        self, position: Position, ends: Sequence[tuple[Position, bool]], effort: float
    ) -> None:
        start = to_table(position)[0]
        self._cards = np.repeat(np.arange(CARD_CODES), start["unseen"])
        self._floors = COLUMNS * start["stock"] + np.cumsum(start["hidden"]) - start["hidden"]
        self._ends = [(to_table(end), is_showing) for end, is_showing in ends]
        self._expansions = math.ceil(EXPANSIONS * work_at(effort))
        self._calibration, self._stock = shipped().calibrations[position.suits], len(position.stock)

    def results(self, seed: int) -> list[float]:
        """For each end, the result less its luck, all on the shuffle that the seed names."""
        shuffle, tables = np.random.default_rng(seed).permutation(self._cards), allocate(TABLE, 2)
        results = []
        with thinker(1.0, EndgameSolver()) as player:
            for end, is_showing in self._ends:
                tables[0] = end[0]
                start = player.work, player.networks, tables, shuffle, self._floors, is_showing
                results.append(play_out(*start, seed, self._expansions))
        return results

    def for_the_expert(self, rate: float, low: float, high: float) -> tuple[float, float, float]:
        """The expert's chances, and their interval, where the quick player wins at `rate`.

        The networks learned the chances of just such a player, so their calibration converts the
        rate. The calibration has an error of its own in any one position, which more games cannot
        reduce, so that error is added to the interval.
        """
        chances = self.calibrated(rate)
        if low > _CERTAIN:
            return 1.0, 1.0, 1.0
        odds = log_odds_of(chances)
        doubt = _CALIBRATION_ERROR[self._stock]
        below = math.hypot(chances - self.calibrated(low), chances - chance_of(odds - doubt))
        above = math.hypot(self.calibrated(high) - chances, chance_of(odds + doubt) - chances)
        return chances, max(chances - below, 0.0), min(chances + above, 1.0)

    def stretch(self, one: float, other: float) -> float:
        """How much the expert's chances change with this player's rate, between these rates."""
        low, high = max(min(one, other) - 0.01, 0.0), min(max(one, other) + 0.01, 1.0)
        return (self.calibrated(high) - self.calibrated(low)) / max(high - low, 0.01)

    def calibrated(self, rate: float) -> float:
        """With its luck taken out, this player's rate may lie outside 0 to 1."""
        if not 0 < rate < 1:
            return float(rate > 0)
        return self._calibration.chance(log_odds_of(rate), self._stock, 1.0)


def warm_up() -> None:
    start = Deal(0, 1).position().masked()
    Playouts(start, [(start, False)], 1.0).results(0)


# A quick form of the expert, which plays on with one shuffle: a small search and no more.

_BEFORE_DEAL = 4  # times the expansions, while the best plan is to deal
_LIMIT = 1000  # expansions, while there is no plan
_OTHER_ROWS = 32
_AT_FIRST = 15  # times the expansions
# A playout stops after this many plans, or when the chances are this near to 0 or 1. Playing on
# would add mostly time and noise.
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
    """Play on from `tables[0]`, and return the result less its luck. `tables[1]` is scratch.

    With `is_showing`, it starts by turning a card, or else by dealing. `shuffle` has the stock,
    last deal first, and then each column's face-down cards, which start at that column's index in
    `floors`. After `_HORIZON` plans, or once the game is all but decided, the network's chance is
    the result.
    """
    table, luck, chance = tables[0], 0.0, 0.0
    # As in a forecast, a long plan that waits behind the first card must not be missed.
    wanted = expansions if is_showing and turning_column(table) < 0 else _AT_FIRST * expansions
    for _ in range(_HORIZON):
        if is_showing:
            luck += _show(work, networks, tables, shuffle, floors, seed)
        before_deal = max(wanted, _BEFORE_DEAL * expansions)
        end = search(work, networks, table, wanted, before_deal, max(before_deal, _LIMIT))
        chance = kernel_chance(work.node_value[end]) if end else 0.0
        if not _DECIDED < chance < 1 - _DECIDED or work.all_known:
            break
        move_to_node(work, end, table)
        is_showing, wanted = True, expansions
    return chance - luck
