"""The manual's tutorials, followed in JupyterLab as they are written.

If SPIDER_PICTURES names a folder, the tutorials' pictures are written there.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spider_widget import lessons
from tests.test_docs import ROOT, examples_of

pytestmark = pytest.mark.slow


@pytest.fixture
def picture(lab, tmp_path):
    def take(what, name):
        lab.page.mouse.move(0, 0)
        what.screenshot(path=Path(os.environ.get("SPIDER_PICTURES", tmp_path), f"{name}.png"))

    lab.page.set_viewport_size({"width": 1180, "height": 680})
    return take


def code_of(tutorial):
    return [each.source for each in examples_of(ROOT / f"docs/tutorials/{tutorial}.md").examples]


def test_the_players(lab, picture):
    table = lab.show("SpiderWidget()")
    table.press("New game")
    table.sheet.get_by_role("textbox", name="Or open a deal code").click()
    lab.page.keyboard.type("A7K3Q-2\n")
    expect(table.root).to_contain_text("A7K3Q-2")
    table.ready().press("Hint")
    expect(table.status_line).to_contain_text("Move 7♠ from column f onto 8♥")
    picture(table.root, "hint")
    table.click(table.hitbox(5))
    table.expect_moves(1)

    table.press("Coach")
    expect(table.button("Step")).to_be_visible(timeout=120_000)
    expect(table.root).to_contain_text("%")
    picture(table.root, "coach")
    table.press("Close Coach")

    for _ in range(3):
        table.click(table.stock)
    table.expect_moves(4)
    table.choose("Review game")
    expect(table.root).to_contain_text("Accuracy", timeout=120_000)
    table.press("Next mark")
    expect(table.root).to_contain_text("The deal came while you could still turn")
    picture(table.root, "review")
    table.choose("Retry my mistakes")
    table.press("Back to the review")
    table.press("Back to my game")
    table.expect_moves(4)


def test_the_analysts(lab, picture):
    charts, cell = iter(["progress", "win-rates"]), ""
    for source in code_of("analyst"):
        cell += source
        if source.startswith("ax = "):
            lab.run_cell(cell)
            picture(lab.page.locator(".jp-OutputArea-output img"), next(charts))
            cell = ""
    assert list(charts) == []


def test_the_teachers(lab, picture):
    table = lab.show("".join(code_of("teacher")[:3]) + "SpiderWidget(lesson)")
    table.play("be1")
    expect(table.root).to_contain_text("Now the 5♠ pins the 6♥.")
    picture(table.root, "lesson")
    table.press("Retry")
    table.ready().play("eh1 bh1")
    table.choose("Copy my results")
    table.sheet.get_by_role("textbox").fill("Student A")
    table.press("Next")
    table.press("Copy")
    expect(table.sheet).to_contain_text("Copied.")
    text = lab.page.evaluate("navigator.clipboard.readText()")
    lesson = lessons.Lesson.from_text(lab.value("lesson.to_text()"))
    [row] = lessons.results(text, lessons=lesson).itertuples()
    assert (row.name, row.result, row.tries) == ("Student A", "solved", 2)


def test_shift_tab_shows_the_arguments_and_an_example(lab):
    lab.run_cell("SpiderWidget")
    lab.page.locator(".jp-Cell .cm-content").first.click()
    lab.page.keyboard.press("End")
    lab.page.keyboard.press("Shift+Tab")
    tooltip = lab.page.locator(".jp-Tooltip")
    for text in ("view_only: 'bool' = False", "lets nobody move the cards", ">>> table ="):
        expect(tooltip).to_contain_text(text)
    lab.page.keyboard.press("Escape")
