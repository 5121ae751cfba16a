"""The answer in a player's words."""

from spider_widget.advice.wording import counted, in_digits
from spider_widget.analysis.luck.averages import (
    FAIR,
    FEWEST,
    Average,
    can_be_judged,
    is_unusual,
    ordinary_range,
)

Averages = dict[str, Average]  # by what they are of: "deal" and "turned card"

FEW_GAMES = 5

_RAREST = 1000  # beyond one in so many, the figure is not to be trusted


def summary(games: int, averages: Averages, left_out: int = 0, picked: int = 0) -> str:
    """The answer, the figures behind it, and what it does not show: a line for each."""
    omitted = [_omitted(left_out)] if left_out else []
    if picked:
        omitted.append(f"Left out: {in_digits(picked, 'game')}. A picked deal is no fair shuffle.")
    if not games:
        nothing = "There is nothing to judge yet: no card was dealt or turned by chance."
        return "\n".join(["There is nothing to judge yet.", *omitted]) if omitted else nothing
    figures = " ".join(_figures(noun, average) for noun, average in averages.items())
    scale = "What came is rated against what might have come, from 0 (worst) to 100 (best)."
    return "\n".join(
        [headline(games, averages), f"{scale} {figures}", *omitted, _caution(averages)]
    )


def _omitted(cards: int) -> str:
    return (
        f"Left out: {in_digits(cards, 'card')}. The mover could know the deal, "
        "or the first sight cannot be told."
    )


def headline(games: int, averages: Averages) -> str:
    if unusual := {noun: each for noun, each in averages.items() if is_unusual(each)}:
        findings = " and ".join(
            f"the {noun}s were unusually {'bad' if each.percentile < FAIR else 'good'}"
            for noun, each in unusual.items()
        )
        # Either test might have been the one to stand out.
        chance = len(averages) * min(each.p for each in unusual.values())
        return (
            f"In {counted(games, 'game')}, {findings}: "
            f"fair cards look this odd {_how_often(chance)}."
        )
    if games < FEW_GAMES or not any(map(can_be_judged, averages.values())):
        return f"It is too early to tell after {counted(games, 'game')}."
    return f"There is no sign of rigging in {counted(games, 'game')}."


def _figures(noun: str, average: Average) -> str:
    if not can_be_judged(average):
        return f"There were too few {noun}s to judge: {average.count}, and it takes {FEWEST}."
    low, high = ordinary_range(average)
    return (
        f"The {average.count:,} {noun}s averaged {average.percentile:.1f}, "
        f"where ordinary luck gives {low:.1f} to {high:.1f}."
    )


def _caution(averages: Averages) -> str:
    unusual = [average for average in averages.values() if is_unusual(average)]
    if not unusual:
        return "The more games you give, the smaller the bias that would show."
    if any(average.percentile < FAIR for average in unusual):
        causes = "Picking out the games that went badly"
    else:
        causes = "Picking out the games that went well, or leaving out moves that were undone,"
    return f"{causes} would look the same. To be surer, test all of your next games."


def _how_often(chance: float) -> str:
    if chance < 1 / _RAREST:
        return f"less than once in {_RAREST:,} tests"
    return f"about once in {float(f'{1 / chance:.2g}'):,.0f} tests"
