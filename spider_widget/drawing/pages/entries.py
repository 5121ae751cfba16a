"""A game as a page tells it: a tree of masked positions, each with what is said about it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from spider_widget.advice.wording import counted, describe, sentence
from spider_widget.drawing.pages.shell import Markup, tag
from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Node
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

MAX_MOVES = 20_000
MAX_TEXT = 2_000_000  # characters
MAX_MARKS = 100_000


class Need(IntEnum):
    """Why print needs a diagram of a position. Where not all fit, the lower reasons go first."""

    NONE = 0
    LATER_STAGE = 1
    DEAL = 2
    COMMENT = 3
    BOOKMARK = 4
    MARKS = 5
    START_OR_END = 6


@dataclass(eq=False, repr=False)
class Entry:
    """A position that the reader can go to. `words` say what the move to it does."""

    position: Position
    parent: "Entry | None" = None
    depth: int = 0
    label: str = "Start"
    words: str = ""
    title: str = "The start"  # of its board
    need: Need = Need.NONE
    children: list["Entry"] = field(default_factory=list)  # the main line first
    notes: list[Markup] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)
    grade: str = ""
    better: "Plan | None" = None

    def after(self, move: Move, reached: Position) -> "Entry":
        """The only way by which a later position gets onto a page, so it is masked here."""
        label = f"{self.depth + 1}. {move}"
        words = sentence(f"{'deal' if move.is_deal else 'move'} {describe(self.position, move)}")
        if sets := len(reached.done) - len(self.position.done):
            words += f" It completes {counted(sets, 'set')}."
        need = Need.DEAL if move.is_deal else Need.NONE
        return Entry(reached.masked(), self, self.depth + 1, label, words, f"After {label}", need)

    @property
    def is_deal(self) -> bool:
        return bool(self.parent and self.parent.position.stock != self.position.stock)

    def main_line(self) -> list["Entry"]:
        line = [self]
        while line[-1].children:
            line.append(line[-1].children[0])
        return line


class Plan(NamedTuple):
    """What could have been played. `start` shows the position before the move that it replaces."""

    start: Entry
    stages: list[tuple[str, list[Entry]]]
    gains: str

    @property
    def entries(self) -> list[Entry]:
        return [self.start, *(entry for _, entries in self.stages for entry in entries)]


def entries_of(game: Game) -> Entry:
    """The start, from which the rest hang."""
    with game.lock:
        check_size(game)
        root = game.history.root
        entries = {root: Entry(root.position.masked())}
        for node in root.walk():
            if node.parent and node.move:
                parent = entries[node.parent]
                entries[node] = parent.after(node.move, node.position)
                parent.children.append(entries[node])
            _annotate(entries[node], node)
    start = entries[root]
    start.need = start.main_line()[-1].need = Need.START_OR_END
    return start


def in_reading_order(start: Entry) -> Iterator[tuple[Entry, int, bool]]:
    """Each entry, how deeply its variation is nested, and whether it opens that."""
    waiting = [(start, 0, False)]
    while waiting:
        entry, level, opens = waiting.pop()
        yield entry, level, opens
        others = entry.parent.children[:0:-1] if entry.parent and not opens else []
        waiting += [(child, level, False) for child in entry.children[:1]]
        waiting += [(other, level + 1, True) for other in others]


def _annotate(entry: Entry, node: Node) -> None:
    entry.marks = marks = node.marks or Marks()
    notes = [
        ("bookmark", node.bookmark, Need.BOOKMARK),
        ("comment", node.comment, Need.COMMENT),
        ("caption", marks.caption, Need.MARKS),
    ]
    for kind, text, need in notes:
        if text:
            entry.notes.append(tag("p", text, class_=kind, dir="auto"))
            entry.need = max(entry.need, need)
    if node.marks:
        entry.need = Need.MARKS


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
