"""Win rates, a ranking of players and paired differences between them, from a batch's table."""

from collections.abc import Sequence
from itertools import combinations
from numbers import Real
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.batch.intervals import mean_interval, paired_rates, sign_test, wilson
from spider_widget.analysis.batch.referee import Result
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.optional import require

if TYPE_CHECKING:
    from pandas import DataFrame, Series

_WHAT = "A summary"
_NO_PROGRESS = {"sets": 0, "hidden": 44}


def win_rates(
    table: "DataFrame", by: str | Sequence[str] | None = None, *, confidence: float = 0.95
) -> "DataFrame":
    """Games, wins and their `rate`, from `low` to `high`, for each value of the columns `by`.

    `table` is from `compare` or `analyze`; `by` is then the player, or the number of suits.
    A spoiled game or an unknown verdict counts as not won.
    """
    pandas = require("pandas", _WHAT)
    _check_confidence(confidence)
    ending = ending_column(table)
    groups = grouping(table, by)
    open_end = "spoiled" if ending == "result" else "unknown"
    words = endings(table)
    counts = {"games": 1, "wins": words == "won", open_end: words == open_end}
    rates: DataFrame = (
        pandas.DataFrame(counts, index=table.index)
        .groupby([table[name] for name in groups], sort="player" not in groups, observed=True)
        .sum()
        .astype(int)
    )
    bounds = [wilson(*pair, confidence) for pair in zip(rates["wins"], rates["games"], strict=True)]
    return rates.assign(
        rate=rates["wins"] / rates["games"],
        low=[low for low, _ in bounds],
        high=[high for _, high in bounds],
    )


def ranking(games: "DataFrame", *, confidence: float = 0.95) -> "DataFrame":
    """`win_rates` on the deals that all of them played, the best player first, with its `place`.

    Equal rates, as at 0%, are told apart by the mean of finished `sets`, then of cards left
    `hidden`. A game that hung or crashed has no such numbers, and counts as a deal untouched.
    """
    check_columns(games, "deal", "player", "result", *_NO_PROGRESS)
    _check_one_game_each(games)
    entrants = games.groupby("deal", observed=True)["player"].transform("size")
    shared = games[entrants == games["player"].nunique()].reset_index(drop=True)
    if shared.empty:
        raise InvalidValueError("there is no deal that all the players have played")
    table = win_rates(shared, "player", confidence=confidence)
    for name, untouched in _NO_PROGRESS.items():
        reached = numbers_in(shared, name).fillna(untouched)
        table[name] = reached.groupby(shared["player"], observed=True).mean()
    merits = list(zip(table["wins"], table["sets"], -table["hidden"], strict=True))
    table.insert(0, "place", [1 + sum(other > own for other in merits) for own in merits])
    return table.sort_values("place", kind="stable")


def differences(
    games: "DataFrame", measure: str = "won", *, confidence: float = 0.95
) -> "DataFrame":
    """For each two players, the first's mean minus the second's, on the deals that both played.

    `measure` is "won" for the win rate, or a column of numbers such as "score". `higher` and
    `lower` count the deals where the two differ, and `p` is the exact sign test on those.
    """
    pandas = require("pandas", _WHAT)
    _check_confidence(confidence)
    check_columns(games, "deal", "player", "result", *([] if measure == "won" else [measure]))
    _check_one_game_each(games)
    values = endings(games) == "won" if measure == "won" else numbers_in(games, measure)
    by_deal = games[["deal", "player"]].assign(value=values.astype(float))
    wide = by_deal.pivot(index="deal", columns="player", values="value")
    rows = [
        (first, second, *_difference(pairs[first], pairs[second], measure == "won", confidence))
        for first, second in combinations(games["player"].unique(), 2)
        if len(pairs := wide[[first, second]].dropna())
    ]
    if not rows:
        raise InvalidValueError("no two players have played the same deal")
    names = ["first", "second", "deals", "difference", "low", "high", "higher", "lower", "p"]
    result: DataFrame = pandas.DataFrame(rows, columns=names).set_index(["first", "second"])
    return result


def _difference(
    first: "Series[float]", second: "Series[float]", are_wins: bool, confidence: float
) -> tuple[float, ...]:
    gaps = first - second
    higher, lower = int((gaps > 0).sum()), int((gaps < 0).sum())
    if are_wins:
        both = int(first.sum()) - higher
        bounds = paired_rates(both, higher, lower, len(gaps) - both - higher - lower, confidence)
    else:
        bounds = mean_interval(gaps.tolist(), confidence)
    return len(gaps), gaps.mean(), *bounds, higher, lower, sign_test(higher, lower)


def check_columns(table: Any, *names: object) -> None:
    if not isinstance(table, require("pandas", _WHAT).DataFrame):
        raise InvalidValueError(
            f"give a table from analyze or players.compare, not a {type(table).__name__}"
        )
    for name in names:
        if not isinstance(name, str) or name not in table.columns:
            known = ", ".join(map(str, table.columns))
            raise InvalidValueError(f"the table has no column {quote(name)}; it has {known}")


def numbers_in(table: "DataFrame", column: str) -> "Series[float]":
    check_columns(table, column)
    if not require("pandas", _WHAT).api.types.is_numeric_dtype(table[column]):
        raise InvalidValueError(f"the column {column!r} does not hold numbers")
    return table[column].astype(float)


def ending_column(table: "DataFrame") -> str:
    check_columns(table)
    ending = "result" if "result" in table else "verdict"
    check_columns(table, ending)
    return ending


def endings(table: "DataFrame") -> "Series[str]":
    """In lower case, as the table may have been through a spreadsheet."""
    column = ending_column(table)
    words = table[column].astype(str).str.strip().str.lower()
    if len(odd := table[column][~words.isin([*Result, *Verdict]).to_numpy()]):
        raise InvalidValueError(f"the column {column!r} holds {quote(odd.iloc[0])}, not a {column}")
    return words


def grouping(table: "DataFrame", by: str | Sequence[str] | None) -> list[str]:
    """By default the player if there is one, and the suits unless players all had the same."""
    check_columns(table)
    if by is None:
        is_mixed = "suits" in table and table["suits"].nunique() > 1
        by = ["player", *["suits"] * is_mixed] if "player" in table else "suits"
    groups: list[Any] = list(by) if isinstance(by, list | tuple) and by else [by]
    check_columns(table, *groups)
    return groups


def _check_one_game_each(games: "DataFrame") -> None:
    if games.duplicated(["deal", "player"]).any():
        raise InvalidValueError("a player has two rows for one deal, so games cannot be paired")


def _check_confidence(confidence: object) -> None:
    if not (isinstance(confidence, Real) and 0 < float(confidence) < 1):
        raise InvalidValueError(
            f"confidence lies between 0 and 1, as in 0.95, not {quote(confidence)}"
        )
