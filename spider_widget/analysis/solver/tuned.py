"""The scoring that the solver has been tuned to."""

from functools import cache

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.webassembly import BUILT, on_disk
from spider_widget.analysis.solver.scoring import Scoring
from spider_widget.optional import IN_BROWSER

FOR_THE_BROWSER = BUILT / "scoring.npz"  # since working the tables out takes NumPy


@cache
def tuned_scoring(purpose: str) -> Scoring:
    if IN_BROWSER:
        with np.load(on_disk(FOR_THE_BROWSER)) as tables:
            return Scoring(*(tables[f"{purpose}-{name}"] for name in Scoring._fields))
    from spider_widget.analysis.solver.weighing import build_scoring, tuned_weights

    return build_scoring(tuned_weights()[purpose])
