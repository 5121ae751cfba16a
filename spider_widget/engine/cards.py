"""Cards, as small integers that know their names; and the deck and its shuffle."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from spider_widget.engine.errors import (
    InvalidPositionError,
    InvalidValueError,
    NotationError,
    quote,
)

SUITS = "SHDC"
RANKS = "A23456789TJQK"
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SUIT_COUNTS = (1, 2, 4)
KING = 13
SETS = 8
DECK_SIZE = SETS * KING

_SAME_COLOUR = dict(zip(SUITS, "CDHS", strict=True))
_SUIT_SPELLINGS = dict(zip("SHDC♠♥♦♣♤♡♢♧", SUITS * 3, strict=True))
_RANK_SPELLINGS = {letter: rank for rank, letter in enumerate(RANKS, 1)} | {"10": 10, "0": 10}


class Card(int):
    """A playing card, or an unknown one. It prints as "7H", or as "??" if it is unknown.

    A card is also the integer 16 × suit + rank, so it continues the run of the card that is one
    greater. The unknown card is 0.

    Example:
        >>> card = Card.parse("7H")
        >>> card.rank, card.suit, card.label
        (7, 'H', '7♥')
    """

    __slots__ = ()

    @staticmethod
    def of(rank: int, suit: str) -> Card:
        """Return the card of a rank and a suit.

        Args:
            rank: From 1 for an Ace to 13 for a King.
            suit: "S", "H", "D" or "C".

        Example:
            >>> print(Card.of(10, "S"))
            TS
        """
        return Card(16 * SUITS.index(suit) + rank)

    @staticmethod
    def parse(text: str) -> Card:
        """Return the card that a text names.

        Args:
            text: A rank and a suit, as in "TS", "10s" or "10♠". The unknown card is "??".

        Example:
            >>> Card.parse("10s").rank
            10
        """
        spelling = text.strip().upper()
        if spelling in ("?", "??"):
            return UNKNOWN
        rank, suit = _RANK_SPELLINGS.get(spelling[:-1]), _SUIT_SPELLINGS.get(spelling[-1:])
        if rank is None or suit is None:
            raise NotationError(f"{quote(text)} is not a card; write rank then suit, as in 7H")
        return Card.of(rank, suit)

    @property
    def known(self) -> bool:
        """Whether the card is known. In a masked position, the hidden cards are not."""
        return self != 0

    @property
    def rank(self) -> int:
        """The rank, from 1 for an Ace to 13 for a King, or 0 if the card is unknown."""
        return self & 15

    @property
    def suit(self) -> str:
        """One of "S", "H", "D" and "C", or "?" if the card is unknown."""
        return SUITS[self >> 4] if self else "?"

    @property
    def label(self) -> str:
        """The card as a sentence names it, such as "10♠"."""
        if not self:
            return "an unknown card"
        return RANKS[self.rank - 1].replace("T", "10") + SUIT_SYMBOLS[self.suit]

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit if self else "??"

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


UNKNOWN = Card(0)


def fits_on(card: Card, below: Card) -> bool:
    return card != 0 and (below & 15) == (card & 15) + 1


def continues_run(card: Card, below: Card) -> bool:
    return card != 0 and below == card + 1


def run_label(cards: Sequence[Card]) -> str:
    """9♠ for one card, 9♠–4♠ for a run."""
    return cards[0].label if len(cards) == 1 else f"{cards[0].label}–{cards[-1].label}"


def check_suits(suits: object) -> int:
    if isinstance(suits, bool) or not hasattr(suits, "__index__") or suits not in SUIT_COUNTS:
        raise InvalidValueError(f"Spider is played with 1, 2 or 4 suits, not {quote(suits)}")
    return int(suits)


class SuitNames:
    """Another program's one or two suits, as ours. Spades and hearts stay, where there is room."""

    def __init__(self, suits: int, seen: Iterable[str] = ()) -> None:
        self._ours, self._names = SUITS[:suits], dict[str, str]()
        for suit in sorted({*seen}, key=SUITS.index):
            self.of_suit(suit)

    def of_suit(self, suit: str) -> str:
        if suit not in self._names:
            free = [ours for ours in self._ours if ours not in self._names.values()]
            if not free:
                named = " and ".join(SUIT_NAMES[each] for each in self._names)
                raise InvalidPositionError(
                    f"a {len(self._ours)}-suit game has no {SUIT_NAMES[suit]} beside {named}"
                )
            choices = (suit, _SAME_COLOUR[suit], free[0])
            self._names[suit] = next(choice for choice in choices if choice in free)
        return self._names[suit]

    def of(self, card: Card) -> Card:
        return Card.of(card.rank, self.of_suit(card.suit)) if card else card


def deck(suits: int) -> list[Card]:
    """Eight sets, Ace to King, taking the suits in turn."""
    return list(_deck(suits))


@cache
def _deck(suits: int) -> tuple[Card, ...]:
    ranks = range(1, KING + 1)
    return tuple(Card.of(rank, SUITS[block % suits]) for block in range(SETS) for rank in ranks)


# The generator behind deal codes and samples. It must never change: see docs/reference/deals.md.

_RANGE = 1 << 64


class Generator:
    """SplitMix64, so that a seed gives the same cards on every Python and platform."""

    def __init__(self, state: int) -> None:
        self._state = state % _RANGE

    @staticmethod
    def from_seed(seed: int | str | None) -> Generator:
        """From a whole number, from text, or with None from the system's randomness."""
        if seed is None:
            return Generator(int.from_bytes(os.urandom(8)))
        if isinstance(seed, str):
            import hashlib

            digest = hashlib.sha256(seed.encode(errors="replace")).digest()
            return Generator(int.from_bytes(digest[:8]))
        if not hasattr(seed, "__index__"):
            raise InvalidValueError(f"a seed is a whole number or text, not {quote(seed)}")
        return Generator(operator.index(seed))

    def next(self) -> int:
        self._state = value = (self._state + 0x9E3779B97F4A7C15) % _RANGE
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % _RANGE
        value = (value ^ value >> 27) * 0x94D049BB133111EB % _RANGE
        return value ^ value >> 31

    def below(self, bound: int) -> int:
        """Uniform: values from the last, incomplete block of `bound` are drawn again."""
        while (value := self.next()) >= _RANGE - _RANGE % bound:
            pass
        return value % bound

    def shuffle(self, items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
