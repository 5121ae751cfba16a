"""Choosing among the ends of the best plans, by ever deeper looks at ever fewer of them."""

import math
from statistics import fmean
from typing import Any, NamedTuple

from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import CARD_CODES, rank_of
from spider_widget.analysis.expert.search.lookahead import search_on, show
from spider_widget.analysis.expert.search.tables import Tables, turning_column, turning_columns

_SURE = 1e-5
_TRUST = 0.2  # the weight of an end's value so far against a new look
# Deals are looked at with the same few rows. So they err together, and against a turned card
# their common rise or fall counts for little. It also grows with the search, for deals alone.
_COMMON_WEIGHT = 0.4
_NEUTRAL_EXPANSIONS = 12
_DEAL_DRIFT = 0.055


class Look(NamedTuple):
    ends: int  # at most
    margin: float  # in log-odds behind the leader
    expansions: int  # after each card or row
    rows: int
    by_rank: bool  # whether one card stands for all of its rank


def looks_for(effort: float) -> list[Look]:
    """A tiny search after one card of each rank already tells most ends apart."""
    rows = math.ceil(32 * effort**0.3)
    looks = [
        Look(math.ceil(12 * effort**0.3), 0.4, math.ceil(4 * effort**0.5), rows // 2 + 1, True),
        Look(math.ceil(4 * effort**0.3), 0.2, math.ceil(30 * effort**0.3), rows, effort < 4),
    ]
    if effort > 2:
        looks.append(Look(3, 0.1, math.ceil(80 * effort**0.5), rows, effort < 8))
    return looks


def winner(
    work: Any, weights: Any, ends: Tables, first: list[float], costs: list[float], effort: float
) -> int:
    """Which of the ends is best. The network gave them their `first` odds; moves have `costs`."""
    spare, odds, left = ends[:1].copy(), first.copy(), list(range(len(ends)))

    def score(end: int) -> float:
        return odds[end] - costs[end]

    for look in looks_for(effort):
        least = max(map(score, left)) - look.margin
        left = sorted((end for end in left if score(end) >= least), key=score, reverse=True)
        del left[look.ends :]
        if len(left) == 1:
            break
        chances = (mean_chance(work, weights, ends[end:], spare, *look[2:]) for end in left)
        seen = dict(zip(left, map(log_odds_of, chances), strict=True))
        if deals := [end for end in left if not turning_columns(ends[end:])]:
            common = fmean(seen[end] - first[end] for end in deals)
            drift = _DEAL_DRIFT * math.log(look.expansions / _NEUTRAL_EXPANSIONS)
            for end in deals:
                seen[end] += _COMMON_WEIGHT * (common - drift) - common
        for end in left:
            odds[end] = _TRUST * odds[end] + (1 - _TRUST) * seen[end]
    return max(left, key=score)


def log_odds_of(chance: float) -> float:
    clipped = min(max(chance, _SURE), 1 - _SURE)
    return math.log(clipped / (1 - clipped))


@inline
def _copies_by_rank(table: Any, card: int) -> int:
    """All unseen cards of its rank if this is the commonest of them, else 0."""
    rank, copies, commonest = rank_of(card), 0, card
    for step in range(4):
        other = 16 * ((rank + step) & 3) + rank  # so that ties go to each suit in turn
        if copies == 0 or table.unseen[other] > table.unseen[commonest]:
            commonest = other
        copies += table.unseen[other]
    return copies if commonest == card else 0


@kernel
def mean_chance(
    work: Any, weights: Any, ends: Any, spare: Any, expansions: int, rows: int, by_rank: bool
) -> float:
    """For the first of the ends, by searching on after each card that may turn, or some rows."""
    column = turning_column(ends[0])
    total = copies = 0.0
    for case in range(CARD_CODES if column >= 0 else rows):
        count = 1
        if column >= 0:
            count = _copies_by_rank(ends[0], case) if by_rank else ends[0].unseen[case]
        if count == 0:
            continue
        show(ends, spare, case if column >= 0 else 0, case)
        best = search_on(work, weights, spare, expansions)
        if best:
            total += count / (1 + math.exp(-work.node_value[best]))
        copies += count
    return total / copies
