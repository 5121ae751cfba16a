"""One decision: a wide search for plans, then a closer look at the best few."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from spider_widget.analysis.compiled.arrays import NDArray, allocate, np
from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.encoding import decode_move, encode_move, encode_position
from spider_widget.analysis.expert.contest import MARGINS, Entrant, entrants_at, finalists, winner
from spider_widget.analysis.expert.endgame import Solver
from spider_widget.analysis.expert.endings import RIVALS, has_few_arrangements
from spider_widget.analysis.expert.forecast import Forecast, Forecaster
from spider_widget.analysis.expert.network.model import (
    Model,
    blank_networks,
    shipped,
    work_at,
)
from spider_widget.analysis.expert.offers import Offers
from spider_widget.analysis.expert.search.best_first import ROOT, WON, has_met, search
from spider_widget.analysis.expert.search.budget import expansions_for, stakes
from spider_widget.analysis.expert.search.goals import different_ends
from spider_widget.analysis.expert.search.lookahead import (
    after_card,
    after_rows,
    hopeless_rows,
    search_on,
)
from spider_widget.analysis.expert.search.manoeuvres import unpack_manoeuvre
from spider_widget.analysis.expert.search.piles import forget_piles
from spider_widget.analysis.expert.search.plans import Manoeuvre, spell_out
from spider_widget.analysis.expert.search.quick_games import hidden_cards, play_plan
from spider_widget.analysis.expert.search.shortlist import shortlist
from spider_widget.analysis.expert.search.tables import (
    Tables,
    is_plain_win,
    move_to_node,
    rearranged,
    to_table,
    turning_columns,
    unseen_of,
)
from spider_widget.analysis.expert.search.workspace import WORKSPACE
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


class Thinker:
    """Works on masked positions, for one thread."""

    def __init__(self, work: Any, model: Model, effort: float, solver: Solver) -> None:
        self.work, self.networks = work, model.networks
        self._effort, self._solver = work_at(effort), solver
        self.forecaster = Forecaster(work, model, effort, solver)
        work["tidiness"] = _TIDINESS
        self.start_afresh()

    def start_afresh(self) -> None:
        """Get ready for small searches, with nothing left of earlier ones."""
        self.work["move_cost"], self.work["thorough"] = _MOVE_COST, False
        forget_piles(self.work)

    def plan(self, position: Position) -> list[Move]:
        table = to_table(position)
        if not unseen_of(table):
            return self._solver.solve(position).moves
        return self._chosen_moves(position, table, *self._search_by_stakes(table))

    def plans(self, position: Position, wanted: int) -> list[list[Move]]:
        """Its own plan first, then others that really differ."""
        table = to_table(position)
        if not unseen_of(table):
            return list(filter(None, [self.plan(position)]))
        best, effort = self._search_by_stakes(table)
        if not best:
            return []
        chosen = self._choose(table, self._entrants(table, best, effort), effort)
        self._search(table, effort)  # the same nodes again, which choosing has overwritten
        nodes = different_ends(self.work, chosen.node, wanted)
        return [_moves(position, self._route_to(node), self._end(table, node)) for node in nodes]

    def plainer_plans(self, position: Position) -> list[list[Move]]:
        table, found = to_table(position), list[list[Move]]()
        for cost in _SPARING_MOVE_COSTS if unseen_of(table) else ():
            if node := self._search(table, self._effort * _SPARING_SHARE, cost):
                moves = _moves(position, self._route_to(node), self._end(table, node))
                found += [moves] * (moves not in found)
        return found

    def short_plan(self, position: Position, moves: int) -> list[Move]:
        table = to_table(position)
        self.work["most_moves"] = moves
        best = self._search(table, self._effort) if unseen_of(table) else 0
        self.work["most_moves"] = 0
        plan = self._chosen_moves(position, table, best, self._effort)
        return plan if len(plan) <= moves else []

    def accepted_plan(
        self, position: Position, accepts: Callable[[list[Move]], bool]
    ) -> list[Move]:
        """Its choice among the plans that are accepted, or [] if it finds none."""
        table, work = to_table(position), self.work
        if not unseen_of(table):
            return []
        _, effort = self._search_by_stakes(table)
        wanted, margin = _room(table, effort)
        search_as_widely = partial(self._search, effort=effort)
        offers = Offers(work, self.networks, position, table, self._effort, search_as_widely)
        accepted, entrants = offers.accepted(accepts, wanted), list[Entrant]()
        for place, (moves, end) in enumerate(accepted):
            tables = rearranged(table, position, end)
            search(work, self.networks, tables[0], 0, 0, 0)
            shortlist(work, 1, 1, WON)
            odds, cores = float(work["node_value"][ROOT]), int(work["listed_cores"][0])
            if not entrants or odds >= entrants[0].odds - margin:
                entrants.append(Entrant(place, tables, odds, _MOVE_COST * len(moves), cores))
        return accepted[self._choose(table, entrants, effort).node][0] if entrants else []

    def has_considered(self, position: Position, end: Position) -> bool:
        """Whether its search for a plan from the position passes through the other."""
        self._search_by_stakes(to_table(position))
        return has_met(self.work, to_table(end)[0])

    def quick_games(self, position: Position, expansions: int, slack: float) -> Iterator[bool]:
        """Whether it wins each of any number of games on these cards, by small searches alone."""
        start, cards = to_table(position.masked()), hidden_cards(position)
        for seed in itertools.count():
            work, table = self.work, start.copy()[0]
            self.start_afresh()
            while end := play_plan(work, self.networks, table, cards, expansions, slack, seed):
                if work["all_known"]:
                    break
            yield bool(end)

    def forecast(self, end: Position) -> Forecast:
        """For a position where a card has just shown, or else the deal is next."""
        self.start_afresh()
        return self.forecaster.to_report(to_table(end))

    def _search_by_stakes(self, table: Tables) -> tuple[int, float]:
        """The best node, and the effort that the table was worth."""
        glance = self._effort * _GLANCE
        best = self._search(table, glance)
        effort = max(glance, self._effort * stakes(self.work["best_score"]))
        return self._search(table, effort) if effort > glance else best, effort

    def _chosen_moves(
        self, position: Position, table: Tables, best: int, effort: float
    ) -> list[Move]:
        """After a search of the table, which found the node `best`."""
        if not best:
            return []
        entrants = self._entrants(table, best, effort)
        routes = {entrant.node: self._route_to(entrant.node) for entrant in entrants}
        chosen = self._choose(table, entrants, effort)
        return _moves(position, routes[chosen.node], chosen.end)

    def _entrants(self, table: Tables, best: int, effort: float) -> list[Entrant]:
        work = self.work
        # When the game is as good as won, the network's small preferences are not worth a move.
        odds = math.exp(min(work["node_value"][best], WON))
        work["move_cost"] = cost = min(_MOVE_COST * (1 + odds / 50), _SURE_MOVE_COST)
        wanted, margin = _room(table, effort)
        count = shortlist(work, wanted, math.ceil(wanted / 3), margin)
        listed = zip(work["listed"][:count].tolist(), work["listed_cores"], strict=False)
        values, moves = work["node_value"], work["node_moves"]
        return [
            Entrant(node, self._end(table, node), float(values[node]), cost * moves[node], cores)
            for node, cores in listed
        ]

    def _choose(self, table: Tables, entrants: list[Entrant], effort: float) -> Entrant:
        self.start_afresh()
        self.forecaster.begin_decision()
        if not has_few_arrangements(table):
            entrants = finalists(self.forecaster, entrants, effort)
        return winner(self.forecaster, entrants)

    def _search(self, table: Tables, effort: float, move_cost: float = _MOVE_COST) -> int:
        work, expansions = self.work, math.ceil(expansions_for(table) * effort)
        forget_piles(work)
        limits = expansions, 2 * expansions, max(2 * expansions, _BEFORE_RESIGNING)
        work["move_cost"], work["thorough"] = move_cost, False
        best = search(work, self.networks, table[0], *limits)
        if best and any(work["heap_size"].tolist()):
            return best
        # The unlikely manoeuvres would only slow a search that has plenty of others to try.
        work["thorough"] = True
        return search(work, self.networks, table[0], *limits)

    def _end(self, table: Tables, node: int) -> Tables:
        end = table.copy()
        move_to_node(self.work, node, end[0])
        return end

    def _route_to(self, node: int) -> list[Manoeuvre]:
        manoeuvres = []
        while node != ROOT:
            manoeuvres.append(unpack_manoeuvre(int(self.work["node_manoeuvre"][node])))
            node = self.work["node_parent"][node]
        return manoeuvres[::-1]


@contextmanager
def thinker(effort: float, solver: Solver) -> Iterator[Thinker]:
    try:
        workspace = _idle_workspaces.pop()
    except IndexError:
        workspace = allocate(WORKSPACE)
    try:
        yield Thinker(workspace[0], shipped(), effort, solver)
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
    work, networks = allocate(WORKSPACE)[0], blank_networks()
    forget_piles(work)
    move_to_node(work, search(work, networks, table[0], 1, 1, 1), table.copy()[0])
    shortlist(work, 1, 1, 0.0)
    different_ends(work, ROOT, 2)
    search_on(work, networks, table, 1)
    after_rows(work, networks, table, table.copy(), 1, 1)
    hopeless_rows(work, networks, table, table.copy(), 1, 1)
    is_plain_win(table[0])
    has_met(work, table[0])
    cards = hidden_cards(Deal(0, 1).position())
    play_plan(work, networks, table.copy()[0], cards, 0, 0.0, 0)
    table[0]["length"][0] = 0
    after_card(work, networks, table, table.copy(), next(iter(unseen_of(table))), 1)


def _room(table: Tables, effort: float) -> tuple[int, float]:
    """How many ends enter the contest, and how far behind the best they may be."""
    if has_few_arrangements(table):
        return RIVALS, WON
    return entrants_at(effort), MARGINS[table[0]["stock"]]


def _moves(position: Position, route: list[Manoeuvre], end: Tables) -> list[Move]:
    moves = shorten(position, spell_out(position, route))
    return moves if turning_columns(end) else [*moves, DEAL]
