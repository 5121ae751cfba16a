"""The solver's calls. They check the arguments, run the compiled search, and check its answer."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from numbers import Real
from types import ModuleType
from typing import NamedTuple, TypeGuard

from spider_widget.analysis.compiled import OnCompile, Stop, load
from spider_widget.analysis.solver.solution import Solution, Verdict
from spider_widget.analysis.start import Source, Start
from spider_widget.engine.errors import InvalidValueError, StoppedError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import SolversMove
from spider_widget.environment import IN_BROWSER

# What a search may still spend.

UNLIMITED = 1 << 60
SLICE = 20_000  # positions between looks at the clock: a few milliseconds


@dataclass
class Budget:
    deadline: float  # on the clock of `time.perf_counter`
    most_positions: int
    memory: int
    stop: Stop | None = None
    positions: int = 0  # spent so far

    @property
    def positions_left(self) -> int:
        return self.most_positions - self.positions

    @property
    def is_spent(self) -> bool:
        return (
            self.positions_left <= 0
            or time.perf_counter() >= self.deadline
            or (self.stop is not None and self.stop.is_set())
        )


# Check the arguments, run the compiled search, and check its answer.

KERNELS = f"{__package__}.passes"

DEFAULT_MEMORY = 40 if IN_BROWSER else 300
MEGABYTE = 1_000_000
_MOST_MEMORY = 1_000_000


def solve(
    game: Game | Position | str,
    seconds: float | None = 10,
    *,
    shortest: bool = False,
    positions: int | None = None,
    memory: float = DEFAULT_MEMORY,
    stop: Stop | None = None,
    on_compile: OnCompile | None = None,
) -> Solution:
    """Find out whether a game can be won, and how. The solver looks at the hidden cards.

    The first call after installing compiles the solver, which does not count towards `seconds`.
    Several threads may solve at once, and interrupting the kernel stops the search.

    Args:
        game: A `Game`, which is solved from where it stands, a `Position` or a deal code. Every
            card must be known.
        seconds: The time limit, or None for no limit.
        shortest: With True, the search goes on after the first win and looks for shorter ones. It
            ends before its limit only if it proves a line the shortest.
        positions: A limit on the positions searched. With `seconds=None`, the same call then gives
            the same result every time.
        memory: The most megabytes that the search uses, on top of Python's and Numba's own.
        stop: A `threading.Event`. Setting it ends the search with the best answer so far.
        on_compile: A function that is given a sentence if the solver has to be compiled. By default
            the sentence goes to standard error.

    Returns:
        A `Solution`, whose verdict is "won", "lost" or "unknown".

    Example:
        >>> game = Game("A7K3Q-4")
        >>> game.play(solve(game).moves)
        >>> game.status
        'won'
        >>> solve("pysol-14934").verdict
        'lost'
    """
    if isinstance(game, Game):
        with game.lock:
            start, position = checked_start(game), game.position
    else:
        start = checked_start(game)
        position = start.position()
    kernels, budget = prepare(seconds, positions, memory, stop, on_compile, shortest)
    return answer(kernels, start, position, budget, shortest)


def checked_start(game: object) -> Start:
    if not isinstance(game, Source):
        raise InvalidValueError(
            f"the solver takes a Game, a Position or a deal code, not {quote(game)}; "
            "for a PySolFC number use Game.from_pysol"
        )
    start = Start.of(game)
    if not start.is_known:
        raise InvalidValueError(
            "the solver needs to know every card, and this position has unknown ones; "
            "position.sample(seed) fills them in at random"
        )
    return start


def prepare(
    seconds: float | None,
    positions: int | None = None,
    memory: float = DEFAULT_MEMORY,
    stop: Stop | None = None,
    on_compile: OnCompile | None = None,
    shortest: bool = False,
) -> tuple[ModuleType | None, Budget]:
    """Check the limits, load the kernels (None if stopped meanwhile), then start the clock."""
    if seconds is not None and not (_is_number(seconds) and seconds >= 0):
        raise InvalidValueError(f"seconds is a number from 0 up, or None, not {quote(seconds)}")
    if positions is not None and not (_is_count(positions) and positions >= 0):
        raise InvalidValueError(
            f"positions is a whole number from 0 up, or None, not {quote(positions)}"
        )
    if not (_is_number(memory) and 1 <= memory <= _MOST_MEMORY):
        raise InvalidValueError(
            f"memory is a number of megabytes from 1 to {_MOST_MEMORY:,}, not {quote(memory)}"
        )
    if stop is not None and not callable(getattr(stop, "is_set", None)):
        raise InvalidValueError(f"stop is something like a threading.Event, not {quote(stop)}")
    if shortest and seconds in (None, math.inf) and positions is None and stop is None:
        raise InvalidValueError("shortest=True needs a limit: give seconds, positions or stop")
    if on_compile is not None and not callable(on_compile):
        raise InvalidValueError(f"on_compile is a function of one message, not {quote(on_compile)}")
    kernels = load(KERNELS, "the solver", on_compile=on_compile, stop=stop)
    allowed = math.inf if seconds is None else float(min(seconds, UNLIMITED))
    return kernels, Budget(
        deadline=time.perf_counter() + allowed,
        most_positions=UNLIMITED if positions is None else int(min(positions, UNLIMITED)),
        memory=int(memory * MEGABYTE),
        stop=stop,
    )


def answer(
    kernels: ModuleType | None, start: Start, position: Position, budget: Budget, shortest: bool
) -> Solution:
    """`position` is that of `start`, which callers have without replaying the game."""
    began = time.perf_counter()
    moves, is_lost = None, False
    if position.is_won:
        moves = []
    elif kernels:
        moves, is_lost = kernels.search(position, budget, shortest)
    if moves is None:
        verdict = Verdict.LOST if is_lost else Verdict.UNKNOWN
    elif reduce(Position.after, moves, position).is_won:
        verdict = Verdict.WON
    else:
        raise AssertionError(f"the solver's line does not win from:\n{position}")
    seconds = time.perf_counter() - began
    line: list[Move] = [SolversMove(move, position) for move in moves or ()]
    return Solution(verdict, line, position, budget.positions, seconds, start.origin, start.played)


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_count(value: object) -> TypeGuard[float]:
    """People write a million as 1e6."""
    return _is_number(value) and value % 1 == 0


BEFORE_RESIGNING = 500_000  # positions, so that the answer does not depend on the clock


class EndgameSolver(NamedTuple):
    on_compile: OnCompile | None = None
    stop: Stop | None = None

    def solve(self, position: Position, positions: int = BEFORE_RESIGNING) -> Solution:
        solution = solve(
            position, None, positions=positions, stop=self.stop, on_compile=self.on_compile
        )
        if solution.verdict != Verdict.WON and self.stop is not None and self.stop.is_set():
            raise StoppedError("stopped while the expert was waiting for the solver")
        return solution


# How far back a game must go to be winnable.

_FIRST_EFFORT = 30_000
_GROWTH = 4


class Winnable(NamedTuple):
    """The latest position that can be won, as `last_winnable` gives it.

    Attributes:
        index: The number of moves played until then.
        solution: The `Solution` from there.
    """

    index: int  # type: ignore[assignment]  # the number of moves played
    solution: Solution


def last_winnable(
    game: Game | Iterable[Position],
    seconds: float = 10,
    *,
    stop: Stop | None = None,
    on_compile: OnCompile | None = None,
) -> Winnable | None:
    r"""Find the latest position of a game from which the solver can win.

    It ends early if that is the present position, or if the position after it is proved lost.

    Args:
        game: A `Game`, which is searched from its start to where it stands, or a list of the
            positions of one line, in order.
        seconds: The time limit for the whole search.
        stop: A `threading.Event`. Setting it ends the search with the best answer so far.
        on_compile: A function that is given a sentence if the solver has to be compiled.

    Returns:
        A `Winnable`, which is the number of moves played until then and the `Solution` from there.
        It is None if no win is found.

    Example:
        >>> index, solution = last_winnable(Game.from_text("A7K3Q-4\ndeal"))
        >>> index, solution.verdict
        (1, 'won')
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
