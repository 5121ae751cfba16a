"""Matplotlib charts of batches and games. Each call returns its axes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, cycle
from typing import TYPE_CHECKING, Any

from spider_widget.advice.wording import in_digits
from spider_widget.analysis.batch import summaries
from spider_widget.analysis.batch.referee import Outcome
from spider_widget.analysis.figures import axes, draw_deals
from spider_widget.analysis.solver import Solution
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links
from spider_widget.environment import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

__all__ = ["differences", "effort", "lengths", "progress", "win_rates"]

_WHAT = "A plot"
_HEIGHT = 3.6
_BINS = 30
_LINE_STYLES = ("-", "--", "-.", ":")


def win_rates(
    table: DataFrame,
    by: str | Sequence[str] | None = None,
    *,
    confidence: float = 0.95,
    ax: Axes | None = None,
) -> Axes:
    """Draw the `rate` of `players.win_rates` as points with error bars, and return the axes.

    Args:
        table: A table from `players.compare` or `analyze`.
        by: The column or columns to group by. By default it is the player or the number of suits.
        confidence: The confidence level of the error bars.
        ax: The axes to draw on. By default there is a new figure.

    Example:
        >>> ax = plots.win_rates(players.compare(players.hint, [1, 2], suits=1))
    """
    rates = summaries.win_rates(table, by, confidence=confidence)
    names = [
        f"{_group_name(rates.index.names, group)} ({wins:,}/{games:,})"
        for group, wins, games in zip(rates.index, rates["wins"], rates["games"], strict=True)
    ]
    ax = _error_bars(names, 100 * rates[["rate", "low", "high"]], ax)
    ax.set(xlabel=f"win rate, % ({100 * confidence:g}% interval)", xlim=(-2, 102))
    return ax


def differences(
    games: DataFrame, measure: str = "won", *, confidence: float = 0.95, ax: Axes | None = None
) -> Axes:
    """Draw the table of `players.differences` as points with error bars, and return the axes.

    A bar that crosses zero does not show which player is better.

    Args:
        games: A table from `players.compare`.
        measure: "won", "adjusted" or another column of numbers, such as "score".
        confidence: The confidence level of the error bars.
        ax: The axes to draw on. By default there is a new figure.

    Example:
        >>> games = players.compare([players.hint, players.random], [1, 2], suits=1)
        >>> ax = plots.differences(games, "sets")
    """
    gaps = summaries.differences(games, measure, confidence=confidence)
    rates = {"won": "win rate, points", summaries.ADJUSTED: "win rate less luck, points"}
    scale, what = (100, rates[measure]) if measure in rates else (1, measure)
    names = [f"{first} − {second}" for first, second in gaps.index]
    ax = _error_bars(names, scale * gaps[["difference", "low", "high"]], ax)
    ax.axvline(0, color="grey", linewidth=1)
    ax.set_xlabel(f"difference in {what} (paired {100 * confidence:g}% interval)", parse_math=False)
    return ax


def lengths(
    table: DataFrame, by: str | Sequence[str] | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw a histogram of how many moves the wins took, and return the axes.

    Args:
        table: A table from `players.compare` or `analyze`.
        by: The column or columns to group by. By default it is the player or the number of suits.
        ax: The axes to draw on. By default there is a new figure.

    Example:
        >>> ax = plots.lengths(analyze(range(1, 11), jobs=1, grade=False))
    """
    wins = table[summaries.endings(table) == "won"]
    ax = _histograms(wins, "length", summaries.grouping(table, by), is_logarithmic=False, ax=ax)
    ax.set(xlabel="moves to win", ylabel="wins")
    return ax


