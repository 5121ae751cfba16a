"""The deck, as SVG symbols shared by the browser table and the static pictures.

Every card symbol is 100 by 140: `TS` is a full face, `small-TS` a face for cards under 56 pixels
wide, and `back` the back. `suit-S` is a lone suit. The suit's ink is `currentColor`.
"""

import re
from collections.abc import Iterable

from spider_widget.drawing.art.deck import definitions, needed_by
from spider_widget.drawing.art.svg import FOUR_COLOUR_INKS, INKS, prefixed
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
        return prefixed("".join(definitions().values()), prefix)
    parsed = (Card.parse(card) if isinstance(card, str) else card for card in cards)
    faces = [f"{size}{card}" for card in parsed if card.known for size in ("", "small-")]
    return prefixed(needed_by(["back", *(f"suit-{suit}" for suit in SUITS), *faces]), prefix)
