"""The expert beside the first-hint player, and how well its chances are calibrated.

python -m benchmarks.expert --games 500 --played games.jsonl

The deals are PySolFC's from number 1 on. No training, tuning or calibration uses them. A run with
--played can be stopped at any time, and goes on from that file when it is started again. The
file notices other weights, but not other code: after a change to the search, start a new one.
"""

import argparse
from pathlib import Path
from statistics import fmean

from spider_widget import Game, players, solve
from spider_widget.analysis.batch.summaries import mean_interval, wilson
from spider_widget.analysis.expert.network.model import shipped
from training.expert.games import Played, games

BANDS = (0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.0)
FORECAST_EVERY = 4


def rate(results: list[bool]) -> str:
    low, high = wilson(sum(results), len(results))
    return f"{fmean(results):.1%} ({low:.1%} to {high:.1%})"


def mean(results: list[float]) -> str:
    low, high = mean_interval(results)
    return f"{fmean(results):.1%} ± {50 * (high - low):.1f}"


def print_calibration(played: list[Played]) -> None:
    """A game counts once in a band, with its first forecast there, so the cases are independent."""
    for low, high in zip((0.0, *BANDS), BANDS, strict=False):
        cases = []
        for game in played:
            pairs = list(zip(game.forecasts, game.results(), strict=False))[::FORECAST_EVERY]
            cases += [(*pair, game.won) for pair in pairs if low < pair[0] <= high][:1]
        if cases:
            said, steadied, won = map(list, zip(*cases, strict=True))
            band = f"{low:.0%} to {high:.0%}"
            print(
                f"  {band:>12}: {len(cases):4} games, said {fmean(said):.1%}, won {rate(won)}, "
                f"less luck {mean(steadied)}"
            )


def measure(suits: int, deals: range, effort: float, file: Path | None) -> None:
    played = games(shipped(), suits, effort, deals, file)
    hinted = [players.play(players.hint, deal, suits=suits).won for deal in deals]
    seconds = [spent for game in played for spent in game.seconds]
    lengths = [len(" ".join(game.plans).split()) for game in played if game.won]
    print(f"{suits} suits, PySolFC deals {deals[0]} to {deals[-1]}, effort {effort}")
    print(f"  expert {rate([game.won for game in played])}, first hint {rate(hinted)}")
    print(f"  a decision: {fmean(seconds) * 1000:.1f} ms on average, {max(seconds):.2f} s at worst")
    if lengths:
        print(f"  a win takes {fmean(lengths):.0f} moves on average")
    print(f"  with the luck taken out: {mean([game.results()[0] for game in played])}")
    print_calibration(played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4], choices=[1, 2, 4])
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--played", type=Path, metavar="FILE", help="keeps the games")
    options = parser.parse_args()
    players.expert(Game("A7K3Q-1"), effort=options.effort)  # compiles and loads
    solve("A7K3Q-1")
    deals = range(options.first, options.first + options.games)
    for count in options.suits:
        measure(count, deals, options.effort, options.played)


if __name__ == "__main__":
    main()
