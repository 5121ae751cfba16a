"""Where the cards that came stand among those that might have come."""

from collections import Counter
from typing import Any

from spider_widget.analysis.compiled import load
from spider_widget.analysis.luck.sightings import Sighting
from spider_widget.engine.column import Cards
from spider_widget.engine.moves import COLUMNS
from spider_widget.engine.shuffle import Generator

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
    draws = _draws(sighting)
    expert: Any = load("spider_widget.analysis.expert.alternatives", "the test of luck")
    listed, expansions = sorted(draws), _EXPANSIONS[len(sighting.cards)]
    odds = dict(zip(listed, expert.odds_after(sighting.position, listed, expansions), strict=True))
    if max(odds.values()) - min(odds.values()) <= _TIE:
        return None
    own = odds[sighting.cards]
    worse = sum(copies for draw, copies in draws.items() if own - odds[draw] > _TIE)
    better = sum(copies for draw, copies in draws.items() if odds[draw] - own > _TIE)
    return 50 + 50 * (worse - better) / draws.total()


def _draws(sighting: Sighting) -> Counter[Cards]:
    """Every card of the pool, or the row that came and a sample of others."""
    pool, size = list(sighting.pool), len(sighting.cards)
    if size == 1:
        return Counter((card,) for card in pool)
    # Seeded by what was known before the deal, so the sample is independent of the row.
    generator = Generator.from_seed(sighting.position.to_text())
    rows = Counter([sighting.cards])
    for _ in range(OTHER_ROWS):
        for at in range(size):
            other = at + generator.below(len(pool) - at)
            pool[at], pool[other] = pool[other], pool[at]
        rows[tuple(pool[:size])] += 1
    return rows
