"""The widget in Notebook 7, Voilà, marimo and an exported page, and on Colab's old packages."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from platformdirs import user_cache_path
from playwright.sync_api import expect

from spider_widget import Game, players
from tests.browser.lab import WIDE, write_notebook
from tests.browser.servers import free_port, jupyter_options, serve
from tests.browser.table import TableView

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
OLD_PYTHON = shutil.which(
    "python", path=ROOT / ".venv/ipywidgets-7" / ("Scripts" if os.name == "nt" else "bin")
)
CODE = "A7K3Q-2"
SHOW = f"from spider_widget import SpiderWidget\nSpiderWidget({CODE!r})"

MARIMO_NOTEBOOK = f"""
import marimo

app = marimo.App(width="medium")


@app.cell
def _():
    import marimo as mo

    from spider_widget import Game, SpiderWidget

    return Game, SpiderWidget, mo


@app.cell
def _(SpiderWidget):
    SpiderWidget({CODE!r})
    return


@app.cell
def _(Game, SpiderWidget, mo):
    second = mo.ui.anywidget(SpiderWidget(Game("B0000-4")))
    second
    return (second,)


@app.cell
def _(mo, second):
    mo.md(f"The second score is {{second.score}}.")
    return
"""
MARIMO_TABS = f"""
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo

    from spider_widget import SpiderWidget

    table = SpiderWidget({CODE!r})
    asleep, set_asleep = mo.state(False)
    table.observe(lambda change: set_asleep(not change.new), "_bundle")
    mo.ui.tabs({{"Table": table, "Other": "No table here"}})
    return asleep, mo


@app.cell
def _(asleep, mo):
    mo.md(f"Asleep: {{asleep()}}")
    return
