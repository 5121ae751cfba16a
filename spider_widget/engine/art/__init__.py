"""The deck, as SVG symbols shared by the browser table and the static pictures.

Every card symbol is 100 by 140: `TS` is a full face, `small-TS` a face for cards under 56 pixels
wide, and `back` the back. `suit-S` is a lone suit. The suit's ink is `currentColor`.
"""

import re
from collections.abc import Iterable

from spider_widget.engine.art.deck import definitions
from spider_widget.engine.art.drawing import FOUR_COLOUR_INKS, INKS
from spider_widget.engine.cards import SUITS, Card
from spider_widget.engine.errors import InvalidValueError

__all__ = ["FOUR_COLOUR_INKS", "INKS", "sprite"]


def sprite(prefix: str, cards: Iterable[Card | str] | None = None) -> str:
    """The content of an SVG `<defs>`, with every id starting with `prefix`.

    `cards` limits the faces to those cards. The back and the lone suits are always there.
    """
    if not re.fullmatch(r"[A-Za-z_][\w-]*", prefix, re.ASCII):
        raise InvalidValueError(
            f"the id prefix {prefix!r} must start with a letter and hold only letters, digits, "
            "- and _"
        )
    if cards is None:
        return "".join(definitions().values()).replace("@", prefix)
    parsed = (Card.parse(card) if isinstance(card, str) else card for card in cards)
    faces = [f"{size}{card}" for card in parsed if card.known for size in ("", "small-")]
    return needed_by(["back", *(f"suit-{suit}" for suit in SUITS), *faces]).replace("@", prefix)


def needed_by(names: Iterable[str]) -> str:
    """The named definitions and all that they use, with `@` for the id prefix."""
    deck = definitions()
    needed: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        # A name that is not in the deck is defined inside the markup that uses it.
        if name in deck and name not in needed:
            needed.add(name)
            waiting += re.findall(r'"#@([^"]+)"', deck[name])
    return "".join(markup for name, markup in deck.items() if name in needed)
