"""Positions in which a player may well ask whether the game can still be won."""

import random
from collections.abc import Iterator

from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import DEAL
from spider_widget.engine.position import Position

_MOVES_BETWEEN_DEALS = 6
_MOST_DEALS_LEFT = 3


def careless_positions(number: int) -> Iterator[Position]:
    """A four-suit PySolFC game of random moves, with three deals left, then two and then one."""
    chance, position = random.Random(number), Deal.from_pysol(number, 4).position()
    while len(position.stock) > 1:
        played = 0
        while played < _MOVES_BETWEEN_DEALS or position.gaps:
            if not (moves := [move for move in position.legal_moves() if not move.is_deal]):
                break
            position, played = position.after(chance.choice(moves)), played + 1
        position = position.after(DEAL)
        if len(position.stock) <= _MOST_DEALS_LEFT:
            yield position
