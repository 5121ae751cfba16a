"""Rows as CSV or JSON Lines, and the file that a batch adds to as it goes and resumes from."""

import codecs
import csv
import io
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from spider_widget.engine.errors import FileError, InvalidValueError, quote
from spider_widget.formats.files import FilePath

VERSION = 1
FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}
LONGEST_LINE = 120_000

Row = dict[str, Any]


@dataclass(frozen=True)
class Layout:
    """A table's columns, those that tell its rows apart, and the settings that shaped them."""

    columns: Mapping[str, type]
    key: tuple[str, ...]
    settings: str

    @property
    def stored(self) -> list[str]:
        return [*self.columns, "settings", "version"]

    def key_of(self, row: Row) -> tuple[str, ...]:
        return tuple(row[column] for column in self.key)

    def header(self, form: str) -> str:
        return _csv_line(self.stored) if form == "csv" else ""

    def line(self, row: Row, form: str) -> str:
        values = [*(row.get(column) for column in self.columns), self.settings, VERSION]
        if form == "csv":
            return _csv_line(values)
        return json.dumps(dict(zip(self.stored, values, strict=True))) + "\n"


def format_of(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in FORMATS:
        raise InvalidValueError(
            f"the output is a file whose name ends in .csv or .jsonl, not {quote(path, 200)}"
        )
    return FORMATS[Path(path).suffix.lower()]


@contextmanager
def resumed(
    path: FilePath, layout: Layout, found: Callable[[Row], object]
) -> Iterator[Callable[[Row], None]]:
    """Hand the file's rows to `found`, then yield the way to add more.

    A file with anything else in it is refused and left as it is.
    """
    form, path = format_of(path), Path(path).expanduser()
    with _explained(path):
        file = path.open("a+b")
    try:

        def add(text: str) -> None:
            with _explained(path):
                file.write(text.encode())
                file.flush()

        with _explained(path):
            add(_Reader(path, layout, form).read(file, found))
        yield lambda row: add(layout.line(row, form))
    finally:
        with _explained(path):
            file.close()


class _Reader:
    def __init__(self, path: Path, layout: Layout, form: str) -> None:
        self.path, self.layout, self.form = path, layout, form
        self.has_begun = False

    def read(self, file: BinaryIO, found: Callable[[Row], object]) -> str:
        """Returns the text that must come before the next row."""
        file.seek(0)
        ending = ""
        for number, raw in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
            if len(raw) == LONGEST_LINE:
                raise self._refusal(number, "it is far longer than any row")
            ending = "" if raw.endswith(b"\n") else "\n"
            text = raw.removeprefix(codecs.BOM_UTF8).decode(errors="replace").strip()
            try:
                row = self._row(text)
            except (ValueError, TypeError, csv.Error, RecursionError) as error:
                if ending and self._may_be_cut_short(text, error):
                    file.truncate(file.tell() - len(raw))
                    ending = ""
                    break
                cause = str(error) if isinstance(error, InvalidValueError) else "it is damaged"
                raise self._refusal(number, cause) from None
            if row:
                found(row)
        return ending + ("" if self.has_begun else self.layout.header(self.form))

    def _may_be_cut_short(self, text: str, error: Exception) -> bool:
        """A crash or a full disk leaves half a row at the end."""
        is_ours = self.has_begun or (self.form == "jsonl" and text.startswith('{"deal": "'))
        return is_ours and not isinstance(error, InvalidValueError)

    def _row(self, text: str) -> Row | None:
        if not text.strip(", \t"):
            return None
        stored = self.layout.stored
        if self.form == "csv":
            cells = [cell.strip() for cell in next(csv.reader([text], skipinitialspace=True))]
            if not self.has_begun:
                self._check_columns(cells == stored)
                return None
            values = dict(zip(stored, cells, strict=True))
        else:
            values = json.loads(text)
            self._check_columns(isinstance(values, dict) and set(values) == set(stored))
        if float(values["version"]) != VERSION:
            raise InvalidValueError("another version of spider-widget wrote it")
        if values["settings"] != self.layout.settings:
            raise InvalidValueError(
                f"it was made with {quote(values['settings'], 100)}, "
                f"and this batch has {self.layout.settings!r}"
            )
        if not all(self.layout.key_of(values)):
            raise ValueError(text)
        return {name: _typed(values[name], kind) for name, kind in self.layout.columns.items()}

    def _check_columns(self, are_right: bool) -> None:
        if not are_right:
            names = ",".join(self.layout.stored[:4])
            raise InvalidValueError(f"it does not have this batch's columns ({names},…)")
        self.has_begun = True

    def _refusal(self, line: int, cause: str) -> InvalidValueError:
        return InvalidValueError(
            f"cannot resume from {self.path}, line {line}: {cause}. Choose another output file"
        )


def _typed(value: Any, kind: type) -> object:
    if kind is str:
        return "" if value is None else str(value)
    if value in ("", None):
        return None
    number = float(value)
    # pandas writes a column of whole numbers with blanks as 118.0.
    if kind is int and not (number.is_integer() and abs(number) < 2**63):
        raise ValueError(value)
    return kind(number)


def _csv_line(values: list[Any]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(values)
    return text.getvalue()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write to {path}: {error.strerror or error}") from error
