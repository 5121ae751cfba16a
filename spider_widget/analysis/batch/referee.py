"""One game between a strategy and the cards."""

from __future__ import annotations

import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

from spider_widget.advice.wording import in_digits
from spider_widget.analysis.batch.starts import start_of
from spider_widget.analysis.compiled import load
from spider_widget.analysis.start import Source, Start
from spider_widget.engine import TextEnum
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game, score_of
from spider_widget.engine.moves import Move, Moves
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns
from spider_widget.engine.progress.lines import loss
from spider_widget.formats.move_text import follow

Player = Callable[[Position], Moves | None]

JUDGE_OF_LUCK = "spider_widget.analysis.expert.draws"
MOST_MOVES = 5000
# A strategy that draws lots may come back to a position and still get out of it.
MOST_VISITS = 50
_LONGEST_REASON = 300


class Result(TextEnum):
    WON = "won"
    LOST = "lost"
    SPOILED = "spoiled"


class ChangedPlan(list[Move]):
    """A plan that a rule made the expert play in place of its own."""


@dataclass(repr=False)
class Outcome:
    """How a game from `players.play` ended. `review` and `luck` take it as they take a game.

    Attributes:
        result: "won", "lost", or "spoiled" by a fault of the player.
        reason: Why it was not won.
        moves: The moves that the player made.
        position: The last position.
        decisions: The number of calls to the player.
        seconds: Their total time.
        slowest: The time of the longest.
        changed: The decisions in which a rule changed the choice of `players.obeying`.
        error: The exception that the player raised, or None.
    """

    _start: Start
    position: Position
    result: Result = Result.LOST
    reason: str = ""
    moves: list[Move] = field(default_factory=list)
    decisions: int = 0
    seconds: float = field(default=0.0, compare=False)
    slowest: float = field(default=0.0, compare=False)
    error: BaseException | None = field(default=None, compare=False)
    changed: int = 0

    @property
    def won(self) -> bool:
        """Whether the player won."""
        return self.result == Result.WON

    @property
    def score(self) -> int:
        """The final score."""
        return score_of(self.position, len(self._start.played) + len(self.moves))

    def game(self) -> Game:
        """Return a new `Game` that stands where the player stopped.

        Example:
            >>> players.play(players.hint, 1, suits=1).game().status
            'won'
        """
        game = self._start.game()
        game.play(self.moves)
        game.clock.reset()
        return game

    def __repr__(self) -> str:
        return f"<Outcome: {self._summary()}>"

    def _repr_html_(self) -> str:
        return f"<div><p>{escape(self._summary())}</p>{self.position.to_svg()}</div>"

    def _summary(self) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        return (
            f"{self.result} after {in_digits(len(self.moves), 'move')}, score {self.score}{reason}"
        )


def play(player: Player, game: Source | int, *, suits: int | None = None) -> Outcome:
    """Let a player play one game with no undo, and return its `players.Outcome`.

    It runs in your own process, so `print` and a debugger work in the player.

    Args:
        player: A function that takes a masked `Position` and returns its next moves, or None.
        game: A deal code, a PySolFC number, a `Position` or a `Game`, which is left unchanged.
        suits: 1, 2 or 4, for a deal that does not say. By default a number has 4, and a code has 1.

    Example:
        >>> players.play(lambda position: "deal" if position.stock else None, "A7K3Q-2")
        <Outcome: lost after 5 moves, score 495 (resigned)>
    """
    check_player(player)
    return referee(player, start_of(game, suits))


def check_player(player: object) -> None:
    if not callable(player):
        raise InvalidValueError(
            f"a player is a function from a position to its next moves, not {quote(player)}"
        )


def function_of(player: object) -> object:
    return player.func if isinstance(player, partial) else player


def name_of(player: object) -> str:
    """Of a player or a rule."""
    function = function_of(player)
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def referee(player: Player, start: Start) -> Outcome:
    outcome = Outcome(start, start.position())
    try:
        outcome.result, outcome.reason = _play_out(player, outcome)
    except (Exception, SystemExit) as error:
        outcome.result, outcome.reason, outcome.error = Result.SPOILED, raised(error), error
    return outcome


def luck_of(outcome: Outcome) -> float:
    """How much the cards that came added to the chances, beside those that might have come."""
    judge: Any = load(JUDGE_OF_LUCK, "the judge of luck")
    luck, position = 0.0, outcome._start.position()
    for move in outcome.moves:
        before, position = position, position.after(move)
        if move.is_deal:
            luck += judge.luck_of_draw(before.masked(), before.stock[0])
        elif position.hidden < before.hidden:
            column = position.columns[turned_columns(before, position)[0]]
            luck += judge.luck_of_draw(before.masked().after(move), column.face_up[:1])
    return luck


def raised(error: BaseException) -> str:
    """What went wrong and where, on one line."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    text = "".join(traceback.format_exception_only(error))
    where = place(frame.filename, frame.lineno, frame.name)
    return one_line(f"raised {text[:_LONGEST_REASON]} {where}")


def place(file: str, line: object, function: str) -> str:
    """A function from a notebook cell has no file worth naming."""
    name = Path(file).name
    is_named = name.endswith(".py") and not name[0].isdigit()
    return f"(in {function}, {f'{name} ' * is_named}line {line})"


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _play_out(player: Player, outcome: Outcome) -> tuple[Result, str]:
    visits = Counter[Position]()
    while not outcome.position.is_won:
        position, length = outcome.position, len(outcome.moves)
        if not position.can_deal and not position.legal_moves():
            return Result.LOST, "no legal move"
        visits[position] += 1
        if visits[position] > MOST_VISITS:
            return _endless(position, f"met the same position {MOST_VISITS} times")
        if length >= MOST_MOVES:
            return _endless(position, f"no end after {MOST_MOVES:,} moves")
        plan = _decide(player, outcome)
        try:
            for move, outcome.position in islice(follow(position, plan), MOST_MOVES - length):
                outcome.moves.append(move)
                if outcome.position.is_won:
                    break
        except InvalidValueError as error:
            return Result.SPOILED, one_line(f"played illegally: {error}")
        if len(outcome.moves) == length:
            return Result.LOST, "resigned"
    return Result.WON, ""


def _decide(player: Player, outcome: Outcome) -> Moves:
    visible = outcome.position.masked()
    outcome.decisions += 1
    began = time.perf_counter()
    plan = player(visible)
    outcome.changed += isinstance(plan, ChangedPlan)
    if hasattr(plan, "__next__"):
        plan = list(islice(plan, MOST_MOVES))  # type: ignore[arg-type]
    seconds = time.perf_counter() - began
    outcome.seconds += seconds
    outcome.slowest = max(outcome.slowest, seconds)
    return () if plan is None else plan


def _endless(position: Position, symptom: str) -> tuple[Result, str]:
    """Going round in circles is no fault of the strategy where there is nothing else to do."""
    if loss(position):
        return Result.LOST, "no move leads on"
    return Result.SPOILED, f"looped: {symptom}"
