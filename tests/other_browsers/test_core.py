"""The core of play and a lesson, in real JupyterLab and on the offline page."""

import warnings

import pytest

from spider_widget import Game, lessons
from tests.other_browsers.notebook import Notebook
from tests.other_browsers.programs import WAIT_SECONDS, CrashError
from tests.other_browsers.table import Table
from tests.other_browsers.window import BROWSERS, open_window
from tests.positions import pad

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("other_browsers")]

START = pad(a="[2C] 6S", b="7H", c="7S", d="[9C] 8D", deals=3)
LESSON = lessons.course()["order"]


@pytest.fixture(scope="module", params=BROWSERS)
def browser_name(request):
    return request.param


@pytest.fixture(scope="module")
def shared_notebook(browser_name, lab_server):
    with open_window(browser_name) as window:
        yield Notebook(window, *lab_server)


@pytest.fixture
def notebook(shared_notebook, tmp_path):
    shared_notebook.reset(tmp_path / "spider-home")
    yield shared_notebook
    # JupyterLab has errors of its own; the table's code is loaded from a blob.
    assert [error for error in shared_notebook.window.errors() if "blob:" in error] == []


@pytest.fixture
def table(notebook):
    """A table of `START`, which the kernel knows as `w`."""
    notebook.run(f"position = {START!r}")
    return notebook.show("w = SpiderWidget(position); w")


def expect_played(table, moves):
    game = Game(START)
    game.play(moves)
    table.expect_position(game.position)
    return game


def solve_a_step(table):
    step = LESSON.steps[0]
    table.choose("Lessons")
    table.press(f"4. {LESSON.title}", "[role=dialog]")
    table.expect_position(step.position)
    table.expect_text(".sw-panel", step.prompt)
    for move in step.answer:
        table.drag(move)
    table.expect_text(".sw-panel", step.success)
    table.expect_painted()


def test_click_drag_deal_undo_and_hint(notebook, table):
    table.expect_painted()
    table.click_card("a")
    expect_played(table, "ac1")
    table.drag("cd2")
    expect_played(table, "ac1 cd2")
    table.press("Undo")
    expect_played(table, "ac1")
    table.click_stock()
    expect_played(table, "ac1 deal")
    table.keys("d")
    game = expect_played(table, "ac1 deal deal")
    table.expect_painted()
    table.press("Hint")
    table.expect_text(".sw-line", game.hint().reason)
    notebook.run("assert ' '.join(map(str, w.game.moves)) == 'ac1 deal deal', w.game.moves")


def test_d_twice_deals_twice_and_deletes_no_cell(notebook, table):
    table.click_card("a")
    assert notebook.window.evaluate("() => !!document.querySelector('.spider-widget:focus-within')")
    table.keys("d", "d")
    expect_played(table, "ac1 deal deal")
    assert notebook.cell_count() == 2


def test_a_double_click_on_the_stock_deals_one_row(notebook, table):
    table.click_stock(times=2)
    expect_played(table, "deal")
    notebook.run("assert len(w.game.moves) == 1, w.game.moves")


def test_a_lesson_is_opened_from_the_menu_and_a_step_solved(notebook):
    solve_a_step(notebook.show("SpiderWidget('A7K3Q-2')"))


def test_the_offline_page_plays_teaches_coaches_and_keeps_the_game(browser_name, site):
    try:
        visit_the_page(browser_name, site)
    except CrashError as error:  # with no graphics card, WebKit's renderer may crash at a reload
        warnings.warn(f"{browser_name} crashed, and is started again: {error}", stacklevel=1)
        visit_the_page(browser_name, site)


def visit_the_page(browser_name, site):
    game = Game("A7K3Q-2")
    with open_window(browser_name) as window:
        window.visit(f"{site.address}/?p=A7K3Q-2")
        table = Table(window)
        table.expect_position(game.position)
        table.drag("fh1")
        table.click_stock()
        game.play("fh1 deal")
        table.expect_position(game.position)
        table.expect_painted()
        solve_a_step(table)
        assert window.errors() == []

        window.reload()
        table = Table(window)
        table.press("Back to my game")
        table.expect_position(game.position)
        table.expect_painted()
        table.press("Coach")
        table.expect_text(".sw-panel", "Step", WAIT_SECONDS)
        assert window.evaluate("() => document.getElementById('notices').textContent") == ""
        assert window.errors() == []
