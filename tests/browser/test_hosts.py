"""The widget in Notebook 7, Voilà, marimo and an exported page, and on Colab's old packages."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spider_widget import Game
from tests.browser.lab import WIDE, write_notebook
from tests.browser.servers import free_port, jupyter_options, serve
from tests.browser.table import TableView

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


def test_ipywidgets_7_in_the_classic_notebook(browser, tmp_path, monkeypatch):
    assert OLD_PYTHON, "python run.py test makes the environment for this"
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    versions = "import ipywidgets, traitlets; print(ipywidgets.__version__, traitlets.__version__)"
    write_notebook(tmp_path / "game.ipynb", f"{versions}\n{SHOW}", "'another cell'")
    port = free_port()
    arguments = ["notebook", *jupyter_options(port)[:4], "--NotebookApp.token="]
    with (
        serve(arguments, tmp_path, port, "/api", OLD_PYTHON) as address,
        visiting(browser, f"{address}/notebooks/game.ipynb") as page,
    ):
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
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
def marimo(browser, tmp_path, monkeypatch):
    (tmp_path / "game.py").write_text(MARIMO_NOTEBOOK)
    (tmp_path / ".marimo.toml").write_text(MARIMO_SETTINGS)
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    port = free_port()
    arguments = ["marimo", "edit", "game.py", "--headless", "--no-token", "--skip-update-check"]
    with (
        serve([*arguments, "--host=127.0.0.1", f"--port={port}"], tmp_path, port, "/health") as url,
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
