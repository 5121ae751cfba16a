"""One decision: a wide search for plans, then a closer look at the best few."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.lookahead import expected_chance
from spider_widget.analysis.expert.memory import MAX_NODES, TABLE, WORKSPACE, allocate
from spider_widget.analysis.expert.model import Model, shipped
from spider_widget.analysis.expert.network import ROW, ROWS
from spider_widget.analysis.expert.piles import forget_piles
from spider_widget.analysis.expert.plans import Step, spell_out
from spider_widget.analysis.expert.search import NO_END, ROOT, search
from spider_widget.analysis.expert.shortening import shorten
from spider_widget.analysis.expert.steps import unpack_step
from spider_widget.analysis.expert.tables import adopt
from spider_widget.engine.cards import SUITS
from spider_widget.engine.deck import unseen_cards
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

Tables = NDArray[np.void]

# Values are log-odds, in which these margins mean about the same at any chance.
_MOVE_COST = 0.003
_SURE_MOVE_COST = 0.1
_MARGIN = 0.3
_SURE = 1e-6
_LOOK_EXPANSIONS = 30

_idle_workspaces: list[NDArray[np.void]] = []


class Budget(NamedTuple):
    expansions: int
    candidates: int
    per_column: int = 2
    look: int = _LOOK_EXPANSIONS
    rows: int = 24
    trust: float = 0.3
    deal_trust: float = 0.7
    thorough: int = 1

    @staticmethod
    def of(effort: float) -> "Budget":
        return Budget(math.ceil(600 * effort), math.ceil(5 * math.sqrt(effort)))


class _Candidate(NamedTuple):
    steps: list[Step]
    end: Tables
    value: float
    cost: float


class Thinker:
    """Works on masked positions, for one thread."""

    def __init__(self, work: Any, model: Model, budget: Budget) -> None:
        self._work, self._model, self._budget = work, model, budget
        self._spare = np.zeros(1, TABLE)
        forget_piles(work)

    def plan(self, position: Position) -> list[Move]:
        candidates = self._candidates(to_table(position))
        if not candidates:
            return []
        best = candidates[0] if len(candidates) == 1 else max(candidates, key=self._closer_look)
        moves = shorten(position, spell_out(position, best.steps))
        return [*moves, DEAL] if position.stock and not _is_turning(best.end) else moves

    def odds(self, end: Position) -> float:
        """Uncalibrated log-odds where a card has just shown, or else the deal is next."""
        return self._odds(to_table(end))

    def chance(self, end: Position) -> float:
        odds = self.odds(end)
        if abs(odds) >= _log_odds(1.0) - 1e-6:
            return float(odds > 0)
        return self._model.calibration.chance(odds, len(end.stock))

    def _candidates(self, table: Tables) -> list[_Candidate]:
        work, weights, budget = self._work, self._model.weights, self._budget
        work["move_cost"], work["thorough"] = _MOVE_COST, 1
        best = search(work, weights, table[0], _LOOK_EXPANSIONS, MAX_NODES)
        if not best:
            return []
        if work["all_known"]:
            return [self._candidate(table, best)]
        # When the game is as good as won, the network's small preferences are not worth a move.
        odds = math.exp(work["node_value"][best])
        work["move_cost"] = min(_MOVE_COST * (1 + odds / 30), _SURE_MOVE_COST)
        work["thorough"] = 1 if not budget.thorough == 0 else 0
        search(work, weights, table[0], budget.expansions, MAX_NODES)
        return [self._candidate(table, node) for node in self._best_ends()]

    def _best_ends(self) -> Iterator[int]:
        """The best few, but only two that turn the same column's card: they tend to be alike."""
        work, budget = self._work, self._budget
        values = work["node_value"][ROOT : work["nodes"]]
        scores = values - work["move_cost"] * work["node_moves"][ROOT : work["nodes"]]
        close = np.flatnonzero((values > NO_END) & (scores >= scores.max() - _MARGIN))
        nodes = ROOT + close[np.argsort(-scores[close], kind="stable")]
        bare = work["pile_length"][work["node_piles"][nodes, :COLUMNS]] == 0
        bare &= work["pile_hidden"][work["node_piles"][nodes, :COLUMNS]] > 0
        kinds = bare @ (1 << np.arange(COLUMNS))
        firsts = [np.flatnonzero(kinds == kind)[: budget.per_column] for kind in np.unique(kinds)]
        yield from nodes[np.sort(np.concatenate(firsts))[: budget.candidates]].tolist()

    def _candidate(self, table: Tables, node: int) -> _Candidate:
        work, end = self._work, table.copy()
        adopt(work, node, end[0])
        value, cost = work["node_value"][node], work["move_cost"] * work["node_moves"][node]
        steps = []
        while node != ROOT:
            steps.append(unpack_step(int(work["node_step"][node])))
            node = work["node_parent"][node]
        return _Candidate(steps[::-1], end, float(value), float(cost))

    def _closer_look(self, candidate: _Candidate) -> float:
        trust = self._budget.trust if _is_turning(candidate.end) else self._budget.deal_trust
        seen = self._odds(candidate.end) if trust < 1 else 0
        return trust * candidate.value + (1 - trust) * seen - candidate.cost

    def _odds(self, end: Tables) -> float:
        work, budget = self._work, self._budget
        work["move_cost"], work["thorough"] = _MOVE_COST, 0
        weights = self._model.weights
        return _log_odds(expected_chance(work, weights, end, self._spare, budget.look, budget.rows))


@contextmanager
def thinker(suits: int, effort: float) -> Iterator[Thinker]:
    try:
        workspace = _idle_workspaces.pop()
    except IndexError:
        workspace = allocate(WORKSPACE)
    try:
        yield Thinker(workspace[0], shipped(suits), Budget.of(effort))
    finally:
        _idle_workspaces.append(workspace)


def to_table(position: Position) -> Tables:
    """A card that has just turned on a masked position counts as about to turn."""
    tables = np.zeros(1, TABLE)
    table = tables[0]
    for index, (face_down, face_up, _) in enumerate(position.columns):
        known = [card for card in face_up if card]
        table["cards"][index, : len(known)] = known
        table["length"][index] = len(known)
        table["hidden"][index] = len(face_down) + len(face_up) - len(known)
    unseen = unseen_cards(position.suits, position.columns, position.stock, position.done)
    table["unseen"] = np.bincount(np.array(unseen, np.int64), minlength=len(table["unseen"]))
    table["done"] = sum(1 << 4 * SUITS.index(suit) for suit in position.done)
    table["stock"], table["suits"] = len(position.stock), position.suits
    return tables


def warm_up() -> None:
    table = np.zeros(1, TABLE)
    table["suits"] = 1
    work, weights = allocate(WORKSPACE)[0], allocate(np.float32, ROWS * ROW)
    forget_piles(work)
    adopt(work, search(work, weights, table[0], 1, 1), table[0])
    expected_chance(work, weights, table, table, 1, 0)


def _is_turning(table: Tables) -> bool:
    return bool(np.any((table["length"] == 0) & (table["hidden"] > 0)))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURE), 1 - _SURE)
    return math.log(chance / (1 - chance))
