"""The kernels that Python calls, as Numba hands them to LLVM."""

import importlib
from typing import Any, NamedTuple

from spider_widget.analysis.compiled.detours import shorten_in_place
from spider_widget.analysis.compiled.native import llvm_code
from spider_widget.analysis.expert.draws import odds_after_draw
from spider_widget.analysis.expert.search.best_first import has_met, search
from spider_widget.analysis.expert.search.ends import best_unlike, shortlist
from spider_widget.analysis.expert.search.lookahead import (
    after_card,
    after_rows,
    hopeless_rows,
    play_plan,
    search_on,
)
from spider_widget.analysis.expert.search.tables import is_plain_win, move_to_node
from spider_widget.analysis.expert.search.workspace import forget_piles
from spider_widget.analysis.solver.beam import advance_beam
from spider_widget.analysis.solver.looser_game import advance_refutation
from spider_widget.analysis.solver.proofs import advance_tree

_WARMED_UP = ("solver.passes", "expert.thinking", "expert.draws")
_CALLED = (
    *(shorten_in_place, advance_beam, advance_tree, advance_refutation, forget_piles, search),
    *(has_met, search_on, after_card, after_rows, shortlist, best_unlike, move_to_node),
    *(hopeless_rows, is_plain_win, odds_after_draw, play_plan),
)
_LETTERS = {"bool": "?", "int64": "q", "float64": "d", "none": ""}


class Kernel(NamedTuple):
    name: str
    code: str  # a module of LLVM's, in which the kernel is called `symbol`
    symbol: str
    gives: str  # the letter of its result for `struct`, if it has one


def called_kernels() -> list[Kernel]:
    """Numba's cache must be empty, since it keeps no LLVM code."""
    for module in _WARMED_UP:
        importlib.import_module(f"spider_widget.analysis.{module}").warm_up()
    return list(map(_kernel, _CALLED))


def _kernel(function: Any) -> Kernel:
    code, symbol, result = llvm_code(function)
    return Kernel(function.__name__, code, symbol, _LETTERS[result])
