"""One exercise, with its position, prompt, goal and replies, and the search that solves it."""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from spider_widget.advice.wording import percent
from spider_widget.drawing.overlay import marks_on
from spider_widget.engine import Public
from spider_widget.engine.errors import InvalidValueError, errors_at, quote
from spider_widget.engine.moves import COLUMNS, Move, Moves
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import follow, write_moves
from spider_widget.teaching.goals import SURE_WIN, Goal, Predicate, check_ending, risk_of

# Breadth-first search over the few moves of an exercise.

Line = tuple[Move, ...]


class SearchResult(NamedTuple):
    """Without a line, `certain` says whether none exists or the search met its limit."""

    line: Line | None
    certain: bool = True


def shortest(goal: Goal, start: Position, now: Position, depth: int, limit: int) -> SearchResult:
    """A shortest line from `now`. In a masked position, it makes no use of a card that it turns."""
    # Where the stock is known, it matters which column a card is dealt on.
    named = range(COLUMNS) if any(map(any, now.stock)) else goal.columns
    for count, (reached, line) in enumerate(reachable(now, depth, named)):
        if goal.met(start, reached):
            return SearchResult(line)
        if count >= limit:
            return SearchResult(None, certain=False)
    return SearchResult(None)


def reachable(
    start: Position, depth: int, named: Collection[int] = ()
) -> Iterator[tuple[Position, Line]]:
    """Each position once, nearest first. Only the order of the `named` columns counts."""
    yield start, ()
    seen = {shape(start, named)}
    level: list[tuple[Position, Line]] = [(start, ())]
    for _ in range(depth):
        level, parents = [], level
        for position, line in parents:
            spare_gaps = [gap for gap in position.gaps if gap not in named][1:]
            for move in position.legal_moves():
                if move.target in spare_gaps:
                    continue
                reached = position.after(move)
                if (key := shape(reached, named)) not in seen:
                    seen.add(key)
                    level.append((reached, (*line, move)))
                    yield level[-1]


def shape(position: Position, named: Collection[int] = ()) -> tuple[object, ...]:
    """Equal for positions of one game that differ only in the order of unnamed columns."""
    columns = position.columns
    return len(position.stock), *(columns[index] for index in named), *sorted(columns)


# The step itself.

MAX_BUDGET = 100
MAX_TEXT = 2_000
MAX_REMARKS = 100  # hints, and replies
SEARCH_LIMIT = 200_000  # positions


