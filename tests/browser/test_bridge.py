from pathlib import Path

import nbclient
import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.games import SIX_AND_SEVENS, show
from tests.browser.lab import Lab, write_notebook
from tests.widget.waiting import wait_until

CHANCES = Path(__file__).parents[2] / "notebooks/chances.ipynb"
BOXED = "ipywidgets.VBox([SpiderWidget(Game('B0000-1'))])"

RECORDED = """\
w = SpiderWidget(Game("A7K3Q-1"))
actions = []
w.game.subscribe(lambda new: actions.extend([action.kind for action in new] or ["hint"]))
w"""

BURST = """(root, keys) => {
    for (const key of keys) root.dispatchEvent(new KeyboardEvent("keydown", { key }));
}"""

# Each runs until the test makes the file.
WAITS = {
    "blocking": "import time\nwhile not os.path.exists({0!r}): time.sleep(0.02)",
    "awaiting": "import asyncio\nwhile not os.path.exists({0!r}): await asyncio.sleep(0.02)",
}


@pytest.fixture
def occupy(lab, tmp_path):
    """Starts a cell that keeps the kernel busy; returns the way to end it."""
    flag = tmp_path / "go on"

    def start(kind="blocking", before="", after=""):
        started = tmp_path / "started"
        wait = WAITS[kind].format(str(flag))
        lab.run_cell(f"{before}\nopen({str(started)!r}, 'w').close()\n{wait}\n{after}", 1, False)
        while not started.exists():
            lab.page.wait_for_timeout(20)
        return flag.touch

    yield start
    flag.touch()


def test_a_burst_arrives_whole_and_in_order(lab):
    table = lab.show(RECORDED)
    table.root.evaluate(BURST, "du" * 100)
    table.settle()
    assert lab.value("actions") == ["play", "goto"] * 100


@pytest.mark.parametrize("kind", WAITS)
def test_moves_wait_for_a_busy_kernel(lab, occupy, kind):
    table = lab.show(RECORDED)
    finish = occupy(kind)
    table.root.evaluate(BURST, "du" * 20)
    if kind == "blocking":
        expect(table.root.get_by_role("alert")).to_contain_text("busy")
    finish()
    table.settle().root.evaluate(BURST, "du")
    table.settle()
    assert lab.value("actions") == ["play", "goto"] * 21
    expect(table.root.get_by_role("alert")).to_have_count(0)


def test_with_subshells_play_goes_on_while_a_cell_runs(lab, occupy):
    lab.use_subshells(True)
    table = lab.show(RECORDED)
    # ipykernel 7.4 hands a widget's messages to the shell that spoke to it last: so far, a cell's.
    table.root.evaluate(BURST, "u")
    table.settle()
    finish = occupy()
    table.root.evaluate(BURST, "du" * 50 + "d")
    table.settle().expect_moves(1)
    finish()
    assert lab.value("actions") == ["play", "goto"] * 50 + ["play"]


def test_cards_move_at_once_and_go_back_if_a_cell_got_there_first(lab, occupy):
    table = show(lab, SIX_AND_SEVENS)
    finish = occupy(after="w.game.play('da')")
    table.ready().drag("ab1")
    assert table.columns()[:2] == ["", "7H 6S"]
    finish()
    table.expect_position(SIX_AND_SEVENS.after("da"))
    expect(table.status_line).to_contain_text("The table changed")


def test_a_move_from_a_cell_glides(lab):
    lab.animate()
    table = show(lab, SIX_AND_SEVENS)
    table.root.evaluate(
        "(root) => root.addEventListener('transitionrun', (event) => {"
        " if (event.target.matches('.sw-card')) root.dataset.glided = 'yes' })"
    )
    lab.run("w.game.play('ab')")
    expect(table.root).to_have_attribute("data-glided", "yes")
    table.expect_position(SIX_AND_SEVENS.after("ab"))


def test_two_views_share_a_game_and_two_widgets_do_not(lab):
    first = lab.show(RECORDED)
    second = lab.show("w", cell=1)
    other = lab.show("v = SpiderWidget(Game('A7K3Q-1')); v", cell=2)
    for _ in range(10):
        first.root.evaluate(BURST, "d")
        second.root.evaluate(BURST, "u")
    other.root.evaluate(BURST, "dd")
    first.root.evaluate(BURST, "d")
    first.settle(), other.settle()
    assert lab.value("[actions, v.move_count]") == [["play", "goto"] * 10 + ["play"], 2]
    second.expect_moves(1)


