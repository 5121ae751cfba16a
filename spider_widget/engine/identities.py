"""Which card is which, to glide it on the table or to name it in a followed game.

A card's id is its place in the starting position, which says nothing about its face.
"""

from itertools import count, islice
from typing import NamedTuple

from spider_widget.engine.cards import KING
from spider_widget.engine.moves import COLUMNS, Move
from spider_widget.engine.node import Node
from spider_widget.engine.position import Position

Piles = tuple[tuple[int, ...], ...]


class Ids(NamedTuple):
    columns: Piles
    stock: Piles
    done: Piles


class Identities:
    """The ids at each node of one game, worked out once."""

    def __init__(self, root: Node) -> None:
        self._known = {root: first_ids(root.position)}

    def at(self, node: Node) -> Ids:
        pending = []
        while node not in self._known and node.parent and node.move:
            pending.append((node, node.move))
            node = node.parent
        ids = self._known[node]
        for later, move in reversed(pending):
            self._known[later] = ids = ids_after(ids, move, later.position)
        return ids


def first_ids(position: Position) -> Ids:
    numbers = count()

    def piles(sizes: list[int]) -> Piles:
        return tuple(tuple(islice(numbers, size)) for size in sizes)

    return Ids(
        piles([len(column.cards) for column in position.columns]),
        piles([COLUMNS] * len(position.stock)),
        piles([KING] * len(position.done)),
    )


def ids_after(ids: Ids, move: Move, reached: Position) -> Ids:
    columns, stock, done = list(ids.columns), ids.stock, ids.done
    if move.is_deal:
        columns = [(*pile, card) for pile, card in zip(columns, stock[0], strict=True)]
        stock = stock[1:]
    else:
        columns[move.target] += columns[move.source][-move.count :]
        columns[move.source] = columns[move.source][: -move.count]
    for index, column in enumerate(reached.columns):
        while len(columns[index]) > len(column.face_down) + len(column.face_up):
            done += (columns[index][-KING:],)
            columns[index] = columns[index][:-KING]
    return Ids(tuple(columns), stock, done)
