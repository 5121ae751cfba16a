"""Whole positions made from the few columns that a test is about."""

import re

from spider_widget.engine.cards import Card
from spider_widget.engine.column import Column
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import Position, unseen_cards


def cards(text):
    """`KS..JS 4H` is K♠ Q♠ J♠ 4♥."""
    found = []
    for word in text.split():
        high, _, low = word.partition("..")
        found += map(Card, range(Card.parse(high), Card.parse(low or high) - 1, -1))
    return tuple(found)


def pad(suits=4, *, gaps="", deals=0, stock=(), done="", **columns):
    """`pad(a="[KS] QS..2S", b="AS", gaps="cd", deals=1, done="HH")`, every card known.

    Each other column shows one card which, as far as the deck allows, fits neither on nor under
    any other face-up card. The rest of the deck lies face down under those, and fills the stock up
    to `deals` rows after the rows given in `stock`. A `??` is filled in too.
    """
    given = {name: _column(text) for name, text in (dict.fromkeys(gaps, "") | columns).items()}
    rows = [cards(row) for row in stock]
    spare = unseen_cards(suits, list(given.values()), rows, done)
    others = [name for name in COLUMN_NAMES if name not in given]
    shown = [card for column in given.values() for card in column.face_up]
    blockers = _take_blockers(spare, shown, len(others))

    def filled(part):
        return tuple(card or spare.pop() for card in part)

    given = {name: Column.of(filled(down), filled(up)) for name, (down, up, _) in given.items()}
    rows = [filled(row) for row in rows + [(0,) * COLUMNS] * (deals - len(rows))]
    for place, (name, blocker) in enumerate(zip(others, blockers, strict=True)):
        given[name] = Column.of(tuple(spare[place :: len(others)]), (blocker,))
    return Position.checked(suits, (given[name] for name in COLUMN_NAMES), rows, done)


def _column(text):
    down, up = re.fullmatch(r"(?:\[(.*)\])?(.*)", text).groups("")
    return Column.of(cards(down), cards(up))


def _take_blockers(spare, shown, count):
    ranks, blockers = {card.rank for card in shown if card}, []
    for _ in range(count):
        card = min(spare, key=lambda c: (len(ranks & {c.rank - 1, c.rank + 1}), -c.rank))
        ranks.add(card.rank)
        blockers.append(card)
        spare.remove(card)
    return blockers
