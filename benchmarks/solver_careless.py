"""How often the solver settles the positions of carelessly played games.

python -m benchmarks.solver_careless

The limit is on CPU time. The baseline, in the same run, is the search that fresh deals get.
"""

import argparse
from collections import Counter
from unittest.mock import patch

from benchmarks.solver import Result, run_solver
from spider_widget import Game, solve
from spider_widget.analysis.solver.solving import DEFAULT_MEMORY, KERNELS
from training.careless import careless_positions


def report(name: str, results: list[tuple[int, Result]]) -> None:
    verdicts = Counter(str(result.verdict) for _, result in results)
    unknown = Counter(deals for deals, result in results if result.verdict == "unknown")
    print(
        f"{name}: settled {1 - verdicts['unknown'] / len(results):.1%} of {len(results)}, "
        f"{dict(verdicts)}; unknown by deals left: {dict(sorted(unknown.items()))}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument(
        "--games", type=int, default=60, help="each gives a position for each of --deals"
    )
    parser.add_argument("--deals", type=int, nargs="+", default=[3, 2, 1], help="that are left")
    parser.add_argument("--suits", type=int, default=4, choices=[1, 2, 4])
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    solve("00000-1")
    baseline, measured = [], []
    for number in range(options.first, options.first + options.games):
        for position in careless_positions(number, options.suits, options.deals):
            arguments = Game(position), options.seconds, DEFAULT_MEMORY
            measured.append((len(position.stock), run_solver(*arguments)))
            with patch(f"{KERNELS}._CRAMPED_DEALS", -1):
                baseline.append((len(position.stock), run_solver(*arguments)))
    report("baseline", baseline)
    report("solve", measured)


if __name__ == "__main__":
    main()
