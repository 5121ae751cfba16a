"""The page on which a reader steps through a game. Without its script, it is a document."""

from itertools import groupby
from operator import attrgetter

from spider_widget.advice.wording import counted, in_digits
from spider_widget.drawing.pages.boards import boards
from spider_widget.drawing.pages.diagrams import deck, diagram
from spider_widget.drawing.pages.entries import Entry, Need, entries_of, in_reading_order
from spider_widget.drawing.pages.move_list import MoveList
from spider_widget.drawing.pages.shell import Markup, asset, joined, page, tag
from spider_widget.engine.game import Game, score_of
from spider_widget.engine.losses import loss

MAX_DIAGRAMS = 60

_USUAL_SIZE = 480_000  # bytes, up to which diagrams may fill a page
_NOTATION = "A move such as fh3 takes three cards from column f to column h."
_DOTTED = " A dotted arrow is the move played, and the others are the better plan."


def game_page(game: Game) -> str:
    return viewer_page("Spider Solitaire", entries_of(game), game.code)


def viewer_page(
    heading: str, start: Entry, code: str | None, summary: str = "", chart: str = ""
) -> str:
    """`summary` and `chart` are a review's."""
    line = start.main_line()
    numbers = _numbered(line)
    result, ending = _ending(line[-1])
    line[-1].notes += [tag("p", ending, class_="ending")] if ending else []
    facts = _facts(line[-1], result, code)
    notation = _NOTATION + _DOTTED * any(entry.better for entry in line)
    header = tag("header", tag("h1", heading), tag("p", " · ".join(facts), class_="facts"))
    overview = joined(summary and tag("div", summary, class_="summary"), chart)
    art, data = deck(entry.position for entry in numbers), boards(numbers)

    def written(diagrams: dict[Entry, Markup]) -> str:
        moves = MoveList(numbers, diagrams).of(start)
        score = tag("section", moves, class_="score", aria_label="Moves")
        main = tag("main", header, overview, tag("p", notation, class_="notation"), score)
        title, body = f"{heading}: {', '.join(facts)}", joined(art, main, data)
        return page(title, body, styles=asset("viewer.css"), script=asset("viewer.js"))

    size = len(written({}))
    # A page that is over the usual size even without diagrams should still print with some.
    room = _USUAL_SIZE - size if size < _USUAL_SIZE else size // 4
    return written(_diagrams(list(numbers), room))


def _numbered(line: list[Entry]) -> dict[Entry, int]:
    """The main line comes first, so that there an entry's number is its move's."""
    entries = list(line)
    for entry, level, _ in in_reading_order(line[0]):
        entries += [entry] if level else []
        entries += entry.better.entries if entry.better else []
    return {entry: number for number, entry in enumerate(entries)}


def _ending(last: Entry) -> tuple[str, str]:
    """In a word, and in a sentence."""
    if last.position.is_won:
        return "won", f"Won, with a score of {score_of(last.position, last.depth)}."
    lost = loss(last.position)
    return ("lost", f"Lost. {lost.reason}") if lost else ("", "")


def _facts(last: Entry, result: str, code: str | None) -> list[str]:
    """A deal's code gives away every card, so it is told only once all have come into view."""
    end = last.position
    deal = f"deal {code}" if code and not end.hidden and not end.stock else ""
    facts = counted(end.suits, "suit").capitalize(), in_digits(last.depth, "move"), result, deal
    return [fact for fact in facts if fact]


def _diagrams(entries: list[Entry], room: int) -> dict[Entry, Markup]:
    """Those most needed that fit in `room` bytes."""
    need = attrgetter("need")
    drawn: dict[Entry, Markup] = {}
    for _, alike in groupby(sorted(filter(need, entries), key=need, reverse=True), need):
        for entry in _spread(list(alike)):
            figure = diagram(entry.position, entry.marks, entry.title)
            room -= len(figure.encode("ascii", "xmlcharrefreplace"))
            if len(drawn) == MAX_DIAGRAMS or (room < 0 and entry.need < Need.START_OR_END):
                return drawn
            drawn[entry] = figure
    return drawn


def _spread(entries: list[Entry]) -> list[Entry]:
    """In an order of which any first few are spread over the game: 0, 4, 2, 6, 1, 5, 3, 7."""
    return [entries[at] for at in sorted(range(len(entries)), key=lambda at: f"{at:b}"[::-1])]
