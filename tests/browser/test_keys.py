from playwright.sync_api import expect

from tests.browser.games import SIX_AND_SEVENS, show
from tests.positions import pad


def focused(table):
    return table.root.evaluate(
        "(root) => root.contains(document.activeElement)"
        " ? document.activeElement.ariaLabel ?? document.activeElement.textContent : null"
    )


def test_no_editing_key_reaches_the_notebook(lab):
    table = lab.show("w = SpiderWidget(Game('A7K3Q-1')); w")
    sources = lab.sources()
    scroll = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
    scrolled = lab.page.evaluate(scroll)
    table.root.locator(".sw-felt").click(position={"x": 5, "y": 400})
    table.keys("d", "d", "x", "a", "b", "m", "z", "0", "0", "Space", "ArrowDown", "Control+z")
    assert lab.sources() == sources
    assert lab.page.evaluate(scroll) == scrolled
    assert lab.value("w.move_count") == 1
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)


def test_undo_and_redo_have_all_their_keys(lab):
    table = lab.show("w = SpiderWidget(Game('A7K3Q-1')); w")
    table.stock.focus()
    table.keys("Enter", "Space", "D", "d")
    for keys, moves in (
        (["u", "U", "Control+z", "Meta+z"], 0),
        (["y", "Control+y", "Control+Shift+z", "Meta+Shift+z"], 4),
    ):
        table.keys(*keys)
        assert lab.value("w.move_count") == moves


def test_tab_and_arrows_walk_the_table_and_escape_leaves_it(lab):
    table = show(lab, pad(a="[2C] 9H 7S 6S", b="8H", gaps="c", deals=2))
    table.stock.focus()
    for key, name in (
        ("Tab", "7 of spades, column a, run of 2"),
        ("Tab", "6 of spades, column a"),
        ("ArrowUp", "7 of spades, column a, run of 2"),
        ("ArrowUp", "7 of spades, column a, run of 2"),
        ("ArrowDown", "6 of spades, column a"),
        ("ArrowRight", "8 of hearts, column b"),
        ("ArrowRight", "Empty column c"),
        ("Shift+Tab", "8 of hearts, column b"),
        ("ArrowLeft", "7 of spades, column a, run of 2"),
        ("ArrowLeft", "Stock, 2 deals left"),
    ):
        table.keys(key)
        assert focused(table) == name
    table.keys("ArrowLeft", "Tab")
    assert focused(table) is None
    table.stock.focus()
    table.keys("Escape")
    assert focused(table) is not None
    table.keys("Escape")
    assert focused(table) is None
    assert lab.page.evaluate("document.activeElement.matches('.jp-Cell')")


def test_another_destination_is_chosen_and_the_focus_follows_the_card(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.hitbox("a").focus()
    table.keys("Shift+ArrowLeft", "Escape", "Enter")
    assert focused(table) == "6 of spades, column c"
    table.keys("u")
    table.keys("Shift+ArrowLeft", "Enter")
    assert focused(table) == "6 of spades, column b"
    table.keys("d")
    assert "column b" in focused(table) and "covered" not in focused(table)


def test_sheets_hold_the_focus_and_give_it_back(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.hitbox("a").focus()
    table.keys("?")
    expect(table.sheet).to_contain_text("Tips")
    assert table.violations() == []
    table.keys("d", "Tab", "Tab", "Tab", "Escape")
    assert focused(table) == "6 of spades, column a"
    table.keys("Enter")
    table.button("Restart").press("Enter")
    expect(table.sheet.get_by_role("button", name="Restart", exact=True)).to_be_focused()
    table.keys("Enter")
    assert lab.value("w.move_count") == 0
    assert focused(table) == "Restart"


def test_the_table_has_the_keyboard_again_after_a_visit_to_another_tab(lab):
    table = lab.show("w = SpiderWidget(Game('A7K3Q-1')); w")
    sources, note = lab.sources(), table.root.locator(".sw-keyless:visible")

    def visit_another_tab():
        lab.command("launcher:create")
        lab.page.locator(".jp-Launcher:visible").click(position={"x": 5, "y": 5})
        lab.page.locator(".lm-DockPanel .lm-TabBar-tab", has_text=lab.name).click()
        lab.page.wait_for_function("document.activeElement.closest('.jp-Notebook')")

    try:
        expect(note).to_be_visible()
        table.press("Hint")
        expect(note).to_be_hidden()
        visit_another_tab()
        table.keys("d", "d")
        assert (lab.value("w.move_count"), lab.sources()) == (2, sources)

        for give_away in (
            lambda: table.keys("Escape", "Escape"),
            lab.page.locator(".jp-InputPrompt").first.click,
        ):
            table.press("Hint")
            give_away()
            visit_another_tab()
            assert not table.has_keyboard()
            expect(note).to_be_visible()
    finally:
        lab.command("application:close-other-tabs")


def test_ctrl_s_saves_the_notebook(lab):
    table = lab.show("SpiderWidget(Game('A7K3Q-1'))  # saved by a key")
    table.press("Hint")
    table.keys("ControlOrMeta+s")
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert "saved by a key" in (lab.folder / lab.name).read_text()
    table.keys("d", "d")
    table.expect_moves(2)


def test_a_paste_on_the_table_offers_to_load_it_and_pastes_no_cell(lab):
    table = lab.show("w = SpiderWidget(Game('A7K3Q-1')); w")
    sources = lab.sources()
    lab.command("notebook:copy-cell")
    lab.page.evaluate("navigator.clipboard.writeText('B2M9X-4')")
    for opener in ("Hint", "New game"):
        table.press(opener)
        table.keys("ControlOrMeta+v")
        expect(table.sheet.get_by_role("textbox")).to_have_value("B2M9X-4")
        table.press("Load" if opener == "Hint" else "Open")
    assert (lab.value("w.game.code"), lab.sources()) == ("B2M9X-4", sources)


def test_shift_enter_runs_the_cell_only_once_the_table_is_dead(lab):
    table = lab.show("from spider_widget import *\nw = SpiderWidget(Game('A7K3Q-1')); w")
    table.stock.focus()
    table.keys("Shift+Enter")
    assert lab.value("w.move_count") == 1
    lab.restart_kernel()
    table.stock.focus()
    lab.page.keyboard.press("Shift+Enter")
    table.expect_moves(0)
    assert lab.value("w.move_count") == 0


def test_arrow_keys_lead_into_a_group_of_the_menu_and_out_again(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.press("More")
    table.keys("ArrowUp", "ArrowRight", "ArrowDown")
    expect(table.button("Copy or load")).to_be_focused()
    expect(table.button("How to play")).to_have_count(0)
    assert table.violations() == []
    table.keys("ArrowLeft")
    expect(table.button("Tools")).to_be_focused()
    table.keys("ArrowUp", "Enter", "ArrowUp", "Enter")
    expect(table.root.locator(".sw-fold")).to_contain_text("unseen cards")


def test_arrow_keys_lead_from_the_toolbar_to_the_cards(lab):
    table = show(lab, SIX_AND_SEVENS)
    for label, key in ("Hint", "ArrowDown"), ("Redo", "ArrowRight"):
        table.button(label).focus()
        table.keys(key)
        expect(table.hitbox("a")).to_be_focused()
