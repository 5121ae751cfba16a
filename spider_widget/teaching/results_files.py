"""The texts in what a teacher gives: files and folders, and the zips, mail and pages among them."""

import email
import email.policy
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from spider_widget.engine.errors import FileError, InvalidValueError, SpiderError, quote
from spider_widget.formats.text import read_file, unchecked_lines
from spider_widget.teaching.results_text import Submission, find_results

MAX_BYTES = 200_000_000  # of a file, and of all that the zips in it hold
MAX_FILES = 10_000  # in a folder or a zip
MAX_NESTING = 4  # zips and mail inside one another

_NOTHING = "no results were found; they begin with the words Spider results"
# A line of the results begins with From too, and not every mail program quotes it.
_NEXT_MAIL = re.compile(rb"^From (?!\w+ on [0-9]).*\n(?=[\w-]+:)", re.MULTILINE)
# Names that mail programs use, and Python knows by others.
_CHARSETS = {"windows-874": "cp874", "iso-8859-8-i": "iso-8859-8", "gb2312": "gb18030"}
_INLINE_TAGS = {"a", "b", "code", "em", "font", "i", "mark", "span", "strong", "u", "wbr"}


class SourceText(NamedTuple):
    source: str  # a file's name, with the folders and zips around it, or a text's number
    handed_in: Submission


def gather(given: object) -> Iterator[SourceText]:
    is_single = isinstance(given, str | bytes | os.PathLike)
    items: Any = [given] if is_single else given
    if not isinstance(items, Iterable) or hasattr(items, "columns"):
        raise InvalidValueError(
            f"results are read from texts, files or a folder, not {quote(given)}"
        )
    for number, item in enumerate(items.values() if isinstance(items, Mapping) else items, 1):
        if (path := _path(item)) is None:
            yield from _in_text(f"text {number}", item)
        elif os.path.exists(path):  # noqa: PTH110 (this one never raises)
            for source, file in _files(path):
                yield from _in_file(source, file)
        elif is_single or isinstance(item, os.PathLike):
            raise FileError(f"there is no file or folder {path}")
        else:  # among texts, it may as well be a student's answer
            yield _fault(str(item), f"there is no file or folder {path}")


def _path(item: object) -> Path | None:
    """A word, or a line that ends like a file's name or has its folders, is taken for a path."""
    if isinstance(item, os.PathLike):
        return Path(item).expanduser()
    if isinstance(item, str) and item:
        name = os.path.expanduser(item)  # noqa: PTH111 (these two never raise)
        is_name = re.fullmatch(r"(?=[^\n\0;]{1,300}$)(?:\S+|.*[/\\].*|.*\.\w{2,5})", item)
        if os.path.exists(name) or is_name:  # noqa: PTH110
            return Path(name)
    return None


def _files(path: Path) -> list[tuple[str, Path]]:
    if not path.is_dir():
        return [(path.name, path)]
    files = []
    for folder, inner, names in os.walk(path):
        inner[:] = filter(_is_shown, inner)
        files += [Path(folder, name) for name in filter(_is_shown, names)]
        if len(files) > MAX_FILES:
            raise InvalidValueError(f"{path} holds more than {MAX_FILES:,} files")
    if not files:
        raise FileError(f"the folder {path} holds no file")
    return [(file.relative_to(path).as_posix(), file) for file in sorted(files)]


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name not in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _in_file(source: str, file: Path) -> list[SourceText]:
    try:
        content = read_file(file, MAX_BYTES + 1)
    except SpiderError as error:
        return [_fault(source, str(error))]
    if len(content) > MAX_BYTES:
        return [_fault(source, f"a file has at most {MAX_BYTES // 10**6} MB")]
    return _Unpacker().found_in(source, content, 0)


