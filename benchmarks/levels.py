"""Whether the levels mean something, and what picking and grading a deal cost.

python -m benchmarks.levels --suits 4 --player expert --picks 150
"""

import argparse
import statistics
import time
from functools import partial

from spider_widget import Game, analyze, players
from spider_widget.engine.provenance import LEVELS


def picks(level: str, suits: int, count: int) -> list[Game]:
    games, seconds = [], []
    for seed in range(count):
        began = time.process_time()
        games.append(Game.pick(level, suits, f"fresh {level} {seed}"))
        seconds.append(time.process_time() - began)
    print(f"{level}: a pick takes {statistics.mean(seconds):.2f} s, at worst {max(seconds):.2f}")
    return games


def grades(suits: int, count: int) -> None:
    """On one core, against solving the same deals alone."""
    run = partial(analyze, range(1, count + 1), None, positions=100_000, suits=suits, jobs=1)
    began = time.process_time()
    run(grade=False)
    solving = time.process_time() - began
    levels = run()["level"].value_counts(normalize=True)
    both = time.process_time() - began - solving
    print(", ".join(f"{levels.get(level, 0):.0%} {level}" for level in LEVELS))
    print(f"analyze takes {1000 * both / count:.0f} ms a deal: {both / solving:.1f}x ungraded")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--suits", type=int, default=4)
    parser.add_argument("--player", nargs="+", choices=("hint", "expert"), default=["expert"])
    parser.add_argument("--picks", type=int, default=150, help="of each level")
    parser.add_argument("--effort", type=float, default=1.0, help="the expert's")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    known = {"hint": players.hint, "expert": partial(players.expert, effort=options.effort)}
    Game.pick("hard", options.suits, 0)  # loads the expert and the solver
    grades(options.suits, 2 * options.picks)
    for level in LEVELS:
        deals = picks(level, options.suits, options.picks)
        chosen = {name: known[name] for name in options.player}
        games = players.compare(chosen, deals, jobs=options.jobs)
        print(players.win_rates(games).round(3).to_string(), flush=True)


if __name__ == "__main__":
    main()
