"""Describing the view: once for an event, and changing nothing."""

import threading

import pytest

from spider_widget import Game
from spider_widget.analysis import expert
from spider_widget.widget import connection, view
from spider_widget.widget.connection import Connection
from spider_widget.widget.settings import Setting
from tests.widget.client import Client
from tests.widget.waiting import settle


@pytest.fixture
def page():
    return Client(Connection(Game("A7K3Q-2")))


def test_an_event_is_described_once(page, monkeypatch):
    calls = []
    monkeypatch.setattr(
        connection, "describe_table", lambda *given: calls.append(1) or view.describe_table(*given)
    )
    page.press("New game")
    page.press("Cancel")
    page.play("deal")
    page.send("hint")
    assert len(calls) == 4


def test_a_press_finds_what_an_earlier_event_of_its_outbox_put_on_offer(page):
    ids = "toolbar/new-game:action", "sheet/new-game/suits-4:action", "sheet/new-game/deal:action"
    page.deliver([page.event("press", id=name, value="") for name in ids])
    assert page.table.game.suits == 4


def test_a_press_misses_what_an_earlier_event_of_its_outbox_took_away(page):
    page.press("New game")
    ids = "sheet/new-game/cancel:action", "sheet/new-game/deal:action"
    page.deliver([page.event("press", id=name) for name in ids])
    assert page.table.game.code == "A7K3Q-2"


def test_describing_starts_no_job(page, monkeypatch):
    monkeypatch.setattr(expert, "chances", lambda *_, **__: 0.5)
    page.table.settings[Setting.CHANCES] = True
    states = [view.describe_table(page.table, 1, {}, "", None) for _ in range(2)]
    assert (page.table.jobs, states[1]["meter"]) == (set(), None)
    page.send("hint")
    settle(page.table)
    assert page.state["meter"]["fraction"] == 0.5


def test_a_job_ends_with_its_game(page):
    results, release = [], threading.Event()
    job = page.table.run(lambda _: release.wait(60), results.append)
    page.table.show(Game("A7K3Q-1"))
    release.set()
    settle(page.table)
    assert (job.stop.is_set(), results) == (True, [])


def test_a_thing_that_only_looks_like_a_solution_is_refused():
    class Impostor:
        verdict, decisions = "won", ()

    with pytest.raises(ValueError, match="a table shows a deal code"):
        Connection(Impostor())
