"""Plans compared by playing each of them out on the same shuffles of the unknown cards."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from statistics import fmean
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.batch.rows_file import Row, RowLayout
from spider_widget.analysis.batch.running import Batch
from spider_widget.analysis.batch.summaries import mean_interval
from spider_widget.analysis.compiled import load
from spider_widget.analysis.expert.calls import Appraisal, checked_effort, follow, listed, visible
from spider_widget.analysis.expert.ranking import Plan
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.environment import require
from spider_widget.formats.move_text import write_moves

if TYPE_CHECKING:
    from pandas import DataFrame

Playable = Plan | Appraisal | Iterable[Move | str] | Move | str

MOST_GAMES = 1_000_000
MOST_SEED = 2**32 - 1
_COLUMNS = ["moves", "games", "rate", "low", "high", "difference", "least", "most"]
_WHAT = "A rollout"


def rollout(
    position: Game | Position,
    plans: Iterable[Playable],
    games: int = 1000,
    *,
    effort: float = 1.0,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool | None = None,
) -> DataFrame:
    """Compare plans by playing on after each of them, on the same shuffles of the unknown cards.

    A quick form of the expert plays the games. More games narrow a difference without limit, but a
    rate only so far. An interrupt returns the games so far.

    Args:
        position: A `Game` or a `Position`. Its hidden cards make no difference.
        plans: A list of plans from `players.candidates`, or of lines such as "fh" in which only the
            last move shows a card.
        games: The number of shuffles.
        effort: More makes the player stronger and slower, as in `players.expert`.
        seed: Another number gives other shuffles.
        jobs: The number of workers. By default all cores are used.
        progress: Whether to show a progress bar. By default notebooks and terminals show one.

    Returns:
        A DataFrame with a row for each plan, in their order.

    Columns:
        moves, games: The plan, and the number of shuffles played.
        rate, low, high: The expert's chances as these games estimate them, with a 95% interval.
        difference, least, most: That rate minus the best plan's, with a 95% interval.

    Example:
        >>> table = players.rollout(Game("A7K3Q-2"), ["fh", "deal"], games=100)
        >>> table.sort_values("rate", ascending=False)["moves"].tolist()
        ['fh1', 'deal']
    """
    position = visible(position)
    effort = checked_effort(effort)
    _check_whole("games", games, 2, MOST_GAMES)
    _check_whole("seed", seed, 0, MOST_SEED)
    lines = [_line(position, plan) for plan in _each(plans)]
    if not lines:
        raise InvalidValueError("a rollout needs at least one plan")
    require("joblib", _WHAT)  # first, since in a browser pandas alone would not help
    pandas = require("pandas", _WHAT)
    ends = [follow(position, line) for line in lines]
    quick: Any = load("spider_widget.analysis.expert.playouts", "the expert's rollouts")
    playouts = quick.Playouts(position, ends, effort)

    def row(game: int) -> Row:
        return {"game": str(game), "results": playouts.results(int(seed) * MOST_GAMES + game)}

    tasks: dict[tuple[str, ...], tuple[Any, ...]] = {(str(game),): (game,) for game in range(games)}
    played: dict[tuple[str, ...], Row] = {}
    layout = RowLayout({"game": str}, ("game",), "")
    batch = Batch(layout, list(tasks), tasks, row, "threads", "shuffle", jobs, None, progress)
    is_whole = batch.run(played.__setitem__)
    results = list(zip(*(played[key]["results"] for key in tasks if key in played), strict=True))
    best = max(results, key=fmean, default=())
    rows = [_summary(line, own, best, playouts) for line, own in zip(lines, results, strict=False)]
    table: DataFrame = pandas.DataFrame(rows, columns=_COLUMNS).rename_axis("plan")
    table.attrs["interrupted"] = not is_whole
    return table


def _summary(
    line: list[Move], own: tuple[float, ...], best: tuple[float, ...], playouts: Any
) -> tuple[Any, ...]:
    rate, low, high = playouts.for_the_expert(fmean(own), *mean_interval(own))
    # The quick player's differences are stretched as its rates are.
    gaps = [result - other for result, other in zip(own, best, strict=True)]
    least, most = (gap - fmean(gaps) for gap in mean_interval(gaps))
    stretch = playouts.stretch(fmean(own), fmean(best))
    difference = rate - playouts.calibrated(fmean(best))
    bounds = difference + stretch * least, difference + stretch * most
    return write_moves(line), len(own), rate, low, high, difference, *bounds


def _each(plans: Iterable[Playable]) -> Iterable[Playable]:
    if isinstance(plans, Plan | Appraisal | Move | str):
        return [plans]
    if not isinstance(plans, Iterable):
        raise InvalidValueError(
            f"plans is a list of plans or of lines of moves, not {quote(plans)}"
        )
    return plans


def _line(position: Position, plan: Playable) -> list[Move]:
    if isinstance(plan, Plan) and plan.position != position:
        raise InvalidValueError(f"{plan!r} is for another position")
    return listed(position, plan.moves if isinstance(plan, Plan | Appraisal) else plan)


def _check_whole(name: str, value: object, least: int, most: int) -> None:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise InvalidValueError(
            f"{name} is a whole number from {least} to {most:,}, not {quote(value)}"
        )
