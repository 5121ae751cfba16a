"""Positions and moves, to and from the arrays and integers that kernels take."""

from functools import cache
from typing import NamedTuple

from spider_widget.analysis.compiled import rules
from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.rules import COLUMNS, DEAL_CODE, DECK, Cards, Integers
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import Position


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
    return DEAL_CODE if move.is_deal else rules.pack_move(move.source, move.target, move.count)


@cache
def decode_move(code: int) -> Move:
    return DEAL if code == DEAL_CODE else Move(*rules.unpack_move(int(code)))
