from dataclasses import replace

import pytest

from spider_widget import Game, Move, Position, SpiderError, review
from spider_widget.analysis import expert
from spider_widget.analysis.review import reviewing
from spider_widget.widget.connection import Connection
from spider_widget.widget.features.saving import Saving
from tests.analysis.review.games import TRAP, WITH_A_JOIN, played, thrown_away
from tests.widget.client import Client
from tests.widget.waiting import Gate, settle, wait_until


@pytest.fixture(scope="module")
def found():
    return review(thrown_away())


def after_losing():
    client = Client(Connection(Game(Position.from_text(TRAP))))
    client.play("he1 ba1")
    return client


def grades(client):
    return [entry["grade"] for entry in client.parts("MoveList")[0]["entries"] if entry["grade"]]


def test_a_finished_game_offers_the_review_which_leaves_that_game_alone():
    client = after_losing()
    game = client.table.game
    offered = [button["label"] for button in client.state["ending"][-1]["buttons"]]
    assert offered == ["Undo", "Restart", "New game", "Review game"]
    client.press("Review game")
    settle(client.table)
    assert "with 1 blunder." in client.text()
    assert grades(client) == ["??"]
    client.press("Next mark")
    client.press("Step")
    client.press("Back to my game")
    assert client.table.game is game
    assert (len(game.history.nodes), game.status) == (3, "lost")
    assert not game.assisted
    assert not client.table.study


def test_a_game_without_moves_offers_none():
    assert "Review game" not in Client(Connection(Game("A7K3Q-2"))).labels()


def test_progress_is_shown_and_the_review_can_be_cancelled(monkeypatch):
    gate = Gate(monkeypatch, reviewing, "last_winnable")
    client = after_losing()
    client.press("Review game")
    wait_until(gate.reached.is_set)
    assert client.parts("Bar")[0]["fraction"] == 1
    client.press("Cancel")
    gate.open()
    settle(client.table)
    assert (client.table.in_play, client.state["panels"], client.message) == (True, [], "")


def test_a_player_who_plays_on_keeps_the_table(monkeypatch):
    gate = Gate(monkeypatch, expert, "expert")
    client = after_losing()
    client.press("Review game")
    client.send("undo")
    gate.open()
    settle(client.table)
    assert client.table.in_play
    client.press("Open the review")
    assert grades(client) == ["??"]


def test_the_chart_leads_to_a_move_and_that_to_the_better_plan(found):
    client = Client(Connection(found))
    assert not any(isinstance(feature, Saving) for feature in client.table.features)
    assert "Back to my game" not in client.labels()
    (chart,) = client.parts("Chart")
    assert (chart["values"], chart["dots"]) == (found.chances, [[2, "bad"]])
    client.send("press", id=chart["id"] + ":action", value=2)
    assert found.marked[0].verdict in client.text()
    assert found.marked[0].stages[0].text in client.text()
    assert client.state["moves"] == 1
    assert [arrow["fault"] for arrow in client.state["marks"]["arrows"]][-2:] == [False, True]
    (moves,), (chart,) = client.parts("MoveList"), client.parts("Chart")
    highlighted = next(entry for entry in moves["entries"] if entry["node"] == moves["current"])
    assert (highlighted["label"], chart["current"]) == ("2. ba1", 2)
    assert client.state["marks"]["caption"].startswith("2. ba1??")
    client.press("Step")
    assert client.table.game.moves[-1] == found.marked[0].better[0]
    assert grades(client) == ["??"]
    client.press("Next mark")
    assert "No later move" in client.message


def test_hindsight_is_labelled_and_leads_to_its_position(found):
    client = Client(Connection(found))
    assert "Hindsight, using the hidden cards" in client.text()
    client.press("Go there")
    assert client.state["moves"] == 1


def test_a_variation_is_not_graded_and_deleted_moves_come_back(found):
    client = Client(Connection(found))
    game = client.table.game
    game.delete(game.node.redo)
    client.play("ie1")
    assert "not from the game" in client.text()
    assert grades(client) == []
    client.press("Next mark")
    assert [str(move) for move in game.moves] == ["he1"]


def test_a_suit_count_that_disagrees_is_refused(found):
    with pytest.raises(SpiderError, match="not 4"):
        Connection(found, 4)


