import re
from statistics import fmean

import pytest

from spider_widget import Game, Position, players
from spider_widget.engine.errors import InvalidValueError
from tests.analysis.expert.positions import QUICK, after, decisions, played, shows_card

CHOICE = Position.set_up(suits=4, a="(4) 9S", b="(4) TS", c="(4) TH", d="(4) 4D", e="(4) 5D")


def turned(position, plan):
    end = after(position.masked(), plan.moves)
    return [index for index, column in enumerate(end.columns) if not (column.run or column.is_gap)]


def test_plans_are_ranked_differ_and_include_the_experts_own():
    several = 0
    for position, moves in decisions()[::22]:
        plans = players.candidates(position, 4, QUICK)
        assert 1 <= len(plans) <= 4 and moves in [plan.moves for plan in plans]
        chances = [plan.chances for plan in plans]
        assert chances == sorted(chances, reverse=True)
        ends = {tuple(sorted(after(position.masked(), plan.moves).columns)) for plan in plans}
        assert len(ends) == len(plans)
        last = plans[-1]
        before = after(position, last.moves[:-1])
        assert shows_card(before, last.moves[-1]) or after(position, last.moves).is_won
        assert last.chances == players.chances_after(position, last.moves, effort=QUICK)
        several += len(plans) > 2
    assert several > 3


def test_each_card_that_can_be_turned_and_the_deal_get_a_plan():
    goals = [turned(CHOICE, plan) for plan in players.candidates(CHOICE, 10, QUICK)]
    assert [0] in goals and [3] in goals and list(range(10)) in goals


def test_the_chances_are_the_mean_of_the_outcomes():
    unseen = CHOICE.unseen()
    for plan in players.candidates(CHOICE, 10, QUICK):
        if plan.moves[-1].is_deal:
            assert plan.outcomes == {}
        else:
            assert plan.outcomes.keys() == unseen.keys()
            mean = fmean(plan.outcomes[card] for card in unseen.elements())
            assert plan.chances == pytest.approx(mean)


def test_hidden_cards_change_nothing():
    assert players.candidates(CHOICE, 2, QUICK) == players.candidates(
        CHOICE.masked().sample(7), 2, QUICK
    )


def test_a_known_ending_has_one_plan_and_a_won_game_none():
    (*_, (ending, _)), won = played(1, 1)
    [plan] = players.candidates(ending)
    assert (after(ending, plan.moves).is_won, plan.chances, plan.outcomes) == (True, 1, {})
    assert "Chances: 100%" in plan._repr_html_() and "Complete the last set" in plan._repr_html_()
    assert players.candidates(won) == [] and "no plan" in players.candidates(won)._repr_html_()


def test_a_notebook_shows_a_picture_of_each_plan():
    plans = players.candidates(CHOICE, 10, QUICK)
    html = plans._repr_html_()
    for plan, row in zip(plans, html.split("<tr")[2:], strict=True):
        move, arrow = plan.moves[0], re.search(r"Arrow .*?\.", row)[0]
        drawn = "".join(re.findall(r"column (.)", arrow)) or "deal"
        assert str(move).startswith(drawn), arrow
    assert "Turn the card in a" in html and "Deal.</b>" in html


@pytest.mark.parametrize("n", [0, 101, 2.5, "3", None, True])
def test_a_bad_count_is_refused(n):
    with pytest.raises(InvalidValueError, match="n is a whole number"):
        players.candidates(Game("A7K3Q"), n)
