import pytest

from spider_widget import Game, Position, saves
from spider_widget.widget.connection import Connection
from tests.storage.support import CODE, WIN, by_hand, shape
from tests.widget.client import Client


def paste(text, client=None):
    client = client or Client(Connection())
    client.press("Copy or load")
    client.fill("Paste a game, a position or a deal code", text)
    return client


def test_a_copied_game_loads_whole_and_is_saved():
    client = Client(Connection(CODE))
    client.play(WIN[:4])
    client.send("undo")
    client.play("deal")
    client.table.game.comment("Too early?")
    client.press("Copy or load")
    other = paste(client.press("Copy game"), Client(Connection("A7K3Q-2")))
    assert other.state["sheet"] is None
    assert shape(other.table.game) == shape(client.table.game)
    other.play("deal")
    assert shape(Connection().table.game) == shape(other.table.game)


def test_a_copied_position_shows_no_hidden_card_and_can_be_played():
    client = Client(Connection("A7K3Q-4"))
    client.press("Copy or load")
    text = client.press("Copy position")
    assert Position.from_text(text) == Game("A7K3Q-4").position.masked()
    paste(text, client)
    assert "filled in at random" in client.message
    assert client.table.game.position.masked() == Position.from_text(text)
    client.play("deal")
    assert client.state["moves"] == 1


@pytest.mark.parametrize("form", [Game.to_text, lambda game: game.position.to_text()])
def test_a_pasted_near_win_sets_no_record(form):
    paste(form(by_hand(Game(CODE), WIN[:-1])))
    client = Client(Connection())
    client.play(WIN[-1:])
    assert "does not count in your statistics" in client.text()
    assert (saves.statistics()[0]["played"], saves.statistics()[0]["best_score"]) == (0, None)


def test_a_pasted_win_rewound_to_its_start_does_not_count_either():
    game = by_hand(Game(CODE), WIN)
    game.restart()
    client = paste(game.to_text())
    for _ in WIN:
        client.send("redo")
    assert (client.state["status"], saves.statistics()[0]["won"]) == ("won", 0)


def test_a_pasted_code_resumes_the_game_on_that_deal():
    Client(Connection(CODE)).play(WIN[:2])
    assert paste(f" {CODE}\n", Client(Connection("A7K3Q-2"))).state["moves"] == 2


def test_a_bad_paste_names_the_cause_and_changes_nothing():
    client = Client(Connection(CODE))
    game = client.table.game
    paste(by_hand(Game(CODE), WIN[:1]).to_text().replace(WIN[0], "ib5"), client)
    assert "ib5" in client.message
    assert client.table.game is game
    assert client.state["sheet"]["title"] == "Copy or load"


def test_a_view_only_table_copies_what_is_visible_and_does_not_load():
    client = Client(Connection(Game(CODE)))
    with client.table.changing():
        client.table.view_only = True
    client.press("Copy")
    assert Position.from_text(client.press("Copy position")) == Game(CODE).position.masked()
    assert "Copy game" not in client.labels() and client.parts("Field") == []


def test_a_bare_code_takes_the_players_difficulty():
    client = Client(Connection())
    client.table.set("suits", 4)
    assert paste("a7k3q", client).state["code"] == "A7K3Q-4"
