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

from typing import Any

from spider_widget.analysis.compiled.arrays import np
from spider_widget.analysis.compiled.encoding import Layout
from spider_widget.analysis.compiled.jit import inline, int_of
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    KING,
    continues_run,
    fits_on,
    rank_of,
    suit_of,
)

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
    """The floors that are needed, with cards of these two ranks more to carry (0 for none)."""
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
    """It needs room, and so does the end of its run, which loose cards may take to `lowest`."""
    for end in range(lowest, top + 1):
        if shortfall(table, rank_of(card), rank_of(end) - 1) <= table.floors:
            return True
    return False


@inline
def lift_run(table: Any, layout: Layout, place: int, depth: int) -> None:
    """Of the start's cards, from a card that it does not fit on."""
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
    """If only loose cards lie under it, `on_floor` is the rank of the first, and otherwise 0.

    False if that cannot be so.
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
    """Of the start's cards, with its run, for a set that leaves."""
    depth = table.depth[place] - (KING + 1 - rank_of(last_card(table, layout, place)))
    lift_run(table, layout, place, depth)


@inline
def remove_set(table: Any, layout: Layout, suit: int) -> bool:
    """Of loose cards. False if there are too few.

    Each of them takes away as much room as it needed, except the King.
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
    """Of a table with no loose card in play."""
    for rank in range(_RANKS):
        table.room[rank] = table.offered_room[rank] = 0
    for place in range(COLUMNS):
        card = last_card(table, layout, place)
        if card:
            table.room[rank_of(card) - 1] += 1
        else:
            table.floors += 1
