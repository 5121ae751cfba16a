"""Only a first sight counts, by someone who did not know the card, however the games are given."""

import itertools
import pickle

import pytest

from spider_widget import Game, luck, players, review, solve
from spider_widget.engine.provenance import Fact
from spider_widget.formats.move_text import write_moves
from tests.analysis.luck.test_sightings import game_of, sightings

CODE = "A7K3Q-1"


def figures(games):
    found = luck(games)
    return (
        found.summary,
        found.left_out,
        sorted(found.to_frame().drop(columns="game").values.tolist()),
    )


def one_by_one(solution):
    game = Game(CODE)
    for move in pickle.loads(pickle.dumps(solution)).moves[:60]:
        game.play(move)
    return game


@pytest.mark.parametrize(
    "played",
    [
        lambda solution: solution.game(),
        lambda solution: game_of(solution.moves, CODE),
        lambda solution: game_of(write_moves(solution.moves), CODE),
        one_by_one,
        lambda solution: players.play(lambda _: solution.moves, CODE),
    ],
)
def test_the_solvers_cards_are_left_out_and_counted(played):
    game = played(solve(CODE))
    for found in (luck(game), luck(pickle.loads(pickle.dumps(game)))):
        assert (found.deals.count, found.turns.count) == (0, 0)
        assert found.left_out > 10 and f"Left out: {found.left_out} cards." in found.summary


def test_the_cards_before_the_solver_took_over_still_count():
    game = game_of("deal", CODE)
    game.play(solve(game).moves)
    found = luck(game)
    assert (found.deals.count, found.turns.count, found.left_out) == (1, 0, 84)


def test_a_strategy_that_solves_made_up_cards_has_not_peeked():
    game = Game(CODE)
    game.play(solve(game.position.masked().sample(1)).moves[0])
    assert Fact.KNOWN not in game.provenance


def test_neither_order_nor_a_round_trip_changes_the_answer():
    first, replay = game_of("deal"), Game("A7K3Q-2")
    first.undo()
    first.play("fh", variation=True)
    replay.record(Fact.REPLAYED)
    replay.play("fh deal deal")
    games = [first, replay, review(first), players.play(players.hint, "A7K3Q-2")]
    right = figures(games)
    for order in list(itertools.permutations(games))[::5]:
        assert figures(order) == figures(pickle.loads(pickle.dumps(order))) == right
    assert sightings(replay, first) == sightings(first)
    assert luck([replay, first]).left_out == 10


def test_of_two_games_that_may_each_be_the_first_neither_counts():
    found = luck([game_of("deal"), game_of("fh deal")])
    assert (found.deals.count, found.turns.count, found.left_out) == (0, 0, 11)


def test_two_strategies_on_one_deal_each_see_it_for_themselves():
    one, other = (
        players.play(lambda p, m=m: m * (len(p.stock) == 5), "A7K3Q-2") for m in ("deal", "fh deal")
    )
    found = luck([one, other])
    assert (found.deals.count, found.turns.count, found.left_out) == (1, 1, 0)


def test_variations_in_an_unknown_order_leave_the_game_out():
    assert luck(Game.from_text("A7K3Q-2\nfh (deal) deal")).left_out == 11


def test_a_card_that_a_deleted_line_showed_is_no_first_sight_later():
    game = game_of("deal")
    game.delete()
    game.play("fh deal")
    assert sightings(game) == sightings(Game.from_text(game.to_text())) == []
