"""Plans for a person: the simplest that is nearly as good as the best, and its rivals."""

from collections.abc import Iterable
from typing import NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.expert.advice import candidates, plainer_plans
from spider_widget.analysis.expert.ranking import Plan
from spider_widget.engine.position import Position

MOST_PLANS = 3

_EASY = 2  # stages
_WORTH_OF_A_STAGE = 0.02  # about so much in log-odds


class Advice(NamedTuple):
    """`plans` really differ, and the first is advised. `best` is given if that is another."""

    plans: list[Plan]
    best: Plan | None = None


def advise(
    position: Position, on_compile: OnCompile | None = None, stop: Stop | None = None
) -> Advice:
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
