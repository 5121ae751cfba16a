"""The page on which a reader steps through a game. Without its script, it is a document."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from spider_widget.advice.wording import counted, in_digits, percent
from spider_widget.drawing.html import Markup, asset, joined, page, tag
from spider_widget.drawing.picture import diagram, shared_deck
from spider_widget.drawing.slides import BetterLine, DiagramNeed, Slide, boards, slides_of
from spider_widget.drawing.svg import element, number
from spider_widget.engine.game import Game, score_of
from spider_widget.engine.nodes import in_reading_order
from spider_widget.engine.progress.lines import loss

MAX_DIAGRAMS = 60

_USUAL_SIZE = 480_000  # bytes, up to which diagrams may fill a page
_NOTATION = "A move such as fh3 takes three cards from column f to column h."
_DOTTED = " A dotted arrow is the move played, and the others are the better plan."


def game_page(game: Game) -> str:
    return viewer_page("Spider Solitaire", slides_of(game), game.code)


def viewer_page(
    heading: str, start: Slide, code: str | None, summary: str = "", chart: str = ""
) -> str:
    """`summary` and `chart` are a review's."""
    line = start.main_line()
    numbers = _numbered(line)
    result, ending = _ending(line[-1])
    line[-1].notes += [tag("p", ending, class_="ending")] if ending else []
    facts = _facts(line[-1], result, code)
    notation = _NOTATION + _DOTTED * any(slide.better for slide in line)
    header = tag("header", tag("h1", heading), tag("p", " · ".join(facts), class_="facts"))
    overview = joined(summary and tag("div", summary, class_="summary"), chart)
    art, data = shared_deck(slide.position for slide in numbers), boards(numbers)

    def written(diagrams: dict[Slide, Markup]) -> str:
        moves = MoveList(numbers, diagrams).of(start)
        score = tag("section", moves, class_="score", aria_label="Moves")
        main = tag("main", header, overview, tag("p", notation, class_="notation"), score)
        title, body = f"{heading}: {', '.join(facts)}", joined(art, main, data)
        return page(title, body, styles=asset("viewer.css"), script=asset("viewer.js"))

    size = len(written({}))
    # A page that is over the usual size even without diagrams should still print with some.
    room = _USUAL_SIZE - size if size < _USUAL_SIZE else size // 4
    return written(_diagrams(list(numbers), room))


def _numbered(line: list[Slide]) -> dict[Slide, int]:
    """The main line comes first, so that its slides have the same numbers as its moves."""
    slides = list(line)
    for slide, level, _ in in_reading_order(line[0]):
        slides += [slide] if level else []
        slides += slide.better.slides if slide.better else []
    return {slide: number for number, slide in enumerate(slides)}


def _ending(last: Slide) -> tuple[str, str]:
    """In a word, and in a sentence."""
    if last.position.is_won:
        return "won", f"Won, with a score of {score_of(last.position, last.depth)}."
    lost = loss(last.position)
    return ("lost", f"Lost. {lost.reason}") if lost else ("", "")


def _facts(last: Slide, result: str, code: str | None) -> list[str]:
    """A deal's code gives away every card, so it is told only once all have come into view."""
    end = last.position
    deal = f"deal {code}" if code and not end.hidden and not end.stock else ""
    facts = counted(end.suits, "suit").capitalize(), in_digits(last.depth, "move"), result, deal
    return [fact for fact in facts if fact]


def _diagrams(slides: list[Slide], room: int) -> dict[Slide, Markup]:
    """The most needed diagrams that fit in `room` bytes."""
    need = attrgetter("need")
    drawn: dict[Slide, Markup] = {}
    for _, alike in groupby(sorted(filter(need, slides), key=need, reverse=True), need):
        for slide in _spread(list(alike)):
            figure = diagram(slide.position, slide.marks, slide.title)
            room -= len(figure.encode("ascii", "xmlcharrefreplace"))
            if len(drawn) == MAX_DIAGRAMS or (room < 0 and slide.need < DiagramNeed.START_OR_END):
                return drawn
            drawn[slide] = figure
    return drawn


def _spread(slides: list[Slide]) -> list[Slide]:
    """In an order of which any first few are spread over the game: 0, 4, 2, 6, 1, 5, 3, 7."""
    return [slides[at] for at in sorted(range(len(slides)), key=lambda at: f"{at:b}"[::-1])]


# The moves as a book sets them: in paragraphs, broken by notes, diagrams and variations.

_DEEPEST_INDENT = 5


