"""The passes of a search, and the order in which they are tried."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.rules import Layout, decode_move, encode_position
from spider_widget.analysis.solver import beam_levels, looser_game, proofs
from spider_widget.analysis.solver.beam import advance_beam
from spider_widget.analysis.solver.beam_levels import new_beam
from spider_widget.analysis.solver.proofs import (
    LOST,
    SEARCHING,
    WON,
    advance_tree,
    is_deadlocked,
    new_tree,
)
from spider_widget.analysis.solver.scoring import MOVE, Scoring, tuned_scoring
from spider_widget.analysis.solver.solving import SLICE, UNLIMITED, Budget
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

# Single runs of the kernels, in slices so short that Python sees an interrupt at once.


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
        capacity = min(memory // looser_game.BYTES_PER_TABLE, looser_game.MOST_TABLES)
        self._layout, self._search = layout, looser_game.new_refutation(capacity)
        self._status = looser_game.UNDECIDED

    def refutes(self, positions: int, budget: Budget) -> bool:
        state = self._search.counters[0]
        done = int(state["positions"])
        limit = done + min(positions, budget.positions_left)
        while self._status == looser_game.UNDECIDED and done < limit and not budget.is_spent:
            until = min(done + SLICE // 10, limit)
            self._status = looser_game.advance_refutation(self._search, self._layout, until)
            budget.positions += int(state["positions"]) - done
            done = int(state["positions"])
        return self._status == looser_game.REFUTED


# The order in which searches are tried. Only when to give up depends on the clock.

_FIRST_WIDTH = 12
_FIRST_SHORTENING_WIDTH = 50
_PLAIN_PASSES = 5
# With few deals left, a table that these passes cannot win has little room: it needs other weights.
_EASY_PASSES = 2
_CRAMPED_DEALS = 3
# Positions of the looser game for each unit of the beam's width. That is up to half the time, but
# on most tables that can be won it ends at once.
_LOOSER_PER_WIDTH = 200
_LOOSER_SHARE = 4  # of the memory, a quarter
_PROOF_PER_WIDTH = 32  # gives proofs about a tenth of the time
_PROOF_OF_SHORTEST = 50_000
_SPARE_BYTES = 300_000


def search(position: Position, budget: Budget, shortest: bool) -> tuple[list[Move] | None, bool]:
    """A winning line if one is found, and whether the position is proved lost."""
    layout = encode_position(position)
    line, is_lost = _settle(position, layout, budget)
    if line is None:
        return None, is_lost
    line = without_detours(layout, line)
    if shortest:
        scoring = tuned_scoring("short" if position.suits == 4 else "short-few-suits")
        line = _shorten(layout, line, scoring, budget)
    return [decode_move(code) for code in line], False


def warm_up() -> None:
    layout = encode_position(Deal(0, 1).position())
    budget = Budget(float("inf"), UNLIMITED, 0)
    beam_pass(layout, tuned_scoring("quick"), 1, budget)
    exhaustive_pass(layout, 1, budget)
    LooserPass(layout, memory=0).refutes(1, budget)
    without_detours(layout, [])


def _settle(position: Position, layout: Layout, budget: Budget) -> Finding:
    """Ever wider beams look for a win, and between them ever larger searches look for a proof."""
    tried, looser, memory = 0, None, budget.memory
    for attempt, width in _doublings(_FIRST_WIDTH, budget):
        is_cramped = attempt >= _EASY_PASSES and len(position.stock) <= _CRAMPED_DEALS
        if is_cramped and not looser:
            looser = LooserPass(layout, memory // _LOOSER_SHARE)
            memory -= memory // _LOOSER_SHARE
        if looser and looser.refutes(width * _LOOSER_PER_WIDTH, budget):
            return Finding(is_lost=True)
        scoring = tuned_scoring("cramped" if is_cramped else "quick")
        if attempt >= _PLAIN_PASSES:
            scoring = _with_noise(scoring, attempt)
        fitting = _fitting_width(width, memory)
        ordered = width > 2 * fitting and attempt % 2 == 1
        line = beam_pass(layout, scoring, fitting, budget, ordered=ordered, wary=is_cramped)
        if line is not None:
            return Finding(line)
        if attempt == 1 and is_deadlocked(position):
            return Finding(is_lost=True)
        capacity = _fitting_capacity(width * _PROOF_PER_WIDTH, memory)
        if attempt % 2 and capacity > tried:
            finding, tried = exhaustive_pass(layout, capacity, budget), capacity
            if finding.is_lost or finding.line is not None:
                return finding
    return Finding()


def _shorten(layout: Layout, line: list[int], scoring: Scoring, budget: Budget) -> list[int]:
    """Ever wider beams that charge for each move: more after a win, and less after a failure."""
    capacity = _fitting_capacity(_PROOF_OF_SHORTEST, budget.memory)
    shortest = exhaustive_pass(layout, capacity, budget).line
    if shortest is not None:
        return shortest
    settings = scoring.settings.copy()
    for attempt, width in _doublings(_FIRST_SHORTENING_WIDTH, budget):
        fitting = _fitting_width(width, budget.memory)
        varied = scoring if fitting == width else _with_noise(scoring, attempt)
        varied = varied._replace(settings=settings)
        found = beam_pass(layout, varied, fitting, budget, shortest=True)
        for stage in settings:
            stage[MOVE] = max(stage[MOVE] + (-3 if found is None else 2), 0)
        if found is not None:
            line = min(line, without_detours(layout, found), key=len)
    return line


def _doublings(first: int, budget: Budget) -> Iterator[tuple[int, int]]:
    for attempt in count():
        if budget.is_spent:
            return
        yield attempt, first << min(attempt, 40)


def _fitting_width(width: int, memory: int) -> int:
    affordable = (memory - _SPARE_BYTES) // beam_levels.BYTES_PER_WIDTH
    return min(width, affordable, beam_levels.WIDEST)


def _fitting_capacity(capacity: int, memory: int) -> int:
    affordable = (memory - _SPARE_BYTES) // proofs.BYTES_PER_POSITION
    return min(capacity, affordable, proofs.MOST_POSITIONS)


def _with_noise(scoring: Scoring, seed: int) -> Scoring:
    """The scoring with a little noise, so that a pass does not fail in the same way as the last."""
    noise = random.Random(seed).randbytes(scoring.links.size)
    costs = [
        cost + byte % 8 for cost, byte in zip(scoring.links.ravel().tolist(), noise, strict=True)
    ]
    return scoring._replace(links=np.array(costs, np.int16).reshape(*scoring.links.shape))
