"""Small pictures of positions, for print and for readers without scripts.

Unlike `picture`, they have no felt, and share one copy of the deck with the rest of their page.
"""

from collections.abc import Iterable

from spider_widget.advice.wording import in_digits
from spider_widget.drawing.art import INKS, sprite
from spider_widget.drawing.art.lettering import lettered
from spider_widget.drawing.art.ornaments import NIGHT
from spider_widget.drawing.art.overlay import Area
from spider_widget.drawing.art.svg import INK, PAPER, element, group, prefixed, use
from spider_widget.drawing.pages.shell import Markup, tag
from spider_widget.drawing.picture import (
    CARD_HEIGHT,
    CARD_WIDTH,
    MARGIN,
    TABLE_WIDTH,
    Sketch,
    description,
)
from spider_widget.engine.cards import KING, Card
from spider_widget.engine.marks import Marks
from spider_widget.engine.position import Position

PREFIX = "_"  # of the deck's ids; js/pages/cards.ts uses them too

_SCALE = 0.44  # pixels to the deck's unit, which sets the size of letters and arrows
_ROW_SCALE = 0.62  # of the stock and the finished sets
_STOCK_STEP = 22
_SET_STEP = 108
_DEALS_LEFT_AT = 370  # clear of an arrow that points at the stock


def deck(positions: Iterable[Position], is_mono: bool = False) -> Markup:
    """The art of the cards that are in view in these positions. A page needs it once.

    Where `is_mono`, face-down cards are pale, which spares a printer's ink.
    """
    runs, sets = set[tuple[Card, ...]](), set[str]()
    for position in positions:
        runs.update(column.face_up for column in position.columns)
        sets.update(position.done)
    seen = {card for run in runs for card in run if card} | {Card.of(KING, suit) for suit in sets}
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT}
    # Each has its size and its ink here, which halves every diagram.
    ready = [
        use(f"small-{card}", id=f"@c{card}", color=INKS[card.suit], **size) for card in sorted(seen)
    ]
    fill, edge = ("#ddd", INK) if is_mono else (NIGHT, PAPER)
    down = element("rect", "", id="@down", rx=7, fill=fill, stroke=edge, stroke_width=4, **size)
    parts = sprite(PREFIX, seen) + prefixed("".join([*ready, down]), PREFIX)
    return tag("svg", tag("defs", Markup(parts)), class_="deck", aria_hidden="true")


def diagram(position: Position, marks: Marks, caption: str) -> Markup:
    position, sketch = position.masked(), _Diagram(_SCALE, INKS, marks.cards)
    sketch.draw_top_row(position)
    sketch.draw_columns(position)
    sketch.draw_marks(marks)
    svg = tag(
        "svg",
        Markup(prefixed("".join(sketch.drawn), PREFIX)),
        viewBox=f"0 0 {TABLE_WIDTH} {sketch.bottom}",
        role="img",
        aria_label=description(position, Marks(marks.cards, marks.arrows)).strip(),
    )
    return tag("figure", svg, caption and tag("figcaption", caption), class_="diagram")


class _Diagram(Sketch):
    chalk = INK

    def draw_top_row(self, position: Position) -> None:
        deals, right = len(position.stock), (TABLE_WIDTH - 2 * MARGIN) / _ROW_SCALE - CARD_WIDTH
        stock = [
            use("back", x=at * _STOCK_STEP, width=CARD_WIDTH, height=CARD_HEIGHT)
            for at in range(deals)
        ]
        sets = [
            self.face(Card.of(KING, suit), right - at * _SET_STEP, 0)
            for at, suit in enumerate(reversed(position.done))
        ]
        width = (CARD_WIDTH + max(deals - 1, 0) * _STOCK_STEP) * _ROW_SCALE
        height = round(CARD_HEIGHT * _ROW_SCALE)
        place = f"translate({MARGIN} {MARGIN}) scale({_ROW_SCALE})"
        left = f"{in_digits(deals, 'deal')} left" if deals else "no deals left"
        self.drawn += [
            group(*(stock or [self.slot(0, 0)]), *sets, transform=place),
            lettered(left, _DEALS_LEFT_AT, MARGIN + height / 2, self.font_size, fill=INK),
        ]
        aim = complex(MARGIN + width - 16, MARGIN + height - 8)
        self.areas[-1, -1] = Area(MARGIN, MARGIN, width, height, aim)
        self.bottom += height

    def face(self, card: Card, x: float, y: float) -> str:
        return use(f"c{card}", x=x, y=y) if card else super().face(card, x, y)

    def hidden(self, card: Card, x: float, y: float) -> str:
        return use("down", x=x, y=y)

    def slot(self, x: float, y: float) -> str:
        line = {"fill": "none", "stroke": INK, "stroke_width": "2", "stroke_dasharray": "8"}
        return element("rect", "", x=x, y=y, width=CARD_WIDTH, height=CARD_HEIGHT, rx=7, **line)
