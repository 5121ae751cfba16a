"""The solver, which knows every card. Numba and NumPy are imported only when it first runs."""

from spider_widget.analysis.solver.solution import Solution
from spider_widget.analysis.solver.solving import last_winnable, solve

__all__ = ["Solution", "last_winnable", "solve"]
