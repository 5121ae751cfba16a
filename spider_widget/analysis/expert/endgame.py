"""Positions with no unknown card, which are the solver's business."""

from typing import NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.solver import solve
from spider_widget.analysis.solver.solution import Solution, Verdict
from spider_widget.engine.errors import SpiderError
from spider_widget.engine.position import Position

BEFORE_RESIGNING = 500_000  # positions, so that the answer does not depend on the clock


class StoppedError(SpiderError):
    """`stop` was set while the expert was being compiled, or was waiting for the solver."""


class Solver(NamedTuple):
    on_compile: OnCompile | None = None
    stop: Stop | None = None

    def solve(self, position: Position, positions: int = BEFORE_RESIGNING) -> Solution:
        solution = solve(
            position, None, positions=positions, stop=self.stop, on_compile=self.on_compile
        )
        if solution.verdict != Verdict.WON and self.stop is not None and self.stop.is_set():
            raise StoppedError("stopped while the expert was waiting for the solver")
        return solution
