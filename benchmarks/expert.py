"""The expert beside the first-hint player, and how well its chances are calibrated.

python -m benchmarks.expert --games 500

The deals are PySolFC's from number 1 on. No training, tuning or calibration uses them.
"""

import argparse
import time
from statistics import fmean

from spider_widget import Game, Move, Position, players
from spider_widget.analysis.batch.intervals import wilson
from spider_widget.analysis.expert import chances_after

BANDS = (0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.0)
FORECAST_EVERY = 4


class Timed:
    """The expert in one game, with the CPU time of each decision and some of its forecasts."""

    def __init__(self, effort: float) -> None:
        self.effort = effort
        self.seconds: list[float] = []
        self.forecasts: list[float] = []

    def __call__(self, position: Position) -> list[Move]:
        started = time.thread_time()
        moves = players.expert(position, effort=self.effort)
        self.seconds.append(time.thread_time() - started)
        if moves and len(self.seconds) % FORECAST_EVERY == 1 and not position.is_known:
            self.forecasts.append(chances_after(position, moves, effort=self.effort))
        return moves


def rate(results: list[bool]) -> str:
    low, high = wilson(sum(results), len(results))
    return f"{fmean(results):.1%} ({low:.1%} to {high:.1%})"


def print_calibration(games: list[tuple[Timed, players.Outcome]]) -> None:
    """A game counts once in a band, with its first forecast there, so the cases are independent."""
    for low, high in zip((0.0, *BANDS), BANDS, strict=False):
        cases = [
            (inside[0], outcome.won)
            for player, outcome in games
            if (inside := [chance for chance in player.forecasts if low < chance <= high])
        ]
        if cases:
            said, won = zip(*cases, strict=True)
            band = f"{low:.0%} to {high:.0%}"
            print(f"  {band:>12}: {len(cases):4} games, said {fmean(said):.1%}, won {rate([*won])}")


def measure(suits: int, deals: range, effort: float) -> None:
    players.expert(Game.from_pysol(deals[0], suits=suits))  # compiles and loads
    games = []
    for deal in deals:
        player = Timed(effort)
        outcome = players.play(player, deal, suits=suits)
        if outcome.result == "spoiled":
            raise SystemExit(f"deal {deal} was spoiled: {outcome.reason}")
        games.append((player, outcome))
    hinted = [players.play(players.hint, deal, suits=suits).won for deal in deals]
    seconds = [spent for player, _ in games for spent in player.seconds]
    lengths = [len(outcome.moves) for _, outcome in games if outcome.won]
    print(f"{suits} suits, PySolFC deals {deals[0]} to {deals[-1]}, effort {effort}")
    print(f"  expert {rate([outcome.won for _, outcome in games])}, first hint {rate(hinted)}")
    print(f"  a decision: {fmean(seconds) * 1000:.1f} ms on average, {max(seconds):.2f} s at worst")
    if lengths:
        print(f"  a win takes {fmean(lengths):.0f} moves on average")
    print_calibration(games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4], choices=[1, 2, 4])
    parser.add_argument("--effort", type=float, default=1.0)
    options = parser.parse_args()
    for count in options.suits:
        measure(count, range(options.first, options.first + options.games), options.effort)


if __name__ == "__main__":
    main()
