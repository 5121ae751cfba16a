"""One decision: a wide search for plans, then a closer look at the best few."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.encoding import decode_move, encode_move, encode_position
from spider_widget.analysis.expert.network.layers import ROW, ROWS
from spider_widget.analysis.expert.network.model import shipped
from spider_widget.analysis.expert.network.vectors import allocate
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, WON, search
from spider_widget.analysis.expert.search.contest import looks_for, mean_chance, winner
from spider_widget.analysis.expert.search.lookahead import expected_chance
from spider_widget.analysis.expert.search.manoeuvres import unpack_manoeuvre
from spider_widget.analysis.expert.search.piles import forget_piles
from spider_widget.analysis.expert.search.plans import Manoeuvre, spell_out
from spider_widget.analysis.expert.search.shortlist import shortlist
from spider_widget.analysis.expert.search.tables import move_to_node, to_table
from spider_widget.analysis.expert.search.workspace import TABLE, WORKSPACE
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

Tables = NDArray[np.void]

# Values are log-odds, in which these margins mean about the same at any chance.
_MOVE_COST = 0.006
_SURE_MOVE_COST = 0.1
_TIDINESS = 0.05
_SURE = 1e-5
# The weight of the network's own value against looking ahead, which for a deal only samples rows.
_TRUST_AT_TURN = 0.25
_TRUST_AT_DEAL = 0.7
_LOOK_EXPANSIONS = 8
_LOOK_ROWS = 24
_EXPANSIONS = 3000  # at effort 1, and twice as many while the best plan is to deal
_GLANCE = 0.03  # the share of the effort that finds out how much is at stake
_BEFORE_RESIGNING = 4000

_idle_workspaces: list[NDArray[np.void]] = []


class _Plan(NamedTuple):
    manoeuvres: list[Manoeuvre]
    end: Tables


class Thinker:
    """Works on masked positions, for one thread."""

    def __init__(self, work: Any, weights: NDArray[np.float32], effort: float) -> None:
        self._work, self._weights, self._effort = work, weights, effort
        self._spare = np.zeros(1, TABLE)
        work["tidiness"] = _TIDINESS
        forget_piles(work)

    def plan(self, position: Position) -> list[Move]:
        best = self._best_plan(to_table(position))
        if best is None:
            return []
        moves = shorten(position, spell_out(position, best.manoeuvres))
        return [*moves, DEAL] if position.stock and not _is_turning(best.end) else moves

    def odds(self, end: Position) -> float:
        """Uncalibrated log-odds where a card has just shown, or else the deal is next."""
        return self._odds(to_table(end))

    def chance(self, end: Position) -> float:
        return shipped().calibrations[end.suits].chance(self.odds(end), len(end.stock))

    def _best_plan(self, table: Tables) -> _Plan | None:
        work, weights = self._work, self._weights
        best = self._search(table, self._effort * _GLANCE)
        effort = self._effort * _stakes(work["best_score"])
        if best and not work["all_known"] and effort > self._effort * _GLANCE:
            best = self._search(table, effort) or self._search(table, self._effort * _GLANCE)
        if not best:
            return None
        if work["all_known"]:
            return self._plan_to(table, best)
        # When the game is as good as won, the network's small preferences are not worth a move.
        odds = math.exp(min(work["node_value"][best], WON))
        work["move_cost"] = min(_MOVE_COST * (1 + odds / 50), _SURE_MOVE_COST)
        first = looks_for(effort)[0]
        count = shortlist(work, first.ends, math.ceil(first.ends / 3), first.margin)
        nodes = work["listed"][:count]
        plans = [self._plan_to(table, int(node)) for node in nodes]
        ends = np.concatenate([plan.end for plan in plans], dtype=TABLE)
        values = work["node_value"][nodes].astype(np.float64)
        costs = work["move_cost"] * work["node_moves"][nodes]
        work["move_cost"], work["thorough"] = _MOVE_COST, False
        return plans[winner(work, weights, ends, values, costs, effort)]

    def _search(self, table: Tables, effort: float) -> int:
        work, expansions = self._work, math.ceil(_EXPANSIONS * effort)
        work["move_cost"], work["thorough"] = _MOVE_COST, True
        limit = max(2 * expansions, _BEFORE_RESIGNING)
        return search(work, self._weights, table[0], expansions, 2 * expansions, limit)

    def _plan_to(self, table: Tables, node: int) -> _Plan:
        work, end = self._work, table.copy()
        move_to_node(work, node, end[0])
        manoeuvres = []
        while node != ROOT:
            manoeuvres.append(unpack_manoeuvre(int(work["node_manoeuvre"][node])))
            node = work["node_parent"][node]
        return _Plan(manoeuvres[::-1], end)

    def _odds(self, end: Tables) -> float:
        work, weights = self._work, self._weights
        work["move_cost"], work["thorough"] = _MOVE_COST, False
        search(work, weights, end[0], 0, 0, 0)
        unsearched = float(work["node_value"][ROOT])
        if unsearched == NO_END:  # too few cards are left to deal on
            return -math.inf
        ahead = expected_chance(work, weights, end, self._spare, _LOOK_EXPANSIONS, _LOOK_ROWS)
        trust = _TRUST_AT_TURN if _is_turning(end) else _TRUST_AT_DEAL
        return trust * unsearched + (1 - trust) * _log_odds(ahead)


@contextmanager
def thinker(effort: float) -> Iterator[Thinker]:
    try:
        workspace = _idle_workspaces.pop()
    except IndexError:
        workspace = allocate(WORKSPACE)
    try:
        yield Thinker(workspace[0], shipped().weights, effort)
    finally:
        _idle_workspaces.append(workspace)


def shorten(position: Position, moves: list[Move]) -> list[Move]:
    line = without_detours(encode_position(position), list(map(encode_move, moves)), is_plan=True)
    return list(map(decode_move, line.tolist()))


def warm_up() -> None:
    shorten(Deal(0, 1).position(), [])
    table = np.zeros(1, TABLE)
    table["suits"] = 1
    work, weights = allocate(WORKSPACE)[0], allocate(np.float32, ROWS * ROW)
    forget_piles(work)
    move_to_node(work, search(work, weights, table[0], 1, 1, 1), table[0])
    expected_chance(work, weights, table, table, 1, 0)
    shortlist(work, 1, 1, 0.0)
    mean_chance(work, weights, table, table, 1, 0, False)


def _stakes(odds: float) -> float:
    """The share of the effort that a table deserves. A lost-looking one may hide a way out."""
    chance = 1 / (1 + math.exp(-min(max(odds, -2.5), WON)))
    return min(1.0, max(_GLANCE, 8 * chance * (1 - chance)))


def _is_turning(table: Tables) -> bool:
    return bool(np.any((table["length"] == 0) & (table["hidden"] > 0)))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURE), 1 - _SURE)
    return math.log(chance / (1 - chance))
