from statistics import fmean

import pytest

from spider_widget import Game, Position, players
from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.network.model import shipped
from spider_widget.analysis.expert.search.lookahead import luck_of_card
from spider_widget.analysis.expert.search.tables import to_table
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError
from tests.analysis.expert.positions import QUICK, played

CHOICE = Position.set_up(suits=2, a="(1) 9S", b="TS", c="(1) 8S", d="(1) 7S", e="(1) 4H", f="5H")


def test_turning_a_card_beats_dealing_and_a_plan_equals_itself():
    table = players.rollout(CHOICE, ["deal", "ab", ["ab1"]], 120)
    assert list(table["moves"]) == ["deal", "ab1", "ab1"] and set(table["games"]) == {120}
    assert all(table["low"] < table["rate"]) and all(table["rate"] < table["high"])
    assert table["least"][0] < table["difference"][0] < table["most"][0] < 0
    assert table["difference"][0] == pytest.approx(table["rate"][0] - table["rate"][1])
    assert table.loc[1:, ["difference", "least", "most"]].eq(0).all(axis=None)


@pytest.mark.slow
def test_a_rate_estimates_the_chances_and_more_effort_raises_it():
    cases = [case for number in (1, 2, 3) for case in played(number, 4)[0][:30:15]]
    misses, gains = [], []
    for position, moves in cases:
        chances = players.chances_after(position, moves)
        weak, usual = (players.rollout(position, [moves], 300, effort=e).iloc[0] for e in (0.1, 1))
        misses.append(abs(usual["rate"] - chances))
        gains.append(usual["rate"] - weak["rate"])
    assert fmean(misses) < 0.06 and fmean(gains) > 0.03


def test_results_depend_on_the_seed_and_not_on_cores_or_hidden_cards():
    plans = players.candidates(CHOICE, 2, QUICK)
    table = players.rollout(CHOICE, plans, 6, jobs=1)
    assert table.equals(players.rollout(CHOICE.masked().sample(3), plans, 6, jobs=2))
    assert not table.equals(players.rollout(CHOICE, plans, 6, seed=1))


def test_luck_averages_zero_over_the_cards():
    work, table = allocate(WORKSPACE)[0], to_table(CHOICE.masked().after("ab"))[0]
    cards = CHOICE.unseen().elements()
    luck = [luck_of_card(work, shipped().networks, table, 0, int(card)) for card in cards]
    assert fmean(luck) == pytest.approx(0, abs=1e-6) and max(luck) > 0.001


def test_a_win_is_certain_whether_or_not_the_plan_goes_all_the_way():
    ending, moves = played(1, 1)[0][-1]
    assert list(players.rollout(ending, [moves, []], 2)["low"]) == pytest.approx([1, 1])


def test_progress_is_shown_when_asked_for(capsys):
    players.rollout(CHOICE, "ab", 3, progress=True)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("plans", "options", "message"),
    [
        ([], {}, "at least one plan"),
        (None, {}, "plans is a list"),
        ([3], {}, "3 is not a move"),
        (["ab deal"], {}, "move 1 shows a card"),
        (["ab"], {"games": 1}, "games is a whole number"),
        (["ab"], {"seed": -1}, "seed is a whole number"),
        (["ab"], {"effort": 0}, "effort is a number"),
        (["ab"], {"jobs": 0}, "jobs is a number"),
    ],
)
def test_bad_arguments_are_refused(plans, options, message):
    with pytest.raises(InvalidValueError, match=message):
        players.rollout(CHOICE, plans, **options)


def test_plans_that_do_not_fit_the_position_are_refused():
    with pytest.raises(IllegalMoveError):
        players.rollout(CHOICE, ["ba1"])
    with pytest.raises(InvalidValueError, match="for another position"):
        players.rollout(Game("A7K3Q"), players.candidates(CHOICE, 1, QUICK))
