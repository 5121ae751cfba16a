"""Rows as CSV or JSON Lines."""

import csv
import io
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.formats.files import FilePath

# In version 1, `difficulty` came from a model of the deal, not from playing it.
VERSION = 2
FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}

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


def _csv_line(values: list[Any]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(values)
    return text.getvalue()
