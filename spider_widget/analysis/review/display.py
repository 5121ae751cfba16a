"""How a review is shown: in words, as a chart and a table, and as a web page."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from spider_widget.advice.wording import describe, listed, percent, sentence
from spider_widget.analysis.figures import axes, beside_fault, draw_deals, figure_image
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import LEAST_FALL, Grade
from spider_widget.analysis.review.judge import reveals
from spider_widget.drawing.html import Markup, joined, table, tag
from spider_widget.drawing.slides import BetterLine, DiagramNeed, Slide, slides_of
from spider_widget.drawing.viewer import chances_chart, viewer_page
from spider_widget.engine.game import Game

if TYPE_CHECKING:
    from matplotlib.axes import Axes


# A review in a few plain lines.

MOMENTS = 3

NOTABLE_LUCK = 0.03  # a change in the chances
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


def key_moments(decisions: Sequence[Decision]) -> list[Decision]:
    """The costliest mistakes, in the order played."""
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
    if abs(total) < max(0.7 * size, 2 * NOTABLE_LUCK):
        great = [d for d in swings if abs(d.luck) >= _GREAT]
        if not great:
            return "The cards were about even."
        most = max(great, key=lambda decision: abs(decision.luck))
        return f"The cards were about even overall. The largest swing was {_swing(most)}."
    if total > 0:
        return f"The cards were kind. The luckiest was {_swing(max(swings, key=lambda d: d.luck))}."
    _, bad_luck = _lasting(decisions, chances)
    worst = max(swings, key=lambda decision: (bad_luck[decision.number - 1], -decision.luck))
    return f"The cards were unkind. What hurt most was {_swing(worst)}."


def what_lost_it(decisions: Sequence[Decision], chances: Sequence[float]) -> str:
    """For a game that is as good as lost, yet has no mistake; otherwise ""."""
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
    """The chances that the game never got back: those lost by each move, and by its new cards."""
    ahead = list(accumulate(reversed(chances), max))[::-1]
    drops = [earlier - later for earlier, later in pairwise(ahead)]
    slips = [min(drop, max(d.cost, 0)) for drop, d in zip(drops, decisions, strict=True)]
    return slips, [drop - slip for drop, slip in zip(drops, slips, strict=True)]


def _swing(decision: Decision) -> str:
    what = "the row dealt" if decision.move.is_deal else "the card turned"
    change = f"from {percent(decision.after)} to {percent(decision.after + decision.luck)}"
    return f"{what} at move {decision.number}, which took the chances {change}"


# A review's chart, and its table of marked moves.

_WHAT = "A review's chart"
_HEIGHT = 2.8
# Shapes as well as colours, so that the grades differ in greyscale.
_STYLES = {
    Grade.INACCURACY: ("o", "#56b4e9"),
    Grade.MISTAKE: ("s", "#e69f00"),
    Grade.BLUNDER: ("X", "#d52b1e"),
}
_HEADINGS = ("Move", "Grade", "Chances", "Theme", "Why")


def unshown_axes() -> "Axes":
    return axes(None, _WHAT, _HEIGHT, shown=False)


def chart(
    decisions: list[Decision], chances: list[float], last_winnable: int | None, ax: "Axes | None"
) -> "Axes":
    """A marked move's stem is what it cost. Any other rise or fall at a new card is luck."""
    ax = axes(ax, _WHAT, _HEIGHT)
    ax.plot([100 * chance for chance in chances], color="#333333", linewidth=1.2)
    for grade, (shape, colour) in _STYLES.items():
        if marked := [decision for decision in decisions if decision.grade == grade]:
            numbers = [decision.number for decision in marked]
            after = [100 * decision.after for decision in marked]
            ax.vlines(numbers, after, [100 * decision.before for decision in marked], colour)
            ax.plot(numbers, after, shape, color=colour, label=f"{grade} {grade.symbol}")
    draw_deals(ax, (decision.move for decision in decisions))
    if last_winnable is not None and last_winnable != len(decisions):
        label, height = "last winnable\n(hindsight)", ax.get_xaxis_transform()
        ax.vlines([last_winnable], 0, 1, "#009e73", "dashed", label=label, transform=height)
    ax.set(xlabel="move", ylabel="the expert's chances, %", ylim=(-3, 103))
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def image(ax: "Axes") -> str:
    return figure_image(ax, "The expert’s chances over the game")


