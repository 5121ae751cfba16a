"""Each benchmark runs at a tiny size, and reports on what it was given."""

import re
import shlex
import sys

import pytest

from spider_widget import solve
from spider_widget.analysis.compiled.loading import cache_root
from tests.training.commands import run_module


def benchmark(command, *more):
    return run_module(*f"benchmarks.{command}".split(), *more)


def test_engine():
    printed = benchmark("engine --games 1 --moves 100 200 --floods 1")
    assert printed.count("moves/s") == 3
    assert re.findall(r"loading (\d+) moves", printed) == ["100", "200"]
    assert "slowest refusal" in printed
    assert len(re.findall(r"first hints, \d suits: \{'\w+': 1\}", printed)) == 3


def test_puzzles():
    printed = benchmark("puzzles --seeds 1 --themes turn --difficulties easy")
    assert printed.startswith("3 puzzles") and "puzzle('turn', 'easy', 0, " in printed


def test_solver_beside_a_peer_whose_line_does_not_win():
    peer = shlex.join([sys.executable, "-c", "print('won deal')"])
    printed = benchmark("solver --suits 1 --last 2 --seconds 60 --peer", peer)
    assert "solve: won 2 of 2" in printed and "outside solver: won 0 of 2" in printed


def test_solver_on_careless_games():
    printed = benchmark("solver_careless --games 1 --seconds 0.05")
    assert re.findall(r"(\w+): settled [\d.]+% of 3", printed) == ["baseline", "solve"]


def test_solver_startup():
    solve("00000-1")  # the cache is full, so the benchmark has nothing to compile
    printed = benchmark("solver_startup --cache", cache_root())
    assert [line.split()[0] for line in printed.splitlines()] == ["baseline,", "first", "first"]


def test_expert_resumes_from_its_games(tmp_path):
    played = tmp_path / "games.jsonl"
    benchmark("expert --games 1 --suits 1 --effort 0.05 --played", played)
    first = played.read_text()
    printed = benchmark("expert --games 2 --suits 1 --effort 0.05 --played", played)
    assert played.read_text().startswith(first) and len(played.read_text().splitlines()) == 2
    assert "1 suits, PySolFC deals 1 to 2" in printed
    assert re.search(r"expert (0|50|100)\.0% .* first hint (0|50|100)\.0%", printed)
    assert "with the luck taken out" in printed and "games, said" in printed


def test_coach():
    printed = benchmark("coach --games 1 --suits 2 --moves 10")
    assert re.search(r"advised: median \d.* stages.*\n.*\ncost: [\d.]+ ± ", printed)
    assert re.search(r"s for 200 moves; \d+ marks", printed)


def test_consistency():
    printed = benchmark("consistency --moves 1 --kinds 52 --effort 0.01")
    assert re.search(r"said [\d.]+%, mean [\d.]+%\n[01] of 1 within 5 points", printed)


def test_luck():
    printed = benchmark("luck --games 1 --sizes 1")
    assert re.search(r"\| fair, 1, 2 and 4 suits \| 3 \|.* ± .*% \(\d/3\)", printed)
    assert re.search(r"\| 4 Kings or Aces .* \| \d+ \(\d+ to ", printed)
    assert printed.count(" ± ") == 14 and printed.count("as long as playing") == 3


def test_rollout():
    printed = benchmark("rollout --positions 1 --games 10 --by-hand 0")
    assert re.search(r"\| 900001 \| 1 \| .* ± ", printed) and "To ±2 points" in printed


def test_review():
    printed = benchmark("review --games 1 --suits 2 --playouts 2 --effort 0.02")
    assert re.findall(r"\| 2 \| (\w+) \| \d+ \| \d+ / \d+ / \d+ ", printed) == ["expert", "hint"]
    assert "Planted deals, 2 suits" in printed and "In 2 paired playouts" in printed


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("speedup --deals 2 --jobs 1", ["analyze: 2 deals", "compare: 2 deals"]),
        ("memory --deals 1", ["analyze, 10 deals: caller", "compare: ten times the deals"]),
    ],
)
def test_batch(arguments, expected):
    printed = benchmark(f"batch {arguments}")
    assert all(part in printed for part in expected), printed


def test_levels():
    printed = benchmark("levels --suits 1 --player hint --picks 2 --jobs 1")
    assert printed.count("a pick takes") == 3 and "x ungraded" in printed


def test_maxims(tmp_path):
    chart = tmp_path / "chart.png"
    printed = benchmark("maxims --suits 2 --deals 2 --maxims 7 --jobs 1 --chart", chart)
    assert printed.count(" against ") == 3 and chart.stat().st_size > 5000


def test_storage(tmp_path):
    printed = benchmark("storage --moves 20 --games 12 --rounds 2 --folder", tmp_path)
    assert printed.count("storing move 20 against move 5") == 2
    assert printed.count("with 12 games against 10") == 4
    assert "200 moves against 2" in printed
