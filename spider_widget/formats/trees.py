"""The tree of moves as text: a main line, (variations), {comments} and @marks."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spider_widget.engine.errors import InvalidValueError, NotationError, naming, quote
from spider_widget.engine.history import NOTES, Action, History, Node, check_turns_no_unknown
from spider_widget.formats.moves import find_turned_card, read_and_play, split_moves, without_remark
from spider_widget.formats.text import Line

MAX_ITEMS = 200_000
MAX_NESTING = 10_000
WIDTH = 80

_BRACES = r"\{(?P<text>(?:[^\\}]++|\\.)*+)(?P<closed>\})?"
_ITEM = re.compile(
    rf"(?P<end>\n)|(?P<remark>#.*)|(?:@(?P<mark>bookmark|marks) *(?=\{{))?(?s:{_BRACES})"
    r"|(?P<sign>[()}]|@\w*)"
    # A bracket after a bare number belongs to that move number.
    r"|(?P<moves>(?:(?<!\w)[0-9]{1,7}\)|[^\n#{}()@0-9]++|[0-9]++)++)",
    re.IGNORECASE,
)
_PROSE = re.compile(rf"#.*|(?s:{_BRACES})")
# Whatever would end a comment, or be changed when the text is cleaned.
_UNSAFE = re.compile(r"[\\{}\x00-\x1f\x7f-\x9f\ufeff]|[^\S ]")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[\\{}nt])")
_ESCAPES = {"\\": r"\\", "{": r"\{", "}": r"\}", "\n": r"\n", "\t": r"\t"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


class _Item(NamedTuple):
    line: int
    kind: str
    text: str = ""


def write_tree(history: History) -> list[str]:
    """Lines of text. A tree that could not be read back is refused."""
    lines, words, width, nesting = [], list[str](), 0, 0
    for count, word in enumerate(_words(history), 1):
        nesting += (word == "(") - (word == ")")
        _check_limits(count, nesting)
        if words and (word == ")" or words[-1] == "("):
            words[-1] += word
        elif words and width + len(word) + (10 if word == "(" else 0) > WIDTH:
            lines.append(" ".join(words))
            words, width = [word], 0
        else:
            words.append(word)
        width += len(word) + 1
    return [*lines, " ".join(words)] if words else lines


def read_tree(lines: Sequence[Line], history: History) -> None:
    """Grow a new history. Without `@here`, the cursor ends after the main line's last move."""
    reader = _Reader(history)
    for item in _checked_items(lines):
        try:
            reader.take(item)
        except InvalidValueError:
            with naming(f"line {item.line}"):  # only now: for each move it would slow loading
                raise
    reader.finish()


def _words(history: History) -> Iterator[str]:
    cursor = history.cursor
    # Redo always leads towards the cursor, so that needs no mark.
    on_the_way = {node.id for node in cursor.path()}
    at_end = not cursor.children and all(_is_main(node) for node in cursor.path())
    waiting: list[Node | str] = [history.root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
            continue
        if node.move:
            yield f"{node.depth}. {node.move}"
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


def _check_limits(items: int, nesting: int) -> None:
    if items > MAX_ITEMS:
        raise NotationError(
            f"the text of a game has at most {MAX_ITEMS:,} moves, comments, marks and brackets"
        )
    if nesting > MAX_NESTING:
        raise NotationError(f"the text of a game nests variations at most {MAX_NESTING:,} deep")


def _checked_items(lines: Sequence[Line]) -> list[_Item]:
    """All of them, so that too much is refused before any move is played."""
    items, opened = [], []
    for item in islice(_items(lines), MAX_ITEMS + 1):
        items.append(item)
        if item.kind == "(":
            opened.append(item.line)
            _check_limits(0, len(opened))
        elif item.kind == ")":
            if not opened:
                raise NotationError(f"line {item.line}: this ) closes no variation")
            opened.pop()
    _check_limits(len(items), 0)
    if opened:
        raise NotationError(f"line {opened[-1]}: the variation begun with ( is never closed")
    return items


def _items(lines: Sequence[Line]) -> Iterator[_Item]:
    pieces, number = [], 1
    for line in lines:
        pieces += ["\n" * (line.number - number), line.text]
        number = line.number
    number, text = 1, "".join(pieces)
    bare = _PROSE.sub(lambda prose: "." + "\n" * prose[0].count("\n"), text)
    if turned := find_turned_card(bare):
        with naming(f"line {bare.count(chr(10), 0, turned[0]) + 1}"):
            raise turned[1]
    for match in _ITEM.finditer(text):
        if match["moves"]:
            for word in split_moves(match[0]):
                yield _Item(number, "move", word)
        elif match["end"]:
            number += 1
        elif match["sign"]:
            yield _Item(number, match[0].lower())
        elif match["remark"]:
            with naming(f"line {number}"):
                without_remark(match[0])
        else:
            if not match["closed"]:
                raise NotationError(f"line {number}: the comment begun with {{ is never closed")
            yield _Item(number, (match["mark"] or "comment").lower(), match["text"])
            number += match["text"].count("\n")


class _Reader:
    def __init__(self, history: History) -> None:
        self._history = history
        self._node = history.root
        self._here: Node | None = None
        self._redos: list[Node] = []
        self._outer: list[Node] = []
        self._awaits_move = False
        self._preface: list[_Item] = []

    def take(self, item: _Item) -> None:
        node = self._node
        if item.kind == "move":
            self._play(item.text)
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
        elif item.kind in NOTES:
            earlier = node.comment + "\n" if item.kind == "comment" else ""
            text = (earlier + _unescaped(item.text)).lstrip()
            self._history.apply(Action(item.kind, node.id, text))
        else:
            raise NotationError(
                f"{quote(item.kind)} means nothing here; the marks are @here, @redo, "
                "@bookmark{name} and @marks{…}, and a comment begins with {"
            )

    def finish(self) -> None:
        for node in self._redos:
            if node.parent:
                node.parent.redo = node
        self._history.apply(Action("goto", (self._here or self._node).id))

    def _play(self, word: str) -> None:
        parent = self._node
        move, reached = read_and_play(parent.position, word, parent.depth + 1)
        check_turns_no_unknown(parent.position, move, reached)
        self._node = self._history.grow(parent, move, reached)
        self._awaits_move = False
        preface, self._preface = self._preface, []
        for item in preface:
            self.take(item)
