"""Spread a batch over joblib's workers, with a progress bar, and keep what is finished."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.batch.rows_file import Row, RowLayout, resumed
from spider_widget.analysis.compiled.loading import say
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.environment import leaving_ctrl_c_to, progress_bar, require
from spider_widget.formats.text import FilePath

if TYPE_CHECKING:
    from pandas import DataFrame

Key = tuple[str, ...]

MOST_JOBS = 1024
_WHAT = "A batch"
_DTYPES: dict[type, Any] = {int: "Int64", float: "float64"}


@dataclass
class Batch:
    """`work(*tasks[key])` makes a row. `keys` is the order of the table, and may repeat a key."""

    layout: RowLayout
    keys: list[Key]
    tasks: dict[Key, tuple[Any, ...]]
    work: Callable[..., Row]
    prefer: str
    unit: str
    jobs: int | None
    output: FilePath | None
    progress: bool | None
    check: Callable[[Row], None] = lambda _: None  # raises for a stored row that is out of date
    # Whether a stored row is complete, given the row and its task. If it is not, `work` is also
    # given the row, to fill in. The rows in the file are never rewritten.
    is_whole: Callable[..., bool] = lambda *_: True

    def __post_init__(self) -> None:
        jobs = self.jobs
        is_number = isinstance(jobs, Integral) and not isinstance(jobs, bool)
        if jobs is not None and not (is_number and 0 < abs(jobs) <= MOST_JOBS):
            raise InvalidValueError(
                f"jobs is a number of workers from 1 to {MOST_JOBS}, or None for all cores, "
                f"not {quote(jobs)}"
            )

    def run(self, keep: Callable[[Key, Row], object]) -> bool:
        """Hand each row to `keep` as it is finished. False if an interrupt cut that short."""
        waiting, stored = dict(self.tasks), set[Key]()

        def finished(row: Row) -> None:
            if (key := self.layout.key_of(row)) in waiting:
                keep(key, row)
                del waiting[key]

        def found(row: Row) -> None:
            if (key := self.layout.key_of(row)) in waiting and key not in stored:
                self.check(row)
                stored.add(key)
                if self.is_whole(row, *self.tasks[key]):
                    finished(row)
                else:
                    waiting[key] = *self.tasks[key], row

        try:
            with ExitStack() as stack:
                store = None
                if self.output is not None:
                    store = stack.enter_context(resumed(self.output, self.layout, found))
                if stored:
                    rows = f"{len(stored):,} of {len(self.tasks):,} rows"
                    say(f"Resuming: {rows} are in {self.output}.")
                if waiting:
                    total = len(self.tasks)
                    bar = progress_bar(
                        total, self.unit, self.progress, done=total - len(waiting), stays=True
                    )
                    advance_to = stack.enter_context(bar)
                    for row in stack.enter_context(self._results(list(waiting.values()))):
                        if store and self.layout.key_of(row) not in stored:
                            store(row)
                        finished(row)
                        advance_to(total - len(waiting))
        except KeyboardInterrupt:
            done = len(self.tasks) - len(waiting)
            advice = "" if self.output is None else " Run it again to resume."
            say(f"Interrupted: {done:,} of {len(self.tasks):,} rows are kept.{advice}")
            return False
        return True

    def table(self) -> "DataFrame":
        require("joblib", _WHAT)  # first, since in a browser pandas alone would not help
        pandas = require("pandas", _WHAT)
        columns = self.layout.columns
        rows: dict[Key, tuple[Any, ...]] = {}
        is_finished = self.run(lambda key, row: rows.setdefault(key, tuple(map(row.get, columns))))
        places = pandas.Index([place for place, key in enumerate(self.keys) if key in rows])
        kept = [rows[key] for key in self.keys if key in rows]
        table: DataFrame = pandas.DataFrame(
            {
                name: pandas.Series([row[place] for row in kept], places, _DTYPES.get(kind, str))
                for place, (name, kind) in enumerate(columns.items())
            }
        )
        table.attrs["interrupted"] = not is_finished
        return table

    @contextmanager
    def _results(self, tasks: list[tuple[Any, ...]]) -> Iterator[Iterator[Row]]:
        joblib = require("joblib", _WHAT)
        _, configured = joblib.parallel.get_active_backend()
        jobs = 1 if len(tasks) == 1 else self.jobs or configured or -1
        parallel = joblib.Parallel(int(jobs), prefer=self.prefer, return_as="generator_unordered")
        delayed = joblib.delayed(leaving_ctrl_c_to)
        results = parallel(delayed(os.getpid(), self.work, *task) for task in tasks)
        try:
            yield results
        finally:
            # Stopping early is meant, so joblib's advice against it is not for the user.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                results.close()
