"""Following a game by keyboard, and by touch on a phone."""

from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.lab import PHONE


def test_cards_are_typed_at_full_speed_and_no_key_reaches_the_table(lab):
    real = Game("C5TQ8-4")
    table = lab.show("w = SpiderWidget(suits=4); w")
    table.choose("Follow a game")
    table.press("Enter the first ten cards")
    lab.page.keyboard.type(" ".join(str(column.face_up[0]) for column in real.position.columns))
    table.expect_position(real.position)
    table.keys("d")
    expect(table.sheet).to_contain_text("Which card is dealt to column a?")
    lab.page.keyboard.type("2")
    table.keys("Backspace")
    lab.page.keyboard.type("".join(map(str, real.position.stock[0])).lower().replace("t", "10"))
    table.expect_position(real.position.after("deal"))
    table.expect_moves(1)
    assert table.has_keyboard()


def test_two_taps_name_a_card_and_correct_it_on_a_phone(lab):
    table = lab.show('w = SpiderWidget(Game("A7K3Q-2").position.masked()); w')
    table.resize(**PHONE).swipe("fh1")

    def check_and_tap(*labels):
        assert (table.violations(), table.small_targets(), table.overflow()) == ([], [], 0)
        for label in labels:
            table.tap(table.button(label))

    check_and_tap("A", "♥")
    assert table.columns()[5] == "AH"
    table.choose("Correct a card")
    check_and_tap("A♥", "10", "♠")
    expect(table.status_line).to_contain_text("Corrected A♥ to 10♠.")
    assert table.columns()[5] == "TS"
    table.expect_moves(1)
