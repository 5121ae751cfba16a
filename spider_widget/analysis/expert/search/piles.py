"""The store of distinct columns, which outlasts a search so that the next can use it too."""

from typing import Any

from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    SET_LENGTH,
    completes_set,
    continues_run,
    fits_on,
    run_length,
    suit_of,
)
from spider_widget.analysis.expert.network.features import describe_column, describe_deck
from spider_widget.analysis.expert.network.layers import add_features, clear
from spider_widget.analysis.expert.search.workspace import EXCHANGES, MAX_PILES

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
