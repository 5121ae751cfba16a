"""The looser game must allow every real move, or its proofs of loss would be false."""

import random
from itertools import islice

import numpy as np
import pytest

from spider_widget import Game, solve
from spider_widget.analysis.compiled.rules import encode_position
from spider_widget.analysis.solver import looser_game
from spider_widget.analysis.solver.beam import advance_beam
from spider_widget.analysis.solver.beam_dead_ends import is_dead_end
from spider_widget.analysis.solver.beam_levels import new_beam
from spider_widget.analysis.solver.passes import LooserPass
from spider_widget.analysis.solver.scoring import tuned_scoring
from tests.analysis.solver.support import (
    brute_force,
    crowded_position,
    levels,
    line_of,
    random_position,
    unlimited,
)
from training.careless import careless_positions


class Follower:
    """Makes in the looser game each move of a real one."""

    def __init__(self, start):
        self.layout, self.heads = encode_position(start), np.zeros(10, np.int64)
        self.table = np.zeros(1, looser_game.TABLE).view(np.recarray)[0]
        self.table.depth[:] = self.layout.lengths
        looser_game.count_room(self.table, self.layout)
        self.dealt_at = [[] for _ in range(10)]  # the heights of dealt cards still in place

    def loosen(self):
        assert looser_game.shortfall(self.table, 0, 0) <= self.table.floors
        looser_game.loosen(self.table, self.layout, self.heads)

    def remove_set(self, place, cards):
        """The last thirteen of these cards."""
        king = len(cards) - 13
        if self.dealt_at[place] and self.dealt_at[place][-1] == king:
            assert looser_game.king_in_reach(self.table, self.layout, place) == cards[king]
            self._lift_dealt(place, cards)
        elif self.table.depth[place] > king:
            assert looser_game.king_in_reach(self.table, self.layout, place) == cards[king]
            looser_game.lift_king(self.table, self.layout, place)
        assert looser_game.remove_set(self.table, self.layout, cards[king] >> 4)

    def follow(self, position, move):
        if move.is_deal:
            looser_game.deal_row(self.table, self.layout)
            for heights, column in zip(self.dealt_at, position.columns, strict=True):
                heights.append(len(column.cards))
        else:
            cards = position.columns[move.source].cards
            self._lift(move.source, cards, len(cards) - move.count)

    def open_suited(self, position):
        """A dealt card that has landed in suit moves with the card under it."""
        for place, column in enumerate(position.columns):
            heights, cards = self.dealt_at[place], column.cards
            while heights and len(cards) - column.run < heights[-1] < len(cards):
                assert looser_game.may_lie_in_suit(self.table, self.layout, place)
                self._lift_dealt(place, cards)

    def _lift(self, place, cards, height):
        if heights := self.dealt_at[place]:
            if heights[-1] >= height:
                assert self.heads[place] != looser_game.STAYS
                self._lift_dealt(place, cards)
        elif self.table.depth[place] > height:
            assert self.heads[place] == height
            looser_game.lift_run(self.table, self.layout, place, height)

    def _lift_dealt(self, place, cards):
        self.dealt_at[place].pop()
        is_on_floor = not (self.dealt_at[place] or self.table.depth[place])
        assert looser_game.lift_dealt(self.table, self.layout, place, cards[0].rank * is_on_floor)


def follows(position, moves):
    """How many of the moves the looser game has made: all, unless a deal completes a set."""
    follower = Follower(position)
    for played, move in enumerate(moves):
        follower.loosen()
        after = position.after(move)
        follower.follow(position, move)
        if len(after.done) > len(position.done):
            if move.is_deal:
                return played
            follower.loosen()
            moved = position.columns[move.source].cards[-move.count :]
            follower.remove_set(move.target, position.columns[move.target].cards + moved)
        follower.open_suited(position := after)
    return len(moves)


def wandering(position, seed, length):
    chance, moves = random.Random(seed), []
    while len(moves) < length and (legal := position.legal_moves()):
        moves.append(chance.choice(legal))
        position = position.after(moves[-1])
    return moves


def refutes(position, positions=3000):
    return LooserPass(encode_position(position), 200_000).refutes(positions, unlimited())


@pytest.mark.slow
def test_it_follows_winning_lines(seeds=range(1, 7)):
    starts = [Game.from_pysol(number).position for number in seeds]
    assert sum(follows(start, solve(start).moves) for start in starts) > 120 * len(seeds)


def test_it_follows_random_moves(seeds=range(12)):
    starts = [
        random_position(seed, sets=6, deals=2, piece=2, columns=8 + seed % 3) for seed in seeds
    ]
    played = [follows(start, wandering(start, 0, 40)) for start in starts]
    assert sum(played) > 10 * len(seeds)


def test_no_position_on_the_way_to_a_win_is_refuted(numbers=range(1, 9)):
    tried = 0
    for start in (start for number in numbers for start in careless_positions(number)):
        if moves := solve(start, None, positions=30_000).moves:
            assert not any(map(refutes, line_of(start, moves)[:-1]))
            tried += 1
    assert tried >= len(numbers) / 2


@pytest.mark.parametrize("deals", range(3))
def test_it_refutes_crowded_tables(deals):
    starts = [crowded_position(seed, deals) for seed in range(20)]
    lost = [start for start in starts if brute_force(start, most=100)[0] == "lost"]
    assert len(lost) > 3 and all(map(refutes, lost))


def test_a_table_with_millions_of_positions_is_proved_lost():
    *_, position = careless_positions(100_017)
    assert solve(position, None, positions=60_000).verdict == "lost"


def test_a_table_that_is_stuck_after_a_set_is_proved_lost():
    (position,) = careless_positions(100_255, suits=1, deals=[0])
    assert any(after.done for level in islice(levels(position), 8) for after in level)
    assert refutes(position, 20_000)


def test_no_position_on_the_way_to_a_win_is_a_dead_end_and_most_careless_ones_are():
    starts = [position for n in range(1, 41) for position in careless_positions(n, 2, deals=[0])]
    solutions = [solve(start, None, positions=30_000) for start in starts]
    lines = [line_of(found.start, found.moves) for found in solutions if found.moves]
    assert len(lines) > 4 and not any(is_dead(position) for line in lines for position in line)
    lost = [found.start for found in solutions if found.verdict == "lost"]
    assert sum(map(is_dead, lost)) > len(lost) / 2


def is_dead(position):
    beam = new_beam(50)
    advance_beam(beam, tuned_scoring("quick"), encode_position(position), 0, 0)
    return is_dead_end(beam.rows[0, 0], beam.history, beam.frames, beam.known, 100_000)[0]


def test_a_search_that_runs_out_of_memory_proves_nothing():
    *_, position = careless_positions(100_017)
    assert not LooserPass(encode_position(position), 10_000).refutes(10_000, unlimited())
