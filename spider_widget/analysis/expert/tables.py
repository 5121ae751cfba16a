"""Changes to a table: taking up a node's position, and laying out cards that were unseen."""

from typing import Any

from spider_widget.analysis.compiled.jit import inline, kernel
from spider_widget.analysis.compiled.rules import (
    COLUMNS,
    SET_LENGTH,
    completes_set,
    run_length,
    suit_of,
)
from spider_widget.analysis.expert.memory import CARD_CODES
from spider_widget.analysis.expert.piles import mix


@kernel
def adopt(work: Any, node: int, table: Any) -> None:
    """Make the table, from which the search began, the position at one of its nodes."""
    for column in range(COLUMNS):
        pile = work.node_piles[node, column]
        table.length[column] = work.pile_length[pile]
        for index in range(work.pile_length[pile]):
            table.cards[column, index] = work.pile_cards[pile, index]
    table.done = work.node_done[node]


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
    if completes_set(run_length(table.cards[column], 0, table.length[column])):
        table.length[column] -= SET_LENGTH
        table.done += 1 << 4 * suit_of(card)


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
