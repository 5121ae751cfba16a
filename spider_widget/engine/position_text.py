"""The text form of a position."""

import re
from collections import Counter

from spider_widget.engine.cards import DECK_SIZE, KING, SETS, SUIT_COUNTS, SUITS, Card
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import NotationError, quote
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import Position


def write_position(position: Position) -> str:
    lines = [f"suits: {position.suits}"]
    for name, column in zip(COLUMN_NAMES, position.columns, strict=True):
        hidden = f" [{_spell(column.face_down)}]" if column.face_down else ""
        lines.append(f"{name}:{hidden} {_spell(column.face_up)}".rstrip())
    lines += [f"stock: {_spell(row)}" for row in position.stock]
    if position.done:
        lines.append(f"done: {' '.join(position.done)}")
    return "\n".join(lines) + "\n"


def read_position(text: str | bytes) -> Position:
    columns = dict.fromkeys(COLUMN_NAMES, Column.of((), ()))
    stock: list[Cards] = []
    suits, done = None, None
    for line in filter(str.strip, str(text).splitlines()):
        key, _, value = (part.strip() for part in line.partition(":"))
        if key in columns:
            hidden, _, shown = value.lstrip("[").rpartition("]")
            columns[key] = Column.of(_cards(hidden), _cards(shown))
        elif key == "stock":
            stock.append(_cards(value))
        elif key == "suits":
            suits = int(value)
        elif key == "done":
            done = value.split()
        else:
            raise NotationError(f"{quote(line)} is not a line of a position")
    cards = [card for column in columns.values() for card in column.cards]
    cards += [card for row in stock for card in row]
    if suits is None:
        seen = {card.suit for card in cards if card} | set(done or ())
        suits = next(count for count in SUIT_COUNTS if seen <= set(SUITS[:count]))
    if done is None:
        held = Counter(card.suit for card in cards)
        missing = [s for s in SUITS[:suits] for _ in range(SETS // suits - held[s] // KING)]
        done = missing[: (DECK_SIZE - len(cards)) // KING]
    assert len(columns) == COLUMNS
    return Position.checked(suits, columns.values(), stock, done)


def _spell(cards: Cards) -> str:
    return " ".join(map(str, cards))


def _cards(text: str) -> Cards:
    return tuple(Card.parse(word) for word in re.findall(r"[^\s,-]+", text))
