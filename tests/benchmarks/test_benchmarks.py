"""Every benchmark runs at a tiny size, and those that count wins count them truly."""

import re
import shlex
import sys

import pytest

from spider_widget import players, solve
from spider_widget.analysis.compiled.loading import cache_root
from tests.training.commands import ROOT, run_module

pytestmark = pytest.mark.slow

TINY = [
    "batch memory --deals 1",
    "batch speedup --deals 2 --jobs 1",
    "browser_search --positions 1 --seconds 0.1",
    "coach --games 1 --suits 2 --moves 10",
    "consistency --moves 1 --kinds 52 --effort 0.01",
    "engine --games 1 --moves 100 200 --floods 1",
    "layout --positions 1",
    "levels --suits 1 --player hint --picks 2 --jobs 1",
    "luck --games 1 --sizes 1",
    "maxims --suits 2 --deals 2 --maxims 7 --jobs 1 --chart {folder}/chart.png",
    "puzzles --seeds 1 --themes turn --difficulties easy",
    "review --games 1 --suits 2 --playouts 2 --effort 0.02",
    "rollout --positions 1 --games 10 --by-hand 0",
    "site --visits 1 --actions 2",
    "solver_careless --games 1 --seconds 0.05",
    "solver_startup --cache {cache}",
    "storage --moves 20 --games 12 --rounds 2 --folder {folder}",
    "table --rounds 2 --frames 5",
]
# Below, and in tests/training/test_rating.py.
WITH_TESTS_OF_THEIR_OWN = {"expert", "rating", "solver"}


def benchmark(command, *more):
    return run_module(*f"benchmarks.{command}".split(), *more)


def test_no_benchmark_is_left_out():
    modules = ROOT.glob("benchmarks/*.py")
    programs = {path.stem for path in modules if "__main__" in path.read_text(encoding="utf-8")}
    assert programs == {command.split()[0] for command in TINY} | WITH_TESTS_OF_THEIR_OWN


@pytest.mark.parametrize("command", TINY, ids=lambda command: command.partition(" --")[0])
def test_it_runs_and_prints_figures(command, tmp_path):
    solve("00000-1")  # with the cache full, solver_startup has nothing to compile
    places = {"folder": tmp_path, "cache": cache_root()}
    name, *words = (word.format(**places) for word in command.split())
    assert re.search(r"\d", benchmark(name, *words))


def test_a_peers_win_counts_only_if_its_line_wins():
    peer = shlex.join([sys.executable, "-c", "print('won deal')"])
    printed = benchmark("solver --suits 1 --last 2 --seconds 60 --peer", peer)
    assert "solve: won 2 of 2" in printed and "outside solver: won 0 of 2" in printed


def test_the_experts_benchmark_resumes_and_gives_the_rates_that_the_referee_finds(tmp_path):
    played = tmp_path / "games.jsonl"
    benchmark("expert --games 1 --suits 1 --effort 0.05 --played", played)
    first = played.read_text()
    printed = benchmark("expert --games 4 --suits 1 --effort 0.05 --played", played)
    assert played.read_text().startswith(first) and len(played.read_text().splitlines()) == 4

    def expert(position):
        return players.expert(position, effort=0.05)

    for name, player in {"expert": expert, "first hint": players.hint}.items():
        wins = sum(players.play(player, number, suits=1).won for number in range(1, 5))
        assert f"{name} {wins / 4:.1%}" in printed