@pytest.mark.slow
def test_two_tabs_lose_nothing(lab):
    first = lab.show(RECORDED)
    lab.command("docmanager:save")
    tab = Lab(lab.page.context, lab.address, lab.folder, lab.name)
    try:
        second = tab.table()
        for _ in range(10):
            first.root.evaluate(BURST, "h" * 10)
            second.root.evaluate(BURST, "h" * 10)
        first.settle()
        second.root.evaluate(BURST, "dud")
        second.settle()
        assert lab.value("actions") == ["hint"] * 200 + ["play", "goto", "play"]
        dealt = Game("A7K3Q-1").position.after("deal")
        first.expect_position(dealt)
        second.expect_position(dealt)
    finally:
        tab.page.close()


def test_the_clock_pauses_while_the_notebook_is_hidden(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.play("ab1")
    assert lab.value("w.game.clock.running")
    for change, running in (("hide", False), ("show", True)):
        lab.page.evaluate(f"jupyterapp.shell.currentWidget.{change}()")
        for _ in range(200):
            if lab.value("w.game.clock.running") == running:
                break
        assert lab.value("w.game.clock.running") == running


def test_a_dead_kernel_is_shown_with_what_to_do(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.press("New game")
    lab.restart_kernel()
    table.button("Deal").click()
    expect(table.sheet).to_contain_text("Run this cell again")
    lab.page.keyboard.press("Escape")
    expect(table.sheet).to_have_count(0)
    table.drag("ab1")
    expect(table.root.get_by_role("alert")).to_contain_text("Run this cell again")
    table.expect_position(SIX_AND_SEVENS)


def test_tables_left_behind_by_a_cell_cost_little_and_come_back(lab):
    lab.run("tables = []")
    for _ in range(3):
        lab.show("tables.append(SpiderWidget('A7K3Q-2')); tables[-1]").settle()
    wait_until(lambda: max(lab.value("[len(str(t.get_state())) for t in tables[:2]]")) < 1500)
    lab.table().play("fh1")
    game = Game("A7K3Q-2")
    game.play("fh1")
    boxed = lab.show("ipywidgets.VBox([tables[0]])", cell=1)
    boxed.expect_position(game.position)
    boxed.play("deal")
    lab.table().expect_position(game.position.after("deal"))


@pytest.mark.slow
def test_a_table_that_never_had_a_kernel_is_a_picture(lab):
    """As on a published page, the widget's state comes from the file."""
    shown = "from spider_widget import Game, SpiderWidget\nSpiderWidget(Game('A7K3Q-2'))"
    write_notebook(path := lab.folder / "published.ipynb", shown, f"import ipywidgets\n{BOXED}")
    notebook = nbclient.execute(nbformat.read(path, as_version=4))
    NotebookNotary(data_dir=str(lab.folder / ".jupyter_data_dir")).sign(notebook)
    nbformat.write(notebook, path)
    reader = Lab(lab.page.context, lab.address, lab.folder, path.name)
    try:
        expect(reader.page.locator(".spider-widget-picture")).to_be_visible()
        still = reader.page.locator(".spider-widget")
        expect(still).to_have_count(1)  # that in the box, which has no picture of its own
        expect(still).to_have_attribute("inert", "")
        expect(still.locator("button:visible", has_text="Undo")).to_have_count(0)
        assert "cell" not in still.inner_text()
    finally:
        reader.page.close()


@pytest.mark.slow
def test_the_notebook_whose_chart_follows_the_table(lab):
    table = lab.show(nbformat.read(CHANCES, as_version=4).cells[1].source)
    chart = lab.page.locator(".widget-image")
    before = chart.get_attribute("src")
    lab.run(
        "plotted, make = [], Figure\n"
        "def Figure(**options): plotted.append(make(**options)); return plotted[-1]"
    )
    line = "plotted[-1].axes[0].lines[0].get_ydata().tolist()"
    table.play("fh1 deal")
    expect(chart).not_to_have_attribute("src", before)
    assert len(points := lab.value(line)) == 3
    assert points[-1] == pytest.approx(lab.value("100 * players.chances(table.game)"))

    lab.page.locator(".widget-dropdown select").select_option("D2222-4")
    table.expect_position(Game("D2222-4").position)
    table.ready().play("deal")
    assert len(lab.value(line)) == 2
