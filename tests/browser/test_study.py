from playwright.sync_api import expect

from tests.browser.games import SIX_AND_SEVENS, show

MARKUP = "<img src=x onerror='window.ran = 1'> <b>why?</b>"


def played(lab):
    return lab.value("' '.join(map(str, w.game.moves))")


def test_a_game_is_branched_and_the_main_line_regained(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.play("ab1 db1 deal")
    expect(table.root.get_by_role("listbox")).to_have_count(0)
    table.choose("Study board")
    table.root.get_by_role("option", name="Start").click()
    table.settle().play("ac1")
    expect(table.root.locator(".sw-variation")).to_have_text("1. ac1")
    table.press("Comment")
    lab.page.keyboard.insert_text(MARKUP)
    table.press("Save")
    expect(table.root.locator(".sw-comment")).to_have_text(MARKUP)
    assert table.violations() == []
    table.press("Main line")
    table.press("Play")
    table.expect_moves(3)
    assert played(lab) == "ab1 db1 deal"
    table.root.get_by_role("listbox").focus()
    table.keys("Home", "ArrowRight", "ArrowDown")
    assert played(lab) == "ac1"
    assert lab.value("Game.from_text(w.game.to_text()).node.comment") == MARKUP


def test_by_touch_at_360_px_it_lies_under_the_table(lab):
    lab.narrow()
    table = show(lab, SIX_AND_SEVENS, study=True)
    table.swipe("ab1")
    table.root.get_by_role("option", name="Start").tap()
    table.expect_moves(0)
    felt, moves = table.root.locator(".sw-felt"), table.root.get_by_role("listbox")
    assert moves.bounding_box()["y"] > felt.bounding_box()["y"] + felt.bounding_box()["height"]
    assert (table.overflow(), table.violations()) == (0, [])


def test_pointing_lights_cards_and_explains_the_move(lab):
    table = show(lab, SIX_AND_SEVENS, study=True)
    table.hitbox("a").hover()
    expect(table.root.locator(".sw-onto")).to_have_count(2)
    expect(table.root.locator(".sw-takes")).to_have_count(1)
    expect(table.status_line).to_have_text(str(SIX_AND_SEVENS.explain("ac")))
    table.drag("ab1", release=False)
    expect(table.status_line).to_have_text(str(SIX_AND_SEVENS.explain("ab")))
    lab.page.mouse.up()


def test_a_teacher_marks_reveals_and_locks_the_table(lab):
    table = show(lab, SIX_AND_SEVENS, view_only=True, face_up=True)
    lab.run(f"w.mark(cards='7H 7S', arrows='ac dc', caption={MARKUP!r})")
    expect(table.status_line).to_have_text(MARKUP)
    expect(table.root.locator(".sw-mark")).to_have_count(2)
    expect(table.root.locator(".sw-arrow text")).to_have_text(["1", "2"])
    expect(table.root.locator(".sw-xray")).to_have_count(SIX_AND_SEVENS.hidden)
    table.play("ab1 deal")
    assert (played(lab), lab.page.evaluate("window.ran")) == ("", None)
    assert table.violations() == []
