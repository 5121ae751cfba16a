"""Each compiled search follows the engine's rules."""

import threading
from itertools import islice

import pytest

from spider_widget.analysis.compiled.rules import decode_move, encode_position
from spider_widget.analysis.solver import beam_levels, proofs
from spider_widget.analysis.solver.beam import advance_beam
from spider_widget.analysis.solver.beam_levels import SETS_DONE, TRAIL, new_beam
from spider_widget.analysis.solver.columns import run_of, slot_of, top_of
from spider_widget.analysis.solver.proofs import advance_tree, new_tree
from spider_widget.analysis.solver.scoring import tuned_scoring
from spider_widget.analysis.solver.solving import UNLIMITED
from spider_widget.engine.game import Game
from tests.analysis.solver.support import identity, levels, line_of, random_position


def cards_of(word, history):
    cards = []
    while word:
        cards += range(top_of(word), top_of(word) + run_of(word))
        word = int(history[slot_of(word)])
    return tuple(reversed(cards))


def moves_to(row, history):
    moves, step = [], row[TRAIL]
    while step:
        moves.append(decode_move(int(history[step]) & 4095))
        step = history[step] >> 12
    return moves[::-1]


def test_the_positions_of_the_beam_are_those_that_the_engine_reaches():
    compared = sets = deals = 0
    for seed in range(60):
        start = random_position(seed, columns=10 - seed % 3)
        beam, layout = new_beam(4), encode_position(start)
        state = beam.counters[0]
        for until in range(3, 150, 29):
            if not advance_beam(beam, tuned_scoring("quick"), layout, until, UNLIMITED):
                break
            for row in beam.rows[state["side"], : state["size"]].tolist():
                position = line_of(start, moves_to(row, beam.history))[-1]
                words = row[:10]
                assert [cards_of(w, beam.history) for w in words] == [
                    column.cards for column in position.columns
                ]
                assert list(map(run_of, words)) == [column.run for column in position.columns]
                assert row[SETS_DONE] == len(position.done)
                compared += 1
                sets += position.done != start.done
                deals += position.stock != start.stock
    assert compared > 500 and sets > 50 and deals > 50


def test_the_exhaustive_search_finds_every_position_two_moves_away():
    for seed in range(80):
        start = random_position(seed, sets=4 + seed % 5, columns=10 - seed % 2)
        expected = [position for level in islice(levels(start), 3) for position in level]
        tree = new_tree(20_000)
        advance_tree(tree, encode_position(start), sum(map(len, islice(levels(start), 2))))
        found = [None, start]
        for parent, move in tree.rows[2 : tree.counters["stored"][0] + 1, 10:12].tolist():
            found.append(found[parent].after(decode_move(move)))
        assert len(found) - 1 == len(expected)
        assert set(map(identity, found[1:])) == set(map(identity, expected))


@pytest.mark.parametrize("size", [1, 100, 4096, 30_000])
def test_the_stated_sizes_cover_the_arrays(size):
    spare = 300_000
    assert sum(a.nbytes for a in new_beam(size)) <= size * beam_levels.BYTES_PER_WIDTH + spare
    assert sum(a.nbytes for a in new_tree(size)) <= size * proofs.BYTES_PER_POSITION + spare


def test_other_threads_run_during_one_call_of_the_kernel():
    beam, layout = new_beam(500), encode_position(Game("A7K3Q-4").position)
    arguments = beam, tuned_scoring("quick"), layout, UNLIMITED, UNLIMITED
    thread = threading.Thread(target=advance_beam, args=arguments)
    thread.start()
    glimpses = set()
    while thread.is_alive():
        glimpses.add(int(beam.counters["positions"][0]))
        thread.join(0.001)
    assert glimpses - {0, int(beam.counters["positions"][0])}
