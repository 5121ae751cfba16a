from functools import partial

import pytest

from spider_widget import Game, SpiderError, players


@pytest.mark.parametrize("number", [1, 3])
def test_hint_plays_the_first_hint_of_a_game(number):
    game = Game.from_pysol(number, suits=1)
    outcome = players.play(players.hint, game)
    assert len(outcome.moves) > 30
    for move in outcome.moves:
        assert game.hint().move == move
        game.play(move)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_random_never_spoils_a_game(suits):
    outcomes = [players.play(players.random, number, suits=suits) for number in range(1, 21)]
    assert "spoiled" not in {outcome.result for outcome in outcomes}
    assert not any(outcome.position.stock for outcome in outcomes)


@pytest.mark.parametrize("player", [players.hint, players.random])
def test_hidden_cards_make_no_difference(player):
    position = Game("A7K3Q-2").position
    assert player(position)
    assert player(position) == player(position.masked()) == player(position.masked().sample(1))


def test_another_seed_is_another_player():
    games = [players.play(partial(players.random, seed=seed), 1).moves for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_player_takes_a_position():
    with pytest.raises(SpiderError, match=r"game\.position"):
        players.hint(Game("A7K3Q"))
