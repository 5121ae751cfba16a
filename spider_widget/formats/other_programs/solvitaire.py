"""Solvitaire's JSON. A small suit letter marks a face-down card, and `##` an unknown one.

The stock deals from its end.
"""

import json
import re
from itertools import takewhile

from spider_widget.engine.cards import RANKS
from spider_widget.engine.errors import NotationError, quote
from spider_widget.engine.moves import COLUMNS
from spider_widget.formats.other_programs.deck_lists import start_lines
from spider_widget.formats.text import Line

MAX_TEXT = 20_000
_PILES, _STOCK = "tableau piles", "stock"
_CARD = re.compile(r"(1[0-3]|[1-9]|[atjqk])([shdc])", re.IGNORECASE)


def read_solvitaire(lines: list[Line]) -> list[Line]:
    """From the line with the opening brace on. Moves may follow the closing one."""
    text, first = (
        "\n".join(line.text[:MAX_TEXT] for line in lines[:999])[:MAX_TEXT],
        lines[0].number,
    )
    try:
        deal, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        where = f"line {lines[error.lineno - 1].number}"
        raise NotationError(f"{where}: this JSON is damaged or too long ({error.msg})") from None
    except (RecursionError, ValueError):
        deal = end = None
    if not isinstance(deal, dict) or _PILES not in deal:
        raise NotationError(f"of JSON only Solvitaire's is read, which has {quote(_PILES)}")
    # The finished sets are those that the other cards lack.
    if others := [key for key in deal if deal[key] and key not in (_PILES, _STOCK, "foundations")]:
        raise NotationError(f"this is not a deal of Spider, which has no {quote(others[0])}")
    piles, stock = deal[_PILES], _cards(deal.get(_STOCK, []))[::-1]
    if not isinstance(piles, list) or len(piles) != COLUMNS:
        raise NotationError(f"a deal of Spider has ten {_PILES}")
    rows = [stock[at : at + COLUMNS] for at in range(0, len(stock), COLUMNS)]
    last = text.count("\n", 0, end)
    rest = Line(lines[last].number, lines[last].text[len(text[:end].rpartition("\n")[2]) :])
    return [*start_lines(list(map(_column, piles)), rows, first), rest, *lines[last + 1 :]]


def _column(pile: object) -> tuple[list[str], list[str]]:
    cards = _cards(pile)
    down = list(takewhile(_is_face_down, cards))
    if any(map(_is_face_down, cards[len(down) :])):
        raise NotationError(f"a face-down card lies on a face-up one in {quote(' '.join(cards))}")
    return down, cards[len(down) :]


def _is_face_down(card: str) -> bool:
    return card == "??" or card[-1].islower()


def _cards(items: object) -> list[str]:
    if not isinstance(items, list):
        raise NotationError(f"{quote(items)} is not a list of cards")
    cards = []
    for item in items:
        if item == "##":
            cards.append("??")
        elif card := isinstance(item, str) and _CARD.fullmatch(item):
            cards.append((RANKS[int(card[1]) - 1] if card[1].isdigit() else card[1]) + card[2])
        else:
            raise NotationError(f"{quote(item)} is not a card")
    return cards
