"""The chances at the end of a plan, before the card or the row that it shows is seen.

The expert chooses its plan by the same forecast that it reports. `to_report` has the one exception.
"""

import math
import random
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from spider_widget.analysis.compiled.rules import rank_of
from spider_widget.analysis.expert.endgame import Solver
from spider_widget.analysis.expert.endings import FOR_AN_END, Ending
from spider_widget.analysis.expert.network.model import Model, chance_of, log_odds_of, work_at
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.lookahead import after_card, after_rows, hopeless_rows
from spider_widget.analysis.expert.search.tables import (
    Tables,
    in_order,
    mean_over_cards,
    move_to_node,
    turning_columns,
    unseen_of,
)
from spider_widget.engine.cards import Card

# As in the games that the networks learned from, so that a deal and a turned card are valued on the
# same scale.
EXPANSIONS = 20
# Where a wider search gains much for a few of the cards, the table holds a long plan, and all of
# them get it.
_WIDER = (200, 1500)
_PROBES = 2
_WORTH_WIDENING = 0.025
# By deals left. A late row does more harm or good, and in more ways that a network cannot see.
_ROWS = (0, 64, 64, 32, 16, 16)
# The last deal may end even a game that looks safe, and it takes many rows to see how often.
_NEAR_CERTAIN, _ROWS_FOR_A_WAY = 0.94, 60
_WAYS_TO_THE_LAST_DEAL, _WAYS_IF_RISKY = 4, 16
# A network's own value of an end counts as so many rows, or for this share beside the cards.
_WORTH_IN_ROWS, _SHARE_BESIDE_CARDS = 40, 0.3
_GLIMPSE_EXPANSIONS = 4


class Forecast(NamedTuple):
    chances: float
    outcomes: dict[Card, float]  # the chances after each card that may turn; none for a deal


class Forecaster:
    """Its `ends` are tables on which a card is about to turn, or else the deal is next."""

    def __init__(self, work: Any, model: Model, effort: float, solver: Solver) -> None:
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
        """Calibration allows for the expert's skill, but no skill saves a hopeless last deal."""
        if end[0]["stock"] != 1 or chance < _NEAR_CERTAIN:
            return chance
        shares = [self._hopeless_share(end, way) for way in range(_WAYS_TO_THE_LAST_DEAL)]
        if any(shares):
            shares += [self._hopeless_share(end, way) for way in range(len(shares), _WAYS_IF_RISKY)]
        return min(chance, 1 - fmean(shares))

    def _hopeless_share(self, end: Tables, seed: int) -> float:
        """Of the rows of the last deal, after the cards that this seed turns on the way to it."""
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
            # A poor card and a middling one: a good card has long plans of its own.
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
