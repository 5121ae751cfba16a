import pytest

from spider_widget import Game
from spider_widget.widget.connection import Connection
from tests.positions import pad
from tests.widget.client import Client


@pytest.fixture
def page():
    return Client(Connection(Game("A7K3Q-2")))


def test_restart_asks_while_a_game_is_under_way(page):
    page.play("deal")
    page.press("Restart")
    assert page.state["moves"] == 1
    page.press("Keep playing")
    assert (page.state["moves"], page.state["sheet"]) == (1, None)
    page.press("Restart")
    page.press("Restart")
    assert (page.state["moves"], page.state["code"], page.state["sheet"]) == (0, "A7K3Q-2", None)


def test_new_game_asks_and_deals_the_chosen_suits(page):
    page.play("deal")
    page.press("New game")
    assert "under way" in page.text()
    page.press("4 suits")
    assert page.state["code"] == "A7K3Q-2"
    page.press("Deal")
    assert (page.table.game.suits, page.state["moves"]) == (4, 0)


def test_choices_in_new_game_are_kept_only_if_they_lead_to_a_game(page):
    def chosen():
        page.press("New game")
        return [part["label"] for part in page.parts("Button") if part["pressed"]][:3]

    usual = chosen()
    assert usual == ["2 suits", "Any", "Undo and hints"]
    for label in ("4 suits", "No undo, no help", "Hard"):
        page.press(label)
    page.fill("Or open a deal code", "A7K3")
    page.press("Cancel")
    assert chosen() == usual
    page.press("No undo, no help")
    page.press("Deal")
    assert page.table.game.no_undo
    assert chosen()[2] == "No undo, no help"


def test_nor_is_a_cancelled_choice_of_puzzle_kept():
    page = Client(Connection())

    def chosen():
        page.press("Lessons")
        page.press("Endless practice")
        return [part["id"] for part in page.parts("Button") if part["pressed"]]

    usual = chosen()
    page.press("4 suits")
    page.table.close_sheet()
    assert chosen() == usual


@pytest.mark.parametrize(
    ("typed", "code"),
    [(" b0o1l ", "B0011-2"), ("b0011-4", "B0011-4"), ("https://example.org/?p=B0011-1", "B0011-1")],
)
def test_a_code_opens_its_deal(page, typed, code):
    page.press("New game")
    page.fill("Or open a deal code", typed)
    assert page.state["code"] == code


def test_a_wrong_code_is_explained_and_the_sheet_stays(page):
    page.press("New game")
    page.fill("Or open a deal code", "A7K3")
    assert "five letters or digits" in page.message
    assert page.state["sheet"] and page.state["code"] == "A7K3Q-2"


def test_a_lost_game_gives_the_reason_and_the_ways_on():
    position = pad(1, a="KS..2S", b="AS", c="5S..3S", gaps="defghij", deals=1, done="S" * 6)
    page = Client(Connection(Game(position)))
    page.play("ba")
    assert page.state["status"] == "lost"
    assert "Fewer than ten cards" in page.text()
    assert page.labels()[:3] == ["Undo", "Restart", "New game"]
    page.press("Undo")
    assert (page.state["status"], page.state["ending"]) == ("playing", [])


def test_typed_digits_stay_a_deal_code_and_pysol_is_mentioned():
    page = Client(Connection("14934"))
    assert page.message == "This is the deal code 14934-1. PySolFC's game 14934 is pysol-14934."
    page.press("New game")
    page.fill("Or open a deal code", " 01748 ")
    assert (page.table.game.code, page.message[-12:]) == ("01748-1", " pysol-1748.")
    page.press("New game")
    page.fill("Or open a deal code", "14934-2")
    assert page.message == ""
