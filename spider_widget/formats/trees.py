"""The tree of moves as text: a main line, (variations), {comments} and @tags."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from spider_widget.engine.cards import Card, SuitNames
from spider_widget.engine.errors import InvalidValueError, NotationError, errors_at, quote
from spider_widget.engine.history import NOTES, Action, History
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.unknown_cards import (
    cards_shown,
    check_turns_no_unknown,
    names_shown,
    write_names,
)
from spider_widget.formats.blogs import steps_of, with_turned_cards
from spider_widget.formats.move_text import Item, find_turned_card, split_moves, without_remark
from spider_widget.formats.shows import check_all_shown
from spider_widget.formats.text import Line, check_readable

WIDTH = 80

# Whatever would end a comment, or be changed when the text is cleaned.
_UNSAFE = re.compile(r"[\\{}\x00-\x1f\x7f-\x9f\ufeff]|[^\S ]")
_TURN = re.compile("@[0-9]{1,9}")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[\\{}nt])")
_ESCAPES = {"\\": r"\\", "{": r"\{", "}": r"\}", "\n": r"\n", "\t": r"\t"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


def write_tree(history: History, with_order: bool) -> list[str]:
    """Lines of text. A tree that could not be read back is refused.

    `with_order` numbers each move that was not played straight after the one written before it.
    """
    lines, words, width, nesting = [], list[str](), 0, 0
    for count, word in enumerate(_words(history, with_order), 1):
        nesting += (word == "(") - (word == ")")
        check_limits(count, nesting)
        if words and (word == ")" or words[-1] == "("):
            words[-1] += word
        elif words and width + len(word) + (10 if word == "(" else 0) > WIDTH:
            lines.append(" ".join(words))
            words, width = [word], 0
        else:
            words.append(word)
        width += len(word) + 1
    return [*lines, " ".join(words)] if words else lines


def read_tree(lines: Sequence[Line], history: History, suit_names: SuitNames) -> None:
    """Grow a new history. Without `@here`, the cursor ends after the main line's last move."""
    reader = _Reader(history, suit_names)
    for item in with_turned_cards(checked_items(lines)):
        try:
            reader.take(item)
        except InvalidValueError:
            with errors_at(f"line {item.line}"):  # entering it for every move would slow loading
                raise
    reader.finish()


def _words(history: History, with_order: bool) -> Iterator[str]:
    cursor = history.cursor
    # Redo always leads towards the cursor, so that needs no tag.
    on_the_way = {node.id for node in cursor.path()}
    at_end = not cursor.children and all(_is_main(node) for node in cursor.path())
    turns = {node: turn for turn, node in enumerate(history.in_order_played(), 1)}
    last_turn = 0
    waiting: list[Node | str] = [history.root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
            continue
        if node.move:
            yield f"{node.depth}. {node.move}"
            if with_order and turns[node] != last_turn + 1:
                yield f"@{turns[node]}"
            last_turn = turns[node]
        if node is cursor and not at_end:
            yield "@here"
        main = _is_main(node)
        if node.parent and node.parent.redo is node and not main and node.id not in on_the_way:
            yield "@redo"
        if node.bookmark:
            yield "@bookmark" + _braced(node.bookmark)
        if node.marks:
            yield "@marks" + _braced(node.marks.to_text())
        if node.comment:
            yield _braced(node.comment)
        waiting += node.children[:1]
        if node.parent and main:
            for other in reversed(node.parent.children[1:]):
                waiting += [")", other, "("]


def _is_main(node: Node) -> bool:
    return node.parent is None or node.parent.children[0] is node


def _braced(text: str) -> str:
    return "{" + _UNSAFE.sub(lambda m: _ESCAPES.get(m[0]) or f"\\u{ord(m[0]):04x}", text) + "}"


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: _UNESCAPES.get(m[0]) or chr(int(m[0][2:], 16)), text)


