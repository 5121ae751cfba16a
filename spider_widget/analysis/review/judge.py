"""The expert's opinion of positions and of moves. Nothing here is given a hidden card."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from spider_widget.advice.faults import Cause, Comparison
from spider_widget.advice.ideas import rest_of
from spider_widget.analysis import expert
from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.expert.calls import follow, forecast_after, plainer_plans, short_plan
from spider_widget.analysis.expert.coaching import Trials, fall, simplest
from spider_widget.analysis.expert.ranking import Plan
from spider_widget.analysis.review.grades import Grade, grade_of
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

QUICK, USUAL, THOROUGH = 0.1, 1.0, 3.0  # the expert's effort
_WORTH_A_DETOUR = 0.02  # in log-odds
_SLIGHT = 0.1  # a fall over a whole stretch that is not worth tracing to its move
SHORT = 8  # moves, in a plan that a person can see
# The share of a move's cost that its better plan has to save, if it is long and if it is short.
_MOST_SAVED, _SAVED_IF_SHORT = 0.7, 0.5


class ValuedLine(NamedTuple):
    """Moves up to the next unknown card, and the chances before that card is seen."""

    moves: tuple[Move, ...]
    chances: float


class Choice(NamedTuple):
    """The best plan, and the best that begins with the move played."""

    best: ValuedLine
    played: ValuedLine

    @property
    def grade(self) -> Grade:
        return grade_of(self.best.chances, self.played.chances)


def reveals(position: Position, move: Move) -> bool:
    return move.is_deal or position.after(move).hidden < position.hidden


def stretches_of(positions: Sequence[Position], moves: Sequence[Move]) -> list[tuple[int, int]]:
    """Where each stretch of moves begins and ends. Only its last move may show a card."""
    ends = (at + 1 for at, move in enumerate(moves) if reveals(positions[at], move))
    return list(pairwise(sorted({0, *ends, len(moves)})))


def taking_back(position: Position, move: Move) -> Move | None:
    """The move on the table that restores the position, if there is one."""
    if reveals(position, move):
        return None
    back, after = Move(move.target, move.source, move.count), position.after(move)
    return back if back in after.legal_moves() and after.after(back) == position else None


class Judge:
    def __init__(self, stop: Stop | None = None, on_compile: OnCompile | None = None) -> None:
        self._stop, self._on_compile = stop, on_compile
        self._searched: dict[Position, tuple[float, ValuedLine]] = {}
        self._ends: dict[Position, float] = {}  # many plans end alike

    def best(self, position: Position, effort: float) -> ValuedLine:
        """The best plan found so far. It searches unless an earlier search had this much effort."""
        position = position.masked()
        spent, plan = self._searched.get(position, (0.0, None))
        if plan is None or spent < effort:
            moves = expert.expert(
                position, effort=effort, stop=self._stop, on_compile=self._on_compile
            )
            self.check_stop()
            found = self.valued(position, tuple(moves))
            if plan is None or found.chances > plan.chances:
                plan = found
            self._searched[position] = effort, plan
        return plan

    def choices(self, position: Position, moves: Sequence[Move]) -> list[Choice]:
        """For moves of which only the last may show a new card.

        A search can miss a plan, and so blame a sound move. Before any move is blamed, the position
        after it is therefore searched again, thoroughly.
        """
        positions = [position.masked()]
        for move in moves[:-1]:
            positions.append(positions[-1].after(move))
        best, last = self.best(position, USUAL), self._completed(positions[-1], moves[-1], USUAL)
        if fall(best.chances, last.chances) < _SLIGHT:
            return _sound(moves, last, max(best.chances, last.chances))
        checked = set[int]()
        while True:
            choices = self._compared(positions, moves)
            marked = {at for at, choice in enumerate(choices) if choice.grade != Grade.GOOD}
            if marked <= checked:
                return choices
            for at in marked - checked:
                self._completed(positions[at], moves[at], THOROUGH)
            checked |= marked

    def simplest(self, position: Position, choice: Choice) -> tuple[Move, ...]:
        """A plan that saves most of what the move played has cost: short, and in few stages."""
        best, played = choice
        plans = [Plan(position, list(best.moves), best.chances, {})]

        def saving(share: float, longest: float = math.inf) -> list[Plan]:
            least = played.chances + share * (best.chances - played.chances)
            others = (
                plan for plan in plans if plan.moves[0] != played.moves[0] or plan is plans[0]
            )
            return [p for p in others if p.chances >= least and len(p.moves) <= longest]

        for most in (SHORT // 2, SHORT):
            is_wanted = not saving(_MOST_SAVED, most)
            if is_wanted and (moves := short_plan(position, most, self._on_compile, self._stop)):
                plans.append(Plan(position, moves, self.valued(position, moves).chances, {}))
        if not saving(_MOST_SAVED, SHORT):
            plans += plainer_plans(position, stop=self._stop, on_compile=self._on_compile)
        enough = saving(_MOST_SAVED, SHORT) or saving(_SAVED_IF_SHORT, SHORT) or saving(_MOST_SAVED)
        return tuple(simplest(enough).moves)

    def fault(self, plans: Comparison, choice: Choice) -> Cause:
        chances = choice.best.chances, choice.played.chances
        cause = Trials(plans, *chances, self._on_compile, self._stop).fault()
        self.check_stop()
        return cause

    def left_by(
        self, position: Position, move: Move, known: Sequence[Move], effort: float = THOROUGH
    ) -> ValuedLine:
        """The best plan that begins with the move, which may be a later one of the `known` plan."""
        position = position.masked()
        plans = [self._completed(position, move, effort)]
        if _turns_early(position, move, known):
            plans.append(ValuedLine((move,), self.valued(position, known).chances))
        if not reveals(position, move):
            rests = self._reordered(position, move, known)
            plans += [ValuedLine((move, *rest.moves), rest.chances) for rest in rests]
        return max(plans, key=lambda plan: plan.chances)

    def still_offered(
        self, start: Position, moves: Sequence[Move], known: Iterable[Sequence[Move]], enough: float
    ) -> float:
        """The chances after moves that show no card. They may be those of a `known` plan."""
        found = 0.0
        for plan in known:
            if rest_of(start, [move for move in plan if not move.is_deal], moves) is not None:
                found = max(found, self.valued(start, plan).chances)
        for effort in (USUAL, THOROUGH):
            if found < enough:
                found = max(found, self.best(reduce(Position.after, moves, start), effort).chances)
        return found

    def _compared(self, positions: list[Position], moves: Sequence[Move]) -> list[Choice]:
        # First go forwards. A plan that was found at an earlier move still counts while it can be
        # played.
        found = [self.best(positions[0], QUICK)]
        for before, move, position in zip(positions, moves, positions[1:], strict=False):
            found.append(self._best_after(before, move, found[-1], self.best(position, QUICK)))
        played = self._completed(positions[-1], moves[-1], USUAL)
        if not reveals(positions[-1], moves[-1]):
            rest = ValuedLine(played.moves[1:], played.chances)
            rest = self._best_after(positions[-1], moves[-1], found[-1], rest)
            played = ValuedLine((moves[-1], *rest.moves), rest.chances)
        elif _turns_early(positions[-1], moves[-1], found[-1].moves):
            played = ValuedLine(played.moves, max(played.chances, found[-1].chances))
        # Then go backwards. The player's own continuation counts as a plan too, so that a good line
        # is not blamed halfway.
        choices: list[Choice] = []
        for move, plan in zip(reversed(moves), reversed(found), strict=True):
            if choices:
                played = ValuedLine((move, *choices[-1].best.moves), choices[-1].best.chances)
            choices.append(Choice(plan if plan.chances > played.chances else played, played))
        return choices[::-1]

    def _completed(self, position: Position, move: Move, effort: float) -> ValuedLine:
        if reveals(position, move):
            return self.valued(position, (move,))
        rest = self.best(position.after(move), effort)
        return ValuedLine((move, *rest.moves), rest.chances)

    def _best_after(
        self, before: Position, move: Move, earlier: ValuedLine, fresh: ValuedLine
    ) -> ValuedLine:
        if fall(earlier.chances, fresh.chances) <= _WORTH_A_DETOUR:
            return fresh
        return max([fresh, *self._resumed(before, move, earlier)], key=lambda plan: plan.chances)

    def _resumed(self, before: Position, move: Move, plan: ValuedLine) -> Iterator[ValuedLine]:
        """The ways to carry on with a plan after a move that may not belong to it."""
        if plan.moves[:1] == (move,):
            yield ValuedLine(plan.moves[1:], plan.chances)
            return
        yield from self._reordered(before, move, plan.moves)
        if back := taking_back(before, move):
            yield ValuedLine((back, *plan.moves), plan.chances)

    def _reordered(
        self, before: Position, move: Move, moves: Sequence[Move]
    ) -> Iterator[ValuedLine]:
        rest = list(moves)
        if move in rest:
            rest.remove(move)
        if _ends_at_new_card(before.after(move), rest):
            yield self.valued(before.after(move), tuple(rest))

    def valued(self, position: Position, moves: Sequence[Move]) -> ValuedLine:
        """Every line is valued at the usual effort, whatever effort found it, so lines compare."""
        moves = tuple(moves)
        end, is_showing = follow(position, moves)
        if not is_showing:
            return ValuedLine(moves, float(end.is_won))
        if end not in self._ends:
            self._ends[end] = forecast_after(position, moves, self._on_compile, self._stop)
            self.check_stop()
        return ValuedLine(moves, self._ends[end])

    def check_stop(self) -> None:
        if self._stop is not None and self._stop.is_set():
            raise expert.StoppedError("the review was stopped")


def _sound(moves: Sequence[Move], last: ValuedLine, offered: float) -> list[Choice]:
    """For a stretch that cost almost nothing. Whatever it did cost is put down to its last move."""
    kept = [ValuedLine((*moves[at:-1], *last.moves), offered) for at in range(len(moves))]
    return [*(Choice(plan, plan) for plan in kept[:-1]), Choice(kept[-1], last)]


def _turns_early(position: Position, move: Move, plan: Sequence[Move]) -> bool:
    """Whether it turns the plan's own card, and leaves the rest of the plan still to be played."""
    if move.is_deal or DEAL in plan or not reveals(position, move):
        return False
    return rest_of(position, plan, [move]) is not None


def _ends_at_new_card(position: Position, moves: Sequence[Move]) -> bool:
    for number, move in enumerate(moves, 1):
        if move not in position.legal_moves():
            return False
        if reveals(position, move):
            return number == len(moves)
        position = position.after(move)
    return False
