"""What becomes of a game's moves when a card of its start proves to be another.

A move stands if it is still legal, and takes the same cards to the same card as before.
"""

from typing import NamedTuple

from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.identities import Identities, Ids, first_ids, ids_after
from spider_widget.engine.moves import Move
from spider_widget.engine.naming import turns_unknown
from spider_widget.engine.node import Node
from spider_widget.engine.position import Position


class Fate(NamedTuple):
    """`heir` is the node that takes this one's place. If that is itself, it stands."""

    node: Node
    heir: Node
    parent: Node
    position: Position
    is_redo: bool

    @property
    def falls(self) -> bool:
        return self.heir is self.parent


def fates(root: Node, start: Position) -> list[Fate]:
    """Of all the moves, each before those that follow it. Nothing is changed."""
    old_ids, found = Identities(root), list[Fate]()
    standing: dict[tuple[Node, Move], Node] = {}
    waiting = [(child, root, start, first_ids(start), True) for child in reversed(root.children)]
    while waiting:
        node, parent, position, ids, is_redo = waiting.pop()
        assert node.parent and node.move
        move, heir = node.move, parent
        is_redo &= node.parent.redo is node
        is_same = _concerned(ids, move) == _concerned(old_ids.at(node.parent), move)
        if reached := is_same and _after(position, move):
            # A move that stands may have become the twin of one in another line.
            heir = standing.setdefault((parent, move), node)
            position, ids = reached, ids_after(ids, move, reached)
        found.append(Fate(node, heir, parent, position, is_redo))
        may_redo = is_redo or heir is not parent
        waiting += [(child, heir, position, ids, may_redo) for child in reversed(node.children)]
    return found


def regrow(root: Node, start: Position, found: list[Fate]) -> None:
    root.position, root.children, root.redo = start, [], None
    for node, heir, parent, position, is_redo in found:
        if heir is node:
            node.parent, node.position, node.depth = parent, position, parent.depth + 1
            node.children, node.redo = [], None
            parent.children.append(node)
            parent.redo = node if is_redo else parent.redo or node


def _concerned(ids: Ids, move: Move) -> object:
    if move.is_deal:
        return ids.stock[:1]
    return ids.columns[move.source][-move.count :], ids.columns[move.target][-1:]


def _after(position: Position, move: Move) -> Position | None:
    try:
        reached = position.after(move)
    except IllegalMoveError:
        return None
    return None if turns_unknown(position, move, reached) else reached
