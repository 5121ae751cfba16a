"""Plans for a person: the simplest that is nearly as good as the best, and its rivals."""

from collections.abc import Iterable
from typing import NamedTuple

from spider_widget.advice.faults import Comparison
from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.expert.advice import candidates, plainer_plans
from spider_widget.analysis.expert.ranking import Plan
from spider_widget.analysis.expert.trials import Trials, fall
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
