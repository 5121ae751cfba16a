"""The felt comes first, and what the table says is in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import SIX_AND_SEVENS, show
from tests.browser.legibility import SIZES, load, most_crowded, unreadable
from tests.browser.table import TableView

pytestmark = pytest.mark.slow

ABOVE = "\n" * 10  # code that takes the room of play.ipynb's title and cell


def box(locator):
    return locator.evaluate("(node) => node.getBoundingClientRect().toJSON()")


def expect_in_view(table, target):
    expect(target).to_be_in_viewport(ratio=0.95)
    assert table.covered_cards() == []


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_run_can_be_read_in_all_but_the_five_percent_most_crowded_mid_games(lab, size):
    table = lab.show("SpiderWidget(Game())").resize(*size)
    for position in most_crowded(15)[:3]:
        load(table, position)
        assert unreadable(table, position) == []


def test_a_table_whose_cell_was_just_run_is_wholly_in_view(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    lab.page.locator(".jp-WindowedPanel-outer").evaluate("(notebook) => notebook.scrollTo(0, 0)")
    lab.run_cell(f"{ABOVE}SpiderWidget()", wait=False)
    lab.command("notebook:move-cursor-down")  # as Shift+Enter does
    expect(lab.page.locator(".spider-widget")).to_be_in_viewport(ratio=1)
    first = lab.page.locator(".spider-widget").element_handle()
    lab.page.locator(".jp-CodeCell .cm-line", has_text="SpiderWidget()").click()
    lab.page.keyboard.press("Shift+Enter")
    first.wait_for_element_state("hidden")
    expect(lab.page.locator(".spider-widget")).to_be_in_viewport(ratio=1)


def test_short_columns_spread_on_an_upright_phone_only(lab):
    table = lab.show("SpiderWidget('A7K3Q-2')")
    table.play("deal")
    for size, spreads in ((360, 740), True), ((740, 360), False):
        covered = box(table.resize(*size).hitbox("a", 2))
        assert (covered["height"] > covered["width"]) == spreads


@pytest.mark.parametrize("size", [(1366, 768), (1280, 640)], ids=str)
def test_what_is_said_is_in_view_when_the_table_runs_off_the_window(lab, size):
    table = lab.show(f"{ABOVE}w = SpiderWidget('A7K3Q-2'); w").resize(*size)
    notebook = lab.page.locator(".jp-WindowedPanel-outer")

    def scroll_to_the_top():
        notebook.evaluate("(notebook) => notebook.scrollTo(0, 0)")
        assert box(table.root)["bottom"] > size[1]

    scroll_to_the_top()
    table.press("Hint")
    expect_in_view(table, table.status_line)
    assert notebook.evaluate("(notebook) => notebook.scrollTop") == 0

    notebook.evaluate("(notebook, by) => notebook.scrollBy(0, by)", box(table.root)["top"] + 50)
    expect(table.status_line).not_to_be_in_viewport()
    table.keys("u")
    expect_in_view(table, table.status_line.get_by_text("nothing to undo"))

    scroll_to_the_top()
    lab.run("g = Game('0000J-1')\nwhile g.status == 'playing': g.play(g.hint().move)")
    lab.run("w._table.show(g); w._table.say('Words. ' * 60)")
    expect_in_view(table, table.root.locator(".sw-lost"))
    table.choose("Lessons")
    table.press("4. The order of moves")
    scroll_to_the_top()
    expect_in_view(table, table.button("Show the answer"))


@pytest.mark.parametrize(
    "container",
    [
        "HBox([w])",
        "HBox([Button(), VBox([w, Label('Under')]), Button()])",
        "VBox([w], layout={'align_items': 'center'})",
        "VBox([Label('Over'), w], layout={'height': '380px', 'width': '700px'})",
        "GridBox([w, Button()], layout={'grid_template_columns': 'auto auto'})",
        "Tab([Accordion([w], selected_index=0)])",
        "AppLayout(center=w, left_sidebar=Button(), height='420px')",
    ],
)
def test_the_table_fits_any_container(lab, container):
    table = lab.show(f"from ipywidgets import *\nw = SpiderWidget({SIX_AND_SEVENS!r})\n{container}")
    table.resize(1280, 900).play("ab1")
    table.expect_moves(1)
    outer, root = box(lab.page.locator(".jp-OutputArea-output > *").first), box(table.root)
    assert root["width"] > 0.6 * outer["width"]
    assert root["right"] <= outer["right"] + 1 and root["bottom"] <= outer["bottom"] + 1


def test_and_an_output_view(lab):
    show(lab, SIX_AND_SEVENS).press("Hint")
    lab.command("notebook:create-output-view")
    pane = lab.page.locator(".jp-LinkedOutputView")
    try:
        table = TableView(pane.locator(".spider-widget")).ready()
        for height in (900, 700):
            table.resize(1280, height)
            assert 0 <= box(pane)["bottom"] - box(table.root)["bottom"] < 30
        table.play("ab1")
        table.expect_moves(1)
    finally:
        tab = lab.page.locator(".lm-DockPanel .lm-TabBar-tab", has_text="Output View")
        tab.locator(".lm-TabBar-tabCloseIcon").click()
        lab.page.locator(".lm-DockPanel .lm-TabBar-tab", has_text=lab.name).click()


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_whatever_can_be_pressed_is_40_px_on_a_touch_screen(lab, size):
    table = lab.show("w = SpiderWidget('A7K3Q-2', study=True); w").resize(*size)
    table.play("deal")
    for opener in ("More", "Past games", "Close Past games", "New game"):
        table.press(opener)
        assert table.small_targets() == []
        assert table.overflow() == 0


def test_a_folded_panel_gives_its_room_to_the_felt_and_opens_with_news(lab):
    table = lab.show("from spider_widget import lessons\nSpiderWidget(lessons.course()['order'])")
    felt = table.resize(360, 560).root.locator(".sw-felt")
    before = box(felt)["height"]
    table.click(table.root.locator(".sw-fold"))
    assert box(felt)["height"] > before + 90
    table.play("be1")
    expect(table.root.get_by_text("Not quite").first).to_be_visible()
    assert box(felt)["height"] == before
