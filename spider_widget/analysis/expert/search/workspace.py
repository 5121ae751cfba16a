"""The records that the compiled expert works in. A kernel gets a whole record as one pointer."""

from typing import Any

from spider_widget.analysis.compiled.arrays import CACHE_LINE, np
from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    COLUMNS,
    DECK,
    SET_LENGTH,
    completes_set,
    continues_run,
    fits_on,
    run_length,
    suit_of,
)
from spider_widget.analysis.expert.network.inputs import (
    MAX_FEATURES,
    describe_column,
    describe_deck,
)
from spider_widget.analysis.expert.network.model import (
    SCRATCH,
    add_features,
    clear,
    shares_field,
)

MAX_PILES = 1 << 15
MAX_NODES = 1 << 18
MAX_LISTED = 256
EXCHANGES = 1 << 12
# A node has a pile for each column, and one more that stands for the rest of the deck.
DECK_PILE = COLUMNS


def record(**fields: Any) -> "np.dtype[np.void]":
    """A record type whose size keeps an array of them on cache lines."""
    packed = np.dtype(list(fields.items()), align=True)
    padding = ("padding", np.int8, (CACHE_LINE - packed.itemsize % CACHE_LINE,))
    return np.dtype([*fields.items(), padding], align=True)


# What a player knows. A column with no face-up card over face-down ones is about to turn one.
TABLE = record(
    cards=(np.int8, (COLUMNS, DECK)),  # face up only
    length=(np.int64, (COLUMNS,)),
    hidden=(np.int64, (COLUMNS,)),
    unseen=(np.int8, (CARD_CODES,)),  # copies of each card
    done=np.int64,  # four bits for each suit's finished sets
    stock=np.int64,
    suits=np.int64,
)

