"""Saves and statistics in real JupyterLab."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from spider_widget.storage.store import Store
from tests.storage.support import CODE, WIN, by_hand, resumed


def after(count):
    return by_hand(Game(CODE), WIN[:count]).position


@pytest.mark.slow
def test_a_reload_and_a_kernel_restart_each_bring_back_the_table(lab):
    home = lab.value("os.environ['SPIDER_WIDGET_HOME']")
    lab.show(f"SpiderWidget({CODE!r})").play(WIN[:4])

    lab.reload()
    table = lab.table()
    table.expect_position(after(4))
    table.press("Undo")
    table.expect_position(after(3))

    lab.restart_kernel()
    lab.reset(home)
    table = lab.show("SpiderWidget()")
    table.expect_position(after(3))
    table.press("Undo")
    table.expect_position(after(2))
    table.press("Redo")
    table.press("Redo")
    table.expect_position(after(4))
    assert lab.value("__import__('spider_widget').saves.statistics()[0]['played']") == 1


def test_the_summary_and_the_sheets_are_accessible_and_fit_a_phone(lab):
    lab.narrow()
    table = lab.show(
        f"w = SpiderWidget({CODE!r})\n"
        f"for move in {WIN[:-1]}: w.game.play_by_hand(Move.from_text(move))\n"
        "w"
    )
    table.play(WIN[-1:])
    expect(table.root.locator(".sw-ending")).to_contain_text("New records: best time")
    for name, row in (("Past games", "Won"), ("Statistics", "Win rate")):
        table.choose(name)
        expect(table.sheet.get_by_role("row").filter(has_text=row)).to_be_visible()
        assert table.violations() == []
        grid = table.sheet.locator(".sw-grid")
        assert grid.evaluate("(grid) => grid.scrollWidth - grid.clientWidth") == 0
        if name == "Past games":
            table.keys("Escape")
    expect(table.sheet).to_contain_text("100%")
    table.press("Reset…")
    table.press("Reset")
    expect(table.sheet).to_contain_text("Win rate")
    expect(table.sheet).not_to_contain_text("100%")


def test_a_game_goes_through_the_clipboard(lab):
    table = lab.show(f"SpiderWidget({CODE!r})")
    table.play(WIN[:2])
    table.choose("Copy or load")
    table.press("Copy game")
    lab.page.wait_for_function("navigator.clipboard.readText().then((t) => t.includes('moves:'))")
    table = lab.show("SpiderWidget('A7K3Q-4')")
    table.choose("Copy or load")
    assert table.violations() == []
    table.sheet.get_by_role("textbox").press("ControlOrMeta+v")
    table.press("Load")
    table.expect_position(after(2))


@pytest.mark.slow
def test_the_table_that_a_reload_brings_back_is_at_the_latest_game_and_position(lab):
    lab.show("SpiderWidget()").play("deal")
    lab.command("docmanager:save")
    table = lab.show("SpiderWidget()")
    table.choose("Copy or load")
    table.sheet.get_by_role("textbox").fill(CODE)
    table.press("Load")
    table.play(WIN[:4])
    lab.page.once("dialog", lambda question: question.accept())
    lab.page.reload()
    lab.wait_for_kernel()
    table = lab.table()
    table.expect_position(after(4))
    table.press("Undo")
    games = lab.value("[row['moves'] for row in __import__('spider_widget').saves.games()]")
    assert games == [3, 1]


def test_a_click_on_a_table_that_another_kernel_has_overtaken_only_catches_up(lab):
    home = Path(lab.value("os.environ['SPIDER_WIDGET_HOME']"))
    table = lab.show(f"SpiderWidget({CODE!r})")
    table.play(WIN[:1])
    elsewhere = Store(home)
    by_hand(resumed(elsewhere), WIN[1:4])
    assert elsewhere.flush()
    table.click(table.stock)
    table.expect_position(after(4))
    expect(table.status_line).to_contain_text("This game went on in another tab or notebook")


def test_a_cell_that_holds_the_game_moves_in_its_latest_position(lab):
    home = Path(lab.value("os.environ['SPIDER_WIDGET_HOME']"))
    lab.run(f"w = SpiderWidget({CODE!r}); game = w.game; game.play({WIN[0]!r})")
    elsewhere = Store(home)
    by_hand(resumed(elsewhere), WIN[1:4])
    assert elsewhere.flush()
    lab.run_cell("game.undo()")
    assert lab.value("len(game.moves)") == 3


def test_a_table_whose_cell_is_run_again_stops_playing_its_line(lab):
    table = lab.show(f"w = SpiderWidget({CODE!r}, study=True); w")
    lab.run(f"w.game.play({WIN[:40]}); w.game.restart()")
    table.press("Play")
    expect(table.root.locator(".sw-moves")).not_to_have_text("0")
    lab.show("SpiderWidget()")
    played = lab.value("w.move_count")
    lab.page.wait_for_timeout(1600)
    assert lab.value("w.move_count") == played
