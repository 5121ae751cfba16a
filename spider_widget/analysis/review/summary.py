"""A review in a few plain lines."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from spider_widget.advice.wording import listed, percent, sentence
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import LEAST_FALL
from spider_widget.analysis.review.judge import reveals

MOMENTS = 3

_NOTABLE = 0.03  # a change in the chances
_GREAT = 0.25
_HOPELESS = 0.03


def tally(decisions: Sequence[Decision]) -> str:
    """As in "1 blunder and 3 inaccuracies"."""
    counts = Counter(decision.grade for decision in decisions)
    parts = [
        f"{count} {grade if count == 1 else f'{grade}s'.replace('ys', 'ies')}"
        for grade in LEAST_FALL
        if (count := counts[grade])
    ]
    return listed(parts) or "no mistakes"


def accuracy_in_words(accuracy: float, decisions: Sequence[Decision]) -> str:
    return f"Accuracy {accuracy:.0%}, with {tally(decisions)}."


def moments(decisions: Sequence[Decision]) -> list[Decision]:
    """The costliest marks, in the order played."""
    costliest = sorted((d for d in decisions if d.better), key=lambda d: -d.cost)[:MOMENTS]
    return sorted(costliest, key=lambda decision: decision.number)


def moment(decision: Decision) -> str:
    """As in "Move 41: dealt too early, 62% to 35%"."""
    change = f"{percent(decision.before)} to {percent(decision.after)}"
    return f"Move {decision.number}: {decision.theme or decision.grade}, {change}"


def fortune(decisions: Sequence[Decision], chances: Sequence[float]) -> str:
    """The sum of the luck is judged against its own swings, which differ from game to game."""
    swings = [d for d in decisions if reveals(d.position, d.move)]
    total, size = sum(d.luck for d in swings), math.hypot(*(d.luck for d in swings))
    if abs(total) < max(0.7 * size, 2 * _NOTABLE):
        great = [d for d in swings if abs(d.luck) >= _GREAT]
        if not great:
            return "The cards were about even."
        most = max(great, key=lambda decision: abs(decision.luck))
        return f"The cards were about even overall. The largest swing was {_swing(most)}."
    if total > 0:
        return f"The cards were kind. The best was {_swing(max(swings, key=lambda d: d.luck))}."
    _, bad_luck = _lasting(decisions, chances)
    worst = max(swings, key=lambda decision: (bad_luck[decision.number - 1], -decision.luck))
    return f"The cards were unkind. What hurt most was {_swing(worst)}."


def what_lost_it(decisions: Sequence[Decision], chances: Sequence[float]) -> str:
    """For a game that is as good as lost, yet has no mark; otherwise ""."""
    if chances[-1] > _HOPELESS or not decisions or any(d.better for d in decisions):
        return ""
    if chances[0] <= _HOPELESS:
        return "No move is to blame: there was little hope from the start."
    slips, bad_luck = _lasting(decisions, chances)
    if sum(slips) > sum(bad_luck):
        largest = slips.index(max(slips)) + 1
        return f"No move has a mark, but unmarked slips lost it. The largest was move {largest}."
    worst = decisions[bad_luck.index(max(bad_luck))]
    return sentence(f"no move is to blame. The cards lost it, above all {_swing(worst)}")


def _lasting(
    decisions: Sequence[Decision], chances: Sequence[float]
) -> tuple[list[float], list[float]]:
    """What each move, and then its cards, took from the chances that the game never got back."""
    ahead = list(accumulate(reversed(chances), max))[::-1]
    drops = [earlier - later for earlier, later in pairwise(ahead)]
    slips = [min(drop, max(d.cost, 0)) for drop, d in zip(drops, decisions, strict=True)]
    return slips, [drop - slip for drop, slip in zip(drops, slips, strict=True)]


def _swing(decision: Decision) -> str:
    what = "the deal" if decision.move.is_deal else "the card turned"
    change = f"from {percent(decision.after)} to {percent(decision.after + decision.luck)}"
    return f"{what} at move {decision.number}, which took the chances {change}"
