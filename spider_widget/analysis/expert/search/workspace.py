"""The records that the compiled expert works in. A kernel gets a whole record as one pointer."""

from typing import Any

from spider_widget.analysis.compiled.arrays import CACHE_LINE, np
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS, DECK
from spider_widget.analysis.expert.network.features import MAX_FEATURES
from spider_widget.analysis.expert.network.layers import ROW, SUMS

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
    # Each distinct column is stored once, as a pile, with its share of the network's first layer.
    pile_sums=(np.float32, (MAX_PILES, SUMS)),
    parent_sums=(np.float32, (SUMS,)),
    sums=(np.float32, (SUMS,)),
    active=(np.float32, (ROW,)),
    pile_cards=(np.int8, (MAX_PILES, DECK)),
    pile_key=(np.int64, (MAX_PILES,)),
    pile_core=(np.int64, (MAX_PILES,)),
    pile_length=(np.int8, (MAX_PILES,)),
    pile_hidden=(np.int8, (MAX_PILES,)),
    pile_disorder=(np.int16, (MAX_PILES,)),
    pile_slot=(np.int32, (MAX_PILES,)),
    pile_index=(np.int32, (2 * MAX_PILES,)),
    piles=np.int64,
    stock=np.int64,  # the deals left, which say whose first layer that is
    exchanges=(np.int64, (EXCHANGES, 2)),  # what recent manoeuvres made of their two piles
    era=np.int64,  # changes when the piles are forgotten, which puts those out of date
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
    # What disorder and moves take from a node's priority. The network alone barely minds them.
    tidiness=np.float64,
    thorough=np.int64,  # whether to try breaking a run to put part of it on another suit
    all_known=np.int64,
)
