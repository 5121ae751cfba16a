"""The wait for a puzzle of each kind, in CPU time.

python -m benchmarks.puzzles
"""

import argparse
import statistics
from functools import partial
from itertools import product

from benchmarks.engine import timed
from spider_widget import lessons

TARGET = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="for each kind")
    parser.add_argument("--themes", nargs="+", default=lessons.THEMES)
    parser.add_argument("--difficulties", nargs="+", default=lessons.DIFFICULTIES)
    options = parser.parse_args()
    kinds = product(options.themes, options.difficulties, range(options.seeds), (1, 2, 4))
    times = {kind: timed(partial(lessons.puzzle, *kind)) for kind in kinds}
    worst = max(times, key=times.__getitem__)
    print(
        f"{len(times)} puzzles: median {statistics.median(times.values()):.2f} s, "
        f"worst {times[worst]:.2f} s, {times[worst] / TARGET:.2f}x the target, for puzzle{worst}"
    )


if __name__ == "__main__":
    main()
