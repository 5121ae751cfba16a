"""The text of a tree of moves, cut into moves, comments, marks and brackets."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spider_widget.engine.errors import NotationError, naming
from spider_widget.formats.moves import find_turned_card, split_moves, without_remark
from spider_widget.formats.text import Line

MAX_ITEMS = 200_000
MAX_NESTING = 10_000

_BRACES = r"\{(?P<text>(?:[^\\}]++|\\.)*+)(?P<closed>\})?"
_ITEM = re.compile(
    rf"(?P<end>\n)|(?P<remark>#.*)|(?:@(?P<mark>bookmark|marks) *(?=\{{))?(?s:{_BRACES})"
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


class Item(NamedTuple):
    line: int
    kind: str
    text: str = ""


def check_limits(items: int, nesting: int) -> None:
    if items > MAX_ITEMS:
        raise NotationError(
            f"the text of a game has at most {MAX_ITEMS:,} moves, comments, marks and brackets"
        )
    if nesting > MAX_NESTING:
        raise NotationError(f"the text of a game nests variations at most {MAX_NESTING:,} deep")


def checked_items(lines: Sequence[Line]) -> list[Item]:
    """All of them, so that too much is refused before any move is played."""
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
        with naming(f"line {bare.count(chr(10), 0, turned[0]) + 1}"):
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
            with naming(f"line {number}"):
                without_remark(match[0])
        else:
            if not match["closed"]:
                raise NotationError(f"line {number}: the comment begun with {{ is never closed")
            yield Item(number, (match["mark"] or "comment").lower(), match["text"])
            number += match["text"].count("\n")
