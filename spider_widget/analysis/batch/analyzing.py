"""Solve many deals."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

from spider_widget.advice.features import OPENING_FEATURES, opening_features
from spider_widget.analysis.batch.rows_file import Row, RowLayout
from spider_widget.analysis.batch.running import Batch, Key
from spider_widget.analysis.batch.starts import Deals, starts_of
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
    deals: Deals,
    seconds: float | None = 10,
    *,
    suits: int | None = None,
    shortest: bool = False,
    positions: int | None = None,
    grade: bool = True,
    jobs: int | None = None,
    output: FilePath | None = None,
    progress: bool | None = None,
) -> DataFrame:
    """Solve many deals on all cores, and return a DataFrame with a row for each, in order.

    If you interrupt it, it returns the finished rows, indexed by their place in `deals`, and sets
    `attrs["interrupted"]` on the DataFrame.

    Args:
        deals: Up to a million deal codes, games (from where they stand), fully known positions or
            whole numbers, which are PySolFC games. All are checked before any is solved.
        seconds: The solver's time limit for each deal, or None for no limit.
        suits: 1, 2 or 4, for deals that do not say. By default a number has 4, and a code has 1.
        shortest: True spends the whole limit on finding a shorter line, as in `solve`.
        positions: A limit on the positions searched for each deal. With `seconds=None`, only the
            column of seconds then varies between runs.
        grade: False leaves `difficulty` and `level` empty, which is several times quicker.
        jobs: The number of workers. They take a few seconds to start, so 1 is quicker for a handful
            of deals.
        output: A .csv or .jsonl file to which each row is added as it is finished. Rows that are
            already there are not done again, so the same call resumes a batch.
        progress: Whether to show a progress bar. By default notebooks and terminals show one.

    Columns:
        deal: The deal code. For a position or a game under way, "@" and a digest follow.
        suits: 1, 2 or 4.
        verdict: "won", "lost" (which is proved) or "unknown".
        line, length, score: The winning moves as text for `Game.play`, their number and the final
            score. They are empty unless the deal is won.
        effort, seconds: The positions that the solver searched, and its time.
        difficulty: The percentage of twelve quick games on the deal that were lost, played without
            seeing the hidden cards. It is empty for a game under way.
        level: "easy", "medium" or "hard", by that difficulty. The output file leaves it out.
        turnovers: The cards that can be turned before a deal. This is exact for a fresh deal, and
            otherwise the most that a search of 2,000 positions finds.
        in_suit_moves: The legal moves onto a card of the same suit.
        buried_kings: The Kings that lie face down in the columns.
        exposed_kings, exposed_aces: The columns that end in a King, and in an Ace.

    Example:
        >>> analyze([1, 14934], suits=4, jobs=1)[["deal", "verdict", "turnovers"]]
                    deal verdict  turnovers
        0      pysol-1-4     won          4
        1  pysol-14934-4    lost          2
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
