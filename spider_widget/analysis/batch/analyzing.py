"""Solve many deals."""

import math
from functools import partial
from typing import TYPE_CHECKING, Any

from spider_widget.advice.features import OPENING_FEATURES, opening_features
from spider_widget.analysis.batch.rows_file import Row, RowLayout
from spider_widget.analysis.batch.running import Batch, Key
from spider_widget.analysis.batch.starts import Sources, starts_of
from spider_widget.analysis.compiled import load
from spider_widget.analysis.expert.calls import KERNELS
from spider_widget.analysis.grading import difficulty, is_fresh, level_of
from spider_widget.analysis.solver import solve
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.analysis.solver.solving import prepare
from spider_widget.analysis.start import Start
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.formats.move_text import write_moves
from spider_widget.formats.text import FilePath

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = {
    "deal": str,
    "suits": int,
    "verdict": Verdict,
    "length": int,
    "score": int,
    "effort": int,
    "seconds": float,
    "difficulty": float,
    **dict.fromkeys(OPENING_FEATURES, int),
    "line": str,
}


def analyze(
    deals: Sources,
    seconds: float | None = 10,
    *,
    suits: int | None = None,
    shortest: bool = False,
    positions: int | None = None,
    grade: bool = True,
    jobs: int | None = None,
    output: FilePath | None = None,
    progress: bool | None = None,
) -> "DataFrame":
    """Solve each deal code, game, position or PySolFC game number: a row for each, in order.

    `seconds`, `shortest` and `positions` are those of `solve`, for each deal. Grading a deal, for
    its `difficulty` and `level`, takes longer than solving it, and `grade=False` leaves that out.
    `jobs` is the number of workers, by default all cores. Rows are added to the `output` file
    (.csv or .jsonl) as they are finished, and those already there are not done again. An interrupt
    returns the finished rows. `progress` forces the bar on or off.
    """
    limits = {"seconds": seconds, "positions": positions, "shortest": shortest}
    table = solving_batch(starts_of(deals, suits), limits, grade, jobs, output, progress).table()
    grades = zip(table["difficulty"], table["suits"], strict=True)
    levels = ["" if math.isnan(each) else level_of(each, suits) for each, suits in grades]
    table.insert(list(COLUMNS).index("difficulty") + 1, "level", levels)
    table["level"] = table["level"].astype(str)
    return table


def solving_batch(
    starts: list[Start],
    limits: dict[str, Any],
    grade: bool,
    jobs: int | None,
    output: FilePath | None,
    progress: bool | None,
) -> Batch:
    prepare(**limits)  # checks them and compiles the solver, once, before the workers start
    if not isinstance(grade, bool):
        raise InvalidValueError(f"grade is True or False, not {quote(grade)}")
    if grade:
        load(KERNELS, "the expert")
    keys: list[Key] = [(start.name,) for start in starts]
    return Batch(
        RowLayout(COLUMNS, ("deal",), _settings(limits)),
        keys,
        tasks={key: (start,) for key, start in zip(keys, starts, strict=True)},
        work=partial(_row, limits, grade),
        prefer="processes",
        unit="deal",
        jobs=jobs,
        output=output,
        progress=progress,
        is_whole=partial(_has_its_grade, grade),
    )


def _settings(limits: dict[str, Any]) -> str:
    numbers = (name for name in ("seconds", "positions") if limits[name] is not None)
    words = [f"{name}={float(limits[name]):.15g}" for name in numbers]
    return " ".join(words + ["shortest"] * bool(limits["shortest"])) or "unlimited"


def _has_its_grade(grade: bool, row: Row, start: Start) -> bool:
    if row["difficulty"] is None:
        return not (grade and is_fresh(start.position()))
    return bool(row["version"] > 1)


def _row(limits: dict[str, Any], grade: bool, start: Start, stored: Row | None = None) -> Row:
    row = stored or _solved(start, limits)
    return row | {"difficulty": difficulty(start.position()) if grade else None}


def _solved(start: Start, limits: dict[str, Any]) -> Row:
    solution = solve(start.game(), **limits)
    return {
        "deal": start.name,
        "suits": solution.start.suits,
        "verdict": str(solution.verdict),
        "length": len(solution.moves) if solution.verdict == "won" else None,
        "score": solution.score,
        "effort": solution.positions,
        "seconds": round(solution.seconds, 6),
        **opening_features(solution.start),
        "line": write_moves(solution.moves),
    }
