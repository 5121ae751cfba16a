"""The games of a batch, replayed into a row for each position."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from spider_widget.analysis.batch.starts import Sources, starts_of
from spider_widget.analysis.batch.summaries import check_columns, ending_column, endings
from spider_widget.analysis.start import Start
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, naming, quote
from spider_widget.engine.position import Position
from spider_widget.formats.moves import follow
from spider_widget.optional import require

if TYPE_CHECKING:
    from pandas import DataFrame

_WHAT = "A table of positions"


def positions(table: "DataFrame", deals: Sources = ()) -> "DataFrame":
    """A row for each position of each game from `compare` or `analyze`, the last included.

    It has the game's deal, player and result, whether that was `won`, the `number` of moves so
    far, the next `move`, and `position.features()`. `deals` are the positions and games under way
    that the batch started from, if any: the table has only their names.
    """
    pandas, numpy = require("pandas", _WHAT), require("numpy", _WHAT)
    check_columns(table, "deal", "line")
    won = endings(table) == "won"
    given = {start.name: start for start in starts_of(deals)}
    rows, moves = array("q"), list[str]()
    # Arrays, since a large batch has millions of positions.
    numbers = defaultdict[str, "array[int]"](lambda: array("q"))
    for row, (deal, line) in enumerate(zip(table["deal"], table["line"], strict=True)):
        with naming(f"row {table.index[row]}"):
            start = given.get(deal) or _named(deal)
            steps = _steps(start.position(), "" if pandas.isna(line) else line)
            for number, (position, move) in enumerate(steps):
                rows.append(row)
                moves.append(move)
                for name, value in {"number": number, **position.features()}.items():
                    numbers[name].append(value)
    kept = [name for name in ("deal", "player", ending_column(table)) if name in table]
    games = table[kept].assign(won=won.to_numpy())
    found: DataFrame = games.take(numpy.asarray(rows)).reset_index(drop=True)
    for name in ("number", *Deal(0, 1).position().features()):
        found[name] = numpy.asarray(numbers.pop(name, ()), numpy.int64)
    found.insert(len(kept) + 2, "move", pandas.Series(moves, dtype=str))
    return found


def _named(deal: object) -> Start:
    if not isinstance(deal, str):
        raise InvalidValueError(f"{quote(deal)} is not a deal code")
    if "@" in deal:
        raise InvalidValueError(
            f"{quote(deal)} began from a position or a game under way, whose cards are not in the "
            "table; give those too, as in positions(table, deals)"
        )
    return Start.of(deal)


def _steps(position: Position, line: str) -> Iterator[tuple[Position, str]]:
    """Each position, with the move played from it."""
    for move, reached in follow(position, line):
        yield position, str(move)
        position = reached
    yield position, ""
