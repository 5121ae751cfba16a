"""The order in which searches are tried. Only when to give up depends on the clock."""

import random
from collections.abc import Iterator
from itertools import count

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.detours import without_detours
from spider_widget.analysis.compiled.encoding import Layout, decode_move, encode_position
from spider_widget.analysis.solver import beam_state, exhaustive
from spider_widget.analysis.solver.budget import UNLIMITED, Budget
from spider_widget.analysis.solver.deadlock import is_deadlocked
from spider_widget.analysis.solver.passes import Finding, LooserPass, beam_pass, exhaustive_pass
from spider_widget.analysis.solver.scoring import MOVE, Scoring
from spider_widget.analysis.solver.tuned import tuned_scoring
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

_FIRST_WIDTH = 12
_FIRST_SHORTENING_WIDTH = 50
_PLAIN_PASSES = 5
# With few deals left, a table that these passes cannot win has little room: it needs other weights.
_EASY_PASSES = 2
_CRAMPED_DEALS = 3
_LOOSER_PER_WIDTH = 200  # it ends at once on most tables that can be won, so it gets half the time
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
    affordable = (memory - _SPARE_BYTES) // beam_state.BYTES_PER_WIDTH
    return min(width, affordable, beam_state.WIDEST)


def _fitting_capacity(capacity: int, memory: int) -> int:
    affordable = (memory - _SPARE_BYTES) // exhaustive.BYTES_PER_POSITION
    return min(capacity, affordable, exhaustive.MOST_POSITIONS)


def _with_noise(scoring: Scoring, seed: int) -> Scoring:
    """So that a pass does not fail just as the one before it did."""
    noise = random.Random(seed).randbytes(scoring.links.size)
    costs = [
        cost + byte % 8 for cost, byte in zip(scoring.links.ravel().tolist(), noise, strict=True)
    ]
    return scoring._replace(links=np.array(costs, np.int16).reshape(*scoring.links.shape))
