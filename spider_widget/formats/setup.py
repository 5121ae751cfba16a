"""A whole position from a few columns and a seed."""

from collections.abc import Mapping, Sequence

from spider_widget.engine.cards import (
    DECK_SIZE,
    KING,
    SUIT_COUNTS,
    SUITS,
    UNKNOWN,
    Card,
    fits_on,
)
from spider_widget.engine.column import Column
from spider_widget.engine.deck import DEALS, unseen_cards
from spider_widget.engine.errors import (
    InvalidPositionError,
    InvalidValueError,
    NotationError,
    naming,
    quote,
)
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import Position
from spider_widget.engine.shuffle import Generator
from spider_widget.formats.position_lines import MAX_LINE, read_column, read_done, tidy


def set_up(
    columns: Mapping[str, str],
    *,
    suits: int | None = None,
    deals: int | None = None,
    done: str = "",
    seed: int | str | None = 0,
) -> Position:
    """The columns left out end in cards that stay out of the way, as far as the deck allows.

    Stored lessons name their positions this way, so what a seed gives must never change.
    """
    given = {_column_index(name): _read_column(name, text) for name, text in columns.items()}
    if len(given) < len(columns):
        raise InvalidValueError("a column is given twice")
    finished = read_done(_tidied(done, "the finished sets"))
    if suits is None:
        used = {card.suit for column in given.values() for card in column.cards if card}
        suits = next(count for count in SUIT_COUNTS if used | {*finished} <= set(SUITS[:count]))
    spare = unseen_cards(suits, list(given.values()), (), finished)
    generator = Generator.from_seed(seed)
    generator.shuffle(spare)

    free = [index for index in range(COLUMNS) if index not in given]
    left = DECK_SIZE - KING * len(finished) - sum(len(c.cards) for c in given.values()) - len(free)
    # With every column given, the surplus goes under those that hide cards already.
    hiding = free or sorted(index for index, column in given.items() if column.face_down)
    deals = _deals(deals, left, bool(hiding))
    table = dict(given)
    for index in free:
        card = min(spare, key=lambda card: _disturbance(card, given, table))
        spare.remove(card)
        table[index] = Column.of((), (card,))
    for turn in range(left - COLUMNS * deals):
        index = hiding[turn % len(hiding)]
        table[index] = table[index]._replace(face_down=(UNKNOWN, *table[index].face_down))
    stock = [(UNKNOWN,) * COLUMNS] * deals
    position = Position.checked(suits, (table[i] for i in range(COLUMNS)), stock, finished)
    return position.sample(generator.next())


def _column_index(name: object) -> int:
    if not isinstance(name, str) or name.lower() not in [*COLUMN_NAMES]:
        raise InvalidValueError(f"{quote(name)} is not a column; they are a to j")
    return COLUMN_NAMES.index(name.lower())


def _tidied(text: object, what: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_LINE:
        raise NotationError(f"write {what} as a line of text, not {quote(text)}")
    return tidy(text)


def _read_column(name: str, text: object) -> Column:
    with naming(f"column {name}"):
        return read_column(_tidied(text, "its cards"))


def _deals(asked: int | None, cards: int, can_hide: bool) -> int:
    if cards < 0:
        raise InvalidPositionError(f"the deck is {-cards} short of the cards for these columns")
    most = min(DEALS, cards // COLUMNS)
    if asked is not None and (type(asked) is not int or not 0 <= asked <= most):
        raise InvalidValueError(f"the cards left allow 0 to {most} deals, not {quote(asked)}")
    deals = most if asked is None else asked
    if (surplus := cards - COLUMNS * deals) and not can_hide:
        raise InvalidPositionError(
            f"{surplus} of the deck's cards have no place: leave a column out, "
            "or give one a face-down card"
        )
    return deals


def _disturbance(
    card: Card, given: Mapping[int, Column], table: Mapping[int, Column]
) -> tuple[int, ...]:
    """How many moves the card would add: for given cards, onto them, and among the rest."""
    theirs = [other for column in given.values() for other in column.cards if other]
    others = [column.face_up[-1] for index, column in table.items() if index not in given]

    def moves(cards: Sequence[Card]) -> tuple[int, int]:
        return sum(fits_on(c, card) for c in cards), sum(fits_on(card, c) for c in cards)

    return *moves(theirs), sum(moves(others)), sum(other.rank == card.rank for other in others)
