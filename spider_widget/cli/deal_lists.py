"""Deals as the command line names them: codes, ranges of numbers, and files."""

import csv
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from spider_widget.analysis.batch.starts import MOST_DEALS, start_of, starts_of
from spider_widget.analysis.start import Start
from spider_widget.engine.deals import CODE_LENGTH
from spider_widget.engine.errors import (
    FileError,
    InvalidValueError,
    NotationError,
    errors_at,
    quote,
)
from spider_widget.formats.deal_codes import check_no_words, may_be_a_word, read_deal
from spider_widget.formats.games import MAX_HEAD_LINES, read_game
from spider_widget.formats.move_text import is_move
from spider_widget.formats.other_programs import in_own_form
from spider_widget.formats.position_lines import MAX_LINE, is_decoration, keyed_line, read_suits
from spider_widget.formats.positions import MAX_TITLE_LINES
from spider_widget.formats.text import (
    BYTES_PER_CHARACTER,
    MAX_CHARACTERS,
    Line,
    blame,
    check_readable,
    plain,
    read_file,
    unchecked_lines,
)

_HEADINGS = {"deal", "deals", "code", "codes", "deal code", "deal_code"}
_SUIT_HEADINGS = {"suit", "suits"}
_SEPARATORS = re.compile(r"[\s,;|\"']+")
_GAME_FIELD = re.compile(r"(format|deal|code|moves) ?[:=]", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,20})(?:(?:-|\.\.)([0-9]{1,20}))?")


class _Listed(NamedTuple):
    """A code in a file, with what its row has in a column for suits."""

    code: Line
    suits: str = ""


def read_argument(argument: str, suits: int | None) -> list[Start]:
    """A deal code, or a file (`-` for standard input) of codes, a game or a position."""
    if argument == "-":
        data = sys.stdin.buffer.read(BYTES_PER_CHARACTER * (MAX_CHARACTERS + 1))
    elif os.path.exists(argument) or _looks_like_file(argument):  # noqa: PTH110 (never raises)
        try:
            data = read_file(argument)
        except FileError as error:
            raise InvalidValueError(str(error)) from error
    else:
        return [_start_of_code(argument, suits)]
    with errors_at("standard input" if argument == "-" else argument):
        return _read_text(data, suits)


def read_numbers(text: str, suits: int | None) -> list[Start]:
    """PySolFC games, as in `1-100,14934`."""
    ranges = []
    for word in _words(text) or [text]:
        parts = _RANGE.fullmatch(word)
        if not parts or int(parts[1]) > int(parts[2] or parts[1]):
            raise NotationError(f"{quote(word)} is not a game number or a range such as 1-100")
        ranges.append(range(int(parts[1]), int(parts[2] or parts[1]) + 1))
    if sum(numbers.stop - numbers.start for numbers in ranges) > MOST_DEALS:
        raise InvalidValueError(f"--pysol names more than {MOST_DEALS:,} games")
    return [start for numbers in ranges for start in starts_of(numbers, suits)]


def _looks_like_file(argument: str) -> bool:
    return "?" not in argument and any(sign in argument for sign in "./\\")


def _start_of_code(code: str, suits: int | None) -> Start:
    if re.fullmatch(r"[0-9]{1,20}", code := code.strip()):
        as_code = f", or {code}-{suits or 1} for the deal code" if len(code) == CODE_LENGTH else ""
        raise NotationError(f"write pysol-{code} for the PySolFC game{as_code}")
    return start_of(code, suits)


def _read_text(data: bytes, suits: int | None) -> list[Start]:
    lines = _lines(data)  # a spreadsheet's other columns may be in any encoding
    if in_own_form(lines) is not lines:
        return [start_of(read_game(data), suits)]
    # Cleaning turns tabs into spaces, and so would merge a table's cells.
    codes = _deal_column(_lines(data.replace(b"\t", b"|")) if b"\t" in data else lines)
    if codes is None and any(map(_belongs_to_game, lines[:MAX_HEAD_LINES])):
        return [start_of(read_game(data), suits)]
    starts = []
    for code, own_suits in _listed_codes(lines) if codes is None else codes:
        with blame(code):
            check_readable(code.text + own_suits)
            starts.append(_start_of_code(code.text, _agreed_suits(own_suits, suits)))
    if not starts:
        raise NotationError("no deal code, game or position was found")
    return starts


