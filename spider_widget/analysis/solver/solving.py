"""Check the question, run the compiled search, and check its answer."""

import math
import time
from dataclasses import replace
from numbers import Real
from types import ModuleType
from typing import NamedTuple, TypeGuard

from spider_widget.analysis.compiled import OnCompile, Stop, load
from spider_widget.analysis.solver.budget import UNLIMITED, Budget
from spider_widget.analysis.solver.solution import Solution, Verdict
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.deal_codes import read_deal
from spider_widget.optional import require

DEFAULT_MEMORY = 300
MEGABYTE = 1_000_000
_MOST_MEMORY = 1_000_000


class Question(NamedTuple):
    position: Position
    origin: Deal | Position
    played: tuple[Move, ...] = ()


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
    question = question_about(game)
    budget = checked_budget(seconds, positions, memory, stop)
    if shortest and seconds in (None, math.inf) and positions is None and stop is None:
        raise InvalidValueError("shortest=True needs a limit: give seconds, positions or stop")
    kernels = load_search(stop, on_compile)
    return answer(kernels, question, started(budget), shortest)


def question_about(game: Game | Position | str) -> Question:
    if isinstance(game, str | Deal):
        deal = read_deal(game) if isinstance(game, str) else game
        return Question(deal.position(), deal)
    if isinstance(game, Position):
        question = Question(game, game)
    elif isinstance(game, Game):
        with game.lock:
            origin = game.origin
            question = Question(game.position, origin, tuple(game.moves))
    else:
        raise InvalidValueError(
            f"the solver takes a Game, a Position or a deal code, not {quote(game)}; "
            "for a PySolFC number use Game.from_pysol"
        )
    if not question.position.is_known:
        raise InvalidValueError(
            "the solver needs to know every card, and this position has unknown ones; "
            "position.sample(seed) fills them in at random"
        )
    return question


def checked_budget(seconds: object, positions: object, memory: object, stop: Stop | None) -> Budget:
    """A budget whose deadline counts from zero, until it is `started`."""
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
    return Budget(
        deadline=math.inf if seconds is None else float(min(seconds, UNLIMITED)),
        most_positions=UNLIMITED if positions is None else int(min(positions, UNLIMITED)),
        memory=int(memory * MEGABYTE),
        stop=stop,
    )


def started(budget: Budget) -> Budget:
    return replace(budget, deadline=time.perf_counter() + budget.deadline)


def load_search(stop: Stop | None, on_compile: OnCompile | None) -> ModuleType | None:
    """None if `stop` was set while it was being compiled."""
    if on_compile is not None and not callable(on_compile):
        raise InvalidValueError(f"on_compile is a function of one message, not {quote(on_compile)}")
    require("numba", "The solver")
    module = "spider_widget.analysis.solver.search"
    return load(module, "the solver", on_compile=on_compile, stop=stop)


def answer(
    kernels: ModuleType | None, question: Question, budget: Budget, shortest: bool = False
) -> Solution:
    began, position = time.perf_counter(), question.position
    moves, is_lost = None, False
    if position.is_won:
        moves = []
    elif kernels:
        moves, is_lost = kernels.search(position, budget, shortest)
    if moves is None:
        verdict = Verdict.LOST if is_lost else Verdict.UNKNOWN
    else:
        _check_wins(position, moves)
        verdict = Verdict.WON
    seconds = time.perf_counter() - began
    return Solution(
        verdict, moves or [], position, budget.positions, seconds, question.origin, question.played
    )


def _check_wins(start: Position, moves: list[Move]) -> None:
    position = start
    for move in moves:
        position = position.after(move)
    if not position.is_won:
        raise AssertionError(f"the solver's line does not win from:\n{start}")


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_count(value: object) -> TypeGuard[float]:
    """People write a million as 1e6."""
    return _is_number(value) and value % 1 == 0
