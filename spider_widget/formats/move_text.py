"""Moves and move lists as people type them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spider_widget.engine.cards import KING
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, DEAL, Move, Moves
from spider_widget.engine.position import Position
from spider_widget.formats.deal_codes import MAX_CODE_TEXT, read_deal
from spider_widget.formats.text import clean_lines, plain

# Moves as Montgomerie-B's spider-solver writes them: `move 6 8 1` is `fh1`.

NUMBERED_MOVE = r"move(?:[ ,;]{1,9}[0-9]{1,2}){3}(?![0-9])"


def in_letters(move: str) -> str:
    """Any other text is returned as it is."""
    if not (move.startswith("move") and re.fullmatch(NUMBERED_MOVE, move)):
        return move
    source, target, count = map(int, re.findall("[0-9]+", move))
    if not (1 <= source <= COLUMNS and 1 <= target <= COLUMNS):
        raise NotationError(f"columns are numbered from 1 to {COLUMNS}")
    return f"{COLUMN_NAMES[source - 1]}{COLUMN_NAMES[target - 1]}{count}"


# The project's own notation.

_ARROW = r" {0,3}(?:-?>|→|-| to ) {0,3}"
_MOVE = re.compile(rf"([a-j])(?:{_ARROW})?([a-j])([0-9]{{1,2}})?[.!?]*")
_DEAL = re.compile(r"deal[.!?]*")
# A number is a move number if a full stop or the like follows it, or if it begins the line.
_NUMBER = r"[0-9]{1,7}[.):]{1,3} *+|^[0-9]{1,7}[ ,;|]++"
_LETTER = r"[^\s,;|<>\[\]\"'`‘’“”*•→-]"
_WORD = re.compile(
    rf"(?:{_NUMBER})?({NUMBERED_MOVE}|(?:[a-j]{_ARROW}(?=[a-j](?![a-z])))?{_LETTER}++)",
    re.IGNORECASE,
)
CARD = re.compile(r"(?:10|[02-9atjqk])[shdc♠♥♦♣]")
_NUMBERED_REMARK = re.compile(
    r"# ?[0-9]{1,7}[.):]? +(?:[a-j]{2}[0-9]{0,2}|deal) *(?:#|$)", re.IGNORECASE
)
# Six moves, such as `ad`, are also cards. Blogs name the card that turns after the moves.
_TURNED_CARD = re.compile(
    r"(?:(?<![-=])>(?<!\b[a-j]>)(?<!\b[a-j] >)[\s,;:(\[]{0,9}(?=(?i:[aj][cdh]))"
    r"|\b(?:[a-j]{2}[0-9]{0,2}|deal)[ ,;:=>→(\[\]-]{1,9}(?=[AJ][cdhCDH]))(..)\b"
)
_DEAL_CODE = re.compile(r"\b(?:pysol[-#: ]*[0-9]+(?:-[124])?|\w{5}-[124])\b", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[.!?…]+")


def read_move(text: str, position: Position | None) -> Move:
    """Without a count, the ranks fix it, and into a gap the whole run goes."""
    if not isinstance(text, str):
        raise InvalidValueError(f"{quote(text)} is not a move")
    spelling = in_letters(plain(text).strip().lower())
    parts = _MOVE.fullmatch(spelling)
    if not parts:
        if _DEAL.fullmatch(spelling):
            return DEAL
        raise NotationError(_why_unreadable(spelling, text))
    source, target = COLUMN_NAMES.index(parts[1]), COLUMN_NAMES.index(parts[2])
    if parts[3]:
        if not 1 <= int(parts[3]) <= KING:
            raise NotationError(f"a move takes 1 to {KING} cards, not {parts[3]}")
        return Move(source, target, int(parts[3]))
    if position is None:
        raise NotationError(f"{quote(text)} needs a count, as in {parts[1]}{parts[2]}1")
    return Move(source, target, _implied_count(position, source, target))


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def split_moves(line: str) -> Iterator[str]:
    """The words of one line of a move list, without its separators and move numbers."""
    for match in _WORD.finditer(plain(line)):
        if not _PUNCTUATION.fullmatch(match[1]):
            yield match[1]


def is_move(word: str) -> bool:
    spelling = word.lower()
    return any(re.fullmatch(form, spelling) for form in (_MOVE, _DEAL, NUMBERED_MOVE))


def without_remark(line: str) -> str:
    """The line up to any #."""
    if numbered := _NUMBERED_REMARK.search(line):
        raise NotationError(
            f"{quote(numbered[0])} may be a move or a remark; number a move as in 1. ab"
        )
    return line.partition("#")[0].rstrip()


def find_turned_card(moves: str) -> tuple[int, NotationError] | None:
    """Where a word may name the card that a move turned, and why that is not read."""
    if not (found := _TURNED_CARD.search(moves)):
        return None
    word = found[1]
    return found.start(1), NotationError(
        f"{quote(word)} may be a move or the card that turned up; "
        f"write {'-'.join(word.lower())} for the move, or put # before the card"
    )


def read_and_play(position: Position, item: Move | str, number: int) -> tuple[Move, Position]:
    """The move and the position after it. An error names the move by its number."""
    try:
        move = item if isinstance(item, Move) else read_move(item, position)
        return move, position.after(move)
    except InvalidValueError as error:
        error.args = (f"move {number} ({quote(str(item), 22).strip(chr(39))}): {error}",)
        raise


