import random

import numpy as np

from spider_widget import Move, Position
from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.network.model import shipped
from spider_widget.analysis.expert.search.best_first import ROOT, search
from spider_widget.analysis.expert.search.manoeuvres import spell_out, unpack_manoeuvre
from spider_widget.analysis.expert.search.tables import move_to_node, to_table
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.analysis.expert.thinking import shorten
from spider_widget.engine.moves import DEAL
from tests.analysis.expert.positions import after, decisions, scrambled, set_up_at_random


def moves(text):
    return [Move.from_text(word) for word in text.split()]


def test_every_manoeuvre_of_the_search_is_legal_and_ends_where_the_engine_does():
    swaps = long_shifts = sets = 0
    played = enumerate(position for position, _ in decisions()[::2])
    positions = [scrambled(position, seed) if seed % 2 else position for seed, position in played]
    positions += [set_up_at_random(seed, 12) for seed in range(40)]
    for position in map(Position.masked, positions):
        work, table = allocate(WORKSPACE)[0], to_table(position)
        work["thorough"] = True
        search(work, shipped().networks, table[0], 1, 1, 1)
        for node in range(ROOT + 1, work["nodes"]):
            manoeuvre = unpack_manoeuvre(int(work["node_manoeuvre"][node]))
            line = spell_out(position, [manoeuvre])
            end = after(position, line)
            if len(line) > 1 and end.unknown_exposed > 0:
                continue  # a plan stops at a turned card, even halfway through a manoeuvre
            move_to_node(work, node, table[0])
            expected = to_table(end)
            assert table["done"] == expected["done"]
            assert np.array_equal(table["length"], expected["length"])
            shown = np.arange(104) < table["length"][..., None]
            assert np.array_equal(table["cards"] * shown, expected["cards"])
            swaps += manoeuvre[3] > 0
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


def test_a_card_that_has_a_column_to_itself_is_not_moved_to_another_gap():
    position = Position.set_up(suits=4, a="9S", b="2D TS", c="2H 5C", d="").masked()
    assert shorten(position, moves("ab1 ca1 bd1")) == moves("cd1")


def test_shortened_plans_end_in_the_same_columns_and_show_no_card_early():
    saved = 0
    for seed, (position, _) in enumerate(decisions()):
        start = end = position.masked()
        choose, plan = random.Random(seed).choice, []
        while len(plan) < 12 and not end.unknown_exposed and set(end.legal_moves()) - {DEAL}:
            plan.append(choose([move for move in end.legal_moves() if not move.is_deal]))
            end = end.after(plan[-1])
        short = shorten(start, plan)
        assert sorted(after(start, short).columns) == sorted(end.columns)
        assert not after(start, short[:-1]).unknown_exposed
        saved += len(plan) - len(short)
    assert saved > 100


def test_a_detour_that_is_needed_stays():
    position = Position.set_up(suits=4, a="2D 9S 8H", b="TS", d="").masked()
    assert shorten(position, moves("ad1 ab1 db1")) == moves("ad1 ab1 db1")
