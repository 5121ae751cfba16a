"""Win rates, a ranking of players and paired differences between them, from a batch's table."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from numbers import Real
from statistics import NormalDist, fmean, stdev
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.batch.referee import Result
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.environment import require

if TYPE_CHECKING:
    from pandas import DataFrame, Series


ADJUSTED = "adjusted"

_WHAT = "A summary"
_UNTOUCHED_DEAL = {"sets": 0, "hidden": 44}


def win_rates(
    table: DataFrame, by: str | Sequence[str] | None = None, *, confidence: float = 0.95
) -> DataFrame:
    """Return a DataFrame with the win rate of each player, or of each group of games.

    Args:
        table: A table from `players.compare` or `analyze`.
        by: The column, or a list of the columns, to group by. By default it is the player, and the
            number of suits if that varies or there is no player.
        confidence: The confidence level of the intervals.

    Columns:
        games, wins: The numbers of games and of wins.
        spoiled, unknown: The spoiled games, or the solver's unknown verdicts. They count as not
            won.
        rate, low, high: The share of wins, with Wilson's interval.
        adjusted, least, most: That rate with the luck taken out, and its interval. They need
            `luck=True` in `players.compare`, and no grouping but by player and suits.
        changed: The share of decisions in which a rule changed the expert's choice.

    Example:
        >>> players.win_rates(players.compare(players.hint, range(1, 5), suits=1)).round(2)
                games  wins  spoiled  rate  low  high
        player
        hint        4     3        0  0.75  0.3  0.95
    """
    pandas = require("pandas", _WHAT)
    _check_confidence(confidence)
    ending = ending_column(table)
    groups = grouping(table, by)
    open_end = "spoiled" if ending == "result" else "unknown"
    words = endings(table)
    counts = {"games": 1, "wins": words == "won", open_end: words == open_end}
    keys, sort = [table[name] for name in groups], "player" not in groups
    grouped = pandas.DataFrame(counts, index=table.index).groupby(keys, observed=True, sort=sort)
    rates: DataFrame = grouped.sum().astype(int)
    bounds = [wilson(*pair, confidence) for pair in zip(rates["wins"], rates["games"], strict=True)]
    rates = rates.assign(
        rate=rates["wins"] / rates["games"],
        low=[low for low, _ in bounds],
        high=[high for _, high in bounds],
    )
    # A group that the cards have helped to choose, such as the easy deals, is no fair sample.
    if ADJUSTED in table and {*groups} <= {"player", "suits"}:
        results = _values(table, ADJUSTED).groupby(keys, observed=True, sort=sort)
        bounds = [mean_interval(each.tolist(), confidence) for _, each in results]
        rates[ADJUSTED] = results.mean().clip(0, 1)
        rates["least"] = [min(max(least, 0.0), 1.0) for least, _ in bounds]
        rates["most"] = [min(max(most, 0.0), 1.0) for _, most in bounds]
    if "changed" in table and "decisions" in table:
        totals = table[["changed", "decisions"]].groupby(keys, observed=True, sort=sort).sum()
        rates["changed"] = (totals["changed"] / totals["decisions"]).astype(float)
    return rates


def ranking(games: DataFrame, *, confidence: float = 0.95) -> DataFrame:
    """Return the table of `players.win_rates` with the best player first, and a `place` for each.

    Only the deals that every player played count. Equal rates, as at 0%, are told apart by the mean
    of the finished `sets`, and then of the cards left `hidden`. A game that hung or crashed counts
    as no sets and 44 hidden cards. `players.differences` says whether a lead is real.

    Args:
        games: A table from `players.compare`.
        confidence: The confidence level of the intervals.

    Example:
        >>> games = players.compare([players.random, players.hint], [1, 2], suits=1)
        >>> players.ranking(games)[["place", "rate", "sets"]]
                place  rate  sets
        player
        hint        1   0.5   4.5
        random      2   0.0   0.0
    """
    check_columns(games, "deal", "player", "result", *_UNTOUCHED_DEAL)
    _check_one_game_each(games)
    entrants = games.groupby("deal", observed=True)["player"].transform("size")
    shared = games[entrants == games["player"].nunique()].reset_index(drop=True)
    if shared.empty:
        raise InvalidValueError("there is no deal that all the players have played")
    table = win_rates(shared, "player", confidence=confidence)
    for name, untouched in _UNTOUCHED_DEAL.items():
        reached = numbers_in(shared, name).fillna(untouched)
        table[name] = reached.groupby(shared["player"], observed=True).mean()
    merits = list(zip(table["wins"], table["sets"], -table["hidden"], strict=True))
    table.insert(0, "place", [1 + sum(other > own for other in merits) for own in merits])
    return table.sort_values("place", kind="stable")


def differences(games: DataFrame, measure: str = "won", *, confidence: float = 0.95) -> DataFrame:
    """Return a DataFrame that compares each two players, on the deals that both played.

    The interval and `p` come from different methods, so a narrow lead may pass one and not the
    other. Then play more deals. Nothing is adjusted for the number of pairs compared.

    Args:
        games: A table from `players.compare`.
        measure: "won" compares win rates, and "adjusted" the same with the luck taken out. Any
            other column of numbers, such as "score", compares its means.
        confidence: The confidence level of the intervals.

    Columns:
        deals: The deals that both played.
        difference: The first player's mean minus the second's.
        low, high: Its interval for paired data, which is Newcombe's for "won" and otherwise
            Student's. If it includes 0, the games do not show which player is better.
        higher, lower: The deals on which the first player's value is higher, and lower. For
            "adjusted" they count wins.
        p: The exact sign test on those two counts, which for wins is McNemar's test. For "adjusted"
            it is Student's test.

    Example:
        >>> games = players.compare([players.hint, players.random], range(1, 5), suits=1)
        >>> players.differences(games).round(2)
                      deals  difference   low  high  higher  lower     p
        first second
        hint  random      4        0.75  0.09  0.95       3      0  0.25
    """
    pandas = require("pandas", _WHAT)
    _check_confidence(confidence)
    check_columns(games, "deal", "player", "result", *([] if measure == "won" else [measure]))
    _check_one_game_each(games)
    wins, values = _by_deal(games, "won"), _by_deal(games, measure)
    rows = [
        (first, second, *_difference(pairs, wins[[first, second]], measure, confidence))
        for first, second in combinations(games["player"].unique(), 2)
        if len(pairs := values[[first, second]].dropna())
    ]
    if not rows:
        raise InvalidValueError("no two players have played the same deal")
    names = ["first", "second", "deals", "difference", "low", "high", "higher", "lower", "p"]
    result: DataFrame = pandas.DataFrame(rows, columns=names).set_index(["first", "second"])
    return result


def _values(games: DataFrame, measure: str) -> Series[float]:
    if measure == "won":
        return (endings(games) == "won").astype(float)
    values = numbers_in(games, measure)
    # A game that hung or crashed is not won, and its luck is unknown.
    return values.fillna(0.0) if measure == ADJUSTED else values


def _by_deal(games: DataFrame, measure: str) -> DataFrame:
    long = games[["deal", "player"]].assign(value=_values(games, measure))
    return long.pivot(index="deal", columns="player", values="value")


def _difference(
    pairs: DataFrame, wins: DataFrame, measure: str, confidence: float
) -> tuple[float, ...]:
    """Both tables have a column for each of the two players."""
    gaps = pairs.iloc[:, 0] - pairs.iloc[:, 1]
    counted = wins.iloc[:, 0] - wins.iloc[:, 1] if measure == ADJUSTED else gaps
    higher, lower = int((counted > 0).sum()), int((counted < 0).sum())
    if measure == "won":
        both = int(pairs.iloc[:, 0].sum()) - higher
        bounds = paired_rates(both, higher, lower, len(gaps) - both - higher - lower, confidence)
    else:
        bounds = mean_interval(gaps.tolist(), confidence)
    p = mean_test(gaps.tolist()) if measure == ADJUSTED else sign_test(higher, lower)
    return len(gaps), gaps.mean(), *bounds, higher, lower, p


def check_columns(table: Any, *names: object) -> None:
    if not isinstance(table, require("pandas", _WHAT).DataFrame):
        raise InvalidValueError(
            f"give a table from analyze or players.compare, not a {type(table).__name__}"
        )
    for name in names:
        if not isinstance(name, str) or name not in table.columns:
            known = ", ".join(map(str, table.columns))
            raise InvalidValueError(f"the table has no column {quote(name)}; it has {known}")


def numbers_in(table: DataFrame, column: str) -> Series[float]:
    check_columns(table, column)
    if not require("pandas", _WHAT).api.types.is_numeric_dtype(table[column]):
        raise InvalidValueError(f"the column {column!r} does not hold numbers")
    return table[column].astype(float)


def ending_column(table: DataFrame) -> str:
    check_columns(table)
    ending = "result" if "result" in table else "verdict"
    check_columns(table, ending)
    return ending


def endings(table: DataFrame) -> Series[str]:
    """In lower case, as the table may have been through a spreadsheet."""
    column = ending_column(table)
    words = table[column].astype(str).str.strip().str.lower()
    if len(odd := table[column][~words.isin([*Result, *Verdict]).to_numpy()]):
        raise InvalidValueError(f"the column {column!r} holds {quote(odd.iloc[0])}, not a {column}")
    return words


def grouping(table: DataFrame, by: str | Sequence[str] | None) -> list[str]:
    """By default, group by player, adding suits if they are mixed; with no players, by suits."""
    check_columns(table)
    if by is None:
        is_mixed = "suits" in table and table["suits"].nunique() > 1
        by = ["player", *["suits"] * is_mixed] if "player" in table else "suits"
    groups: list[Any] = list(by) if isinstance(by, list | tuple) and by else [by]
    check_columns(table, *groups)
    return groups


def _check_one_game_each(games: DataFrame) -> None:
    if games.duplicated(["deal", "player"]).any():
        raise InvalidValueError("a player has two rows for one deal, so games cannot be paired")


def _check_confidence(confidence: object) -> None:
    if not (isinstance(confidence, Real) and 0 < float(confidence) < 1):
        raise InvalidValueError(
            f"confidence lies between 0 and 1, as in 0.95, not {quote(confidence)}"
        )


# Confidence intervals and significance tests, for rates and for pairs.

Interval = tuple[float, float]

_MOST_FREEDOM = 5000  # beyond this a quantile moves by under a thousandth


def wilson(wins: int, games: int, confidence: float = 0.95) -> Interval:
    """Wilson's score interval, which stays honest for few games and at 0% and 100%."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (wins + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - reach if wins else 0.0, centre + reach if wins < games else 1.0


