"""The rules as small kernels, on cards as the engine numbers them: 16 * suit + rank, 0 if unknown.

A column is any one-dimensional array of cards, buried first, of which `cards[hidden:length]` are
face up. A move is an integer: see `pack_move`.
"""

from functools import cache
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import inline
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position

Cards = NDArray[np.uint8]
Integers = NDArray[np.int64]

CARD_CODES = 64
COLUMNS = 10
DECK = 104
KING = 13
SET_LENGTH = 13
SETS = 8
DEAL_CODE = 0


@inline
def rank_of(card: int) -> int:
    return card & 15


@inline
def suit_of(card: int) -> int:
    return card >> 4


@inline
def fits_on(card: int, below: int) -> bool:
    """Whether `card` may be put on `below`."""
    return card != 0 and (below & 15) == (card & 15) + 1


@inline
def continues_run(card: int, below: int) -> bool:
    """Whether `card`, lying on `below`, moves with it."""
    return card != 0 and below == card + 1


@inline
def run_length(cards: Cards, hidden: int, length: int) -> int:
    """How many cards at the end of a column move as a unit."""
    if length == 0:
        return 0
    start = length - 1
    while start > hidden and continues_run(cards[start], cards[start - 1]):
        start -= 1
    return length - start


@inline
def completes_set(run: int) -> bool:
    """Whether a run of this length leaves the table: only King to Ace is so long."""
    return run == SET_LENGTH


@inline
def count_onto(top: int, run: int, target: int) -> int:
    """How many cards of the run that ends in `top` go onto the card `target`; 0 if none do."""
    count = (target & 15) - (top & 15)
    return count if top != 0 and 0 < count <= run else 0


@inline
def can_deal(rows_left: int, gaps: int) -> bool:
    """A deal needs stock, and is refused while there is a gap."""
    return rows_left > 0 and gaps == 0


@inline
def too_few_to_deal(rows_left: int, cards_on_table: int) -> bool:
    """Whether stock is left, but the gaps can never all be filled."""
    return rows_left > 0 and cards_on_table < COLUMNS


@inline
def scramble(value: int) -> int:
    """Spread the bits of a value, for hashing."""
    value *= 0x2545F4914F6CDD1D
    return (value ^ value >> 29) * 0x5851F42D4C957F2D


@inline
def pack_move(source: int, target: int, count: int) -> int:
    """A move as an integer below 4096. The deal, which has no count, is `DEAL_CODE`."""
    return count << 8 | target << 4 | source


@inline
def unpack_move(code: int) -> tuple[int, int, int]:
    """Source, target and count."""
    return code & 15, code >> 4 & 15, code >> 8


# Positions and moves, to and from the arrays and integers that kernels take.


class Layout(NamedTuple):
    """A position as arrays, which a kernel can take as one argument."""

    cards: Cards  # [column, depth], buried first, padded with 0
    lengths: Integers
    hidden: Integers
    stock: Cards  # [row, column], next deal first


def encode_position(position: Position) -> Layout:
    columns = [bytes(column.face_down + column.face_up) for column in position.columns]
    cards = bytearray().join(column.ljust(DECK, b"\0") for column in columns)
    stock = bytearray().join(bytes(row) for row in position.stock)
    return Layout(
        np.frombuffer(cards, np.uint8).reshape(COLUMNS, DECK),
        np.array([len(column) for column in columns], np.int64),
        np.array([len(column.face_down) for column in position.columns], np.int64),
        np.frombuffer(stock, np.uint8).reshape(len(position.stock), COLUMNS),
    )


def encode_move(move: Move) -> int:
    return DEAL_CODE if move.is_deal else pack_move(move.source, move.target, move.count)


@cache
def decode_move(code: int) -> Move:
    return DEAL if code == DEAL_CODE else Move(*unpack_move(int(code)))
