"""Finish, the unseen cards, hiding the score, and a click that follows advice."""

from collections import Counter

import pytest

from spider_widget import Game, lessons, saves
from spider_widget.widget.connection import Connection
from tests.positions import pad
from tests.storage.support import CODE, WIN
from tests.widget.client import Client

LAST_SET = pad(1, a="6S..AS KS..TS", b="9S..7S", gaps="cdefghij", done="S" * 7)


def finishing():
    client, moves = Client(Connection(CODE)), iter(WIN)
    while "Finish" not in client.labels():
        client.play(next(moves))
    before = client.state["moves"]
    client.press("Finish")
    assert (client.state["moves"], client.state["status"]) == (before + 1, "playing")
    return client


def test_finish_plays_a_move_at_a_time_and_off_the_clock():
    client = finishing()
    while client.state["status"] == "playing":
        state = client.state
        assert state["tick"] and not (state["ending"] or state["clock"]["running"])
        client.send("tick")
        assert client.state["moves"] == state["moves"] + 1
    assert (client.state["status"], client.state["tick"]) == ("won", None)


def test_finish_stops_for_good_when_a_cell_takes_the_game_elsewhere():
    client = finishing()
    client.table.game.undo()
    client.table.game.redo()
    assert client.state["tick"] is None
    assert "Finish" in client.labels()


def test_finish_can_be_skipped_and_wins_for_the_player():
    client = finishing()
    client.press("Skip")
    assert (client.state["status"], client.table.game.assisted) == ("won", False)
    assert client.state["offers"] == []
    assert (saves.statistics()[0]["won"], saves.statistics()[0]["assisted"]) == (1, 0)


def test_finish_is_not_for_lessons_or_onlookers():
    client = Client(Connection(Game(LAST_SET)))
    assert "Finish" in client.labels()
    with client.table.changing():
        client.table.view_only = True
    assert "Finish" not in client.labels()
    assert "Finish" not in Client(Connection(lessons.Step(LAST_SET, "Win.", "win", 5))).labels()


def test_the_unseen_cards_are_counted_and_follow_the_game():
    client = Client(Connection("A7K3Q-2"))
    client.press("Unseen cards")
    client.play("deal")
    spades, hearts, both = client.parts("Grid")[0]["rows"]
    seen = [card for column in client.table.game.position.columns for card in column.face_up]
    for row, suit in ((spades, "S"), (hearts, "H")):
        left = [4 - sum(str(card) == rank + suit for card in seen) for rank in "A23456789TJQK"]
        assert row[1:] == [str(count or "·") for count in left]
    assert sum(map(int, both[1:])) == 84
    assert Client(Connection()).state["panels"][0]["title"] == "84 unseen cards"


def test_the_clock_and_score_can_be_hidden_for_good():
    client = Client(Connection(CODE))
    assert client.state["showsScore"]
    client.press("Clock and score")
    assert not client.state["showsScore"]
    assert not Connection().state["showsScore"]


def test_the_menu_opens_with_what_players_need_and_its_groups_are_short():
    client = Client(Connection(CODE))
    client.play("deal")
    menu = client.state["menu"]
    first = [button["label"] for button in menu if not button["group"]]
    assert first == ["Statistics", "Past games", "Can I still win?", "Review game", "Lessons"]
    assert Counter(button["group"] for button in menu) == {None: 5, "Options": 6, "Tools": 6}


def test_a_click_plays_the_hint_that_is_showing():
    client = Client(Connection(Game(pad(a="[2C] 6S", b="7H", c="7S", deals=1))))
    game, targets = client.table.game, []
    for presses in (1, 2):
        for _ in range(presses):
            client.send("hint")
        card = str(client.state["board"]["columns"][0]["cards"][-1])
        predicted, hinted = client.state["board"]["targets"][card][0], game.shown_hint.move
        client.click(0)
        assert (game.undo(), predicted) == (hinted, hinted.target)
        targets.append(predicted)
    assert targets == [2, 1]


def test_a_click_plays_the_answer_that_a_lesson_is_showing():
    position = pad(a="[2C] 6S", b="7H", c="7S", deals=1)
    client = Client(Connection(lessons.Step(position, "Turn one.", "turn 1", 1, answer="ab")))
    client.press("Show the answer")
    client.click(0)
    assert list(map(str, client.table.game.moves)) == ["ab1"]


@pytest.mark.parametrize("dialog", ["New game", "Copy or load"])
def test_a_line_that_plays_itself_waits_behind_a_dialog(dialog):
    game = Game(CODE)
    game.play(WIN[:5])
    game.restart()
    client = Client(Connection(game))
    for label in ("Study board", "Play", dialog):
        client.press(label)
    client.send("tick")
    assert (client.state["tick"], client.state["moves"]) == (None, 0)
    client.table.close_sheet()
    client.send("tick")
    assert client.state["moves"] == 1
