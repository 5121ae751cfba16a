import numpy as np
import pytest

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.network import model
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT, search
from spider_widget.analysis.expert.search.budget import expansions_for
from spider_widget.analysis.expert.search.contest import mean_chance
from spider_widget.analysis.expert.search.shortlist import shortlist
from spider_widget.analysis.expert.search.tables import to_table
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.engine.errors import InvalidValueError
from tests.analysis.expert.positions import after, decisions, played


def test_the_shortlist_is_the_best_ends_with_few_alike():
    work, weights = allocate(WORKSPACE)[0], model.shipped().weights
    for position, _ in decisions()[::10]:
        search(work, weights, to_table(position.masked())[0], 200, 200, 200)
        values = work["node_value"][: work["nodes"]]
        ends = [node for node in range(ROOT, len(values)) if values[node] > NO_END]
        expected, cores = [], []
        for node in sorted(ends, key=lambda node: -values[node]):
            core = sorted(work["pile_core"][work["node_piles"][node, :10]])
            if cores.count(core) < 2 and values[node] > float(values[ends].max()) - 0.5:
                expected.append(values[node])
                cores.append(core)
        assert list(values[work["listed"][: shortlist(work, 6, 2, 0.5)]]) == expected[:6]


def test_with_one_suit_a_look_by_rank_sees_every_card():
    work, weights = allocate(WORKSPACE)[0], model.shipped().weights
    position, moves = played(1, 1)[0][0]
    end = position.masked()
    for move in moves:
        end = end.after(move)
    table = to_table(end)
    by_rank, by_card = (
        mean_chance(work, weights, table, table.copy(), 4, 0, by_rank) for by_rank in (True, False)
    )
    assert by_rank == pytest.approx(by_card)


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
