"""Two baselines.

A player has no memory, so each plans as far as the next move that cannot be taken back (a turned
card, a set or a deal), and resigns if it does not get there. That is why neither can loop.
"""

from collections.abc import Callable

from spider_widget.advice.hints import hints
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import makes_progress
from spider_widget.engine.shuffle import Generator

_LONGEST_PLAN = 200


def hint(position: Position) -> list[Move]:
    """The player who always follows the first hint."""

    def first_hint(reached: Position, visited: set[Position]) -> Move | None:
        cycle = hints(reached, visited)
        return cycle[0].move if cycle else None

    return _plan(_visible(position), first_hint)


def random(position: Position, *, seed: int = 0) -> list[Move]:
    """The player who picks any legal move that leads somewhere new, the deal included.

    The same visible cards and `seed` always give the same moves.
    """
    position = _visible(position)
    generator = Generator.from_seed(f"{seed} {position.to_text()}")

    def any_move(reached: Position, visited: set[Position]) -> Move | None:
        moves = reached.legal_moves()
        generator.shuffle(moves)
        return next((move for move in moves if reached.after(move) not in visited), None)

    return _plan(position, any_move)


def _visible(position: Position) -> Position:
    if not isinstance(position, Position):
        raise InvalidValueError(
            f"a player takes a Position, such as game.position, not {quote(position)}"
        )
    return position.masked()


def _plan(
    position: Position, choose: Callable[[Position, set[Position]], Move | None]
) -> list[Move]:
    plan: list[Move] = []
    visited: set[Position] = set()
    while len(plan) < _LONGEST_PLAN and (move := choose(position, visited)):
        plan.append(move)
        if makes_progress(position, move):
            return plan
        visited.add(position)
        position = position.after(move)
    return []
