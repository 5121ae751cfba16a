"""The expert's public calls."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from numbers import Integral, Real
from typing import TYPE_CHECKING, NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop, load
from spider_widget.analysis.expert.ranking import Plan, Plans
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.cards import Card
from spider_widget.engine.errors import InvalidPositionError, InvalidValueError, StoppedError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

if TYPE_CHECKING:
    from spider_widget.analysis.expert.thinking import Thinker


KERNELS = f"{__package__}.thinking"

# It rises whenever the expert changes so much that its earlier figures no longer compare.
EDITION = 2

# The expert rejects most plans after a rough look. If a forecast later puts one of them ahead of
# the expert's own, that is mostly the forecast's error. So no plan is rated more than this above
# the expert's.
TOLERANCE = 0.009

MAX_EFFORT = 100
MAX_CANDIDATES = 100

_FOR_A_SHORT_PLAN = 0.3  # effort


class Appraisal(NamedTuple):
    """The expert's plan, and its chance of winning with it."""

    moves: list[Move]
    chances: float


def expert(
    position: Game | Position,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> list[Move]:
    """The moves up to and including the next that shows a card, or to the win. [] is resigning."""
    position = visible(position)
    with thinker_at(effort, on_compile, stop) as thinker:
        return thinker.plan(position)


def appraise(
    position: Game | Position,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> Appraisal:
    """The expert's plan, and `chances_after` that plan."""
    position = visible(position)
    with thinker_at(effort, on_compile, stop) as thinker:
        return _appraise(thinker, position)


def chances(
    position: Game | Position,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> float:
    """The expert's chance of winning from here, from 0 to 1, judged by the visible cards."""
    return appraise(position, effort=effort, on_compile=on_compile, stop=stop).chances


def chances_after(
    position: Game | Position,
    moves: Iterable[Move | str] | Move | str,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> float:
    """The expert's chance if these moves come first, before any card that they show is seen.

    Only the last move may show a card, since any later one would be chosen knowing it.
    """
    position = visible(position)
    line = listed(position, moves)
    end, showing = follow(position, line)
    with thinker_at(effort, on_compile, stop) as thinker:
        seen = thinker.forecast(end).chances if showing else _appraise(thinker, end).chances
        if len(line) > 1 and not thinker.has_considered(position, end):
            return seen
        return _held_to(_appraise(thinker, position).chances + TOLERANCE, seen)


def forecast_after(
    position: Position,
    moves: Iterable[Move],
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> float:
    """For a plan that ends at a new card or the win, whatever else the position offers."""
    with thinker_at(1, on_compile, stop) as thinker:
        return _judged(thinker, visible(position), list(moves)).chances


def outcomes_after(position: Position, moves: Iterable[Move]) -> dict[Card, float]:
    """Like `forecast_after`, but with the chances after each card that the plan may turn."""
    with thinker_at(1, None, None) as thinker:
        return _judged(thinker, visible(position), list(moves)).outcomes


def candidates(
    position: Game | Position,
    n: int = 5,
    effort: float = 1.0,
    *,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> Plans:
    """Up to `n` plans that really differ, by falling chances. The expert's own is among them."""
    position = visible(position)
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= n <= MAX_CANDIDATES:
        raise InvalidValueError(f"n is a whole number from 1 to {MAX_CANDIDATES}, not {quote(n)}")
    with thinker_at(effort, on_compile, stop) as thinker:
        plans = [_judged(thinker, position, moves) for moves in thinker.plans(position, int(n))]
    held = (_held(plan, plans[0].chances + TOLERANCE) for plan in plans)
    return Plans(sorted(held, key=lambda plan: -plan.chances))


def plainer_plans(
    position: Position, *, on_compile: OnCompile | None = None, stop: Stop | None = None
) -> list[Plan]:
    """What the expert would play if it were ever more sparing with moves."""
    position = visible(position)
    with thinker_at(1, on_compile, stop) as thinker:
        return [_judged(thinker, position, moves) for moves in thinker.plainer_plans(position)]


def short_plan(
    position: Position, moves: int, on_compile: OnCompile | None = None, stop: Stop | None = None
) -> list[Move]:
    """The expert's choice among the plans of at most so many moves, or [] if there is none."""
    with thinker_at(_FOR_A_SHORT_PLAN, on_compile, stop) as thinker:
        return thinker.short_plan(visible(position), moves)


def accepted_plan(
    position: Position, accepts: Callable[[list[Move]], bool], effort: float
) -> list[Move]:
    """The expert's choice among the plans that are accepted, or [] if it finds none."""
    with thinker_at(effort, None, None) as thinker:
        return thinker.accepted_plan(visible(position), accepts)


def _appraise(thinker: "Thinker", position: Position) -> Appraisal:
    plan = _judged(thinker, position, thinker.plan(position))
    return Appraisal(plan.moves, plan.chances)


def _judged(thinker: "Thinker", position: Position, moves: list[Move]) -> Plan:
    end, showing = follow(position, moves)
    chances, outcomes = thinker.forecast(end) if showing else (float(end.is_won), {})
    return Plan(position, moves, chances, outcomes)


def _held_to(ceiling: float, chances: float) -> float:
    """The ceiling guards against errors of the forecast, so it does not apply to a proved win."""
    return chances if chances == 1 else min(chances, ceiling)


def _held(plan: Plan, ceiling: float) -> Plan:
    chances = _held_to(ceiling, plan.chances)
    if chances == plan.chances:
        return plan
    outcomes = {card: each * chances / plan.chances for card, each in plan.outcomes.items()}
    return replace(plan, chances=chances, outcomes=outcomes)


def follow(position: Position, moves: Iterable[Move]) -> tuple[Position, bool]:
    """Where the moves lead, stopping short of a deal, and whether the last shows a card."""
    for move in moves:
        if move.is_deal:
            return position, True
        position = position.after(move)
    return position, position.unknown_exposed > 0


def listed(position: Position, moves: Iterable[Move | str] | Move | str) -> list[Move]:
    """The moves, checked to be legal and to show no card before the last."""
    if isinstance(moves, str):
        moves = moves.split()
    line: list[Move] = []
    for move in moves if isinstance(moves, Iterable) else [moves]:
        if position.unknown_exposed:
            raise InvalidValueError(
                f"move {len(line)} shows a card, so it must be the last: "
                "chances are judged before that card is seen"
            )
        line.append(position.parse_move(move) if isinstance(move, str) else move)
        position = position.after(line[-1])
    return line


def visible(subject: Game | Position) -> Position:
    position = subject.position if isinstance(subject, Game) else subject
    if not isinstance(position, Position):
        raise InvalidValueError(f"the expert needs a Game or a Position, not {quote(subject)}")
    if not all(all(column.face_up) for column in position.columns):
        raise InvalidPositionError("the expert needs to know every face-up card, and one is ??")
    return position.masked()


def checked_effort(effort: object) -> float:
    if (
        isinstance(effort, bool)
        or not isinstance(effort, Real)
        or effort <= 0
        or not effort <= MAX_EFFORT
    ):
        raise InvalidValueError(
            f"effort is a number above 0, up to {MAX_EFFORT}, not {quote(effort)}"
        )
    return float(effort)


def thinker_at(
    effort: float, on_compile: OnCompile | None, stop: Stop | None
) -> AbstractContextManager["Thinker"]:
    effort = checked_effort(effort)
    thinking = load(KERNELS, "the expert", on_compile=on_compile, stop=stop)
    if thinking is None:
        raise StoppedError("stopped while the expert was being compiled")
    context: AbstractContextManager[Thinker] = thinking.thinker(
        effort, EndgameSolver(on_compile, stop)
    )
    return context
