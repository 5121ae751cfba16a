"""Each hidden card of a game, at the moment when the player first saw it.

Whatever the player did before, a fair card is then any of those not yet seen, each as likely as
the next. A card seen again after an undo is no longer left to chance.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spider_widget.engine.cards import UNKNOWN, Card
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import InvalidPositionError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Node
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns

# Where cards began: a column and a depth in it, or _STOCK and the deals left.
Place = tuple[int, int]
_STOCK = -1


class Sighting(NamedTuple):
    node: Node  # the move that showed the cards
    position: Position  # masked: about to deal, or with the turning card face up and unknown
    cards: Cards  # a row, or one turned card
    pool: Cards  # what had not been seen in any line, these cards included


class Shuffles:
    """Remembers what has been seen of each shuffle, in whichever game of it."""

    def __init__(self) -> None:
        self._seen: dict[Position, list[dict[Place, Cards]]] = {}

    def first_sightings(self, game: Game) -> list[Sighting]:
        with game.lock:
            start, nodes = game.start, in_order_played(game.history.root)
        if not all(all(column.face_up) for column in start.columns):
            raise InvalidPositionError("luck needs to know every face-up card, and one is ??")
        shown = [(node, *each) for node in nodes for each in _shown(node)]
        known = _hidden_cards(start) | {place: cards for _, place, cards in shown}
        seen = self._seen_of(start.masked(), known)
        pool = start.unseen() - Counter(card for cards in seen.values() for card in cards)
        found = []
        for node, place, cards in shown:
            if place not in seen:
                position = _before(node, place, seen)
                found.append(Sighting(node, position, cards, tuple(sorted(pool.elements()))))
                seen[place] = cards
                pool -= Counter(cards)
        return found

    def _seen_of(self, opening: Position, known: dict[Place, Cards]) -> dict[Place, Cards]:
        """Games are of one shuffle if they look the same at the start, and no card differs."""
        shuffles = self._seen.setdefault(opening, [])
        for seen in shuffles:
            both = Counter(card for cards in (seen | known).values() for card in cards)
            if both <= opening.unseen() and all(known.get(at, seen[at]) == seen[at] for at in seen):
                return seen
        shuffles.append({})
        return shuffles[-1]


def in_order_played(root: Node) -> list[Node]:
    """Every move of the tree, undone or not.

    Ids give the order, unless the game was read from text, which puts each main move before its
    variations. Those are then taken first, the last first, which is the order of a player who
    undoes and plays something else.
    """
    if not all(_is_in_text_order(node) for node in root.walk()):
        return sorted(root.walk(), key=lambda node: node.id)[1:]
    nodes, waiting = [], list(root.children)
    while waiting:
        nodes.append(waiting.pop())
        waiting += nodes[-1].children
    return nodes


def _is_in_text_order(fork: Node) -> bool:
    if len(fork.children) < 2:
        return True
    order = [*fork.children, *fork.children[0].children[:1]]
    return all(earlier.id < later.id for earlier, later in pairwise(order))


def _shown(node: Node) -> Iterator[tuple[Place, Cards]]:
    """Read from the table after the move, since a followed game knows no card before that."""
    assert node.parent and node.move
    before, after = node.parent.position, node.position
    if node.move.is_deal:
        row = tuple(map(_dealt, before.columns, after.columns))
        if all(row):
            yield (_STOCK, len(before.stock)), row
    for at in turned_columns(before, after):
        if card := after.columns[at].face_up[0]:
            yield (at, len(after.columns[at].face_down)), (card,)


def _dealt(before: Column, after: Column) -> Card:
    """Only the Ace that finishes a set leaves the column shorter."""
    is_finished = len(after.cards) < len(before.cards)
    return Card.of(1, before.face_up[-1].suit) if is_finished else after.face_up[-1]


def _hidden_cards(start: Position) -> dict[Place, Cards]:
    """Those that are known."""
    places = {(_STOCK, len(start.stock) - at): row for at, row in enumerate(start.stock)}
    for at, column in enumerate(start.columns):
        places |= {(at, depth): (card,) for depth, card in enumerate(column.face_down)}
    return {place: cards for place, cards in places.items() if all(cards)}


def _before(node: Node, place: Place, seen: dict[Place, Cards]) -> Position:
    """Of cards that turn together, each is judged knowing only those to its left."""
    assert node.parent
    if place[0] == _STOCK:
        return node.parent.position.masked()
    after = node.position.masked()
    columns = list(after.columns)
    for at in turned_columns(node.parent.position, after):
        face_down = columns[at].face_down
        if at == place[0] or (at > place[0] and (at, len(face_down)) not in seen):
            columns[at] = Column.of(face_down, (UNKNOWN,))
    return Position(after.suits, tuple(columns), after.stock, after.done)
