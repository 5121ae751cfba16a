"""The expert's public calls."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop, load
from spider_widget.engine.errors import InvalidPositionError, InvalidValueError, SpiderError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

KERNELS = f"{__package__}.thinking"

if TYPE_CHECKING:
    from spider_widget.analysis.expert.thinking import Thinker

MAX_EFFORT = 100


class StoppedError(SpiderError):
    """`stop` was set while the expert was being compiled."""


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
    position = _visible(position)
    with _thinker(effort, on_compile, stop) as thinker:
        return thinker.plan(position)


def appraise(
    position: Game | Position,
    *,
    effort: float = 1.0,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> Appraisal:
    """The expert's plan, and `chances_after` that plan."""
    position = _visible(position)
    with _thinker(effort, on_compile, stop) as thinker:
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
    position = _visible(position)
    end, showing = _follow(position, _listed(moves))
    with _thinker(effort, on_compile, stop) as thinker:
        return thinker.chance(end) if showing else _appraise(thinker, end).chances


def _appraise(thinker: "Thinker", position: Position) -> Appraisal:
    moves = thinker.plan(position)
    end, showing = _follow(position, moves)
    return Appraisal(moves, thinker.chance(end) if showing else float(end.is_won))


def _follow(position: Position, moves: Iterable[Move | str]) -> tuple[Position, bool]:
    """Where the moves lead, stopping short of a deal, and whether the last shows a card."""
    showing = False
    for number, move in enumerate(moves, 1):
        if showing:
            raise InvalidValueError(
                f"move {number - 1} shows a card, so it must be the last: "
                "chances are judged before that card is seen"
            )
        after = position.after(move)
        showing = after.unknown_exposed > 0
        if len(after.stock) == len(position.stock):
            position = after
    return position, showing


def _listed(moves: Iterable[Move | str] | Move | str) -> Iterable[Move | str]:
    if isinstance(moves, str):
        return moves.split()
    return moves if isinstance(moves, Iterable) else [moves]


def _visible(subject: Game | Position) -> Position:
    position = subject.position if isinstance(subject, Game) else subject
    if not isinstance(position, Position):
        raise InvalidValueError(f"the expert needs a Game or a Position, not {quote(subject)}")
    if not all(all(column.face_up) for column in position.columns):
        raise InvalidPositionError("the expert needs to know every face-up card, and one is ??")
    return position.masked()


def _thinker(
    effort: float, on_compile: OnCompile | None, stop: Stop | None
) -> AbstractContextManager["Thinker"]:
    if isinstance(effort, bool) or not isinstance(effort, Real) or not 0 < effort <= MAX_EFFORT:
        raise InvalidValueError(
            f"effort is a number above 0, up to {MAX_EFFORT}, not {quote(effort)}"
        )
    thinking = load(KERNELS, "the expert", on_compile=on_compile, stop=stop)
    if thinking is None:
        raise StoppedError("stopped while the expert was being compiled")
    context: AbstractContextManager[Thinker] = thinking.thinker(float(effort))
    return context
