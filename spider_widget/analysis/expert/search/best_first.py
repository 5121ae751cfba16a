"""Best-first search for the best way to the next turned card, the next deal or the win."""

import math
from typing import Any

from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import COLUMNS, can_deal, too_few_to_deal
from spider_widget.analysis.expert.network.model import (
    TO_DEAL,
    TO_MOVE,
    TO_TURN,
    add_share,
    clear,
    log_odds,
    propagate,
    swap_shares,
)
from spider_widget.analysis.expert.search.manoeuvres import list_manoeuvres, unpack_manoeuvre
from spider_widget.analysis.expert.search.workspace import (
    DECK_PILE,
    MAX_NODES,
    MAX_PILES,
    deck_pile,
    exchange,
    forget_piles,
    keep_pile,
    key_of,
    slot_of,
)

ROOT = 1
WON = 30.0  # in log-odds, like every value
NO_END = -1000.0  # the value of a node at which no plan can end

_DISORDER_OF_A_MOVE = 0.6
_PILES_KEPT = 400  # about what the processor's cache holds
_ROOM = 2100  # for the children of one node


@inline
def _sum_piles(work: Any, node: int, sums: Any) -> None:
    clear(sums)
    for column in range(COLUMNS + 1):
        add_share(work.pile_sums[work.node_piles[node, column]], sums)


@inline
def _offer(work: Any, node: int, turning: int) -> None:
    """Make the node the best end so far, if it is."""
    score = work.node_value[node] - work.move_cost * work.node_moves[node]
    if score > work.best_score:
        work.best, work.best_score, work.best_turns = node, score, turning


@kernel
def _admit(work: Any, weights: Any, stock: int, key: int, slot: int) -> None:
    """Value the node just written, whose shares are added up in `sums`, and queue it."""
    node = work.nodes
    work.nodes += 1
    work.node_key[node], work.node_slot[node], work.node_index[slot] = key, slot, node
    gaps = turning = cards = disorder = 0
    for column in range(COLUMNS):
        pile = work.node_piles[node, column]
        length, hidden = work.pile_length[pile], work.pile_hidden[pile]
        gaps += length + hidden == 0
        turning += (length == 0) & (hidden > 0)
        cards += length + hidden
        disorder += work.pile_disorder[pile]
    value = NO_END
    if work.all_known:
        if cards == 0:
            value = WON
        queue(work, 0, node, -disorder - 0.25 * work.node_moves[node])
    elif not too_few_to_deal(stock, cards):
        propagated = propagate(weights, stock, work.sums, work.scratch)
        if turning:
            value = log_odds(weights, stock, TO_TURN, propagated)
        else:
            if can_deal(stock, gaps):
                value = log_odds(weights, stock, TO_DEAL, propagated)
            untidy = disorder + _DISORDER_OF_A_MOVE * work.node_moves[node]
            priority = log_odds(weights, stock, TO_MOVE, propagated) - work.tidiness * untidy
            queue(work, gaps, node, priority)
    work.node_value[node] = value
    _offer(work, node, turning)


@inline
def _expand(work: Any, weights: Any, table: Any, parent: int) -> None:
    _sum_piles(work, parent, work.parent_sums)
    for index in range(list_manoeuvres(work, parent, table.stock)):
        if work.node_moves[parent] + work.manoeuvre_moves[index] > work.most_moves > 0:
            continue
        source, target, count, returned = unpack_manoeuvre(work.manoeuvres[index])
        piles = work.node_piles[parent]
        giver, taker = int_of(piles[source]), int_of(piles[target])
        given, taken, finished = exchange(work, weights, giver, taker, count, returned)
        # A sum of keys, because the order of the columns makes no difference to the chances.
        key = work.node_key[parent] + work.pile_key[given] + work.pile_key[taken]
        key -= work.pile_key[giver] + work.pile_key[taker]
        slot = slot_of(work.node_index, work.node_key, work.index_mask, key)
        if work.node_index[slot]:
            continue
        node = work.nodes
        copy(piles, work.node_piles[node], COLUMNS + 1)
        work.node_piles[node, source], work.node_piles[node, target] = given, taken
        work.node_parent[node], work.node_manoeuvre[node] = parent, work.manoeuvres[index]
        work.node_moves[node] = work.node_moves[parent] + work.manoeuvre_moves[index]
        swap_shares(work.parent_sums, work.sums, work.pile_sums, giver, given, taker, taken)
        done = work.node_done[parent] + finished
        if finished:
            work.node_piles[node, DECK_PILE] = deck_pile(work, weights, table, done)
            _sum_piles(work, node, work.sums)
        work.node_done[node] = done
        _admit(work, weights, table.stock, key, slot)


