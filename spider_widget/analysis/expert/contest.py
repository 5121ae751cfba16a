"""Choosing among the ends of the best plans.

A glimpse past each end tells which few deserve a forecast, and the best forecast wins.
"""

import math
from statistics import fmean
from typing import NamedTuple

from spider_widget.analysis.expert.forecast import Forecaster
from spider_widget.analysis.expert.network.model import log_odds_of
from spider_widget.analysis.expert.search.tables import Tables, turning_columns

# By deals left, in log-odds: how far behind the best an end may be and still turn out better, at
# first and after the glimpses. The networks err more as the game goes on.
MARGINS = (0.6, 0.5, 0.4, 0.3, 0.2, 0.15)
_LAST_MARGIN = 0.25  # of the first
_ENTRANTS, _FINALISTS = 9, 3  # at effort 1
_WORTH_OF_A_GLIMPSE = 0.6  # beside a network's own value
_MOST_FOR_FEWER_MOVES = 0.004  # in chances


class Entrant(NamedTuple):
    node: int
    end: Tables
    odds: float
    cost: float  # of its moves, in log-odds
    cores: int  # the same for ends that only arrange loose cards differently


def entrants_at(effort: float) -> int:
    return math.ceil(_ENTRANTS * math.pow(effort, 0.4))


def finalists(forecaster: Forecaster, entrants: list[Entrant], effort: float) -> list[Entrant]:
    """Loose cards can be moved again after a card turns, so one arrangement of them is enough."""
    turning = [entrant for entrant in entrants if turning_columns(entrant.end)]
    odds = {entrant.node: entrant.odds for entrant in entrants}
    if len(turning) > 1:
        gains = {each.node: forecaster.glimpse(each.end) - each.odds for each in turning}
        # So narrow a look undervalues all of them, which must not count for a deal.
        for node, gain in gains.items():
            odds[node] += _WORTH_OF_A_GLIMPSE * (gain - fmean(gains.values()))
    least = max(odds.values()) - _LAST_MARGIN * MARGINS[entrants[0].end[0]["stock"]]
    different = dict[int, Entrant]()
    for entrant in sorted(entrants, key=lambda each: each.cost - odds[each.node]):
        if odds[entrant.node] >= least:
            kind = entrant.cores if turning_columns(entrant.end) else entrant.node
            different.setdefault(kind, entrant)
    return list(different.values())[: math.ceil(_FINALISTS * math.pow(effort, 0.6))]


def winner(forecaster: Forecaster, entrants: list[Entrant]) -> Entrant:
    """The one with the best forecast, or one of fewer moves that is all but as good."""
    if len(entrants) == 1:
        return entrants[0]
    chances, best = {}, 0.0
    for entrant in entrants:
        chances[entrant.node] = forecaster.at(entrant.end, best - _MOST_FOR_FEWER_MOVES).chances
        best = max(best, chances[entrant.node])
        # With no stock, a later plan may be proved to win, and so beat one that is nearly certain.
        if best == 1 or (best > 1 - _MOST_FOR_FEWER_MOVES and entrant.end[0]["stock"]):
            return entrant
        if forecaster.is_spent:
            break
    close = (
        each for each in entrants if chances.get(each.node, -1) >= best - _MOST_FOR_FEWER_MOVES
    )
    return max(close, key=lambda each: log_odds_of(chances[each.node]) - each.cost)
