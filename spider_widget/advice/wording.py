"""The phrases that hints, lessons, reviews and the table share."""

from collections.abc import Sequence

from spider_widget.engine.cards import run_label
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.position import Position

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def plural(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """As in "one card", "two cards" and "14 cards"."""
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {plural(noun, number)}"


def in_digits(number: int, noun: str) -> str:
    """As in "1 suit" and "2 suits"."""
    return f"{number} {plural(noun, number)}"


def listed(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def in_turn(items: Sequence[str]) -> str:
    """As in "a, b, then c"."""
    return ", then ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def columns_named(columns: Sequence[int]) -> str:
    return f"{plural('column', len(columns))} {columns_lettered(columns)}"


def columns_lettered(columns: Sequence[int]) -> str:
    """As in "a and c", where it is plain that they are columns."""
    return listed([COLUMN_NAMES[column] for column in columns])


def rank_named(rank: int) -> str:
    """As in "9", "10" and "Queen"."""
    return _RANK_NAMES.get(rank, str(rank))


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (1, 8) else 'a'} {rank_named(rank)}"


def sentence(text: str) -> str:
    """With a capital and a full stop. Unlike `str.capitalize`, it leaves "Q♥" as it is."""
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".?!")


def describe(position: Position, move: Move) -> str:
    """The move in words: "9♠–4♠ from column a onto 10♦ in column c"."""
    if move.is_deal:
        return "a new row from the stock"
    source, target = position.columns[move.source], position.columns[move.target]
    place = "into empty" if target.is_gap else f"onto {target.face_up[-1].label} in"
    return (
        f"{run_label(source.face_up[-move.count :])} from column {COLUMN_NAMES[move.source]} "
        f"{place} column {COLUMN_NAMES[move.target]}"
    )


def percent(chances: float) -> str:
    """Only a certainty is called 0% or 100%."""
    if 0 < chances < 0.001:
        return "under 0.1%"
    if 0.999 < chances < 1:
        return "over 99.9%"
    is_extreme = 0 < chances < 0.05 or 0.95 < chances < 1
    return f"{chances:.{int(is_extreme)}%}"


def format_time(seconds: float) -> str:
    """4:07, or 1:04:07."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
