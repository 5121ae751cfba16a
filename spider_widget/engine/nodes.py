"""The nodes of a game's tree of moves, and which card is which at each of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple, Protocol, Self, TypeVar

from spider_widget.engine import Public
from spider_widget.engine.cards import KING
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import COLUMNS, Move
from spider_widget.engine.position import Position


@dataclass(eq=False, slots=True, repr=False)
class Node(Public):
    """A place in a game's tree of moves, as `Game.node` gives it.

    Attributes:
        position: The `Position` there.
        move: The move that led there, or None at the start.
        parent: The node before it, or None at the start.
        children: The nodes that follow it, the main line first.
        comment: What `Game.comment` wrote there.
        bookmark: The name that `Game.bookmark` gave it.
        marks: The rings, arrows and caption that `SpiderWidget.mark` drew there, or None.
    """

    _internal = "depth has_notes id path redo walk"

    id: int
    position: Position
    parent: "Node | None" = None
    move: Move | None = None
    depth: int = 0
    children: list["Node"] = field(default_factory=list)  # the main line first
    redo: "Node | None" = None  # the child played last
    comment: str = ""
    bookmark: str = ""
    marks: Marks | None = None

    @property
    def has_notes(self) -> bool:
        return bool(self.comment or self.bookmark or self.marks)

    def path(self) -> list["Node"]:
        """From the start to here, both included."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def walk(self) -> Iterator["Node"]:
        """This node and all that follow, each before its children, main lines first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def __repr__(self) -> str:
        return f"<Node {self.id}: {f'{self.depth}. {self.move}' if self.move else 'start'}>"


class _Branching(Protocol):
    @property
    def parent(self) -> Self | None: ...
    @property
    def children(self) -> Sequence[Self]: ...


Tree = TypeVar("Tree", bound=_Branching)


def in_reading_order(root: Tree) -> Iterator[tuple[Tree, int, bool]]:
    """Each node, how deeply its variation is nested, and whether it opens that."""
    waiting = [(root, 0, False)]
    while waiting:
        node, level, opens = waiting.pop()
        yield node, level, opens
        others = node.parent.children[:0:-1] if node.parent and not opens else []
        waiting += [(child, level, False) for child in node.children[:1]]
        waiting += [(other, level + 1, True) for other in others]


# Which card is which, to glide it on the table or to name it in a followed game.
#
# A card's id is its place in the starting position, which says nothing about its face.

IdPiles = tuple[tuple[int, ...], ...]


class Ids(NamedTuple):
    columns: IdPiles
    stock: IdPiles
    done: IdPiles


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

    def piles(sizes: list[int]) -> IdPiles:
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
