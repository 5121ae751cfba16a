"""Trevor Tao's hand files: ten columns, then a line for each with its cards from the stock.

A minus sign marks a face-down card, as it may in any column.
"""

from spider_widget.engine.errors import NotationError
from spider_widget.engine.moves import COLUMNS
from spider_widget.formats.text import Line

CardLines = list[tuple[Line, list[str]]]


def is_hand(lines: CardLines) -> bool:
    return len(lines) > COLUMNS and any(card[0] == "-" for _, cards in lines for card in cards)


def read_hand(lines: CardLines) -> list[Line]:
    if len(lines) != 2 * COLUMNS:
        raise NotationError(
            f"a hand file has ten lines of columns and ten of their stock cards, not {len(lines)}"
        )
    columns, stock = lines[:COLUMNS], lines[COLUMNS:]
    first, deals = stock[0][0].number, len(stock[0][1])
    for line, cards in stock:
        if len(cards) != deals:
            raise NotationError(
                f"line {line.number}: {len(cards)} stock cards, but line {first} has {deals}"
            )
    rows = zip(*(cards for _, cards in stock), strict=True)
    return [line for line, _ in columns] + [Line(first, f"stock: {' '.join(row)}") for row in rows]
