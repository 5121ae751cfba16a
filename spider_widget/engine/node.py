"""A position in a game's tree of moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A position in the tree. Ids count up in the order in which moves were first played."""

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
