"""Named deals: the project's own codes, and PySolFC's game numbers."""

import operator
import random
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from spider_widget.engine.cards import KING, Card, check_suits, deck
from spider_widget.engine.column import Column
from spider_widget.engine.deck import DEALS
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.engine.moves import COLUMNS
from spider_widget.engine.position import Position
from spider_widget.engine.shuffle import Generator

DEFAULT_SUITS = 1
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 5
CODES = len(ALPHABET) ** CODE_LENGTH
MAX_PYSOL_NUMBER = 10**20 - 1
MAX_CODE_TEXT = 4000

_LOOKALIKES = str.maketrans("OIL", "011")
_ADDRESS = re.compile(r"[?&]P=([^&#\s>)\]\"']*)")
_PYSOL = re.compile(r"PYSOL(?:FC)?[-#: ]*([0-9]{1,20})(?: ?- ?([0-9]{1,3}))?")
_CODE = re.compile(r"(\S+?)(?: ?- ?([0-9]{1,3}))?")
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

    @staticmethod
    def parse(text: str, suits: int | None = None, default_suits: int = DEFAULT_SUITS) -> "Deal":
        """Read a code or an address. `suits`, if given, must agree with the code's own."""
        if len(text) > MAX_CODE_TEXT:
            raise NotationError(f"{quote(text)} is too long for a deal code or an address")
        clean = " ".join("".join(map(_plain, unicodedata.normalize("NFKC", text))).upper().split())
        if address := _ADDRESS.search(clean):
            clean = address[1].rstrip(".,;")
        if pysol := _PYSOL.fullmatch(clean):
            return Deal.from_pysol(int(pysol[1]), _agreed_suits(pysol[2], suits, 4))
        parts = _CODE.fullmatch(clean)
        if not parts or len(parts[1]) != CODE_LENGTH:
            raise NotationError(
                f"{quote(text)} is not a deal code: that is five letters or digits, "
                "as in A7K3Q or, with the number of suits, A7K3Q-2"
            )
        number = 0
        for character in parts[1].translate(_LOOKALIKES):
            if character not in ALPHABET:
                raise NotationError(f"{quote(text)} is not a deal code: none has {character!r}")
            number = number * len(ALPHABET) + ALPHABET.index(character)
        return Deal(number, _agreed_suits(parts[2], suits, default_suits))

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


def _plain(character: str) -> str:
    """Any dash as a hyphen, and nothing for the invisible marks that come with pasted text."""
    return {"Pd": "-", "Cf": ""}.get(unicodedata.category(character), character)


def _agreed_suits(written: str | None, asked: int | None, default: int) -> int:
    if written is None:
        return check_suits(default if asked is None else asked)
    suits = check_suits(int(written))
    if asked is not None and check_suits(asked) != suits:
        raise InvalidValueError(f"the code names a {suits}-suit deal, but suits={asked} was given")
    return suits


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
