"""A proof of loss: a depth-first search of the looser game that finds no way to win."""

from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.encoding import Layout
from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import COLUMNS, KING, SETS, Integers, scramble, suit_of
from spider_widget.analysis.solver.columns import sets_done
from spider_widget.analysis.solver.looser_game import (
    STAYS,
    TABLE,
    count_room,
    deal_row,
    king_in_reach,
    lift_dealt,
    lift_king,
    lift_run,
    loosen,
    may_lie_in_suit,
    remove_set,
    shortfall,
)

SEARCHING, REFUTED, FAILED = range(3)
BYTES_PER_POSITION = 2 * 2 * 8
MOST_POSITIONS = 1 << 29

_WORDS = TABLE.itemsize // 8
_ENOUGH_SETS = 3  # with so many gone, the looser game has room for everything
_MOST_CHILDREN = 2 * COLUMNS * KING + 5
_STACK = 800  # far more than is seen; a full stack only loses the proof
_COUNTERS = np.dtype([(name, np.int64) for name in ("positions", "waiting")])


class Refutation(NamedTuple):
    counters: NDArray[Any]  # one record
    tables: NDArray[Any]  # the one at hand, then a stack of those still to try
    words: Integers  # the same memory, to copy and hash
    seen: Integers  # a hash table of fingerprints, two words each
    heads: Integers


def new_refutation(capacity: int) -> Refutation:
    words = np.zeros((_STACK, _WORDS), np.int64)
    seen = np.zeros((2 * capacity + 2, 2), np.int64)
    heads = np.zeros(COLUMNS, np.int64)
    return Refutation(np.zeros(1, _COUNTERS), words.view(TABLE).ravel(), words, seen, heads)


@kernel
def advance_refutation(search: Refutation, layout: Layout, until: int) -> int:
    """Search until `until` positions have had all their moves tried."""
    state, table = search.counters[0], search.tables[0]
    if not state.positions:
        state.waiting = 1
        copy(layout.lengths, search.tables[1].depth, COLUMNS)
        count_room(search.tables[1], layout)
    while state.waiting:
        if state.positions >= until:
            return SEARCHING
        copy(search.words[state.waiting], search.words[0], _WORDS)
        state.waiting -= 1
        if shortfall(table, int_of(0), int_of(0)) > table.floors:
            continue
        is_full = 2 * state.positions + 2 >= len(search.seen)
        sets = table.sets[0] + table.sets[1] + table.sets[2] + table.sets[3]
        if is_full or sets >= min(_ENOUGH_SETS, SETS - sets_done(layout)):
            return FAILED
        loosen(table, layout, search.heads)
        if _is_new(search):
            state.positions += 1
            if state.waiting + _MOST_CHILDREN + 1 >= len(search.tables):
                return FAILED
            _expand(search, layout)
    return REFUTED


@inline
def _expand(search: Refutation, layout: Layout) -> None:
    state, table = search.counters[0], search.tables[0]
    if table.deals < len(layout.stock):
        deal_row(_child(search), layout)
        state.waiting += 1
    for place in range(COLUMNS):
        can_lift = search.heads[place] != STAYS
        if not table.dealt[place]:
            if can_lift:
                lift_run(_child(search), layout, place, search.heads[place])
                state.waiting += 1
        elif can_lift or may_lie_in_suit(table, layout, place):
            for on_floor in range(1 if table.depth[place] else KING + 1):
                state.waiting += lift_dealt(_child(search), layout, place, on_floor)
    # Sets come off the stack first, so that a table which can be won is soon given up.
    for suit in range(4):
        state.waiting += remove_set(_child(search), layout, suit)
    for place in range(COLUMNS):
        king = king_in_reach(table, layout, place)
        if king and not table.dealt[place]:
            child = _child(search)
            lift_king(child, layout, place)
            state.waiting += remove_set(child, layout, suit_of(king))
        elif king:
            for on_floor in range(1 if table.depth[place] else KING + 1):
                child = _child(search)
                if lift_dealt(child, layout, place, on_floor):
                    state.waiting += remove_set(child, layout, suit_of(king))


@inline
def _child(search: Refutation) -> Any:
    """A copy of the table at hand, just above the stack."""
    place = search.counters[0].waiting + 1
    copy(search.words[0], search.words[place], _WORDS)
    return search.tables[place]


@inline
def _is_new(search: Refutation) -> bool:
    one = other = 1
    for word in search.words[0]:
        one, other = scramble(one + word), scramble(other ^ word) + 1
        one, other = one ^ one >> 32, other ^ other >> 31
    one |= 1
    slot = (other >> 32 & 0x7FFFFFFF) * len(search.seen) >> 31
    while search.seen[slot, 0]:
        if search.seen[slot, 0] == one and search.seen[slot, 1] == other:
            return False
        slot = slot + 1 if slot + 1 < len(search.seen) else 0
    search.seen[slot, 0], search.seen[slot, 1] = one, other
    return True
