"""One decision: a wide search for plans, then a closer look at the best few."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, allocate, np
from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.encoding import decode_move, encode_move, encode_position
from spider_widget.analysis.expert.endgame import Endgame
from spider_widget.analysis.expert.forecast import Forecast, Forecaster
from spider_widget.analysis.expert.network.layers import ROW, ROWS
from spider_widget.analysis.expert.network.model import GROWTH, Model, shipped
from spider_widget.analysis.expert.search.best_first import ROOT, WON, search
from spider_widget.analysis.expert.search.budget import expansions_for, stakes
from spider_widget.analysis.expert.search.contest import looks_for, mean_chance, winner
from spider_widget.analysis.expert.search.goals import different_ends
from spider_widget.analysis.expert.search.lookahead import search_on, show
from spider_widget.analysis.expert.search.manoeuvres import unpack_manoeuvre
from spider_widget.analysis.expert.search.piles import forget_piles
from spider_widget.analysis.expert.search.plans import Manoeuvre, spell_out
from spider_widget.analysis.expert.search.shortlist import shortlist
from spider_widget.analysis.expert.search.tables import (
    Tables,
    move_to_node,
    to_table,
    turning_columns,
    unseen_of,
)
from spider_widget.analysis.expert.search.workspace import TABLE, WORKSPACE
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

# Values are log-odds, in which these margins mean about the same at any chance.
_MOVE_COST = 0.008
_SURE_MOVE_COST = 0.1
_SPARING_MOVE_COSTS = (0.025, 0.06, 0.15)
_SPARING_SHARE = 0.3  # of the effort
_TIDINESS = 0.05
_GLANCE = 0.03  # the share of the effort that finds out how much is at stake
_BEFORE_RESIGNING = 4000
_LONGEST_SHORTENED = 250  # moves; the time to take out detours grows with about their cube

_idle_workspaces: list[NDArray[np.void]] = []


class _Route(NamedTuple):
    manoeuvres: list[Manoeuvre]
    end: Tables


class Thinker:
    """Works on masked positions, for one thread."""

    def __init__(self, work: Any, model: Model, effort: float, endgame: Endgame) -> None:
        self.work, self.weights = work, model.weights
        self._effort, self._endgame = min(effort, effort**GROWTH), endgame
        self._forecaster = Forecaster(work, model, effort, endgame)
        work["tidiness"] = _TIDINESS
        self.start_afresh()

    def start_afresh(self) -> None:
        """Get ready for small searches, with nothing left of earlier ones."""
        self.work["move_cost"], self.work["thorough"] = _MOVE_COST, False
        forget_piles(self.work)

    def plan(self, position: Position) -> list[Move]:
        table = to_table(position)
        if not unseen_of(table):
            return self._endgame.win(position) or []
        best, effort = self._search_by_stakes(table)
        return _moves(position, self._best_route(table, best, effort)[1]) if best else []

    def plans(self, position: Position, wanted: int) -> list[list[Move]]:
        """Its own plan first, then others that really differ."""
        table = to_table(position)
        if not unseen_of(table):
            return list(filter(None, [self.plan(position)]))
        best, effort = self._search_by_stakes(table)
        if not best:
            return []
        chosen, _ = self._best_route(table, best, effort)
        self._search(table, effort)  # the same nodes again, which choosing has overwritten
        nodes = different_ends(self.work, chosen, wanted)
        return [_moves(position, self._route_to(table, node)) for node in nodes]

    def plainer_plans(self, position: Position) -> list[list[Move]]:
        table, found = to_table(position), list[list[Move]]()
        for cost in _SPARING_MOVE_COSTS if unseen_of(table) else ():
            node = self._search(table, self._effort * _SPARING_SHARE, cost)
            if node and (moves := _moves(position, self._route_to(table, node))) not in found:
                found.append(moves)
        return found

    def forecast(self, end: Position) -> Forecast:
        """For a position where a card has just shown, or else the deal is next."""
        self.start_afresh()
        return self._forecaster.at(to_table(end))

    def _search_by_stakes(self, table: Tables) -> tuple[int, float]:
        """The best node, and the effort that the table was worth."""
        glance = self._effort * _GLANCE
        best = self._search(table, glance)
        effort = max(glance, self._effort * stakes(self.work["best_score"]))
        return self._search(table, effort) if effort > glance else best, effort

    def _best_route(self, table: Tables, best: int, effort: float) -> tuple[int, _Route]:
        work = self.work
        # When the game is as good as won, the network's small preferences are not worth a move.
        odds = math.exp(min(work["node_value"][best], WON))
        work["move_cost"] = min(_MOVE_COST * (1 + odds / 50), _SURE_MOVE_COST)
        first = looks_for(effort)[0]
        count = shortlist(work, first.ends, math.ceil(first.ends / 3), first.margin)
        nodes = work["listed"][:count].tolist()
        routes = [self._route_to(table, node) for node in nodes]
        ends = np.zeros(count, TABLE)
        for place, route in enumerate(routes):
            ends[place] = route.end[0]
        values = [float(work["node_value"][node]) for node in nodes]
        costs = [work["move_cost"] * work["node_moves"][node] for node in nodes]
        work["move_cost"], work["thorough"] = _MOVE_COST, False
        place = winner(work, self.weights, ends, values, costs, effort)
        return nodes[place], routes[place]

    def _search(self, table: Tables, effort: float, move_cost: float = _MOVE_COST) -> int:
        work, expansions = self.work, math.ceil(expansions_for(table) * effort)
        forget_piles(work)
        work["move_cost"], work["thorough"] = move_cost, True
        limit = max(2 * expansions, _BEFORE_RESIGNING)
        return search(work, self.weights, table[0], expansions, 2 * expansions, limit)

    def _route_to(self, table: Tables, node: int) -> _Route:
        work, end = self.work, table.copy()
        move_to_node(work, node, end[0])
        manoeuvres = []
        while node != ROOT:
            manoeuvres.append(unpack_manoeuvre(int(work["node_manoeuvre"][node])))
            node = work["node_parent"][node]
        return _Route(manoeuvres[::-1], end)


@contextmanager
def thinker(effort: float, endgame: Endgame) -> Iterator[Thinker]:
    try:
        workspace = _idle_workspaces.pop()
    except IndexError:
        workspace = allocate(WORKSPACE)
    try:
        yield Thinker(workspace[0], shipped(), effort, endgame)
    finally:
        _idle_workspaces.append(workspace)


def shorten(position: Position, moves: list[Move]) -> list[Move]:
    if len(moves) > _LONGEST_SHORTENED:
        return moves
    line = without_detours(encode_position(position), list(map(encode_move, moves)), is_plan=True)
    return list(map(decode_move, line))


def warm_up() -> None:
    shorten(Deal(0, 1).position(), [])
    table = to_table(Deal(0, 1).position().masked())
    work, weights = allocate(WORKSPACE)[0], allocate(np.float32, ROWS * ROW)
    forget_piles(work)
    move_to_node(work, search(work, weights, table[0], 1, 1, 1), table.copy()[0])
    shortlist(work, 1, 1, 0.0)
    different_ends(work, ROOT, 2)
    show(table, table.copy(), 0, 0)
    search_on(work, weights, table, 1)
    mean_chance(work, weights, table, table.copy(), 1, 1, False)


def _moves(position: Position, route: _Route) -> list[Move]:
    moves = shorten(position, spell_out(position, route.manoeuvres))
    return moves if turning_columns(route.end) else [*moves, DEAL]
