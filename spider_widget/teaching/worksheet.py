"""A lesson on paper, in black and white."""

from typing import TYPE_CHECKING

from spider_widget.advice.wording import counted, describe, sentence
from spider_widget.drawing.html import Markup, asset, joined, page, tag
from spider_widget.drawing.overlay import arrows_for_line
from spider_widget.drawing.picture import diagram, shared_deck
from spider_widget.engine.marks import Marks
from spider_widget.teaching.step import Line, Step

if TYPE_CHECKING:
    from spider_widget.teaching.lesson import Lesson

_NOTATION = (
    "Write each move as two columns: fh goes from column f to column h. "
    "Into an empty column, add the number of cards, as in fh2. For a deal, write deal."
)
_PEEKS = "This one depends on cards that are face down, so try it on a table."
_MOST_BLANKS, _OPEN_BLANKS = 20, 9
_MOST_ARROWS = 8
_ARROWS = "Each arrow joins two cards where they lie at the start, even if one has moved by then."


def worksheet(lesson: "Lesson", answers: bool) -> str:
    name = tag("p", "Name", class_="name")
    summary = tag("p", lesson.summary) if lesson.summary else ""
    header = tag(
        "header", name, tag("h1", lesson.title), summary, tag("p", _NOTATION, class_="facts")
    )
    numbered = list(enumerate(lesson.steps, 1))
    sheets = [tag("article", header, *(_exercise(*each) for each in numbered))]
    if answers:
        title = tag("h1", f"Answers: {lesson.title}")
        heading = tag("header", title, tag("p", _ARROWS, class_="facts"))
        sheets.append(tag("article", heading, *(_answer(*each) for each in numbered)))
    art = shared_deck((step.position for step in lesson.steps), is_mono=True)
    return page(lesson.title, joined(art, tag("main", *sheets)), styles=asset("worksheet.css"))


def _exercise(number: int, step: Step) -> Markup:
    count = _OPEN_BLANKS if step.is_open_ended else min(step.budget, _MOST_BLANKS)
    blanks = tag("ol", *[tag("li")] * count, class_="blanks")
    budget = "" if step.is_open_ended else f", in at most {counted(step.budget, 'move')}"
    goal = tag("p", tag("b", "Goal: "), f"{step.goal}{budget}.")
    peeks = tag("p", _PEEKS, class_="facts") if step.peek else ""
    return _section(number, step, step.marks, tag("p", step.prompt), goal, peeks, blanks)


def _answer(number: int, step: Step) -> Markup:
    line = step.solution()
    if line is None:
        nothing = tag("p", "This step has no answer of its own, and a search found none.")
        return _section(number, step, Marks(), nothing)
    arrows = arrows_for_line(step.position, line) if len(line) <= _MOST_ARROWS else []
    notes = [tag("p", step.success)] if step.success else []
    notes += [tag("p", tag("b", f"Not {wrong}: "), why) for wrong, why in step.replies.items()]
    notes += [tag("p", tag("b", "Hint: "), hint) for hint in step.hints]
    return _section(number, step, Marks(arrows=tuple(arrows)), _moves(step, line), *notes)


def _moves(step: Step, line: Line) -> Markup:
    items = (
        tag("li", tag("b", str(move)), "" if move.is_deal else f" {sentence(describe(now, move))}")
        for now, move in zip(step.reached(line), line, strict=False)
    )
    return tag("ol", *items, class_="moves")


def _section(number: int, step: Step, marks: Marks, *text: str) -> Markup:
    words = tag("div", tag("h2", f"Step {number}"), *text)
    return tag("section", words, diagram(step.position, marks, ""))