def paired_rates(
    both: int, first: int, second: int, neither: int, confidence: float = 0.95
) -> Interval:
    """Newcombe's score interval for one rate minus another; `first` and `second` won alone."""
    games, wins, other_wins = both + first + second + neither, both + first, both + second
    rate, other = wins / games, other_wins / games
    low, high = wilson(wins, games, confidence)
    other_low, other_high = wilson(other_wins, games, confidence)
    agreement: float = both * neither - first * second
    if agreement > 0:
        agreement = max(agreement - games / 2, 0)
    margins = wins * (games - wins) * other_wins * (games - other_wins)
    correlation = agreement / math.sqrt(margins) if margins else 0

    def combined(a: float, b: float) -> float:
        return math.sqrt(max(a * a - 2 * correlation * a * b + b * b, 0))

    return (
        rate - other - combined(rate - low, other_high - other),
        rate - other + combined(high - rate, other - other_low),
    )


def mean_interval(values: Sequence[float], confidence: float = 0.95) -> Interval:
    """Student's interval."""
    if len(values) < 2:
        return -math.inf, math.inf
    reach = _student(confidence, len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - reach, fmean(values) + reach


def sign_test(better: int, worse: int) -> float:
    """How often equal players would split the decided deals at least this unevenly, either way."""
    decided = better + worse
    scale = math.lgamma(decided + 1) - decided * math.log(2)
    tail = math.fsum(
        math.exp(scale - math.lgamma(count + 1) - math.lgamma(decided - count + 1))
        for count in range(min(better, worse) + 1)
    )
    return min(2 * tail, 1.0)


def mean_test(values: Sequence[float]) -> float:
    """Student's test: how often values that average zero would have a mean so far from it."""
    if len(values) < 2 or not any(values):
        return 1.0
    freedom = min(len(values) - 1, _MOST_FREEDOM)
    error = stdev(values) / math.sqrt(len(values))
    return max(1 - _covered(math.atan2(abs(fmean(values)), error * math.sqrt(freedom)), freedom), 0)


def _student(confidence: float, freedom: int) -> float:
    """The two-sided quantile."""
    freedom, low, high = min(freedom, _MOST_FREEDOM), 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _covered(middle, freedom) < confidence else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def _covered(angle: float, freedom: int) -> float:
    """The share within ±t. With t = √freedom · tan a, the density goes as cos(a)^(freedom-1)."""
    sine, cosine = math.sin(angle), math.cos(angle)
    share, term = (2 * angle / math.pi, 2 / math.pi * cosine) if freedom % 2 else (0.0, 1.0)
    for power in range(freedom % 2, freedom - 1, 2):
        share += sine * term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return share
