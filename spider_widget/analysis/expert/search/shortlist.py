"""The ends of the best few plans that a search has found."""

from typing import Any

from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT


@inline
def score_of(work: Any, node: int) -> float:
    return float(work.node_value[node] - work.move_cost * work.node_moves[node])


@inline
def cores_of(work: Any, node: int) -> int:
    cores = 0
    for column in range(COLUMNS):
        cores += work.pile_core[work.node_piles[node, column]]
    return cores


@kernel
def shortlist(work: Any, wanted: int, alike: int, margin: float) -> int:
    """Fill `listed` with nodes, best first, and return their number.

    At most `alike` have the same cores, since those differ only in how loose cards are arranged.
    """
    count, floor = 0, NO_END
    for node in range(ROOT, work.nodes):
        floor = max(floor, score_of(work, node) - margin)
    for node in range(ROOT, work.nodes):
        score = score_of(work, node)
        if score <= floor or (count == wanted and score <= score_of(work, work.listed[count - 1])):
            continue
        cores = cores_of(work, node)
        place, same = min(count, wanted - 1), 0
        for index in range(count):
            same += work.listed_cores[index] == cores
            if same == alike:
                place = index
                break
        if place < count and score <= score_of(work, work.listed[place]):
            continue
        count += place == count
        while place and score > score_of(work, work.listed[place - 1]):
            work.listed[place] = work.listed[place - 1]
            work.listed_cores[place] = work.listed_cores[place - 1]
            place -= 1
        work.listed[place], work.listed_cores[place] = node, cores
    return count
