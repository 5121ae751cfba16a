"""A masked position with one thing changed, to test whether that thing is why a plan is better.

Cards are only exchanged, so the deck stays whole. A change that cannot be made gives None.
"""

from collections.abc import Collection, Iterable

from spider_widget.engine.cards import KING, SUITS, Card
from spider_widget.engine.column import Column
from spider_widget.engine.marks import Place
from spider_widget.engine.position import Position


def card_at(position: Position, place: Place) -> Card:
    return position.columns[place.column].cards[place.index]


def free_ranks(position: Position) -> set[int]:
    """A free card ends its column."""
    return {column.face_up[-1].rank for column in position.columns if column.run}


def in_suit(position: Position, place: Place, suit: str) -> Position | None:
    """Exchange the card for the one of its rank in that suit, an unseen copy if there is one."""
    old = card_at(position, place)
    new = Card.of(old.rank, suit)
    if position.unseen()[new]:
        return _with_cards(position, {place: new})
    twins = [twin for twin in places_of(position, new) if twin != place]
    return _with_cards(position, {place: new, twins[0]: old}) if twins else None


def out_of_suit(position: Position, place: Place) -> Position | None:
    """The card changes places with one of its rank in another suit; an unseen one, if there is."""
    card, unseen = card_at(position, place), position.unseen()
    others = [suit for suit in SUITS[: position.suits] if suit != card.suit]
    others.sort(key=lambda suit: -unseen[Card.of(card.rank, suit)])
    if others:
        return in_suit(position, place, others[0])
    spare = [other for other in unseen if other != card]
    return _with_cards(position, {place: max(spare)}) if spare else None


def lowered(position: Position, place: Place) -> Position | None:
    """The card changes places with an unseen one that has a card to go on."""
    free = free_ranks(position)
    fitting = [card for card in position.unseen() if card.rank + 1 in free]
    return _with_cards(position, {place: fitting[0]}) if fitting else None


def with_free_card(position: Position, rank: int, idle: Collection[int]) -> Position | None:
    """A face-down card of an idle column comes to the end of that column, and has this rank."""
    cards = [card for card in position.unseen() if card.rank == rank]
    if not cards or (at := _deepest(position, idle)) is None:
        return None
    down, up, _ = position.columns[at]
    return _with_columns(position, {at: Column.of(down[1:], (*up, cards[0]))})


def with_another_gap(position: Position, idle: Collection[int]) -> Position | None:
    """One idle column goes under another."""
    columns = position.columns
    filled = sorted((at for at in idle if columns[at].run), key=lambda at: len(columns[at].cards))
    if len(filled) < 2:
        return None
    small, large = columns[filled[0]], columns[filled[-1]]
    both = Column.of(small.face_down + large.face_down, small.face_up + large.face_up)
    return _with_columns(position, {filled[0]: Column.of((), ()), filled[-1]: both})


def with_no_gap_in(position: Position, column: int, idle: Collection[int]) -> Position | None:
    """The column gains the highest unseen card under its face-up ones; an idle column loses one."""
    if (at := _deepest(position, idle)) is None:
        return None
    giver, taker = position.columns[at], position.columns[column]
    changed = {
        at: Column.of(giver.face_down[1:], giver.face_up),
        column: Column.of(taker.face_down, (_highest_unseen(position), *taker.face_up)),
    }
    return _with_columns(position, changed)


def with_no_turn_in(position: Position, column: int) -> Position | None:
    """The next face-down card is the highest unseen one, and is face up already."""
    down, up, _ = position.columns[column]
    return _with_columns(position, {column: Column.of(down[1:], (_highest_unseen(position), *up))})


def with_depths_exchanged(position: Position, one: int, other: int) -> Position | None:
    """Each of the two columns has the other's face-down cards."""
    first, second = position.columns[one], position.columns[other]
    changed = {
        one: Column.of(second.face_down, first.face_up),
        other: Column.of(first.face_down, second.face_up),
    }
    return _with_columns(position, changed)


def places_of(position: Position, card: Card) -> list[Place]:
    return [
        Place(at, index)
        for at, column in enumerate(position.columns)
        for index, other in enumerate(column.cards)
        if other == card
    ]


def _highest_unseen(position: Position) -> Card:
    return max(position.unseen(), key=lambda card: card.rank)


def _deepest(position: Position, among: Iterable[int]) -> int | None:
    hiding = (at for at in among if position.columns[at].face_down)
    return max(hiding, key=lambda at: len(position.columns[at].face_down), default=None)


def _with_cards(position: Position, cards: dict[Place, Card]) -> Position | None:
    changed = {}
    for at in {place.column for place in cards}:
        down, up, _ = position.columns[at]
        shown = (cards.get(Place(at, index), card) for index, card in enumerate(up, len(down)))
        changed[at] = Column.of(down, tuple(shown))
    return _with_columns(position, changed)


def _with_columns(position: Position, changed: dict[int, Column]) -> Position | None:
    if any(column.run == KING for column in changed.values()):
        return None
    columns = tuple(changed.get(at, column) for at, column in enumerate(position.columns))
    return Position(position.suits, columns, position.stock, position.done)