class _Unpacker:
    """For one file. All the zips in it share one limit."""

    def __init__(self) -> None:
        self._bytes, self._files = MAX_BYTES, MAX_FILES

    def found_in(self, source: str, content: bytes, depth: int) -> list[SourceText]:
        suffix = PurePosixPath(source).suffix.lower()
        if depth > MAX_NESTING:
            return [_fault(source, f"zips and mail lie at most {MAX_NESTING} deep in one another")]
        if suffix == ".zip":
            return self._in_zip(source, content, depth)
        if suffix == ".eml":
            return self._in_mail(source, content, depth)
        if suffix == ".mbox" or _NEXT_MAIL.match(content):
            mails = enumerate(filter(bytes.strip, _NEXT_MAIL.split(content)), 1)
            found = [self._in_mail(f"{source}/{n}", mail, depth) for n, mail in mails]
            return [each for mail in found for each in mail] or [_fault(source, _NOTHING)]
        return _in_text(source, content, is_html=suffix in (".html", ".htm"))

    def _in_zip(self, source: str, content: bytes, depth: int) -> list[SourceText]:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                members = [
                    member
                    for member in archive.infolist()
                    if not member.is_dir() and all(map(_is_shown, member.filename.split("/")))
                ]
                # No more is ever unpacked than a member says that it holds.
                self._bytes -= sum(member.file_size for member in members)
                self._files -= len(members)
                if min(self._bytes, self._files) < 0:
                    limit = f"{MAX_BYTES // 10**6} MB and {MAX_FILES:,} files"
                    return [_fault(source, f"a zip holds at most {limit} once unpacked")]
                files = sorted((member.filename, _unzipped(archive, member)) for member in members)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
            return [_fault(source, "this zip is damaged, locked or unusual; unpack it first")]
        found = [self.found_in(f"{source}/{name}", data, depth + 1) for name, data in files]
        return [each for file in found for each in file] or [_fault(source, _NOTHING)]

    def _in_mail(self, source: str, content: bytes, depth: int) -> list[SourceText]:
        """Parts with no results, such as a logo, matter only if no part has any."""
        found = []
        try:
            for part in email.message_from_bytes(content, policy=email.policy.default).walk():
                found += [] if part.is_multipart() else self._in_part(source, part, depth)
        except (RecursionError, LookupError, ValueError):
            return [_fault(source, "this mail is damaged")]
        results = [each for each in found if each.handed_in.is_found]
        return results or found[-1:] or [_fault(source, _NOTHING)]

    def _in_part(self, source: str, part: Any, depth: int) -> list[SourceText]:
        content = part.get_payload(decode=True) or b""
        if part.get_content_maintype() != "text":
            return self.found_in(
                f"{source}/{part.get_filename() or 'attachment'}", content, depth + 1
            )
        if charset := part.get_content_charset():
            # Results are in ASCII, but for the name, so they outlast a charset that is unknown.
            with suppress(LookupError, UnicodeError):
                content = content.decode(_CHARSETS.get(charset, charset))
        return _in_text(source, content, is_html=part.get_content_subtype() == "html")


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Only stored and deflated members are read: other methods can unpack past the size asked."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError
    with archive.open(member) as file:
        return file.read(member.file_size)


def _in_text(source: str, text: Any, is_html: bool = False) -> list[SourceText]:
    try:
        found = list(find_results(_words_of_page(text) if is_html else text))
    except SpiderError as error:
        return [_fault(source, str(error))]
    return [SourceText(source, each) for each in found] or [_fault(source, _NOTHING)]


def _words_of_page(page: str | bytes) -> str:
    parser = _Words()
    parser.feed("\n".join(line.text for line in unchecked_lines(page, "results")))
    parser.close()
    return "".join(parser.words)


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.words += ["\n"] * (tag not in _INLINE_TAGS)

    def handle_data(self, data: str) -> None:
        self.words.append(data)


def _fault(source: str, cause: str) -> SourceText:
    return SourceText(source, Submission(faults=[cause], is_found=False))
