"""One decision: a wide search for plans, then a closer look at the best few."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, allocate, np
from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.rules import decode_move, encode_move, encode_position, fits_on
from spider_widget.analysis.expert.forecast import (
    RIVALS,
    Forecast,
    Forecaster,
    has_few_arrangements,
)
from spider_widget.analysis.expert.network.model import (
    Model,
    blank_networks,
    log_odds_of,
    shipped,
    work_at,
)
from spider_widget.analysis.expert.offers import Offers
from spider_widget.analysis.expert.search.best_first import ROOT, WON, has_met, search
from spider_widget.analysis.expert.search.ends import different_ends, shortlist
from spider_widget.analysis.expert.search.lookahead import (
    after_card,
    after_rows,
    hidden_cards,
    hopeless_rows,
    play_plan,
    search_on,
)
from spider_widget.analysis.expert.search.manoeuvres import Manoeuvre, spell_out, unpack_manoeuvre
from spider_widget.analysis.expert.search.tables import (
    Tables,
    is_plain_win,
    move_to_node,
    rearranged,
    to_table,
    turning_columns,
    unseen_of,
)
from spider_widget.analysis.expert.search.workspace import WORKSPACE, forget_piles
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

# How much search a table deserves.

# The expansions at effort 1, by the deals left. A wide search pays late in the game, and most of
# all just after a deal, when a plan of fifty moves may change everything. At other times the
# earlier searches have covered most of the table already.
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
    """The share of the effort that these log-odds deserve. It is small once the game is nearly won.

    A table that looks lost may hide a win, so it keeps a fair share.
    """
    chance = 1 / (1 + math.exp(-max(odds, _DESPERATE)))
    return min(1.0, 8 * chance * (1 - chance))


# Choosing among the ends of the best plans.
#
# A cheap look past each end, a *glimpse*, picks a few finalists. Each of those gets a full
# forecast, and the best forecast wins.

# How far behind the best an end may be, in log-odds, and still get a glimpse. It is indexed by the
# deals left, and is widest at the end of the game, where the networks err most.
MARGINS = (0.6, 0.5, 0.4, 0.3, 0.2, 0.15)
_LAST_MARGIN = 0.25  # the share of that margin which is allowed after the glimpses
_ENTRANTS, _FINALISTS = 9, 3  # at effort 1
_WORTH_OF_A_GLIMPSE = 0.6  # its weight, where the network's own value has the rest
_MOST_FOR_FEWER_MOVES = 0.004  # in chances


class Entrant(NamedTuple):
    node: int
    end: Tables
    odds: float
    cost: float  # of its moves, in log-odds
    cores: int  # the same for ends that only arrange loose cards differently


def entrants_at(effort: float) -> int:
    return math.ceil(_ENTRANTS * math.pow(effort, 0.4))


def finalists(forecaster: Forecaster, entrants: list[Entrant], effort: float) -> list[Entrant]:
    """Loose cards can be moved again after a card turns, so one arrangement of them is enough."""
    turning = [entrant for entrant in entrants if turning_columns(entrant.end)]
    odds = {entrant.node: entrant.odds for entrant in entrants}
    if len(turning) > 1:
        gains = {each.node: forecaster.glimpse(each.end) - each.odds for each in turning}
        # A glimpse undervalues every end. Ends that deal get no glimpse, so the mean gain is taken
        # out, or they would be favoured.
        for node, gain in gains.items():
            odds[node] += _WORTH_OF_A_GLIMPSE * (gain - fmean(gains.values()))
    least = max(odds.values()) - _LAST_MARGIN * MARGINS[entrants[0].end[0]["stock"]]
    different = dict[int, Entrant]()
    for entrant in sorted(entrants, key=lambda each: each.cost - odds[each.node]):
        if odds[entrant.node] >= least:
            kind = entrant.cores if turning_columns(entrant.end) else entrant.node
            different.setdefault(kind, entrant)
    return list(different.values())[: math.ceil(_FINALISTS * math.pow(effort, 0.6))]


def winner(forecaster: Forecaster, entrants: list[Entrant]) -> Entrant:
    """The one with the best forecast, or one of fewer moves that is all but as good."""
    if len(entrants) == 1:
        return entrants[0]
    chances, best = {}, 0.0
    for entrant in entrants:
        chances[entrant.node] = forecaster.at(entrant.end, best - _MOST_FOR_FEWER_MOVES).chances
        best = max(best, chances[entrant.node])
        # With no stock, a later plan may be proved to win, and so beat one that is nearly certain.
        if best == 1 or (best > 1 - _MOST_FOR_FEWER_MOVES and entrant.end[0]["stock"]):
            return entrant
        if forecaster.is_spent:
            break
    close = (
        each for each in entrants if chances.get(each.node, -1) >= best - _MOST_FOR_FEWER_MOVES
    )
    return max(close, key=lambda each: log_odds_of(chances[each.node]) - each.cost)


# The decision itself.

# What each move takes from a plan's value. It is in log-odds, so it means about the same at any
# chance.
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

    def __init__(self, work: Any, model: Model, effort: float, solver: EndgameSolver) -> None:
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
def thinker(effort: float, solver: EndgameSolver) -> Iterator[Thinker]:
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
