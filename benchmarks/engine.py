"""The engine's speed, in CPU time.

python -m benchmarks.engine
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from spider_widget import Game, SpiderError
from spider_widget.engine.deals import Deal
from spider_widget.engine.progress.lines import loss

TARGET = 30_000
FIRST_GAME = 1001
SHUTTLE = "A7K3Q-1"
FLOODS = ("ab ", "1. ab ", "{}", "ab(", "ab\n", "{", "é", "1")


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def random_play(suits: int, games: int, length: int = 300) -> float:
    """Moves a second of `legal_moves` then `after`."""
    chance, moves = random.Random(0), 0
    starts = [Deal(number, suits).position() for number in range(games)]
    began = time.process_time()
    for position in starts:
        for _ in range(length):
            if not (legal := position.legal_moves()):
                break
            position = position.after(chance.choice(legal))
            moves += 1
    return moves / (time.process_time() - began)


def first_hints(suits: int, games: int) -> str:
    """Whole games of first hints, asking for the status after each move as the table does."""
    endings, totals, statuses, slowest = Counter[str](), [], [], 0.0
    for number in range(FIRST_GAME, FIRST_GAME + games):
        game, began = Game.from_pysol(number, suits), time.process_time()
        while True:
            slowest = max(slowest, timed(game.hint))
            if not game.shown_hint:
                break
            game.play(game.shown_hint.move)
            spent = timed(partial(loss, game.position))
            statuses += [] if game.position.stock else [1000 * spent]
        totals.append(time.process_time() - began)
        endings["silent" if game.status == "playing" else str(game.status)] += 1
    return (
        f"{dict(endings)}; a game: median {statistics.median(totals):.3f} s, "
        f"mean {statistics.mean(totals):.3f} s, worst {max(totals):.1f} s; "
        f"slowest hint {slowest:.2f} s; "
        f"status with no stock: median {statistics.median(statuses):.2f} ms, "
        f"mean {statistics.mean(statuses):.2f} ms, worst {max(statuses):.0f} ms"
    )


def long_game(moves: int) -> str:
    """The text of a game that ends by moving one card to and fro."""
    game, chance = Game(SHUTTLE), random.Random(0)
    while True:
        move = chance.choice(game.position.legal_moves())
        there_and_back = f"{move} {str(move)[1]}{str(move)[0]}{move.count} "
        try:
            game.play(there_and_back * 2)
        except SpiderError:
            game.play(move)
        else:
            game.play(there_and_back * ((moves - len(game.moves)) // 2))
            return game.to_text()


def refuse(text: str) -> None:
    try:
        Game.from_text(text)
    except SpiderError:
        return
    raise AssertionError("the text was accepted")


def play(options: argparse.Namespace) -> None:
    for suits in (1, 2, 4):
        speed = random_play(suits, options.games or 100)
        print(f"random play, {suits} suits: {speed:,.0f} moves/s, {speed / TARGET:.1f}x the target")


def loading(options: argparse.Namespace) -> None:
    base = None
    for moves in options.moves:
        each = timed(partial(Game.from_text, long_game(moves))) / moves
        base = base or each
        print(f"loading {moves:,} moves: {each * 1e6:.1f} µs a move, {each / base:.2f}x the first")


def refusing(options: argparse.Namespace) -> None:
    slowest = max(
        timed(partial(refuse, f"{SHUTTLE}\n" + flood * (4_900_000 // len(flood))))
        for flood in options.floods
    )
    print(f"slowest refusal of an oversized game: {slowest:.2f} s")


def hinting(options: argparse.Namespace) -> None:
    for suits in (1, 2, 4):
        print(
            f"first hints, {suits} suits: {first_hints(suits, options.games or 1000)}", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="for each number of suits")
    parser.add_argument("--moves", type=int, nargs="+", default=[1_000, 10_000, 50_000])
    parser.add_argument("--floods", nargs="+", default=FLOODS, help="texts to repeat, and refuse")
    options = parser.parse_args()
    for part in (play, loading, refusing, hinting):
        part(options)


if __name__ == "__main__":
    main()
