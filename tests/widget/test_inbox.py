import copy
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_widget import Game
from spider_widget.widget.connection import Connection
from tests.positions import pad
from tests.widget.client import Client

POSITION = pad(a="[2C] 6S", b="7H", c="7S", d="5D", deals=2)


@pytest.fixture
def game():
    return Game(POSITION)


@pytest.fixture
def page(game):
    return Client(Connection(game))


def played(game):
    return " ".join(map(str, game.moves))


def test_an_outbox_sent_again_and_again_is_played_once_and_in_order(game, page):
    events = [page.move_event("ab"), page.event("deal"), page.event("undo"), page.event("deal")]
    for size in (1, 1, 3, 2, 4, 4):
        page.deliver(events[:size])
    assert played(game) == "ab1 deal"
    assert page.state["acknowledged"] == {"page": 4}


def test_a_move_by_hand_is_not_assisted(game, page):
    page.play("ab deal")
    assert (played(game), game.assisted) == ("ab1 deal", False)


def test_a_click_goes_to_the_own_suit(game, page):
    page.click(0)
    assert played(game) == "ac1"


@pytest.mark.parametrize(
    ("column", "count", "reason"),
    [(1, 1, "7♥ has nowhere to go"), (0, 2, "face down")],
)
def test_a_refused_click_says_why(game, page, column, count, reason):
    page.click(column, count)
    assert reason in page.message
    assert game.score == 500


def test_a_refused_drop_says_why(page):
    page.play("db1")
    assert page.message == "5♦ cannot go on 7♥."


@pytest.mark.parametrize("kind", ["deal", "undo", "move"])
def test_an_action_from_before_a_script_moved_is_refused(game, page, kind):
    late = page.move_event("ab") if kind == "move" else page.event(kind)
    game.play("da")
    page.deliver([late])
    assert played(game) == "da1"
    assert "changed" in page.message


@pytest.mark.parametrize(("first", "late"), [("ac", "ab"), ("da", "ab"), ("ab", "da")])
def test_a_move_whose_cards_another_tab_has_moved_is_refused(game, page, first, late):
    event = page.move_event(late)
    Client(page.connection, "other tab").play(first)
    page.deliver([event])
    assert played(game) == f"{first}1"


@pytest.mark.parametrize("kind", ["deal", "undo"])
def test_an_action_from_before_another_tab_dealt_is_refused(game, page, kind):
    page.play("ab")
    late = page.event(kind)
    Client(page.connection, "other tab").play("deal")
    page.deliver([late])
    assert played(game) == "ab1 deal"


def test_a_press_in_a_panel_from_before_a_script_moved_is_refused(game, page):
    page.play("ab")
    page.press("Study board")
    back = next(part for part in page.parts("Button") if part["label"] == "Back")
    late = page.event("press", id=back["id"] + ":action")
    game.deal()
    page.deliver([late])
    assert played(game) == "ab1 deal"


def test_a_hint_from_a_script_takes_the_place_of_a_message(game, page):
    page.send("undo")
    game.hint()
    assert page.state["hint"] and not page.message


def test_an_action_never_lands_in_the_next_game(page):
    late = page.event("deal")
    page.table.show(following := Game("A7K3Q-1"))
    page.deliver([late])
    assert following.moves == []


def test_a_press_on_a_button_that_has_gone_does_nothing(game, page):
    page.play("ab")
    page.press("Restart")
    confirm = page.parts("Button")[0]
    page.press("Keep playing")
    page.send("press", id=confirm["id"] + ":action")
    assert played(game) == "ab1"


def test_a_view_only_table_takes_no_move(game, page):
    page.table.view_only = True
    page.play("ab deal")
    assert game.moves == []
    assert "viewing only" in page.message


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(field=st.sampled_from(["seq", "base", "type", "cards", "from", "to", "onto"]), junk=JUNK)
def test_a_malformed_event_changes_nothing(field, junk):
    page = Client(Connection(game := Game(POSITION)))
    event = page.move_event("ab")
    still_good = (type(junk) is int and field in ("seq", "base")) or junk == event[field]
    if not still_good and (field, junk) != ("to", None):
        board = copy.deepcopy(page.state["board"])
        page.deliver([event | {field: junk}, junk])
        page.connection.receive(junk)
        page.connection.receive({"client": junk, "events": junk})
        assert (game.moves, page.state["board"]) == ([], board)
        assert "went wrong" not in page.message


def test_a_malformed_event_does_not_hold_up_those_behind_it(game, page):
    page.deliver([page.event("fly"), "junk", page.event("deal")])
    assert played(game) == "deal"


def test_threads_lose_no_event():
    connection = Connection(Game(POSITION))
    hints = []
    connection.table.game.subscribe(hints.append)

    def shuttle(name):
        page = Client(connection, name)
        for _ in range(100):
            page.deliver([page.event("hint"), page.event("hint")])

    threads = [threading.Thread(target=shuttle, args=(name,)) for name in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(hints) == 600
