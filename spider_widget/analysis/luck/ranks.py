"""Where the cards that came stand among those that might have come."""

from typing import Any

from spider_widget.analysis.batch.referee import JUDGE_OF_LUCK
from spider_widget.analysis.compiled import load
from spider_widget.analysis.luck.sightings import Sighting
from spider_widget.engine.moves import COLUMNS

OTHER_ROWS = 49

# By the cards in a draw. What a row is worth takes more moves to see.
_EXPANSIONS = {1: 4, COLUMNS: 24}
# Log-odds that differ by less than this differ by rounding.
_TIE = 1e-4


def percentile(sighting: Sighting) -> float | None:
    """The share of the draws that are worse, and half of those that are as good, from 0 to 100.

    The draw that came is judged as one of them, so fair cards average exactly 50 whatever the
    judge thinks. None if it thinks all the same.
    """
    expert: Any = load(JUDGE_OF_LUCK, "the test of luck")
    draws = expert.draws_beside(sighting.position, sighting.cards, sighting.pool, OTHER_ROWS)
    listed, expansions = sorted(draws), _EXPANSIONS[len(sighting.cards)]
    odds = dict(zip(listed, expert.odds_after(sighting.position, listed, expansions), strict=True))
    if max(odds.values()) - min(odds.values()) <= _TIE:
        return None
    own = odds[sighting.cards]
    worse = sum(copies for draw, copies in draws.items() if own - odds[draw] > _TIE)
    better = sum(copies for draw, copies in draws.items() if odds[draw] - own > _TIE)
    return float(50 + 50 * (worse - better) / draws.total())
