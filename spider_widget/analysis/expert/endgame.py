"""Positions with no unknown card, which are the solver's business."""

from typing import NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.solver import solve
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.engine.errors import SpiderError
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

# In positions searched, so that the answer does not depend on the clock.
BEFORE_RESIGNING = 500_000
FOR_A_SAMPLE = 20_000


class StoppedError(SpiderError):
    """`stop` was set while the expert was being compiled, or was waiting for the solver."""


class Endgame(NamedTuple):
    on_compile: OnCompile | None = None
    stop: Stop | None = None

    def win(self, position: Position, positions: int = BEFORE_RESIGNING) -> list[Move] | None:
        solution = solve(
            position, None, positions=positions, stop=self.stop, on_compile=self.on_compile
        )
        if solution.verdict == Verdict.WON:
            return solution.moves
        if self.stop is not None and self.stop.is_set():
            raise StoppedError("stopped while the expert was waiting for the solver")
        return None
