"""Text as people type, paste and save it, made fit for the readers."""

import json
import re
import unicodedata
from contextlib import AbstractContextManager
from typing import NamedTuple

from spider_widget.engine.errors import InvalidValueError, NotationError, naming, quote

MAX_CHARACTERS = 5_000_000
MAX_LINES = 100_000
BYTES_PER_CHARACTER = 4
YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}

_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_END_OF_FILE = "\x1a\0"


class Line(NamedTuple):
    """`number` counts from 1 as an editor does, so a jump shows where blank lines were."""

    number: int
    text: str


def clean_lines(text: str | bytes, what: str, limit: int = MAX_CHARACTERS) -> list[Line]:
    """The lines that are not blank, stripped, with ordinary spaces. `what` is as in "a game"."""
    if isinstance(text, bytes | bytearray):
        check_size(len(text) // BYTES_PER_CHARACTER, what, limit)
        text = _decode(bytes(text))
    if not isinstance(text, str):
        raise InvalidValueError(f"{what} is read from text, not from {quote(text)}")
    check_size(len(text), what, limit)
    lines = _LINE_END.split(text.rstrip(_END_OF_FILE), MAX_LINES)
    if len(lines) > MAX_LINES and lines[-1]:
        raise NotationError(f"the text of {what} has at most {MAX_LINES:,} lines")
    cleaned = (_ODD_SPACE.sub(" ", line).replace("\ufeff", "").strip() for line in lines)
    return [Line(number, line) for number, line in enumerate(cleaned, 1) if line]


def check_size(characters: int, what: str, limit: int = MAX_CHARACTERS) -> None:
    if characters > limit:
        raise NotationError(f"the text of {what} has at most {limit:,} characters")


def plain(text: str) -> str:
    """For notation, not prose: ordinary letters, digits and hyphens, and nothing invisible."""
    # One character at a time: normalising a long run of accents takes quadratic time.
    return text if text.isascii() else text.translate({ord(c): _plain(c) for c in set(text)})


def blame(line: Line) -> AbstractContextManager[None]:
    """Put the line's number on any error raised inside."""
    return naming(f"line {line.number}")


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if category == "Cf" or "\N{VARIATION SELECTOR-1}" <= character <= "\N{VARIATION SELECTOR-16}":
        return ""  # the selectors make a suit an emoji
    form = unicodedata.normalize("NFKC", character)
    return form if len(form) == 1 or (form.isascii() and form.isalnum()) else character


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32; it serves any text, not only JSON
    if encoding == "utf-8" and b"\0" in data and (latin := re.search(rb"\w\0\w\0", data)):
        # Without a mark it knows UTF-16 only by Latin letters, which need not come first.
        encoding = json.detect_encoding(data[latin.start() // 2 * 2 :])
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8":
            return data.decode("cp1252", errors="replace")
        where = f"byte {error.start + 1} makes no sense in {error.encoding.upper()}"
        raise NotationError(f"this is not text: {where}") from None
