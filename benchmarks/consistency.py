"""Are the chances of a move that turns a card the mean of the chances after each card?

python -m benchmarks.consistency

The moves are chosen at random, in the expert's games, where few kinds of card are unseen and the
result is still in doubt. That is where they differ most.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from spider_widget import Game, Move, Position, players
from spider_widget.engine.column import Column

FIRST_GAME = 900_001
GAME_EFFORT = 0.01
TOLERANCE = 0.05


def turning_moves(position: Position) -> list[Move]:
    """Those that turn exactly one card."""
    seen = position.masked()
    moves = [move for move in seen.legal_moves() if not move.is_deal]
    return [move for move in moves if seen.after(move).unknown_exposed == 1]


def after_each_card(position: Position, move: Move) -> Iterator[tuple[Position, int]]:
    """For each card that the move may turn, the position then, and the card's unseen copies."""
    end = position.masked().after(move)
    for card, copies in position.unseen().items():
        columns = [
            column if column.run or column.is_gap else Column.of(column.face_down, (card,))
            for column in end.columns
        ]
        yield Position.checked(end.suits, columns, end.stock, end.done), copies


def cases(kinds: int, effort: float) -> Iterator[tuple[int, Position, Move, float]]:
    """At most one from a game, with the chances that the expert gives it."""
    for deal in count(FIRST_GAME):
        game, choose, moves = Game.from_pysol(deal, 4 if deal % 2 else 2), random.Random(deal), []
        while plan := players.expert(game, effort=GAME_EFFORT):
            for step in plan:
                if len(game.position.unseen()) <= kinds:
                    moves += [(game.position, move) for move in turning_moves(game.position)[:2]]
                game.play(step)
        for position, move in choose.sample(moves, min(len(moves), 4)):
            if 0.02 < (said := players.chances_after(position, move, effort=effort)) < 0.98:
                yield deal, position, move, said
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--kinds", type=int, default=16, help="of unseen card, at most")
    parser.add_argument("--effort", type=float, default=1.0)
    options = parser.parse_args()
    errors = []
    for deal, position, move, said in islice(cases(options.kinds, options.effort), options.moves):
        positions, copies = zip(*after_each_card(position, move), strict=True)
        mean = fmean([players.chances(shown, effort=options.effort) for shown in positions], copies)
        errors.append(abs(said - mean))
        print(
            f"deal {deal}, {move}, {len(copies)} cards: said {said:.1%}, mean {mean:.1%}",
            flush=True,
        )
    print(
        f"{sum(error <= TOLERANCE for error in errors)} of {len(errors)} within 5 points; "
        f"{100 * fmean(errors):.1f} on average, {100 * max(errors):.1f} at worst"
    )


if __name__ == "__main__":
    main()
