"""How soon a rollout separates the expert's best two plans, in four-suit games.

python -m benchmarks.rollout

The baseline is by hand: the expert at a tenth of its effort, counting plain wins.
"""

import argparse
import statistics
import time

from spider_widget import Game, Move, Position, players

FIRST_GAME = 900_001
PRECISION = 0.02
HAND_EFFORT = 0.1


def position_in(deal: int, plans: int) -> Position:
    game = Game.from_pysol(deal, 4)
    for _ in range(plans):
        game.play(players.expert(game, effort=HAND_EFFORT))
    return game.position.masked()


def wins_by_hand(cards: Position, moves: list[Move]) -> bool:
    for move in moves:
        cards = cards.after(move)
    return players.play(lambda seen: players.expert(seen, effort=HAND_EFFORT), cards).won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=8, help="after 0, 4 … 28 decisions")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--by-hand", type=int, default=4, help="pairs for each position")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    players.rollout(Game("A7K3Q-1"), ["deal"], 2, progress=False)  # compiles and loads
    print("| Deal | Decision | Chances | Rates | Difference | Time | CPU time | To ±2 points |")
    print("|---|---|---|---|---|---|---|---|")
    needed, gaps, by_hand, misses, covered = [], [], 0.0, [], 0
    for number in range(options.positions):
        position = position_in(FIRST_GAME + number, decisions := 4 * (number % 8))
        plans = players.candidates(position, 2)
        if len(plans) < 2:
            continue
        began, used = time.perf_counter(), time.process_time()
        table = players.rollout(position, plans, options.games, jobs=options.jobs, progress=False)
        seconds, reach = time.perf_counter() - began, max(table["most"] - table["least"]) / 2
        used = time.process_time() - used
        for plan, row in zip(plans, table.itertuples(), strict=True):
            misses.append(abs(row.rate - plan.chances))
            covered += row.low <= plan.chances <= row.high
        needed.append(used * (reach / PRECISION) ** 2)
        print(
            f"| {FIRST_GAME + number} | {decisions + 1} "
            f"| {plans[0].chances:.1%}, {plans[1].chances:.1%} "
            f"| {table['rate'][0]:.1%}, {table['rate'][1]:.1%} "
            f"| {-100 * min(table['difference']):.1f} ± {100 * reach:.1f} "
            f"| {seconds:.1f} s | {used:.1f} s | {needed[-1]:.1f} s |",
            flush=True,
        )
        began = time.process_time()
        for cards in map(position.sample, range(options.by_hand)):
            gaps.append(wins_by_hand(cards, plans[0].moves) - wins_by_hand(cards, plans[1].moves))
        by_hand += time.process_time() - began
    print(
        f"Rate and chances differ by {100 * statistics.mean(misses):.1f} points on average, "
        f"and {covered} of {len(misses)} intervals hold the chances"
    )
    ours = statistics.mean(needed)
    print(f"To ±2 points, in CPU time: {ours:.1f} s on average, {max(needed):.1f} s at worst")
    if len(gaps) > 1:
        baseline = by_hand / len(gaps) * (1.96 * statistics.stdev(gaps) / PRECISION) ** 2
        print(f"By hand: {baseline:.0f} s, {baseline / ours:.0f}x, from {len(gaps)} pairs")


if __name__ == "__main__":
    main()
