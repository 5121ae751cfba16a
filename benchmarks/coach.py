"""How simple the coach's plans are, what that costs, and how many marks name their fault.

python -m benchmarks.coach [plans | marks]
"""

import argparse
import math
import statistics
import time
from collections import Counter

from benchmarks.middling import middling_game
from spider_widget import Game, review
from spider_widget.advice.stages import stages_of
from spider_widget.analysis.expert.coaching import advise


def sizes(name: str, plans: list[list]) -> str:
    stages = [len(plan) for plan in plans]
    moves = [sum(len(stage.moves) for stage in plan) for plan in plans]
    return (
        f"{name}: median {statistics.median(stages):g} stages and {statistics.median(moves):g} "
        f"moves; {sum(count <= 3 for count in stages) / len(stages):.0%} of {len(stages)} "
        f"have at most three stages, and {sum(count <= 8 for count in moves) / len(moves):.0%} "
        "at most eight moves"
    )


def plans(suits: int, options: argparse.Namespace) -> None:
    """The coach plays. Its cost is the sum of the chances that it gave up for simpler plans."""
    advised, best, costs, wins = [], [], [], 0
    for number in range(options.first, options.first + options.games):
        game, cost = Game.from_pysol(number, suits), 0.0
        while game.node.depth < options.moves and (advice := advise(game.position)).plans:
            plan = advice.plans[0]
            cost += (advice.best or plan).chances - plan.chances
            advised.append(plan.stages)
            best.append((advice.best or plan).stages)
            game.play(plan.moves)
        costs.append(100 * cost)
        wins += game.position.is_won
    margin = 1.96 * statistics.pstdev(costs) / math.sqrt(len(costs))
    print(sizes("advised", advised), sizes("the very best", best), sep="\n")
    print(f"cost: {statistics.mean(costs):.1f} ± {margin:.1f} points a game; won {wins}")


def marks(suits: int, options: argparse.Namespace) -> None:
    found, moves, seconds = [], 0, 0.0
    for number in range(options.first, options.first + options.games):
        game = middling_game(number, suits, min(options.moves, 200))
        began = time.process_time()
        found += review(game, progress=False).marked
        moves, seconds = moves + len(game.moves), seconds + time.process_time() - began
    print(f"{200 * seconds / moves:.1f} s for 200 moves; {len(found)} marks")
    if found:
        print(sizes("better plans", [mark.stages for mark in found]))
        print(sizes("the very best", [stages_of(m.position, m.best or m.better) for m in found]))
        themes = Counter(str(mark.theme) for mark in found if mark.theme)
        print(f"with a theme: {themes.total() / len(found):.0%}, {dict(themes.most_common())}")
    for mark in found if options.texts else ():
        print(mark.label, f"[{mark.theme}]", mark.comment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["plans", "marks"])
    parser.add_argument("--suits", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--moves", type=int, default=1000, help="at most, in a game")
    parser.add_argument("--texts", action="store_true", help="print every mark")
    options = parser.parse_args()
    for part in (plans, marks):
        for suits in options.suits if options.part in (None, part.__name__) else ():
            print(f"{suits} suits, PySolFC deals from {options.first}", flush=True)
            part(suits, options)


if __name__ == "__main__":
    main()
