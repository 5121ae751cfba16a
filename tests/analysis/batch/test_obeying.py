import random
import shutil
from functools import partial, reduce
from pathlib import Path
from statistics import fmean, stdev

import pandas as pd
import pytest

from benchmarks import maxims
from spider_widget import Game, Move, Position, SpiderError, players, plots
from spider_widget.analysis.batch import summaries
from spider_widget.analysis.batch.referee import JUDGE_OF_LUCK, luck_of
from spider_widget.analysis.compiled import load

EFFORT = 0.01
free = partial(players.expert, effort=EFFORT)


def at_once(position, moves):
    return len(moves) == 1 and not moves[0].is_deal


def decisions(number, suits=4):
    position = Game.from_pysol(number, suits).position
    while plan := free(position):
        yield position.masked()
        position = reduce(Position.after, plan, position)


@pytest.mark.parametrize("answer", [True, False])
def test_a_rule_that_accepts_all_or_nothing_changes_nothing(answer):
    outcome = players.play(players.obeying(lambda position, moves: answer, EFFORT), 1, suits=2)
    assert (outcome.moves, outcome.changed) == (players.play(free, 1, suits=2).moves, 0)


def test_it_obeys_wherever_it_can_and_counts_the_changes():
    held, position, changed = players.obeying(at_once, EFFORT), Game.from_pysol(2).position, 0
    while plan := held(position):
        seen = position.masked()
        can = any(not m.is_deal and seen.after(m).unknown_exposed for m in seen.legal_moves())
        assert at_once(seen, plan) == can
        changed += plan != free(position)
        position = reduce(Position.after, plan, position)
    assert players.play(held, 2).changed == changed > 0


def test_any_first_move_can_be_reached_even_if_no_candidate_has_it():
    beyond = 0
    for position in list(decisions(3))[:24:3]:
        usual = {plan.moves[0] for plan in players.candidates(position, 20, EFFORT)}
        for move in (m for m in position.legal_moves() if m.target not in position.gaps[1:]):
            held = players.obeying(lambda _, moves, move=move: moves[0] == move, EFFORT)
            assert held(position)[0] == move
            beyond += move not in usual
    assert beyond >= 5


def test_it_takes_the_best_of_the_accepted_plans():
    position = Position.set_up(suits=4, a="(3) 9S", b="(1) TS", c="(2) TH", d="(3) 4D", e="(1) 5D")
    plan = players.obeying(lambda _, moves: moves[-1].source == 0, EFFORT)(position)
    assert plan[-1] == Move.from_text("ab1")


def test_the_rule_sees_no_hidden_card_and_only_whole_legal_plans():
    def rule(position, moves):
        assert position == position.masked()
        before = reduce(Position.after, moves[:-1], position)
        after = before.after(moves[-1])
        assert not before.unknown_exposed and (after.unknown_exposed or after.is_won)
        offered.append(moves.pop())  # and what it does to the list does no harm
        return False

    offered = []
    outcome = players.play(players.obeying(rule, EFFORT), 4)
    assert outcome.error is None and len(offered) > 10 * outcome.decisions


def test_faults_are_named():
    with pytest.raises(SpiderError, match="a rule is a function"):
        players.obeying("turn first")
    with pytest.raises(SpiderError, match="effort is a number"):
        players.obeying(at_once, 0)

    def forgetful(position, moves):
        len(moves)

    assert "forgetful returned None" in players.play(players.obeying(forgetful, EFFORT), 1).reason
    with pytest.raises(SpiderError, match="deal 2: it was picked as easy"):
        players.compare(free, ["A7K3Q-1", Game.pick("easy", 1)], luck=True)


def test_the_luck_of_a_card_averages_exactly_zero():
    judge = load(JUDGE_OF_LUCK, "the judge")
    position = Position.set_up(suits=4, a="(3) 9S", b="TS").masked().after("ab")
    lucks = [judge.luck_of_draw(position, (card,)) for card in position.unseen().elements()]
    assert fmean(lucks) == pytest.approx(0, abs=1e-9) and stdev(lucks) > 0.003


@pytest.mark.slow
def test_taking_the_luck_out_steadies_the_results():
    outcomes = [players.play(free, number) for number in range(1, 25)]
    results = [outcome.won - luck_of(outcome) for outcome in outcomes]
    assert stdev(results) < 0.7 * stdev(outcome.won for outcome in outcomes)


@pytest.mark.slow
def test_a_comparison_tells_a_foolish_rule_from_none_and_resumes(tmp_path):
    def deal_at_once(position, moves):
        return moves[0].is_deal

    both = {"foolish": players.obeying(deal_at_once, EFFORT), "free": free}
    compare = partial(players.compare, both, suits=2, luck=True, output=tmp_path / "games.csv")
    games = compare(range(1, 7))
    rates, lead = players.win_rates(games), players.differences(games, "adjusted").iloc[0]
    assert rates["changed"]["foolish"] > 0.1 and rates["changed"]["free"] == 0
    assert rates["most"]["foolish"] < rates["least"]["free"] <= rates["adjusted"]["free"]
    assert lead["high"] < -0.3 and lead["p"] < 0.01
    assert lead["lower"] == players.differences(games)["lower"].item()
    assert "adjusted" not in players.win_rates(games, "result")
    assert "less luck, points" in plots.differences(games, "adjusted").get_xlabel()
    assert compare(range(1, 3)).equals(games[:4])


def test_games_of_format_2_are_read(tmp_path):
    path = shutil.copy(Path(__file__).with_name("samples") / "games-2.jsonl", tmp_path)
    stored = pd.read_json(path, lines=True)
    held = {"held": players.obeying(lambda position, moves: True, EFFORT)}
    games = players.compare(held, stored["deal"], luck=True, output=path)
    assert games["seconds"].tolist() == pytest.approx(stored["seconds"].tolist())


def test_students_test_agrees_with_its_interval():
    generator = random.Random(0)
    for size in (2, 5, 40):
        values = [generator.gauss(0.3, 1) for _ in range(size)]
        bounds = summaries.mean_interval(values, 1 - summaries.mean_test(values))
        assert min(map(abs, bounds)) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("place", "columns", "follows", "opposes"),
    [
        (1, {"a": "(2) 9S", "b": "TS", "c": "KH 4D", "d": "5D"}, "ab", "cd ab"),
        (2, {"a": "(2) 9S", "b": "TS", "c": "TH"}, "ab", "ac"),
        (3, {"a": "(2) 9S", "b": "TH", "c": "(2) 4D", "d": "5D"}, "ab", "cd"),
        (4, {"a": "(1) 9S", "b": "TH", "c": "(4) 4D", "d": "5D"}, "ab", "cd"),
        (5, {"a": "(1) 9S", "b": "TH", "c": "4D", "d": "(1) 5D"}, "cd ab", "ab"),
        (6, {"a": "KH 9S", "b": "(1) TH"}, "ab deal", "deal"),
        (7, {"a": "(1) 9S", "b": "(1) 3H", "c": ""}, "ac", "bc"),
    ],
)
def test_each_maxim_and_its_opposite_mean_what_they_say(place, columns, follows, opposes):
    position = Position.set_up(suits=4, **columns).masked()
    plans = [Game(position.sample(0)) for _ in range(2)]
    for game, moves in zip(plans, (follows, opposes), strict=True):
        game.play(moves)
    maxim, opposite = maxims.MAXIMS[place - 1].values()
    assert [maxim(position, game.moves) for game in plans] == [True, False]
    assert [opposite(position, game.moves) for game in plans] == [False, True]
