"""A position, and the rules that lead from one to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING

from spider_widget.engine import Public
from spider_widget.engine.cards import (
    DECK_SIZE,
    KING,
    SETS,
    SUIT_NAMES,
    SUITS,
    UNKNOWN,
    Card,
    Generator,
    check_suits,
    deck,
    run_label,
)
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import (
    IllegalMoveError,
    InvalidPositionError,
    InvalidValueError,
    quote,
)
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, DEAL, Move, Moves

if TYPE_CHECKING:
    from spider_widget.advice.explanations import Explanation
    from spider_widget.engine.marks import Marks


# [source][target][count - 1], so that listing moves makes no new objects.
_MOVES = [
    [[Move(source, target, count) for count in range(1, KING)] for target in range(COLUMNS)]
    for source in range(COLUMNS)
]
_UNKNOWN_ROW = (UNKNOWN,) * COLUMNS
_FACE_UP = attrgetter("face_up")


class Position(Public):
    """Where every card lies. A position never changes, so it can be a key in a dict.

    Get one from `Game.position`, `Position.from_text` or `Position.set_up`, and not by calling the
    class. It prints as text, and a notebook shows it as a picture.

    Example:
        >>> position = Game("A7K3Q-2").position
        >>> position.hidden, position.after("fh").hidden
        (44, 43)
    """

    __slots__ = ("_columns", "_done", "_stock", "_suits")
    _internal = "can_deal checked too_few_to_deal unknown_exposed"

    def __init__(
        self, suits: int, columns: tuple[Column, ...], stock: tuple[Cards, ...], done: Iterable[str]
    ) -> None:
        self._suits = suits
        self._columns = columns
        self._stock = stock
        self._done = tuple(done)

    @staticmethod
    def checked(
        suits: int, columns: Iterable[Column], stock: Iterable[Cards], done: Iterable[str] = ()
    ) -> Position:
        """A position from parts that may not add up to a deck."""
        position = Position(suits, tuple(columns), tuple(stock), done)
        check_position(suits, position.columns, position.stock, position.done)
        return position

    @staticmethod
    def from_text(text: str | bytes) -> Position:
        """Return the position that a text describes.

        Args:
            text: What `Position.to_text` writes, or the form of a Spider blog or another program.
                It must account for all 104 cards, of which any may be unknown ("??").

        Example:
            >>> position = Game("A7K3Q-2").position
            >>> Position.from_text(position.to_text()) == position
            True
        """
        from spider_widget.formats.positions import read_position

        return read_position(text)

    @staticmethod
    def set_up(
        *,
        suits: int | None = None,
        deals: int | None = None,
        done: str = "",
        seed: int | str | None = 0,
        **columns: str,
    ) -> Position:
        """Return a whole position, made from the few columns that matter.

        The columns that you leave out end in cards that add as few moves as the deck allows. If you
        give all ten, the surplus cards go under those that have face-down cards.

        Args:
            suits: 1, 2 or 4. By default there are as few as the cards permit.
            deals: The rows left in the stock. By default there are as many as the cards permit.
            done: The suits of the finished sets, as in "S H".
            seed: It decides how the rest of the deck is dealt.
            **columns: The cards of any of the columns `a` to `j`, the buried card first. "(2)" is
                any two face-down cards, "[4H]" is a chosen one, and "" is a gap.

        Example:
            >>> position = Position.set_up(a="(2) 8S 7H", b="[4H] 9S", c="", deals=3)
            >>> position.suits, position.gaps, len(position.stock)
            (2, (2,), 3)
        """
        from spider_widget.formats.positions import set_up

        return set_up(columns, suits=suits, deals=deals, done=done, seed=seed)

    def to_text(self) -> str:
        """Return the position as text, with its hidden cards in brackets.

        Example:
            >>> Game("A7K3Q-2").position.masked().to_text().splitlines()[:2]
            ['suits: 2', 'a: [?? ?? ?? ?? ??] QH']
        """
        from spider_widget.formats.positions import write_position

        return write_position(self)

    def to_svg(
        self,
        *,
        cards: str | Iterable[str | Card] = (),
        arrows: Moves = (),
        caption: str = "",
        face_up: bool = False,
        four_colour: bool = False,
        width: float | None = None,
        marks: Marks | None = None,
    ) -> str:
        """Return a picture of the position, as the text of an SVG file.

        Args:
            cards: The cards to ring. "7H" rings every face-up 7♥, "a:7H" those in column a, "c" the
                end of column c, and "stock" the stock.
            arrows: Moves to draw. A text such as "ac ab" is one line of play, with numbered arrows
                between the places where the cards lie now. A list such as ["ac", "bc"] holds
                alternatives from this position.
            caption: A text to go with the picture.
            face_up: True shows the face-down cards. Otherwise nothing in the file depends on them.
            four_colour: True makes diamonds blue and clubs green.
            width: The width in pixels, from 200 to 10,000.
            marks: The `marks` of a `Node`, in place of `cards`, `arrows` and `caption`.

        Example:
            >>> from pathlib import Path
            >>> picture = Game("A7K3Q-2").position.to_svg(arrows="fh", caption="Turn a card.")
            >>> _ = Path("handout.svg").write_text(picture, encoding="utf-8")
        """
        from spider_widget.drawing.overlay import marks_on
        from spider_widget.drawing.picture import picture

        marks = marks or marks_on(self, cards, arrows, caption)
        return picture(self, marks=marks, face_up=face_up, four_colour=four_colour, width=width)

    def explain(self, move: Move | str) -> Explanation:
        """Return an `Explanation` of what a move gains and costs, judged by the visible cards.

        Args:
            move: A legal `Move`, or its text.

        Example:
            >>> Game("A7K3Q-2").position.explain("fh").gains
            ('turns a card in column f',)
        """
        from spider_widget.advice.explanations import explain

        return explain(self, move)

    def features(self) -> dict[str, int]:
        """Return a dict of counts of what a player can see, as input for a model or a player.

        Every position has the same keys. Later versions may add more, so choose them by name.

        Keys:
            suits: The suits in the deck.
            deals_left: The rows in the stock.
            sets: The finished sets.
            hidden: The face-down cards in the columns.
            face_up: The face-up cards.
            gaps: The empty columns.
            open_columns: The columns with no face-down card, gaps included.
            in_suit_links: The face-up cards that lie on the next rank of their own suit.
            off_suit_links: The face-up cards that lie on the next rank of another suit.
            breaks: The face-up cards that lie on any other face-up card.
            longest_run: The cards in the longest run, whether it is buried or not.
            suit_in_view: The different ranks face up in the suit that has most. A set needs 13.
            legal_moves: The legal moves, without the deal.
            in_suit_moves: The legal moves onto a card of the same suit.
            turning_columns: The columns in which one move can turn a card.
            exposed_ranks: The different ranks that end a column.
            exposed_kings: The columns that end in a King.
            exposed_aces: The columns that end in an Ace.

        Example:
            >>> Game("A7K3Q-2").position.features()["turning_columns"]
            1
        """
        from spider_widget.advice.features import features

        return features(self)

    @property
    def suits(self) -> int:
        """The number of suits, which is 1, 2 or 4."""
        return self._suits

    @property
    def columns(self) -> tuple[Column, ...]:
        """The ten columns from a to j, each of which is a `Column`."""
        return self._columns

    @property
    def stock(self) -> tuple[Cards, ...]:
        """A row of ten cards for each deal left, next deal first."""
        return self._stock

    @property
    def done(self) -> tuple[str, ...]:
        """The suits of the finished sets, in the order in which they left."""
        return self._done

    @property
    def gaps(self) -> tuple[int, ...]:
        """The numbers of the empty columns, from 0 for a to 9 for j."""
        return tuple(index for index, column in enumerate(self._columns) if not column.face_up)

    @property
    def hidden(self) -> int:
        """How many cards lie face down in the columns."""
        return sum(len(column.face_down) for column in self._columns)

    @property
    def unknown_exposed(self) -> int:
        """How many columns end in an unknown card."""
        return sum(not column.run and not column.is_gap for column in self._columns)

    @property
    def can_deal(self) -> bool:
        """A deal needs stock, and is refused while there is a gap."""
        return bool(self._stock) and all(map(_FACE_UP, self._columns))

    @property
    def too_few_to_deal(self) -> bool:
        """Whether stock is left, but too few cards are on the table ever to fill every gap."""
        return bool(self._stock) and sum(len(column.cards) for column in self._columns) < COLUMNS

    @property
    def is_won(self) -> bool:
        """Whether all eight sets are finished."""
        return len(self._done) == SETS

    @property
    def is_known(self) -> bool:
        """Whether every card is known, as the solver needs it to be."""
        return all(chain(*(column.cards for column in self._columns), *self._stock))

    def legal_moves(self) -> list[Move]:
        """Return a list of every legal `Move`, the deal included.

        Example:
            >>> print(*Game("A7K3Q-2").position.legal_moves())
            fh1 fj1 deal
        """
        gaps, exposed = [], []
        for target, (_, face_up, _) in enumerate(self._columns):
            if face_up:
                exposed.append((target, face_up[-1] & 15))
            else:
                gaps.append(target)
        moves = []
        for source, low in exposed:
            run, table = self._columns[source][2], _MOVES[source]
            high = low + run
            for target, rank in exposed:
                if low < rank <= high:
                    moves.append(table[target][rank - low - 1])
            for target in gaps:
                moves += table[target][:run]
        if self.can_deal:
            moves.append(DEAL)
        return moves

    def parse_move(self, text: str) -> Move:
        """Return the `Move` that a text means in this position.

        Args:
            text: A move such as "fh". Without a count, the ranks decide how many cards go, and into
                a gap the whole run goes.

        Example:
            >>> Game("A7K3Q-2").position.parse_move("fh").count
            1
        """
        from spider_widget.formats.move_text import read_move

        return read_move(text, self)

    def after(self, move: Move | str) -> Position:
        """Return the position that a move leads to, or raise `IllegalMoveError` with the reason.

        In a masked position, a card that is turned or dealt lies face up but stays unknown. It
        neither moves nor takes a card.

        Args:
            move: A `Move`, or its text.

        Example:
            >>> print(*Game("A7K3Q-2").position.after("fh").columns[7].face_up)
            8H 7S
        """
        if not isinstance(move, Move):
            if not isinstance(move, str):
                raise InvalidValueError(f"{quote(move)} is not a move")
            move = self.parse_move(move)
        count = move.count
        if not count:
            return self._after_deal()
        columns = list(self._columns)
        source, target = columns[move.source], columns[move.target]
        if count > source.run or not target.takes(source.face_up[-count]):
            raise IllegalMoveError(self._objection(move))
        columns[move.source] = left = source.without(count)
        columns[move.target] = built = target.with_run(source.face_up[-count:])
        if built.run == KING or left.run == KING:
            return self._collected(columns, self._stock)
        return Position(self._suits, tuple(columns), self._stock, self._done)

    def masked(self) -> Position:
        """Return the position as a player sees it, with the face-down and stock cards unknown.

        Example:
            >>> print(*Game("A7K3Q-2").position.masked().columns[0].cards)
            ?? ?? ?? ?? ?? QH
        """
        columns = tuple(
            Column((UNKNOWN,) * len(face_down), face_up, run)
            for face_down, face_up, run in self._columns
        )
        return Position(self._suits, columns, (_UNKNOWN_ROW,) * len(self._stock), self._done)

    def unseen(self) -> Counter[Card]:
        """Return a Counter of the cards that are face down, in the stock or unknown.

        Example:
            >>> Game("A7K3Q-2").position.unseen()[Card.parse("KS")]
            4
        """
        seen = self.masked()
        return Counter(unseen_cards(self._suits, seen.columns, seen.stock, self._done))

    def sample(self, seed: int | str | None = None) -> Position:
        """Return the position with its unknown cards filled in at random from the rest of the deck.

        Args:
            seed: The same number or text gives the same cards. By default they differ each time.

        Example:
            >>> Game("A7K3Q-2").position.masked().sample(1).is_known
            True
        """
        spare = unseen_cards(self._suits, self._columns, self._stock, self._done)
        Generator.from_seed(seed).shuffle(spare)

        def filled(cards: Iterable[Card]) -> Cards:
            return tuple(card or spare.pop() for card in cards)

        columns = [Column.of(filled(down), filled(up)) for down, up, _ in self._columns]
        return self._collected(columns, tuple(filled(row) for row in self._stock))

    def _after_deal(self) -> Position:
        if not self.can_deal:
            raise self._deal_refusal()
        pairs = zip(self._columns, self._stock[0], strict=True)
        return self._collected([old.with_run((card,)) for old, card in pairs], self._stock[1:])

    def _collected(self, columns: list[Column], stock: tuple[Cards, ...]) -> Position:
        done = self._done
        for index, column in enumerate(columns):
            if column.run == KING:
                columns[index], suits = column.collect()
                done += suits
        return Position(self._suits, tuple(columns), stock, done)

    def _deal_refusal(self) -> IllegalMoveError:
        if not self._stock:
            return IllegalMoveError("the stock is empty")
        if self.too_few_to_deal:
            return IllegalMoveError("a deal needs ten cards on the table, and fewer are left")
        names = ", ".join(COLUMN_NAMES[gap] for gap in self.gaps)
        which = f"column {names} is" if len(self.gaps) == 1 else f"columns {names} are"
        return IllegalMoveError(
            f"every column needs a card before a deal: {which} empty", self.gaps
        )

    def _objection(self, move: Move) -> str:
        source, name = self._columns[move.source], COLUMN_NAMES[move.source]
        if source.is_gap:
            return f"column {name} is empty"
        if move.source == move.target:
            return "a move needs two different columns"
        if not source.run:
            return f"the last card of column {name} is unknown"
        if move.count > len(source.face_up):
            shown = len(source.face_up)
            return f"column {name} has only {shown} face-up card{'s' * (shown > 1)}"
        cards = source.face_up[-move.count :]
        if move.count > source.run:
            return f"{run_label(cards)} is not a run: only cards descending in one suit move as one"
        return f"{cards[0].label} cannot go on {self._columns[move.target].face_up[-1].label}"

    def _key(self) -> tuple[object, ...]:
        return self._suits, self._columns, self._stock, tuple(sorted(self._done))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f'Position.from_text("""\n{self.to_text()}""")'

    def _repr_svg_(self) -> str:
        return self.to_svg()


# Whether the parts of a position add up to a deck.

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