def mistakes_table(marked: list[Decision]) -> str:
    return table(_HEADINGS, map(_row, marked), is_prose=True)


def _row(decision: Decision) -> tuple[str, ...]:
    change = f"{percent(decision.before)}\u00a0→\u00a0{percent(decision.after)}"
    label = decision.label.replace(" ", "\u00a0")
    return label, decision.grade, change, decision.theme or "", decision.reason


# A review as a web page: the game's own page, with a summary, a chart and the better plans.


def review_page(
    game: Game,
    decisions: Sequence[Decision],
    chances: Sequence[float],
    headlines: tuple[str, str],
    luck: str,
) -> str:
    """The game's main line is the one reviewed."""
    start = slides_of(game)
    line = start.main_line()
    for decision, before, played in zip(decisions, line, line[1:], strict=False):
        fortune = _luck(decision, chances[decision.number])
        if decision.grade.symbol:
            _show_mistake(decision, before, played, fortune)
        else:
            played.words = f"{played.words} {fortune}".strip()
    moments = [
        tag("li", tag("a", moment(each), data_mark=each.number, class_=each.grade))
        for each in key_moments(decisions)
    ]
    overview = joined(
        tag("p", headlines[0], class_="headline"),
        tag("p", headlines[1]),
        tag("ul", *moments) if moments else "",
        tag("p", luck),
    )
    falls = {each.number: each.after for each in decisions if each.grade.symbol}
    return viewer_page(
        "Spider review", start, game.code, overview, chances_chart(line, chances, falls)
    )


def _luck(decision: Decision, then: float) -> str:
    """A verdict names the chances that its move left, so a different figure needs explaining."""
    differs = decision.grade.symbol and percent(decision.after) != percent(then)
    if not differs and abs(decision.luck) < NOTABLE_LUCK:
        return ""
    change = f"from {percent(decision.after)} to {percent(then)}"
    return f"{'Good' if decision.luck > 0 else 'Bad'} luck then took the chances {change}."


def _show_mistake(decision: Decision, before: Slide, played: Slide, luck: str) -> None:
    # The stages take the place of the sentence that outlines them.
    cause, _, outline = decision.reason.partition("Better: ")
    played.label, played.grade = decision.label, str(decision.grade)
    played.title = f"After {decision.label}"
    played.notes.insert(0, _verdict(decision, f"{cause}{luck}".strip()))
    if decision.better:
        played.better = _plan(decision, before, gains=outline.partition(". ")[2])


def _verdict(decision: Decision, why: str) -> Markup:
    name = decision.grade.capitalize() + (f": {decision.theme}" if decision.theme else "")
    fall = f"The chances fell from {percent(decision.before)} to {percent(decision.after)}."
    heading = tag("strong", f"{name}.", class_=decision.grade)
    return tag("p", heading, tag("span", f" {fall} {why}"), class_="verdict")


def _plan(decision: Decision, before: Slide, gains: str) -> BetterLine:
    """It is played on the masked position, so a card that it turns or deals stays unknown."""
    start = slide = Slide(
        before.position,
        before,
        before.depth,
        label="Better plan",
        words=f"The dotted arrow is the move played: {describe(decision.position, decision.move)}.",
        title=f"Before {decision.label}",
        need=DiagramNeed.MARKS,
    )
    stages = []
    for number, stage in enumerate(decision.stages, 1):
        if slide is not start:
            slide.need, slide.title = DiagramNeed.LATER_STAGE, f"Better plan, stage {number}"
        slides = []
        for played, move in enumerate(stage.moves):
            slide.marks = stage.marks(played)
            slide = slide.after(move, slide.position.after(move))
            slide.need, slide.title = DiagramNeed.NONE, f"Better plan, after {slide.label}"
            slides.append(slide)
        stages.append((stage.text, slides))
    start.marks = beside_fault(decision.stages[0], decision.move)
    return BetterLine(start, stages, gains)
