"""How near a rating from a few games comes to the win rate, for players that it was not fitted on.

python -m benchmarks.rating
"""

import argparse
import math
import random
from pathlib import Path
from statistics import fmean

from spider_widget.analysis.review.grades import Errors, Rating, accuracy_of, rating_of
from training import ladder

FIRST_DEAL = 800_001
_NEAR = 0.1
_ROUNDING = 0.005  # of a rate, as it is shown


def ratings_of(player: ladder.Standing, suits: int, games: int) -> list[Rating]:
    """Each from another choice among the player's reviewed games."""
    chance, count = random.Random(0), min(games, len(player.errors))
    return [rating_of(Errors.total(chance.sample(player.errors, count)), suits) for _ in range(500)]


def by_counting(rate: float, games: int) -> float:
    """How often the share of so many games that are won comes as near."""
    near = (wins for wins in range(games + 1) if abs(wins / games - rate) <= _NEAR)
    return sum(math.comb(games, n) * rate**n * (1 - rate) ** (games - n) for n in near)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--games", type=int, default=300, help="for each player's win rate")
    parser.add_argument("--judged", type=int, help="how many of them are reviewed")
    parser.add_argument("--rated", type=int, default=10, help="games in one rating")
    parser.add_argument("--resume", type=Path, help="a file that keeps the games played so far")
    options = parser.parse_args()
    deals = range(FIRST_DEAL, FIRST_DEAL + options.games)
    for suits in options.suits:
        judged = options.judged or ladder.JUDGED[suits]
        games = ladder.games(ladder.HELD_OUT, suits, deals, judged, options.resume)
        players, results = ladder.standings(games), []
        for player in sorted(players, key=lambda player: player.rate):
            ratings = ratings_of(player, suits, options.rated)
            near = fmean(abs(r.rate - player.rate) <= _NEAR for r in ratings)
            covered = fmean(r.low - _ROUNDING <= player.rate <= r.high + _ROUNDING for r in ratings)
            width = fmean(r.high - r.low for r in ratings)
            results.append((near, by_counting(player.rate, options.rated), covered, width))
            accuracy = fmean(accuracy_of(errors, suits) for errors in player.errors)
            print(
                f"  {player.name:17} wins {player.rate:4.0%}, rated "
                f"{fmean(r.rate for r in ratings):4.0%}, near {near:4.0%}, "
                f"covered {covered:4.0%}, accuracy {accuracy:4.0%}"
            )
        near, counted, covered, width = map(fmean, zip(*results, strict=True))
        print(
            f"{suits} suits: within 10 points {near:.0%} (by counting wins {counted:.0%}); "
            f"the interval covers {covered:.0%}, and is {100 * width:.0f} points wide"
        )


if __name__ == "__main__":
    main()
