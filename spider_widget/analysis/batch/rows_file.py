"""A batch's rows as CSV or JSON Lines, in a file from which it can resume."""

import csv
import hashlib
import io
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from spider_widget.advice.wording import listed
from spider_widget.analysis.compiled.loading import cache_root, say
from spider_widget.engine import TextEnum
from spider_widget.engine.errors import FileError, InvalidValueError, quote
from spider_widget.environment import require
from spider_widget.formats.text import FilePath

# In version 1, `difficulty` came from a model of the deal, not from playing it.
VERSION = 2
FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}

Row = dict[str, Any]


@dataclass(frozen=True)
class RowLayout:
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


def _csv_line(values: list[Any]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(values)
    return text.getvalue()


# The file that a batch adds to as it goes, and resumes from.

LONGEST_LINE = 120_000

_ROW_START = re.compile(r"[\w@-]+,[124],")
_JSON_KEY = re.compile(r'(?:^\{|, )"(\w+)": ')


@contextmanager
def resumed(
    path: FilePath, layout: RowLayout, found: Callable[[Row], object]
) -> Iterator[Callable[[Row], None]]:
    """Hand the file's rows to `found`, then yield the way to add more.

    A file with anything else in it is refused and left as it is.
    """
    form, path = format_of(path), Path(path).expanduser()
    reader = _Reader(path, layout, form)
    with _alone_at(path):
        with _explained(path):
            file = path.open("a+", encoding="utf-8", errors="surrogateescape", newline="")

        def add(text: str) -> None:
            with _explained(path):
                file.write(text.replace("\n", reader.line_end))
                file.flush()

        try:
            with _explained(path):
                add(reader.read(file, found))
            yield lambda row: add(layout.line(row, form))
        finally:
            with _explained(path):
                file.close()


@contextmanager
def _alone_at(path: Path) -> Iterator[None]:
    """The lock is kept with the cache, so as to leave nothing in the user's folder."""
    filelock = require("filelock", "A batch")
    name = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]
    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(cache_root() / f"batch-{name}.lock", timeout=0))
        except filelock.Timeout:
            raise FileError(
                f"another batch is writing to {path}. Wait for it, or choose another output file"
            ) from None
        yield


