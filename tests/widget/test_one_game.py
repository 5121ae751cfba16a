"""One player has one game, however many tables, tabs and processes show it."""

import json
import random
import threading

import pytest

from spider_widget import Game, SpiderWidget, saves
from spider_widget.engine.errors import StorageError
from spider_widget.storage import live_games, writing
from spider_widget.storage.store import Store, player_store
from spider_widget.storage.write_queue import BACKGROUND_TIMEOUT
from spider_widget.widget.connection import Connection
from tests.storage.support import CODE, WIN, by_hand, locked, recorded, resumed, shape, sql, wander
from tests.widget.client import Client
from tests.widget.waiting import wait_until

CAUGHT_UP = "This game went on in another tab or notebook"


@pytest.fixture
def client():
    client = Client(Connection(CODE))
    client.play(WIN[:1])
    assert player_store().flush()
    return client


@pytest.fixture
def elsewhere(monkeypatch):
    """The store as another process has it. Its commits wait for the table's, as a real one's do."""
    store = Store(saves.folder(), background=False)
    flush = store.queue.flush
    monkeypatch.setattr(store.queue, "flush", lambda _: flush(BACKGROUND_TIMEOUT))
    return store


def come_back(client):
    client.send("presence", visible=True, arrived=True)


def leave_behind(client):
    client.send("presence", visible=False, mounted=False)


def reloaded(client):
    page = Client(client.connection, f"after {client.name}")
    come_back(page)
    return page


def test_all_the_tables_of_a_process_share_the_game(client):
    others = [Connection(), Connection(CODE), Connection(suits=1), saves.resume(1)._connection]
    assert all(other.table.game is client.table.game for other in others)
    Client(others[0]).play(WIN[1:4])
    assert client.state["moves"] == 4
    client.play(WIN[4:5])
    client.table.close()
    Client(others[1]).play(WIN[5:6])
    assert [row["moves"] for row in saves.games()] == [6]
    assert shape(saves.load(1)) == shape(others[2].table.game)


def test_a_game_that_every_table_has_left_is_no_longer_saved(client):
    game = client.table.game
    client.table.close()
    game.play(WIN[1])
    assert len(Connection().table.game.moves) == 1


@pytest.mark.parametrize("closed", [False, True])
def test_a_locked_store_takes_no_move_back(client, closed):
    with locked(saves.folder()):
        client.play(WIN[1:3])
        if closed:
            client.table.close()
        again = Client(Connection())
        assert again.state["moves"] == 3
        again.play(WIN[3:4])
    assert [row["moves"] for row in saves.games()] == [4]


def test_a_store_that_is_locked_after_the_last_move_deals_no_new_game(client):
    with locked(saves.folder()):
        assert Connection().table.game is client.table.game


def test_a_commit_that_hangs_on_a_slow_disk_deals_no_new_game(client, monkeypatch):
    reached, synced, write = threading.Event(), threading.Event(), writing.write
    waiting = player_store().queue

    def slow(db, change):
        if change in waiting.changes:  # not what an earlier test left on its way
            reached.set()
            assert synced.wait(60)
        return write(db, change)

    monkeypatch.setattr(writing, "write", slow)
    client.play(WIN[1:3])
    assert reached.wait(60)
    client.table.close()
    try:
        again = Client(Connection())
        again.play(WIN[3:4])
    finally:
        synced.set()
    assert [(row["code"], row["moves"]) for row in saves.games()] == [(CODE, 4)]


@pytest.mark.parametrize("committed", [True, False])
def test_a_table_catches_up_when_it_is_shown(client, elsewhere, monkeypatch, committed):
    game = resumed(elsewhere)
    if not committed:
        monkeypatch.setattr(elsewhere.queue, "flush", lambda _: False)
    game.clock.set(90)
    by_hand(game, WIN[1:4]).comment("Look")
    come_back(client)
    assert shape(client.table.game) == shape(game)
    assert client.table.game.seconds >= 90
    assert CAUGHT_UP in client.message
    client.play(WIN[4:5])
    assert [row["moves"] for row in saves.games()] == [5]


