"""The expert's public calls."""

from __future__ import annotations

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
    """The expert's plan and its chances, as `players.appraise` gives them.

    Attributes:
        moves: The moves that `players.expert` returns.
        chances: The expert's chance of winning with them, from 0 to 1.
    """

    moves: list[Move]
    chances: float


def expert(
    position: Game | Position,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> list[Move]:
    """Return the expert's next moves. It is a strong player that sees only the visible cards.

    The same visible cards always give the same answer, and several threads may ask at once. The
    first call after installing compiles the expert.

    Args:
        position: A `Game` or a `Position`. Its hidden cards make no difference.
        effort: The size of the search, above 0 and up to 100. For a quicker and weaker player, use
            `functools.partial(players.expert, effort=0.1)`.
        on_compile: A function that is given a sentence if the expert has to be compiled.
        stop: A `threading.Event`. Setting it ends a wait for compiling or for the solver, and
            raises `analysis.expert.StoppedError`.

    Returns:
        The moves up to and including the next that turns or deals a card, or to the win. An empty
        list means that it resigns, or that the game is won.

    Example:
        >>> game = Game("A7K3Q-1")
        >>> while moves := players.expert(game):
        ...     game.play(moves)
        >>> game.status
        'won'
    """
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
    """Return the expert's moves and its chances together, as an `analysis.expert.Appraisal`.

    Args:
        position: A `Game` or a `Position`. Its hidden cards make no difference.
        effort, on_compile, stop: See `players.expert`.

    Example:
        >>> moves, chances = players.appraise(Game("A7K3Q-2"))
        >>> print(*moves, round(chances, 1))
        fh1 0.8
    """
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
    """Return the expert's chance of winning from here with no undo, from 0 to 1.

    A person's chances may be lower or higher.

    Args:
        position: A `Game` or a `Position`. Its hidden cards make no difference.
        effort: The size of the search. The chances are for an expert that plays on at this effort,
            so compare only those of one effort.
        on_compile, stop: See `players.expert`.

    Example:
        >>> round(players.chances(Game("A7K3Q-2")), 1)
        0.8
    """
    return appraise(position, effort=effort, on_compile=on_compile, stop=stop).chances


def chances_after(
    position: Game | Position,
    moves: Iterable[Move | str] | Move | str,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> float:
    """Return the expert's chance of winning if these moves are played first, from 0 to 1.

    They are judged before any card that they show is seen. So `players.chances` minus this is what
    the moves cost, whatever card turns up.

    Args:
        position: A `Game` or a `Position`. Its hidden cards make no difference.
        moves: A `Move`, a text or a list of either. Only the last move may turn or deal a card,
            since any later one would be chosen knowing it.
        effort, on_compile, stop: See `players.expert`.

    Example:
        >>> game = Game("A7K3Q-2")
        >>> players.chances_after(game, "fh") > players.chances_after(game, "deal")
        True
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
    """Return a list of the best different plans, each a `Plan`, with the best chances first.

    It has the expert's own plan, then the best for each other column to turn and for the deal, and
    then plans that dig differently on the way. The expert's own may come second by less than a
    point, most often because it is shorter. A notebook shows them as a table with pictures.

    Args:
        position: A `Game` or a `Position`. Its hidden cards make no difference.
        n: The most plans to return, up to 100. Plans that only arrange loose cards differently
            count as one, so there may be fewer.
        effort, on_compile, stop: See `players.expert`.

    Example:
        >>> best = players.candidates(Game("A7K3Q-2"), n=3)[0]
        >>> print(*best.moves, round(best.chances, 1))
        fh1 0.8
        >>> best.stages[0].text
        'Turn the card in f: move 7♠ onto 8♥ in h.'
    """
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


def _appraise(thinker: Thinker, position: Position) -> Appraisal:
    plan = _judged(thinker, position, thinker.plan(position))
    return Appraisal(plan.moves, plan.chances)


def _judged(thinker: Thinker, position: Position, moves: list[Move]) -> Plan:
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
) -> AbstractContextManager[Thinker]:
    effort = checked_effort(effort)
    thinking = load(KERNELS, "the expert", on_compile=on_compile, stop=stop)
    if thinking is None:
        raise StoppedError("stopped while the expert was being compiled")
    context: AbstractContextManager[Thinker] = thinking.thinker(
        effort, EndgameSolver(on_compile, stop)
    )
    return context
