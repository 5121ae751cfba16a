"""What a kernel in a browser is told when it lacks something."""

import subprocess
import sys

import pytest

from spider_widget import Game, analyze, environment
from spider_widget.engine.errors import UnavailableError


@pytest.fixture
def bare_pyodide(monkeypatch):
    monkeypatch.setattr(environment, "IN_BROWSER", True)
    monkeypatch.setattr(environment, "IN_PYODIDE", True)
    monkeypatch.setattr(environment, "is_installed", lambda _: False)


@pytest.mark.parametrize("module", ["pandas", "numpy", "matplotlib.pyplot"])
def test_what_pyodide_offers_is_to_be_installed_in_a_cell(bare_pyodide, module):
    with pytest.raises(UnavailableError, match=f"%pip install {module.split('.')[0]}$"):
        environment.require(module, "A chart")


def test_pandas_is_not_advised_where_it_would_not_be_enough(bare_pyodide):
    with pytest.raises(UnavailableError, match="Use Jupyter on a computer"):
        analyze([Game("A7K3Q-1")])


def test_a_kernel_other_than_pyodide_plays_and_says_why_it_cannot_search():
    script = """if True:
        import sys
        sys.modules["numba"] = None
        from spider_widget import environment
        environment.IN_BROWSER = True
        from spider_widget import Game, UnavailableError, players, solve
        from spider_widget.widget.connection import Connection

        game = Game("A7K3Q-1")
        connection = Connection(game)
        game.deal()
        assert connection.state["moves"] == 1 and "Coach" not in str(connection.state)
        job = lambda _: connection.table.run(print, print)
        for call in (solve, players.expert, job):
            try:
                call(game)
            except UnavailableError as error:
                print(error)
        assert not connection.table.jobs
    """
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.stderr, run.stdout.splitlines()) == ("", [environment.NEEDS_PYODIDE] * 3)