class Step(Public):
    """One exercise. Any line of moves that meets its goal within its budget solves it.

    The arguments become its attributes. Each text is shown as one paragraph of plain text.

    Args:
        position: A `Position`, or its text. Unknown cards are filled in from the seed 0.
        prompt: What the learner is asked.
        goal: A text such as "turn 2", "gaps 1" or "join 9S-4S and ready". It may also be a function
            that takes a masked position and returns True once the goal is met. The first line of
            that function's docstring is shown to the learner.
        budget: The most moves allowed, where a deal counts as one. By default it is the length of
            `answer`, or 100 for a goal of chances or a sure win.
        answer: The moves that Show the answer plays. By default a search finds some.
        hints: Texts, of which each press of Hint shows one more.
        replies: A dict from wrong lines, played from the start, to what the table says to them. A
            reply also answers any other way to the same position.
        success: What the table says once the step is solved. By default it sums up the moves.
        cards: The cards to ring at the start, written as for `Position.to_svg`.
        peek: True if the solution depends on hidden cards, so that the learner needs Undo.

    Example:
        >>> position = Position.set_up(b="(4) 5S", e="(4) 6H", h="(4) 7S")
        >>> lessons.Step(position, "Turn two cards.", "turn 2", answer="eh bh")
        <Step: turn two cards, budget 2>
    """

    _internal = "continuation is_open_ended marks moves_to_solve reached shortfall"

    def __init__(
        self,
        position: Position | str,
        prompt: str,
        goal: str | Predicate,
        budget: int | None = None,
        *,
        answer: Moves = (),
        hints: str | Iterable[str] = (),
        replies: Mapping[str, str] | None = None,
        success: str = "",
        cards: str = "",
        peek: bool = False,
    ) -> None:
        if isinstance(position, str):
            position = Position.from_text(position)
        if not isinstance(position, Position):
            raise InvalidValueError(f"a step starts from a Position, not {quote(position)}")
        self.position = position if position.is_known else position.sample(0)
        self.prompt = paragraph(prompt, "the prompt", required=True)
        self.goal = Goal.of(goal)
        if self.goal.text == SURE_WIN:
            check_ending(self.position)
        with errors_at("the answer"):
            self.answer = self._line(answer)
        usual = MAX_BUDGET if self.goal.chances else len(self.answer) or None
        self.budget = _budget(usual if budget is None else budget)
        self.hints = _hints(hints)
        self.replies = MappingProxyType(self._replies({} if replies is None else replies))
        self.success = paragraph(success, "the success message")
        self.cards = paragraph(cards, "the list of ringed cards")
        self.marks = marks_on(self.position, self.cards)
        self.peek = bool(peek)

    @property
    def is_open_ended(self) -> bool:
        """Whether the number of moves is no part of the exercise, and so is not shown."""
        return bool(self.goal.chances) and self.budget == MAX_BUDGET

    def reached(self, moves: Moves) -> list[Position]:
        """The positions along a line, from the start."""
        return [self.position, *(position for _, position in follow(self.position, moves))]

    def solved_by(self, moves: Moves) -> bool:
        """Return whether a line meets the goal within the budget.

        Args:
            moves: The line from the start, as a text or a list of moves.

        Example:
            >>> position = Position.set_up(b="(4) 5S", e="(4) 6H", h="(4) 7S")
            >>> step = lessons.Step(position, "Turn two cards.", "turn 2", budget=2)
            >>> step.solved_by("eh bh"), step.solved_by("be")
            (True, False)
        """
        return self.moves_to_solve(moves) is not None

    def moves_to_solve(self, moves: Moves) -> int | None:
        """After how many of them the step is solved, if it is."""
        line = [move for move, _ in follow(self.position, moves)][: self.budget]
        for played, position in enumerate(self.reached(line)):
            if self.goal.met(self.position, position):
                return None if self.shortfall(line[:played]) else played
        return None

    def shortfall(self, line: Sequence[Move]) -> str:
        """What is wrong with a line that ends at its first new card, if the expert must judge it.

        The card that did show makes no difference.
        """
        if not self.goal.chances:
            return ""
        if self.goal.text == SURE_WIN:
            risk = risk_of(self.position, line)
            return str(risk) if risk else ""
        from spider_widget.analysis.expert.calls import forecast_after

        left = forecast_after(self.position.masked(), line)
        is_short = left < self.goal.chances
        return f"That leaves the expert's chances at {percent(left)}." if is_short else ""

    def continuation(self, moves: Moves = (), limit: int = SEARCH_LIMIT) -> SearchResult:
        """The shortest way to go on after these moves, by what the learner can see there."""
        line = tuple(move for move, _ in follow(self.position, moves))
        now = self.reached(line)[-1]
        if self.goal.chances:
            return self._experts_continuation(line, now)
        seen = now if self.peek else now.masked()
        return shortest(self.goal, self.position, seen, self.budget - len(line), limit)

    def _experts_continuation(self, line: Line, now: Position) -> SearchResult:
        """Lines to a new card are too many to search, so the answer and the expert stand in."""
        from spider_widget.analysis.expert.calls import expert

        if self.answer[: len(line)] == line and self.solved_by(self.answer):
            return SearchResult(self.answer[len(line) :])
        rest = () if self.goal.met(self.position, now) else tuple(expert(now))
        return SearchResult(rest if self.solved_by((*line, *rest)) else None)

    def solution(self, limit: int = SEARCH_LIMIT) -> Line | None:
        """Return the moves of the answer if it is right, or else of a shortest line, or else None.

        Args:
            limit: The most positions that the search looks at.

        Example:
            >>> position = Position.set_up(b="(4) 5S", e="(4) 6H", h="(4) 7S")
            >>> print(*lessons.Step(position, "Turn two cards.", "turn 2", budget=2).solution())
            eh1 bh1
        """
        if self.answer and self.solved_by(self.answer):
            return self.answer
        return self.continuation(limit=limit).line

    def _line(self, moves: Moves) -> Line:
        line = []
        for move, _ in follow(self.position, moves):
            line.append(move)
            if len(line) > MAX_BUDGET:
                raise InvalidValueError(f"a line has at most {MAX_BUDGET} moves")
        return tuple(line)

    def _replies(self, replies: Mapping[str, str]) -> dict[str, str]:
        if not isinstance(replies, Mapping) or len(replies) > MAX_REMARKS:
            raise InvalidValueError(
                f"replies are a dict of up to {MAX_REMARKS} lines and texts, as in {{'ab': 'No.'}}"
            )
        read: dict[str, str] = {}
        for moves, text in replies.items():
            with errors_at(f"the reply to {quote(moves)}"):
                line = write_moves(self._line(moves))
                if not line or line in read:
                    raise InvalidValueError("that line has a reply" if line else "it names no move")
                read[line] = paragraph(text, "its text", required=True)
        return read

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"replies": dict(self.replies)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, replies=MappingProxyType(state["replies"]))

    def __repr__(self) -> str:
        return f"<Step: {self.goal}, budget {self.budget}>"

    def _repr_svg_(self) -> str:
        return self.position.to_svg(cards=self.cards, caption=self.prompt)


@lru_cache(maxsize=1024)
def step_key(step: Step) -> str:
    """A hash of the position, goal and budget, so that rewording or reordering a step keeps it."""
    task = f"{step.position.to_text()}{step.goal.text or step.prompt}\n{step.budget}"
    return hashlib.sha256(task.encode()).hexdigest()[:20]


def paragraph(text: object, what: str, *, required: bool = False, limit: int = MAX_TEXT) -> str:
    """Plain text on one line, however it was wrapped."""
    if not isinstance(text, str):
        raise InvalidValueError(f"{what} is text, not {quote(text)}")
    if len(text) > limit:
        raise InvalidValueError(f"{what} has at most {limit:,} characters, not {len(text):,}")
    text = " ".join(text.replace("\ufeff", "").split())  # a reader takes that for a file's BOM
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise InvalidValueError(f"{what} holds a character that cannot be shown or saved")
    if required and not text:
        raise InvalidValueError(f"{what} is empty")
    return text


def _budget(budget: object) -> int:
    if budget is None:
        raise InvalidValueError("a step needs a budget of moves, or an answer to take it from")
    if type(budget) is not int or not 1 <= budget <= MAX_BUDGET:
        raise InvalidValueError(f"the budget is 1 to {MAX_BUDGET} moves, not {quote(budget)}")
    return budget


def _hints(hints: object) -> tuple[str, ...]:
    texts = list(hints) if isinstance(hints, Iterable) and not isinstance(hints, str) else [hints]
    if len(texts) > MAX_REMARKS:
        raise InvalidValueError(f"a step has at most {MAX_REMARKS} hints")
    return tuple(paragraph(text, "a hint", required=True) for text in texts)
