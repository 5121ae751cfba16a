"""The chances once the stock is gone, worked out over the cards that may turn.

The network errs most here. So with few kinds of card unseen, the look covers every pair of cards
that may turn next. With very few arrangements it covers them all, to the end of the game, and the
network only says which plans to try first.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

from spider_widget.analysis.expert.endgame import Solver
from spider_widget.analysis.expert.search.best_first import NO_END, WON
from spider_widget.analysis.expert.search.lookahead import after_card, search_on
from spider_widget.analysis.expert.search.shortlist import shortlist
from spider_widget.analysis.expert.search.tables import (
    Tables,
    is_plain_win,
    mean_over_cards,
    move_to_node,
    to_position,
    unseen_of,
)
from spider_widget.analysis.solver.solution import Verdict

FEW_ARRANGEMENTS = 120  # as of five different cards
RIVALS = 24  # plans tried from a table with few arrangements, if none before them is certain

# Work is counted in positions, so that the answer does not depend on the clock.
_FOR_AN_ARRANGEMENT = 20_000
FOR_AN_END = 300_000  # after so many, only the first plan from each table is tried
_FIRST, _FOR_RIVALS = 10, 1500  # expansions
# A plan of fifty moves often turns an ending, and only a wide search finds it. The fewer the cards,
# the wider the search after each of them.
_FOR_ONE_CARD, _MOST_AFTER_A_CARD, _AFTER_A_PAIR = 100_000, 2500, 200
_FEW_KINDS = 16
_DOUBT = 0.025  # chances that are nearer than this to 0 or 1 are looked into no further
_GOOD_ENOUGH = 3.0  # log-odds, about as near to 1


def has_few_arrangements(table: Tables) -> bool:
    copies = unseen_of(table).values()
    orders = math.factorial(sum(copies)) // math.prod(map(math.factorial, copies))
    return not table[0]["stock"] and orders <= FEW_ARRANGEMENTS


class Ending:
    """The work on one end. `calibrated` turns the network's log-odds into chances."""

    def __init__(
        self,
        work: Any,
        networks: Any,
        calibrated: Callable[[float], float],
        solver: Solver,
        size: float,
    ) -> None:
        self._work, self._networks, self._size = work, networks, size
        self._calibrated, self._solver = calibrated, solver
        self.positions_left, self._for_estimates = FOR_AN_END, 0

    @property
    def spent(self) -> int:
        """Its work so far, in the positions of an exact look or what takes as long."""
        return FOR_AN_END - self.positions_left + self._for_estimates

    def outcomes(self, end: Tables, to_beat: float) -> dict[int, float]:
        """The chances after each card; or none, as soon as their mean cannot reach `to_beat`."""
        cards, table, outcomes, most = unseen_of(end), end.copy(), {}, 1.0
        if is_plain_win(end[0]):
            return dict.fromkeys(cards, 1.0)
        is_exact = has_few_arrangements(end)
        for card, copies in cards.items():
            odds = after_card(self._work, self._networks, end, table, card, _FIRST)
            chance = (
                self._exact(table, odds) if is_exact else self._estimate(table, odds, len(cards))
            )
            most -= (1 - chance) * copies / sum(cards.values())
            if most < to_beat:
                return {}
            outcomes[card] = chance
        return outcomes

    def _estimate(self, table: Tables, odds: float, kinds: int) -> float:
        """For one of so many tables, on which the first search has just found these odds."""
        if self._calibrated(odds) > 1 - _DOUBT:
            return self._calibrated(odds)
        if has_few_arrangements(table):
            return self._exact(table, odds)
        work = self._work
        work["good_enough"] = _GOOD_ENOUGH
        expansions = self._size * min(_FOR_ONE_CARD / kinds**2, _MOST_AFTER_A_CARD)
        chance = self._chance(search_on(work, self._networks, table, math.ceil(expansions)))
        self._for_estimates += math.ceil(expansions)
        if kinds <= _FEW_KINDS and _DOUBT < chance < 1 - _DOUBT:
            move_to_node(work, int(work["best"]), table[0])
            room = work, self._networks, table, table.copy()
            expansions = math.ceil(self._size * _AFTER_A_PAIR * 4 * chance * (1 - chance))
            odds_after = {card: after_card(*room, card, expansions) for card in unseen_of(table)}
            self._for_estimates += expansions * len(odds_after)
            chance = mean_over_cards(table, {c: self._chance(odds_after[c]) for c in odds_after})
        work["good_enough"] = 0
        return chance

    def _chance(self, odds: float) -> float:
        return 0.0 if odds == NO_END else self._calibrated(odds)

    def _exact(self, table: Tables, odds: float) -> float:
        """For a table on which the first search has just found these odds."""
        self.positions_left -= int(self._work["nodes"])
        if odds == WON or is_plain_win(table[0]):
            return 1.0
        if not unseen_of(table):
            positions = min(_FOR_AN_ARRANGEMENT, max(self.positions_left, 0))
            solution = self._solver.solve(to_position(table), positions)
            self.positions_left -= solution.positions + 2000  # what any call of it costs
            return float(solution.verdict == Verdict.WON)
        first = 0.0 if odds == NO_END else self._best(self._ends(table, 1), 0.0)
        if first == 1 or self.positions_left <= 0 or self._search(table, _FOR_RIVALS) == NO_END:
            return first
        return self._best(self._ends(table, RIVALS), first)

    def _best(self, ends: Iterator[Tables], best: float) -> float:
        for end in list(ends):
            if outcomes := self.outcomes(end, best + 1e-9):
                best = mean_over_cards(end, outcomes)
            if best == 1 or self.positions_left <= 0:
                break
        return best

    def _search(self, table: Tables, expansions: int) -> float:
        self._work["thorough"] = True
        odds = search_on(self._work, self._networks, table, expansions)
        self._work["thorough"] = False
        self.positions_left -= int(self._work["nodes"])
        return odds

    def _ends(self, table: Tables, wanted: int) -> Iterator[Tables]:
        """Of the best plans that the last search has found."""
        count = shortlist(self._work, wanted, math.ceil(wanted / 3), WON)
        for node in self._work["listed"][:count].tolist():
            end = table.copy()
            move_to_node(self._work, node, end[0])
            yield end
