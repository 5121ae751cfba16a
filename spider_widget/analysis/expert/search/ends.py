"""Where a search's plans end: the best few, and those that really differ."""

from typing import Any

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import COLUMNS, Integers
from spider_widget.analysis.expert.search.best_first import NO_END, ROOT

# The ends of the best few plans that a search has found.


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


# The ends of a search's plans that really differ from one another.


def different_ends(work: Any, first: int, wanted: int) -> list[int]:
    """Nodes: `first`, then the best for each other goal, then the best that differ in their cores.

    A goal is the column whose card turns, or the deal. Ends with the same cores differ only in how
    loose cards are arranged, and count as one.
    """
    found = {first: None}
    for by_cores in (False, True):
        taken = [first]
        while len(found) < wanted and (
            node := best_unlike(work, np.array(taken, np.int64), by_cores)
        ):
            taken.append(node)
            found[node] = None
    return list(found)


def best_for_each_goal(work: Any) -> list[int]:
    found = list[int]()
    while node := best_unlike(work, np.array(found, np.int64), False):
        found.append(node)
    return found


@kernel
def best_unlike(work: Any, taken: Integers, by_cores: bool) -> int:
    """The best end whose goal, or cores, none of these nodes has; or 0."""
    best = 0
    for node in range(ROOT, work.nodes):
        if work.node_value[node] > NO_END and (
            not best or score_of(work, node) > score_of(work, best)
        ):
            key, is_new = _goal_or_cores(work, node, by_cores), True
            for other in taken:
                is_new = is_new and _goal_or_cores(work, other, by_cores) != key
            best = node if is_new else best
    return best


@inline
def _goal_or_cores(work: Any, node: int, by_cores: bool) -> int:
    if by_cores:
        return cores_of(work, node)
    goal = 0
    for column in range(COLUMNS):
        pile = work.node_piles[node, column]
        goal |= (work.pile_length[pile] == 0 and work.pile_hidden[pile] > 0) << column
    return goal
