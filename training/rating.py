"""Fit the rating: how the size of a player's errors foretells how often that player wins."""

import argparse
import csv
import math
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, quantiles

from spider_widget.analysis.review import grades
from spider_widget.analysis.review.grades import Errors, Scale
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.widget.features.past_games import EXPERT_RATES
from training import ladder
from training.ladder import Standing

FILE = Path(grades.__file__).with_name(grades.SCALES_FILE)
FIRST_DEAL = 700_001


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=300, help="for each player's win rate")
    parser.add_argument("--judged", type=int, help="how many of them are reviewed")
    parser.add_argument("--resume", type=Path, help="a file that keeps the games played so far")


def run(options: argparse.Namespace) -> None:
    deals, rows = range(FIRST_DEAL, FIRST_DEAL + options.games), []
    for suits, expert in zip(SUIT_COUNTS, EXPERT_RATES, strict=True):
        judged = options.judged or ladder.JUDGED[suits]
        games = ladder.games(ladder.FITTED, suits, deals, judged, options.resume)
        scale = fit(ladder.standings(games), expert)
        rows.append([suits, *(f"{value:.4g}" for value in scale)])
    with options.output.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([["suits", *Scale._fields], *rows])


def fit(players: Sequence[Standing], expert: float) -> Scale:
    """The curve that misses the win rates least. By how much it misses them is its doubt."""
    sizes = [player.size for player in players]
    # The noise matters most for the weaker players, who have more of it.
    *_, noise = quantiles((_noise(player.errors) for player in players), n=4)
    random_size = next(player.size for player in players if player.name == "random")
    # Each curve is named by the size that halves the odds, so that one range suits every power.
    curves = (
        Scale(
            expert, math.log(2) / (halving / 500) ** (power / 10), power / 10, noise, 0, random_size
        )
        for halving, power in product(range(5, 150), range(10, 31))
    )

    def miss(curve: Scale) -> float:
        pairs = zip(sizes, players, strict=True)
        return math.sqrt(fmean((curve.rate(size) - player.rate) ** 2 for size, player in pairs))

    best = min(curves, key=miss)
    return best._replace(doubt=miss(best))


def _noise(games: Sequence[Errors]) -> float:
    """For one decision, from how much the size changes as each game is left out."""
    sizes = [Errors.total([*games[:at], *games[at + 1 :]]).size for at in range(len(games))]
    mean = fmean(sizes)
    variance = (len(games) - 1) * fmean((size - mean) ** 2 for size in sizes)
    return math.sqrt(variance * Errors.total(games).decisions)
