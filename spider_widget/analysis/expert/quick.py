"""Playouts by the quick form of the expert. They are compiled apart, when first asked for."""

import math
from collections.abc import Sequence

import numpy as np

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS
from spider_widget.analysis.expert.endgame import Endgame
from spider_widget.analysis.expert.search.lookahead import search_on
from spider_widget.analysis.expert.search.playouts import play_out
from spider_widget.analysis.expert.search.tables import to_table
from spider_widget.analysis.expert.search.workspace import TABLE
from spider_widget.analysis.expert.thinking import thinker
from spider_widget.engine.deals import Deal
from spider_widget.engine.position import Position

EXPANSIONS = 30
# A game ends once the network is this much surer of the result than it was at the start. Most of
# the time and the noise of a playout would come after that.
_DOUBT_LEFT = 0.4


class Playouts:
    """From the ends of some plans, each with whether a card or else a deal is about to show."""

    def __init__(self, position: Position, ends: Sequence[tuple[Position, bool]]) -> None:
        start = to_table(position)[0]
        self._cards = np.repeat(np.arange(CARD_CODES), start["unseen"])
        self._floors = COLUMNS * start["stock"] + np.cumsum(start["hidden"]) - start["hidden"]
        self._ends = [(to_table(end), is_showing) for end, is_showing in ends]
        with thinker(1.0, Endgame()) as player:
            best = search_on(player.work, player.weights, to_table(position), EXPANSIONS)
            odds = float(player.work["node_value"][best]) if best else 0.0
        self._decided = _DOUBT_LEFT / (1 + math.exp(abs(odds)))

    def results(self, seed: int) -> list[float]:
        """For each end, the result less its luck, all on the shuffle that the seed names."""
        shuffle, tables = np.random.default_rng(seed).permutation(self._cards), allocate(TABLE, 2)
        results = []
        with thinker(1.0, Endgame()) as player:
            for end, is_showing in self._ends:
                tables[0] = end[0]
                start = player.work, player.weights, tables, shuffle, self._floors, is_showing
                results.append(play_out(*start, seed, EXPANSIONS, self._decided))
        return results


def warm_up() -> None:
    start = Deal(0, 1).position().masked()
    Playouts(start, [(start, False)]).results(0)
