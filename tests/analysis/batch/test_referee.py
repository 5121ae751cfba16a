import itertools
import sys

import pytest

from spider_widget import Game, Move, SpiderError, players
from spider_widget.analysis.batch import isolation, referee
from tests.analysis.batch.endings import DEAD_END, ONE_MOVE_TO_WIN, ending


@pytest.mark.parametrize(
    "answer", ["ba", "ba6", Move(1, 0, 6), ["bc", Move(2, 0, 6)], ("ba", "ab"), iter(["ba"])]
)
def test_a_player_may_answer_in_any_form(answer):
    outcome = players.play(lambda _: answer, ONE_MOVE_TO_WIN)
    assert (outcome.result, outcome.won, outcome.decisions) == ("won", True, 1)
    assert outcome.game().status == "won"
    assert outcome.score == outcome.game().score == 1300 - len(outcome.moves)


@pytest.mark.parametrize("answer", [None, [], "", iter(())])
def test_no_moves_is_resigning(answer):
    outcome = players.play(lambda _: answer, "A7K3Q-2")
    assert (outcome.result, outcome.reason, outcome.score) == ("lost", "resigned", 500)


def test_a_player_is_not_asked_when_nothing_is_legal():
    outcome = players.play(lambda _: "deal", DEAD_END)
    assert (outcome.result, outcome.reason, outcome.decisions) == ("lost", "no legal move", 0)


def test_a_player_sees_no_hidden_card():
    seen = []

    def spy(position):
        seen.append(position)
        return players.random(position)

    players.play(spy, "A7K3Q-4")
    assert len(seen) > 5
    for position in seen:
        assert not any(card.known for column in position.columns for card in column.face_down)
        assert not any(card.known for row in position.stock for card in row)
        assert all(card.known for column in position.columns for card in column.face_up)


def test_a_game_is_finished_from_where_it_stands_and_left_alone():
    game = Game("A7K3Q-2")
    game.deal()
    outcome = players.play(lambda position: "deal" * bool(position.stock), game)
    assert (len(outcome.moves), outcome.score, len(game.moves)) == (4, 495, 1)
    assert outcome.game().code == "A7K3Q-2"
    assert outcome.game().position == outcome.position


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError: division by zero (in <lambda>, test_referee"),
        (lambda _: sys.exit("bye\nnow"), "raised SystemExit: bye now"),
        (lambda position: position.after("cd"), "raised spider_widget"),
        (lambda _: "bc1 ab1", "played illegally: move 2 (ab1): 7♠ cannot go on 2♠"),
        (lambda _: "onwards", "played illegally: move 1 (onwards): 'onwards' is not a move"),
        (lambda _: 7, "played illegally: 7 is not a move"),
        (lambda position: "bc" if 2 in position.gaps else "cb", "looped: met the same position"),
        (lambda _: itertools.cycle(["bc", "cb"]), "looped: no end after 5,000 moves"),
    ],
)
def test_a_fault_spoils_the_game_with_the_reason(player, reason):
    outcome = players.play(player, ONE_MOVE_TO_WIN)
    assert outcome.result == "spoiled"
    assert outcome.reason.startswith(reason)
    assert len(outcome.moves) <= referee.MOST_MOVES
    assert (outcome.error is not None) == reason.startswith("raised")


def test_circling_in_a_dead_position_is_a_plain_loss():
    text = DEAD_END.to_text().replace("[4S 4S 4S 4S] AS", "[4S 4S AS] 4S 3S")
    text = text.replace("[TS TS TS TS] 3S", "[TS TS TS TS] 3S 4S").replace("QS] 3S", "QS] KS")
    text = text.replace("5S] 3S", "5S 3S] 9S").replace("7S] 3S", "7S 3S] 9S")
    text = text.replace("[9S 9S 9S 9S", "[9S 9S").replace("[KS KS]", "[KS]")
    shuttle = type(DEAD_END).from_text(text)
    outcome = players.play(lambda position: position.legal_moves()[0], shuttle)
    assert (outcome.result, outcome.reason) == ("lost", "no move leads on")


def test_an_interrupt_is_not_a_fault_of_the_player():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        players.play(interrupted, "A7K3Q")


def test_a_reason_stays_text_in_a_notebook():
    page = players.play(lambda _: int("<script>"), ending("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S AS 2S"))
    assert "&lt;script&gt;" in page._repr_html_()
    assert "<script>" not in page._repr_html_()


@pytest.mark.parametrize(
    ("player", "game", "message"),
    [
        ("hint", "A7K3Q", "a player is a function"),
        (players.hint, Game("A7K3Q").position.masked(), "unknown cards"),
        (players.hint, 1.5, "not a deal code"),
    ],
)
def test_bad_arguments(player, game, message):
    with pytest.raises(SpiderError, match=message):
        players.play(player, game)


def test_the_c_stack_of_python_3_14_does_not_hide_the_place():
    stack = (
        "Fatal Python error: Segmentation fault\n\n"
        "Current thread 0x7f [python] (most recent call first):\n"
        '  File "mine.py", line 7 in greedy\n\n'
        "Current thread's C stack trace (most recent call first):\n"
        '  Binary file "python", at _Py_DumpStack+0x4a\n'
    )
    assert isolation._place_in(stack) == " (in greedy, mine.py line 7)"
