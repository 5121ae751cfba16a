"""Time the solver on PySolFC games, beside an outside solver if one is given.

python -m benchmarks.solver --suits 4

The outside solver is a command that is started once for each game. It reads the position from
stdin, as `Position.to_text` writes it. It prints "won" and then its moves ("ab3 deal ..."), or
anything else if it has no win. Its line counts only if the engine replays it to a win.

Times are CPU time, and the limits are on CPU time too, so other work on the machine matters little.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import psutil

from spider_widget.analysis.solver import solve
from spider_widget.analysis.solver.solving import DEFAULT_MEMORY
from spider_widget.engine.errors import SpiderError
from spider_widget.engine.game import Game


class Result(NamedTuple):
    verdict: str
    seconds: float
    moves: int


class CpuLimit:
    def __init__(self, seconds: float) -> None:
        self._end = time.process_time() + seconds

    def is_set(self) -> bool:
        return time.process_time() >= self._end


def run_solver(game: Game, seconds: float, memory: float, shortest: bool = False) -> Result:
    began = time.process_time()
    solution = solve(game, None, shortest=shortest, memory=memory, stop=CpuLimit(seconds))
    return Result(solution.verdict, time.process_time() - began, len(solution.moves))


def run_peer(game: Game, command: str) -> Result:
    began = children_seconds()
    text = game.position.to_text()
    reply = subprocess.run(shlex.split(command), input=text, capture_output=True, text=True)
    seconds = children_seconds() - began
    words = reply.stdout.split()
    if words[:1] != ["won"]:
        return Result("unknown", seconds, 0)
    replay = Game(game.position)
    try:
        replay.play(words[1:])
    except SpiderError as error:
        print(f"{game.code}: the outside solver's line is refused: {error}")
    return Result("won" if replay.status == "won" else "unknown", seconds, len(replay.moves))


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def peak_bytes() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024)


def won(results: dict[int, Result]) -> dict[int, Result]:
    return {number: result for number, result in results.items() if result.verdict == "won"}


def median_seconds(results: dict[int, Result]) -> float:
    return statistics.median(result.seconds for result in results.values())


def report(name: str, results: dict[int, Result]) -> None:
    wins = won(results)
    times = sorted(result.seconds for result in results.values())
    within = [sum(win.seconds <= limit for win in wins.values()) for limit in (0.1, 1, 10)]
    moves = statistics.median(win.moves for win in wins.values()) if wins else "no"
    print(
        f"{name}: won {len(wins)} of {len(results)}; within 0.1, 1 and 10 s: {within}; "
        f"median {1000 * median_seconds(results):.1f} ms, mean {1000 * statistics.mean(times):.1f} "
        f"ms, longest {times[-1]:.2f} s; median {moves} moves",
        flush=True,
    )


def list_leftovers(results: dict[int, Result]) -> list[int]:
    left = {number: result.verdict for number, result in results.items() if result.verdict != "won"}
    print(f"not won: {left}", flush=True)
    return [number for number, verdict in left.items() if verdict == "unknown"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--suits", type=int, default=4)
    add("--first", type=int, default=1)
    add("--last", type=int, default=1000)
    add("--seconds", type=float, default=10)
    add("--memory", type=float, default=DEFAULT_MEMORY, help="in megabytes")
    add("--leftovers", type=float, help="then give unsettled games so many seconds each")
    add("--peer", help="the command of an outside solver")
    add("--shortest", type=float, help="seconds for shortest=True, on the games that the peer wins")
    options = parser.parse_args()

    def game(number: int) -> Game:
        return Game.from_pysol(number, options.suits)

    def run(number: int, seconds: float, shortest: bool = False) -> Result:
        return run_solver(game(number), seconds, options.memory, shortest)

    solve(Game("00000-1"))  # compiling and loading are not timed
    ours, theirs = {}, {}
    for number in range(options.first, options.last + 1):
        ours[number] = run(number, options.seconds)
        if ours[number].verdict != "won" or number % 2000 == 0:
            print(number, ours[number], flush=True)
        if options.peer:
            theirs[number] = run_peer(game(number), options.peer)
    report("solve", ours)
    for number in list_leftovers(ours) if options.leftovers else []:
        print(number, run(number, options.leftovers), flush=True)
    if options.peer:
        report("outside solver", theirs)
        print(f"ratio of median times: {median_seconds(theirs) / median_seconds(ours):.0f}")
    if options.shortest:
        numbers = won(theirs or ours)
        shortest = {number: run(number, options.shortest, shortest=True) for number in numbers}
        report("shortest=True", shortest)
        if options.peer:
            fewer = sum(win.moves < theirs[number].moves for number, win in won(shortest).items())
            print(f"shorter than the outside solver's line in {fewer} of {len(numbers)}")
    print(f"peak memory: {peak_bytes() / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