def effort(
    table: DataFrame, by: str | Sequence[str] | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw a histogram of how many positions the solver searched, and return the axes.

    Args:
        table: A table from `analyze`.
        by: The column or columns to group by. By default it is the number of suits.
        ax: The axes to draw on. By default there is a new figure.

    Example:
        >>> ax = plots.effort(analyze(range(1, 11), jobs=1, grade=False))
    """
    ax = _histograms(table, "effort", summaries.grouping(table, by), is_logarithmic=True, ax=ax)
    ax.set(xlabel="positions searched", ylabel="deals", xscale="log")
    return ax


def progress(game: Game | Solution | Outcome, *, ax: Axes | None = None) -> Axes:
    """Draw one game's face-down cards, joins in suit, sets and gaps by move, and return the axes.

    Args:
        game: A `Game`, a `Solution` or a `players.Outcome`.
        ax: The axes to draw on. By default there is a new figure.

    Example:
        >>> ax = plots.progress(solve("A7K3Q-2"))
    """
    start, moves = _line_of(game)
    positions = list(accumulate(moves, Position.after, initial=start))
    curves = {
        "face-down cards": [position.hidden for position in positions],
        "cards joined in suit": [links(position)[0] for position in positions],
        "finished sets": [len(position.done) for position in positions],
        "gaps": [len(position.gaps) for position in positions],
    }
    ax = axes(ax, _WHAT, _HEIGHT)
    for (label, values), style in zip(curves.items(), _LINE_STYLES, strict=True):
        ax.plot(values, drawstyle="steps-post", linestyle=style, label=label)
    draw_deals(ax, moves)
    ax.set(xlabel="move", ylabel="count")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def _line_of(game: object) -> tuple[Position, list[Move]]:
    if isinstance(game, Outcome):
        game = game.game()
    if not isinstance(game, Game | Solution):
        raise InvalidValueError(f"give a Game, a Solution or an Outcome, not {quote(game)}")
    return game.start, game.moves


def _error_bars(names: list[str], estimates: DataFrame, ax: Axes | None) -> Axes:
    middle, low, high = estimates.to_numpy(float).T
    ax = axes(ax, _WHAT, height=min(1 + 0.4 * len(names), 30))
    reach = [(middle - low).clip(0), (high - middle).clip(0)]
    ax.errorbar(middle, range(len(names)), xerr=reach, fmt="o", capsize=4)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_ylim(max(len(names), 1) - 0.5, -0.5)
    ax.grid(axis="x", alpha=0.3)
    return ax


def _histograms(
    table: DataFrame, column: str, groups: list[str], is_logarithmic: bool, ax: Axes | None
) -> Axes:
    numpy = require("numpy", _WHAT)
    values = summaries.numbers_in(table, column).clip(lower=int(is_logarithmic))
    ax = axes(ax, _WHAT, _HEIGHT)
    if not values.count():
        ax.text(0.5, 0.5, "nothing to show", ha="center", transform=ax.transAxes)
        return ax
    low, high = values.min(), values.max()
    if is_logarithmic:
        bins = numpy.geomspace(low / 1.05, high * 1.05, _BINS + 1)
    else:
        # A whole number of moves to each bin, or some bins would get more lengths than others.
        width = (high - low) // _BINS + 1
        bins = numpy.arange(low, high + width + 1, width) - 0.5
    outlines, names = [], []
    parts = values.groupby([table[name] for name in groups], observed=True)
    for (group, part), style in zip(parts, cycle(_LINE_STYLES)):
        counts, _ = numpy.histogram(part.dropna(), bins)
        outlines.append(ax.stairs(counts, bins, linestyle=style, linewidth=1.5))
        names.append(f"{_group_name(groups, group)} (median {part.median():,.0f})")
    for text in ax.legend(outlines, names, frameon=False).get_texts():
        text.set_parse_math(False)
    return ax


def _group_name(columns: Sequence[Any], group: object) -> str:
    def named(column: str, value: Any) -> str:
        if column == "suits":
            return in_digits(value, "suit")
        return str(value) if column == "player" else f"{column} {value}"

    return ", ".join(map(named, columns, group if isinstance(group, tuple) else (group,)))


def __dir__() -> list[str]:
    return __all__
