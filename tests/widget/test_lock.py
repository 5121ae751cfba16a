"""No search runs while the lock of all games is held."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from spider_widget import Game, lessons, saves
from spider_widget.engine import game as game_module
from spider_widget.engine.lock import LOCK
from spider_widget.engine.progress import lines
from spider_widget.storage.store import player_store
from spider_widget.teaching import puzzles, step
from spider_widget.widget.connection import Connection
from tests.positions import pad
from tests.teaching.examples import ladder
from tests.widget.client import Client
from tests.widget.waiting import Gate

SIDEWAYS = pad(a="[2C] 9H 8D 7H 6S", b="KD 7D", c="KC 9C", d="KH 8S", e="KS TC")


def is_free():
    def try_it():
        if taken := LOCK.acquire(timeout=1):
            LOCK.release()
        return taken

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(try_it).result()


@pytest.fixture
def searches(monkeypatch):
    """For each search that goes beyond a glance, whether another game could have moved."""
    seen = []

    def watch(module, name, is_long=lambda *_: True):
        search = getattr(module, name)

        def watched(*arguments):
            if is_long(*arguments):
                seen.append(is_free())
            return search(*arguments)

        monkeypatch.setattr(module, name, watched)

    for module in (game_module, lines):
        monkeypatch.setattr(module, "GLANCE_LIMIT", 0)
    watch(lines, "_search", lambda _, limit: limit > lines.GLANCE_LIMIT)
    watch(step, "shortest")
    watch(puzzles, "reachable")
    lines.forget_searches()
    return seen


@pytest.mark.parametrize("ask", [Game.hint, repr, lambda game: game.status, lambda game: game.loss])
def test_from_a_script(searches, ask):
    ask(Game(SIDEWAYS))
    assert set(searches) == {True}


def test_a_hint_on_the_table(searches):
    page = Client(Connection(Game(SIDEWAYS)))
    lines.forget_searches()
    searches.clear()
    page.send("hint")
    assert set(searches) == {True}
    assert page.table.game.shown_hint.reason in str(page.state)


def test_a_loss_that_takes_a_search_is_shown_announced_and_saved(searches):
    page = Client(Connection())
    page.table.show(Game(pad(a="7H 6S", b="7D", c="[2C] QH", d="KC")))
    page.play("cd")
    assert set(searches) == {True}
    assert (page.state["status"], page.state["announcement"]) == (
        "lost",
        page.table.game.loss.reason,
    )
    assert saves.games()[0]["status"] == "lost"
    player_store().close()


def test_a_lessons_hint_verdict_and_answer(searches):
    page = Client(Connection(ladder(answer=(), budget=2)))
    page.send("hint")
    assert "Look at" in page.message
    page.play("ab deal")
    assert "there was still a way" in page.text()
    page.press("Show the answer")
    assert "Answer, move 1" in page.text()
    assert len(searches) > 2 and all(searches)


def test_looking_for_a_puzzle(searches):
    page = Client(Connection(lessons.course()["runs"]))
    for label in ("Lessons", "Endless practice", "Find a puzzle"):
        page.press(label)
    while page.state["sheet"]:
        page.send("tick")
    assert set(searches) == {True}


def test_a_move_during_a_search_gets_the_hint_for_the_new_position(monkeypatch):
    from spider_widget.advice import hints

    game, gate = Game("A7K3Q-2"), Gate(monkeypatch, hints, "hints")
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(game.hint)
        assert gate.reached.wait(60)
        game.play("fh")
        gate.open()
        assert asked.result() == hints.hints(game.position)[0]


def test_the_lock_is_used_as_before():
    lock, done = Game().lock, []
    assert lock.acquire(blocking=False)
    with lock:
        lock.when_free(lambda: done.append(is_free()))
    assert not done
    lock.release()
    assert done == [True]
    with pytest.raises(RuntimeError):
        lock.release()
