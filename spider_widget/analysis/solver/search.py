"""The order in which searches are tried. Only the budget's end depends on the clock."""

import random
from itertools import count

import numpy as np

from spider_widget.analysis.compiled.encoding import Layout, decode_move, encode_position
from spider_widget.analysis.solver import beam_state, exhaustive
from spider_widget.analysis.solver.budget import UNLIMITED, Budget
from spider_widget.analysis.solver.columns import Integers
from spider_widget.analysis.solver.passes import Outcome, beam_pass, exhaustive_pass, tidied
from spider_widget.analysis.solver.scoring import Scoring, tuned_scoring
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

FIRST_WIDTH = 16
GROWTH = 2
PROOF_PER_WIDTH = 24


def search(position: Position, budget: Budget, shortest: bool) -> tuple[list[Move] | None, bool]:
    """A winning line if one is found, and whether the position is proved lost."""
    layout = encode_position(position)
    line, is_lost = _settle(layout, budget)
    if line is None:
        return None, is_lost
    line = tidied(layout, line)
    if shortest:
        line = _shorten(layout, line, budget)
    return [decode_move(code) for code in line.tolist()], False


def warm_up() -> None:
    layout = encode_position(Deal(0, 1).position())
    budget = Budget(float("inf"), UNLIMITED, 0)
    beam_pass(layout, tuned_scoring("quick"), 1, budget)
    exhaustive_pass(layout, 1, budget)
    tidied(layout, np.empty(0, np.int64))


def _widest(budget: Budget) -> int:
    fitting = (budget.memory - beam_state.SPARE_BYTES) // beam_state.BYTES_PER_WIDTH
    return min(fitting, beam_state.WIDEST)


def _settle(layout: Layout, budget: Budget) -> Outcome:
    """Ever wider beams look for a win, and between them ever larger searches look for a proof."""
    largest = min(
        (budget.memory - beam_state.SPARE_BYTES) // exhaustive.BYTES_PER_POSITION,
        exhaustive.MOST_POSITIONS,
    )
    width, tried = FIRST_WIDTH, 0
    for attempt in count():
        if budget.is_spent:
            break
        scoring = _varied(tuned_scoring("quick"), attempt if width > _widest(budget) else 0)
        line = beam_pass(layout, scoring, min(width, _widest(budget)), budget)
        if line is not None:
            return Outcome(line)
        capacity = min(width * PROOF_PER_WIDTH, largest)
        if attempt % 2 and capacity > tried:
            outcome, tried = exhaustive_pass(layout, capacity, budget), capacity
            if outcome.is_lost or outcome.line is not None:
                return outcome
        width = min(width * GROWTH, UNLIMITED)
    return Outcome()


def _varied(scoring: Scoring, seed: int) -> Scoring:
    """The scoring with a little noise, so that a pass does not repeat an earlier one."""
    if not seed:
        return scoring
    noise = np.frombuffer(random.Random(seed).randbytes(scoring.links.size), np.uint8) % 8
    return scoring._replace(links=scoring.links + noise.reshape(scoring.links.shape))


def _shorten(layout: Layout, line: Integers, budget: Budget) -> Integers:
    width = 64
    for attempt in count():
        if budget.is_spent:
            break
        scoring = _varied(tuned_scoring("quick"), attempt)
        found = beam_pass(
            layout, scoring, min(width, _widest(budget)), budget, shorter_than=len(line)
        )
        if found is not None:
            line = tidied(layout, found)
        width *= 2
    return line