class _Reader:
    def __init__(self, history: History, suit_names: SuitNames) -> None:
        self._history, self._suit_names = history, suit_names
        self._node = history.root
        self._here: Node | None = None
        self._redos: list[Node] = []
        self._outer: list[Node] = []
        self._awaits_move = False
        self._preface: list[Item] = []
        self._named: deque[Card] = deque()  # the cards that the next moves are said to show
        self._seen: list[Card] = []
        self._turns = {history.root: 0}  # when each move was played
        self._last_turn = 0

    def take(self, item: Item) -> None:
        node = self._node
        if item.kind in ("move", "grouped move"):
            for move, reached in steps_of(node.position, item, node.depth + 1):
                self._play(move, reached)
        elif item.kind == "shows":
            cards = map(Card.parse, item.text.split())
            self._named, self._seen = deque(map(self._suit_names.of, cards)), []
        elif item.kind == "shown":
            check_all_shown(self._named, self._seen)
        elif item.kind == "comment" and self._awaits_move:
            self._preface.append(item)
        elif item.kind in ("(", ")", "@here", "@redo", *NOTES) and self._awaits_move:
            raise NotationError("a variation begins with a move")
        elif item.kind == "(":
            if node.parent is None:
                raise NotationError("a variation follows the move that it replaces")
            self._outer.append(node)
            self._node, self._awaits_move = node.parent, True
        elif item.kind == ")":
            self._node = self._outer.pop()
        elif item.kind == "@here":
            if self._here:
                raise NotationError("@here is given twice")
            self._here = node
        elif item.kind == "@redo":
            self._redos.append(node)
        elif _TURN.fullmatch(item.kind) and node.parent and not self._awaits_move:
            self._number(node, int(item.kind[1:]))
        elif item.kind in NOTES:
            check_readable(item.text)
            earlier = node.comment + "\n" if item.kind == "comment" else ""
            text = (earlier + _unescaped(item.text)).lstrip()
            self._history.apply(Action(item.kind, node.id, text))
        else:
            raise NotationError(
                f"{quote(item.kind)} means nothing here; the marks are @here, @redo, "
                "@bookmark{name} and @marks{…}, and a comment begins with {"
            )

    def finish(self) -> None:
        self._history.renumber(sorted(self._turns, key=self._turns.__getitem__)[1:])
        for node in self._redos:
            if node.parent:
                node.parent.redo = node
        self._history.apply(Action("goto", (self._here or self._node).id))

    def _play(self, move: Move, reached: Position) -> None:
        parent, root = self._node, self._history.root
        if self._named:
            if names := names_shown(root.position, parent.position, move, self._named):
                self._history.apply(Action("name", 0, write_names(names)))
            self._seen += [each.card for each in cards_shown(root.position, parent.position, move)]
        if self._seen:  # `reached` was worked out before the cards were named
            reached = parent.position.after(move)
        check_turns_no_unknown(parent.position, move, reached)
        self._node = self._history.grow(parent, move, reached)
        if self._node not in self._turns:
            self._number(self._node, self._last_turn + 1)
        self._awaits_move = False
        preface, self._preface = self._preface, []
        for item in preface:
            self.take(item)

    def _number(self, node: Node, turn: int) -> None:
        """However the text has been edited, a move comes after the one that it follows."""
        assert node.parent
        if not node.children:
            self._turns[node] = self._last_turn = max(turn, self._turns[node.parent])


# The text of a tree of moves, cut into moves, comments, tags and brackets.

MAX_ITEMS = 200_000
MAX_NESTING = 10_000

_BRACES = r"\{(?P<text>(?:[^\\}]++|\\.)*+)(?P<closed>\})?"
_ITEM = re.compile(
    rf"(?P<end>\n)|(?P<remark>#.*)|(?:@(?P<note>bookmark|marks) *(?=\{{))?(?s:{_BRACES})"
    r"|(?P<sign>[()}]|@\w*)"
    # A bracket after a bare number belongs to that move number.
    r"|(?P<moves>(?:(?<!\w)[0-9]{1,7}\)|[^\n#{}()@0-9]++|[0-9]++)++)",
    re.IGNORECASE,
)
_PROSE = re.compile(rf"#.*|(?s:{_BRACES})")
# Blogs put moves in angle brackets, and the card that turned after them. `a>b` is a move.
_ANGLE = re.compile(r"(<|(?<![-=])>(?<!\b[a-j]>)(?<!\b[a-j] >))", re.IGNORECASE)
_GROUP_AND_CARDS = re.compile(
    r"(<[^<>]*>)((?:[\s,;:\[\]→=>-]*+(?:10|\w)[shdc]\b)++)", re.IGNORECASE
)


def check_limits(items: int, nesting: int) -> None:
    if items > MAX_ITEMS:
        raise NotationError(
            f"the text of a game has at most {MAX_ITEMS:,} moves, comments, marks and brackets"
        )
    if nesting > MAX_NESTING:
        raise NotationError(f"the text of a game nests variations at most {MAX_NESTING:,} deep")


def checked_items(lines: Sequence[Line]) -> list[Item]:
    """Read every item first, so that an oversized text is refused before any move is played."""
    items, opened = [], []
    for item in islice(_items(lines), MAX_ITEMS + 1):
        items.append(item)
        if item.kind == "(":
            opened.append(item.line)
            check_limits(0, len(opened))
        elif item.kind == ")":
            if not opened:
                raise NotationError(f"line {item.line}: this ) closes no variation")
            opened.pop()
    check_limits(len(items), 0)
    if opened:
        raise NotationError(f"line {opened[-1]}: the variation begun with ( is never closed")
    return items


def _items(lines: Sequence[Line]) -> Iterator[Item]:
    pieces, number = [], 1
    for line in lines:
        pieces += ["\n" * (line.number - number), line.text]
        number = line.number
    number, text = 1, "".join(pieces)
    bare = _PROSE.sub(lambda prose: "." + "\n" * prose[0].count("\n"), text)
    bare = _GROUP_AND_CARDS.sub(lambda m: f"{m[1]}." + "\n" * m[2].count("\n"), bare)
    if turned := find_turned_card(bare):
        with errors_at(f"line {bare.count(chr(10), 0, turned[0]) + 1}"):
            raise turned[1]
    for match in _ITEM.finditer(text):
        if match["moves"]:
            for piece in _ANGLE.split(match[0]):
                if piece in ("<", ">"):
                    yield Item(number, piece)
                else:
                    yield from (Item(number, "move", word) for word in split_moves(piece))
        elif match["end"]:
            number += 1
        elif match["sign"]:
            yield Item(number, match[0].lower())
        elif match["remark"]:
            with errors_at(f"line {number}"):
                without_remark(match[0])
        else:
            if not match["closed"]:
                raise NotationError(f"line {number}: the comment begun with {{ is never closed")
            yield Item(number, (match["note"] or "comment").lower(), match["text"])
            number += match["text"].count("\n")
