"""A game that allows all that the real one does, in far fewer positions.

Most real positions differ only in where cards lie that can go to and fro. Here a card stays in its
place until it could move once. From then on it is *loose*, and lies wherever suits best, provided
that there is `room`: for each rank, the cards of the next rank less those that they must carry.
Columns that hold only loose cards are `floors`, and each can carry one more.

A deal buries the loose cards, in an order that is left open. When a dealt card is lifted, the
ladder under it may end on any rank that was possible then, so its column makes an *offer*: room for
one card from a range of ranks.

A set may leave as soon as all of its cards are loose, or lie in the last run of its King's column.
"""

from typing import Any, NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import copy, inline, int_of, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    KING,
    SETS,
    Integers,
    Layout,
    continues_run,
    fits_on,
    rank_of,
    scramble,
    suit_of,
)
from spider_widget.analysis.solver.columns import sets_done

DEALS = 5
STAYS = -1  # in `heads`, for a column whose last run cannot be lifted

_RANKS = KING + 1
_WHOLE_SUIT = (2 << KING) - 2
_EVERY_SUIT = 0x0001_0001_0001_0001

TABLE = np.dtype(
    [
        ("loose", np.int64, (DEALS + 1,)),  # a bit for each card, by the deals made
        ("buried_room", np.int8, (DEALS, _RANKS)),  # the most that there could be, at each deal
        ("room", np.int8, (_RANKS,)),  # without the offers
        ("offered_room", np.int8, (_RANKS,)),  # the most that they can add
        ("offers", np.uint8, (DEALS * COLUMNS,)),  # 16 * highest rank + lowest, in rising order
        ("depth", np.int8, (COLUMNS,)),  # the start's cards that are still in place
        ("dealt", np.int8, (COLUMNS,)),  # a bit for each deal whose card is still in place
        ("sets", np.int8, (4,)),  # that have left since the start, by suit
        *((name, np.int8) for name in ("offer_count", "opened_deals", "floors", "deals")),
    ],
    align=True,
)


@inline
def last_deal(table: Any, place: int) -> int:
    """The deal of the column's last card that is in place; -1 if it is from the start."""
    deal = -1
    while table.dealt[place] >> deal + 1:
        deal += 1
    return deal


@inline
def last_card(table: Any, layout: Layout, place: int) -> int:
    deal, depth = last_deal(table, place), table.depth[place]
    if deal >= 0:
        return int_of(layout.stock[deal, place])
    return int_of(layout.cards[place, depth - 1] if depth else 0)


@inline
def shortfall(table: Any, first: int, second: int) -> int:
    """How many floors the loose cards need, if cards of these two ranks join them (0 for none)."""
    missing = used = 0
    for rank in range(1, _RANKS):
        wanted = int_of(rank == first) + int_of(rank == second) - table.room[rank]
        if wanted > 0:
            usable = min(wanted, int_of(table.offered_room[rank]))
            # Ranks rise, so the offer that ends soonest is the one to spend.
            for index in range(table.offer_count):
                offer = table.offers[index]
                if usable and offer & 15 <= rank <= offer >> 4 and not used >> index & 1:
                    used |= 1 << index
                    usable, wanted = usable - 1, wanted - 1
            missing += wanted
    return missing


@inline
def loosen(table: Any, layout: Layout, heads: Any) -> None:
    """Make loose all that can move and come back.

    `heads` gets each column's depth once its last run is lifted for good, or `STAYS`.
    """
    place = 0
    while place < COLUMNS:
        top, depth = last_card(table, layout, place), int_of(table.depth[place])
        loose, is_dealt = table.loose[table.deals], table.dealt[place] != 0
        heads[place], lowest, card, cut = STAYS, top, top, 0
        while rank_of(lowest) > 1 and loose >> lowest - 1 & 1:
            lowest -= 1
        while card:
            depth -= not is_dealt
            is_on_face_up = not is_dealt and depth > layout.hidden[place]
            below = int_of(layout.cards[place, depth - 1] if is_on_face_up else 0)
            if _can_lift(table, card, lowest, top):
                if fits_on(card, below) or not (is_dealt or depth):
                    cut, table.depth[place] = card, depth
                else:
                    heads[place] = depth
            card = below if continues_run(card, below) else 0
        if cut:
            table.loose[table.deals] |= (2 << cut) - (1 << top)
            if not table.depth[place]:
                table.floors += 1
                table.room[rank_of(cut)] -= 1
        place = 0 if cut else place + 1


@inline
def _can_lift(table: Any, card: int, lowest: int, top: int) -> bool:
    """Whether there is room for the card, and for whatever lies on the end of its run.

    The run ends in `top`, and loose cards of its suit may lengthen it as far as `lowest`.
    """
    for end in range(lowest, top + 1):
        if shortfall(table, rank_of(card), rank_of(end) - 1) <= table.floors:
            return True
    return False


@inline
def lift_run(table: Any, layout: Layout, place: int, depth: int) -> None:
    """Lift the column's last run, from `depth` on, off a card that it does not fit on.

    The run consists of cards from the starting position, not of dealt ones.
    """
    top, head = last_card(table, layout, place), int_of(layout.cards[place, depth])
    table.loose[table.deals] |= (2 << head) - (1 << top)
    table.depth[place] = depth
    table.room[rank_of(head)] -= 1
    if depth:
        table.room[rank_of(last_card(table, layout, place)) - 1] += 1
    else:
        table.floors += 1


