import random
from statistics import fmean

import pytest

from benchmarks.consistency import after_each_card, turning_moves
from spider_widget import Game, Position, solve
from spider_widget.analysis.expert import appraise, chances, chances_after
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError
from tests.analysis.expert.positions import QUICK, decisions, played, scrambled


def test_the_chances_are_those_after_the_experts_own_plan():
    for position, _ in decisions()[::12]:
        moves, chance = appraise(position, effort=QUICK)
        assert 0 <= chance <= 1
        assert chances_after(position, moves, effort=QUICK) == chance
        assert chances_after(position, [], effort=QUICK) == chance


@pytest.mark.slow
def test_starting_the_experts_plan_costs_next_to_nothing():
    costs = []
    for position, _ in played(1, 4)[0][::2] + played(1, 2)[0][:20:2]:
        moves, chance = appraise(position)
        if len(moves) > 1:
            costs.append(abs(chance - chances_after(position, moves[:1])))
    assert len(costs) > 5
    assert fmean(costs) < 0.015


def mean_after_each_card(position, move):
    positions, copies = zip(*after_each_card(position, move), strict=True)
    return fmean([chances(shown, effort=QUICK) for shown in positions], copies)


def test_a_move_that_turns_a_card_is_worth_the_mean_of_the_chances_after_each_card():
    cases = [
        (position, move)
        for seed, (start, _) in enumerate([*decisions(), *played(4, 2)[0], *played(4, 1)[0]])
        for position in [scrambled(start, seed) if seed % 2 else start]
        for move in turning_moves(position)[:1]
    ]
    early = [case for case in cases if len(case[0].unseen()) > 8]
    late = [case for case in cases if len(case[0].unseen()) <= 8]
    choose = random.Random(0).sample
    for position, move in choose(early, 3) + choose(late, 6):
        said = chances_after(position, move, effort=QUICK)
        assert said == pytest.approx(mean_after_each_card(position, move), abs=0.05), position


def test_a_move_that_wins_whatever_turns_is_sure_though_the_win_is_long():
    columns = dict.fromkeys("efghij", "") | {
        "a": "[??] 2H",
        "b": "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2S AS",
        "c": "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H",
        "d": "",
    }
    position = Position.set_up(suits=2, done="S S S H H H", **columns)
    assert chances_after(position, "ac") == 1


def test_more_effort_has_better_chances():
    game = Game.from_pysol(1, suits=4)
    assert chances_after(game, "deal", effort=QUICK) < chances_after(game, "deal", effort=10)


def test_more_suits_are_harder():
    one, two, four = (chances(Game.from_pysol(1, suits=suits)) for suits in (1, 2, 4))
    assert 1 > one > two > four > 0


def test_the_card_that_turns_up_does_not_change_what_the_move_was_worth():
    masked = Position.set_up(suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS").masked()
    worlds = [masked.sample(seed) for seed in range(4)]
    assert len({chances(world.after("ab")) for world in worlds}) > 1
    assert len({chances_after(world, "ab") for world in worlds}) == 1


def test_a_wrong_suit_that_can_be_mended_costs_nothing_and_both_beat_dealing():
    position = Position.set_up(
        suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS", c="[?? ?? ?? ??] TH"
    )
    same, other, deal = (chances_after(position, move) for move in ("ab", "ac", "deal"))
    assert same == pytest.approx(other, abs=0.005) and other > deal


def test_no_move_may_follow_a_new_card():
    position = Position.set_up(suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS")
    with pytest.raises(InvalidValueError, match="move 1 shows a card"):
        chances_after(position, "ab deal")


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError, match="cannot go on"):
        chances_after(Position.set_up(suits=4, a="[?? ?? ?? ??] 9S", b="[?? ?? ?? ??] TS"), "ba1")


# The networks alone give this table 99%.
LOOKS_SAFE = """
suits: 1
a: KS QS JS TS 9S 8S
b: QS JS TS 9S 8S 7S KS QS JS TS 7S
c: [?? ??] 9S 6S
d: [?? ?? ?? ??] 9S KS JS KS 5S 4S 3S 2S
e: [?? ??] KS QS AS
f: TS 9S 8S 7S 6S 5S 4S 3S 3S 2S
g: 5S 6S 5S 4S
h: AS KS TS 9S 8S 7S 6S 5S 4S 3S 2S 8S
i: 7S 6S 5S 4S 3S 2S AS 3S 2S AS
j: [??] QS JS TS 9S 8S 7S
stock: ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
done: S
"""


def test_the_last_deal_is_no_safer_than_the_rows_that_are_proved_lost_allow():
    position = Position.from_text(LOOKS_SAFE)
    dealt = (position.sample(seed).after("deal") for seed in range(800))
    lost = sum(solve(each, None, positions=2000).verdict == "lost" for each in dealt) / 800
    assert lost > 0.015
    assert chances_after(position, "deal") < 1 - lost + 0.005