"""
MARIMO_SETTINGS = """
[display]
theme = "system"
[keymap]
preset = "vim"
destructive_delete = true
[runtime]
auto_instantiate = true
"""


@contextmanager
def visiting(browser, address):
    """A page that can reach nothing but its server, and in which the table throws nothing."""
    origin = "/".join(address.split("/")[:3])
    errors = []
    context = browser.new_context(viewport=WIDE, reduced_motion="reduce")
    try:
        context.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: errors.append(f"{error}\n{error.stack}"))
        page.goto(address)
        yield page
    finally:
        context.close()
    assert not [error for error in errors if "blob:" in error or "/@file/" in error]


def play(table):
    """Drag, keys, undo and hint. Returns the game as it then stands."""
    game = Game(CODE)
    table.expect_position(game.position)
    table.play("fh1")
    game.play("fh1")
    table.expect_position(game.position)

    table.page.evaluate("heard = []; addEventListener('keydown', ({ key }) => heard.push(key))")
    table.keys("d", "d", "x", "a")
    game.play("deal deal")
    table.expect_position(game.position)
    assert table.page.evaluate("heard") == []

    table.press("Undo")
    table.keys("x", "Control+z")  # with the focus on a button
    game.undo()
    game.undo()
    table.expect_position(game.position)
    table.keys("h")
    expect(table.status_line).to_contain_text(game.hint().reason)
    assert table.overflow() == 0
    expect(table.ready().root).to_be_in_viewport(ratio=0.99)
    return game


def test_notebook_7(browser, tmp_path):
    write_notebook(tmp_path / "game.ipynb", SHOW, "'another cell'")
    port = free_port()
    arguments = ["notebook", *jupyter_options(port), "--expose-app-in-browser"]
    with (
        serve(arguments, tmp_path, port, "/api") as address,
        visiting(browser, f"{address}/notebooks/game.ipynb") as page,
    ):
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
        play(TableView(page.locator(".spider-widget")).ready())
        expect(page.locator(".jp-Cell")).to_have_count(2)

        # The same keys do delete the cell once the table has handed the keyboard back.
        for key in ("Escape", "Escape", "d", "d"):
            page.keyboard.press(key)
        expect(page.locator(".jp-Cell")).to_have_count(1)


def test_voila(browser, tmp_path):
    write_notebook(tmp_path / "game.ipynb", SHOW)
    port = free_port()
    arguments = ["voila", "game.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    with (
        serve(arguments, tmp_path, port, "/voila/templates/lab/static/voila.js") as address,
        visiting(browser, f"{address}/") as page,
    ):
        play(TableView(page.locator(".spider-widget")).ready())
        expect(page.locator(".spider-widget-picture")).to_be_hidden()
        with visiting(browser, f"{address}/") as second:
            table = TableView(second.locator(".spider-widget")).ready()
            table.play("deal")
            table.expect_position(Game(CODE).start.after("deal"))
        assert not list(tmp_path.rglob("saves.sqlite3"))


def test_ipywidgets_7_in_the_classic_notebook(browser, tmp_path, monkeypatch):
    assert OLD_PYTHON, "python run.py test --all makes the environment for this"
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    versions = "import ipywidgets, traitlets; print(ipywidgets.__version__, traitlets.__version__)"
    write_notebook(tmp_path / "game.ipynb", f"{versions}\n{SHOW}", "'another cell'")
    port = free_port()
    arguments = ["notebook", *jupyter_options(port)[:4], "--NotebookApp.token="]
    with (
        serve(arguments, tmp_path, port, "/api", OLD_PYTHON) as address,
        visiting(browser, f"{address}/notebooks/game.ipynb") as page,
    ):
        # Once the kernel has told it which widgets there are, this notebook draws its cells
        # again, and loses any widget shown just before. So the cell waits for that answer.
        page.wait_for_function(
            "window.Jupyter?.notebook?.kernel?.widget_manager"
            " && Jupyter.notebook.kernel.info_reply?.status"
        )
        page.evaluate("Jupyter.notebook.kernel.widget_manager._get_comm_info()")
        page.evaluate("Jupyter.notebook.execute_cells([0])")
        play(TableView(page.locator(".spider-widget")).ready())
        expect(page.locator(".cell")).to_have_count(2)
        printed, shown = page.evaluate("Jupyter.notebook.get_cell(0).output_area.outputs")
        assert (printed["text"], "image/svg+xml" in shown["data"]) == ("7.7.1 5.7.1\n", True)


def test_an_executed_and_exported_notebook_shows_one_picture_offline(browser, tmp_path):
    write_notebook(tmp_path / "game.ipynb", SHOW)
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "game.ipynb"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with visiting(browser, (tmp_path / "game.html").as_uri()) as page:
        expect(page.locator(".jp-OutputArea svg:visible")).to_have_count(1)


@pytest.fixture
def marimo_serving(tmp_path, monkeypatch):
    (tmp_path / ".marimo.toml").write_text(MARIMO_SETTINGS)
    # The compiled expert stays where it is, or it would be compiled again.
    compiled = os.environ.get("SPIDER_WIDGET_CACHE") or user_cache_path("spider-widget", False)
    monkeypatch.setenv("SPIDER_WIDGET_CACHE", str(compiled))
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))

    def serving(*arguments):
        port = free_port()
        options = ["--headless", "--no-token", "--host=127.0.0.1", f"--port={port}"]
        return serve(["marimo", *arguments, *options], tmp_path, port, "/health")

    return serving


@pytest.fixture
def marimo(browser, marimo_serving, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_NOTEBOOK)
    with (
        marimo_serving("edit", "game.py", "--skip-update-check") as url,
        visiting(browser, f"{url}/") as page,
    ):
        yield page


def test_marimo_with_two_tables_and_its_dark_theme(marimo):
    tables = marimo.locator(".spider-widget")
    second = TableView(tables.nth(1)).ready()
    first = TableView(tables.nth(0)).ready()
    game = play(first)
    expect(marimo.locator(".marimo-cell")).to_have_count(4)

    other = Game("B0000-4")
    second.ready().expect_position(other.position)
    second.play("deal")
    expect(marimo.get_by_text("The second score is 499.")).to_be_attached()
    second.keys("d")
    other.play("deal deal")
    second.expect_position(other.position)
    first.expect_position(game.position)

    for scheme in ("dark", "light"):
        marimo.emulate_media(color_scheme=scheme)
        for table in (first, second):
            expect(table.root).to_have_css("color-scheme", scheme)


def test_marimos_visitors_leave_each_other_alone(browser, marimo_serving, tmp_path):
    (tmp_path / "tabs.py").write_text(MARIMO_TABS)
    with marimo_serving("run", "tabs.py") as url, visiting(browser, url) as first:
        table = TableView(first.locator(".spider-widget")).ready()
        table.play("fh1")
        first.get_by_role("tab", name="Other").click()
        expect(first.get_by_text("Asleep: True")).to_be_visible()
        with visiting(browser, url) as second:
            other = TableView(second.locator(".spider-widget")).ready()
            other.expect_position(Game(CODE).position)
            other.play("deal")
        first.get_by_role("tab", name="Table").click()
        table.ready().play("deal")
        table.expect_position(Game(CODE).position.after("fh1").after("deal"))
        expect(table.root).to_have_css("display", "grid")


def test_the_marimo_notebook_whose_chart_follows_the_table(browser, marimo_serving):
    def said(game):
        chances = players.chances(game)
        return page.get_by_text(f"After move {len(game.moves)}, the chances are {chances:.0%}.")

    path = str(ROOT / "notebooks/chances.py")
    with marimo_serving("run", path) as url, visiting(browser, url) as page:
        table, game = TableView(page.locator(".spider-widget")), Game(CODE)
        for move in ("fh1", "deal"):
            table.ready().play(move)
            game.play(move)
            expect(said(game)).to_be_visible()
        page.get_by_label("Deal", exact=True).select_option("D2222-4")
        expect(said(Game("D2222-4"))).to_be_visible()
        table.expect_position(Game("D2222-4").position)
