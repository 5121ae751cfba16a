import json
import random

import pytest

from spider_widget import Game, Position
from spider_widget.engine.clock import Clock
from spider_widget.engine.column import Column
from spider_widget.widget.connection import Connection
from tests.positions import pad
from tests.widget.client import Client


def wander(game, seed, steps):
    chooser = random.Random(seed)
    for _ in range(steps):
        hint = game.hint()
        if hint:
            game.play(hint.move if chooser.random() < 0.8 else chooser.choice(_legal(game)))
        yield


def _legal(game):
    return game.position.legal_moves()


def with_unseen_cards_permuted(game, seed):
    """The same start, but for the cards that the game has not turned up."""
    start, now = game.start, game.position
    hidden = [len(column.face_down) for column in now.columns]
    dealt = len(start.stock) - len(now.stock)
    unseen = [card for column in now.columns for card in column.face_down]
    unseen += [card for row in now.stock for card in row]
    random.Random(seed).shuffle(unseen)

    def take(count):
        return tuple(unseen.pop() for _ in range(count))

    columns = [
        Column.of(take(count) + column.face_down[count:], column.face_up)
        for count, column in zip(hidden, start.columns, strict=True)
    ]
    stock = [*start.stock[:dealt], *(take(10) for _ in now.stock)]
    return Position.checked(start.suits, columns, stock)


@pytest.mark.parametrize("seed", range(12))
def test_the_browser_learns_nothing_of_unseen_cards(seed):
    game = Game.from_pysol(seed + 1, suits=(1, 2, 4)[seed % 3])
    list(wander(game, seed, seed * 3))
    twin = with_unseen_cards_permuted(game, seed)
    assert twin != game.start
    states = []
    for start in (game.start, twin):
        page = Client(Connection(Game(start)))
        page.table.game.clock = Clock(now=lambda: 0.0)
        page.table.study = True
        page.play(game.moves)
        page.send("hint")
        states.append(json.dumps(page.state))
    assert states[0] == states[1]


@pytest.mark.parametrize("seed", range(3))
def test_an_id_stays_with_its_card(seed):
    game = Game.from_pysol(seed + 1, suits=1)
    page, faces = Client(Connection(game)), {}
    for _ in wander(game, seed, 120):
        board = page.state["board"]
        piles = [part["cards"] for part in board["columns"] + board["done"]] + board["stock"]
        assert sorted(card for pile in piles for card in pile) == list(range(104))
        for card, face in board["faces"].items():
            assert faces.setdefault(card, face) == face


def test_face_up_shows_every_card_and_marks_the_game():
    page = Client(Connection(Game("A7K3Q-4")))
    assert len(page.state["board"]["faces"]) == 10
    page.table.show_face_up(True)
    assert (len(page.state["board"]["faces"]), page.table.game.assisted) == (104, True)


def test_moves_are_put_into_words():
    page = Client(Connection(Game(pad(a="[4H] KS..2S", b="[9D] AS", deals=1))))
    page.play("ba")
    assert page.state["announcement"] == (
        "Moved A♠ from column b onto 2♠ in column a. Completed a set of spades. "
        "Turned up 4♥. Turned up 9♦."
    )
    page.send("undo")
    assert page.state["announcement"].startswith("Took back A♠")


def test_a_deal_onto_a_gap_marks_the_gap():
    page = Client(Connection(Game(pad(gaps="c", deals=1))))
    page.send("deal")
    assert (page.state["message"]["columns"], page.state["score"]) == ([2], 500)


class TestClock:
    @pytest.fixture
    def page(self):
        self.time = 0.0
        game = Game("A7K3Q-1")
        game.clock = Clock(now=lambda: self.time)
        page = Client(Connection(game))
        page.send("presence", visible=True)
        return page

    def watch(self, page, seconds):
        for _ in range(seconds // 5):
            self.time += 5
            page.send("presence", visible=True)

    def test_it_starts_at_the_first_move(self, page):
        self.watch(page, 30)
        page.play("deal")
        self.watch(page, 20)
        assert page.state["clock"] == {"seconds": 20, "running": True}

    def test_hidden_time_is_left_out_and_a_move_starts_it_again(self, page):
        page.play("deal")
        self.time += 3
        page.send("presence", visible=False)
        self.time += 60
        page.play("deal")
        self.time += 4
        assert page.table.game.seconds == 7

    def test_a_page_that_falls_silent_stops_it(self, page):
        page.play("deal")
        self.watch(page, 10)
        self.time += 600
        page.send("presence", visible=True)
        assert page.state["clock"] == {"seconds": 10, "running": True}

    def test_it_runs_while_any_tab_shows_the_table(self, page):
        page.play("deal")
        Client(page.connection, "other tab").send("presence", visible=False)
        assert page.state["clock"]["running"]

    def test_another_table_of_the_game_does_not_stop_it(self, page):
        page.play("deal")
        other = Client(Connection(page.table.game))
        other.send("presence", visible=False)
        other.table.close()
        self.time += 5
        assert page.table.game.seconds == 5
        self.time += 600
        assert not page.table.game.clock.running

    def test_a_restart_gives_no_way_to_skip_the_time_that_a_line_took(self, page):
        game = page.table.game
        page.play("deal deal")
        self.watch(page, 600)
        game.restart()
        game.restart()
        page.play("deal")
        page.send("undo")
        page.send("redo")
        assert game.seconds == 0
        page.send("redo")
        assert game.seconds == 600

    def test_looking_back_through_a_won_game_takes_no_time(self, page):
        game = Game(pad(1, a="KS..3S", b="2S", c="AS", gaps="defghij", done="S" * 7))
        game.clock = Clock(now=lambda: self.time)
        page.table.show(game)
        page.play("ba")
        self.watch(page, 10)
        page.play("ca")
        page.send("undo")
        self.watch(page, 60)
        page.send("redo")
        assert game.seconds == 10
