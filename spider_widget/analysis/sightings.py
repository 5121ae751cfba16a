"""Each hidden card of a game, at the moment when the player first saw it.

Whatever the player did before, a fair card is then any of those not yet seen, each as likely as
the next. A card seen again after an undo is no longer left to chance.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spider_widget.engine.cards import UNKNOWN, Card
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import InvalidPositionError
from spider_widget.engine.game import Game
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns
from spider_widget.engine.provenance import Fact

# Where cards began: a column and a depth in it, or _STOCK and the deals left.
FirstPlace = tuple[int, int]
_STOCK = -1


class Sighting(NamedTuple):
    node: Node  # the move that showed the cards
    position: Position  # masked: about to deal, or with the turning card face up and unknown
    cards: Cards  # a row, or one turned card
    pool: Cards  # what had not been seen in any line, these cards included


class ShownCards(NamedTuple):
    node: Node
    line: int  # a hash of the moves that lead to the node
    place: FirstPlace
    cards: Cards


class SeenGame(NamedTuple):
    """What one game saw, whether or not that was left to chance."""

    place: int  # among the games given
    start: Position
    shown: list[ShownCards]  # in the order of play
    blind: int  # how many of `shown`, from the first, came while the mover did not know the deal
    is_alone: bool  # its player cannot have learnt anything from another game

    @staticmethod
    def of(place: int, game: Game, is_alone: bool = False) -> "SeenGame":
        with game.lock:
            start, nodes, provenance = game.start, game.history.in_order_played(), game.provenance
        if not all(all(column.face_up) for column in start.columns):
            raise InvalidPositionError("luck needs to know every face-up card, and one is ??")
        lines = {game.history.root: 0}
        for node in nodes:
            assert node.parent and node.move
            lines[node] = hash((lines[node.parent], node.move))
        shown = [ShownCards(node, lines[node], *each) for node in nodes for each in _shown(node)]
        blind = sum(provenance.is_blind(each.node) for each in shown)
        if Fact.UNORDERED in provenance and shown:
            deepest = max((each.node for each in shown), key=lambda node: node.depth)
            blind *= {each.node for each in shown} <= {*deepest.path()}
        return SeenGame(place, start, shown, blind, is_alone)

    @property
    def cards(self) -> dict[FirstPlace, Cards]:
        return _hidden_cards(self.start) | {each.place: each.cards for each in self.shown}

    @property
    def lines(self) -> list[int]:
        return [each.line for each in self.shown]


def first_sightings(games: Iterable[SeenGame]) -> tuple[list[tuple[SeenGame, Sighting]], int]:
    """The sure first sightings, and how many other cards came up. The games' order is ignored."""
    found, left_out = [], 0
    for shuffle in _by_shuffle(games):
        seen: dict[FirstPlace, Cards] = {}
        for game in _in_order_seen(shuffle):
            found += [(game, sighting) for sighting in _new_sightings(game, seen)]
        came = {each.place: each.cards for game in shuffle for each in game.shown}
        left_out += sum(len(cards) for place, cards in came.items() if place not in seen)
    return found, left_out


def _by_shuffle(games: Iterable[SeenGame]) -> Iterator[list[SeenGame]]:
    """Games are of one shuffle if they look the same at the start, and no card differs."""
    openings: dict[Position, list[tuple[dict[FirstPlace, Cards], list[SeenGame]]]] = {}
    for game in sorted(games, key=lambda game: (game.lines, sorted(game.cards.items()))):
        opening, cards = game.start.masked(), game.cards
        shuffles = openings.setdefault(opening, [])
        for known, members in shuffles:
            both = Counter(card for pile in (known | cards).values() for card in pile)
            if both <= opening.unseen() and known | cards == cards | known:
                known |= cards
                members.append(game)
                break
        else:
            shuffles.append((cards, [game]))
    return (members for shuffles in openings.values() for _, members in shuffles)


def _in_order_seen(games: list[SeenGame]) -> list[SeenGame]:
    """The games of one shuffle whose first sights of the cards can be trusted.

    If two different games both look like a person's first on the deal, neither is used. A game that
    lies within another is only a copy or an earlier state of it.
    """
    firsts = [game for game in games if game.blind and not game.is_alone]
    alone = [game for game in games if game.is_alone]
    if firsts:
        fullest = max(firsts, key=lambda game: len({*game.lines[: game.blind]}))
        lines = {*fullest.lines}
        is_told = all(lines.issuperset(game.lines[: game.blind]) for game in firsts)
        return [fullest] * is_told + alone
    return alone


def _new_sightings(game: SeenGame, seen: dict[FirstPlace, Cards]) -> Iterator[Sighting]:
    pool = game.start.unseen() - Counter(card for cards in seen.values() for card in cards)
    for node, _, place, cards in game.shown[: game.blind]:
        if place not in seen:
            yield Sighting(node, _before(node, place, seen), cards, tuple(sorted(pool.elements())))
            seen[place] = cards
            pool -= Counter(cards)


def _shown(node: Node) -> Iterator[tuple[FirstPlace, Cards]]:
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


def _hidden_cards(start: Position) -> dict[FirstPlace, Cards]:
    """The stock rows and face-down cards of the start whose faces are known."""
    places = {(_STOCK, len(start.stock) - at): row for at, row in enumerate(start.stock)}
    for at, column in enumerate(start.columns):
        places |= {(at, depth): (card,) for depth, card in enumerate(column.face_down)}
    return {place: cards for place, cards in places.items() if all(cards)}


def _before(node: Node, place: FirstPlace, seen: dict[FirstPlace, Cards]) -> Position:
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
