"""A review as a web page: the game's own page, with a summary, a chart and the better plans."""

from collections.abc import Sequence

from spider_widget.advice.wording import describe, percent
from spider_widget.analysis.diagrams import beside_fault
from spider_widget.analysis.review import summary
from spider_widget.analysis.review.decisions import Decision
from spider_widget.drawing.pages.chart import chart
from spider_widget.drawing.pages.entries import Entry, Need, Plan, entries_of
from spider_widget.drawing.pages.shell import Markup, joined, tag
from spider_widget.drawing.pages.viewer import viewer_page
from spider_widget.engine.game import Game

_NOTABLE_LUCK = 0.03


def review_page(
    game: Game,
    decisions: Sequence[Decision],
    chances: Sequence[float],
    headlines: tuple[str, str],
    luck: str,
) -> str:
    """The game's main line is the one reviewed."""
    start = entries_of(game)
    line = start.main_line()
    for decision, before, played in zip(decisions, line, line[1:], strict=False):
        fortune = _luck(decision, chances[decision.number])
        if decision.grade.mark:
            _mark(decision, before, played, fortune)
        else:
            played.words = f"{played.words} {fortune}".strip()
    moments = [
        tag("li", tag("a", summary.moment(each), data_mark=each.number, class_=each.grade))
        for each in summary.moments(decisions)
    ]
    overview = joined(
        tag("p", headlines[0], class_="headline"),
        tag("p", headlines[1]),
        tag("ul", *moments) if moments else "",
        tag("p", luck),
    )
    falls = {each.number: each.after for each in decisions if each.grade.mark}
    return viewer_page("Spider review", start, game.code, overview, chart(line, chances, falls))


def _luck(decision: Decision, then: float) -> str:
    """A mark names the chances that its move left, so any other figure needs a word."""
    differs = decision.grade.mark and percent(decision.after) != percent(then)
    if not differs and abs(decision.luck) < _NOTABLE_LUCK:
        return ""
    change = f"from {percent(decision.after)} to {percent(then)}"
    return f"{'Good' if decision.luck > 0 else 'Bad'} luck then took the chances {change}."


def _mark(decision: Decision, before: Entry, played: Entry, luck: str) -> None:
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


def _plan(decision: Decision, before: Entry, gains: str) -> Plan:
    """It is played on the masked position, so a card that it turns or deals stays unknown."""
    start = entry = Entry(
        before.position,
        before,
        before.depth,
        label="Better plan",
        words=f"The dotted arrow is the move played: {describe(decision.position, decision.move)}.",
        title=f"Before {decision.label}",
        need=Need.MARKS,
    )
    stages = []
    for number, stage in enumerate(decision.stages, 1):
        if entry is not start:
            entry.need, entry.title = Need.LATER_STAGE, f"Better plan, stage {number}"
        entries = []
        for played, move in enumerate(stage.moves):
            entry.marks = stage.marks(played)
            entry = entry.after(move, entry.position.after(move))
            entry.need, entry.title = Need.NONE, f"Better plan, after {entry.label}"
            entries.append(entry)
        stages.append((stage.text, entries))
    start.marks = beside_fault(decision.stages[0], decision.move)
    return Plan(start, stages, gains)
