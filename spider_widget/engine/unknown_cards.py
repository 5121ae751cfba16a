"""Naming the unknown cards of a game that is played elsewhere, as they come up.

A name is written into the game's start, so it holds in every line of the game.
"""

import re
from collections import Counter, deque
from collections.abc import Mapping
from typing import NamedTuple

from spider_widget.engine.cards import Card
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError, quote
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.nodes import Identities, Ids, Node, first_ids, ids_after
from spider_widget.engine.position import Position, unseen_cards

Names = Mapping[int, Card]  # by the card's id

_NAME = re.compile(r"([0-9]{1,3})=(..)")


class Shown(NamedTuple):
    """A card that a move deals or turns."""

    id: int
    column: int
    card: Card


def cards_shown(start: Position, position: Position, move: Move) -> list[Shown]:
    """Those dealt, or the one uncovered; then those that leaving sets uncover, from a to j."""
    ids, after = first_ids(start), position.after(move)
    dealt = (
        zip(ids.stock[-len(position.stock)], position.stock[0], strict=True) if move.is_deal else ()
    )
    turned = [
        Shown(ids.columns[at][len(new.face_down)], at, old.face_down[-1])
        for at, (old, new) in enumerate(zip(position.columns, after.columns, strict=True))
        if len(new.face_down) < len(old.face_down)
    ]
    if not move.is_deal and len(position.columns[move.source].face_up) == move.count:
        turned.sort(key=lambda shown: shown.column != move.source)
    return [Shown(id, at, card) for at, (id, card) in enumerate(dealt)] + turned


def turns_unknown(before: Position, move: Move, after: Position) -> bool:
    turns = move.is_deal or after.hidden < before.hidden
    return turns and after.unknown_exposed > before.unknown_exposed


def check_turns_no_unknown(before: Position, move: Move, after: Position) -> None:
    """A game cannot go on from a card that nobody has named."""
    if turns_unknown(before, move, after):
        what = "the deal" if move.is_deal else f"the move {move}"
        raise IllegalMoveError(f"{what} would turn up a card that is unknown")


def cards_by_id(start: Position) -> list[Card]:
    piles = (*(column.cards for column in start.columns), *start.stock)
    return [card for pile in piles for card in pile]


def unknown_cards(start: Position) -> Counter[Card]:
    return Counter(unseen_cards(start.suits, start.columns, start.stock, start.done))


def named(start: Position, names: Names) -> Position:
    """The start with these cards in it. They are not checked against the deck."""
    cards, ids = cards_by_id(start), first_ids(start)

    def pile(numbers: tuple[int, ...]) -> Cards:
        return tuple(names.get(id, cards[id]) for id in numbers)

    columns = tuple(
        Column.of(pile(numbers[: len(old.face_down)]), pile(numbers[len(old.face_down) :]))
        for old, numbers in zip(start.columns, ids.columns, strict=True)
    )
    return Position(start.suits, columns, tuple(map(pile, ids.stock)), start.done)


def checked(position: Position) -> Position:
    return Position.checked(position.suits, position.columns, position.stock, position.done)


def with_hidden_cards(position: Position, start: Position) -> Position:
    """Hidden cards never move, so a later position has those of the start."""
    columns = tuple(
        column._replace(face_down=first.face_down[: len(column.face_down)])
        for column, first in zip(position.columns, start.columns, strict=True)
    )
    stock = start.stock[len(start.stock) - len(position.stock) :]
    return Position(position.suits, columns, stock, position.done)


def names_shown(
    start: Position, position: Position, move: Move, cards: deque[Card], overrule: bool = False
) -> dict[int, Card]:
    """What is news in `cards`, from the front of which the move takes those that it shows.

    A card that is known already may be left out. With `overrule` it is named afresh instead.
    """
    names, done = dict[int, Card](), 0
    # A dealt card may finish a set, so the list can grow as the cards are named.
    while cards and done < len(shown := cards_shown(start, position, move)):
        id, _, known = shown[done]
        done += 1
        if known == cards[0]:
            cards.popleft()
        elif overrule or not known:
            names[id] = cards.popleft()
            position = with_hidden_cards(position, named(start, names))
    return names


def unnamed(start: Position, position: Position, move: Move) -> list[Shown]:
    return [shown for shown in cards_shown(start, position, move) if not shown.card]


def columns_of(shown: list[Shown]) -> str:
    names = [COLUMN_NAMES[each.column] for each in shown]
    return f"column{'s' * (len(names) > 1)} {', '.join(names)}"


def write_names(names: Names) -> str:
    return " ".join(f"{id}={card}" for id, card in names.items())


def read_names(text: str, start: Position) -> dict[int, Card]:
    names, count = {}, len(cards_by_id(start))
    for word in text.split():
        if not (name := _NAME.fullmatch(word)) or int(name[1]) >= count:
            raise InvalidValueError(f"{quote(word)} names no card of this game")
        names[int(name[1])] = Card.parse(name[2])
    return names


# What becomes of a game's moves when a card of its start proves to be another.
#
# A move stands if it is still legal, and takes the same cards to the same card as before.


class CorrectedNode(NamedTuple):
    """What a correction does to one node. Its move stands if `replacement` is the node itself."""

    node: Node
    replacement: Node
    parent: Node
    position: Position
    is_redo: bool

    @property
    def falls(self) -> bool:
        return self.replacement is self.parent


def corrected_nodes(root: Node, start: Position) -> list[CorrectedNode]:
    """Of all the moves, each before those that follow it. Nothing is changed."""
    old_ids, found = Identities(root), list[CorrectedNode]()
    standing: dict[tuple[Node, Move], Node] = {}
    waiting = [(child, root, start, first_ids(start), True) for child in reversed(root.children)]
    while waiting:
        node, parent, position, ids, is_redo = waiting.pop()
        assert node.parent and node.move
        move, replacement = node.move, parent
        is_redo &= node.parent.redo is node
        is_same = _concerned(ids, move) == _concerned(old_ids.at(node.parent), move)
        if reached := is_same and _after(position, move):
            # A move that stands may have become the twin of one in another line.
            replacement = standing.setdefault((parent, move), node)
            position, ids = reached, ids_after(ids, move, reached)
        found.append(CorrectedNode(node, replacement, parent, position, is_redo))
        may_redo = is_redo or replacement is not parent
        waiting += [
            (child, replacement, position, ids, may_redo) for child in reversed(node.children)
        ]
    return found


def rebuild_tree(root: Node, start: Position, found: list[CorrectedNode]) -> None:
    root.position, root.children, root.redo = start, [], None
    for node, replacement, parent, position, is_redo in found:
        if replacement is node:
            node.parent, node.position, node.depth = parent, position, parent.depth + 1
            node.children, node.redo = [], None
            parent.children.append(node)
            parent.redo = node if is_redo else parent.redo or node


def _concerned(ids: Ids, move: Move) -> object:
    if move.is_deal:
        return ids.stock[:1]
    return ids.columns[move.source][-move.count :], ids.columns[move.target][-1:]


def _after(position: Position, move: Move) -> Position | None:
    try:
        reached = position.after(move)
    except IllegalMoveError:
        return None
    return None if turns_unknown(position, move, reached) else reached
