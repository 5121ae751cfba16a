"""From the judge's choices to decisions: the fault in each marked move, and a plan to learn."""

import math
from dataclasses import replace

from spider_widget.advice.faults import Comparison
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade
from spider_widget.analysis.review.judge import SHORT, Choice, Judge
from spider_widget.engine.cards import Card
from spider_widget.engine.position import Position

_NEARBY = 12  # moves, within which a chance that is missed again is the same one
# The most moves that a better plan may take, for a fall of this size to be held against a person.
_LONGEST_PLAN = {Grade.INACCURACY: SHORT, Grade.MISTAKE: 2 * SHORT, Grade.BLUNDER: math.inf}


class Marker:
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
        """A run that is split can be joined again, so the mark comes at a later move."""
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
