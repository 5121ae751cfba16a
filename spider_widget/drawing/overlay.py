"""Marks on a position: where they go, and how they are drawn."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spider_widget.drawing.svg import element, ems, group, lettered, line, number, printable, shape
from spider_widget.engine.cards import Card
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.marks import MAX_CAPTION, MAX_MARKS, STOCK, Arrow, Marks, Place
from spider_widget.engine.moves import COLUMN_NAMES, Move, Moves
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import follow

# Marks from the names of cards and from moves.


def arrow_for(position: Position, move: Move, label: str = "") -> Arrow:
    """From the first card that moves to the card that it lands on. A deal stays on the stock."""
    return arrows_for_line(position, move)[0]._replace(label=label)


def marks_on(
    position: Position,
    cards: str | Iterable[str | Card] = (),
    arrows: Moves = (),
    caption: str = "",
) -> Marks:
    """Marks from text.

    `cards`: "7H" rings every face-up 7♥, "c:7H" those in column c, "c" the end of column c (or the
    gap), and "stock" the stock. `arrows`: "ab3 cd" is a line of play, and is numbered; a list such
    as ["ab3", "ac3"] shows alternatives, each from this position.
    """
    if not isinstance(caption, str) or len(caption) > MAX_CAPTION:
        raise InvalidValueError(
            f"a caption is text of at most {MAX_CAPTION:,} characters, not {quote(caption)}"
        )
    places = (place for name in _card_names(cards) for place in _places(position, name))
    lines = [arrows] if isinstance(arrows, str) or not isinstance(arrows, Iterable) else arrows
    drawn: list[Arrow] = []
    for moves in lines:
        drawn += arrows_for_line(position, moves)
        if len(drawn) > MAX_MARKS:
            raise InvalidValueError(f"at most {MAX_MARKS:,} arrows can be drawn")
    return Marks(tuple(dict.fromkeys(places)), tuple(drawn), caption)


def arrows_for_line(position: Position, moves: Moves) -> list[Arrow]:
    """Each move drawn between the places where its cards lie now; numbered if there are several."""
    homes = [
        [Place(index, at) for at in range(len(column.cards))]
        for index, column in enumerate(position.columns)
    ]
    ends: list[tuple[Place, Place]] = []
    for move, reached in follow(position, moves):
        if len(ends) == MAX_MARKS:
            raise InvalidValueError(f"at most {MAX_MARKS:,} arrows can be drawn")
        if move.is_deal:
            ends.append((STOCK, STOCK))
            homes = [[*places, STOCK] for places in homes]
        else:
            source, target = homes[move.source], homes[move.target]
            bare = Place(move.target, -1 if position.columns[move.target].is_gap else 0)
            ends.append((source[-move.count], target[-1] if target else bare))
            target += source[-move.count :]
        for places, column in zip(homes, reached.columns, strict=True):
            del places[len(column.cards) :]
    return [Arrow(*pair, str(n) if len(ends) > 1 else "") for n, pair in enumerate(ends, 1)]


def _card_names(cards: object) -> Iterator[str]:
    for item in cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]:
        if not isinstance(item, str | Card):
            raise InvalidValueError(f"{quote(item)} is not a card; write 7H, or c:7H")
        yield from re.findall(r"(?:[^\s,;:]|:\s*)+", str(item))


def _places(position: Position, name: str) -> list[Place]:
    letter, _, spelling = name.lower().rpartition(":")
    if not letter and spelling == "stock":
        return [STOCK]
    if not letter and spelling in [*COLUMN_NAMES]:
        index = COLUMN_NAMES.index(spelling)
        return [Place(index, len(position.columns[index].cards) - 1)]
    if letter not in ["", *COLUMN_NAMES]:
        raise InvalidValueError(f"{quote(letter)} is not a column; they are a to j")
    card = Card.parse(spelling)
    places = [
        Place(index, at)
        for index, column in enumerate(position.columns)
        for at, other in enumerate(column.face_up, len(column.face_down))
        if other == card and letter in ("", COLUMN_NAMES[index])
    ]
    if not places:
        where = f"in column {letter}" if letter else "on the table"
        raise InvalidValueError(f"cannot mark {card.label}: none is face up {where}")
    return places


# Rings and arrows. Each is a light line in a dark casing, so it shows in greyscale too.

_CASING = "#14161f"
_RING = "#ffe14d"
_ARROW = "#ffbe5c"
_FAULT = "#ff3355"


class Area(NamedTuple):
    """The part of a card or pile that shows, and the point on it that an arrow touches."""

    x: float
    y: float
    width: float
    height: float
    aim: complex


def ring(area: Area) -> str:
    return "".join(
        element(
            "rect",
            x=area.x - 2,
            y=area.y - 2,
            width=area.width + 4,
            height=area.height + 4,
            rx=9,
            fill="none",
            stroke=colour,
            stroke_width=width,
        )
        for colour, width in ((_CASING, 12), (_RING, 4.5))
    )


def arrows(
    links: Iterable[tuple[Area, Area, str, bool]], font_size: float, table_width: float
) -> str:
    """Each has a start, an end, a label, and whether it is a fault. Labels avoid each other."""
    shafts, labels = [], []
    taken: list[complex] = []
    for start, end, label, is_fault in links:
        curve = _curve(start.aim, end.aim)
        shafts.append(_arrow(*curve, (font_size / 22) ** 0.6, is_fault))
        if text := printable(label):
            # On a short arrow, a label in the middle would hide the head.
            short = abs(curve[2] - curve[0]) < font_size * 6
            stops = (0.1, 0.45) if short else (0.5, 0.35, 0.65, 0.2, 0.8)
            choices = [_along(*curve, t) for t in stops]
            clear = (p for p in choices if all(abs(p - q) > font_size * 1.7 for q in taken))
            taken.append(next(clear, choices[0]))
            labels.append(_label(text, taken[-1], font_size, table_width))
    return group(*shafts, *labels, stroke_linecap="round", stroke_linejoin="round")


def _curve(start: complex, end: complex) -> tuple[complex, complex, complex]:
    """A quadratic curve, bowed so that it leaves the cards between its ends in view."""
    if start == end:
        start += 100 - 70j
    span = end - start
    bow = span / abs(span) * 1j * min(70, 18 + abs(span) * 0.12)
    return start, start + span / 2 + (bow if span.real >= 0 else -bow), end


def _along(start: complex, control: complex, end: complex, t: float) -> complex:
    return start * (1 - t) ** 2 + control * 2 * t * (1 - t) + end * t**2


def _arrow(start: complex, control: complex, end: complex, weight: float, is_fault: bool) -> str:
    heading = (end - control) / abs(end - control) * weight
    neck = end - heading * 24
    shaft = f"M{_point(start)}Q{_point(control)} {_point(neck)}"
    head = f"M{_point(end)}L{_point(neck + heading * 13j)} {_point(neck - heading * 13j)}Z"
    colour = _FAULT if is_fault else _ARROW
    inner = line(shaft, colour, 7 * weight)
    return (
        line(shaft, _CASING, 13 * weight)
        + shape(head, colour, stroke=_CASING, stroke_width=3 * weight)
        + (group(inner, stroke_dasharray=f"1 {number(13 * weight)}") if is_fault else inner)
    )


def _label(text: str, centre: complex, size: float, table_width: float) -> str:
    size = min(size, table_width / (ems(text) + 1))
    height = size * 1.5
    width = max(height, math.ceil((ems(text) + 0.7) * size))
    x = min(max(centre.real, width / 2), table_width - width / 2)
    return element(
        "rect",
        x=x - width / 2,
        y=centre.imag - height / 2,
        width=width,
        height=height,
        rx=height / 2,
        fill=_CASING,
        stroke=_ARROW,
        stroke_width=3,
    ) + lettered(text, x, centre.imag, size, fill="#fff", font_weight="bold")


def _point(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
