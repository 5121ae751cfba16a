"""One of the ten piles on the table."""

from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.cards import KING, Card, continues_run, fits_on

Cards = tuple[Card, ...]


class Column(NamedTuple):
    """One of the ten piles in `Position.columns`.

    Attributes:
        face_down: Its face-down cards, the buried one first.
        face_up: Its face-up cards. The last of them is exposed.
        run: How many cards at its end can move as one.
    """

    face_down: Cards
    face_up: Cards
    run: int

    @staticmethod
    def of(face_down: Cards, face_up: Cards) -> "Column":
        """The column with these cards; an uncovered face-down card turns over."""
        if not face_up:
            face_down, face_up = face_down[:-1], face_down[-1:]
        if not face_up or not face_up[-1]:
            return Column(face_down, face_up, 0)
        start = len(face_up) - 1
        while start and continues_run(face_up[start], face_up[start - 1]):
            start -= 1
        return Column(face_down, face_up, len(face_up) - start)

    @property
    def cards(self) -> Cards:
        """All of its cards, the buried one first."""
        return self.face_down + self.face_up

    @property
    def is_gap(self) -> bool:
        """Whether it is empty."""
        return not self.face_up

    def without(self, count: int) -> "Column":
        """What is left when the last `count` cards go."""
        if count < self.run:
            return Column(self.face_down, self.face_up[:-count], self.run - count)
        return Column.of(self.face_down, self.face_up[:-count])

    def with_run(self, cards: Cards) -> "Column":
        """The column with a run, or one dealt card, put on it."""
        if not cards[0]:
            run = 0
        elif self.face_up and continues_run(cards[0], self.face_up[-1]):
            run = self.run + len(cards)
        else:
            run = len(cards)
        return Column(self.face_down, self.face_up + cards, run)

    def takes(self, card: Card) -> bool:
        return self.is_gap or fits_on(card, self.face_up[-1])

    def collect(self) -> tuple["Column", tuple[str, ...]]:
        """The column after any finished set has left it, and the suits of those sets."""
        column, suits = self, list[str]()
        while column.run == KING:
            suits.append(column.face_up[-1].suit)
            column = column.without(KING)
        return column, tuple(suits)


def runs_of(cards: Cards) -> list[Cards]:
    """Face-up cards, cut wherever one does not continue the run of the card beneath."""
    cuts = [at for at in range(1, len(cards)) if not continues_run(cards[at], cards[at - 1])]
    return [cards[start:end] for start, end in pairwise([0, *cuts, len(cards)]) if start < end]
