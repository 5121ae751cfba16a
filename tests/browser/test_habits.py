"""Double-clicks, slips and stray clicks, and the text that they might lose."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import SIX_AND_SEVENS, show
from tests.positions import pad

# The 5♥ that turns under the 6♠ could be played at once.
TURNS_A_FIVE = pad(a="[2C 5H] 6S", b="7H", c="7S", d="6D", deals=3)


def played(lab):
    return lab.value("' '.join(map(str, w.game.moves))")


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def twice(table, target, kind, apart_ms=180):
    """Events carry their own times, so that a slow machine does not pull the two apart."""
    x, y = centre(target)
    session = table.forget_last_click().page.context.new_cdp_session(table.page)
    start = table.page.evaluate("Date.now()") / 1000
    for count in (1, 2):
        for phase, delay in enumerate((0, 0.04)):
            at = {"timestamp": start + (count - 1) * apart_ms / 1000 + delay}
            point = {"x": x + 3 * count, "y": y}
            if kind == "mouse":
                name = ("mousePressed", "mouseReleased")[phase]
                button = {"type": name, "button": "left", "clickCount": count}
                session.send("Input.dispatchMouseEvent", button | point | at)
            else:
                touch = {"type": ("touchStart", "touchEnd")[phase], "touchPoints": [point][phase:]}
                session.send("Input.dispatchTouchEvent", touch | at)
        table.settle()
    session.detach()


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_a_double_click_is_one_action(lab, kind):
    lab.run(f"from spider_widget import lessons\nposition = {TURNS_A_FIVE!r}")
    table = lab.show("w = SpiderWidget('A7K3Q-2'); w._table.show(Game(position)); w")
    twice(table, table.hitbox("a"), kind, apart_ms=450)
    twice(table, table.stock, kind, apart_ms=450)
    assert played(lab) == "ac1 deal"
    twice(table, table.button("Hint"), kind)
    assert lab.value("w.game.hint_place()[0]") == 1
    for opener in ("New game", "Help"):
        twice(table, table.button(opener), kind)
        expect(table.sheet).to_be_visible()
        table.keys("Escape")
    twice(table, table.button("More"), kind)
    twice(table, table.button("Lessons"), kind)
    twice(table, table.button("4. The order of moves"), kind)
    twice(table, table.button("Skip"), kind)
    expect(table.root.locator(".sw-fold")).to_contain_text("2/3")
    assert table.has_keyboard()


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_quick_play_that_is_meant_still_works(lab, kind):
    table = show(lab, pad(a="[2C] 5H 6S", b="7H", c="7S", d="6D", deals=3))
    twice(table, table.hitbox("a"), kind, apart_ms=330)
    assert played(lab).startswith("ac1 a")
    twice(table, table.button("Undo"), kind)
    assert played(lab) == ""
    for point in [centre(table.hitbox(column)) for column in "ad"]:
        (lab.page.mouse.click if kind == "mouse" else lab.page.touchscreen.tap)(*point)
    table.settle()
    assert played(lab) == "ac1 db1"


def test_a_click_that_slips_is_a_click_and_a_drag_put_back_is_not(lab):
    table, mouse = show(lab, SIX_AND_SEVENS), lab.page.mouse
    x, y = centre(table.hitbox("a"))
    for path, result in (([(30, 30), (1, 1)], ""), ([(9, 6)], "ac1")):
        table.forget_last_click()
        mouse.move(x, y)
        mouse.down()
        for across, down in path:
            mouse.move(x + across, y + down)
        mouse.up()
        table.settle()
        assert played(lab) == result


def test_the_pad_takes_a_repeated_rank_and_outlasts_a_tap_beside_it(lab):
    table = lab.show('w = SpiderWidget(Game("A7K3Q-1").position.masked()); w').resize(360, 740)
    table.tap(table.stock)
    twice(table, table.button("7"), "touch")
    table.root.locator(".sw-backdrop").tap(position={"x": 4, "y": 300})
    expect(table.settle().root.locator(".sw-pad-entered")).to_contain_text("a7♠b7♠c?")


@pytest.mark.parametrize("press", ["key", "click"])
def test_a_press_skips_to_the_end_of_finish_and_does_nothing_else(lab, press):
    table = show(lab, pad(1, a="6S..AS KS..TS", b="9S..7S", gaps="cdefghij", done="S" * 7))
    # The next move would wait for a minute.
    lab.run("for feature in w._table.features: feature.next_tick = lambda: 60")
    twice(table, table.button("Finish"), "mouse")
    table.expect_moves(1)
    table.keys("u") if press == "key" else table.press("New game")
    expect(table.root.get_by_text("You won!", exact=True)).to_be_visible()
    expect(table.sheet).to_have_count(0)
    assert table.has_keyboard()


def test_a_tap_that_closes_the_menu_does_nothing_else(lab):
    table = show(lab, SIX_AND_SEVENS)
    for target in (table.hitbox("a"), table.stock, table.button("New game")):
        table.tap(table.button("More"))
        expect(table.root.locator(".sw-menu")).to_be_visible()
        table.tap(target)
        expect(table.root.locator(".sw-menu, .sw-sheet")).to_have_count(0)
    assert played(lab) == ""
    assert table.has_keyboard()


def test_the_menu_works_where_a_click_focuses_only_buttons_with_a_tabindex(lab):
    """Safari's rule: the focus goes to the nearest ancestor that can take it."""
    table = show(lab, SIX_AND_SEVENS)
    table.root.evaluate("""(root) => root.addEventListener("mousedown", (event) => {
        const button = event.target.closest("button:not([tabindex])");
        if (!button) return;
        event.preventDefault();
        button.parentElement.closest("[tabindex]").focus();
    })""")
    table.choose("Study board")
    assert lab.value("w.study")


