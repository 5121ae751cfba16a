import subprocess
import sys
import threading

import pytest

from spider_widget import Game, Position
from spider_widget.analysis.solver import solve
from spider_widget.widget import opening, searches
from spider_widget.widget.connection import Connection
from spider_widget.widget.features import solver_panel
from tests.analysis.review.games import TRAP
from tests.widget.client import Client
from tests.widget.waiting import Gate, settle, wait_until


def asked(game):
    client = Client(Connection(game))
    client.press("Can I still win?")
    settle(client.table)
    return client


def test_a_yes_says_that_it_peeks_and_gives_nothing_away():
    client = asked(Game("A7K3Q-2"))
    assert "Yes." in client.text()
    assert "hidden cards" in client.text()
    assert client.state["announcement"].startswith("Yes.")
    assert client.state["marks"]["arrows"] == []
    assert not client.table.game.assisted


def test_the_line_is_stepped_through_by_button_by_hand_and_by_undo():
    game = Game("A7K3Q-2")
    line = solve(game).moves
    client = asked(game)
    client.press("Show the line")
    assert game.assisted
    assert len(client.state["marks"]["arrows"]) == 1
    client.press("Step")
    client.play(line[1:3])
    assert f"Move 4 of {len(line)}" in client.text()
    client.send("undo")
    client.press("Step back")
    assert game.moves == line[:1]
    assert f"in {len(line) - 1} moves" in client.text()


def test_step_back_stops_where_the_line_starts():
    game = Game("A7K3Q-1")
    game.deal()
    client = asked(game)
    client.press("Show the line")
    client.press("Step back")
    assert len(game.moves) == 1
    assert "starts" in client.message


def test_watching_plays_to_the_win():
    client = asked(Game("A7K3Q-1"))
    client.press("Watch")
    while client.state["tick"]:
        client.send("tick")
    assert client.state["status"] == "won"
    assert client.table.game.assisted


@pytest.mark.parametrize("interrupt", [lambda c: c.press("Stop"), lambda c: c.send("undo")])
def test_watching_stops(interrupt):
    client = asked(Game("A7K3Q-1"))
    client.press("Watch")
    client.send("tick")
    client.send("tick")
    interrupt(client)
    moves = client.state["moves"]
    client.send("tick")
    assert (client.state["tick"], client.state["moves"]) == (None, moves)
    assert "Watch" in client.labels()


def test_leaving_the_line_withdraws_the_answer():
    game = Game("A7K3Q-2")
    client = asked(game)
    client.press("Show the line")
    first = solve(game).moves[0]
    client.play([next(move for move in game.position.legal_moves() if move != first)])
    assert "Yes" not in client.text()
    assert client.state["marks"]["arrows"] == []
    client.press("Ask again")
    settle(client.table)
    assert "Yes" in client.text()


def test_play_goes_on_during_the_search_whose_answer_is_then_dropped(monkeypatch):
    gate = Gate(monkeypatch, searches, "solve")
    client = Client(Connection(Game("A7K3Q-2")))
    client.press("Can I still win?")
    wait_until(gate.reached.is_set)
    client.play("deal")
    assert client.state["moves"] == 1
    assert gate.options["stop"].is_set()
    gate.open()
    settle(client.table)
    assert "Yes" not in client.text()


def test_compiling_is_said_and_can_be_cancelled(monkeypatch):
    gate = Gate(monkeypatch, searches, "solve")
    client = Client(Connection(Game("A7K3Q-2")))
    client.press("Can I still win?")
    wait_until(gate.reached.is_set)
    gate.options["on_compile"]("Compiling the solver.")
    assert [bar["label"] for bar in client.parts("Bar")] == ["Compiling the solver."]
    client.press("Cancel")
    assert gate.options["stop"].is_set()
    gate.open()
    settle(client.table)
    assert client.state["panels"] == []


def test_a_lost_game_goes_back_to_where_it_could_be_won():
    game = Game(Position.from_text(TRAP))
    client = Client(Connection(game))
    client.play("he1 ba1")
    assert game.status == "lost"
    client.press("Can I still win?")
    settle(client.table)
    assert "No. Nothing wins" in client.text()
    assert "after move 1, one move ago" in client.text()
    client.press("Go back there")
    assert len(game.moves) == 1
    assert not game.assisted
    client.press("Watch")
    while client.state["tick"]:
        client.send("tick")
    assert game.status == "won"


def test_a_game_that_was_never_winnable_offers_no_way_back():
    game = Game(Position.from_text(TRAP).after("ba1"))
    game.play("he1")
    client = asked(game)
    assert "any earlier position" in client.text()
    assert "Go back there" not in client.labels()


def test_running_out_of_time_is_not_a_no(monkeypatch):
    def hurried(position, seconds, **options):
        return solve(position, seconds if seconds == solver_panel.LONGER_SECONDS else 0, **options)

    monkeypatch.setattr(searches, "solve", hurried)
    client = asked(Game("A7K3Q-4"))
    assert "there may be one" in client.text()
    client.press("Look for a minute")
    settle(client.table)
    assert "Yes" in client.text()


def test_it_is_not_offered_while_cards_are_unknown():
    labels = Client(Connection(Game(Game("A7K3Q-2").position.masked()))).labels()
    assert "Coach" in labels and "Can I still win?" not in labels


def test_another_game_closes_the_panel():
    client = asked(Game("A7K3Q-2"))
    client.table.show(Game("A7K3R-2"))
    assert client.state["panels"] == []


def test_closing_the_table_ends_a_long_search(monkeypatch):
    def endless(position, seconds, **options):
        return solve(position, None, shortest=True, **options)

    monkeypatch.setattr(searches, "solve", endless)
    solve("A7K3Q-1")
    before = set(threading.enumerate())
    client = Client(Connection(Game("A7K3Q-4")))
    client.press("Can I still win?")
    assert set(threading.enumerate()) - before
    client.table.close()
    wait_until(lambda: set(threading.enumerate()) <= before)


def test_nothing_is_offered_without_numba(monkeypatch):
    monkeypatch.setattr(opening, "is_installed", lambda _: False)
    client = Client(Connection(Game("A7K3Q-1")))
    client.table.set("level", "easy")
    client.press("New game")
    assert not {"Can I still win?", "Easy", "Coach"} & set(client.labels())
    client.press("Deal")
    assert client.state["code"] != "A7K3Q-1"
    assert client.table.game.level is None


def test_a_table_for_viewing_gives_no_advice():
    client = asked(Game("A7K3Q-1"))
    client.press("Watch")
    with client.table.changing():
        client.table.view_only = True
    assert not {"Can I still win?", "Stop", "Coach"} & set(client.labels())
    assert client.state["tick"] is None


def test_opening_a_table_imports_nothing_heavy():
    code = (
        "import sys; from spider_widget.widget.connection import Connection;"
        "Connection().table.close();"
        "print({'numba', 'numpy', 'pandas', 'matplotlib'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
