"""Easy, medium and hard deals on the table, and what their games count for."""

import pytest

from spider_widget import Game, SpiderError, saves
from spider_widget.analysis import grading
from spider_widget.engine.deals import Deal
from spider_widget.storage.store import player_store
from tests.storage.support import CODE, WIN
from tests.widget.waiting import Gate, settle, wait_until

WINNABLE = Deal(6, 1)


def new_game(page, *choices):
    for label in ("New game", *choices, "Deal"):
        page.press(label)
    settle(page.table)


def win(page, seconds):
    page.play(WIN[:-1])
    page.table.game.clock.set(seconds)
    page.play(WIN[-1:])


@pytest.fixture
def picked(monkeypatch):
    """The levels and suits asked for. Every pick is the deal that the tests can win."""
    asked = []
    monkeypatch.setattr(grading, "pick", lambda *kind: asked.append(kind[:2]) or WINNABLE)
    return asked


def test_any_is_the_default_and_a_plain_shuffle(show, picked):
    page = show()
    new_game(page)
    assert (page.table.game.level, picked) == (None, [])


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_deal_of_the_chosen_level_comes(show, level):
    page = show()
    new_game(page, "2 suits", level.capitalize())
    game = page.table.game
    assert (game.level, game.suits, game.assisted, page.state["sheet"]) == (level, 2, False, None)
    assert grading.level_of(grading.difficulty(game.position), 2) == level
    assert f"{level} deal." in page.message


def test_the_next_deal_is_ready_before_it_is_asked_for(show, monkeypatch):
    page = show()
    new_game(page, "Easy")
    first, gate = page.state["code"], Gate(monkeypatch, grading, "pick")
    page.press("New game")
    page.press("Deal")
    assert page.state["code"] != first and page.table.game.level == "easy"
    gate.open()
    settle(page.table)


def test_cancelling_the_search_for_a_deal_keeps_the_game(show, monkeypatch):
    gate, page = Gate(monkeypatch, grading, "pick"), show(Game("A7K3Q-1"))
    for label in ("New game", "Hard", "Deal"):
        page.press(label)
    wait_until(gate.reached.is_set)
    page.press("Cancel")
    gate.open()
    settle(page.table)
    assert (page.state["code"], page.state["sheet"]) == ("A7K3Q-1", None)
    assert page.table.settings == {"suits": 1}


def test_a_time_on_an_easy_deal_is_a_record_for_easy_deals_alone(show, picked):
    page = show("00006-1")
    win(page, 300)
    new_game(page, "Easy", "No undo, no help")
    win(page, 100)
    assert "New records for easy deals: best time 1:40" in page.text()
    assert "1 suit, easy deals: won 1 of 1" in page.text()
    for options, seconds in [({}, 300), ({"level": "Easy"}, 100), ({"level": "hard"}, None)]:
        best = saves.statistics(**options)[0]["best_seconds"]
        assert best == (seconds and pytest.approx(seconds, abs=1))
    assert [saves.statistics(no_undo=True, level=x)[0]["played"] for x in (None, "easy")] == [0, 1]
    assert [row["level"] for row in saves.games()] == ["easy", None]
    with pytest.raises(SpiderError, match="one of easy"):
        saves.statistics(level="simple")

    def figures():
        return {row[0]: row[1] for row in page.parts("Grid")[0]["rows"]}

    page.press("Statistics")
    assert figures()["Best time"] == "1:40" and "The expert's rate" not in figures()
    page.press("Shuffled")
    assert figures()["Played"] == "0" and "The expert's rate" in figures()
    page.press("All")
    assert figures()["Best time"] == "5:00"
    page.press("Reset…")
    assert "two games" in page.text()
    page.press("Reset")
    assert saves.statistics(level="easy")[0]["played"] == 0


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_picked_deal_keeps_its_level_however_it_is_opened_again(show, picked, is_stored):
    page = show()
    new_game(page, "Easy")
    page.play(WIN[:2])
    assert show().table.game.level == "easy"
    page.play(WIN[2:])
    if is_stored:
        player_store().flush()
    again = show(CODE)
    assert (again.state["moves"], again.table.game.level) == (0, "easy")
    again.play(WIN[:1])
    again.press("Past games")
    assert [row[0].split("\n")[0] for row in again.parts("Grid")[0]["rows"]] == [
        f"{CODE}, easy"
    ] * 2
    assert [saves.statistics(level=x)[0]["played"] for x in (None, "easy")] == [0, 2]
    assert saves.load(saves.games()[0]["id"]).level == "easy"