class _Reader:
    def __init__(self, path: Path, layout: RowLayout, form: str) -> None:
        self.path, self.layout, self.form = path, layout, form
        self.line_end = "\n"
        self._has_begun = False

    def read(self, file: TextIO, found: Callable[[Row], object]) -> str:
        """Returns the text that must come before the next row."""
        file.seek(0)
        is_ended = True
        for number, raw in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
            if len(raw) == LONGEST_LINE:
                raise self._refusal(number, "it is far longer than any row")
            ending, text = raw[len(raw.rstrip("\r\n")) :], raw.removeprefix("\ufeff").strip()
            self.line_end, is_ended = ending or self.line_end, bool(ending)
            if not ending and self._is_cut_short(text.rstrip("\0")):
                file.truncate(self.path.stat().st_size - len(raw.encode(errors="surrogateescape")))
                say(f"Dropped half a row at the end of {self.path}: {quote(text)}")
                is_ended = True
                break
            try:
                row = self._row(text)
            except (ValueError, TypeError, csv.Error, RecursionError) as error:
                is_named = isinstance(error, InvalidValueError)
                cause = str(error) if is_named else f"{quote(text)} is not a row"
                raise self._refusal(number, cause) from None
            if row:
                found(row)
        file.seek(0, io.SEEK_END)
        return "\n" * (not is_ended) + ("" if self._has_begun else self.layout.header(self.form))

    def _is_cut_short(self, text: str) -> bool:
        """A crash or a full disk leaves the start of a row. What a person typed must stay."""
        stored, kinds = self.layout.stored, self.layout.columns.values()
        if self.form == "jsonl":
            keys = _JSON_KEY.findall(text)
            return bool(keys) and keys == stored[: len(keys)] and not text.endswith("}")
        if not (self._has_begun and _ROW_START.match(text)):
            return False
        with suppress(ValueError, csv.Error):
            *cells, last = next(csv.reader([text]))
            for cell, name in zip(cells, self.layout.columns, strict=False):
                self._typed(name, cell)
            kind = [*kinds, str, int][len(cells)] if len(cells) < len(stored) else None
            if kind and issubclass(kind, TextEnum):
                return any(word.startswith(last) for word in kind)
            is_last = len(cells) == len(stored) - 1
            number = "" if is_last else "[0-9.e+-]*"
            return kind is str or (kind is not None and bool(re.fullmatch(number, last)))
        return False

    def _row(self, text: str) -> Row | None:
        if not text.strip(",; \t"):
            return None
        if "\0" in text and not self._has_begun:
            raise InvalidValueError("it is not UTF-8 text, as a batch writes it")
        if self.form == "csv":
            cells = [cell.strip() for cell in next(csv.reader([text], skipinitialspace=True))]
            if not self._has_begun:
                self._check_columns(cells, ordered=True)
                return None
            values = dict(zip(self.layout.stored, cells, strict=True))
        else:
            values = json.loads(text)
            if not isinstance(values, dict):
                raise ValueError(text)
            self._check_columns(list(values), ordered=False)
        if (version := float(values["version"])) not in range(1, VERSION + 1):
            raise InvalidValueError("another version of spider-widget wrote it")
        if values["settings"] != self.layout.settings:
            raise InvalidValueError(
                f"it was made with {quote(values['settings'], 100)}, "
                f"and this batch has {self.layout.settings!r}"
            )
        if not all(self.layout.key_of(values)):
            raise ValueError(text)
        row = {name: self._typed(name, values[name]) for name in self.layout.columns}
        _check_line(row)
        return row | {"version": int(version)}

    def _check_columns(self, names: list[str], ordered: bool) -> None:
        stored = self.layout.stored
        if difference := _difference(names, stored):
            raise InvalidValueError(difference)
        if ordered and names != stored:
            raise InvalidValueError(f"its columns are not in the order {','.join(stored)}")
        self._has_begun = True

    def _typed(self, name: str, value: Any) -> object:
        kind = self.layout.columns[name]
        if issubclass(kind, TextEnum):
            if (word := str(value).strip().lower()) not in list(kind):
                raise InvalidValueError(
                    f"its {name} is {quote(value)}, not one of {', '.join(kind)}"
                )
            return word
        if kind is str:
            return "" if value is None else str(value)
        if value in ("", None):
            return None
        with suppress(ValueError, TypeError):
            number = float(value)
            # pandas writes a column of whole numbers with blanks as 118.0.
            if kind is float or (number.is_integer() and abs(number) < 2**63):
                return number if kind is float else int(number)
        raise InvalidValueError(f"its {name} is {quote(value)}, not a number as a batch writes it")

    def _refusal(self, line: int, cause: str) -> InvalidValueError:
        return InvalidValueError(
            f"cannot resume from {self.path}, line {line}: {cause}. "
            "Mend that, or choose another output file"
        )


def _check_line(row: Row) -> None:
    """A spreadsheet may have cut a long cell short, or a person emptied it."""
    moves, is_won = len(row["line"].split()), "won" in (row.get("verdict"), row.get("result"))
    if moves != (row["length"] or 0) or (is_won and row["length"] is None):
        raise InvalidValueError(
            f"its line has {moves} moves, but its length is {row['length'] or 'blank'}; "
            "delete the row to have it done again"
        )


def _difference(names: list[str], stored: list[str]) -> str:
    """How a file's columns differ from a batch's, as a spreadsheet or pandas may leave them."""
    for separator, name in ((";", "semicolons"), ("\t", "tabs")):
        if names[0:1] and names[0].replace('"', "").split(separator)[:2] == stored[:2]:
            return f"its columns are parted by {name}, and a batch's by commas"
    if names[1:] == stored and names[0] in ("", "Unnamed: 0", "index"):
        return "it has an extra first column, as pandas writes unless told index=False"
    missing = [name for name in stored if name not in names]
    extra = [quote(name) for name in names if name not in stored]
    if len(missing) > len(stored) // 2:
        return f"it does not have this batch's columns ({','.join(stored[:4])},…)"
    faults = [f"lack {listed(missing)}"] * bool(missing)
    faults += [f"include {listed(extra[:5])}, which a batch does not write"] * bool(extra)
    return f"its columns {' and '.join(faults)}" if faults else ""


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write to {path}: {error.strerror or error}") from error