def test_deal_opens_the_code_that_was_typed(lab):
    table = lab.show("w = SpiderWidget('A7K3Q-2'); w")
    table.press("New game")
    table.sheet.get_by_role("textbox").fill("b2m9x-4")
    table.press("Deal")
    assert lab.value("w.game.code") == "B2M9X-4"
    table.press("New game")
    expect(table.sheet.get_by_role("textbox")).to_have_value("")


def test_a_half_written_comment_outlives_a_stray_click_and_escape(lab):
    table = show(lab, SIX_AND_SEVENS, study=True)
    box = table.sheet.get_by_role("textbox")
    table.press("Comment")
    box.press_sequentially("Half")
    assert box.evaluate("(box) => parseFloat(getComputedStyle(box).fontSize)") >= 16
    table.root.locator(".sw-backdrop").click(position={"x": 5, "y": 300})
    expect(table.sheet).to_contain_text("not saved yet")
    table.keys("!", "Escape")
    expect(table.status_line).to_contain_text("What you typed is not saved")
    table = show(lab, SIX_AND_SEVENS, study=True)
    table.press("Comment")
    expect(box).to_have_value("Half!")
    table.press("Save")
    assert lab.value("w.game.node.comment") == "Half!"
    lab.run("w.game.comment('From a cell')")
    table.press("Comment")
    expect(box).to_have_value("From a cell")
    table.forget_last_click().root.locator(".sw-backdrop").click(position={"x": 5, "y": 300})
    expect(table.sheet).to_have_count(0)


def test_text_that_was_kept_outlives_an_error_too(lab):
    table = show(lab, SIX_AND_SEVENS)
    box = table.sheet.get_by_role("textbox")
    table.choose("Copy or load")
    box.fill("not a game")
    table.keys("Escape")
    table.choose("Copy or load")
    table.press("Load")
    expect(table.sheet.locator(".sw-bad")).to_be_visible()
    expect(box).to_have_value("not a game")


def test_help_speaks_of_taps_on_a_phone_and_lays_its_keys_out_in_rows(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.press("Help")
    expect(table.sheet).to_contain_text("Tap the stock")
    expect(table.sheet).not_to_contain_text("Click")
    rows = table.sheet.locator(".sw-keys > div").evaluate_all(
        "(rows) => rows.map((row) => [...row.children].map((cell) => cell.getBoundingClientRect()))"
    )
    assert len(rows) > 9
    assert all(key["y"] == does["y"] and key["right"] < does["x"] for key, does in rows)
