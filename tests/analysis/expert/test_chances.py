from statistics import fmean

import pytest

from spider_widget import Game, Position
from spider_widget.analysis.expert import appraise, chances, chances_after
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError
from tests.analysis.expert.positions import QUICK, decisions, played


def test_the_chances_are_those_after_the_experts_own_plan():
    for position, _ in decisions()[::12]:
        moves, chance = appraise(position, effort=QUICK)
        assert 0 <= chance <= 1
        assert chances_after(position, moves, effort=QUICK) == chance
        assert chances_after(position, [], effort=QUICK) == chance


def test_starting_the_experts_plan_costs_next_to_nothing():
    costs = []
    for position, _ in played(1, 4)[0] + played(1, 2)[0][:20]:
        moves, chance = appraise(position)
        if len(moves) > 1:
            costs.append(abs(chance - chances_after(position, moves[:1])))
    assert len(costs) > 10
    assert fmean(costs) < 0.015


def test_more_suits_are_harder():
    one, two, four = (chances(Game.from_pysol(1, suits=suits)) for suits in (1, 2, 4))
    assert 1 > one > two > four > 0


def test_the_card_that_turns_up_does_not_change_what_the_move_was_worth():
    masked = Position.set_up(suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS").masked()
    worlds = [masked.sample(seed) for seed in range(4)]
    assert len({chances(world.after("ab")) for world in worlds}) > 1
    assert len({chances_after(world, "ab") for world in worlds}) == 1


def test_the_right_suit_beats_the_wrong_one_and_both_beat_dealing():
    position = Position.set_up(
        suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS", c="[?? ?? ?? ??] TH"
    )
    same, other, deal = (chances_after(position, move) for move in ("ab", "ac", "deal"))
    assert same > other > deal


def test_no_move_may_follow_a_new_card():
    position = Position.set_up(suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS")
    with pytest.raises(InvalidValueError, match="move 1 shows a card"):
        chances_after(position, "ab deal")


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError, match="cannot go on"):
        chances_after(Position.set_up(suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS"), "ba1")
