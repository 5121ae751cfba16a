"""Playouts by the quick form of the expert. They are compiled apart, when first asked for."""

import math
from collections.abc import Sequence

import numpy as np

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS
from spider_widget.analysis.expert.endgame import Solver
from spider_widget.analysis.expert.forecast import EXPANSIONS
from spider_widget.analysis.expert.network.model import chance_of, log_odds_of, shipped, work_at
from spider_widget.analysis.expert.search.playouts import play_out
from spider_widget.analysis.expert.search.tables import to_table
from spider_widget.analysis.expert.search.workspace import TABLE
from spider_widget.analysis.expert.thinking import thinker
from spider_widget.engine.deals import Deal
from spider_widget.engine.position import Position

_CERTAIN = 1 - 1e-9
_CALIBRATION_ERROR = (0.8, 0.6, 0.4, 0.3, 0.2, 0.15)  # by deals left: 95%, in log-odds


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
        with thinker(1.0, Solver()) as player:
            for end, is_showing in self._ends:
                tables[0] = end[0]
                start = player.work, player.networks, tables, shuffle, self._floors, is_showing
                results.append(play_out(*start, seed, self._expansions))
        return results

    def for_the_expert(self, rate: float, low: float, high: float) -> tuple[float, float, float]:
        """The expert's chances where this player wins at such a rate, and their interval.

        The networks learned the chances of just such a player, so their calibration serves. It is
        right on average, but no number of games takes away its error in one position.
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
