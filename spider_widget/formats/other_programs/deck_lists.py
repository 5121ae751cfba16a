"""A deck as Montgomerie-B's spider-solver lists it: the word spider, then 104 cards.

The first 54 are dealt row by row. Of the rest, the last ten are the first deal, unless the
heading says that the whole deck is in dealing order.
"""

from spider_widget.engine.cards import DECK_SIZE
from spider_widget.engine.deck import DEALS
from spider_widget.engine.errors import NotationError
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.formats.text import Line

_ON_THE_TABLE = DECK_SIZE - DEALS * COLUMNS


def read_deck(cards: list[str], number: int, as_dealt: bool) -> list[Line]:
    if len(cards) != DECK_SIZE:
        raise NotationError(f"a deck lists {DECK_SIZE} cards, not {len(cards)}")
    piles = [cards[column:_ON_THE_TABLE:COLUMNS] for column in range(COLUMNS)]
    rows = [cards[at : at + COLUMNS] for at in range(_ON_THE_TABLE, DECK_SIZE, COLUMNS)]
    columns = [(pile[:-1], pile[-1:]) for pile in piles]
    return start_lines(columns, rows if as_dealt else rows[::-1], number)


def start_lines(
    columns: list[tuple[list[str], list[str]]], stock: list[list[str]], number: int
) -> list[Line]:
    """Each column's face-down and face-up cards, and the deals, as the lines of a position."""
    texts = [
        f"{name}: {f'[{chr(32).join(down)}] ' * bool(down)}{' '.join(up)}"
        for name, (down, up) in zip(COLUMN_NAMES, columns, strict=True)
    ]
    texts += [f"stock: {' '.join(row)}" for row in stock]
    return [Line(number, text) for text in texts]
