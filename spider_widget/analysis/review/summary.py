"""A review in a few plain lines."""

import math
from collections import Counter
from collections.abc import Sequence

from spider_widget.advice.wording import listed, percent, sentence
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import LEAST_FALL, fall
from spider_widget.analysis.review.judge import taking_back

MOMENTS = 3

_NOTABLE = 0.03  # a change in the chances
_GREAT = 0.25
_LEAST_STAKE = 0.02
_HOPELESS = 0.03


def accuracy(decisions: Sequence[Decision]) -> float:
    """From 0 to 1. Only moves that cannot be taken back count, each by how open the game was."""
    counted = [d for d in decisions if d.better or not taking_back(d.position, d.move)]
    stakes = [4 * d.before * (1 - d.before) + _LEAST_STAKE for d in counted]
    scores = [math.exp(-3 * max(fall(d.before, d.after), 0)) for d in counted]
    return sum(map(math.prod, zip(stakes, scores, strict=True))) / sum(stakes) if counted else 1.0


def tally(decisions: Sequence[Decision]) -> str:
    """As in "1 blunder and 3 inaccuracies"."""
    counts = Counter(decision.grade for decision in decisions)
    parts = [
        f"{count} {grade if count == 1 else f'{grade}s'.replace('ys', 'ies')}"
        for grade in LEAST_FALL
        if (count := counts[grade])
    ]
    return listed(parts) or "no mistakes"


def headline(decisions: Sequence[Decision]) -> str:
    return f"Accuracy {accuracy(decisions):.0%}, with {tally(decisions)}."


def moments(decisions: Sequence[Decision]) -> list[Decision]:
    """The costliest marks, in the order played."""
    costliest = sorted((d for d in decisions if d.better), key=lambda d: -d.cost)[:MOMENTS]
    return sorted(costliest, key=lambda decision: decision.number)


def moment(decision: Decision) -> str:
    """As in "Move 41: dealt too early, 62% to 35%"."""
    change = f"{percent(decision.before)} to {percent(decision.after)}"
    return f"Move {decision.number}: {decision.theme or decision.grade}, {change}"


def fortune(decisions: Sequence[Decision]) -> str:
    """The sum of the luck is judged against its own swings, which differ from game to game."""
    swings = [d for d in decisions if _is_chance(d)]
    total, size = sum(d.luck for d in swings), math.hypot(*(d.luck for d in swings))
    if abs(total) < max(0.7 * size, 2 * _NOTABLE):
        great = [d for d in swings if abs(d.luck) >= _GREAT]
        if not great:
            return "The cards were about even."
        most = max(great, key=lambda decision: abs(decision.luck))
        return f"The cards were about even overall. The largest swing was {_swing(most)}."
    most = max(swings, key=lambda decision: decision.luck * total)
    kind, extreme = ("kind", "best") if total > 0 else ("unkind", "worst")
    return f"The cards were {kind}. The {extreme} was {_swing(most)}."


def what_lost_it(decisions: Sequence[Decision], chances: Sequence[float]) -> str:
    """For a game that is as good as lost, yet has no mark; otherwise ""."""
    if chances[-1] > _HOPELESS or not decisions or any(d.better for d in decisions):
        return ""
    if chances[0] <= _HOPELESS:
        return "No move is to blame: there was little hope from the start."
    slips, luck = sum(d.cost for d in decisions), sum(d.luck for d in decisions)
    if slips > -luck:
        worst = max(decisions, key=lambda decision: decision.cost)
        return (
            f"No one move lost it, but many small slips did. The largest was move {worst.number}."
        )
    worst = min(decisions, key=lambda decision: decision.luck)
    return sentence(f"no move is to blame. The cards lost it, above all {_swing(worst)}")


def _is_chance(decision: Decision) -> bool:
    seen, move = decision.position, decision.move
    return move.is_deal or seen.after(move).hidden < seen.hidden


def _swing(decision: Decision) -> str:
    what = "the deal" if decision.move.is_deal else "the card turned"
    change = f"from {percent(decision.after)} to {percent(decision.after + decision.luck)}"
    return f"{what} at move {decision.number}, which took the chances {change}"
