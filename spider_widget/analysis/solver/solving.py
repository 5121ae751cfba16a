"""Check the arguments, run the compiled search, and check its answer."""

import math
import time
from functools import reduce
from numbers import Real
from types import ModuleType
from typing import TypeGuard

from spider_widget.analysis.compiled import OnCompile, Stop, load
from spider_widget.analysis.solver.budget import UNLIMITED, Budget
from spider_widget.analysis.solver.solution import Solution, Verdict
from spider_widget.analysis.start import Source, Start
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import SolversMove
from spider_widget.optional import IN_BROWSER

KERNELS = f"{__package__}.search"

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
    """Can this game, position or deal code be won, and how? Looks at the hidden cards.

    The search ends after `seconds` (None for no limit) or `positions`, or when `stop`, such as a
    `threading.Event`, is set. It uses at most `memory` megabytes. With `shortest`, it goes on after
    the first win to look for shorter ones. The first call after installing compiles the solver,
    which does not count towards `seconds`, and tells `on_compile` so, or else prints it.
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