@inline
def lift_dealt(table: Any, layout: Layout, place: int, on_floor: int) -> bool:
    """Lift the column's last dealt card. False if `on_floor` is impossible for this column.

    If only loose cards lie under the dealt card, `on_floor` is the rank of the one at the bottom.
    Otherwise it is 0.
    """
    deal, card = last_deal(table, place), last_card(table, layout, place)
    buried = table.loose[deal]
    table.dealt[place] -= 1 << deal
    table.room[rank_of(card)] -= 1
    base = rank_of(last_card(table, layout, place))
    if (base == 0) != (buried & _EVERY_SUIT << on_floor != 0) or (base and on_floor):
        return False
    if on_floor:
        table.floors += 1
        table.room[on_floor] -= 1
    end = lowest = first = base + on_floor
    while end > 1 and buried & _EVERY_SUIT << end - 1:
        end -= 1
        if end == 1 or table.buried_room[deal, end - 1]:
            lowest = end
    ladder = (1 << first + (on_floor > 0)) - (1 << lowest)
    table.loose[table.deals] |= 1 << card | buried & ladder * _EVERY_SUIT
    _add_offer(table, deal, 16 * (first - 1) + lowest - 1)
    return True


@inline
def may_lie_in_suit(table: Any, layout: Layout, place: int) -> bool:
    """Whether the column's last dealt card may have landed on the next card of its suit."""
    deal, card = last_deal(table, place), last_card(table, layout, place)
    table.dealt[place] -= 1 << deal
    hosts = table.loose[deal] | 1 << last_card(table, layout, place)
    table.dealt[place] += 1 << deal
    return bool(hosts >> card + 1 & 1 and table.buried_room[deal, rank_of(card)])


@inline
def king_in_reach(table: Any, layout: Layout, place: int) -> int:
    """The King that heads the column's last run, if loose cards can complete it; otherwise 0."""
    top = card = last_card(table, layout, place)
    depth = 0 if table.dealt[place] else table.depth[place] - 1
    while depth > layout.hidden[place] and continues_run(card, layout.cards[place, depth - 1]):
        card, depth = card + 1, depth - 1
    if rank_of(card) != KING:
        return 0
    rest = (1 << top) - (2 << card - KING)
    return card if table.loose[table.deals] & rest == rest else 0


@inline
def lift_king(table: Any, layout: Layout, place: int) -> None:
    """Lift the King that heads the column's last run, with that run, so that its set can leave."""
    depth = table.depth[place] - (KING + 1 - rank_of(last_card(table, layout, place)))
    lift_run(table, layout, place, depth)


@inline
def remove_set(table: Any, layout: Layout, suit: int) -> bool:
    """Take off a set that is made of loose cards. False if the suit has too few of them.

    Each card that leaves frees a place and takes one away, so only the room for Kings changes.
    """
    if table.loose[table.deals] >> 16 * suit & _WHOLE_SUIT != _WHOLE_SUIT:
        return False
    lifted = 0  # four bits for the copies of each rank
    for place in range(COLUMNS):
        for depth in range(table.depth[place], layout.lengths[place]):
            lifted += _tally(int_of(layout.cards[place, depth]), suit)
        for deal in range(table.deals):
            if not table.dealt[place] >> deal & 1:
                lifted += _tally(int_of(layout.stock[deal, place]), suit)
    table.sets[suit] += 1
    table.room[KING] += 1
    for rank in range(1, _RANKS):
        left = (lifted >> 4 * rank & 15) - table.sets[suit]
        if left < 0:
            return False
        if left == 0:
            table.loose[table.deals] &= ~(1 << 16 * suit + rank)
    return True


@inline
def _tally(card: int, suit: int) -> int:
    return int_of(suit_of(card) == suit) << 4 * rank_of(card)


@inline
def _add_offer(table: Any, deal: int, offer: int) -> None:
    index = int_of(table.offer_count)
    while index and table.offers[index - 1] > offer:
        table.offers[index] = table.offers[index - 1]
        index -= 1
    table.offers[index] = offer
    table.offer_count += 1
    if not table.opened_deals >> deal & 1:
        table.opened_deals |= 1 << deal
        for rank in range(1, _RANKS):
            table.offered_room[rank] += table.buried_room[deal, rank]


@inline
def deal_row(table: Any, layout: Layout) -> None:
    """Deal the next row. It buries the loose cards, so note the room that they could have left."""
    deal = table.deals
    for rank in range(1, _RANKS):
        room = table.room[rank]
        while shortfall(table, rank, int_of(0)) <= table.floors:
            table.room[rank] -= 1
        table.buried_room[deal, rank], table.room[rank] = room - table.room[rank], room
    for index in range(table.offer_count):
        table.offers[index] = 0
    table.offer_count = table.opened_deals = table.floors = 0
    table.deals += 1
    for place in range(COLUMNS):
        table.dealt[place] |= 1 << deal
    count_room(table, layout)


@inline
def count_room(table: Any, layout: Layout) -> None:
    """Count the room and the floors afresh, for a table on which every loose card is buried."""
    for rank in range(_RANKS):
        table.room[rank] = table.offered_room[rank] = 0
    for place in range(COLUMNS):
        card = last_card(table, layout, place)
        if card:
            table.room[rank_of(card) - 1] += 1
        else:
            table.floors += 1


# A proof of loss: a depth-first search of the looser game that finds no way to win.

UNDECIDED, REFUTED, FAILED = range(3)
BYTES_PER_TABLE = 2 * 2 * 8
MOST_TABLES = 1 << 29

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
            return UNDECIDED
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
