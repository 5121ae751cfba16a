"""Plans for a person: the simplest that is nearly as good as the best, and its rivals."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spider_widget.advice.faults import Cause, Comparison, Handicap, Trial
from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.expert.calls import (
    candidates,
    expert,
    follow,
    forecast_after,
    plainer_plans,
)
from spider_widget.analysis.expert.ranking import Plan
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

MOST_PLANS = 3

_EASY = 2  # stages
_WORTH_OF_A_STAGE = 0.02  # about so much in log-odds
_CLOSE = 0.1  # a fall that the forecasts cannot tell from none


class Advice(NamedTuple):
    """`plans` really differ, and the first is advised. `best` is given if that is another.

    `merits` says why the advised plan beats each later one, and last why `best` beats it. Each is a
    clause, or "" if no cause was found, or None if the two are about equally good.
    """

    plans: list[Plan]
    best: Plan | None = None
    merits: tuple[str | None, ...] = ()


def advise(
    position: Position, on_compile: OnCompile | None = None, stop: Stop | None = None
) -> Advice:
    def merit(good: Plan, poor: Plan) -> str | None:
        if fall(good.chances, poor.chances) < _CLOSE:
            return None
        if good.stages[-1].end.is_won:
            return "it wins the game"
        *before_deal, last = poor.moves
        is_shared = good.moves[: len(before_deal)] == before_deal
        if last.is_deal and is_shared and [s.idea.kind for s in good.stages] == ["turn"]:
            return "it turns a card before the deal"  # the two differ in nothing else
        both = Comparison(good.position, good.moves, poor.moves)
        return Trials(both, good.chances, poor.chances, on_compile, stop).merit()

    plans, best, _ = advice = _chosen(position, on_compile, stop)
    merits = [merit(plans[0], rival) for rival in plans[1:]]
    return advice._replace(merits=(*merits, *([merit(best, plans[0])] if best else [])))


def _chosen(position: Position, on_compile: OnCompile | None, stop: Stop | None) -> Advice:
    plans = candidates(position, MOST_PLANS, on_compile=on_compile, stop=stop)
    if not plans or burden(plans[0]) <= _EASY:
        return Advice(plans)
    best = plans[0]
    worth = _WORTH_OF_A_STAGE * (best.chances * (1 - best.chances) + 0.01)
    advised = simplest(
        plan
        for plan in (*plans, *plainer_plans(position, on_compile=on_compile, stop=stop))
        if best.chances - plan.chances <= worth * max(burden(best) - burden(plan), 0)
    )
    rivals = [
        plan
        for plan in plans[1:]
        if plan.chances <= advised.chances and _aims(plan) != _aims(advised)
    ]
    return Advice([advised, *rivals][:MOST_PLANS], best if best.chances > advised.chances else None)


def simplest(plans: Iterable[Plan]) -> Plan:
    return min(plans, key=lambda plan: (burden(plan), -plan.chances))


def burden(plan: Plan) -> int:
    """Its stages. One that has no idea to name counts twice."""
    return sum(1 + (stage.idea.kind == "other") for stage in plan.stages)


def _aims(plan: Plan) -> list[str]:
    return [stage.aim for stage in plan.stages]


# Testing a cause: change that one thing, and see how much of a fall in the chances goes.

# Added to both sides of the odds, so that nothing is made of a fall from 0.1% to 0.01%.
_FLOOR = 0.02
_MOST_LEFT = 0.5  # of the fall, once its cause is gone
# A change that all but decides the game would make any fall go, and so shows nothing.
_MOST_SHIFT = 1.5
_EFFORT = 0.3


def fall(before: float, after: float) -> float:
    """In log-odds, so that halving small chances counts as much as doubling a small risk."""
    return _log_odds(before) - _log_odds(after)


def chances_below(before: float, size: float) -> float:
    """What a fall of this size leaves."""
    odds = math.exp(_log_odds(before) - size)
    return (odds * (1 + _FLOOR) - _FLOOR) / (1 + odds)


def _log_odds(chances: float) -> float:
    return math.log((chances + _FLOOR) / (1 - chances + _FLOOR))


class Trials:
    """For two plans, which have the chances `high` and `low`."""

    def __init__(
        self,
        plans: Comparison,
        high: float,
        low: float,
        on_compile: OnCompile | None = None,
        stop: Stop | None = None,
    ) -> None:
        self._plans, self._high, self._low = plans, high, low
        self._on_compile, self._stop = on_compile, stop
        self._ends: dict[Position, float] = {}  # many lines end alike

    def fault(self) -> Cause:
        """The fault of the poorer plan's first move.

        Each trial changes one thing, and the rest of the plan is then found anew.
        """
        passed = (cause for cause in self._plans.faults() if self._is_fault(cause.trial))
        return self._plans.by_rule() or next(passed, None) or self._plans.plain()

    def merit(self) -> str:
        """The merit of the better plan, or "" if no cause passes. The trials keep both plans."""
        causes = (cause for cause in self._plans.causes() if cause.merit)
        return next((cause.merit for cause in causes if self._is_merit(cause.trial)), "")

    def _is_fault(self, trial: Trial | None) -> bool:
        plans = self._plans
        if isinstance(trial, Handicap):
            return self._is_merit(trial)
        if not isinstance(trial, Position):
            return self._is_gone(self._high, self._worth(plans.start, trial or ()))
        if plans.poorer[0] not in trial.legal_moves():
            return False
        high = max(self._worth(trial, plans.better), self._worth(trial, ()))
        low = max(self._worth(trial, plans.poorer), self._worth(trial, plans.poorer[:1]))
        return self._is_gone(high, low)

    def _is_merit(self, trial: Trial | None) -> bool:
        if isinstance(trial, Handicap):
            return self._is_gone(self._high, self._worth(trial.position, self._plans.poorer))
        plans = self._plans.better, self._plans.poorer
        return isinstance(trial, Position) and self._is_gone(
            *(self._worth(trial, plan) for plan in plans)
        )

    def _is_gone(self, high: float, low: float) -> bool:
        is_alike = max(fall(self._low, low), fall(low, self._high)) < _MOST_SHIFT
        return is_alike and fall(high, low) < _MOST_LEFT * fall(self._high, self._low)

    def _worth(self, start: Position, moves: Sequence[Move]) -> float:
        """The moves for as long as they can be played, and then the expert's to a new card."""
        line, now = list[Move](), start
        for move in moves:
            if now.unknown_exposed or move not in now.legal_moves():
                break
            line.append(move)
            now = now.after(move)
        if not (follow(start, line)[1] or now.is_won):
            line += expert(now, effort=_EFFORT, on_compile=self._on_compile, stop=self._stop)
        end, is_showing = follow(start, line)
        if is_showing and end not in self._ends:
            self._ends[end] = forecast_after(start, line, self._on_compile, self._stop)
        return self._ends[end] if is_showing else float(end.is_won)
