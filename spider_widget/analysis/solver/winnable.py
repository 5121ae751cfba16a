"""How far back a game must go to be winnable."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.solver.solution import Solution, Verdict
from spider_widget.analysis.solver.solving import answer, checked_start, prepare
from spider_widget.analysis.start import Start
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.position import Position

_FIRST_EFFORT = 30_000
_GROWTH = 4


class Winnable(NamedTuple):
    index: int  # type: ignore[assignment]  # the number of moves played
    solution: Solution


def last_winnable(
    game: Game | Iterable[Position],
    seconds: float = 10,
    *,
    stop: Stop | None = None,
    on_compile: OnCompile | None = None,
) -> Winnable | None:
    """The latest position, from the game's start to its present one, for which a win is found.

    Also takes the positions of a line, in order. It ends early if the answer is the present
    position, or if the position after the answer is proved lost.
    """
    line, whole = _line_of(game)
    kernels, budget = prepare(seconds, stop=stop, on_compile=on_compile)
    # Whatever comes before a winnable position is winnable, so bisect, with ever more effort.
    best, first_lost, effort = None, len(line), _FIRST_EFFORT
    won = -1
    while won + 1 < first_lost and kernels and not budget.is_spent:
        doubtful, index = first_lost, first_lost - 1
        while won < index and not budget.is_spent:
            start = Start(whole.origin, whole.played[:index]) if whole else Start(line[index])
            limited = replace(budget, most_positions=effort)
            solution = answer(kernels, start, line[index], limited, shortest=False)
            if solution.verdict == Verdict.WON:
                best, won = Winnable(index, solution), index
            else:
                doubtful = index
                first_lost = index if solution.verdict == Verdict.LOST else first_lost
            index = (won + doubtful) // 2
        effort = min(effort * _GROWTH, budget.most_positions)
    return best


def _line_of(game: Game | Iterable[Position]) -> tuple[list[Position], Start | None]:
    """The positions and, if they are a game's, how it came to the last."""
    if isinstance(game, Game):
        with game.lock:
            return [node.position for node in game.node.path()], checked_start(game)
    line = list(game) if isinstance(game, Iterable) else [game]
    if not isinstance(game, Iterable) or not all(isinstance(item, Position) for item in line):
        raise InvalidValueError(f"last_winnable takes a Game or its positions, not {quote(game)}")
    for position in line:
        checked_start(position)
    return line, None
