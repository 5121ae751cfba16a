"""Text as people type, paste and save it, made fit for the readers; and the files that hold it."""

import json
import os
import re
import stat
import unicodedata
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from spider_widget.engine.errors import (
    FileError,
    InvalidValueError,
    NotationError,
    errors_at,
    quote,
)

MAX_CHARACTERS = 5_000_000
MAX_LINES = 100_000
BYTES_PER_CHARACTER = 4
YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}

_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_END_OF_FILE = "\x1a\0"
_UNREADABLE = re.compile("[\0\udc80-\udcff]")
_NOT_UTF_8 = "this is not UTF-8 text; save the file as UTF-8"
# A PySolFC save is a pickle that begins with the program's name. It is never loaded.
_SIGNATURES = {
    rb"(?:\x80[\x02-\x09](?:\x95.{8})?)?(?:[UX\x8c]\x07\0*|[SV]'?)PySolFC": "a PySolFC save",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04": "a zip archive or an Office document",
    rb"\xd0\xcf\x11\xe0": "an Outlook message or an Office document",
    rb"\{\\rtf": "an RTF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp": "a picture or a video",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"SQLite format 3": "a database",
}


class Line(NamedTuple):
    """`number` counts from 1 as an editor does, so a jump shows where blank lines were."""

    number: int
    text: str
    indent: int = 0


def clean_lines(text: str | bytes, what: str, limit: int = MAX_CHARACTERS) -> list[Line]:
    """The lines that are not blank, stripped, with ordinary spaces. `what` is as in "a game"."""
    lines = unchecked_lines(text, what, limit)
    for line in lines:
        if _UNREADABLE.search(line.text) and not line.text.startswith("#"):
            with blame(line):
                check_readable(line.text)
    return lines


def unchecked_lines(text: str | bytes, what: str, limit: int = MAX_CHARACTERS) -> list[Line]:
    """For a reader that passes over much of the text, and calls `check_readable` on the rest."""
    if isinstance(text, bytes | bytearray):
        _refuse_by_signature(bytes(text[:64]))
        check_size(len(text) // BYTES_PER_CHARACTER, what, limit)
        text = _decode(bytes(text))
    if not isinstance(text, str):
        raise InvalidValueError(f"{what} is read from text, not from {quote(text)}")
    check_size(len(text), what, limit)
    lines = _LINE_END.split(text.rstrip(_END_OF_FILE), MAX_LINES)
    if len(lines) > MAX_LINES and lines[-1]:
        raise NotationError(f"the text of {what} has at most {MAX_LINES:,} lines")
    spaced = (_ODD_SPACE.sub(" ", line).replace("\ufeff", "").rstrip() for line in lines)
    return [
        Line(number, words, len(line) - len(words))
        for number, line in enumerate(spaced, 1)
        if (words := line.lstrip())
    ]


def check_readable(text: str) -> None:
    if _UNREADABLE.search(text):
        raise NotationError(_NOT_UTF_8)


def check_size(characters: int, what: str, limit: int = MAX_CHARACTERS) -> None:
    if characters > limit:
        raise NotationError(f"the text of {what} has at most {limit:,} characters")


def plain(text: str) -> str:
    """For notation, not prose: ordinary letters, digits and hyphens, and nothing invisible."""
    # One character at a time: normalising a long run of accents takes quadratic time.
    return text if text.isascii() else text.translate({ord(c): _plain(c) for c in set(text)})


def blame(line: Line) -> AbstractContextManager[None]:
    """Put the line's number on any error raised inside."""
    return errors_at(f"line {line.number}")


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if category == "Cf" or "\N{VARIATION SELECTOR-1}" <= character <= "\N{VARIATION SELECTOR-16}":
        return ""  # the selectors make a suit an emoji
    form = unicodedata.normalize("NFKC", character)
    return form if len(form) == 1 or (form.isascii() and form.isalnum()) else character


def _refuse_by_signature(head: bytes) -> None:
    for signature, name in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise NotationError(f"this is {name}, which is not read; give plain text")


def _decode(data: bytes) -> str:
    """Bytes that are not UTF-8 stay as stand-ins, which `check_readable` refuses."""
    try:
        return data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        raise NotationError(_NOT_UTF_8) from None


# Reading a file within the size limit, and writing one atomically.

FilePath = str | os.PathLike[str]
T = TypeVar("T")


def load_file(path: FilePath, read: Callable[[bytes], T]) -> T:
    """What `read` makes of the file. An error names the file."""
    data = read_file(path)
    with errors_at(_path(path).name):
        return read(data)


def read_file(path: FilePath, most: int = BYTES_PER_CHARACTER * (MAX_CHARACTERS + 1)) -> bytes:
    """By default no more than it takes for `clean_lines` to see that a file is too large."""
    source = _path(path)
    try:
        with source.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise FileError(f"cannot read {source}: {error.strerror or error}") from error


def write_file(path: FilePath, text: str) -> None:
    """All or nothing: the old file stays until the new one is whole on the disk."""
    named = _path(path)
    target = Path(os.path.realpath(named))
    draft = target.parent / f".spider-{os.urandom(8).hex()}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError("it is not a file that can be written")
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"cannot save {named}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _path(path: FilePath) -> Path:
    try:
        name = os.fsdecode(path)
        if b"\0" not in os.fsencode(name):
            return Path(os.path.expanduser(name))  # noqa: PTH111 (this one never raises)
    except (TypeError, UnicodeError):
        pass
    raise InvalidValueError(f"{quote(path)} is not the name of a file")
