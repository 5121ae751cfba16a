"""The solver, the coach and the review, used in any order among a table's other controls."""

import random

import pytest

from spider_widget import Game, Position
from spider_widget.widget.connection import Connection
from spider_widget.widget.features import solver_panel
from tests.analysis.review.games import TRAP
from tests.widget.client import Client
from tests.widget.waiting import settle

# These leave the small position, or take long.
AVOIDED = {"New game", "Look for a minute", "Lessons", "Copy or load"}


def act_at_random(client, chance):
    buttons = [b for b in client.parts("Button") if b["action"] and b["label"] not in AVOIDED]
    moves = client.table.game.position.legal_moves()
    kind = chance.choice(["press"] * 6 + ["move", "blunder", "undo", "redo", "tick", "hint"])
    if kind == "press":
        client.send("press", id=chance.choice(buttons)["id"] + ":action")
    elif kind == "move":
        client.play(chance.sample(moves, min(1, len(moves))))
    elif kind == "blunder":
        client.play([move for move in moves if str(move) == "ba1"])
    else:
        client.send(kind)


@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_presses_breaks_the_table(seed, monkeypatch):
    monkeypatch.setattr(solver_panel, "SECONDS", 0.1)
    monkeypatch.setattr(solver_panel, "LOOKING_BACK_SECONDS", 0.1)
    monkeypatch.setattr("spider_widget.analysis.review.reviewing.HINDSIGHT_SECONDS", 0.1)
    chance, client = random.Random(seed), Client(Connection(Game(Position.from_text(TRAP))))
    client.play("he1 ba1")
    for _ in range(120):
        act_at_random(client, chance)
        settle(client.table)
        assert (client.state["message"] or {}).get("tone") != "bad", client.message
    client.table.close()
