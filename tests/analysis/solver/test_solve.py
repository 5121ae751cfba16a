import _thread
import pickle
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from spider_widget.analysis.solver import last_winnable, solve
from spider_widget.engine.errors import InvalidValueError, NotationError, UnavailableError
from spider_widget.engine.game import Game
from tests.analysis.solver.support import line_of, wins
from tests.drawing.pages import Page
from tests.positions import pad

CODE = "A7K3Q-4"
HARD = "pysol-40806-4"  # far beyond a search of one megabyte


def test_a_code_a_game_and_a_position_get_the_same_line():
    game = Game(CODE)
    assert solve(CODE).moves == solve(game).moves == solve(game.position).moves
    assert game.moves == [] and not game.assisted


@pytest.mark.parametrize("played", ["", "deal"])
def test_the_game_of_a_solution_redoes_the_line_to_its_score(played):
    asked = Game(CODE)
    asked.play(played.split())
    solution = pickle.loads(pickle.dumps(solve(asked)))
    game = solution.game()
    assert (game.position, game.code) == (solution.start, CODE) == (asked.position, CODE)
    assert list(iter(game.redo, None)) == solution.moves
    assert (game.status, game.score) == ("won", solution.score)
    assert solve(game).verdict == "won" and solve(game).moves == []


def test_a_solution_says_what_it_is():
    won, lost, unknown = solve(CODE), solve("pysol-14934"), solve(CODE, positions=1)
    assert repr(won).startswith(f"<Solution: won in {len(won.moves)} moves, score {won.score}; ")
    assert "SpiderWidget(solution.game())" in won._repr_html_()
    assert "proved" in lost._repr_html_() and "seconds" in unknown._repr_html_()
    assert repr(unknown).startswith("<Solution: unknown; 1 position, ")
    assert (unknown.moves, unknown.score, unknown.game().redo()) == ([], None, None)


def test_the_line_that_a_notebook_shows_can_be_pasted_and_wins():
    (shown,) = Page(solve(CODE)._repr_html_()).texts(tag="pre")
    game = Game(CODE)
    game.play(shown)
    assert game.status == "won"
    assert [line.split()[-1] for line in shown.splitlines()[:-1]] == ["deal"] * 5


@pytest.mark.parametrize("limit", [0, 1, 777, 5e4])
def test_a_position_limit_is_spent_and_not_passed(limit):
    solution = solve(HARD, None, positions=limit)
    assert (solution.verdict, solution.positions) == ("unknown", limit)


def test_threads_get_the_same_results_as_one_caller():
    def shorten(code):
        return solve(code, None, positions=30_000, shortest=True)

    codes = [f"0000{digit}-4" for digit in range(4)] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shorten, codes)) == list(map(shorten, codes))


def test_time_runs_out():
    assert solve(HARD, 0).positions == 0
    solution = solve(HARD, 0.05, memory=1)
    assert solution.verdict == "unknown" and solution.seconds >= 0.045


def test_the_memory_limit_holds():
    tracemalloc.start()
    try:
        solve(HARD, None, positions=500_000, memory=2)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 1_000_000 < peak < 2_000_000


def test_stop_keeps_the_best_line_so_far():
    class AfterSomeLooks:
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 40

    solution = solve(CODE, None, shortest=True, stop=AfterSomeLooks())
    assert wins(solution.start, solution.moves)


def test_an_interrupt_stops_the_search_and_spoils_nothing():
    before = solve(CODE)
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        solve(HARD, 60, memory=1)
    assert solve(CODE) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": 14934}, "Game.from_pysol"),
        ({"game": None}, "a Game, a Position or a deal code"),
        ({"game": Game(CODE).position.masked()}, "position.sample"),
        *(({"seconds": bad}, "seconds is") for bad in (-1, "10", float("nan"), True)),
        *(({"positions": bad}, "positions is") for bad in (-1, 1.5, "9", float("inf"))),
        *(({"memory": bad}, "megabytes") for bad in (0, None, 300_000_000)),
        ({"stop": True}, "threading.Event"),
        ({"on_compile": "yes"}, "function"),
        ({"seconds": None, "shortest": True}, "needs a limit"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InvalidValueError, match=message):
        solve(**{"game": CODE} | arguments)


def test_text_that_is_no_code_is_refused():
    with pytest.raises(NotationError, match="not a deal code"):
        solve("spider")


def test_without_numba_it_says_so(monkeypatch):
    monkeypatch.setattr("spider_widget.environment.is_installed", lambda module: False)
    monkeypatch.setattr("spider_widget.analysis.compiled.loading._loaded", {})
    with pytest.raises(UnavailableError, match="The solver needs numba"):
        solve(CODE)


def test_a_fresh_process_imports_lazily_compiles_nothing_and_agrees():
    script = (
        "import sys; from spider_widget.analysis.solver import solve\n"
        "assert not {'numba', 'numpy'} & set(sys.modules)\n"
        f"print(*solve({CODE!r}, on_compile=sys.exit).moves)\n"
        "from spider_widget.analysis.compiled import detours\n"
        "from spider_widget.analysis.solver import passes\n"
        "for kernel in passes.advance_beam, passes.advance_tree, detours.shorten_in_place:\n"
        "    assert kernel.stats.cache_hits and not kernel.stats.cache_misses\n"
    )
    reply = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (reply.returncode, reply.stderr) == (0, "")
    assert reply.stdout.split() == list(map(str, solve(CODE).moves))


def thrown_away():
    """Two harmless moves, a set that leaves too few cards to deal on, and one move more."""
    start = pad(1, a="KS..2S", b="AS", c="KS..JS", gaps="defghij", stock=["TS..AS"], done="S" * 6)
    game = Game(start)
    game.play("cd1 de1 ba1 ef1")
    return game


def test_last_winnable_finds_the_move_that_lost():
    game = thrown_away()
    line = line_of(game.start, game.moves)
    index, solution = last_winnable(game, seconds=20)
    assert index == last_winnable(line, seconds=20).index == 2
    assert solution.start == line[2] and wins(line[2], solution.moves)
    assert solution.game().moves == game.moves[:2]


def test_last_winnable_looks_no_further_than_the_present_position():
    game = thrown_away()
    game.go_to(game.node.parent.parent.parent)
    assert last_winnable(game, seconds=20).index == 1


def test_last_winnable_takes_its_seconds_by_position_too():
    assert last_winnable(thrown_away(), 10).index == 2
    assert last_winnable(thrown_away(), 0) is None


def test_last_winnable_may_find_none():
    stop = threading.Event()
    stop.set()
    assert last_winnable(Game.from_pysol(14934), seconds=20) is None
    assert last_winnable(Game(HARD), seconds=0.05) is None
    assert last_winnable(Game(CODE), seconds=20, stop=stop) is None
    assert last_winnable([], seconds=20) is None


@pytest.mark.parametrize("bad", [CODE, 5, [CODE], Game(CODE).position, [Game(CODE).start.masked()]])
def test_last_winnable_refuses_other_things(bad):
    with pytest.raises(InvalidValueError):
        last_winnable(bad, seconds=1)


def test_solving_a_code_does_not_wait_for_a_busy_table():
    with ThreadPoolExecutor(1) as pool, Game("A7K3Q-1").lock:
        assert pool.submit(solve, "A7K3Q-1").result(120).verdict == "won"
