"""Coming back to a game, and what the table says when it cannot save."""

import random

import pytest

from spider_widget import Game, SpiderError, saves
from spider_widget.storage.database import FILE_NAME
from spider_widget.storage.store import Store, player_store
from spider_widget.widget.connection import Connection
from spider_widget.widget.feature import Mode
from tests.storage.support import CODE, WIN, locked, shape, sql, win
from tests.widget.client import Client
from tests.widget.waiting import wait_until


def playing(moves, code=CODE):
    client = Client(Connection(code))
    client.play(moves)
    return client


def test_a_new_table_goes_on_where_the_last_stopped():
    first = playing(WIN[:6])
    first.send("undo")
    first.press("Four-colour deck")
    first.table.close()
    second = Client(Connection())
    assert shape(second.table.game) == shape(first.table.game)
    assert second.state["fourColour"]
    second.send("redo")
    assert list(map(str, second.table.game.moves)) == WIN[:6]
    assert not second.table.game.assisted


def test_a_deal_comes_back_even_before_its_first_move():
    assert Connection(suits=4).table.game.code == Connection().table.game.code
    assert saves.games() == []


def test_a_move_is_stored_before_it_is_confirmed(monkeypatch):
    monkeypatch.setattr("spider_widget.storage.write_queue.WriteQueue._schedule", lambda *_: None)
    seen = []

    def look(state):
        saved = Store(saves.folder()).latest_unfinished()
        seen.append((state["moves"], len(saved.to_game().moves)))

    client = Client(Connection(CODE, publish=look))
    client.play(WIN[:1])
    client.table.game.play(WIN[1:3])
    assert seen == [(0, 0), (1, 1), (3, 3)]


def test_after_a_win_comes_a_new_game_at_the_saved_difficulty():
    client = Client(Connection())
    for label in ("New game", "2 suits", "Deal"):
        client.press(label)
    playing(WIN)
    game = Connection().table.game
    assert (game.suits, game.moves) == (2, [])


def test_another_difficulty_or_code_leaves_a_game_to_come_back_to():
    client = playing(WIN[:3])
    client.press("New game")
    assert "kept under Past games" in client.text()
    client.press("4 suits")
    client.press("Deal")
    client.play("deal")
    hard = client.table.game.code
    client.press("New game")
    client.fill("Or open a deal code", CODE.lower())
    assert client.state["moves"] == 3
    assert Connection(suits=4).table.game.code == hard
    assert len(Connection("00006", suits=1).table.game.moves) == 3


def test_closing_an_older_table_does_not_bring_its_game_back():
    older = playing(WIN[:1])
    playing("deal", "A7K3Q-2")
    older.table.close()
    assert Connection().table.game.code == "A7K3Q-2"


def test_a_wrong_suit_count_is_refused_and_not_remembered():
    with pytest.raises(SpiderError, match="1, 2 or 4"):
        Connection(suits=3)
    player_store().settings.set("suits", [])
    assert Connection().table.game.suits == 1


def test_resume_then_restart_three_times_deals_the_same_cards():
    playing("deal deal", "A7K3Q-4").table.close()
    for _ in range(3):
        client = Client(Connection())
        client.press("Restart")
        client.press("Restart")
        assert client.table.game.position == Game("A7K3Q-4").position
        client.play("deal")
        client.table.close()


def test_the_clock_is_kept_without_the_time_while_hidden():
    client, now = Client(Connection(CODE)), [0.0]
    client.table.game.clock._now = lambda: now[0]
    client.play(WIN[:1])
    now[0] += 7
    client.send("presence", visible=False)
    now[0] += 60
    assert saves.load(1).seconds == 7
    client.play(WIN[1:-1])
    now[0] += 3
    client.play(WIN[-1:])
    assert saves.statistics()[0]["best_seconds"] == 10


def test_a_live_view_touches_no_save():
    client = Client(Connection(Game(CODE)))
    client.play(WIN)
    client.press("Four-colour deck")
    assert player_store().flush()
    assert not saves.folder().exists()
    assert "Statistics" not in client.labels()


def test_a_mode_is_not_saved_but_the_game_behind_it_is():
    client = playing(WIN[:2])
    own = client.table.game
    client.table.show(Game("A7K3Q-2"), Mode(leave=lambda: client.table.show(own)))
    client.play("deal")
    own.play(WIN[2])
    client.press("Back to my game")
    client.play(WIN[3:4])
    assert [(row["code"], row["moves"]) for row in saves.games()] == [(CODE, 4)]
    assert shape(saves.load(1)) == shape(own)


@pytest.mark.slow
def test_the_table_says_when_it_is_not_saving_and_when_it_is_again(monkeypatch):
    monkeypatch.setattr("spider_widget.storage.write_queue.BACKGROUND_TIMEOUT", 0.01)
    monkeypatch.setattr("spider_widget.storage.write_queue.RETRY_DELAY", 0.02)
    client = playing(WIN[:1])
    player_store().flush()
    with locked(saves.folder()):
        client.play(WIN[1:2])
        wait_until(lambda: "Not saving: another program has locked" in client.state["warning"])
        client.play(WIN[2:])
        assert "not in your statistics until it can be saved" in client.text()
    wait_until(lambda: not client.state["warning"])
    assert "won 1 of 1" in client.text()


def test_a_game_that_could_not_be_read_is_still_the_one_to_come_back_to(monkeypatch):
    monkeypatch.setattr("spider_widget.storage.live_games.OPENING_TIMEOUT", 0)
    playing(WIN[:2]).table.close()
    player_store().flush()
    with locked(saves.folder()):
        assert "This is a new game, because another program" in Client(Connection()).message
    assert len(Connection().table.game.moves) == 2


@pytest.mark.parametrize("buttons", [["Dismiss notice"], ["New game", "Deal"]])
def test_the_player_is_told_of_a_damaged_store(buttons):
    saves.folder().mkdir()
    (saves.folder() / FILE_NAME).write_text("not a database")
    client = playing(WIN[:2])
    (aside,) = saves.folder().glob("damaged-*")
    assert f"The original is set aside in {aside}." in client.state["warning"]
    for label in buttons:
        client.press(label)
    assert client.state["warning"] == ""
    assert len(saves.load(1).moves) == 2


def test_a_newer_store_is_played_beside():
    playing(WIN[:2]).table.close()
    player_store().flush()
    sql(saves.folder(), "PRAGMA user_version = 2")
    client = playing("deal")
    assert client.state["moves"] == 1
    assert "newer version" in client.state["warning"]
    assert "catches up" not in client.state["warning"]
    player_store().close()
    assert list(saves.folder().glob("pending-1/*")) == []


def test_whatever_bytes_are_damaged_the_table_works(tmp_path, monkeypatch):
    win(player_store())
    playing(WIN[:5]).press("Four-colour deck")
    player_store().flush()
    good, generator, noticed = (saves.folder() / FILE_NAME).read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(good) if byte]
    for trial in range(30):
        damaged = bytearray(good)
        for place in generator.sample(used, 6):
            damaged[place] = generator.randrange(256)
        (home := tmp_path / str(trial)).mkdir()
        (home / FILE_NAME).write_bytes(damaged)
        monkeypatch.setenv("SPIDER_WIDGET_HOME", str(home))
        client = Client(Connection())
        said = client.message
        client.play("deal")
        for label in ("Statistics", "Past games", "Open", "Replay"):
            client.press(label)
            said += client.message
            if label == "Past games" and "Open" not in client.labels():
                break
        assert "Something went wrong" not in said
        noticed += "damaged" in said + client.state["warning"]
        player_store().close()
    assert noticed >= 10
