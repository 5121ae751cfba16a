"""Measure the review: its speed, whom it marks, and whether its marks cost real games.

python -m benchmarks.review

Times are CPU time. The baseline is the expert deciding once in each position of the same games.
"""

import argparse
import math
import statistics
import time
from collections import Counter

from spider_widget import Game, players, review, solve
from spider_widget.analysis.expert import expert
from spider_widget.analysis.expert.network.model import shipped
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade
from spider_widget.engine.progress import turns_card
from training.expert.games import result_after

FIRST_GAME = 900_001


def survey(name: str, games: list[Game]) -> list[Decision]:
    """Print a row about the games' reviews, and return the marked decisions."""
    seconds, decisions = [], []
    for game in games:
        began = time.process_time()
        decisions += review(game, progress=False).decisions
        seconds.append(time.process_time() - began)
    sampled = decisions[::10]
    began = time.process_time()
    for decision in sampled:
        expert(decision.position)
    baseline = (time.process_time() - began) / len(sampled) * len(decisions)
    counts = Counter(decision.grade for decision in decisions)
    marks = " / ".join(str(counts[grade]) for grade in Grade if grade != Grade.GOOD)
    slowest, longest = max(zip(seconds, (len(game.moves) for game in games), strict=True))
    print(
        f"| {games[0].suits} | {name} | {len(decisions):,} | {marks} "
        f"| {200 * sum(seconds) / len(decisions):.1f} s | {sum(seconds) / baseline:.1f}× "
        f"| {slowest:.1f} s ({longest} moves) |",
        flush=True,
    )
    return [decision for decision in decisions if decision.grade != Grade.GOOD]


def planted(games: list[Game]) -> Counter[Grade]:
    """The grades for dealing where two or more cards could be turned, once for each row."""
    grades = Counter[Grade]()
    for game in games:
        spoiled = set()
        for node in game.node.path():
            position, moves = node.position, node.position.legal_moves()
            turns = {m.source for m in moves if not m.is_deal and turns_card(position, m)}
            if position.can_deal and len(turns) >= 2 and len(position.stock) not in spoiled:
                spoiled.add(len(position.stock))
                blunder = Game(position)
                blunder.deal()
                grades[review(blunder, progress=False).decisions[0].grade] += 1
    return grades


def play_out(marked: list[Decision], pairs: int, effort: float) -> None:
    """The expert plays on from the marked move and from the better plan, on the same new cards.

    The luck of those cards is taken out.
    """
    chosen = [marked[number * len(marked) // pairs] for number in range(pairs)]
    gains = []
    for seed, decision in enumerate(chosen):
        cards = decision.position.sample(seed)
        better, played = (
            result_after(shipped(), effort, cards, moves, seed)
            for moves in (decision.better, (decision.move,))
        )
        gains.append(better - played)
    margin = 1.96 * statistics.stdev(gains) / math.sqrt(pairs)
    promised = statistics.mean(decision.cost for decision in chosen)
    print(
        f"In {pairs} paired playouts the better plan won {100 * statistics.mean(gains):.1f} "
        f"± {100 * margin:.1f} points more often; the review said {100 * promised:.1f}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="for each player and suit count")
    parser.add_argument("--playouts", type=int, default=100, help="pairs of them")
    parser.add_argument("--effort", type=float, default=1.0, help="of the playouts")
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4], choices=[1, 2, 4])
    options = parser.parse_args()
    expert(Game("A7K3Q-1"))
    solve("A7K3Q-1")
    print("| Suits | Player | Moves | ?! / ? / ?? | Per 200 moves | To baseline | Slowest game |")
    print("|---|---|---|---|---|---|---|")
    marked, blunders = [], {}
    for suits in options.suits:
        deals = [Game.from_pysol(FIRST_GAME + n, suits) for n in range(options.games)]
        own, hinted = (
            [played(player, deal) for deal in deals] for player in (expert, players.hint)
        )
        survey("expert", own)
        marked += survey("hint", hinted)
        blunders[suits] = planted(own)
    for suits, grades in blunders.items():
        print(f"Planted deals, {suits} suits:", ", ".join(f"{grades[g]} {g}" for g in Grade))
    if marked and options.playouts > 1:
        play_out(marked, options.playouts, options.effort)


def played(player, deal: Game) -> Game:
    game = Game(deal.code)
    game.play(players.play(player, deal).moves)
    return game


if __name__ == "__main__":
    main()
