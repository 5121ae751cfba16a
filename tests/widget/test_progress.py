"""Reviews that are kept, notes made in them, the guard, and My progress."""

import json
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from spider_widget import Game, insights, review, saves
from spider_widget.analysis.review import attempts, history, reviewing
from spider_widget.storage.store import player_store
from spider_widget.widget.connection import Connection
from spider_widget.widget.features import coach, my_progress
from tests.analysis.review.games import TRAP, thrown_away
from tests.widget.client import Client
from tests.widget.waiting import Gate, settle, wait_until

SAMPLES = Path(__file__).parents[1] / "samples"


def pressed(client, *labels):
    for label in labels:
        client.press(label)
        settle(client.table)
    return client


def at_the_trap():
    client = pressed(Client(Connection()), "Copy or load")
    client.fill("Paste a game, a position or a deal code", TRAP)
    client.play("he1")
    return client


@pytest.fixture
def lost():
    client = at_the_trap()
    client.play("ba1")
    return client


def test_a_review_opens_at_once_the_next_time(lost, monkeypatch):
    text = pressed(lost, "Review game").text()
    lost.table.close()
    monkeypatch.setattr(reviewing, "Judge", None)
    assert pressed(Client(Connection()), "Review game").text() == text
    replayed = pressed(Client(Connection("A7K3Q-2")), "Past games", "Open", "Replay", "Review game")
    assert replayed.text() == text


def test_a_record_gives_the_same_review_back():
    made = review(thrown_away())
    assert history.review_from(json.loads(json.dumps(history.record_of(made)))) == made


