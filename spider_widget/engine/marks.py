"""Rings, arrows and a caption on a position, and the text in which a game keeps them.

`c5 stock a5>b3/1 | Look here` rings the fifth card of column c and the stock, and draws an arrow
labelled 1. Cards count from the buried one, and 0 is the bare column.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import COLUMN_NAMES
from spider_widget.engine.position import Position

MAX_MARKS = 1_000
MAX_CAPTION = 2_000

_MARK = re.compile(r"(stock|[a-j][0-9]{1,3})(?:>(stock|[a-j][0-9]{1,3})(?:/([0-9]{1,4}))?)?")


class Place(NamedTuple):
    """A card's place: `index` counts from the buried card, and is -1 for the bare column."""

    column: int
    index: int  # type: ignore[assignment]

    def __str__(self) -> str:
        return "stock" if self == STOCK else f"{COLUMN_NAMES[self.column]}{self.index + 1}"


STOCK = Place(-1, 0)


class Arrow(NamedTuple):
    start: Place
    end: Place
    label: str = ""
    is_fault: bool = False  # the move that was played, beside a better one


@dataclass(frozen=True)
class Marks:
    cards: tuple[Place, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    caption: str = ""

    def to_text(self) -> str:
        arrows = (f"{a.start}>{a.end}/{a.label}".rstrip("/") for a in self.arrows)
        caption = ["|", self.caption] if self.caption else []
        return " ".join([*map(str, self.cards), *arrows, *caption])


def read_marks(text: str, position: Position) -> Marks:
    drawn, _, caption = text.partition("|")
    words, caption = drawn.lower().split(), caption.strip()
    if len(words) > 2 * MAX_MARKS or len(caption) > MAX_CAPTION:
        raise InvalidValueError(
            f"a position has at most {MAX_MARKS:,} rings, as many arrows, "
            f"and a caption of {MAX_CAPTION:,} characters"
        )
    cards, arrows = [], []
    for word in words:
        if not (mark := _MARK.fullmatch(word)):
            raise InvalidValueError(f"{quote(word)} is not a ring such as c5, or an arrow: c5>d3")
        start = _place(mark[1], position)
        if mark[2]:
            arrows.append(Arrow(start, _place(mark[2], position), mark[3] or ""))
        else:
            cards.append(start)
    return Marks(tuple(cards), tuple(arrows), caption)


def _place(name: str, position: Position) -> Place:
    if name == "stock":
        return STOCK
    column, number = COLUMN_NAMES.index(name[0]), int(name[1:])
    if number > len(position.columns[column].cards):
        raise InvalidValueError(f"cannot mark {name}: column {name[0]} has fewer cards")
    return Place(column, number - 1)
