"""Positions in which a player may well ask whether the game can still be won."""

import random
from collections.abc import Collection, Iterator

from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import DEAL
from spider_widget.engine.position import Position

_MOVES_BETWEEN_DEALS = 6


def careless_positions(
    number: int, suits: int = 4, deals: Collection[int] = (3, 2, 1)
) -> Iterator[Position]:
    """From a PySolFC game of random moves: the new rows that leave so many deals."""
    chance, position = random.Random(number), Deal.from_pysol(number, suits).position()
    while len(position.stock) > min(deals):
        played = 0
        while played < _MOVES_BETWEEN_DEALS or position.gaps:
            if not (moves := [move for move in position.legal_moves() if not move.is_deal]):
                break
            position, played = position.after(chance.choice(moves)), played + 1
        position = position.after(DEAL)
        if len(position.stock) in deals:
            yield position