def stored(version):
    sample = SAMPLES / f"review-{version}.json"
    frozen, store = json.loads(sample.read_text(encoding="utf-8")), player_store()
    store.reviews.set(f"token-{version}", frozen["review"])
    store.digests.set(f"token-{version}", frozen["digest"])
    return frozen["review"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_frozen_record_opens_whole(version):
    frozen = stored(version)
    (read,) = saves.reviews()
    assert [(mark.number, mark.theme) for mark in read.marked] == [(2, "completed a set too soon")]
    assert history.record_of(read) == frozen | {"version": 2, "expert": version, "unrated": []}


def test_an_older_experts_review_is_left_out_of_the_trend_until_it_is_redone(monkeypatch):
    old = stored(1)
    gate = Gate(monkeypatch, reviewing, "review_line")
    client = Client(Connection("A7K3Q-1"))
    client.press("My progress")
    assert "An older expert reviewed one game" in client.text() and "Accuracy" not in client.text()
    gate.open()
    settle(client.table)
    assert "older expert" not in client.text() and "in your one game" in client.text()
    (redone,) = saves.reviews()
    assert redone.chances == review(thrown_away()).chances != old["chances"]


def test_insights_redo_an_older_experts_review():
    stored(1)
    found, fresh = (insights(games, progress=False) for games in (saves.reviews(), [thrown_away()]))
    assert found.themes["cost"][0] == fresh.themes["cost"][0] != saves.reviews()[0].marked[0].cost


def test_an_older_experts_review_is_redone_when_it_is_asked_for(lost):
    pressed(lost, "Review game")
    ((token, record),) = player_store().reviews.all().items()
    player_store().reviews.set(token, record | {"expert": 1, "marks": {}})
    assert "1 blunder" in pressed(Client(Connection()), "Review game").text()
    assert player_store().reviews.get(token) == record


def test_a_record_that_cannot_be_read_is_made_again(lost):
    pressed(lost, "Review game")
    (token,) = player_store().reviews.all()
    player_store().reviews.set(token, {"version": 1, "start": 5})
    assert "1 blunder" in pressed(Client(Connection()), "Review game").text()


def test_notes_and_variations_made_in_a_review_are_kept_with_the_game(lost):
    game = lost.table.game
    pressed(lost, "Review game", "Next mark", "Step", "Step back")
    lost.play("jg1")
    lost.press("Comment")
    lost.fill("Comment", "Waiting is better.")
    copied = Game.from_text(pressed(lost, "Copy").press("Copy game"))
    comments = [node.comment[:7] for node in copied.history.root.walk() if node.comment]
    assert (comments, copied.assisted) == (["Blunder", "Waiting"], False)
    assert (game.node.depth, game.status, game.assisted) == (2, "lost", False)
    assert game.node.parent.redo is game.node
    stored = saves.load(saves.games()[0]["id"])
    assert [node.comment for node in stored.history.root.walk()] == [
        "",
        "",
        "",
        "Waiting is better.",
    ]
    lost.table.close_sheet()
    pressed(lost, "Delete", "Delete")
    assert len(game.history.nodes) == 3


def test_the_moves_that_were_played_cannot_be_deleted_from_a_review(lost):
    game = lost.table.game
    pressed(lost, "Review game", "Forward", "Delete", "Delete", "Back to my game")
    assert (game.node.depth, lost.state["panels"]) == (2, [])


def test_progress_leads_from_a_theme_to_its_lesson_and_to_the_mistake(lost, monkeypatch):
    monkeypatch.setattr(my_progress, "SHORTEST", 1)
    pressed(lost, "My progress", "Review one game")
    assert "Completed a set too soon: once" in lost.text()
    pressed(lost, "Practise 1 of your own", "Show the answer", "Next", "Done")
    now = time.time()
    for hours in (0, 24):  # on the day that its answer was seen, it cannot be solved
        monkeypatch.setattr(
            my_progress, "time", SimpleNamespace(time=lambda h=hours: now + 3600 * h)
        )
        lost.press("Practise 1 of your own")
        lost.play(saves.reviews()[0].marked[0].better)
        settle(lost.table)
        pressed(lost, "Back to my progress")
    assert "✓ All solved" in lost.labels()
    lost.press("Lesson: When not to complete a set")
    assert lost.state["panels"][0]["title"].startswith("When not to complete a set")


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_progress_opens_on_the_suit_count_that_has_games(lost, is_reviewed):
    if is_reviewed:
        pressed(lost, "Review game", "Back to my game")
    lost.table.show(Game("A7K3Q-4"))
    lost.send("hint")
    pressed(lost, "My progress")
    assert "1 suit" in [button["label"] for button in lost.parts("Button") if button.get("pressed")]
    sheet = lost.state["sheet"]["blocks"]
    assert ("for a rating" in sheet[1].get("text", "")) == is_reviewed


def test_insights_sum_up_games_and_reviews():
    found = insights([thrown_away(), review(thrown_away()), Game("A7K3Q-2")], progress=False)
    assert found.trend[["suits", "marks"]].values.tolist() == [[1, 1], [1, 1], [2, 0]]
    ((suits, theme, marks, cost, lesson),) = found.themes.values
    assert (suits, theme, marks, lesson) == (1, "completed a set too soon", 2, "waiting")
    assert cost == pytest.approx(review(thrown_away()).marked[0].cost)
    assert "points lost a game" in found._repr_html_()
    assert insights([]).themes.empty
    with pytest.raises(ValueError, match="games or reviews"):
        insights(["A7K3Q-2"])


def test_the_guard_asks_before_a_blunder_and_lets_other_moves_through():
    client = pressed(at_the_trap(), "Warn of blunders")
    client.play("ba1")
    assert (client.state["sheet"]["title"], client.state["moves"]) == ("Are you sure?", 1)
    client.press("Think again")
    client.play("fc1")
    assert (client.state["sheet"], client.state["moves"]) == (None, 2)
    settle(client.table)
    client.play("ba1")
    client.press("Play it anyway")
    assert (client.state["status"], client.table.game.assisted) == ("lost", False)
    settle(client.table)


def test_a_move_that_is_not_judged_yet_waits_and_is_then_played(monkeypatch):
    monkeypatch.setattr(attempts, "blunder", lambda *_: None)
    gate = Gate(monkeypatch, attempts, "blunder")
    client = Client(Connection("A7K3Q-2"))
    client.press("Warn of blunders")
    wait_until(gate.reached.is_set)
    client.play("fh1")
    assert (client.message, client.state["moves"]) == ("Checking that move…", 0)
    gate.open()
    settle(client.table)
    assert (client.message, client.state["moves"]) == ("", 1)


def test_a_move_that_cannot_be_judged_for_a_long_search_is_said_to_be_unchecked(monkeypatch):
    gate = Gate(monkeypatch, attempts, "blunder")
    client = Client(Connection("A7K3Q-2"))
    client.press("Warn of blunders")
    wait_until(gate.reached.is_set)
    monkeypatch.setattr(coach, "is_held_up", lambda: True)
    client.play("fh1")
    assert client.state["moves"] == 1 and "was not checked" in client.message
    gate.open()
    settle(client.table)
