"""The text in which a student hands in their results: writing it, and finding it again."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import read_move
from spider_widget.formats.text import Line, check_readable, plain, unchecked_lines

# Writing. Every entry ends in a semicolon, so lines may break anywhere. The text avoids what chat
# programs turn into emphasis or emoji, and holds the moves, so that each claim can be replayed.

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


# Finding students' results in text that has been through email or chat.

_QUOTING = re.compile(r"^(?:[>|] *|&gt; *)+")
# What a chat's export puts before a message, and so in the middle of results sent in two parts.
_SENDER = re.compile(
    r"^\u200e?(?:\[[0-9 ,./:apm-]{4,30}\]|[0-9./-]{6,10},? [0-9]{1,2}[:.][0-9 :apm]{2,9} -)"
    r" ([^:;]{1,60}): ",
    re.IGNORECASE,
)
_BOUND = re.compile(
    r"spider results (?P<version>[0-9]{1,9})[*_`]* ?;"
    r"|\bend of (?P<lines>[0-9]{1,9}) lines? from (?P<device>[0-9a-z]{1,20})",
    re.IGNORECASE,
)
_NAME = re.compile(r"\bname ([^;]{1,200});[ *_`]*from \w", re.IGNORECASE)
_FROM = re.compile(r"from (\w{1,20}) on ([0-9-]{10} at [0-9.]{8})")
_DECORATION = " *_`"


@dataclass
class Submission:
    """One student's text. `faults` are those that belong to no one entry."""

    name: str = ""
    device: str = ""
    sent: datetime | None = None
    entries: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    is_found: bool = True  # or else the faults say why the source gave no results


def find_results(text: str | bytes) -> Iterator[Submission]:
    lines = unchecked_lines(text, "results")
    for found in _texts_in(lines):
        _check_name(found, lines)
        yield found


def _check_name(found: Submission, lines: list[Line]) -> None:
    """Of all that a student writes, only the name is kept as prose. The work counts without it."""
    for word in found.name.split():
        try:
            check_readable(word)
        except NotationError as error:
            number = next((line.number for line in lines if word in line.text), lines[0].number)
            found.name = ""
            found.faults.append(f"the name in line {number}: {error}")
            return


def _texts_in(lines: list[Line]) -> Iterator[Submission]:
    for flowing in _by_sender(lines):
        for before, after in pairwise([None, *_BOUND.finditer(flowing), None]):
            body = flowing[before.end() if before else 0 : after.start() if after else None]
            end = after if after and after["lines"] else None
            if before and before["version"]:
                yield _read(int(before["version"]), body, end)
            elif (name := _NAME.search(body)) or end:
                device = end["device"].lower() if end else ""
                fault = "the beginning of the text is missing"
                yield Submission(name[1] if name else "", device, faults=[fault])


def _by_sender(lines: list[Line]) -> Iterator[str]:
    """Each sender's messages as one line, as others may write between the parts of one text."""
    messages, sender = dict[str, list[str]](), ""
    for line in lines:
        words = _QUOTING.sub("", line.text)
        if stamp := _SENDER.match(words):
            sender, words = stamp[1], words[stamp.end() :]
        # Chat programs put spaces of no width into long lines.
        messages.setdefault(sender, []).extend(words.replace("\u200b", "").split())
    return (" ".join(words).replace("；", ";") for words in messages.values())


def _read(version: int, body: str, end: re.Match[str] | None) -> Submission:
    found = Submission()
    parts = [part.strip(_DECORATION) for part in body[:MAX_CHARACTERS].split(";")]
    if not end:
        del parts[-1]  # half an entry, or a signature
    parts = [part for part in parts if part]
    if parts and parts[0].lower().startswith("name"):
        found.name = parts.pop(0)[4:].removeprefix(":").strip()[:MAX_NAME]
    if parts and (origin := _FROM.fullmatch(plain(parts[0]).lower())):
        del parts[0]
        found.device, found.sent = origin[1], _time(origin[2])
    if version != VERSION:
        found.faults.append(f"these results are in format {version}; upgrade spider-widget")
    elif len(body) > MAX_CHARACTERS:
        found.faults.append(f"one student's results have at most {MAX_CHARACTERS:,} characters")
    elif end and end["device"].lower() != found.device:
        found.faults.append("the text is damaged, or mixed up with another student's")
    else:
        found.entries = parts
        found.faults += _missing(found, int(end["lines"]) if end else None)
    return found


def _missing(found: Submission, promised: int | None) -> Iterator[str]:
    if not found.name:
        yield "the name is missing"
    if promised is None:
        last = f" after {quote(found.entries[-1])}" if found.entries else ""
        yield f"the text is cut off{last}"
    elif promised != len(found.entries):
        yield f"the text had {promised} lines, and {len(found.entries)} arrived"


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d at %H.%M.%S")
    except ValueError:
        return None
