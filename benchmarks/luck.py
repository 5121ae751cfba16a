"""How often `luck` finds fair and crooked cards unusual, and how long it takes.

python -m benchmarks.luck

The expert plays at its least effort. Each game is judged once, and the rates are over sets of
different games drawn from those. Sets overlap, so a second figure counts sets that do not.
"""

import argparse
import math
import random
import statistics
import time
from functools import cache, partial

from benchmarks import rigging
from spider_widget import Game, luck
from spider_widget.analysis.luck import (
    FAIR,
    Average,
    is_unusual,
    ordinary_range,
    standard_error,
)

SETS = 2000
TIMED = 40  # games
POWER = 0.8
SUITS = (1, 2, 4)

Judged = list[dict[str, list[float]]]  # each game's percentiles, by kind


@cache
def fair(number: int) -> Game:
    return rigging.played_on(rigging.fair, number, SUITS[number % 3])


@cache
def undone(number: int) -> Game:
    return rigging.played_with_undo(number, 2)


def percentiles(game: Game) -> dict[str, list[float]]:
    events = luck(game, progress=False).to_frame()
    return {
        kind: events["percentile"][events["kind"] == kind].tolist() for kind in ("deal", "turn")
    }


def averages(judged: Judged) -> list[Average]:
    return [Average.of([each for game in judged for each in game[kind]]) for kind in judged[0]]


def is_accused(judged: Judged) -> bool:
    return any(map(is_unusual, averages(judged)))


def rate(judged: Judged, size: int) -> str:
    if 2 * size > len(judged):
        return ""
    lots = random.Random(size)
    drawn = statistics.fmean(is_accused(lots.sample(judged, size)) for _ in range(SETS))
    starts = range(0, len(judged) - size + 1, size)
    return f"{drawn:.1%} ({sum(is_accused(judged[at : at + size]) for at in starts)}/{len(starts)})"


def margin(average: Average) -> float:
    return 1.96 * standard_error(average) if average.count else math.nan


def games_needed(judged: Judged) -> str:
    """To find the clearer bias with that power, at its measured size and the ends of its range."""
    average = min(averages(judged), key=lambda each: each.p)
    bias, error = abs(average.percentile - FAIR), standard_error(average)
    found = ordinary_range(average)[1] - FAIR + statistics.NormalDist().inv_cdf(POWER) * error
    best, fewest, most = (
        f"{len(judged) * (found / size) ** 2:.0f}" if size > 0 else "∞"
        for size in (bias, bias + margin(average), bias - margin(average))
    )
    return f"{best} ({fewest} to {most})"


def print_times(numbers: range) -> None:
    luck(rigging.played_on(rigging.fair, 1, 1), progress=False)  # so that all is compiled
    for suits in SUITS:
        began = time.process_time()
        games = [fair(number) for number in numbers if SUITS[number % 3] == suits]
        played = time.process_time()
        luck(games, progress=False)
        seconds = time.process_time() - played
        print(
            f"{len(games)} games of {suits} suits: {seconds:.1f} s of CPU, "
            f"{seconds / (played - began):.1f} times as long as playing them",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=160, help="for each mild bias")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5, 10, 20, 40, 80])
    parser.add_argument("--first", type=int, default=900_001, help="PySolFC game")
    options = parser.parse_args()
    games = options.games

    def crooked(site: rigging.Site) -> partial[Game]:
        return partial(rigging.played_on, site, suits=2)

    print_times(range(options.first, options.first + 3 * min(games, TIMED)))
    trials = [  # a name, the games, which block of deals, and how many
        ("fair, 1, 2 and 4 suits", fair, 0, 3 * games),
        ("fair, with undo", undone, 3, games // 4),
        ("the same, through text", lambda n: Game.from_text(undone(n).to_text()), 3, games // 4),
        ("the same, final line only", lambda n: rigging.final_line(undone(n)), 3, games // 4),
        ("1 King or Ace in each deal", crooked(rigging.kings_and_aces(1)), 4, games),
        ("4 Kings or Aces in each deal", crooked(rigging.kings_and_aces(4)), 5, games // 4),
        ("1 turned card in 10 useless", crooked(rigging.useless_turns(0.1)), 6, games),
    ]
    heads = ["Cards", "Games", "Deals", "Turns", *(f"{size} games" for size in options.sizes)]
    print("|", " | ".join([*heads, "Games needed"]), "|\n" + "|---" * (len(heads) + 1) + "|")
    for name, play, block, count in trials:
        first = options.first + block * games
        judged = [percentiles(play(number)) for number in range(first, first + max(count, 1))]
        cells = [f"{each.percentile:.1f} ± {margin(each):.1f}" for each in averages(judged)]
        cells += [rate(judged, size) for size in options.sizes]
        cells.append(games_needed(judged) if block > 3 else "")
        print(f"| {name} | {len(judged)} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
