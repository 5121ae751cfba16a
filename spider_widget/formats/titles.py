"""Telling a title, which is passed over, from moves with a slip or a remark, which must not be."""

import re

from spider_widget.formats.other_programs.numbered_columns import NUMBERED_MOVE
from spider_widget.formats.text import plain

_LONGEST = 200
_WORD = re.compile(r"[^\W_]+|[♠♥♦♣]")
_MOVE = re.compile(r"[a-j]{2}[0-9]{0,2}|deal")
# Moves that a sentence may hold.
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
    words = [word for word in _WORD.findall(text) if not word.isdigit()]
    moves = [word for word in words if _MOVE.fullmatch(word)]
    if re.search(NUMBERED_MOVE, text):
        return True
    return len(moves) > max(len(words) - 1, 1) or not _ENGLISH.issuperset(moves)


def may_hold_moves(line: str) -> bool:
    """For the first line of a move list, where "be careful" may be the move `be` and a remark."""
    text = plain(line[:_LONGEST]).lower()
    words = [word for word in _WORD.findall(text) if not word.isdigit()]
    if not words or holds_moves(line) or _TWO_COLUMNS.search(text) or _CARD.search(text):
        return True
    if len(words) == 1 and (len(words[0]) < 4 or _SLIP_IN_DEAL.fullmatch(words[0])):
        return True
    return bool(_ENGLISH & {words[0], words[-1]}) or any(map(_SLIP.fullmatch, words))