def test_a_move_aimed_at_the_old_position_is_not_played(client, elsewhere):
    by_hand(resumed(elsewhere), WIN[1:4])
    client.play("deal")
    assert list(map(str, client.table.game.moves)) == WIN[:4]
    assert client.message == f"{CAUGHT_UP}, so the table caught up instead."
    assert len(saves.games()) == 1


def test_nor_is_one_that_was_aimed_while_the_table_caught_up(client, elsewhere):
    by_hand(resumed(elsewhere), WIN[1:4])
    arrival, deal = client.event("presence", visible=True), client.event("deal")
    client.deliver([arrival])
    client.deliver([deal])
    assert client.state["moves"] == 4


def test_a_cell_sees_the_latest_game(client, elsewhere):
    widget = SpiderWidget()
    assert player_store().flush()
    by_hand(resumed(elsewhere), WIN[1:4])
    assert (len(widget.game.moves), widget.move_count) == (4, 4)
    widget.close()


def test_the_game_behind_a_lesson_catches_up_on_the_way_back(client, elsewhere):
    client.press("Lessons")
    client.press("Start the course")
    by_hand(resumed(elsewhere), WIN[1:4])
    client.press("Back to my game")
    assert client.state["moves"] == 4


def test_taking_turns_never_forks(client, elsewhere):
    generator = random.Random(0)
    for _ in range(25):
        game = resumed(elsewhere)
        assert shape(game) == shape(client.table.game)
        wander(game, generator)
        come_back(client)
        assert shape(game) == shape(client.table.game)
        wander(client.table.game, generator)
    assert (len(saves.games()), client.state["warning"]) == (1, "")


def test_a_move_that_follows_one_still_in_the_spool_is_stored_with_it(
    client, elsewhere, monkeypatch
):
    monkeypatch.setattr(player_store().queue, "flush", lambda _: False)
    game = resumed(elsewhere)
    with locked(saves.folder()):
        by_hand(game, WIN[1:2])
        come_back(client)
        client.play(WIN[2:3])
    assert [row.moves for row in elsewhere.games()] == [3]


def test_moves_made_at_once_fork_and_the_table_says_so(client, elsewhere):
    game, theirs = client.table.game, resumed(elsewhere)
    by_hand(theirs, WIN[1:3])
    by_hand(game, "deal")
    wait_until(lambda: "gone two ways" in client.state["warning"])
    client.send("undo")
    assert [(row["moves"], row["counted"]) for row in saves.games()] == [(1, False), (3, True)]
    assert saves.statistics()[0]["played"] == 1
    assert "gone two ways" in client.state["warning"]
    client.press("Dismiss notice")
    come_back(client)
    assert (client.state["warning"], client.state["moves"]) == ("", 1)


def test_the_table_whose_line_was_first_hears_of_the_fork_too(client, elsewhere):
    theirs = resumed(elsewhere)
    client.play(WIN[1:3])
    assert player_store().flush()
    by_hand(theirs, "deal")
    come_back(client)
    assert "gone two ways" in client.state["warning"]
    assert client.state["moves"] == 3


def test_a_table_that_is_shown_during_a_commit_still_hears_the_news(client, elsewhere, monkeypatch):
    theirs = resumed(elsewhere)
    client.play(WIN[1:3])
    assert player_store().flush()
    by_hand(theirs, "deal")
    by_hand(recorded(elsewhere, Game("A7K3Q-2")), "deal")
    transact = player_store()._transact

    def busy_for_a_moment(query, timeout, write):
        if timeout < live_games.COMMIT_TIMEOUT:
            raise StorageError("the store is locked")
        return transact(query, BACKGROUND_TIMEOUT, write)

    monkeypatch.setattr(player_store(), "_transact", busy_for_a_moment)
    come_back(client)
    assert "gone two ways" in client.state["warning"]
    assert "You have played A7K3Q-2" in client.message


