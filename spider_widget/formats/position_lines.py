"""What one line of a position says, in the project's own form or that of Spider blogs."""

import re
from typing import NamedTuple

from spider_widget.engine.cards import DECK_SIZE, SETS, SUIT_NAMES, UNKNOWN, Card, check_suits
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import InvalidPositionError, NotationError, quote
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import DEALS, check_stock_row
from spider_widget.formats.text import plain

MAX_LINE = 4000
UNNAMED = "column"
BRACKETS = "put face-down cards in brackets, as in [4H JC] 9S"

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS)} | {"no": 0, "none": 0}
_NOTHING = re.compile(r"[(\[<]?(?:empty|gap|none|-|) ?[)\]>]?")
_KEY = re.compile(r"(suits?|done|(?:cards in (?:the )?)?stock)(?: ?[:=]| (?=[0-9]+$))(.*)")
_LABEL = re.compile(r"(?:col(?:umn|\.)? ?)?([a-j]|10|[1-9]) ?([:=.)])(.*)")
_PARTS = re.compile(r"(?:\(([^()]*)\))?[ ,;-]*(?:\[([^\[\]]*)\])?([^()\[\]]*)")
_WORD = re.compile(r"[^\s,;|-]+")
_CARD = re.compile(r"(?:10|[02-9atjqk])[shdc♠♥♦♣♤♡♢♧]|\?\?")
_SIGNED_CARD = re.compile(rf"(?<![^\s,;|\[])-(?:{_CARD.pattern})")
_SIGNED_START = re.compile(rf"(?:-(?:{_CARD.pattern})(?:[ ,;|]+|$))+")
_SUIT = re.compile("|".join(f"{name}?" for name in SUIT_NAMES.values()) + "|[shdc♠♥♦♣♤♡♢♧]")


class KeyedLine(NamedTuple):
    """`key` is suits, done, stock, a column's letter, or `UNNAMED` for a column without one."""

    key: str
    value: str


def tidy(line: str) -> str:
    """Lower case and single spaces, without the quoting and padding of mail and spreadsheets."""
    words = plain(line[:MAX_LINE]).lower().replace('"', " ").split()
    return " ".join(words).lstrip(">*•,; ").rstrip(",; ")


def is_decoration(line: str) -> bool:
    """A remark after #, a code fence or a rule."""
    text = tidy(line)
    return text.startswith(("#", "```")) or (text != "-" and not text.strip("-=_~*'.,;|) "))


def keyed_line(line: str) -> KeyedLine | None:
    """None if the line is no part of a position."""
    text = tidy(line)
    if keyed := _KEY.fullmatch(text):
        key = keyed[1].split()[-1]
        return KeyedLine("suits" if key == "suit" else key, keyed[2].strip(",; "))
    if label := _LABEL.fullmatch(text):
        name, value = label[1], label[3].strip(",; ")
        # "1. ab3" is a move, and "A. Player's game" a title.
        if _is_column(value) or (name.isalpha() and label[2] in ":="):
            return KeyedLine(name if name.isalpha() else COLUMN_NAMES[int(name) - 1], value)
    return KeyedLine(UNNAMED, text) if text and ":" not in text and _is_column(text) else None


def read_column(value: str) -> Column:
    if _NOTHING.fullmatch(value):
        return Column.of((), ())
    if hidden := _SIGNED_START.match(value):
        value = f"[{hidden[0].replace('-', ' ')}]{value[hidden.end() :]}"
    if signed := _SIGNED_CARD.search(value):
        raise NotationError(
            f"a minus sign, as in {signed[0].upper()}, marks a face-down card, and those come first"
        )
    if value.count("|") == 1 and len(_WORD.findall(value)) > 2 and "[" not in value:
        raise NotationError(f"a bar does not part face-down cards from the rest; {BRACKETS}")
    parts = _PARTS.fullmatch(value)
    if not parts:
        raise NotationError(
            f"{quote(value)} is not a column; the face-down cards come first, "
            "as in [?? 3C] 5S or (two) 5S"
        )
    unknown = _number(parts[1], DECK_SIZE, "face-down cards") if parts[1] else 0
    face_down, face_up = (UNKNOWN,) * unknown + _cards(parts[2] or ""), _cards(parts[3])
    if face_down and not face_up:
        raise InvalidPositionError(
            "the last card of a column lies face up; write ?? for it if it is unknown"
        )
    return Column.of(face_down, face_up)


def hides_by_case(line: str) -> bool:
    """Whether it has cards in lower case and then in capitals, as some solvers mark hidden ones."""
    cards = [word for word in re.findall(r"\w+", line) if _CARD.fullmatch(word.lower())]
    cases = "".join("l" if card.islower() else "U" if card.isupper() else "?" for card in cards)
    return bool(re.fullmatch("l+U+", cases))


def read_stock(value: str) -> list[Cards]:
    """One row of cards, or as many unknown rows as a number of cards makes."""
    if _NOTHING.fullmatch(value):
        return []
    count = value.removesuffix("cards").strip(". ")
    if count.partition(" ")[0].isdigit():
        rows, odd = divmod(_number(count, DEALS * COLUMNS, "cards in the stock"), COLUMNS)
        if odd:
            raise InvalidPositionError(f"the stock holds ten cards for each deal, not {count}")
        return [(UNKNOWN,) * COLUMNS] * rows
    row = _cards(value.strip("[]"))
    check_stock_row(row)
    return [row]


def read_suits(value: str) -> int:
    return check_suits(_number(value.removesuffix("s").removesuffix("suit"), SETS, "suits"))


def read_done(value: str) -> list[str]:
    if _NOTHING.fullmatch(value) or value == "0":
        return []
    if _WORD.search(_SUIT.sub("", value)):
        raise NotationError(f"done lists the suits of finished sets, as in S H, not {quote(value)}")
    return [Card.parse("A" + name[0]).suit for name in _SUIT.findall(value)]


def _is_column(value: str) -> bool:
    """Mostly cards, so that a slip in one is reported and a title such as "As dealt" is not."""
    if _NOTHING.fullmatch(value):
        return True
    parts = _PARTS.fullmatch(value)
    if parts and parts[1] and (parts[1].strip() in _NUMBERS or parts[1].isdigit()):
        return not parts[3] or bool(_CARD.search(parts[3])) or parts[1].strip() in _NUMBERS
    words = _WORD.findall(re.sub(r"\([^()]*\)|[\[\]]", " ", value))
    return 2 * sum(bool(_CARD.fullmatch(word)) for word in words) > len(words)


def _number(text: str, most: int, what: str) -> int:
    word = text.strip()
    number = int(word) if re.fullmatch("[0-9]{1,9}", word) else _NUMBERS.get(word)
    if number is None:
        raise NotationError(f"{quote(word)} is not a number of {what}")
    if number > most:
        raise InvalidPositionError(f"there cannot be {number} {what}")
    return number


def _cards(text: str) -> Cards:
    return tuple(Card.parse(word.upper()) for word in _WORD.findall(text))
