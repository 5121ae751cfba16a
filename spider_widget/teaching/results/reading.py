"""Finding students' results in text that has been through email or chat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

from spider_widget.engine.errors import NotationError, quote
from spider_widget.formats.text import Line, check_readable, plain, unchecked_lines
from spider_widget.teaching.results.writing import MAX_CHARACTERS, MAX_NAME, VERSION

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
class HandedIn:
    """One student's text. `faults` are those that belong to no one entry."""

    name: str = ""
    device: str = ""
    sent: datetime | None = None
    entries: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    is_found: bool = True  # or else the faults say why the source gave no results


def find_results(text: str | bytes) -> Iterator[HandedIn]:
    lines = unchecked_lines(text, "results")
    for found in _texts_in(lines):
        _check_name(found, lines)
        yield found


def _check_name(found: HandedIn, lines: list[Line]) -> None:
    """Of all that a student writes, only the name is kept as prose. The work counts without it."""
    for word in found.name.split():
        try:
            check_readable(word)
        except NotationError as error:
            number = next((line.number for line in lines if word in line.text), lines[0].number)
            found.name = ""
            found.faults.append(f"the name in line {number}: {error}")
            return


def _texts_in(lines: list[Line]) -> Iterator[HandedIn]:
    for flowing in _by_sender(lines):
        for before, after in pairwise([None, *_BOUND.finditer(flowing), None]):
            body = flowing[before.end() if before else 0 : after.start() if after else None]
            end = after if after and after["lines"] else None
            if before and before["version"]:
                yield _read(int(before["version"]), body, end)
            elif (name := _NAME.search(body)) or end:
                device = end["device"].lower() if end else ""
                fault = "the beginning of the text is missing"
                yield HandedIn(name[1] if name else "", device, faults=[fault])


def _by_sender(lines: list[Line]) -> Iterator[str]:
    """Each as one line. In a chat, others may write between the parts of one student's text."""
    messages, sender = dict[str, list[str]](), ""
    for line in lines:
        words = _QUOTING.sub("", line.text)
        if stamp := _SENDER.match(words):
            sender, words = stamp[1], words[stamp.end() :]
        # Chat programs put spaces of no width into long lines.
        messages.setdefault(sender, []).extend(words.replace("\u200b", "").split())
    return (" ".join(words).replace("；", ";") for words in messages.values())


def _read(version: int, body: str, end: re.Match[str] | None) -> HandedIn:
    found = HandedIn()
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


def _missing(found: HandedIn, promised: int | None) -> Iterator[str]:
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