@inline
def _start(work: Any, weights: Any, table: Any) -> None:
    for node in range(ROOT, work.nodes):
        work.node_index[work.node_slot[node]] = 0
    if not 0 < work.piles < _PILES_KEPT or work.stock != table.stock:
        forget_piles(work)
    work.stock = table.stock
    key = unknown = 0
    for column in range(COLUMNS):
        copy(table.cards[column], work.pile_cards[work.piles], table.length[column])
        pile = keep_pile(work, weights, table.length[column], table.hidden[column])
        work.node_piles[ROOT, column] = pile
        key += work.pile_key[pile]
        unknown += table.hidden[column]
    clear_frontier(work)
    work.node_piles[ROOT, DECK_PILE] = deck_pile(work, weights, table, table.done)
    work.node_done[ROOT], work.node_moves[ROOT] = table.done, 0
    work.all_known = unknown + table.stock == 0
    work.nodes, work.best, work.best_score = ROOT, 0, NO_END
    _sum_piles(work, ROOT, work.sums)
    _admit(work, weights, table.stock, key, key & work.index_mask)


@kernel
def search(
    work: Any, networks: Any, table: Any, expansions: int, before_deal: int, limit: int
) -> int:
    """The node at which the best plan ends, or 0 if none was found.

    It expands `expansions` nodes. It goes on up to `before_deal` while the best plan is to deal,
    which buries whatever it has missed, and up to `limit` while it has no plan at all.
    """
    room = 1 << 13
    while room < min(MAX_NODES, 16 * limit):
        room *= 2
    work.index_mask = 2 * room - 1
    weights = networks[table.stock]
    _start(work, weights, table)
    gaps = 0
    for expanded in range(limit):
        enough = expansions if work.best_turns else before_deal
        if work.best and (expanded >= enough or work.all_known):
            break
        if work.best_score > work.good_enough > 0:
            break
        if work.nodes + _ROOM > room or work.piles + 2 * _ROOM > MAX_PILES:
            break
        for _ in range(COLUMNS + 1):
            gaps = gaps - 1 if gaps else COLUMNS
            if work.heap_size[gaps]:
                break
        if work.heap_size[gaps] == 0:
            break
        _expand(work, weights, table, take(work, gaps))
    return int(work.best)


@kernel
def has_met(work: Any, table: Any) -> bool:
    """Whether the last search has a node with this table's columns."""
    key = 0
    for column in range(COLUMNS):
        key += key_of(table.cards[column], table.length[column], table.hidden[column])
    return bool(work.node_index[slot_of(work.node_index, work.node_key, work.index_mask, key)])


# The nodes that wait to be expanded, and which comes next.
#
# A node that has just used a gap looks bad until the gap comes back. So there is a heap for each
# number of gaps, and the heaps take turns.
#
# Most nodes only shuffle cards between places that fit them equally well. A pile's *core* is the
# part that such moves leave alone. The more often a node's cores have been expanded, the lower its
# priority.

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
    """The node's promise, lowered by how often its cores have been expanded.

    Two counts matter: that of its rarest core, and that of all ten cores together.
    """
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
    """Remove the best node with this many gaps.

    A queued priority may be out of date, but can only be too high. So it is enough to work out the
    top node's again, and to queue that node again if it has fallen behind.
    """
    while True:
        node = _pop(work, gaps)
        priority = _priority(work, node)
        rival = work.heap[gaps, 0] // MAX_NODES / _PRIORITY_SCALE
        if work.heap_size[gaps] == 0 or priority + _TOLERANCE >= rival:
            _visit(work, node)
            return node
        _push(work, gaps, node, priority)
