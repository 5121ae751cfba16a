"""Text as people type, paste and save it, made fit for the readers."""

import codecs
import re
import unicodedata
from contextlib import AbstractContextManager
from typing import NamedTuple

from spider_widget.engine.errors import InvalidValueError, NotationError, naming, quote

MAX_CHARACTERS = 5_000_000
MAX_LINES = 100_000
BYTES_PER_CHARACTER = 4

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_DASH = re.compile("[\u2010-\u2015\u2212]")
# Soft hyphens, joiners, direction marks, and the selectors that make a suit an emoji.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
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
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", _DASH.sub("-", text))
    # One character at a time: normalising a long run of accents takes quadratic time.
    forms = {ord(character): unicodedata.normalize("NFKC", character) for character in set(text)}
    return text.translate({code: form for code, form in forms.items() if len(form) == 1})


def blame(line: Line) -> AbstractContextManager[None]:
    """Put the line's number on any error raised inside."""
    return naming(f"line {line.number}")


def _decode(data: bytes) -> str:
    encoding = next(
        (name for mark, name in _MARKED_ENCODINGS.items() if data.startswith(mark)), None
    )
    start = data[:200].rstrip(b"\0")
    if encoding is None and 5 * start.count(0) > len(start):
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise NotationError(
                f"this is not text: byte {error.start + 1} makes no sense in {encoding.upper()}"
            ) from None
        return data.decode("cp1252", errors="replace")
