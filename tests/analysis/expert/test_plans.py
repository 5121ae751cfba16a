import numpy as np

from spider_widget import Move, Position
from spider_widget.analysis.expert.memory import WORKSPACE, allocate
from spider_widget.analysis.expert.model import shipped
from spider_widget.analysis.expert.plans import spell_out
from spider_widget.analysis.expert.search import ROOT, search
from spider_widget.analysis.expert.shortening import shorten
from spider_widget.analysis.expert.sight import shows_unknown
from spider_widget.analysis.expert.steps import unpack_step
from spider_widget.analysis.expert.tables import adopt, to_table
from tests.analysis.expert.positions import after, decisions, scrambled


def moves(text):
    return [Move.from_text(word) for word in text.split()]


def test_every_step_of_the_search_is_legal_and_ends_where_the_engine_does():
    swaps = long_shifts = sets = 0
    for seed, (position, _) in enumerate(decisions()[::2]):
        position = (scrambled(position, seed) if seed % 2 else position).masked()
        work, table = allocate(WORKSPACE)[0], to_table(position)
        work["thorough"] = True
        search(work, shipped().weights, table[0], 1, 1, 1)
        for node in range(ROOT + 1, work["nodes"]):
            step = unpack_step(int(work["node_step"][node]))
            line = spell_out(position, [step])
            end = after(position, line)
            if len(line) > 1 and shows_unknown(end):
                continue  # a plan stops at a turned card, even halfway through a step
            adopt(work, node, table[0])
            expected = to_table(end)
            assert table["done"] == expected["done"]
            assert np.array_equal(table["length"], expected["length"])
            shown = np.arange(104) < table["length"][..., None]
            assert np.array_equal(table["cards"] * shown, expected["cards"])
            swaps += step[3] > 0
            long_shifts += len(line) > 3
            sets += end.done != position.done
    assert min(swaps, long_shifts, sets) > 0


def test_a_shift_parks_on_cards_as_well_as_in_gaps():
    position = Position.set_up(suits=4, a="2D 9S 8H 7C", b="TS", c="8D", d="").masked()
    assert spell_out(position, [(0, 1, 3, 0)]) == moves("ac1 ad1 ab1 db1 cb1")


def test_a_detour_is_taken_out():
    position = Position.set_up(suits=4, a="2D 9S", b="TS", c="TH", d="").masked()
    assert shorten(position, moves("ad1 dc1 cb1")) == moves("ab1")
    assert shorten(position, moves("ab1 bc1 cd1 dc1")) == moves("ac1")


def test_a_detour_that_is_needed_stays():
    position = Position.set_up(suits=4, a="2D 9S 8H", b="TS", d="").masked()
    assert shorten(position, moves("ad1 ab1 db1")) == moves("ad1 ab1 db1")
