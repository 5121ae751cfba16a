"""Tables: from a position, from a node of the search, and after cards that were unseen."""

from collections import Counter
from statistics import fmean
from typing import Any

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.jit import copy, inline, kernel
from spider_widget.analysis.compiled.rules import (
    CARD_CODES,
    COLUMNS,
    SET_LENGTH,
    completes_set,
    continues_run,
    run_length,
    suit_of,
)
from spider_widget.analysis.expert.search.workspace import TABLE, mix
from spider_widget.engine.cards import SUITS, Card
from spider_widget.engine.column import Column
from spider_widget.engine.position import Position, unseen_cards

Tables = NDArray[np.void]


def to_table(position: Position) -> Tables:
    """A card that has just turned on a masked position counts as about to turn."""
    tables = np.zeros(1, TABLE)
    table = tables[0]
    for index, column in enumerate(position.columns):
        _set_column(table, index, column)
    unseen = Counter[int](
        unseen_cards(position.suits, position.columns, position.stock, position.done)
    )
    table["unseen"] = [unseen[card] for card in range(CARD_CODES)]
    table["done"] = _packed(position.done)
    table["stock"], table["suits"] = len(position.stock), position.suits
    return tables


def rearranged(tables: Tables, before: Position, after: Position) -> Tables:
    """As `to_table(after)` but quicker, from the table for `before`. No card may have shown."""
    tables = tables.copy()
    table = tables[0]
    for index, (old, new) in enumerate(zip(before.columns, after.columns, strict=True)):
        if new is not old:
            _set_column(table, index, new)
    table["done"] = _packed(after.done)
    return tables


def _set_column(table: Any, index: int, column: Column) -> None:
    known = [card for card in column.face_up if card]
    table["cards"][index][: len(known)] = known
    table["length"][index] = len(known)
    table["hidden"][index] = len(column.cards) - len(known)


def _packed(done: tuple[str, ...]) -> int:
    return sum(1 << 4 * SUITS.index(suit) for suit in done)


def to_position(tables: Tables) -> Position:
    """For a table with no unseen card."""
    table = tables[0]
    columns = (
        Column.of((), tuple(map(Card, cards[:length].tolist())))
        for cards, length in zip(table["cards"], table["length"], strict=True)
    )
    done = "".join(suit * (table["done"] >> 4 * at & 15) for at, suit in enumerate(SUITS))
    return Position(int(table["suits"]), tuple(columns), (), done)


def turning_columns(tables: Tables) -> list[int]:
    """Those of the first table in which a card is about to turn."""
    lengths, hidden = tables[0]["length"].tolist(), tables[0]["hidden"].tolist()
    return [column for column in range(COLUMNS) if hidden[column] and not lengths[column]]


def unseen_of(tables: Tables) -> dict[int, int]:
    """The copies of each card that the first table has not shown."""
    return {card: copies for card, copies in enumerate(tables[0]["unseen"].tolist()) if copies}


def mean_over_cards(tables: Tables, outcomes: dict[int, float]) -> float:
    """Each card counts as often as the first table has unseen copies of it."""
    copies = unseen_of(tables)
    return fmean(outcomes.values(), [copies[card] for card in outcomes])


def in_order(tables: Tables) -> Tables:
    """The first table with its columns sorted, since their order must not change a forecast."""
    table, ordered = tables[0], np.zeros(1, TABLE)
    parts = zip(table["hidden"].tolist(), table["cards"], table["length"].tolist(), strict=True)
    columns = sorted((hidden, cards[:length].tolist()) for hidden, cards, length in parts)
    for place, (hidden, cards) in enumerate(columns):
        ordered[0]["cards"][place][: len(cards)] = cards
        ordered[0]["length"][place], ordered[0]["hidden"][place] = len(cards), hidden
    for name in ("unseen", "done", "stock", "suits"):
        ordered[0][name] = table[name]
    return ordered


@kernel
def is_plain_win(table: Any) -> bool:
    """With no stock: whether every run and every face-down card can have a column of its own.

    Then some run always continues a King's, so the game is won whatever turns.
    """
    pieces = 0
    for column in range(COLUMNS):
        cards = table.cards[column]
        pieces += table.hidden[column]
        for index in range(table.length[column]):
            pieces += index == 0 or not continues_run(cards[index], cards[index - 1])
    return pieces <= COLUMNS


@kernel
def move_to_node(work: Any, node: int, table: Any) -> None:
    """Make the table, from which the search began, the position at one of its nodes."""
    for column in range(COLUMNS):
        pile = work.node_piles[node, column]
        table.length[column] = work.pile_length[pile]
        copy(work.pile_cards[pile], table.cards[column], table.length[column])
    table.done = work.node_done[node]


@inline
def copy_table(source: Any, target: Any) -> None:
    """Assigning the record would pass each byte on its own, which is too many for WebAssembly."""
    for column in range(COLUMNS):
        copy(source.cards[column], target.cards[column], source.length[column])
    copy(source.length, target.length, COLUMNS)
    copy(source.hidden, target.hidden, COLUMNS)
    copy(source.unseen, target.unseen, CARD_CODES)
    target.done, target.stock, target.suits = source.done, source.stock, source.suits


@inline
def turning_column(table: Any) -> int:
    """The first column that is about to turn a card, or -1."""
    for column in range(COLUMNS):
        if table.length[column] == 0 and table.hidden[column]:
            return column
    return -1


@inline
def lay(table: Any, column: int, card: int) -> None:
    """Put an unseen card face up on the column, and take off any set that it completes."""
    table.unseen[card] -= 1
    table.cards[column, table.length[column]] = card
    table.length[column] += 1
    while completes_set(run_length(table.cards[column], 0, table.length[column])):
        table.length[column] -= SET_LENGTH
        table.done += 1 << 4 * suit_of(table.cards[column, table.length[column]])


@inline
def turn(table: Any, column: int, card: int) -> None:
    table.hidden[column] -= 1
    lay(table, column, card)


@kernel
def draw(table: Any, seed: int) -> int:
    """One of the unseen cards, each as likely as any other."""
    count = 0
    for card in range(CARD_CODES):
        count += table.unseen[card]
    place = (mix(mix(seed, 0), 0) >> 8 & 0xFFFFFFFF) * count >> 32
    card = 0
    while place >= table.unseen[card]:
        place -= table.unseen[card]
        card += 1
    return card


@kernel
def reveal(table: Any, seed: int) -> None:
    """Turn the cards that are about to turn, at random; if there are none, deal a random row."""
    if turning_column(table) < 0:
        table.stock -= 1
        for column in range(COLUMNS):
            lay(table, column, draw(table, mix(seed, column)))
    for column in range(COLUMNS):
        if table.length[column] == 0 and table.hidden[column]:
            turn(table, column, draw(table, mix(seed, COLUMNS + column)))
