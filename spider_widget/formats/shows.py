"""The cards that a script names for a game that it follows: `shows`, and corrections."""

import re
from collections import deque
from collections.abc import Iterable, Mapping

from spider_widget.engine.cards import DECK_SIZE, Card
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError, errors_at, quote
from spider_widget.engine.history import History
from spider_widget.engine.moves import COLUMN_NAMES, Move, Moves
from spider_widget.engine.nodes import Identities
from spider_widget.engine.position import Position
from spider_widget.engine.unknown_cards import (
    cards_shown,
    checked,
    columns_of,
    named,
    names_shown,
    with_hidden_cards,
)
from spider_widget.formats.move_text import listed_moves, read_and_play
from spider_widget.formats.position_lines import MAX_LINE
from spider_widget.formats.text import clean_lines, plain

Shows = Card | str | Iterable[Card | str]

_WORD = re.compile(r"[^\s,;|-]+")
_PLACE = re.compile(r"([a-j])([0-9]{1,3})?")


def follow_showing(
    history: History, moves: Moves, shows: Shows
) -> tuple[list[tuple[Move, Position]], dict[int, Card]]:
    """Each move with the position after it, and the newly named cards. The history is unchanged."""
    with errors_at("shows"):
        cards = deque(_read_cards(shows))
    start, position = history.root.position, history.cursor.position
    names, played, seen = dict[int, Card](), list[Move](), list[Card]()
    for number, item in enumerate(listed_moves(position, moves), 1):
        move, _ = read_and_play(position, item, number)
        names |= names_shown(start, position, move, cards, overrule=history.is_followed)
        start = named(start, names)
        position = with_hidden_cards(position, start)
        shown = cards_shown(start, position, move)
        if missing := [each for each in shown if not each.card]:
            raise IllegalMoveError(
                f"move {number} ({move}): shows names no card for {columns_of(missing)}"
            )
        seen += [each.card for each in shown]
        played.append(move)
        position = position.after(move)
    with errors_at("shows"):
        check_all_shown(cards, seen)
        position = with_hidden_cards(history.cursor.position, checked(start))
    return [(move, position := position.after(move)) for move in played], names


def check_all_shown(left: deque[Card], seen: list[Card]) -> None:
    if left:
        came = ", ".join(card.label for card in seen[-12:])
        instead = f"the moves show {'only ' * (left[0] in seen)}{came}" if seen else "no card does"
        raise InvalidValueError(f"{left[0].label} is said to come up, but {instead}")


def read_corrections(history: History, cards: Mapping[str, Card | str]) -> dict[int, Card]:
    """`c5` is the fifth card of column c from the buried one, and `c` is its last."""
    if not history.is_followed:
        raise InvalidValueError(
            "every card of this game was given at its start; none was entered. "
            "If they were, add the line followed: yes to the game's text"
        )
    piles, names = Identities(history.root).at(history.cursor).columns, {}
    for name, card in cards.items():
        if not (place := _PLACE.fullmatch(name.lower())):
            raise InvalidValueError(f"{quote(name)} is not a place such as c or c5")
        pile = piles[COLUMN_NAMES.index(place[1])]
        number = int(place[2] or len(pile))
        if not 1 <= number <= len(pile):
            raise InvalidValueError(f"there is no card at {name}: the column has {len(pile)}")
        with errors_at(name):
            names[pile[number - 1]] = _read_card(card)
    return names


def _read_cards(shows: Shows) -> list[Card]:
    if isinstance(shows, str):
        text = " ".join(line.text for line in clean_lines(shows, "the cards", MAX_LINE))
        shows = _WORD.findall(plain(text))
    items = shows if isinstance(shows, Iterable) else [shows]
    return [_read_card(item) for item, _ in zip(items, range(DECK_SIZE + 1), strict=False)]


def _read_card(item: object) -> Card:
    card = Card.parse(plain(item)) if isinstance(item, str) else item
    if not isinstance(card, Card) or not card:
        raise InvalidValueError(f"{quote(item)} is not a card such as 7H")
    return card
