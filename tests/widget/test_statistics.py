import pytest

from spider_widget import saves
from spider_widget.storage import write_queue
from spider_widget.storage.store import player_store
from spider_widget.widget.connection import Connection
from tests.storage.support import CODE, WIN, WIN_SCORE, by_hand, win
from tests.widget.client import Client
from tests.widget.waiting import TIMEOUT, Gate


def one_move_short(seconds=65):
    client = Client(Connection(CODE))
    by_hand(client.table.game, WIN[:-1]).clock.set(seconds)
    return client


def sheet(client):
    return {row[0]: row[1:] for row in client.parts("Grid")[0]["rows"]}


def by_drag(client):
    client.play(WIN[-1:])


def by_click_or_key(client):
    client.deliver([client.move_event(WIN[-1]) | {"to": None}])


def by_redo(client):
    by_drag(client)
    client.send("undo")
    client.send("redo")


def by_script(client):
    client.table.game.play(WIN[-1])


@pytest.mark.parametrize("finish", [by_drag, by_click_or_key, by_redo, by_script])
def test_the_last_set_wins_and_is_recorded_once(finish):
    finish(client := one_move_short())
    assert client.state["status"] == "won"
    Connection()
    row = saves.statistics()[0]
    assert (row["played"], row["won"], row["assisted"]) == (1, 1, finish is by_script)


def test_the_summary_names_new_records_only():
    by_drag(first := one_move_short(65))
    assert f"New records: best time 1:05 · best score {WIN_SCORE}" in first.text()
    by_drag(slower := one_move_short(99))
    assert "New record: longest streak 2\n1 suit: won 2 of 2 (100%) · streak 2" in slower.text()
    slower.send("undo")
    slower.table.game.clock.set(99.5)
    by_drag(slower)
    assert "record" not in slower.text()
    assert f"counts once, with its first win: score {WIN_SCORE} in 1:39" in slower.text()


def test_the_summary_follows_when_the_disk_is_slow(monkeypatch):
    client = one_move_short()
    player_store().flush()
    commit = Gate(monkeypatch, write_queue, "transaction")
    client.table.set("four_colour", True)
    assert commit.reached.wait(TIMEOUT)
    by_drag(client)
    assert client.state["tick"]
    assert "New record" not in client.text()
    commit.open()
    player_store().flush()
    client.send("tick")
    assert "New record" in client.text()
    assert client.state["tick"] is None


def test_a_win_after_looking_at_hidden_cards_is_assisted():
    client = one_move_short()
    client.table.show_face_up(True)
    client.table.show_face_up(False)
    by_drag(client := Client(Connection()))
    assert "An assisted win" in client.text()
    assert saves.statistics()[0]["best_score"] is None


def test_the_sheet_shows_every_figure():
    win(player_store(), 3725)
    client = Client(Connection("A7K3Q-4"))
    client.play("deal")
    client.press("Statistics")
    assert sheet(client) == {
        "Played": ["1", "0", "1"],
        "Won": ["1", "0", "0"],
        "Win rate": ["100%", "–", "0%"],
        "Assisted wins": ["0", "0", "0"],
        "Best time": ["1:02:05", "–", "–"],
        "Average time": ["1:02:05", "–", "–"],
        "Best score": [str(WIN_SCORE), "–", "–"],
        "Current streak": ["1", "0", "0"],
        "Longest streak": ["1", "0", "0"],
    }


def test_reset_asks_first():
    by_drag(client := one_move_short())
    client.press("Statistics")
    client.press("Reset…")
    client.press("Keep them")
    assert sheet(client)["Won"][0] == "1"
    client.press("Reset…")
    client.press("Reset")
    assert sheet(client)["Won"][0] == "0"
    assert "New record" not in client.text()
