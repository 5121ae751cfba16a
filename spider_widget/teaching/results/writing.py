"""The text that a student hands in. Every entry ends in a semicolon, so lines may break anywhere.

It avoids what chat programs turn into emphasis or faces, and has the lines as well as the claims.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.moves import read_move

VERSION = 1
KEY_LENGTH = 8  # of a step's key, in the text
MAX_NAME = 80
MAX_CHARACTERS = 200_000


class GameTry(NamedTuple):
    line: str  # as `brief` writes it
    end: Literal["won", "resigned", "stopped"]
    undo: bool
    helped: bool


def name_key(name: str) -> str:
    """The same for two spellings of a name that differ only in case or spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def brief(position: Position, moves: Iterable[Move]) -> str:
    """With a count only where the two columns leave it open."""
    words = []
    for move in moves:
        short = str(move) if move.is_deal else str(move)[:2]
        words.append(short if read_move(short, position) == move else str(move))
        position = position.after(move)
    return " ".join(words)


def lesson_entry(title: str) -> str:
    return f"Lesson {_without_ends(title)}"


def step_entry(number: int, key: str, lines: Sequence[str], solved: bool, helped: bool) -> str:
    head = f"Step {number} {key[:KEY_LENGTH]}"
    if not lines:
        return f"{head} untried" + " with help" * helped
    claim = f"{'solved' if solved else 'unsolved'} in {len(lines)}" + " with help" * helped
    return f"{head} {claim}: {' / '.join(lines)}"


def deal_entry(deal: Deal, undo: bool, tries: Sequence[GameTry]) -> str:
    head = f"Deal {deal}" + " no undo" * (not undo)
    if not tries:
        return f"{head} untried"
    games = (
        f"{end} at {len(line.split())}"
        f"{' with undo' * had_undo}{' with help' * helped} {line}".strip()
        for line, end, had_undo, helped in tries
    )
    return f"{head} in {len(tries)}: {' / '.join(games)}"


def write_results(name: str, device: str, now: datetime, entries: Sequence[str]) -> str:
    """`device` and `now` tell a second student of that name from a later text of the first.

    The last line has the device again, so that the halves of two texts do not pass for one.
    """
    lines = [
        f"Spider results {VERSION}",
        f"Name {_without_ends(name)}",
        f"From {device} on {now:%Y-%m-%d at %H.%M.%S}",
        *entries,
        f"End of {in_digits(len(entries), 'line')} from {device}",
    ]
    text = "".join(f"{line};\n" for line in lines)
    if len(text) > MAX_CHARACTERS:
        raise InvalidValueError(
            f"results hold at most {MAX_CHARACTERS:,} characters; hand in fewer at a time"
        )
    return text


def _without_ends(text: str) -> str:
    return text.replace(";", ",").replace("；", ",")
