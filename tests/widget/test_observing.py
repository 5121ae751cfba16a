"""A notebook follows the table by its traits, and puts games on it."""

import sys
import threading
from types import SimpleNamespace

import ipywidgets
import pytest

from spider_widget import Game, Move, SpiderError, SpiderWidget, lessons, review, saves
from tests.storage.support import CODE, WIN
from tests.widget.client import Client
from tests.widget.test_lock import is_free

FOLLOWED = ["game", "position", "last_move", "hint", "move_count"]


@pytest.fixture
def widget():
    yield SpiderWidget(Game("A7K3Q-2"))
    ipywidgets.Widget.close_all()


@pytest.fixture
def page(widget):
    return Client(widget._connection)


def heard(widget, name):
    values = []
    widget.observe(lambda change: values.append(change.new), name)
    return values


def test_going_to_another_variation_changes_the_position_and_the_last_move(widget, page):
    game = widget.game
    page.play("fh")
    first = game.node
    game.undo()
    game.play("deal")
    positions, moves = heard(widget, "position"), heard(widget, "last_move")
    game.go_to(first)
    game.restart()
    assert positions == [first.position.masked(), game.start.masked()]
    assert moves == [first.move, None]


def test_the_position_hides_the_cards_even_on_a_table_that_shows_them(widget):
    widget.face_up = True
    assert widget.position == widget.game.position.masked() != widget.game.position


def test_the_hint_is_the_one_on_show(widget, page):
    hints = heard(widget, "hint")
    page.send("hint")
    assert widget.hint.reason == page.state["hint"]["reason"]
    second = widget.game.hint()
    page.play("deal")
    assert hints == [Game("A7K3Q-2").hint(), second, None]


def test_the_traits_go_through_a_new_game_a_lesson_and_back(widget, page):
    widget.game = CODE
    games, positions = heard(widget, "game"), heard(widget, "position")
    for labels in (["New game", "Deal"], ["Lessons", "Start the course"], ["Back to my game"]):
        for label in labels:
            page.press(label)
        assert games[-1] is widget.game
    assert positions == [game.position.masked() for game in games]
    assert len(games) == 3 and games[0] is games[2] is not games[1]


def test_the_page_is_sent_none_of_them(widget):
    assert not widget.get_state().keys() & FOLLOWED


def test_each_move_of_a_burst_is_observed_as_it_stands_and_the_page_is_answered_once(widget, page):
    seen, sent = [], heard(widget, ["_whole", "_patch"])

    def note(change):
        is_true = change.new == widget.position == widget.game.position.masked()
        seen.append((is_true, widget.move_count, widget.last_move))

    widget.observe(note, "position")
    events = [page.event(kind) for kind in ("deal", "deal", "undo", "undo")]
    widget.set_state({"_outbox": {"client": page.name, "events": events}})
    deal = Move.from_text("deal")
    assert seen == [(True, 1, deal), (True, 2, deal), (True, 1, deal), (True, 0, None)]
    assert len(sent) == 1


def test_an_observer_runs_after_the_page_is_answered_and_without_the_lock(widget, page):
    seen, sent = [], heard(widget, ["_whole", "_patch"])
    widget.observe(lambda _: seen.append((len(sent), is_free())), "position")
    widget.set_state({"_outbox": {"client": page.name, "events": [page.event("deal")]}})
    widget.game.undo()
    assert seen == [(1, True), (2, True)]


def test_play_goes_on_while_an_observer_works_and_it_hears_of_that_in_order(widget, page):
    working, go_on, counts = threading.Event(), threading.Event(), []

    def slow(change):
        working.set()
        counts.append(go_on.wait(60) and change.new)

    widget.observe(slow, "move_count")
    cell = threading.Thread(target=widget.game.deal)
    cell.start()
    assert working.wait(60)
    page.play("deal deal")
    assert (page.state["moves"], widget.move_count, counts) == (3, 3, [])
    go_on.set()
    cell.join()
    assert counts == [1, 2, 3]


def test_an_observer_can_play_a_long_game(widget):
    game = widget.game
    counts = heard(widget, "move_count")
    widget.observe(lambda _: len(counts) < 400 and (game.undo() or game.redo()), "move_count")
    game.play("fh")
    assert counts == [1, 0] * 200


def test_the_game_can_be_given_whatever_opens_a_table(widget, page):
    played = Game(CODE)
    played.play(WIN[:2])
    starts = [CODE, played, played.position, lessons.course()["runs"], review(played), None]
    positions, serials = heard(widget, "position"), set()
    for start in starts:
        widget.game = start
        fresh = Client(SpiderWidget(start)._connection)
        assert (page.state["board"], page.labels()) == (fresh.state["board"], fresh.labels())
        assert positions[-1] == fresh.table.game.position.masked()
        serials.add(page.state["game"])
    assert len(serials) == len(starts)


def test_what_is_given_decides_whether_the_table_saves(widget, page):
    widget.game = CODE
    own = widget.game
    widget.game = own
    page.play(WIN[:2])
    widget.game = Game("B0000-4")
    page.play("deal")
    assert [(row["code"], row["moves"]) for row in saves.games()] == [(CODE, 2)]
    own.undo()
    assert widget.move_count == 1
    widget.game = None
    assert (widget.game.code, widget.move_count) == (CODE, 2)


def test_the_options_stay(widget, page):
    widget.study = widget.four_colour = widget.view_only = widget.face_up = True
    widget.game = Game(CODE)
    assert widget.study and widget.four_colour and widget.view_only and widget.game.assisted
    assert len(page.state["board"]["faces"]) == 104


@pytest.mark.parametrize("wrong", ["A7K3", 12, [CODE]])
def test_a_wrong_game_is_refused_and_changes_nothing(widget, page, wrong):
    game, changes = widget.game, heard(widget, FOLLOWED)
    deal = page.event("deal")
    with pytest.raises(SpiderError):
        widget.game = wrong
    assert changes == []
    page.deliver([deal])
    assert (widget.game, widget.move_count) == (game, 1)


def test_a_move_aimed_at_the_earlier_game_is_not_played(widget, page):
    deal = page.event("deal")
    widget.game = Game(CODE)
    page.deliver([deal])
    assert widget.move_count == 0 and "The table changed" in page.message


def test_a_closed_table_takes_no_game(widget):
    widget.close()
    with pytest.raises(SpiderError, match="closed"):
        widget.game = CODE


@pytest.mark.parametrize(("mode", "shared"), [("edit", True), ("run", False)])
def test_marimos_visitors_each_have_a_game_of_their_own(widget, monkeypatch, mode, shared):
    marimo = SimpleNamespace(app_meta=lambda: SimpleNamespace(mode=mode))
    monkeypatch.setitem(sys.modules, "marimo", marimo)
    first, second = SpiderWidget(), SpiderWidget()
    first.game.deal()
    assert (second.move_count, len(saves.games())) == (shared, shared)
    for start in (CODE, f"{CODE} B0000-2", lessons.course()["runs"]):
        first.game = second.game = start
        first.game.play(first.game.position.legal_moves()[0])
    assert second.move_count == 0
