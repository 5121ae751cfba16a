"""The tree of moves, with a cursor. Every change is an `Action`, so a log of them rebuilds it."""

from typing import NamedTuple

from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.marks import Marks, read_marks
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, Fact, Provenance, shows_cards
from spider_widget.engine.unknown_cards import (
    CorrectedNode,
    cards_by_id,
    checked,
    corrected_nodes,
    named,
    read_names,
    rebuild_tree,
    with_hidden_cards,
)

MAX_COMMENT = 10_000
MAX_BOOKMARK = 100
NOTES = ("comment", "bookmark", "marks")  # the kinds of action that annotate a position

_LONGEST_MARKS = 30_000


class Action(NamedTuple):
    """One change. Stored games are logs of these, so a kind's meaning must never change.

    | kind | does |
    |---|---|
    | play | plays the move `text` from `node`; it becomes the main line there |
    | branch | the same, but the main line stays |
    | goto | puts the cursor on `node` |
    | comment, bookmark | sets that of `node` to `text` |
    | marks | sets those of `node` to `text`, as `Marks.to_text` writes them |
    | promote | makes the line to `node` the main line |
    | first | puts `node` before the other moves from its parent |
    | delete | removes `node` and all that follows it |
    | fact | records the `Fact` named by `text`, for the moves not yet played |
    | assist | the same, for `Fact.ASSISTED` |
    | no-undo | says that the game is played with no undo and no help; only ever its first action |
    | give-up, allow-undo | make it an ordinary game again, before or after it is won |
    | name | names unknown cards that are still hidden; `text` is as `write_names` writes it |
    | correct | the same for any cards; the moves that no longer stand become comments |
    """

    kind: str
    node: int = 0
    text: str = ""


def recording(fact: Fact) -> Action:
    return Action("assist") if fact is Fact.ASSISTED else Action("fact", 0, str(fact))


