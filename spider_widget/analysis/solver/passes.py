"""Single runs of the kernels, in slices so short that Python sees an interrupt at once."""

from typing import NamedTuple

from spider_widget.analysis.compiled.encoding import Layout
from spider_widget.analysis.solver import refuting
from spider_widget.analysis.solver.beam import advance_beam
from spider_widget.analysis.solver.beam_state import new_beam
from spider_widget.analysis.solver.budget import SLICE, Budget
from spider_widget.analysis.solver.exhaustive import LOST, SEARCHING, WON, advance_tree, new_tree
from spider_widget.analysis.solver.scoring import Scoring


class Finding(NamedTuple):
    """A winning line, a proof of loss, or neither."""

    line: list[int] | None = None
    is_lost: bool = False


def beam_pass(
    layout: Layout,
    scoring: Scoring,
    width: int,
    budget: Budget,
    *,
    ordered: bool = False,
    shortest: bool = False,
    wary: bool = False,
) -> list[int] | None:
    """The first win found or, with `shortest`, the best that the pass finds.

    A `wary` pass spends time to keep out of dead ends once the stock is gone.
    """
    beam = new_beam(width)
    state = beam.counters[0]
    state["ordered"], state["first_win_only"], state["wary"] = ordered, not shortest, wary
    limit, done, has_more = budget.positions_left, 0, True
    while has_more and not budget.is_spent:
        has_more = advance_beam(beam, scoring, layout, done + SLICE, limit)
        budget.positions += int(state["positions"]) - done
        done = int(state["positions"])
    return beam.line[: state["line_length"]].tolist() or None


def exhaustive_pass(layout: Layout, capacity: int, budget: Budget) -> Finding:
    tree = new_tree(capacity)
    state = tree.counters[0]
    limit, done, status = budget.positions_left, 0, SEARCHING
    while status == SEARCHING and not budget.is_spent:
        status = advance_tree(tree, layout, min(done + SLICE // 10, limit))
        budget.positions += int(state["positions"]) - done
        done = int(state["positions"])
    line = tree.line[: state["length"]].tolist()[::-1] if status == WON else None
    return Finding(line, status == LOST)


class LooserPass:
    """One search of the looser game, which goes on whenever it is given more positions."""

    def __init__(self, layout: Layout, memory: int) -> None:
        capacity = min(memory // refuting.BYTES_PER_POSITION, refuting.MOST_POSITIONS)
        self._layout, self._search = layout, refuting.new_refutation(capacity)
        self._status = refuting.SEARCHING

    def refutes(self, positions: int, budget: Budget) -> bool:
        state = self._search.counters[0]
        done = int(state["positions"])
        limit = done + min(positions, budget.positions_left)
        while self._status == refuting.SEARCHING and done < limit and not budget.is_spent:
            until = min(done + SLICE // 10, limit)
            self._status = refuting.advance_refutation(self._search, self._layout, until)
            budget.positions += int(state["positions"]) - done
            done = int(state["positions"])
        return self._status == refuting.REFUTED
