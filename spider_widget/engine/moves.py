"""Moves: which cards go where."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from spider_widget.engine.cards import KING
from spider_widget.engine.errors import InvalidValueError, quote

COLUMN_NAMES = "abcdefghij"
COLUMNS = len(COLUMN_NAMES)


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Move:
    """A move of some cards from one column to another, or the deal. It prints as "fh1" or "deal".

    Attributes:
        source: The column that the cards leave, from 0 for a to 9 for j.
        target: The column that they go to.
        count: The number of cards. For the deal it is 0, and both columns are -1.

    Example:
        >>> print(Move(5, 7, 1))
        fh1
    """

    source: int
    target: int
    count: int

    def __post_init__(self) -> None:
        for field in ("source", "target", "count"):
            value = getattr(self, field)
            if not hasattr(value, "__index__"):
                raise InvalidValueError(f"a move's {field} is a whole number, not {quote(value)}")
            object.__setattr__(self, field, operator.index(value))
        if (self.source, self.target, self.count) == (-1, -1, 0):
            return
        if not (0 <= self.source < COLUMNS and 0 <= self.target < COLUMNS):
            raise InvalidValueError("a move's columns are numbered from 0 (a) to 9 (j)")
        if not 1 <= self.count <= KING:
            raise InvalidValueError(f"a move takes 1 to {KING} cards, not {quote(self.count)}")

    @staticmethod
    def from_text(text: str) -> Move:
        """Return the move that a text names.

        Args:
            text: A move with its count, such as "fh1", or "deal". `Position.parse_move` also reads
                one without a count.

        Example:
            >>> Move.from_text("fh1").target
            7
        """
        from spider_widget.formats.move_text import read_move

        return read_move(text, None)

    @property
    def is_deal(self) -> bool:
        """Whether the move deals a row from the stock."""
        return self.count == 0

    def __str__(self) -> str:
        if self.is_deal:
            return "deal"
        return f"{COLUMN_NAMES[self.source]}{COLUMN_NAMES[self.target]}{self.count}"

    def __repr__(self) -> str:
        return f"Move.from_text('{self}')"


DEAL = Move(-1, -1, 0)

Moves = Move | str | Iterable[Move | str]
