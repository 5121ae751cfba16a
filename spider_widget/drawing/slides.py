"""A game as a page tells it: a tree of masked positions, each with what is said about it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from spider_widget.advice.wording import counted, describe, sentence
from spider_widget.drawing.html import Markup, tag
from spider_widget.drawing.svg import INKS
from spider_widget.engine.column import Column, runs_of
from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.game import Game
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position

MAX_MOVES = 20_000
MAX_TEXT = 2_000_000  # characters
MAX_MARKS = 100_000


class DiagramNeed(IntEnum):
    """Why a printed page needs a position's diagram. If not all fit, the lowest are dropped."""

    NONE = 0
    LATER_STAGE = 1
    DEAL = 2
    COMMENT = 3
    BOOKMARK = 4
    MARKS = 5
    START_OR_END = 6


@dataclass(eq=False, repr=False)
class Slide:
    """A position that the reader can go to. `words` say what the move to it does."""

    position: Position
    parent: "Slide | None" = None
    depth: int = 0
    label: str = "Start"
    words: str = ""
    title: str = "The start"  # of its board
    need: DiagramNeed = DiagramNeed.NONE
    children: list["Slide"] = field(default_factory=list)  # the main line first
    notes: list[Markup] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)
    grade: str = ""
    better: "BetterLine | None" = None

    def after(self, move: Move, reached: Position) -> "Slide":
        """The only way by which a later position gets onto a page, so it is masked here."""
        label = f"{self.depth + 1}. {move}"
        words = sentence(f"{'deal' if move.is_deal else 'move'} {describe(self.position, move)}")
        if sets := len(reached.done) - len(self.position.done):
            words += f" It completes {counted(sets, 'set')}."
        need = DiagramNeed.DEAL if move.is_deal else DiagramNeed.NONE
        return Slide(reached.masked(), self, self.depth + 1, label, words, f"After {label}", need)

    @property
    def is_deal(self) -> bool:
        return bool(self.parent and self.parent.position.stock != self.position.stock)

    def main_line(self) -> list["Slide"]:
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line


class BetterLine(NamedTuple):
    """What could have been played. `start` shows the position before the move that it replaces."""

    start: Slide
    stages: list[tuple[str, list[Slide]]]
    gains: str

    @property
    def slides(self) -> list[Slide]:
        return [self.start, *(slide for _, slides in self.stages for slide in slides)]


def slides_of(game: Game) -> Slide:
    """The slide of the start, which is the root of the tree."""
    with game.lock:
        check_size(game)
        root = game.history.root
        slides = {root: Slide(root.position.masked())}
        for node in root.walk():
            if node.parent and node.move:
                parent = slides[node.parent]
                slides[node] = parent.after(node.move, node.position)
                parent.children.append(slides[node])
            _annotate(slides[node], node)
    start = slides[root]
    start.need = start.main_line()[-1].need = DiagramNeed.START_OR_END
    return start


def _annotate(slide: Slide, node: Node) -> None:
    slide.marks = marks = node.marks or Marks()
    notes = [
        ("bookmark", node.bookmark, DiagramNeed.BOOKMARK),
        ("comment", node.comment, DiagramNeed.COMMENT),
        ("caption", marks.caption, DiagramNeed.MARKS),
    ]
    for kind, text, need in notes:
        if text:
            slide.notes.append(tag("p", text, class_=kind, dir="auto"))
            slide.need = max(slide.need, need)
    if node.marks:
        slide.need = DiagramNeed.MARKS


def check_size(game: Game) -> None:
    nodes = game.history.nodes.values()
    marks = [node.marks for node in nodes if node.marks]
    written = sum(len(node.comment) + len(node.bookmark) for node in nodes)
    sizes = [
        (len(nodes) - 1, MAX_MOVES, "moves, counting variations"),
        (written + sum(len(each.caption) for each in marks), MAX_TEXT, "characters of notes"),
        (sum(len(each.cards) + len(each.arrows) for each in marks), MAX_MARKS, "rings and arrows"),
    ]
    for size, most, what in sizes:
        if size > most:
            raise InvalidValueError(
                f"a page holds at most {most:,} {what}, and this game has {size:,}"
            )


# The positions as data for the page's script, which js/pages/data.ts describes.


def boards(numbers: Mapping[Slide, int]) -> Markup:
    """Most columns outlast many moves, so each is written once, and then named by its number."""
    piles: dict[Column, int] = {}
    slides = [
        [
            numbers[slide.parent] if slide.parent else -1,
            slide.title,
            [piles.setdefault(column, len(piles)) for column in slide.position.columns],
            len(slide.position.stock),
            "".join(slide.position.done),
            *_drawn(slide.marks),
        ]
        for slide in numbers
    ]
    data = {"inks": INKS, "piles": [_pile(column) for column in piles], "slides": slides}
    # With no "<", nothing in it can end the element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", Markup(text), type="application/json", id="boards")


def _pile(column: Column) -> str:
    """As in "3 9S8S 7H": three cards face down, and then each run."""
    runs = ("".join(map(str, run)) for run in runs_of(column.face_up))
    return " ".join([str(len(column.face_down)), *runs])


def _drawn(marks: Marks) -> list[object]:
    return [marks.cards, marks.arrows] if marks.cards or marks.arrows else []