def follow(position: Position, moves: Moves) -> Iterator[tuple[Move, Position]]:
    """Each move of a list, with the position after it."""
    for number, item in enumerate(listed_moves(position, moves), 1):
        move, position = read_and_play(position, item, number)
        yield move, position


def listed_moves(position: Position, moves: Moves) -> Iterator[Move | str]:
    many = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
    for item in moves if many else [moves]:  # type: ignore[union-attr]
        if isinstance(item, Move):
            yield item
        elif isinstance(item, str | bytes):
            yield from _words(position, item)
        else:
            raise InvalidValueError(f"{quote(item)} is not a move")


def _words(position: Position, text: str | bytes) -> Iterator[str]:
    lines = [without_remark(line.text) for line in clean_lines(text, "a move list")]
    lines = [line for line in lines if line]
    if len(lines) > 1 and _is_title(position, lines[0]):
        del lines[0]
    if turned := find_turned_card("\n".join(lines)):
        raise turned[1]
    for line in lines:
        yield from split_moves(line)


def _is_title(position: Position, line: str) -> bool:
    if code := _DEAL_CODE.search(plain(line[:MAX_CODE_TEXT])):
        if (
            read_deal(code[0], default_suits=position.suits).position().masked()
            != position.masked()
        ):
            raise NotationError(f"these moves are from the start of {code[0]}, and this is not it")
        line = re.sub(rf"(?i)(?:deal\W*)?{re.escape(code[0])}", "title", plain(line))
    if not may_hold_moves(line):
        return True
    words = list(split_moves(line[:200]))
    if any(word.isalpha() and len(word) > 3 and not is_move(word) for word in words[1:]):
        raise NotationError(
            f"{quote(line)} may be a title or may hold a move; put # before a title or a remark"
        )
    return False


def _why_unreadable(spelling: str, text: str) -> str:
    if CARD.fullmatch(spelling.lstrip("-")):
        return f"{quote(text)} is a card; a move names two columns from a to j, as in ab"
    if spelling == "move":
        return "with numbered columns a move is from, to and a count, as in move 6 8 1"
    if spelling.isdigit():
        return (
            f"{quote(text)} stands alone; join a count to its move, as in ab3, "
            "put a full stop after a move number, and name columns by the letters a to j"
        )
    return (
        f"{quote(text)} is not a move; write two columns from a to j and a count, "
        "as in ab3, or deal"
    )


def _implied_count(position: Position, source: int, target: int) -> int:
    """The legal count if there is one, else the count whose refusal explains the most."""
    origin, destination = position.columns[source], position.columns[target]
    if destination.is_gap or not origin.run:
        return max(origin.run, 1)
    count = destination.face_up[-1].rank - origin.face_up[-1].rank
    if 1 <= count <= len(origin.face_up) and destination.takes(origin.face_up[-count]):
        return count
    return origin.run


class Item(NamedTuple):
    line: int
    kind: str
    text: str = ""


# Telling a title, which is passed over, from moves with a slip or a remark, which must not be.

_LONGEST = 200
_TITLE_WORD = re.compile(r"[^\W_]+|[♠♥♦♣]")
_MOVE_IN_PROSE = re.compile(r"[a-j]{2}[0-9]{0,2}|deal")
# English words that are also moves.
_ENGLISH = {"ad", "ah", "be", "deal", "eh", "ha", "he", "hi", "id", "if"}
_SLIP = re.compile(r"(?:[a-j][a-z]|[a-z][a-j]|[a-j]{2}[a-z])[0-9]{1,2}[a-z]?")
_SLIP_IN_DEAL = re.compile(r"[a-l]{3,5}|[a-z]eal|d[a-z]al|de[a-z]l|dea[a-z]|de[a-z]al|dea[a-z]l")
_COLUMN = r"(?:[a-j]|10|[0-9])"
_TWO_COLUMNS = re.compile(
    rf"(?<![\w./'’-])(?:{_COLUMN} ?(?:-?>|→|[-=,]| to ) ?{_COLUMN}|(?!a |i )[a-j] [a-j]"
    r"|(?:10|[0-9]) (?:10|[0-9]))[0-9]?(?![\w/-])"
)
_CARD = re.compile(r"(?<![\w-])(?!as|ad|ah)(?:10|[02-9atjqk])[shdc♠♥♦♣](?!\w)")


def holds_moves(line: str) -> bool:
    """For a line above a game's start, where "Be careful" can only be a title."""
    text = plain(line[:_LONGEST]).lower()
    words = [word for word in _TITLE_WORD.findall(text) if not word.isdigit()]
    moves = [word for word in words if _MOVE_IN_PROSE.fullmatch(word)]
    if re.search(NUMBERED_MOVE, text):
        return True
    return len(moves) > max(len(words) - 1, 1) or not _ENGLISH.issuperset(moves)


def may_hold_moves(line: str) -> bool:
    """For the first line of a move list, where "be careful" may be the move `be` and a remark."""
    text = plain(line[:_LONGEST]).lower()
    words = [word for word in _TITLE_WORD.findall(text) if not word.isdigit()]
    if not words or holds_moves(line) or _TWO_COLUMNS.search(text) or _CARD.search(text):
        return True
    if len(words) == 1 and (len(words[0]) < 4 or _SLIP_IN_DEAL.fullmatch(words[0])):
        return True
    return bool(_ENGLISH & {words[0], words[-1]}) or any(map(_SLIP.fullmatch, words))
