from types import SimpleNamespace

import numpy as np
import pytest

from spider_widget import players
from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.calls import follow, forecast_after, short_plan
from spider_widget.analysis.expert.forecast import Forecast
from spider_widget.analysis.expert.network import model
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.ends import shortlist
from spider_widget.analysis.expert.search.tables import to_table
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.analysis.expert.thinking import Entrant, expansions_for, winner
from spider_widget.engine.errors import InvalidValueError
from tests.analysis.expert.positions import after, decisions, played


def test_the_shortlist_is_the_best_ends_with_few_alike():
    work, networks = allocate(WORKSPACE)[0], model.shipped().networks
    for position, _ in decisions()[::10]:
        search(work, networks, to_table(position.masked())[0], 200, 200, 200)
        values = work["node_value"][: work["nodes"]]
        ends = [node for node in range(ROOT, len(values)) if values[node] > NO_END]
        expected, cores = [], []
        for node in sorted(ends, key=lambda node: -values[node]):
            core = sorted(work["pile_core"][work["node_piles"][node, :10]])
            if cores.count(core) < 2 and values[node] > float(values[ends].max()) - 0.5:
                expected.append(values[node])
                cores.append(core)
        assert list(values[work["listed"][: shortlist(work, 6, 2, 0.5)]]) == expected[:6]


def test_no_candidate_and_no_move_is_more_than_a_point_better_than_the_experts_plan():
    for position, _ in played(3, 4)[0][::6] + played(3, 2)[0][::9]:
        chances = players.chances(position)
        rivals = [plan.chances for plan in players.candidates(position, 8)]
        rivals += [players.chances_after(position, move) for move in position.legal_moves()[:4]]
        assert chances <= max(rivals) <= chances + 0.01


def test_the_plan_is_chosen_by_the_forecast_that_is_reported():
    ahead = []
    for position, _ in played(3, 4)[0]:
        plans, own = players.candidates(position, 3), players.appraise(position)
        ahead.append(max(forecast_after(position, plan.moves) for plan in plans) - own.chances)
    assert sum(lead > 0.01 for lead in ahead) < len(ahead) / 10


def test_a_plan_that_the_search_never_met_may_be_rated_above_its_own():
    def gain(position):
        plan = players.expert(position)
        return players.chances_after(position, plan, effort=0.001) - players.chances(
            position, effort=0.001
        )

    late = [position for position, _ in decisions() if len(position.stock) in (1, 2)]
    assert any(gain(position) > 0.03 for position in late[::-1])


def test_weights_for_another_network_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", architecture="7 units", weights=[0.0])
    with pytest.raises(InvalidValueError, match="is for 7 units"):
        model.read_model(tmp_path / "weights.npz")


def test_a_new_row_late_in_the_game_gets_the_widest_search():
    late = [pair for pair in played(1, 2)[0] if len(pair[0].stock) == 2 and pair[1][-1].is_deal]
    [(position, moves)] = late
    tables = played(1, 2)[0][0][0], after(position, moves[:-1]), after(position, moves)
    start, settled, dealt = (expansions_for(to_table(table.masked())) for table in tables)
    assert start < settled < dealt


def test_a_short_plan_keeps_to_its_length_and_ends_at_a_new_card():
    long = [(position, moves) for position, moves in decisions() if len(moves) > 4]
    found = [(position, plan) for position, _ in long[::2] if (plan := short_plan(position, 4))]
    assert len(found) > 10
    for position, plan in found:
        assert len(plan) <= 4 and follow(position.masked(), plan)[1]


def test_a_proved_win_beats_an_earlier_plan_that_is_nearly_certain():
    ending = to_table(next(p for p, _ in decisions() if not p.stock).masked())
    entrants = [Entrant(node, ending.copy(), 0.0, 0.01 * node, node) for node in (1, 2)]
    forecasts = iter([Forecast(0.999, {}), Forecast(1.0, {})])
    forecaster = SimpleNamespace(at=lambda end, to_beat: next(forecasts), is_spent=False)
    assert winner(forecaster, entrants).node == 2
