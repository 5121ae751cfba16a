"""The solver, which knows every card. Numba and NumPy are imported only when it first runs."""

from spider_widget.analysis.solver.solution import Solution
from spider_widget.analysis.solver.solving import solve
from spider_widget.analysis.solver.winnable import last_winnable

__all__ = ["Solution", "last_winnable", "solve"]
