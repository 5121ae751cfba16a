"""Solve many deals."""

from functools import partial
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.batch.difficulty import difficulty
from spider_widget.analysis.batch.opening import FEATURES, opening_features
from spider_widget.analysis.batch.rows_file import Layout, Row
from spider_widget.analysis.batch.running import Batch, Key
from spider_widget.analysis.batch.starts import Sources, starts_of
from spider_widget.analysis.solver import solve
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.analysis.solver.solving import prepare
from spider_widget.analysis.start import Start
from spider_widget.formats.files import FilePath
from spider_widget.formats.moves import write_moves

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
    **dict.fromkeys(FEATURES, int),
    "line": str,
}


def analyze(
    deals: Sources,
    seconds: float | None = 10,
    *,
    suits: int | None = None,
    shortest: bool = False,
    positions: int | None = None,
    jobs: int | None = None,
    output: FilePath | None = None,
    progress: bool | None = None,
) -> "DataFrame":
    """Solve each deal code, game, position or PySolFC game number: a row for each, in order.

    `seconds`, `shortest` and `positions` are those of `solve`, for each deal. `jobs` is the number
    of workers, by default all cores. Rows are added to the `output` file (.csv or .jsonl) as they
    are finished, and those already there are not done again. An interrupt returns the finished
    rows. `progress` forces the bar on or off.
    """
    limits = {"seconds": seconds, "positions": positions, "shortest": shortest}
    return solving_batch(starts_of(deals, suits), limits, jobs, output, progress).table()


def solving_batch(
    starts: list[Start],
    limits: dict[str, Any],
    jobs: int | None,
    output: FilePath | None,
    progress: bool | None,
) -> Batch:
    prepare(**limits)  # checks them and compiles the solver, once, before the workers start
    keys: list[Key] = [(start.name,) for start in starts]
    return Batch(
        Layout(COLUMNS, ("deal",), _settings(limits)),
        keys,
        tasks={key: (start,) for key, start in zip(keys, starts, strict=True)},
        work=partial(_row, **limits),
        prefer="processes",
        unit="deal",
        jobs=jobs,
        output=output,
        progress=progress,
    )


def _settings(limits: dict[str, Any]) -> str:
    numbers = (name for name in ("seconds", "positions") if limits[name] is not None)
    words = [f"{name}={float(limits[name]):.15g}" for name in numbers]
    return " ".join(words + ["shortest"] * bool(limits["shortest"])) or "unlimited"


def _row(start: Start, **limits: Any) -> Row:
    solution = solve(start.game(), **limits)
    return {
        "deal": start.name,
        "suits": solution.start.suits,
        "verdict": str(solution.verdict),
        "length": len(solution.moves) if solution.verdict == "won" else None,
        "score": solution.score,
        "effort": solution.positions,
        "seconds": round(solution.seconds, 6),
        "difficulty": difficulty(solution.start),
        **opening_features(solution.start),
        "line": write_moves(solution.moves),
    }
