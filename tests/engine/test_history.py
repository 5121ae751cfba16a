import pytest

from spider_widget import Game, IllegalMoveError, Move, SpiderError
from spider_widget.advice.wording import format_time
from spider_widget.engine.clock import Clock
from spider_widget.engine.history import Action
from tests.engine.play import everything_in, tinker
from tests.positions import pad


@pytest.fixture
def game():
    return Game(pad(a="2D 6S", b="7H", c="7D", d="7C", e="8S"))


def continuations(node):
    return [str(child.move) for child in node.children]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_undo_and_redo_are_exact_through_a_whole_game(suits):
    game = Game.from_pysol(2, suits)
    states = [(game.position, game.score)]
    while hint := game.hint():
        game.play(hint.move)
        states.append((game.position, game.score))
    ending = game.status
    for state in reversed(states[:-1]):
        assert game.undo()
        assert (game.position, game.score) == state
    assert game.undo() is None
    for state in states[1:]:
        assert game.redo()
        assert (game.position, game.score) == state
    assert (game.redo(), game.status) == (None, ending)


def test_a_list_of_moves_is_played_whole_or_not_at_all(game):
    with pytest.raises(IllegalMoveError, match=r"move 3 \(ce1\): 6♠ cannot go on 8♠"):
        game.play("ab bc ce1")
    assert (game.moves, len(game.history.nodes)) == ([], 1)


def test_another_move_keeps_the_old_line_and_redo_follows_the_last(game):
    game.play("ab ce")
    game.restart()
    game.play("ac")
    game.undo()
    assert continuations(game.node) == ["ac1", "ab1"]
    assert str(game.redo()) == "ac1"
    game.undo()
    game.play("ab")
    assert str(game.redo()) == "ce1"


def test_a_variation_leaves_the_main_line_until_it_is_promoted(game):
    game.play("ab")
    game.undo()
    game.play("ac be", variation=True)
    assert continuations(game.history.root) == ["ab1", "ac1"]
    game.promote()
    assert continuations(game.history.root) == ["ac1", "ab1"]


def test_deleting_a_move_takes_what_follows_and_moves_the_cursor_out(game):
    game.play("ab")
    game.undo()
    game.play("ac be")
    gone = game.node
    game.delete(gone.parent)
    assert (game.moves, continuations(game.node)) == ([], ["ab1"])
    assert str(game.redo()) == "ab1"
    with pytest.raises(SpiderError, match="not a node of this game"):
        game.go_to(gone)


@pytest.mark.parametrize("seed", range(10))
def test_replaying_the_log_of_actions_rebuilds_the_game(seed):
    game, copy, log = Game("A7K3Q-1"), Game("A7K3Q-1"), []
    game.subscribe(log.extend)
    tinker(game, seed).clock.set(0)
    copy.apply(log)
    assert everything_in(copy) == everything_in(game)
    assert copy.history.nodes.keys() == game.history.nodes.keys()


@pytest.mark.parametrize("action", [Action("play", 9, "ab1"), Action("play", 0, "ba"), Action("x")])
def test_a_wrong_action_changes_nothing(game, action):
    before = everything_in(game)
    with pytest.raises(SpiderError):
        game.apply([action])
    assert everything_in(game) == before


def test_a_listener_hears_changes_until_it_unsubscribes(game):
    heard = []
    unsubscribe = game.subscribe(heard.append)
    game.play("ab bc")
    unsubscribe()
    game.undo()
    assert heard == [[Action("assist"), Action("play", 0, "ab1"), Action("play", 1, "bc1")]]


def test_only_a_script_marks_a_game_as_assisted(game):
    game.play_by_hand(Move(0, 1, 1))
    game.hint()
    assert not game.assisted
    game.play("bc")
    game.restart()
    assert game.assisted


def test_a_loaded_game_restarts_with_the_same_cards():
    game = Game("A7K3Q-4")
    for _ in range(3):
        game.deal()
        game = Game.from_text(game.to_text())
        game.restart()
        assert game.position == Game("A7K3Q-4").start


class Time:
    def __init__(self, game):
        self.now = 0.0
        game.clock = Clock(now=lambda: self.now)


def test_the_clock_runs_from_the_first_move_to_the_win():
    game = Game(pad(1, a="KS..3S", b="2S", c="AS", gaps="defghij", done="S" * 7))
    time = Time(game)
    time.now = 30
    game.play("ba")
    time.now = 37
    game.play("ca")
    time.now = 99
    assert (game.status, game.seconds) == ("won", 7)


def test_paused_time_is_left_out_and_any_move_starts_the_clock_again(game):
    time = Time(game)
    game.play("ab")
    time.now = 5
    game.clock.pause()
    time.now = 65
    game.play("bc")
    time.now = 68
    assert game.seconds == 8


def test_time_after_the_last_sign_of_life_is_left_out(game):
    time = Time(game)
    game.clock.max_silence = 10
    game.play("ab")
    time.now = 4
    game.clock.start()
    time.now = 500
    assert (game.seconds, game.clock.running) == (4, False)


def test_restart_clears_the_clock_but_redo_does_not_win_the_time_back(game):
    time = Time(game)
    game.play("ab")
    time.now = 50
    game.restart()
    time.now = 60
    assert game.seconds == 0
    game.redo()
    assert game.seconds == 50


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (247.9, "4:07"), (3847, "1:04:07")])
def test_a_time_is_shown_as_on_a_clock(seconds, text):
    assert format_time(seconds) == text
