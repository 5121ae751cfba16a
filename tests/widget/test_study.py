import pytest

from spider_widget import Game
from spider_widget.widget.connection import Connection
from spider_widget.widget.features.study import WINDOW
from tests.positions import pad
from tests.widget.client import Client


@pytest.fixture
def game():
    game = Game(pad(a="[2C] 6S", b="7H", c="7S", d="[9C] 5D", deals=2))
    game.play("ab db deal")
    return game


@pytest.fixture
def page(game):
    page = Client(Connection(game))
    page.press("Study board")
    return page


def listing(page):
    entries = page.parts("MoveList")[0]["entries"]
    return [">" * entry["level"] + entry["label"] for entry in entries]


def step(page, *keys):
    for key in keys:
        page.send("press", id=page.parts("MoveList")[0]["id"] + ":navigate", value=key)


def line(game):
    return " ".join(map(str, game.moves))


def test_a_plain_table_has_no_panel(game):
    state = Connection(game).state
    assert state["panels"] == [] and "explanations" not in state


def test_another_move_makes_a_variation_and_the_main_line_stays(game, page):
    step(page, "Home")
    page.play("ac dc")
    assert listing(page) == ["Start", "1. ab1", ">1. ac1", ">2. dc1", "2. db1", "3. deal"]
    page.press("Main line")
    page.press("Last")
    assert line(game) == "ab1 db1 deal"


def test_keys_reach_every_variation(game, page):
    step(page, "Home")
    page.play("ac")
    step(page, "ArrowDown", "ArrowRight")
    assert line(game) == "ab1 db1"
    step(page, "ArrowLeft", "ArrowUp")
    assert line(game) == "ac1"


def test_promote_and_delete(game, page):
    step(page, "Home")
    page.play("ac")
    page.press("Promote")
    assert listing(page) == ["Start", "1. ac1", ">1. ab1", ">2. db1", ">3. deal"]
    page.press("Delete")
    assert line(game) == "ac1"
    page.press("Delete")
    assert listing(page) == ["Start", "1. ab1", "2. db1", "3. deal"]


def test_comments_and_bookmarks_are_in_the_text_form(game, page):
    page.press("Comment")
    game.undo()  # the comment still belongs where it was begun
    page.fill("Comment", "Too <b>early</b> {really}")
    page.press("Bookmark")
    page.fill("Name", "Before the deal")
    node = Game.from_text(game.to_text()).node
    assert (node.bookmark, node.redo.comment) == ("Before the deal", "Too <b>early</b> {really}")


def test_play_goes_through_the_line_once_however_many_tabs_tick(game, page):
    step(page, "Home")
    page.press("Play")
    other = Client(page.connection, "other tab")
    for moves in (1, 2, 3):
        late = other.event("tick")
        page.send("tick")
        other.deliver([late])
        assert len(game.moves) == moves
    assert page.state["tick"] is None


def test_a_long_game_is_listed_round_the_present_move(game, page):
    game.restart()
    game.play("ab " + "bc cb " * WINDOW)
    labels = listing(page)
    assert len(labels) == WINDOW + 1
    assert (labels[0], labels[-1]) == ("Start", f"{2 * WINDOW + 1}. cb1")


def test_pointing_names_what_a_card_goes_on_and_takes(game, page):
    step(page, "Home")
    six, heart, spade, five = (c["cards"][-1] for c in page.state["board"]["columns"][:4])
    assert page.state["related"][str(six)] == {"onto": [heart, spade], "takes": [five]}
    assert page.state["explanations"][f"{six}:2"] == str(game.position.explain("ac"))
