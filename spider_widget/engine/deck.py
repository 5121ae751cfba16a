"""Whether the parts of a position add up to a deck."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from spider_widget.engine.cards import (
    DECK_SIZE,
    KING,
    SETS,
    SUIT_NAMES,
    SUITS,
    Card,
    check_suits,
    deck,
)
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import InvalidPositionError
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS

DEALS = 5
_ONE_TOO_MANY = {2: "third", 4: "fifth", 8: "ninth"}


class Tally:
    """Counts cards off a deck, and objects to the first that it does not hold."""

    def __init__(self, suits: int) -> None:
        self._suits = check_suits(suits)
        self.left = Counter(deck(suits))

    def take(self, cards: Sequence[Card]) -> None:
        for card in filter(None, cards):
            if card.suit not in SUITS[: self._suits]:
                names = " and ".join(SUIT_NAMES[suit] for suit in SUITS[: self._suits])
                raise InvalidPositionError(
                    f"{card.label} is not in a {self._suits}-suit deck, which has only {names}"
                )
            if not self.left[card]:
                copies = SETS // self._suits
                raise InvalidPositionError(
                    f"a {_ONE_TOO_MANY[copies]} {card.label}, but a {self._suits}-suit deck has "
                    f"{copies}, finished sets included"
                )
            self.left[card] -= 1

    def take_sets(self, done: Sequence[str]) -> None:
        self.take([Card.of(rank, suit) for suit in done for rank in range(KING, 0, -1)])


def unseen_cards(
    suits: int, columns: Sequence[Column], stock: Sequence[Cards], done: Sequence[str]
) -> list[Card]:
    """The cards of the deck that are neither known nor in a finished set, in a fixed order."""
    tally = Tally(suits)
    tally.take_sets(done)
    for cards in chain((column.cards for column in columns), stock):
        tally.take(cards)
    return sorted(tally.left.elements())


def check_position(
    suits: int, columns: Sequence[Column], stock: Sequence[Cards], done: Sequence[str]
) -> None:
    if len(columns) != COLUMNS:
        raise InvalidPositionError(f"a position has ten columns, not {len(columns)}")
    if len(stock) > DEALS:
        raise InvalidPositionError(f"the stock holds at most five deals, not {len(stock)}")
    for row in stock:
        check_stock_row(row)
    for name, column in zip(COLUMN_NAMES, columns, strict=True):
        check_column(name, column)
    unseen_cards(suits, columns, stock, done)
    table = sum(len(column.cards) for column in columns)
    total = table + COLUMNS * len(stock) + KING * len(done)
    if total != DECK_SIZE:
        raise InvalidPositionError(
            f"there are {total} cards, not {DECK_SIZE}: {table} in the columns, "
            f"{COLUMNS * len(stock)} in the stock and {KING * len(done)} in finished sets"
        )


def check_stock_row(row: Cards) -> None:
    if len(row) != COLUMNS:
        raise InvalidPositionError(f"a stock row has ten cards, not {len(row)}")


def check_column(name: str, column: Column) -> None:
    if column.run == KING:
        raise InvalidPositionError(
            f"column {name} ends in a finished set, which would have left the table"
        )
