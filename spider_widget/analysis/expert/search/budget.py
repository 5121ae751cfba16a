"""How much search a table deserves."""

import math

from spider_widget.analysis.compiled.rules import fits_on
from spider_widget.analysis.expert.search.tables import Tables

# At effort 1, by deals left. A wide search pays late in the game, and most of all on a new row,
# where a plan of fifty moves may turn the game. Earlier searches have combed any other table.
_ON_A_NEW_ROW = (12_000, 12_000, 9000, 4500, 3000, 3000)
_OTHERWISE = (5000, 2000, 1400, 1200, 1200, 600)
_NEW_ROW = 7  # columns that end in a card which does not fit the one beneath
_DESPERATE = -2.5


def expansions_for(tables: Tables) -> int:
    """At effort 1, if all is at stake."""
    table = tables[0]
    misfits = sum(
        length > 1 and not fits_on(cards[length - 1], cards[length - 2])
        for cards, length in zip(table["cards"], table["length"].tolist(), strict=True)
    )
    return (_ON_A_NEW_ROW if misfits >= _NEW_ROW else _OTHERWISE)[int(table["stock"])]


def stakes(odds: float) -> float:
    """The share of the effort that these log-odds deserve. A lost-looking table may hide a win."""
    chance = 1 / (1 + math.exp(-max(odds, _DESPERATE)))
    return min(1.0, 8 * chance * (1 - chance))
