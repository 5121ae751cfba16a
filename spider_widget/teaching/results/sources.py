"""The texts and files that a teacher gives, one by one."""

import email
import email.policy
import html
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from spider_widget.engine.errors import InvalidValueError, NotationError, SpiderError, quote
from spider_widget.formats.files import read_file
from spider_widget.teaching.results.reading import HandedIn, find_results

_NOTHING = "no results were found; they begin with the words Spider results"


class Found(NamedTuple):
    source: str  # a file's name, or a text's number
    handed_in: HandedIn


def gather(given: object) -> Iterator[Found]:
    if isinstance(given, str | bytes | os.PathLike):
        given = [given]
    if not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise InvalidValueError(
            f"results are read from texts, files or a folder, not {quote(given)}"
        )
    for number, item in enumerate(given.values() if isinstance(given, Mapping) else given, 1):
        if path := _path(item):
            files = sorted(path.glob("[!.]*")) if path.is_dir() else [path]
            for file in files:
                yield from _found_in(file.name, file)
        else:
            yield from _found_in(f"text {number}", item)


def _path(item: object) -> Path | None:
    """A word that names no file is taken for a misspelt one, and anything longer for a text."""
    if isinstance(item, os.PathLike):
        return Path(item).expanduser()
    if isinstance(item, str) and item:
        name = os.path.expanduser(item)  # noqa: PTH111 (these two never raise)
        if os.path.exists(name) or re.fullmatch(r"[^\s\0]{1,200}", item):  # noqa: PTH110
            return Path(name)
    return None


def _found_in(source: str, item: object) -> list[Found]:
    try:
        texts = _texts_in(item) if isinstance(item, Path) else [item]
        found = [each for text in texts for each in find_results(text)]  # type: ignore[arg-type]
        if not found:
            raise NotationError(_NOTHING)
    except SpiderError as error:
        found = [HandedIn(faults=[str(error)])]
    return [Found(source, each) for each in found]


def _texts_in(path: Path) -> list[str | bytes]:
    content = read_file(path)
    if path.suffix.lower() != ".eml":
        return [content]
    parts = email.message_from_bytes(content, policy=email.policy.default).walk()
    try:
        return [_text_of(part) for part in parts if _holds_text(part)]
    except LookupError as error:
        raise NotationError(f"this email cannot be read: {error}") from error


def _holds_text(part: Any) -> bool:
    is_named = (part.get_filename() or "").lower().endswith(".txt")
    return part.get_content_maintype() == "text" or (is_named and not part.is_multipart())


def _text_of(part: Any) -> str | bytes:
    if part.get_content_subtype() == "html":
        return html.unescape(re.sub("<[^<>]*>", "\n", part.get_content()))
    text: str | bytes = (
        part.get_content() if part.get_content_charset() else part.get_payload(decode=True)
    )
    return text
