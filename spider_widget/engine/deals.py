"""Named deals: the project's own codes, and PySolFC's game numbers."""

import operator
import random
from collections.abc import Iterator
from typing import NamedTuple

from spider_widget.engine.cards import KING, Card, Generator, check_suits, deck
from spider_widget.engine.column import Column
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import COLUMNS
from spider_widget.engine.position import DEALS, Position

DEFAULT_SUITS = 1
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 5
CODES = len(ALPHABET) ** CODE_LENGTH
MAX_PYSOL_NUMBER = 10**20 - 1

_PYSOL_SUIT_ORDER = {1: "SSSSSSSS", 2: "SSHHSSHH", 4: "CSHDCSHD"}
_PYSOL_FIRST_MERSENNE = 32000


class Deal(NamedTuple):
    """The name of a deal. `str` gives its code: `A7K3Q-2`, or `pysol-14934-4`."""

    number: int
    suits: int
    pysol: bool = False

    @staticmethod
    def random(suits: int) -> "Deal":
        return Deal(Generator.from_seed(None).below(CODES), check_suits(suits))

    @staticmethod
    def from_pysol(number: int, suits: int) -> "Deal":
        whole = hasattr(number, "__index__") and not isinstance(number, bool)
        if not whole or not 1 <= number <= MAX_PYSOL_NUMBER:
            raise InvalidValueError(
                f"PySolFC games are numbered from 1, with at most 20 digits, not {quote(number)}"
            )
        return Deal(operator.index(number), check_suits(suits), pysol=True)

    def position(self) -> Position:
        if self.pysol:
            return _lay_out(_pysol_shuffle(self.number, self.suits), self.suits, (0, 3, 6, 9))
        cards = deck(self.suits)
        Generator(self.number * 8 + self.suits).shuffle(cards)
        return _lay_out(cards, self.suits, (0, 1, 2, 3))

    def __str__(self) -> str:
        if self.pysol:
            return f"pysol-{self.number}-{self.suits}"
        digits = (ALPHABET[self.number >> 5 * place & 31] for place in reversed(range(CODE_LENGTH)))
        return f"{''.join(digits)}-{self.suits}"


def _lay_out(cards: list[Card], suits: int, longer: tuple[int, ...]) -> Position:
    """Deal from the end of the deck; the `longer` columns get a fifth face-down card."""
    face_down: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for column in [*range(COLUMNS)] * 4 + [*longer]:
        face_down[column].append(cards.pop())
    columns = tuple(Column.of(tuple(hidden), (cards.pop(),)) for hidden in face_down)
    stock = tuple(tuple(cards.pop() for _ in range(COLUMNS)) for _ in range(DEALS))
    return Position(suits, columns, stock, ())


def _pysol_shuffle(number: int, suits: int) -> list[Card]:
    order = _PYSOL_SUIT_ORDER[suits]
    cards = [Card.of(rank, suit) for suit in order for rank in range(1, KING + 1)]
    for last, other in _pysol_swaps(number, range(len(cards) - 1, 0, -1)):
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def _pysol_swaps(number: int, places: range) -> Iterator[tuple[int, int]]:
    if number >= _PYSOL_FIRST_MERSENNE:
        generator = random.Random(number)
        yield from ((last, int(generator.random() * (last + 1))) for last in places)
        return
    for last in places:
        number = (214013 * number + 2531011) % 2**31
        yield last, (number >> 16) % (last + 1)
