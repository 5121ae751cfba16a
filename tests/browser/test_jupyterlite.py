"""The wheel in a JupyterLite site. Building needs pip and npm; the browser stays offline."""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import write_notebook
from tests.browser.table import TableView
from tests.browser.test_hosts import SHOW, play, visiting
from tests.site.serving import FileServer

# This kernel is made for the version of Pyodide that the offline page pins.
JUPYTERLITE = ["jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8"]
# Pyodide's npm package lists these, but does not hold them.
LISTED = ["micropip", "ipython", "jedi", "platformdirs", "typing-extensions"]
UNLISTED = ["anywidget", "comm", "ipywidgets", "jupyterlab-widgets", "psygnal"]

ANSWERS = {
    "solve(game).verdict": "gave won",
    "len(review(game).decisions)": "gave 1",
    "len(players.candidates(game, 3))": "gave 3",
    "luck(game).deals.count": "gave 1",
    "review(game).to_frame()": "raised UnavailableError .* %pip install pandas",
    "review(game).plot()": "raised UnavailableError .* %pip install matplotlib",
    "analyze([game])": "raised UnavailableError .* joblib, which this kernel in the browser lacks",
    "players.compare({'hint': players.hint}, [game])": "raised UnavailableError .* cloudpickle",
}
CALLING = f"""
from spider_widget import *
game = Game("A7K3Q-2")
game.deal()
for call in {list(ANSWERS)}:
    try:
        print(call, "gave", eval(call))
    except Exception as error:
        print(call, "raised", type(error).__name__, error)
game.save("game.txt")
print("loaded", Game.load("game.txt").code)
"""


def build(folder, files):
    def run(*command):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    def download(names, place):
        wanted = ["--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"]
        run(python, "-m", "pip", "download", *wanted, f"--dest={place}", *names)

    python, runtime = folder / "venv/bin/python", folder / "lite/static/pyodide"
    run(sys.executable, "-m", "venv", "venv")
    run(python, "-m", "pip", "install", "--no-compile", *JUPYTERLITE, "anywidget", "jupyter-server")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-wlite/pypi", Path(__file__).parents[2])
    download(UNLISTED, "lite/pypi")

    lock = json.loads(files["pyodide-lock.json"])
    lock["packages"] = with_dependencies(lock["packages"], LISTED)
    download([f"{name}=={entry['version']}" for name, entry in lock["packages"].items()], runtime)
    for name, entry in lock["packages"].items():
        (wheel,) = runtime.glob(f"{name.replace('-', '_')}-*.whl")
        entry.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    for name, content in (files | {"pyodide-lock.json": json.dumps(lock).encode()}).items():
        (runtime / name).write_bytes(content)

    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": kernel}
    (folder / "lite/jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    (folder / "lite/files").mkdir(exist_ok=True)
    notebook = folder / "lite/files/game.ipynb"
    write_notebook(notebook, "%pip install spider-widget", SHOW, CALLING)
    notebook.write_text(notebook.read_text().replace('"python3"', '"python"'))
    run(python, "-m", "jupyterlite_core", "build", "--lite-dir=lite", f"--output-dir={folder}/site")
    return folder / "site"


def with_dependencies(packages, names):
    found = {}
    for name in (name.replace("_", "-") for name in names):
        found |= {name: packages[name]} | with_dependencies(packages, packages[name]["depends"])
    return found


def check(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        "?.status === 'idle'",
        timeout=240_000,
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    outputs = page.evaluate(
        """Array.from(jupyterapp.shell.currentWidget.content.model.cells).flatMap((cell) =>
            cell.outputs.toJSON().flatMap((output) => output.text ?? output.traceback ?? []))"""
    )
    said = "\n".join(outputs)
    for call, answer in ANSWERS.items():
        assert re.search(f"{re.escape(call)} {answer}", said), said
    assert "loaded A7K3Q-2" in said
    assert page.evaluate("jupyterapp.serviceManager.contents.get('game.txt')")["size"] > 0
    table = TableView(page.locator(".spider-widget")).ready()
    play(table)
    table.press("Coach")
    expect(table.button("Step")).to_be_visible(timeout=120_000)
    table.choose("Can I still win?")
    expect(table.root).to_contain_text("Yes. The solver wins")
    table.choose("Review game")
    expect(table.root).to_contain_text("Accuracy")
    table.choose("Lessons")
    table.press("Start the course")
    expect(table.button("Back to my game")).to_be_visible(timeout=120_000)
    expect(table.root.locator(".sw-trouble")).to_contain_text("only until this kernel stops")
    table.choose("Dismiss notice")
    expect(table.root.locator(".sw-trouble")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_wheel_installs_plays_and_coaches(browser, real_pyodide, tmp_path):
    server = FileServer(build(tmp_path, real_pyodide))
    try:
        with visiting(browser, f"{server.address}/notebooks/index.html?path=game.ipynb") as page:
            check(page)
    finally:
        server.stop()
