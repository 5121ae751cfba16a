"""The chances at the end of a plan, before the card or the row that it shows is seen.

The expert chooses its plan by the same forecast that it reports. `to_report` has the one exception.
"""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from spider_widget.analysis.compiled.rules import rank_of
from spider_widget.analysis.expert.network.model import Model, chance_of, log_odds_of, work_at
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, WON, search
from spider_widget.analysis.expert.search.ends import shortlist
from spider_widget.analysis.expert.search.lookahead import (
    after_card,
    after_rows,
    hopeless_rows,
    search_on,
)
from spider_widget.analysis.expert.search.tables import (
    Tables,
    in_order,
    is_plain_win,
    mean_over_cards,
    move_to_node,
    to_position,
    turning_columns,
    unseen_of,
)
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.cards import Card

# The search after a new card is as wide as it was in the games that the networks learned from, so
# that a deal and a turned card are valued on the same scale.
EXPANSIONS = 20
# A few cards are probed with each of these wider searches. If that gains much, the table holds a
# long plan, and every card gets the wider search.
_WIDER = (200, 1500)
_PROBES = 2
_WORTH_WIDENING = 0.025
# How many random rows are tried before a deal, by the deals left. Late rows get more, because they
# change the chances more, and in ways that a network cannot see.
_ROWS = (0, 64, 64, 32, 16, 16)
# The last deal may end even a game that looks safe, and it takes many rows to see how often.
_NEAR_CERTAIN, _ROWS_FOR_A_WAY = 0.94, 60
_WAYS_TO_THE_LAST_DEAL, _WAYS_IF_RISKY = 4, 16
# A forecast blends what the search finds with the network's own value of the end. Before a deal
# that value weighs as much as this many rows, and before a turned card it has this share.
_WORTH_IN_ROWS, _SHARE_BESIDE_CARDS = 40, 0.3
_GLIMPSE_EXPANSIONS = 4


class Forecast(NamedTuple):
    chances: float
    outcomes: dict[Card, float]  # the chances after each card that may turn; none for a deal