class MoveList:
    """The markup is flat, since browsers give up on elements nested some hundreds deep.

    The script finds a slide's move by `data-go`, and copies its notes and its plan from here.
    """

    def __init__(self, numbers: Mapping[Slide, int], diagrams: Mapping[Slide, Markup]) -> None:
        self._numbers, self._diagrams = numbers, diagrams

    def of(self, start: Slide) -> Markup:
        lines: list[tuple[int, bool, list[Slide]]] = []
        for slide, level, opens in in_reading_order(start):
            if opens or not lines or lines[-1][0] != level:
                lines.append((level, opens, []))
            lines[-1][2].append(slide)
        return joined(*(self._line(*line) for line in lines))

    def _line(self, level: int, opens: bool, slides: list[Slide]) -> Markup:
        if not level:
            return tag("div", *self._paragraphs(slides), class_="line")
        return tag(
            "div",
            *self._paragraphs(slides),
            class_="line variation" + " opens" * opens,
            style=f"--level:{min(level, _DEEPEST_INDENT)}",
            data_level=level if level > _DEEPEST_INDENT else None,
        )

    def _paragraphs(self, slides: list[Slide]) -> Iterator[Markup]:
        moves: list[str] = []
        for slide in slides:
            moves += [self._move(slide), " "]
            notes = tag("div", *slide.notes, class_="notes", id=f"notes-{self._numbers[slide]}")
            following = [
                notes if slide.notes else "",
                self._plan(slide, slide.better) if slide.better else "",
                self._diagrams.get(slide, ""),
            ]
            if any(following) or slide.is_deal or slide is slides[-1]:
                yield joined(tag("p", *moves, class_="moves"), *following)
                moves = []

    def _plan(self, played: Slide, plan: BetterLine) -> Markup:
        stages: list[Markup] = []
        for text, slides in plan.stages:
            moves = [part for slide in slides for part in (self._move(slide), " ")]
            before = slides[0].parent
            diagram = self._diagrams.get(before, "") if before and stages else ""
            stages.append(tag("li", tag("p", text), tag("p", *moves, class_="moves"), diagram))
        return joined(
            self._diagrams.get(plan.start, ""),
            tag(
                "div",
                tag("p", self._move(plan.start), class_="moves"),
                tag("ol", *stages),
                plan.gains and tag("p", plan.gains, class_="gains"),
                class_="plan",
                id=f"plan-{self._numbers[played]}",
            ),
        )

    def _move(self, slide: Slide) -> Markup:
        number = self._numbers[slide]
        return tag(
            "a", slide.label, data_go=number, title=slide.words or None, class_=slide.grade or None
        )


# The chances over a game, as a chart that the page's script makes into a slider.

_TOPS = (0.1, 0.25, 0.5, 1.0)  # so that small chances do not lie flat on the axis
_HEIGHT = 100
_STEPS = [step * 10**power for power in range(5) for step in (1, 2, 5)]  # between numbered moves
_MOST_TICKS = 8
_GRADES = ("inaccuracy", "mistake", "blunder")


def chances_chart(
    line: Sequence[Slide], chances: Sequence[float], falls: Mapping[int, float]
) -> Markup:
    """`falls` are the chances that marked moves left, so that good luck cannot hide a fault.

    The SVG stretches to fit its box, so the words and dots are HTML, which is not distorted.
    """
    highest = max([*chances, *falls.values()])
    top, last = next(top for top in _TOPS if top >= min(highest, 1)), max(len(line) - 1, 1)

    def height(chance: float) -> str:
        return number(round(_HEIGHT * (1 - chance / top), 1))

    points = " ".join(
        f"{at},{height(value)}"
        for at, chance in enumerate(chances)
        for value in ([falls[at], chance] if at in falls else [chance])
    )
    deals = [slide for slide in line if slide.is_deal]
    lines = "".join([f"M0 {_HEIGHT // 2}H{last}", *(f"M{e.depth} 0V{_HEIGHT}" for e in deals)])
    drawing = tag(
        "svg",
        Markup(element("polygon", points=f"0,{_HEIGHT} {points} {len(line) - 1},{_HEIGHT}")),
        Markup(element("path", d=lines) + element("polyline", points=points)),
        viewBox=f"0 0 {last} {_HEIGHT}",
        preserveAspectRatio="none",
        aria_hidden="true",
    )

    def left(slide: Slide) -> str:
        return f"left:{number(100 * slide.depth / last)}%"

    step = next(step for step in _STEPS if last <= step * _MOST_TICKS)
    dots = [
        tag("i", class_=line[at].grade, style=f"{left(line[at])};top:{height(fall)}%", data_at=at)
        for at, fall in falls.items()
    ]
    plot = tag(
        "div",
        drawing,
        *dots,
        *(tag("b", str(slide.depth), style=left(slide)) for slide in line[::step]),
        class_="plot",
        role="img",
        aria_label="The expert’s chances, move by move",
        data_chances=",".join(map(percent, chances)),
    )
    scale = tag("div", tag("span", f"{top:.0%}"), tag("span", "0%"), class_="scale")
    caption = tag("figcaption", tag("span", "The expert’s chances"), _key(line))
    return tag("figure", caption, scale, plot, class_="chart")


def _key(line: Sequence[Slide]) -> Markup:
    grades = [grade for grade in _GRADES if any(slide.grade == grade for slide in line)]
    parts = [tag("span", tag("i", class_=grade), grade) for grade in grades]
    if any(slide.is_deal for slide in line):
        parts.append(tag("span", tag("i", class_="deal"), "deal"))
    return tag("span", *parts, class_="key")
