"""Testing a cause: change that one thing, and see how much of a fall in the chances goes."""

import math
from collections.abc import Sequence

from spider_widget.advice.faults import Cause, Comparison, Handicap, Trial
from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.expert.advice import expert, follow, forecast_after
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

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
        """Of the poorer plan's first move. After any change, the rest of the plan is found anew."""
        passed = (cause for cause in self._plans.faults() if self._is_fault(cause.trial))
        return self._plans.by_rule() or next(passed, None) or self._plans.plain()

    def merit(self) -> str:
        """Of the better plan, with both plans kept as they are; "" if no cause passes."""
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
