"""The package works with the lowest version of each dependency that pyproject.toml allows."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
SCRIPT = """
from spider_widget import *

table = SpiderWidget("A7K3Q-2")
table.game.play("fh1 deal")
assert table.move_count == 2
assert list(analyze(["A7K3Q-1", "B0000-2"], progress=True)["verdict"]) == ["won", "won"]
games = players.compare([players.hint, players.expert], ["A7K3Q-1"])
assert players.ranking(games).loc["expert", "wins"] == 1
assert plots.win_rates(games).has_data()
assert "<img" in review(table.game)._repr_html_()
"""


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_playing_solving_and_reviewing(tmp_path, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = [
        f"{each.name}=={bound.version}"
        for each in map(Requirement, project["dependencies"])
        for bound in each.specifier
        if bound.operator == ">=" and (not each.marker or each.marker.evaluate())
    ]
    python = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *pins], check=True)
    monkeypatch.setenv("SPIDER_WIDGET_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("MPLBACKEND", "agg")
    reply = subprocess.run([python, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True)
    assert reply.returncode == 0, reply.stderr
