"""The chances at the end of a plan, before the card or the row that it shows is seen."""

import math
from statistics import fmean
from typing import Any, NamedTuple

from spider_widget.analysis.expert.endgame import BEFORE_RESIGNING, FOR_A_SAMPLE, Endgame
from spider_widget.analysis.expert.network.model import Model
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.contest import log_odds_of
from spider_widget.analysis.expert.search.lookahead import search_on, show
from spider_widget.analysis.expert.search.tables import (
    Tables,
    move_to_node,
    to_position,
    turning_columns,
    unseen_of,
)
from spider_widget.engine.cards import Card

# After each card there is a small search. Where a wider one gains much for a few of the cards, the
# table holds a long plan, and all of them get it.
EXPANSIONS = 24
_WIDER = (200, 1500)
_PROBES = 2
_WORTH_WIDENING = 0.025
_SHARED_EXPANSIONS = 1200  # among the cards, when they are few
# The network errs most once the stock is gone. Then the look goes on past the next plan, and the
# next, for as long as this many searches cover every card.
_SEARCHES = 420
_LATE_EXPANSIONS, _LATER_EXPANSIONS = 2000, 80
_SURE = 0.985
_DRAWS = 3  # of a second card that turns with the first
_ROWS = 24
_TRUST_AT_DEAL = 0.7  # the weight of the network's own value against so few rows


class Forecast(NamedTuple):
    chances: float
    outcomes: dict[Card, float]  # the chances after each card that may turn; none for a deal


class Forecaster(NamedTuple):
    work: Any
    model: Model
    effort: float  # of the expert who plays on
    endgame: Endgame

    def at(self, end: Tables) -> Forecast:
        """For a table on which a card is about to turn, or else the deal is next."""
        if not turning_columns(end):
            return Forecast(self._before_deal(end), {})
        outcomes = self._outcomes(end)
        return Forecast(_mean(end, outcomes), {Card(card): outcomes[card] for card in outcomes})

    def _outcomes(self, end: Tables) -> dict[int, float]:
        cards = unseen_of(end)
        each = 0 if end[0]["stock"] else _SEARCHES // len(cards)

        def widened(card: int, expansions: int) -> float:
            known = outcomes[card]
            return known if known > _SURE else self._after(end, card, expansions, 0)

        expansions = max(EXPANSIONS, _SHARED_EXPANSIONS // len(cards))
        outcomes = {card: self._after(end, card, EXPANSIONS, 0) for card in cards}
        if each >= len(cards) - 1:
            return {
                card: chance if chance > _SURE else self._after(end, card, _LATE_EXPANSIONS, each)
                for card, chance in outcomes.items()
            }
        if expansions >= 2 * EXPANSIONS:
            outcomes = {card: widened(card, expansions) for card in cards}
        for wider in _WIDER:
            # A poor card and a middling one: a good card has long plans of its own.
            probed = sorted(cards, key=outcomes.__getitem__)[:: math.ceil(len(cards) / _PROBES)]
            probes = {card: widened(card, wider) for card in probed}
            if max(probes[card] - outcomes[card] for card in probed) < _WORTH_WIDENING:
                break
            outcomes = {card: probes.get(card) or widened(card, wider) for card in cards}
        return outcomes

    def _after(self, end: Tables, card: int, expansions: int, searches: int) -> float:
        """The chances once this card has turned."""
        table, chances = end.copy(), []
        for draw in range(_DRAWS if len(turning_columns(end)) > 1 else 1):
            show(end, table, card, card * _DRAWS + draw)
            best = search_on(self.work, self.model.weights, table, expansions)
            kinds = unseen_of(table)
            if not kinds:
                # Only the one ending that is certain to come is worth the solver's full time.
                positions = BEFORE_RESIGNING if searches == _SEARCHES else FOR_A_SAMPLE
                return float(bool(best) or self._is_solved(table, positions))
            odds = float(self.work["node_value"][best])
            chance = self._calibrated(odds, table) if best else 0.0
            if best and searches >= len(kinds) and chance <= _SURE:
                move_to_node(self.work, best, table[0])
                each = searches // len(kinds)
                later = {kind: self._after(table, kind, _LATER_EXPANSIONS, each) for kind in kinds}
                chance = _mean(table, later)
            chances.append(chance)
        return fmean(chances)

    def _before_deal(self, end: Tables) -> float:
        work, weights = self.work, self.model.weights
        search(work, weights, end[0], 0, 0, 0)
        unsearched = float(work["node_value"][ROOT])
        if unsearched == NO_END:  # too few cards are left to deal on
            return 0.0
        table, chances = end.copy(), []
        for row in range(_ROWS):
            show(end, table, 0, row)
            if best := search_on(work, weights, table, EXPANSIONS):
                chances.append(1 / (1 + math.exp(-work["node_value"][best])))
            else:
                chances.append(work["all_known"] and self._is_solved(table, FOR_A_SAMPLE))
        sampled = log_odds_of(fmean(chances))
        odds = _TRUST_AT_DEAL * unsearched + (1 - _TRUST_AT_DEAL) * sampled
        return self._calibrated(odds, end)

    def _is_solved(self, table: Tables, positions: int) -> bool:
        return self.endgame.win(to_position(table), positions) is not None

    def _calibrated(self, odds: float, table: Tables) -> float:
        calibration = self.model.calibrations[int(table[0]["suits"])]
        return calibration.chance(odds, int(table[0]["stock"]), self.effort)


def _mean(table: Tables, outcomes: dict[int, float]) -> float:
    copies = unseen_of(table)
    return fmean(outcomes.values(), [copies[card] for card in outcomes])
