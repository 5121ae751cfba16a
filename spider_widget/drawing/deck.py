"""The deck, as SVG symbols shared by the browser table and the static pictures.

Every card symbol is 100 by 140: `TS` is a full face, `small-TS` a face for cards under 56 pixels
wide, and `back` the back. `suit-S` is a lone suit. The suit's ink is `currentColor`.
"""

import re
from collections.abc import Iterable
from functools import cache

from spider_widget.drawing import artwork
from spider_widget.drawing.artwork import RANK_STROKES, SUIT_SHAPES
from spider_widget.drawing.svg import (
    CREAM,
    DARK_GOLD,
    GOLD,
    HALF_TURN,
    INK,
    LINE,
    PAPER,
    disc,
    element,
    group,
    placed,
    prefixed,
    shape,
    use,
)
from spider_widget.engine.cards import SUITS, Card
from spider_widget.engine.errors import InvalidValueError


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


# Lays out every card from shared parts.

COURTS = "JQK"

# Pips by rank, as (x, y) from the centre: those of the upper half, which the lower half repeats
# upside down, and those that are not repeated.
_CORNERS = [(-24, -29), (24, -29)]
_SIDES = [(-24, 0), (24, 0)]
_FOUR = [(-24, -33), (24, -33), (-24, -11), (24, -11)]
_PIPS: dict[str, tuple[list[tuple[float, float]], list[tuple[float, float]]]] = {
    "2": ([(0, -29)], []),
    "3": ([(0, -29)], [(0, 0)]),
    "4": ([*_CORNERS], []),
    "5": ([*_CORNERS], [(0, 0)]),
    "6": ([*_CORNERS], [*_SIDES]),
    "7": ([*_CORNERS], [*_SIDES, (0, -14.5)]),
    "8": ([*_CORNERS, (0, -14.5)], [*_SIDES]),
    "9": ([*_FOUR], [(0, 0)]),
    "T": ([*_FOUR, (0, -22)], []),
}

# The picture on a court card is notched, to leave the two indices clear.
_COURT_FRAME = (
    "M52 5H90q4 0 4 4V109q0 4-4 4H56q-4 0-4 4v14q0 4-4 4H10q-4 0-4-4V31q0-4 4-4H44q4 0 4-4V9"
    "q0-4 4-4"
)


@cache
def definitions() -> dict[str, str]:
    """The markup of every symbol and part, by name."""
    parts = {
        **artwork.parts(),
        "cobweb": artwork.cobweb(),
        "spider": artwork.spider(),
        "frame": shape(_COURT_FRAME, CREAM, stroke=DARK_GOLD, stroke_width=0.7),
    }
    symbols = {"back": _rounded(artwork.back())}
    for rank in RANK_STROKES:
        parts |= _rank_parts(rank)
    for suit in SUIT_SHAPES:
        parts |= _suit_parts(suit)
        for rank in RANK_STROKES:
            symbols[rank + suit] = _face(rank, suit)
            symbols[f"small-{rank}{suit}"] = _small_face(rank, suit)

    found = {name: _named(name, markup) for name, markup in parts.items()}
    found["paper"] = element(
        "rect",
        id="@paper",
        x=0.5,
        y=0.5,
        width=99,
        height=139,
        rx=6.5,
        fill=PAPER,
        stroke="#8d8a80",
    )
    for suit, outline in SUIT_SHAPES.items():
        found[suit] = shape(outline, INK, id=f"@{suit}")
        found[f"suit-{suit}"] = element(
            "symbol", placed(suit, 52, 52, 1), id=f"@suit-{suit}", viewBox="0 0 104 104"
        )
    for name, markup in symbols.items():
        found[name] = element("symbol", markup, id=f"@{name}", viewBox="0 0 100 140")
    return found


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


def _named(name: str, markup: str) -> str:
    # A browser copies each element for every use, so a lone one gets no group round it.
    if markup.count("<") == 1:
        return markup.replace(" ", f' id="@{name}" ', 1)
    return group(markup, id=f"@{name}")


def _rounded(markup: str, **attributes: str) -> str:
    return group(markup, stroke_linecap="round", stroke_linejoin="round", **attributes)


def _doubled(name: str, markup: str) -> str:
    return _named(name, markup) + use(name, transform=HALF_TURN)


def _rank_parts(rank: str) -> dict[str, str]:
    """What the four suits of a rank share: r, its glyph; f, the full face; s, the small one."""
    pen = shape(
        RANK_STROKES[rank],
        "none",
        stroke=INK,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    left = 7.5 if rank == "T" else 9
    full = placed(f"r{rank}", left, 6, 0.48, stroke_width="6.5")
    small = placed(f"r{rank}", left + 2, 8.5, 0.92, stroke_width="8")
    paper = use("paper")
    # A hairline edge would vanish between small cards in a column.
    small_paper = use("paper", stroke_width=2)
    if rank not in COURTS:
        return {
            f"r{rank}": pen,
            f"f{rank}": paper + _doubled(f"i{rank}", full + use("cobweb")),
            f"s{rank}": small_paper + small,
        }
    figure = _rounded(use(f"body{rank}") + use(f"head{rank}"), transform="matrix(.5 0 0 .5 65 0)")
    bust = _rounded(
        element("rect", x=6, y=49, width=88, height=85, rx=5, fill=CREAM)
        + shape("M12 134Q14 121 34 117H66Q86 121 88 134Z", INK, stroke=LINE)
        + placed(f"head{rank}", 48 if rank == "J" else 50, 40, 0.83)
    )
    return {
        f"r{rank}": pen,
        f"f{rank}": paper
        + use("frame")
        + _doubled(f"i{rank}", full + figure)
        + _rounded(use("sash")),
        f"s{rank}": small_paper + small + bust,
    }


def _suit_parts(suit: str) -> dict[str, str]:
    """What a suit's cards share.

    p and q are the pips of sparse and crowded cards, x the index pips, m a court's medals,
    t the top pip of a small face and b that with its big pip.
    """
    medal = disc(65, 64, 6.3, PAPER, stroke=GOLD, stroke_width=1.6) + placed(suit, 65, 64, 0.08)
    return {
        f"p{suit}": placed(suit, 50, 70, 0.24),
        f"q{suit}": placed(suit, 50, 70, 0.195),
        f"x{suit}": _doubled(f"y{suit}", placed(suit, 37.5, 14.2, 0.17)),
        f"m{suit}": _doubled(f"n{suit}", medal),
        f"t{suit}": placed(suit, 75, 24.5, 0.38),
        f"b{suit}": use(f"t{suit}") + placed(suit, 50, 92, 0.68),
    }


def _face(rank: str, suit: str) -> str:
    index = use(f"x{suit}")
    if rank in COURTS:
        return use(f"f{rank}", fill=artwork.LIVERIES[suit]) + index + use(f"m{suit}")
    return use(f"f{rank}") + index + _pips(rank, suit)


def _pips(rank: str, suit: str) -> str:
    if rank == "A":
        return _rounded(artwork.ace_of_spades()) if suit == "S" else placed(suit, 50, 70, 0.5)
    pip = f"q{suit}" if rank in "9T" else f"p{suit}"
    upper, single = (
        "".join(use(pip, x=x or None, y=y or None) for x, y in pips) for pips in _PIPS[rank]
    )
    return _doubled(f"h{rank}{suit}", upper) + single


def _small_face(rank: str, suit: str) -> str:
    return use(f"s{rank}") + use(f"t{suit}" if rank in COURTS else f"b{suit}")