WORKSPACE = record(
    # Each distinct column is stored once, as a pile, with its share of the network's sums.
    pile_sums=shares_field(MAX_PILES),
    parent_sums=shares_field(),
    sums=shares_field(),
    scratch=SCRATCH,
    pile_cards=(np.int8, (MAX_PILES, DECK)),
    pile_key=(np.int64, (MAX_PILES,)),
    pile_core=(np.int64, (MAX_PILES,)),
    pile_length=(np.int8, (MAX_PILES,)),
    pile_hidden=(np.int8, (MAX_PILES,)),
    pile_disorder=(np.int16, (MAX_PILES,)),
    pile_slot=(np.int32, (MAX_PILES,)),
    pile_index=(np.int32, (2 * MAX_PILES,)),
    piles=np.int64,
    stock=np.int64,  # the deals left, which say which network the shares are for
    exchanges=(np.int64, (EXCHANGES, 2)),  # what recent manoeuvres made of their two piles
    # It changes when the piles are forgotten, which puts all `exchanges` out of date.
    era=np.int64,
    features=(np.int16, (MAX_FEATURES,)),
    # The positions that a search has met. Node 0 means none, and node 1 is where it began.
    node_piles=(np.int16, (MAX_NODES, COLUMNS + 1)),
    node_key=(np.int64, (MAX_NODES,)),
    node_done=(np.int32, (MAX_NODES,)),
    node_parent=(np.int32, (MAX_NODES,)),
    node_manoeuvre=(np.int32, (MAX_NODES,)),
    node_moves=(np.int32, (MAX_NODES,)),
    node_value=(np.float32, (MAX_NODES,)),  # log-odds if the plan ends here
    node_promise=(np.float32, (MAX_NODES,)),  # how good it looks to search on from
    node_slot=(np.int32, (MAX_NODES,)),
    node_index=(np.int32, (2 * MAX_NODES,)),
    nodes=np.int64,
    index_mask=np.int64,
    # The nodes still to expand: a heap for each number of gaps.
    heap=(np.int64, (COLUMNS + 1, MAX_NODES)),
    heap_size=(np.int64, (COLUMNS + 1,)),
    visits=(np.int32, (MAX_NODES // 2, 2)),  # expansions by key: of one core, of all ten
    # The manoeuvres from the node being expanded.
    manoeuvres=(np.int32, (2048,)),
    manoeuvre_moves=(np.int32, (2048,)),
    tops=(np.int64, (COLUMNS,)),  # each column's exposed card
    ordered=(np.int64, (COLUMNS,)),  # how many of its last cards descend in rank
    runs=(np.int8, (COLUMNS, 16)),  # [column, n]: how many runs its last n cards make
    listed=(np.int64, (MAX_LISTED,)),  # the ends of the best plans
    listed_cores=(np.int64, (MAX_LISTED,)),
    best=np.int64,
    best_score=np.float64,
    best_turns=np.int64,  # whether the best plan turns a card
    good_enough=np.float64,  # a score above 0 at which the search may end early
    most_moves=np.int64,  # in a plan; 0 for any number
    move_cost=np.float64,
    # How much disorder and moves lower a node's priority. The network alone hardly minds them.
    tidiness=np.float64,
    thorough=np.int64,  # whether to try breaking a run to put part of it on another suit
    all_known=np.int64,
)


# The store of distinct columns, which outlasts a search so that the next can use it too.

_MULTIPLIER = 0x2545F4914F6CDD1D
_ERAS = 1 << 12


@inline
def mix(key: int, value: int) -> int:
    key = (key + value + 1) * _MULTIPLIER
    return key ^ (key >> 29 & 0x7FFFFFFFF)


@kernel
def forget_piles(work: Any) -> None:
    """Needed whenever the weights change. Pile 0 means none."""
    for pile in range(1, work.piles):
        work.pile_index[work.pile_slot[pile]] = 0
    work.piles = 1
    work.era = (work.era + 1) % _ERAS
    if work.era == 0:
        work.exchanges[:] = 0


@inline
def slot_of(index: Any, keys: Any, mask: int, key: int) -> int:
    """Where a hash table of piles or nodes has this key, or else the free slot for it."""
    slot = key & mask
    while index[slot] and keys[index[slot]] != key:
        slot = (slot + 1) & mask
    return slot


@inline
def _register(work: Any, weights: Any, key: int, slot: int, features: int) -> None:
    pile = work.piles
    work.piles += 1
    work.pile_index[slot] = pile
    work.pile_slot[pile] = slot
    work.pile_key[pile] = key
    clear(work.pile_sums[pile])
    add_features(weights, work.features, features, work.pile_sums[pile])


@inline
def _core(cards: Any, length: int, hidden: int) -> int:
    """A key for the pile as far as the last card that lies on one which it does not fit."""
    while length > 1 and fits_on(cards[length - 1], cards[length - 2]):
        length -= 1
    return key_of(cards, length, hidden)


@inline
def key_of(cards: Any, length: int, hidden: int) -> int:
    key = mix(0, hidden)
    for index in range(length):
        key = mix(key, cards[index])
    return key


@kernel
def keep_pile(work: Any, weights: Any, length: int, hidden: int) -> int:
    """The pile for the cards just written to the first free row of `pile_cards`."""
    cards = work.pile_cards[work.piles]
    key = key_of(cards, length, hidden)
    slot = slot_of(work.pile_index, work.pile_key, 2 * MAX_PILES - 1, key)
    if work.pile_index[slot] == 0:
        disorder = 2 if length else 0
        for index in range(1, length):
            if not continues_run(cards[index], cards[index - 1]):
                disorder += 2 if fits_on(cards[index], cards[index - 1]) else 4
        work.pile_disorder[work.piles] = disorder + (1 if length else 0)
        work.pile_core[work.piles] = _core(cards, length, hidden)
        work.pile_length[work.piles] = length
        work.pile_hidden[work.piles] = hidden
        _register(
            work, weights, key, slot, describe_column(cards, length, hidden, work.features, 0)
        )
    return int(work.pile_index[slot])


@kernel
def deck_pile(work: Any, weights: Any, table: Any, done: int) -> int:
    key = mix(mix(-99, done), table.stock)
    for card in range(CARD_CODES):
        key = mix(key, table.unseen[card])
    slot = slot_of(work.pile_index, work.pile_key, 2 * MAX_PILES - 1, key)
    if work.pile_index[slot] == 0:
        _register(work, weights, key, slot, describe_deck(table, done, work.features, 0))
    return int(work.pile_index[slot])


@inline
def _splice(
    work: Any, weights: Any, lower: int, drop: int, upper: int, take: int
) -> tuple[int, int]:
    """Take `drop` cards off `lower`, and put on the last `take` of `upper`.

    Returns the new pile, and what the sets that this finishes add to a table's `done`.
    """
    cards = work.pile_cards[work.piles]
    kept = work.pile_length[lower] - drop
    copy(work.pile_cards[lower], cards, kept)
    start = work.pile_length[upper] - take
    for index in range(take):
        cards[kept + index] = work.pile_cards[upper, start + index]
    length, finished = kept + take, 0
    # A set that leaves may uncover another, in a position that was set up.
    while length >= SET_LENGTH and completes_set(run_length(cards, 0, length)):
        length, finished = length - SET_LENGTH, finished + (1 << 4 * suit_of(cards[length - 1]))
    return keep_pile(work, weights, length, int_of(work.pile_hidden[lower])), finished


@inline
def exchange(
    work: Any, weights: Any, giver: int, taker: int, count: int, returned: int
) -> tuple[int, int, int]:
    """The two piles after a manoeuvre, and the sets that it finishes.

    Nodes share most of their piles, so the answer is usually remembered.
    """
    key = (((work.era * MAX_PILES + giver) * MAX_PILES + taker) * 16 + count) * 16 + returned
    memo = work.exchanges[mix(0, key) >> 32 & (EXCHANGES - 1)]
    if memo[0] != key:
        given, first = _splice(work, weights, giver, count, taker, returned)
        taken, second = _splice(work, weights, taker, returned, giver, count)
        memo[0], memo[1] = key, (first + second) << 32 | given << 16 | taken
    return memo[1] >> 16 & 0xFFFF, memo[1] & 0xFFFF, memo[1] >> 32