def test_damaged_moves_are_not_caught_up_with(client, elsewhere):
    by_hand(resumed(elsewhere), WIN[1:2])
    sql(saves.folder(), "UPDATE actions SET text = 'deal' WHERE number = 2")
    come_back(client)
    assert client.state["moves"] == 1


def test_an_old_table_says_that_another_game_has_been_played_since(client, elsewhere):
    come_back(client)
    assert client.message == ""
    assert player_store().flush()
    by_hand(recorded(elsewhere, Game("A7K3Q-2")), "deal")
    come_back(client)
    assert client.message == "You have played A7K3Q-2 since this game. It is under Past games."


def test_a_table_that_no_page_has_sends_nothing_until_it_is_asked(client):
    left = SpiderWidget()
    page = Client(left._connection)
    leave_behind(page)
    sent = []
    left.observe(sent.append, ["_whole", "_patch"])
    client.play(WIN[1:4])
    assert (sent, left.move_count) == ([], 4)
    come_back(page)
    assert json.loads(left.get_state()["_whole"])["moves"] == 4
    left.close()


@pytest.mark.parametrize("moves", [0, 2, len(WIN)])
@pytest.mark.parametrize("in_a_lesson", [False, True])
def test_a_table_that_was_left_behind_moves_to_the_latest_game(show, moves, in_a_lesson):
    old = show()
    old.play("deal")
    if in_a_lesson:
        old.press("Lessons")
        old.press("Start the course")
    leave_behind(old)
    show(CODE).play(WIN[:moves])
    page = reloaded(old)
    assert (page.state["code"], page.state["moves"], page.message) == (CODE, moves, "")
    page.send("undo")
    assert show().table.game is page.table.game


@pytest.mark.parametrize("way", ["asked for", "displayed"])
def test_it_wakes_on_the_latest_game_and_shows_no_hidden_card_of_that(client, elsewhere, way):
    old = SpiderWidget(face_up=True)
    leave_behind(Client(old._connection))
    assert player_store().flush()
    by_hand(recorded(elsewhere, Game("A7K3Q-2")), "deal")
    assert old.game.code == CODE
    if way == "displayed":
        old._repr_mimebundle_()
    else:
        old._handle_custom_msg({"missed": "bundle"}, [])
    state = json.loads(old._whole)
    assert (state["code"], len(state["board"]["faces"])) == ("A7K3Q-2", 20)
    assert (old.face_up, old.game.assisted, old.move_count) == (False, False, 1)
    old.close()


def test_a_move_aimed_at_the_game_that_was_left_is_not_played_in_the_latest(show):
    old = show()
    leave_behind(old)
    show(CODE)
    old.deliver([old.event("presence", visible=True), old.event("deal")])
    assert (old.state["code"], old.state["moves"]) == (CODE, 0)


def test_a_table_keeps_to_the_deal_or_the_suits_that_it_was_asked_for(show):
    on_deal, on_suits = show("A7K3Q-2"), show(suits=2)
    leave_behind(on_deal), leave_behind(on_suits)
    for code in ("B0000-2", CODE):
        show(code).play("deal")
    assert [reloaded(old).state["code"] for old in (on_deal, on_suits)] == ["A7K3Q-2", "B0000-2"]
    assert show().state["code"] == CODE


def test_two_tables_on_two_games_stay_so_until_a_third_is_played_with_their_page_closed(show):
    first = show()
    code, second = first.state["code"], show(CODE)
    come_back(first)
    second.play("deal")
    first.send("presence", visible=False)
    come_back(first)
    assert first.state["code"] == code
    first.send("presence", visible=False, leaving=True)
    first = reloaded(first)
    assert first.state["code"] == code
    first.send("presence", visible=False, leaving=True)
    show("B0000-2").play("deal")
    assert reloaded(first).state["code"] == "B0000-2"
