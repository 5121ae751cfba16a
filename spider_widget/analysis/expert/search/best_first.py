"""Best-first search for the best way to the next turned card, the next deal or the win."""

from typing import Any

from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import COLUMNS, can_deal, too_few_to_deal
from spider_widget.analysis.expert.network.layers import (
    SUMS,
    TO_DEAL,
    TO_MOVE,
    TO_TURN,
    clear,
    log_odds,
    second_layer,
)
from spider_widget.analysis.expert.network.vectors import WIDTH, add, load, store, subtract
from spider_widget.analysis.expert.search.frontier import clear_frontier, queue, take
from spider_widget.analysis.expert.search.manoeuvres import list_manoeuvres, unpack_manoeuvre
from spider_widget.analysis.expert.search.piles import (
    deck_pile,
    exchange,
    forget_piles,
    keep_pile,
    key_of,
    slot_of,
)
from spider_widget.analysis.expert.search.workspace import DECK_PILE, MAX_NODES, MAX_PILES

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
        share = work.pile_sums[work.node_piles[node, column]]
        for unit in range(0, SUMS, WIDTH):
            store(sums, unit, add(load(sums, unit), load(share, unit)))


@inline
def _change(work: Any, unit: int, old: int, new: int) -> Any:
    shares = work.pile_sums
    return subtract(load(shares, new * SUMS + unit), load(shares, old * SUMS + unit))


@inline
def _offer(work: Any, node: int, turning: int) -> None:
    score = work.node_value[node] - work.move_cost * work.node_moves[node]
    if score > work.best_score:
        work.best, work.best_score, work.best_turns = node, score, turning


@kernel
def _admit(work: Any, weights: Any, stock: int, key: int, slot: int) -> None:
    """Value the node just written, whose first layer is in `sums`, and queue it."""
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
        second = second_layer(weights, stock, work.sums, work.active)
        if turning:
            value = log_odds(weights, stock, TO_TURN, second)
        else:
            if can_deal(stock, gaps):
                value = log_odds(weights, stock, TO_DEAL, second)
            untidy = disorder + _DISORDER_OF_A_MOVE * work.node_moves[node]
            priority = log_odds(weights, stock, TO_MOVE, second) - work.tidiness * untidy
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
        for unit in range(0, SUMS, WIDTH):
            change = add(_change(work, unit, giver, given), _change(work, unit, taker, taken))
            store(work.sums, unit, add(load(work.parent_sums, unit), change))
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
