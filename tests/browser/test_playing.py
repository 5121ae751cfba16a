import re

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.games import DEAL, FOUR_SUIT_LINE, FOUR_SUITS, SIX_AND_SEVENS, WINNING_LINE, show
from tests.positions import pad


def winning_moves():
    game = Game(DEAL)
    game.play(WINNING_LINE)
    return game.moves


def expect_win(lab, table):
    expect(table.root.get_by_text("You won!", exact=True)).to_be_visible()
    assert lab.value("[w.status, w.game.assisted, w.score]") == [
        "won",
        False,
        1300 - len(winning_moves()),
    ]


def played(lab):
    return lab.value("' '.join(map(str, w.game.moves))")


@pytest.mark.slow
def test_a_four_suit_game_is_won_with_the_mouse_and_finish(lab):
    table = lab.show(f"w = SpiderWidget({FOUR_SUITS!r}); w")
    heights = set()
    for number, move in enumerate(FOUR_SUIT_LINE.split()):
        if number > 100 and table.root.locator(".sw-line button").count():
            break
        table.play([move])
        if number % 10 == 0:
            heights.add(table.root.evaluate("(root) => root.offsetHeight"))
    lab.animate()
    assert lab.value("[w.status, w.game.position.hidden]") == ["playing", 0]
    table.press("Finish")
    expect(table.root.get_by_text("You won!", exact=True)).to_be_visible()
    assert lab.value("[w.status, w.game.assisted]") == ["won", False]
    assert len(heights) == 1
    assert table.root.locator(".sw-confetti").count() > 0
    assert table.violations() == []


@pytest.mark.slow
def test_a_whole_game_is_won_with_the_keyboard_alone(lab):
    table = lab.show(f"w = SpiderWidget({DEAL!r}); w")
    table.button("More").focus()
    table.keys("Tab")
    for move in winning_moves():
        table.type_move(move)
    expect_win(lab, table)


def test_touch_at_360_px(lab):
    lab.narrow()
    table = show(lab, SIX_AND_SEVENS)
    table.swipe("ab1")
    table.hitbox("d").tap()
    table.settle().swipe("deal")
    table.button("Undo").tap()
    table.settle()
    assert played(lab) == "ab1 db1"
    assert table.overflow() == 0
    assert table.violations() == []


def test_a_click_takes_the_best_place_or_says_why_there_is_none(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.hitbox("b").click()
    expect(table.status_line).to_contain_text("7♥ has nowhere to go")
    table.hitbox("a").click()
    table.settle()
    assert played(lab) == "ac1"
    expect(table.root.locator(".sw-speech")).to_contain_text("Moved 6♠ from column a onto 7♠")


def test_a_drag_lights_its_destinations_and_lands_on_the_nearest(lab):
    table = show(lab, SIX_AND_SEVENS)
    mouse = lab.page.mouse
    table.drag("ab1", release=False)
    lit = table.root.locator(".sw-target")
    assert sorted(lit.evaluate_all("(all) => all.map((one) => one.dataset.target)")) == ["1", "2"]
    (x, y), (next_x, next_y) = table.route(SIX_AND_SEVENS.parse_move("ab1"))
    held, chosen = table.root.locator(".sw-held"), table.root.locator(".sw-over")
    expect(chosen).to_have_attribute("data-target", "1")
    before = held.bounding_box()["x"]
    mouse.move(2 * next_x - x, next_y)
    expect(chosen).to_have_attribute("data-target", "2")
    assert held.bounding_box()["x"] - before == pytest.approx(next_x - x, abs=1)
    table.keys("Escape")
    mouse.up()
    assert played(lab) == ""

    for columns, result in ((0.3, ""), (5, ""), (2.8, "ac1")):
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + columns * (next_x - x), y + 40)
        mouse.up()
        table.settle()
        assert played(lab) == result
        if columns == 5:
            expect(table.status_line).to_contain_text("6♠ cannot go on")


def test_a_deal_onto_a_gap_is_refused_alike_by_click_and_key(lab):
    table = show(lab, pad(gaps="c", deals=1))
    reason = "Every column needs a card before a deal: column c is empty."
    for deal in (table.stock.click, lambda: table.keys("d")):
        table.press("Hint")
        expect(table.status_line).not_to_have_text(reason)
        deal()
        expect(table.status_line).to_have_text(reason)
        expect(table.root.locator(".sw-mark-gap")).to_have_count(1)
    assert lab.value("w.score") == 500


@pytest.mark.parametrize("how", ["drag", "click", "key", "redo", "script"])
def test_the_last_set_wins_however_it_is_played(lab, how):
    table = show(lab, pad(1, a="KS..2S", b="AS", gaps="cdefghij", done="S" * 7))
    if how == "redo":
        lab.run("w.game.play('ba'); w.game.undo()")
        expect(table.button("Redo")).to_be_enabled()
    {
        "drag": lambda: table.drag("ba1"),
        "click": table.hitbox("b").click,
        "key": lambda: table.hitbox("b").press("Enter"),
        "redo": lambda: table.press("Redo"),
        "script": lambda: lab.run("w.game.play('ba')"),
    }[how]()
    expect(table.root.get_by_text("You won!", exact=True)).to_be_visible()
    expect(table.root.locator(".sw-score")).to_have_text("1299")


def test_hints_cycle_and_are_marked_and_spoken(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.press("Hint")
    expect(table.status_line).to_contain_text(re.compile(r"Uncover a card \(1 of \d+\)\. Move 6♠"))
    expect(table.root.locator(".sw-hint-source, .sw-hint-target")).to_have_count(2)
    table.keys("h")
    expect(table.root.locator(".sw-speech")).to_contain_text("(2 of")


def test_the_deal_code_is_copied_and_another_opened(lab):
    table = lab.show("w = SpiderWidget('A7K3Q-2'); w")
    table.root.locator(".sw-deal-code").click()
    expect(table.status_line).to_have_text("Copied A7K3Q-2")
    assert lab.page.evaluate("navigator.clipboard.readText()") == "A7K3Q-2"
    table.press("New game")
    assert table.violations() == []
    table.sheet.get_by_role("textbox").press_sequentially("ddhyu-4")
    table.keys("Enter")
    expect(table.sheet).to_contain_text("none has 'U'")
    table.sheet.get_by_role("textbox").fill("ddhy0-4")
    table.keys("Enter")
    table.expect_position(Game("DDHY0-4").position)
