"""Graded moves: what each one holds, and how they are made from the judge's choices."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape

from spider_widget.advice.faults import Comparison
from spider_widget.advice.stages import Stage, stages_of
from spider_widget.advice.themes import Theme
from spider_widget.advice.wording import percent
from spider_widget.analysis.figures import beside_fault, strip
from spider_widget.analysis.review.grades import Errors, Grade, Stretch, grade_of
from spider_widget.analysis.review.judge import SHORT, Choice, Judge, stretches_of
from spider_widget.engine import Public
from spider_widget.engine.cards import Card
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


@dataclass(frozen=True, repr=False)
class Decision(Public):
    """One move of a `Review`. A notebook shows it as a picture.

    All chances are the expert's, from 0 to 1.

    Attributes:
        number: The number of the move, from 1.
        move: The `Move`.
        position: What was visible before it.
        grade: "good", "inaccuracy", "mistake" or "blunder".
        before: The chances with the best plan.
        after: The chances that the move left, before any card that it turned or dealt was seen.
        luck: What those cards then added to the chances, or took from them.
        theme: The kind of fault, such as "dealt too early", or None if none was found.
        reason: Why a marked move is worse than the better plan.
        better: For a marked move, a plan that saves most of the cost. It has at most eight moves if
            there is such a plan.
        best: The best plan that the review found, if that differs from `better`. It may come from
            a larger search than `players.expert` makes, so its moves and chances can differ.
    """

    _internal = "comment label verdict"

    number: int
    move: Move
    grade: Grade
    before: float
    after: float
    luck: float
    better: tuple[Move, ...]
    reason: str
    position: Position
    theme: Theme | None = None
    best: tuple[Move, ...] = ()

    @cached_property
    def stages(self) -> list[Stage]:
        """The better plan as a list of `Stage`, with one idea in each."""
        return stages_of(self.position, self.better)

    @property
    def cost(self) -> float:
        """The chances that the move gave away, which is `before` minus `after`."""
        return self.before - self.after

    @property
    def label(self) -> str:
        return f"{self.number}. {self.move}{self.grade.symbol}"

    @property
    def verdict(self) -> str:
        change = f"from {percent(self.before)} to {percent(self.after)}"
        if self.grade == Grade.GOOD and grade_of(self.before, self.after) != Grade.GOOD:
            return f"No mark: the expert's chances fell {change}, but only a long plan kept them."
        if self.grade == Grade.GOOD:
            return f"Good: it left the expert's chances at {percent(self.after)}."
        return f"{self.grade.capitalize()}: the expert's chances fell {change}."

    @property
    def comment(self) -> str:
        return f"{self.verdict} {self.reason}".strip()

    def __repr__(self) -> str:
        return f"<Decision {self.label}: {self.grade}>"

    def _repr_svg_(self) -> str:
        caption = f"{self.label} {self.comment}"
        if not self.better:
            return self.position.to_svg(arrows=self.move, caption=caption)
        marks = beside_fault(self.stages[0], self.move)
        return self.position.to_svg(marks=replace(marks, caption=caption))

    def _repr_html_(self) -> str | None:
        heading = f"<p><b>{escape(self.label)}</b> {escape(self.comment)}</p>"
        return f"<div>{heading}{strip(self.stages, self.move)}</div>" if self.better else None


# From the judge's choices to decisions: the fault in each marked move, and a plan to learn.

_NEARBY = 12  # moves, within which a chance that is missed again is the same one
# The most moves that a better plan may take, for a fall of this size to be held against a person.
_LONGEST_PLAN = {Grade.INACCURACY: SHORT, Grade.MISTAKE: 2 * SHORT, Grade.BLUNDER: math.inf}


class DecisionWriter:
    """Takes the choices of a game in order."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._decisions: list[Decision] = []
        self._last_missed = "", 0, 0  # the chance, and the first and last moves that missed it

    @property
    def marked(self) -> list[Decision]:
        return [decision for decision in self._decisions if decision.better]

    def add(self, position: Position, choice: Choice) -> None:
        (best, played), seen = choice, position.masked()
        number, move = len(self._decisions) + 1, played.moves[0]
        decision = Decision(number, move, Grade.GOOD, best.chances, played.chances, 0, (), "", seen)
        better = self._judge.simplest(seen, choice) if choice.grade != Grade.GOOD else ()
        if better and len(better) <= _LONGEST_PLAN[choice.grade]:
            plans = Comparison(seen, better, played.moves, self._broken())
            cause = self._judge.fault(plans, choice)
            decision = replace(
                decision,
                grade=choice.grade,
                better=better,
                best=best.moves if best.moves != better else (),
                theme=cause.theme,
                reason=plans.reason(cause) + self._merged(cause.chance, number),
            )
        self._decisions.append(decision)

    def finished(self, last_chances: float) -> tuple[list[Decision], list[float]]:
        """The decisions with their luck, and the chances after 0, 1, 2 … moves."""
        chances = [*(decision.before for decision in self._decisions), last_chances]
        pairs = zip(self._decisions, chances[1:], strict=True)
        return [replace(decision, luck=then - decision.after) for decision, then in pairs], chances

    def _broken(self) -> dict[Card, int]:
        """A run that is split can be joined again, so the blame falls on a later move."""
        moves = ((d, d.position.columns[d.move.source]) for d in self._decisions[-_NEARBY:])
        return {
            source.face_up[-d.move.count]: d.number
            for d, source in moves
            if 0 < d.move.count < source.run
        }

    def _merged(self, chance: str, number: int) -> str:
        """Only the last miss is marked: while a chance is still there, nothing has been lost."""
        missed, first, last = self._last_missed
        if not chance or chance != missed or number - last > _NEARBY:
            self._last_missed = chance, number, number
            return ""
        earlier = self._decisions[last - 1]
        self._decisions[last - 1] = Decision(
            last,
            earlier.move,
            Grade.GOOD,
            earlier.before,
            earlier.before,
            0,
            (),
            "",
            earlier.position,
        )
        self._last_missed = chance, first, number
        return f" The chance had been there since move {first}."


def has_choice(positions: Iterable[Position]) -> bool:
    return any(len(position.legal_moves()) > 1 for position in positions)


def errors_in(decisions: Sequence[Decision], left_out: Collection[int] = ()) -> Errors:
    """A stretch does not count if it offers no choice, or if one of its moves is `left_out`."""
    line = [d.position for d in decisions], [d.move for d in decisions]
    stretches = (decisions[start:end] for start, end in stretches_of(*line))
    return Errors.of(
        [
            Stretch(moves[0].before, moves[-1].after)
            for moves in stretches
            if has_choice(d.position for d in moves)
            and not any(d.number in left_out for d in moves)
        ]
    )