def retrying(found):
    client = Client(Connection(found))
    client.press("Retry my mistakes")
    return client


def tried(client, moves):
    client.play(moves)
    settle(client.table)
    return client.text()


def test_retry_refuses_the_mistake_and_gives_nothing_away(found):
    client = retrying(found)
    assert client.table.game.position == thrown_away().node.parent.position
    assert client.state["marks"]["arrows"] == []
    assert not {"Coach", "Can I still win?"} & set(client.labels())
    assert "Not that" in tried(client, "ba1")
    client.press("Try again")
    assert client.state["moves"] == 0
    assert "Not that" not in client.text()


def test_retry_accepts_a_good_move_and_leads_back_to_the_review(found):
    client = retrying(found)
    assert "Yes, that line keeps" in tried(client, found.marked[0].better)
    client.press("Next")
    assert "1 of 1" in client.text()
    client.press("Done")
    assert grades(client) == ["??"]


def test_retry_waits_while_the_moves_can_be_taken_back(found):
    client = retrying(found)
    shuffle = "fc1" if str(found.marked[0].better[0]) != "fc1" else "fd1"
    assert "Go on" in tried(client, shuffle)
    assert "Not that" in tried(client, "ba1")


def test_retry_does_not_praise_a_detour_through_the_better_plans_first_move(found):
    detour = (Move.from_text("fc1"), Move.from_text("cf1"), *found.marked[0].better)
    marked = replace(found.marked[0], better=detour, best=())
    client = retrying(replace(found, decisions=[found.decisions[0], marked]))
    said = [tried(client, move) for move in ("fc1", "cf1", "ba1")]
    assert ["Go on" in text for text in said] == [True, True, False] and "Not that" in said[2]


def test_hints_give_the_better_plans_idea_and_then_its_first_card(found):
    client = retrying(found)
    client.send("hint")
    idea = found.marked[0].stages[0].idea.aim
    assert client.state["marks"] == {"cards": [], "arrows": [], "caption": f"Hint: {idea}."}
    client.send("hint")
    ((column, _),) = client.state["marks"]["cards"]
    assert column == found.marked[0].better[0].source
    assert (client.state["hint"], client.state["marks"]["arrows"]) == (None, [])


def test_an_answer_that_was_shown_does_not_count_even_after_starting_again(found):
    client = retrying(found)
    client.press("Show the answer")
    assert client.state["marks"]["arrows"]
    tried(client, found.marked[0].better[:1])
    client.press("Next")
    assert "0 of 1" in client.text()
    client.press("Start again")
    assert "does not count as solved" in tried(client, found.marked[0].better)
    client.press("Next")
    assert "0 of 1" in client.text()


def test_an_answer_that_was_read_in_the_review_does_not_count(found):
    client = Client(Connection(found))
    client.press("Next mark")
    client.press("Retry my mistakes")
    assert "does not count as solved" in tried(client, found.marked[0].better)


def test_a_good_first_move_solves_nothing_until_the_line_reaches_a_new_card():
    client = retrying(review(played(WITH_A_JOIN, "ab de")))
    assert "So far the chances are kept" in tried(client, "de1") and "Skip" in client.labels()
    assert "Not that" in tried(client, "ab1")
    client.press("Skip")
    assert "You solved 0 of 1." in client.text()


def test_the_banner_leads_to_the_mistakes_by_way_of_the_review():
    client = after_losing()
    client.press("Review game")
    settle(client.table)
    client.press("Retry my mistakes")
    settle(client.table)
    assert "You played 2. ba1??" in client.text()


def test_the_coach_takes_the_place_of_the_better_plan(found):
    client = Client(Connection(found))
    client.press("Next mark")
    client.press("Coach")
    settle(client.table)
    marks = client.state["marks"]
    assert marks["caption"] == "" and not any(arrow["fault"] for arrow in marks["arrows"])
    client.press("Next mark")
    assert "Coach" not in [panel["title"] for panel in client.state["panels"]]


def test_marks_are_listed_while_the_review_goes_on(monkeypatch):
    gate = Gate(monkeypatch, reviewing, "last_winnable")
    client = after_losing()
    client.press("Review game")
    wait_until(gate.reached.is_set)
    assert "Move 2: completed a set too soon" in client.text()
    gate.open()
    settle(client.table)
