"""The nodes that wait to be expanded, and which comes next.

Using a gap looks bad until the gap comes back, so nodes compete only with those that have as many
gaps: there is a heap for each number, and they take turns.

Most nodes only shuffle cards between places that fit them equally well. A pile's *core* is what
such moves leave alone, and a node loses priority the more often its cores have been expanded.
"""

import math
from typing import Any

from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.search.workspace import MAX_NODES

_PRIORITY_SCALE = 1 << 16
_STALENESS = 0.15  # in log-odds
_TOLERANCE = 0.02  # a node that is this close to the next is not worth queueing again


@inline
def _visit_mask(work: Any) -> int:
    return int(work.index_mask >> 2)


@inline
def clear_frontier(work: Any) -> None:
    work.heap_size[:] = 0
    work.visits[: _visit_mask(work) + 1] = 0


@inline
def _priority(work: Any, node: int) -> float:
    """Its promise, less for the visits to its rarest core, and to all of its cores together."""
    rarest, together = MAX_NODES, 0
    for column in range(COLUMNS):
        core = work.pile_core[work.node_piles[node, column]]
        rarest = min(rarest, work.visits[core & _visit_mask(work), 0])
        together += core
    visits = (1.0 + rarest) * (1 + work.visits[together & _visit_mask(work), 1])
    return float(work.node_promise[node] - _STALENESS * math.log(visits))


@inline
def _visit(work: Any, node: int) -> None:
    together = 0
    for column in range(COLUMNS):
        core = work.pile_core[work.node_piles[node, column]]
        work.visits[core & _visit_mask(work), 0] += 1
        together += core
    work.visits[together & _visit_mask(work), 1] += 1


@inline
def _push(work: Any, gaps: int, node: int, priority: float) -> None:
    heap = work.heap[gaps]
    entry = int(priority * _PRIORITY_SCALE) * MAX_NODES + (MAX_NODES - 1 - node)
    at = work.heap_size[gaps]
    work.heap_size[gaps] += 1
    while at and heap[(at - 1) >> 1] < entry:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = entry


@inline
def _pop(work: Any, gaps: int) -> int:
    heap = work.heap[gaps]
    work.heap_size[gaps] -= 1
    size = work.heap_size[gaps]
    first, last = heap[0], heap[size]
    at, child = 0, 1
    while child < size:
        child += child + 1 < size and heap[child + 1] > heap[child]
        if heap[child] <= last:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last
    return int(MAX_NODES - 1 - (first & (MAX_NODES - 1)))


@inline
def queue(work: Any, gaps: int, node: int, promise: float) -> None:
    work.node_promise[node] = promise
    _push(work, gaps, node, _priority(work, node))


@kernel
def take(work: Any, gaps: int) -> int:
    """The best node with this many gaps. Priorities only fall, so each is renewed at the top."""
    while True:
        node = _pop(work, gaps)
        priority = _priority(work, node)
        rival = work.heap[gaps, 0] // MAX_NODES / _PRIORITY_SCALE
        if work.heap_size[gaps] == 0 or priority + _TOLERANCE >= rival:
            _visit(work, node)
            return node
        _push(work, gaps, node, priority)
