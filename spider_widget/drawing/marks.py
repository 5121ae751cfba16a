"""Marks from the names of cards and from moves."""

import re
from collections.abc import Iterable, Iterator

from spider_widget.engine.cards import Card
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.marks import MAX_CAPTION, MAX_MARKS, STOCK, Arrow, Marks, Place
from spider_widget.engine.moves import COLUMN_NAMES, Move, Moves
from spider_widget.engine.position import Position
from spider_widget.formats.moves import follow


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
    for line in lines:
        drawn += arrows_for_line(position, line)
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
