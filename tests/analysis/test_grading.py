import pickle
import threading
from functools import partial, reduce
from itertools import chain, product

import pytest

from spider_widget import Game, Position, SpiderError, analyze, luck, players, review, solve
from spider_widget.analysis import grading
from spider_widget.analysis.expert import StoppedError
from spider_widget.analysis.expert.calls import thinker_at
from spider_widget.analysis.review.history import record_of, review_from
from spider_widget.engine.moves import DEAL

LEVELS = "easy", "medium", "hard"


def quick_plans(start, seed):
    """One quick game, as moves."""
    with thinker_at(1, None, None) as thinker:
        from spider_widget.analysis.expert.search.lookahead import hidden_cards, play_plan
        from spider_widget.analysis.expert.search.manoeuvres import spell_out
        from spider_widget.analysis.expert.search.tables import to_table

        table, cards, position = to_table(start.masked())[0], hidden_cards(start), start
        expansions, slack, _ = grading._PLAYERS[start.suits]
        room = thinker.work, thinker.networks, table, cards
        while not position.is_won and (end := play_plan(*room, expansions, slack, seed)):
            moves = spell_out(position, thinker._route_to(end))
            reached = reduce(Position.after, moves, position)
            moves += [DEAL] * (reached.hidden == position.hidden and bool(position.stock))
            position = reduce(Position.after, moves, position)
            yield moves


@pytest.mark.parametrize(("level", "suits"), [*product(LEVELS, (1, 2, 4))])
def test_a_picked_deal_is_of_its_level_and_has_been_won(level, suits):
    game = Game.pick(level, suits, seed=1)
    assert (game.level, game.suits, game.moves, game.assisted) == (level, suits, [], False)
    assert Game(game.code).position == game.position
    row = analyze(game.code).iloc[0]
    assert (row["level"], row["verdict"]) == (level, "won")

    # The grade counts games that the engine itself accepts as won.
    lines = (chain(*quick_plans(game.position, seed)) for seed in range(grading.GAMES))
    wins = sum(reduce(Position.after, line, game.position).is_won for line in lines)
    assert row["difficulty"] == round(100 * (1 - wins / grading.GAMES), 1)
    assert wins >= 3 or level == "hard"


@pytest.mark.parametrize("number", range(1, 6))
def test_the_quick_games_do_not_peek(number):
    start = Game.from_pysol(number).position
    assert next(quick_plans(start, 0)) == next(quick_plans(start.masked().sample(number), 0))


@pytest.mark.slow
def test_the_levels_tell_deals_apart_for_another_player():
    def wins(level):
        return sum(players.play(players.hint, Game.pick(level, 1, seed)).won for seed in range(16))

    assert wins("easy") >= 14 > 11 >= wins("hard")


def test_a_hard_deal_that_the_solver_has_not_won_is_passed_over(monkeypatch):
    first, solve = Game.pick("hard", 1, 5), grading.EndgameSolver.solve

    def fails_on_it(solver, position, positions):
        return solve(solver, position, positions * (position != first.position))

    monkeypatch.setattr(grading.EndgameSolver, "solve", fails_on_it)
    assert Game.pick("hard", 1, 5).code != first.code


@pytest.mark.parametrize("wanted", [range(1), range(3, 7), range(9, 13)])
def test_stopping_early_changes_no_answer(wanted):
    for games in product((False, True), repeat=grading.GAMES):
        assert grading._has_wins(iter(games), wanted) == (sum(games) in wanted)


def test_a_seed_gives_one_deal():
    first, again, other = (Game.pick(" Easy", 1, seed).code for seed in ("class", "class", 2))
    assert first == again != other
    assert Game.pick("easy", 1, undo=False).no_undo


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["any"], "one of easy, medium, hard, not 'any'"),
        ([None], "one of easy"),
        (["easy", 3], "1, 2 or 4 suits"),
        (["easy", 1, 0.5], "a seed is"),
    ],
)
def test_faults_are_named(arguments, message):
    with pytest.raises(SpiderError, match=message):
        Game.pick(*arguments)


def test_picking_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        grading.pick("easy", 4, stop=stop)


def test_the_level_stays_with_the_game_and_keeps_it_out_of_the_test_of_luck():
    game = Game.pick("easy", 1, seed=1)
    outcome = players.play(partial(players.expert, effort=0.01), game)
    game.play(outcome.moves[:25])
    reviewed = review(game, progress=False)
    kept = [Game.from_text(game.to_text()), pickle.loads(pickle.dumps(game)), outcome]
    kept += [reviewed, review_from(record_of(reviewed))]
    fair = players.play(players.hint, "A7K3Q-1")
    found = luck([*kept, fair], progress=False)
    assert (found.picked, set(found.to_frame()["game"])) == (5, {5})
    assert "Left out: 5 games. A picked deal is no fair shuffle." in found.summary
    assert solve(game).verdict == "won"


def test_a_rating_says_that_it_is_not_for_the_picked_deal():
    game = Game.pick("hard", 4, seed=1)
    game.play(players.play(players.hint, game).moves[:14])
    assert "That is for any deal; this one was picked as hard." in review(game).summary


def test_a_title_may_begin_with_a_level():
    assert Game.from_text("Hard: my first win\ndeal: A7K3Q-1").level is None
