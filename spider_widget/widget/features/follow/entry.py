"""The sheet in which cards are named, each by its rank and then its suit."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from spider_widget.engine.cards import KING, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS, Card
from spider_widget.engine.errors import InvalidValueError
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, CardPad, Panel, Row

_MISTAKE = "If this is one, an earlier card was entered wrongly"
# The setting that says which two suits the other program shows for this table's spades and hearts.
TWO_SUITS = "followed_suits"
PAIRS = ("SH", "CH", "SD", "CD", "SC", "DH")
_RANK_KEYS = {letter: rank for rank, letter in enumerate(RANKS, 1)} | {"0": 10}


class Question(NamedTuple):
    """`row` heads the cards of a series, such as the columns of a deal."""

    text: str
    possible: Counter[Card]
    row: str = ""


@dataclass(eq=False)
class Entry:
    """`ask` gets the cards so far. When it has no further question, `done` gets them."""

    table: Table
    title: str
    suits: int
    ask: Callable[[list[Card]], Question | None]
    done: Callable[[list[Card]], object]
    buttons: list[Button] = field(default_factory=list)
    close: Callable[[], object] | None = None
    _cards: list[Card] = field(default_factory=list)
    _rank: int = 0

    def open(self) -> None:
        """Also to go on after a correction, which may have taken a card that was entered here."""
        entered, self._cards, self._rank = self._cards, [], 0
        self.table.open_sheet(self._sheet)
        for card in entered:
            if self._question.possible[card] < 1:
                again = f"Every {card.label} has now been seen, so go on from where it was."
                self.table.say(again, "warning")
                break
            if not self.ask([*self._cards, card]):  # a set that was to leave no longer does
                break
            self._cards.append(card)
        self.table.announcement = self._question.text

    @property
    def _question(self) -> Question:
        question = self.ask(self._cards)
        assert question
        return question

    @property
    def _their_suits(self) -> dict[str, str]:
        """The table's suit for each of the other program's."""
        theirs = two_suits(self.table) if self.suits == 2 else SUITS
        return dict(zip(theirs, SUITS[: self.suits], strict=False))

    def _sheet(self) -> Panel:
        question, can_go_back = self._question, self._rank or self._cards
        back = Button("back", "Back", self._back if can_go_back else None, repeats=True)
        buttons = [*[back] * bool(question.row), *self.buttons]
        blocks: list[Block] = [self._pad(question), *[Row(buttons)] * bool(buttons)]
        return Panel("entry", self.title, blocks, self.close)

    def _pad(self, question: Question) -> CardPad:
        possible = +question.possible
        ranks = [
            Button(
                f"rank-{rank}",
                _rank_label(rank),
                partial(self._take_rank, rank) if any(c.rank == rank for c in possible) else None,
                pressed=rank == self._rank if self.suits > 1 else None,
                repeats=True,
            )
            for rank in range(1, KING + 1)
        ]
        # A suit is pressed without waiting for the table to hear of the rank.
        offered = {card.suit for card in possible if self._rank in (0, card.rank)}
        suits = [
            Button(
                suit,
                SUIT_SYMBOLS[suit],
                partial(self._take_suit, suit) if ours in offered else None,
                title=SUIT_NAMES[suit] + f", shown as {SUIT_NAMES[ours]}" * (suit != ours),
            )
            for suit, ours in self._their_suits.items()
        ]
        labels = [*(card.label for card in self._cards), f"{_rank_label(self._rank)}?"]
        entered = list(zip(question.row, chain(labels, repeat("")), strict=False))
        return CardPad("pad", question.text, entered, ranks, suits * (self.suits > 1), self._typed)

    def _typed(self, key: str) -> None:
        letter = key.upper()
        if key == "Backspace":
            self._back()
        elif letter in _RANK_KEYS:
            self._take_rank(_RANK_KEYS[letter])
        elif letter in SUIT_NAMES and self.suits > 1:
            self._take_suit(letter)

    def _take_rank(self, rank: int) -> None:
        self.table.message, self._rank = None, 0
        if not any(card.rank == rank for card in +self._question.possible):
            raise InvalidValueError(f"every {_rank_label(rank)} has been seen. {_MISTAKE}")
        self._rank = rank
        if self.suits == 1:
            self._take_suit(SUITS[0])

    def _take_suit(self, suit: str) -> None:
        if not self._rank:
            raise InvalidValueError("the rank comes first, and then the suit")
        if suit not in self._their_suits:
            both = " and ".join(f"{SUIT_NAMES[each]} ({each})" for each in self._their_suits)
            raise InvalidValueError(f"this game has {both}. Follow a game offers other pairs")
        card = Card.of(self._rank, self._their_suits[suit])
        if self._question.possible[card] < 1:
            raise InvalidValueError(f"every {card.label} has been seen. {_MISTAKE}")
        self.table.message, self._rank, cards = None, 0, [*self._cards, card]
        if question := self.ask(cards):
            self._cards = cards
            self.table.announcement = f"{card.label}. {question.text}"
        else:
            self.table.close_sheet()
            self.done(cards)

    def _back(self) -> None:
        self.table.message = None
        if not self._rank:
            self._cards = self._cards[:-1]
        self._rank = 0


def two_suits(table: Table) -> str:
    pair: str = table.settings.get(TWO_SUITS, "")
    return pair if pair in PAIRS else PAIRS[0]


def _rank_label(rank: int) -> str:
    return Card.of(rank, SUITS[0]).label[:-1] if rank else ""
