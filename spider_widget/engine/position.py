"""A position, and the rules that lead from one to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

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
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, DEAL, Move

if TYPE_CHECKING:
    from spider_widget.advice.explanations import Explanation


# [source][target][count - 1], so that listing moves makes no new objects.
_MOVES = [
    [[Move(source, target, count) for count in range(1, KING)] for target in range(COLUMNS)]
    for source in range(COLUMNS)
]
_UNKNOWN_ROW = (UNKNOWN,) * COLUMNS
_FACE_UP = attrgetter("face_up")


class Position(Public):
    """Where every card lies. Immutable and hashable; make one with `Position.from_text`."""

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
    ) -> "Position":
        """A position from parts that may not add up to a deck."""
        position = Position(suits, tuple(columns), tuple(stock), done)
        check_position(suits, position.columns, position.stock, position.done)
        return position

    @staticmethod
    def from_text(text: str | bytes) -> "Position":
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
    ) -> "Position":
        """From a few columns, as in `set_up(a="(2) 9S 8S", b="TS", c="")`, and a seed."""
        from spider_widget.formats.positions import set_up

        return set_up(columns, suits=suits, deals=deals, done=done, seed=seed)

    def to_text(self) -> str:
        from spider_widget.formats.positions import write_position

        return write_position(self)

    def to_svg(self, **options: Any) -> str:
        """A picture. Options: `cards`, `arrows`, `caption`, `face_up`, `four_colour`, `width`."""
        from spider_widget.drawing.overlay import marks_on
        from spider_widget.drawing.picture import picture

        if text := {
            key: options.pop(key) for key in ("cards", "arrows", "caption") if key in options
        }:
            return picture(self, marks=marks_on(self, **text), **options)
        return picture(self, **options)

    def explain(self, move: Move | str) -> "Explanation":
        """What a legal move gains and costs, judged by the visible cards."""
        from spider_widget.advice.explanations import explain

        return explain(self, move)

    def features(self) -> dict[str, int]:
        """What a player can count on the table, by name. Hidden cards make no difference."""
        from spider_widget.advice.features import features

        return features(self)

    @property
    def suits(self) -> int:
        return self._suits

    @property
    def columns(self) -> tuple[Column, ...]:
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
        """The empty columns."""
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
        return len(self._done) == SETS

    @property
    def is_known(self) -> bool:
        return all(chain(*(column.cards for column in self._columns), *self._stock))

    def legal_moves(self) -> list[Move]:
        """Every legal move, the deal included."""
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
        """Read a move whose count may be left out, as in `ab`."""
        from spider_widget.formats.move_text import read_move

        return read_move(text, self)

    def after(self, move: Move | str) -> "Position":
        """The position that the move leads to. An illegal move raises, with the reason."""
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

    def masked(self) -> "Position":
        """What a player sees: the face-down and stock cards are unknown."""
        columns = tuple(
            Column((UNKNOWN,) * len(face_down), face_up, run)
            for face_down, face_up, run in self._columns
        )
        return Position(self._suits, columns, (_UNKNOWN_ROW,) * len(self._stock), self._done)

    def unseen(self) -> Counter[Card]:
        """The cards not yet in view: face down, in the stock, or unknown."""
        seen = self.masked()
        return Counter(unseen_cards(self._suits, seen.columns, seen.stock, self._done))

    def sample(self, seed: int | str | None = None) -> "Position":
        """The unknown cards filled in at random with those that the deck has left."""
        spare = unseen_cards(self._suits, self._columns, self._stock, self._done)
        Generator.from_seed(seed).shuffle(spare)

        def filled(cards: Iterable[Card]) -> Cards:
            return tuple(card or spare.pop() for card in cards)

        columns = [Column.of(filled(down), filled(up)) for down, up, _ in self._columns]
        return self._collected(columns, tuple(filled(row) for row in self._stock))

    def _after_deal(self) -> "Position":
        if not self.can_deal:
            raise self._deal_refusal()
        pairs = zip(self._columns, self._stock[0], strict=True)
        return self._collected([old.with_run((card,)) for old, card in pairs], self._stock[1:])

    def _collected(self, columns: list[Column], stock: tuple[Cards, ...]) -> "Position":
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