def _agreed_suits(cell: str, asked: int | None) -> int | None:
    if not cell:
        return asked
    suits = read_suits(cell.lower().removesuffix(".0"))  # as pandas writes a column with blanks
    if asked not in (None, suits):
        raise InvalidValueError(f"its row has {suits} suits, but --suits {asked} was given")
    return suits


def _lines(data: bytes) -> list[Line]:
    return [line for line in unchecked_lines(data, "a file") if not is_decoration(line.text)]


def _deal_column(lines: list[Line]) -> list[_Listed] | None:
    """The codes of a table that has a column for them, as the output of `analyze` does."""
    for place, heading in enumerate(lines[: MAX_TITLE_LINES + 1]):
        start = Line(heading.number, heading.text[:MAX_LINE])
        for delimiter in ",;|":
            names = [cell.lower() for _, cells in _records([start], delimiter) for cell in cells]
            columns = [column for column, name in enumerate(names) if name in _HEADINGS]
            if columns and len(names) > 1 and not any(map(_is_counted_move, names)):
                records = _records(lines[place + 1 :], delimiter, strict=True)
                suits = next((name for name in names if name in _SUIT_HEADINGS), "suits")
                rows = (
                    (number, dict(zip(names, cells, strict=False))) for number, cells in records
                )
                return [
                    _Listed(Line(number, code), row.get(suits, ""))
                    for number, row in rows
                    if (code := row.get(names[columns[0]]))
                ]
    return None


def _records(
    lines: list[Line], delimiter: str, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may go on over several lines."""
    texts = (line.text for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield lines[reader.line_num - 1].number, [cell.strip() for cell in cells]
    except csv.Error:
        raise NotationError(
            f"line {lines[reader.line_num - 1].number}: a cell is longer than "
            f"{csv.field_size_limit():,} characters, or a quotation mark is out of place"
        ) from None


def _is_counted_move(word: str) -> bool:
    return is_move(word) and word.lower() not in (*_HEADINGS, "id")


def _belongs_to_game(line: Line) -> bool:
    text = line.text[:MAX_LINE]
    return bool(
        _GAME_FIELD.match(text) or keyed_line(text) or any(map(_is_counted_move, _words(text)))
    )


def _listed_codes(lines: list[Line]) -> Iterator[_Listed]:
    titles = 0
    while titles < min(MAX_TITLE_LINES, len(lines) - 1) and _is_title(lines[titles]):
        titles += 1
    rows = [(line, _words(line.text.partition(" #")[0])) for line in lines[titles:]]
    for line, words in rows:
        with blame(line):
            check_no_words(words)
            if any(word in ("1", "2", "4") for word in words[1:]):
                raise NotationError(
                    "write the suits with the code, as in A7K3Q-2, or head the columns code,suits"
                )
        yield from (_Listed(Line(line.number, word)) for word in words)
    _check_no_column_of_words(rows)


def _check_no_column_of_words(rows: list[tuple[Line, list[str]]]) -> None:
    """Few codes lack a digit, so a whole column of such words beside codes is likely names."""
    columns = list(zip(*(words for _, words in rows), strict=False))
    wordy = [column for column in columns if all(map(str.isalpha, column))]
    if len(rows) > 1 and 0 < len(wordy) < len(columns):
        with blame(rows[0][0]):
            raise may_be_a_word(wordy[0][0])


def _is_title(line: Line) -> bool:
    words = _words(line.text.partition(" #")[0])
    spelled = [word.lower() for word in words if word.rstrip(":").isalpha()]
    if any(
        not word.rstrip(":").isalpha() and not word.isdigit() and _is_code(word) for word in words
    ):
        return False
    if any(word in _HEADINGS or len(word) != CODE_LENGTH for word in spelled):
        return True
    if len(spelled) == len(words) and not line.text.isupper():
        raise NotationError(
            f"line {line.number}: {quote(line.text)} may be a title or a deal code; "
            "put # before a title, and write a code in capitals"
        )
    return False


def _is_code(word: str) -> bool:
    with suppress(InvalidValueError):
        return bool(read_deal(word))
    return False


def _words(text: str) -> list[str]:
    joined = "-".join(part.strip() for part in plain(text).split("-"))
    return [word for word in _SEPARATORS.split(joined) if word]