class Forecaster:
    """Its `ends` are tables on which a card is about to turn, or else the deal is next."""

    def __init__(self, work: Any, model: Model, effort: float, solver: EndgameSolver) -> None:
        self._work, self._model, self._effort, self._solver = work, model, effort, solver
        # Less effort makes fewer forecasts, not worse ones.
        self._size = math.sqrt(work_at(max(effort, 1)))
        self._made: dict[bytes, Forecast] = {}
        self._spent = 0

    def begin_decision(self) -> None:
        self._made.clear()
        self._spent = 0

    @property
    def is_spent(self) -> bool:
        """Whether the work on endings has taken all that one decision may."""
        return self._spent > 1.5 * FOR_AN_END

    def glimpse(self, end: Tables) -> float:
        """Rough log-odds for a card that is about to turn. One card stands for all of its rank."""
        unseen, ranks = unseen_of(end), dict[int, list[int]]()
        for card in unseen:
            ranks.setdefault(rank_of(card), []).extend([card] * unseen[card])
        cards = [cards[rank % len(cards)] for rank, cards in ranks.items()]
        outcomes = self._after(end, cards, _GLIMPSE_EXPANSIONS * self._size)
        return log_odds_of(fmean(outcomes.values(), list(map(len, ranks.values()))))

    def at(self, end: Tables, to_beat: float = 0.0) -> Forecast:
        """It may be cut short, with chances of 0, once it cannot reach `to_beat`."""
        end = in_order(end)
        key = bytes(end.data)
        forecast = self._made.get(key) or self._forecast(end, to_beat)
        if forecast.chances:
            self._made[key] = forecast
        return forecast

    def to_report(self, end: Tables) -> Forecast:
        """As `at`, and allowing for a last deal that comes only after more cards have turned.

        That look takes long, and differs too little between plans to help in choosing one.
        """
        chances, outcomes = forecast = self.at(end)
        held = self._with_last_deal(in_order(end), chances) if outcomes else chances
        if held == chances:
            return forecast
        return Forecast(held, {card: each * held / chances for card, each in outcomes.items()})

    def calibrated(self, odds: float, tables: Tables) -> float:
        """The expert's chances on a table to which a network gives these log-odds."""
        calibration = self._model.calibrations[int(tables[0]["suits"])]
        return calibration.chance(odds, int(tables[0]["stock"]), self._effort)

    def _forecast(self, end: Tables, to_beat: float) -> Forecast:
        if not turning_columns(end):
            chance = self._before_deal(end)
            chance = chance and self.calibrated(log_odds_of(chance), end)
            return Forecast(self._with_last_deal(end, chance), {})
        if end[0]["stock"]:
            outcomes = self._outcomes(end)
            chance = self._blended(end, mean_over_cards(end, outcomes), _SHARE_BESIDE_CARDS)
            odds = {card: log_odds_of(outcomes[card]) for card in outcomes}
            outcomes = _with_mean(end, odds, self.calibrated(log_odds_of(chance), end))
        else:
            calibrated = partial(self.calibrated, tables=end)
            ending = Ending(self._work, self._model.networks, calibrated, self._solver, self._size)
            outcomes = ending.outcomes(end, to_beat)
            self._spent += ending.spent
        chances = mean_over_cards(end, outcomes) if outcomes else 0.0
        return Forecast(chances, {Card(card): outcomes[card] for card in outcomes})

    def _with_last_deal(self, end: Tables, chance: float) -> float:
        """Cap the chance by the share of last deals that leave no hope, however well one plays."""
        if end[0]["stock"] != 1 or chance < _NEAR_CERTAIN:
            return chance
        shares = [self._hopeless_share(end, way) for way in range(_WAYS_TO_THE_LAST_DEAL)]
        if any(shares):
            shares += [self._hopeless_share(end, way) for way in range(len(shares), _WAYS_IF_RISKY)]
        return min(chance, 1 - fmean(shares))

    def _hopeless_share(self, end: Tables, seed: int) -> float:
        """The share of last deals that leave no hope.

        The seed picks the cards that turn before it.
        """
        room, table, choose = (self._work, self._model.networks), end.copy(), random.Random(seed)
        while turning_columns(end):
            unseen = unseen_of(end)
            [card] = choose.choices(list(unseen), list(unseen.values()))
            if after_card(*room, end, table, card, EXPANSIONS) == NO_END:
                return 1.0
            move_to_node(self._work, int(self._work["best"]), table[0])
            end = table.copy()
        rows = _ROWS_FOR_A_WAY
        return hopeless_rows(*room, end, table, seed * rows, rows) / rows

    def _outcomes(self, end: Tables) -> dict[int, float]:
        cards = list(unseen_of(end))
        outcomes = self._after(end, cards, EXPANSIONS)
        for wider in _WIDER:
            # Probe a poor card and a middling one. A good card would find long plans of its own,
            # which says nothing about the table.
            probed = sorted(cards, key=outcomes.__getitem__)[:: math.ceil(len(cards) / _PROBES)]
            probes = self._after(end, probed, wider * self._size)
            if max(probes[card] - outcomes[card] for card in probed) < _WORTH_WIDENING:
                break
            outcomes = self._after(end, cards, wider * self._size)
        return outcomes

    def _after(self, end: Tables, cards: list[int], expansions: float) -> dict[int, float]:
        room = self._work, self._model.networks, end, end.copy()
        return {card: chance_of(after_card(*room, card, math.ceil(expansions))) for card in cards}

    def _before_deal(self, end: Tables) -> float:
        if self._unsearched(end) == NO_END:  # too few cards are left to deal on
            return 0.0
        rows = math.ceil(self._size * _ROWS[end[0]["stock"]])
        seen = after_rows(self._work, self._model.networks, end, end.copy(), rows, EXPANSIONS)
        return max(self._blended(end, seen, _WORTH_IN_ROWS / (_WORTH_IN_ROWS + rows)), 1e-9)

    def _unsearched(self, end: Tables) -> float:
        search(self._work, self._model.networks, end[0], 0, 0, 0)
        return float(self._work["node_value"][ROOT])

    def _blended(self, end: Tables, seen: float, share: float) -> float:
        return share * chance_of(self._unsearched(end)) + (1 - share) * seen


def _with_mean(end: Tables, odds: dict[int, float], wanted: float) -> dict[int, float]:
    """The chances for each card, with all of their log-odds shifted alike to have this mean."""
    copies, shift = list(unseen_of(end).values()), 0.0
    for _ in range(6):
        chances = [chance_of(each + shift) for each in odds.values()]
        shift += log_odds_of(wanted) - log_odds_of(fmean(chances, copies))
    return dict(zip(odds, chances, strict=True))


# The chances once the stock is gone, worked out over the cards that may turn.
#
# The network is at its worst here. When few kinds of card are unseen, the search therefore tries
# every pair of cards that may turn next. When the hidden cards have very few arrangements, it plays
# them all to the end of the game, and the network only says which plans to try first.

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
        solver: EndgameSolver,
        size: float,
    ) -> None:
        self._work, self._networks, self._size = work, networks, size
        self._calibrated, self._solver = calibrated, solver
        self.positions_left, self._for_estimates = FOR_AN_END, 0

    @property
    def spent(self) -> int:
        """The work so far, counted in solver positions."""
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
        """The chances on a table where a small search has found `odds`.

        There is one such table for each of the `kinds` of card that may turn, and they share the
        effort.
        """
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
        """The exact chances on a table where a small search has just found `odds`."""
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