class History:
    def __init__(self, start: Position) -> None:
        self.root = self.cursor = Node(0, start)
        self.nodes = {0: self.root}
        self.next_id = FIRST_MOVE
        self.no_undo = False
        self.provenance = Provenance({} if start.is_known else {Fact.FOLLOWED: FIRST_MOVE})

    @property
    def is_followed(self) -> bool:
        """It stays so once every card has been named."""
        return Fact.FOLLOWED in self.provenance

    @property
    def has_variations(self) -> bool:
        return any(len(node.children) > 1 for node in self.nodes.values())

    def in_order_played(self) -> list[Node]:
        """The node of every move, undone or not."""
        return [self.nodes[id] for id in sorted(self.nodes)[1:]]

    def provenance_of(self, line: list[Node]) -> Provenance:
        """The provenance of a game that has only this line.

        It is incomplete if another line may have shown some of the cards first.
        """
        found, on_line = self.provenance.among(line[1:]), set(line)
        last = max((node.id for node in line if shows_cards(node)), default=0)
        is_unordered = found.since.pop(Fact.UNORDERED, None)
        others = (node for node in self.nodes.values() if node not in on_line)
        if any(shows_cards(node) and (is_unordered or node.id < last) for node in others):
            found.add(Fact.INCOMPLETE, FIRST_MOVE)
        return found

    def renumber(self, played: list[Node]) -> None:
        """For a tree just read from text: its moves were played in this order."""
        for id, node in enumerate(played, FIRST_MOVE):
            node.id = id
        self.nodes = {node.id: node for node in (self.root, *played)}

    def apply(self, action: Action, reached: Position | None = None) -> None:
        """Do it, or raise and change nothing. `reached` saves working out a move's result again."""
        kind, node, text = action.kind, self.nodes.get(action.node), action.text
        if node is None:
            raise InvalidValueError("that move is not in this game")
        if kind in ("play", "branch"):
            self._play(node, node.position.parse_move(text), reached, main=kind == "play")
        elif kind == "goto":
            self._go_to(node)
        elif kind == "comment":
            node.comment = _checked(text, "comment", MAX_COMMENT)
        elif kind == "bookmark":
            node.bookmark = " ".join(_checked(text, "bookmark", MAX_BOOKMARK).split())
        elif kind == "marks":
            marks = read_marks(_checked(text, "set of marks", _LONGEST_MARKS), node.position)
            node.marks = None if marks == Marks() else marks
        elif kind == "promote":
            for ancestor in node.path():
                _put_first(ancestor)
        elif kind == "first":
            _put_first(node)
        elif kind == "delete":
            self._delete(node)
        elif kind == "assist":
            self.provenance.add(Fact.ASSISTED, self.next_id)
        elif kind == "fact" and text in list(Fact):
            self.provenance.add(Fact(text), self.next_id)
        elif kind in ("no-undo", "give-up", "allow-undo"):
            self.no_undo = kind == "no-undo"
        elif kind == "name":
            self._name(text)
        elif kind == "correct":
            self._correct(text)
        else:
            raise InvalidValueError(f"{quote(kind)} is not an action")

    def grow(self, parent: Node, move: Move, reached: Position | None = None) -> Node:
        """The node that the move leads to, added last if it is new. The cursor stays."""
        child = next((child for child in parent.children if child.move == move), None)
        if child is None:
            position = reached or parent.position.after(move)
            child = Node(self.next_id, position, parent, move, parent.depth + 1)
            self.nodes[child.id] = child
            self.next_id += 1
            parent.children.append(child)
            parent.redo = parent.redo or child
        return child

    def _play(self, parent: Node, move: Move, reached: Position | None, main: bool) -> None:
        child = self.grow(parent, move, reached)
        if main:
            _put_first(child)
        self._go_to(child)

    def _go_to(self, node: Node) -> None:
        """Also points each `redo` towards the node, from the fork of the old and new lines on."""
        old, new = self.cursor, node
        while old is not new:
            if new.parent and new.depth >= old.depth:
                new.parent.redo, new = new, new.parent
            elif old.parent:
                old = old.parent
        self.cursor = node

    def _name(self, text: str) -> None:
        old = self.root.position
        names, cards = read_names(text, old), cards_by_id(old)
        if any(cards[id] for id in names):
            raise InvalidValueError("that card has been named already")
        start = checked(named(old, names))
        for node in self.nodes.values():
            node.position = with_hidden_cards(node.position, start)

    def _correct(self, text: str) -> None:
        old = self.root.position
        start = checked(named(old, read_names(text, old)))
        found = corrected_nodes(self.root, start)
        for corrected in found:
            if corrected.replacement is not corrected.node:
                _pass_notes_on(corrected)
                del self.nodes[corrected.node.id]
        rebuild_tree(self.root, start, found)
        for node in self.nodes.values():
            node.marks = node.marks and _still_placed(node.marks, node.position)
        cursor = next(
            (corrected.replacement for corrected in found if corrected.node is self.cursor),
            self.root,
        )
        self.cursor = self.root
        self._go_to(cursor)

    def _delete(self, node: Node) -> None:
        parent = node.parent
        if parent is None:
            raise InvalidValueError("the start of a game cannot be deleted")
        for gone in node.walk():
            del self.nodes[gone.id]
            if shows_cards(gone):
                self.provenance.add(Fact.INCOMPLETE, gone.id)
        if self.cursor.id not in self.nodes:
            self.cursor = parent
        parent.children.remove(node)
        if parent.redo is node:
            parent.redo = parent.children[0] if parent.children else None


def _pass_notes_on(corrected: CorrectedNode) -> None:
    node, replacement = corrected.node, corrected.replacement
    fallen = (
        f"{node.depth}. {node.move} no longer stands, as a card was corrected." * corrected.falls
    )
    replacement.comment = "\n".join(filter(None, [replacement.comment, fallen, node.comment]))[
        :MAX_COMMENT
    ]
    replacement.bookmark = replacement.bookmark or node.bookmark


def _still_placed(marks: Marks, position: Position) -> Marks | None:
    """If a marked card has gone, only the caption is kept."""
    try:
        return read_marks(marks.to_text(), position)
    except InvalidValueError:
        return Marks(caption=marks.caption) if marks.caption else None


def _put_first(node: Node) -> None:
    if node.parent:
        node.parent.children.remove(node)
        node.parent.children.insert(0, node)


def _checked(text: object, what: str, limit: int) -> str:
    if not isinstance(text, str):
        raise InvalidValueError(f"a {what} is text, not {quote(text)}")
    if len(text) > limit:
        raise InvalidValueError(f"a {what} has at most {limit:,} characters, not {len(text):,}")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise InvalidValueError(f"the {what} holds half of a character, which cannot be saved")
    return "\n".join(text.strip().splitlines())
