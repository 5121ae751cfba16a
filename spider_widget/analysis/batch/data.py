"""A batch's tables as data for a model."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from spider_widget.analysis.batch.starts import Deals, starts_of
from spider_widget.analysis.batch.summaries import check_columns, ending_column, endings
from spider_widget.analysis.start import Start
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, errors_at, quote
from spider_widget.engine.position import Position
from spider_widget.environment import require
from spider_widget.formats.move_text import follow

if TYPE_CHECKING:
    from pandas import DataFrame


# The games of a batch, replayed into a row for each position.

_WHAT = "A table of positions"


def positions(table: DataFrame, deals: Deals = ()) -> DataFrame:
    """Replay the games of a batch, and return a DataFrame with a row for each position.

    The first and the last position of each game are included. Besides the columns below, it has one
    for each key of `Position.features`.

    Args:
        table: A table from `players.compare` or `analyze`, or one of their files read by pandas.
        deals: Any positions and games under way from which the batch started, since the table has
            only their names.

    Columns:
        deal, player, result: The game. A table from `analyze` gives `deal` and `verdict`.
        won: Whether the game ended in a win.
        number: How many of its moves have been played.
        move: The next move, or empty text in the last position.

    Example:
        >>> games = players.compare(players.hint, [1], suits=1)
        >>> players.positions(games)[["won", "number", "move", "hidden"]].head(2)
            won  number move  hidden
        0  True       0  dg1      44
        1  True       1  bg1      43
    """
    pandas, numpy = require("pandas", _WHAT), require("numpy", _WHAT)
    check_columns(table, "deal", "line")
    won = endings(table) == "won"
    given = {start.name: start for start in starts_of(deals)}
    rows, moves = array("q"), list[str]()
    # Arrays, since a large batch has millions of positions.
    numbers = defaultdict[str, "array[int]"](lambda: array("q"))
    for row, (deal, line) in enumerate(zip(table["deal"], table["line"], strict=True)):
        with errors_at(f"row {table.index[row]}"):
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


# The players' games beside what the solver found about their deals.

# The table of games has columns with these names too; the last two appear only in its file.
_OF_THE_SOLVER = ("length", "score", "seconds", "line", "settings", "version")


def join(games: DataFrame, solved: DataFrame) -> DataFrame:
    """Return the players' games, with what the solver found about each deal beside them.

    The solver's length, score, seconds and line become `solver_length` and so on. Any other name
    that both tables have gets `deal_` in front. A deal that `solved` lacks has those columns empty.

    Args:
        games: A table from `players.compare` or `players.positions`. It keeps its rows and index.
        solved: A table from `analyze`, with at least one of the same deals.

    Example:
        >>> games = players.compare(players.hint, [1, 2], suits=1)
        >>> solved = analyze([1, 2], suits=1, jobs=1)
        >>> players.join(games, solved)[["deal", "result", "verdict"]]
                deal result verdict
        0  pysol-1-1    won     won
        1  pysol-2-1   lost     won
    """
    check_columns(games, "deal")
    check_columns(solved, "deal")
    if "verdict" not in solved or "player" in solved:
        raise InvalidValueError(
            "give the table from players.compare first, and the one from analyze second"
        )
    deals = solved.drop(columns="suits", errors="ignore") if "suits" in games else solved
    deals = deals.drop_duplicates().set_index("deal")
    if len(repeated := deals.index[deals.index.duplicated()]):
        raise InvalidValueError(
            f"the table from analyze has different rows for {quote(repeated[0])}; "
            "keep one, as with drop_duplicates('deal')"
        )
    if len(games) and not games["deal"].isin(deals.index).any():
        raise InvalidValueError(
            f"the tables have no deal in common, not even {quote(games['deal'].iloc[0])}; "
            "give analyze the same deals and suits"
        )
    names = {name: f"deal_{name}" for name in deals.columns if name in games}
    deals = deals.rename(columns=names | {name: f"solver_{name}" for name in _OF_THE_SOLVER})
    if taken := [name for name in deals.columns if name in games]:
        raise InvalidValueError(f"the tables are joined already: the first has {quote(taken[0])}")
    return games.join(deals, on="deal")
