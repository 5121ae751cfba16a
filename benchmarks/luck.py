"""How often `luck` finds fair and crooked cards unusual, and how long it takes.

python -m benchmarks.luck

The expert plays at its least effort. Each game is judged once, and the rates are over sets of
different games drawn from those. Sets overlap, so a second figure counts sets that do not.
"""

import argparse
import random
import statistics
import time
from functools import cache, partial

from benchmarks import rigging
from spider_widget import Game, luck
from spider_widget.analysis.luck.averages import Average, is_unusual

SETS = 2000
TIMED = 40  # games


def percentiles(game: Game) -> dict[str, list[float]]:
    events = luck(game, progress=False).to_frame()
    return {
        kind: events["percentile"][events["kind"] == kind].tolist() for kind in ("deal", "turn")
    }


def averages(judged: list[dict[str, list[float]]]) -> list[Average]:
    return [Average.of([each for game in judged for each in game[kind]]) for kind in judged[0]]


def is_accused(judged: list[dict[str, list[float]]]) -> bool:
    return any(map(is_unusual, averages(judged)))


def rate(judged: list[dict[str, list[float]]], size: int) -> str:
    if 2 * size > len(judged):
        return ""
    lots = random.Random(size)
    drawn = statistics.fmean(is_accused(lots.sample(judged, size)) for _ in range(SETS))
    starts = range(0, len(judged) - size + 1, size)
    return f"{drawn:.1%} ({sum(is_accused(judged[at : at + size]) for at in starts)}/{len(starts)})"


def mean(average: Average) -> str:
    return f"{average.percentile:.1f} ± {1.96 * 100 / (12 * max(average.count, 1)) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=240, help="for each mild bias")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5, 10, 20, 40, 80])
    parser.add_argument("--first", type=int, default=900_001, help="PySolFC game")
    options = parser.parse_args()
    games = options.games

    @cache
    def fair(number: int) -> Game:
        return rigging.played_on(rigging.fair, number, (1, 2, 4)[number % 3])

    def crooked(site: rigging.Site) -> partial[Game]:
        return partial(rigging.played_on, site, suits=2)

    undone = cache(partial(rigging.played_with_undo, suits=2))
    trials = [  # a name, the games, which block of deals, and how many
        ("fair, 1, 2 and 4 suits", fair, 0, 4 * games),
        ("fair, with undo", undone, 4, games // 2),
        ("the same, through text", lambda n: Game.from_text(undone(n).to_text()), 4, games // 2),
        ("the same, final line only", lambda n: rigging.final_line(undone(n)), 4, games // 2),
        ("1 King or Ace in each deal", crooked(rigging.kings_and_aces(1)), 5, games),
        ("4 Kings or Aces in each deal", crooked(rigging.kings_and_aces(4)), 6, games // 5),
        ("1 turned card in 10 useless", crooked(rigging.useless_turns(0.1)), 7, games),
    ]
    print("| Cards | Games | Deals | Turns |", *(f"{size} games |" for size in options.sizes))
    print("|---" * (4 + len(options.sizes)) + "|")
    for name, play, block, count in trials:
        first = options.first + block * games
        judged = [percentiles(play(number)) for number in range(first, first + max(count, 1))]
        cells = *map(mean, averages(judged)), *(rate(judged, size) for size in options.sizes)
        print(f"| {name} | {len(judged)} |", *(f"{cell} |" for cell in cells), flush=True)
    played = [fair(options.first + number) for number in range(min(4 * games, 3 * TIMED))]
    for suits in (1, 2, 4):
        timed = [game for game in played if game.suits == suits]
        began = time.process_time()
        luck(timed, progress=False)
        print(f"{len(timed)} games of {suits} suits: {time.process_time() - began:.1f} s of CPU")


if __name__ == "__main__":
    main()
