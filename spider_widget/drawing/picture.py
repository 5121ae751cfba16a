"""A position as SVG: a standalone picture of the table, or a small diagram for a page."""

import hashlib
import re
from collections.abc import Iterable

from spider_widget.advice.wording import in_digits
from spider_widget.drawing import overlay
from spider_widget.drawing.artwork import NIGHT
from spider_widget.drawing.deck import needed_by, sprite
from spider_widget.drawing.html import Markup, tag
from spider_widget.drawing.overlay import Area
from spider_widget.drawing.svg import (
    FOUR_COLOUR_INKS,
    INK,
    INKS,
    LINE,
    PAPER,
    disc,
    element,
    escaped,
    group,
    lettered,
    prefixed,
    use,
    wrapped,
)
from spider_widget.engine.cards import KING, SETS, Card
from spider_widget.engine.column import Column
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.marks import MAX_MARKS, Marks, Place
from spider_widget.engine.moves import COLUMN_NAMES
from spider_widget.engine.position import Position

_DEFAULT_WIDTH, _MIN_WIDTH, _MAX_WIDTH = 760, 200, 10_000  # pixels
_SMALL_FACES_BELOW = 56  # pixels of card width
_MAX_TEXT = 20_000

# The rest are in the deck's units.
CARD_WIDTH, CARD_HEIGHT = 100, 140
MARGIN = 18
_PITCH = 112
TABLE_WIDTH = 2 * MARGIN + 9 * _PITCH + CARD_WIDTH
_BACK_STEP = 13
_STOCK_STEP = 18
_RING_ROOM = 7  # above and below a ringed card, so that the ring hides no index

_FELT = "#17653f"
_CHALK = "#e4f3e9"


def picture(
    position: Position,
    *,
    marks: Marks | None = None,
    face_up: bool = False,
    four_colour: bool = False,
    width: float | None = None,
) -> str:
    """The table as SVG, `width` pixels wide (200 to 10,000) and as high as it needs to be.

    Nothing in it depends on the hidden cards, unless `face_up` asks to show them.
    """
    if width is None:
        width = _DEFAULT_WIDTH
    if not isinstance(width, int | float) or not _MIN_WIDTH <= width <= _MAX_WIDTH:
        raise InvalidValueError(
            f"a picture's width is from {_MIN_WIDTH} to {_MAX_WIDTH:,} pixels, not {quote(width)}"
        )
    if not face_up:
        position = position.masked()
    if marks is None:
        marks = Marks()
    _check(marks)

    scale = width / TABLE_WIDTH
    table = Sketch(scale, FOUR_COLOUR_INKS if four_colour else INKS, marks.cards)
    table.draw_top_row(position)
    table.draw_columns(position)
    table.draw_stock_rows(position)
    table.draw_marks(marks)
    table.draw_caption(marks.caption)

    body = "".join(table.drawn)
    svg = element(
        "svg",
        element("title", "Spider Solitaire position")
        + element("desc", escaped(description(position, marks)))
        + element("defs", needed_by(re.findall(r'href="#@([^"]+)"', body)))
        + element("rect", width=TABLE_WIDTH, height=table.bottom, rx=12, fill=_FELT)
        + group(body, font_family="Helvetica,Arial,sans-serif", text_anchor="middle"),
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        viewBox=f"0 0 {TABLE_WIDTH} {table.bottom}",
        width=width,
        height=round(table.bottom * scale),
        style="max-width:100%;height:auto",
    )
    # Only identical pictures share ids, and either copy's definitions serve both.
    return prefixed(svg, f"p{hashlib.sha256(svg.encode()).hexdigest()[:8]}")


def _check(marks: Marks) -> None:
    if not isinstance(marks, Marks):
        raise InvalidValueError(f"marks must be a Marks, not {quote(marks)}")
    if len(marks.cards) + len(marks.arrows) > MAX_MARKS:
        raise InvalidValueError(f"a picture takes at most {MAX_MARKS:,} rings and arrows")
    if len(marks.caption) + sum(len(str(arrow.label)) for arrow in marks.arrows) > _MAX_TEXT:
        raise InvalidValueError(
            f"a picture's caption and labels hold at most {_MAX_TEXT:,} characters"
        )


class Sketch:
    """Draws from the top down, noting where each place that can be marked lies."""

    chalk = _CHALK

    def __init__(self, scale: float, inks: dict[str, str], ringed: tuple[Place, ...]) -> None:
        self.inks = inks
        self.ringed = set(ringed)
        self.small = CARD_WIDTH * scale < _SMALL_FACES_BELOW
        self.face_step = 46 if self.small else 27
        self.font_size = max(22, round(13 / scale))
        self.drawn: list[str] = []
        self.areas: dict[tuple[int, int], Area] = {}
        self.bottom = MARGIN

    def draw_top_row(self, position: Position) -> None:
        y, deals = self.bottom, len(position.stock)
        fan = max(deals - 1, 0) * _STOCK_STEP
        self.drawn += [_symbol("back", MARGIN + i * _STOCK_STEP, y) for i in range(deals)]
        if not deals:
            self.drawn.append(self.slot(MARGIN, y))
        x, middle = MARGIN + fan + CARD_WIDTH / 2, y + CARD_HEIGHT / 2
        self.drawn += [
            disc(x, middle, 27, PAPER if deals else _FELT),
            lettered(
                str(deals), x, middle, 38, fill=NIGHT if deals else _CHALK, font_weight="bold"
            ),
        ]
        self.areas[-1, -1] = Area(
            MARGIN, y, CARD_WIDTH + fan, CARD_HEIGHT, complex(x + 32, y + 108)
        )
        for at in range(SETS):
            x = _left(at + 2)
            if at < len(position.done):
                self.drawn.append(self.face(Card.of(KING, position.done[at]), x, y))
            else:
                self.drawn.append(self.slot(x, y))
        self.bottom += CARD_HEIGHT + 8

    def draw_columns(self, position: Position) -> None:
        for at, letter in enumerate(COLUMN_NAMES):
            x, y = _left(at) + CARD_WIDTH / 2, self.bottom + self.font_size * 0.8
            self.drawn.append(lettered(letter, x, y, self.font_size * 1.1, fill=self.chalk))
        top = self.bottom + round(self.font_size * 1.7)
        ends = [self._column(at, column, top) for at, column in enumerate(position.columns)]
        self.bottom = max(ends) + MARGIN

    def _column(self, at: int, column: Column, y: int) -> int:
        """Draws one column from height `y`, and returns where it ends."""
        x = _left(at)
        cards = column.cards
        if not cards:
            self.drawn.append(self.slot(x, y))
        for index, card in enumerate(cards):
            hidden = index < len(column.face_down)
            self.drawn.append(self.hidden(card, x, y) if hidden else self.face(card, x, y))
            if index < len(cards) - 1:
                step = _BACK_STEP if hidden and not card.known else self.face_step
                # Arrows aim beside the index, not at it.
                aim = complex(x + (50 if self.small else 72), y + step / 2)
                self.areas[at, index] = Area(x, y, CARD_WIDTH, step, aim)
                y += step
                if (at, index) in self.ringed or (at, index + 1) in self.ringed:
                    y += _RING_ROOM
        whole = Area(x, y, CARD_WIDTH, CARD_HEIGHT, complex(x + 50, y + 80))
        self.areas[at, len(cards) - 1] = self.areas[at, -1] = whole
        return y + CARD_HEIGHT

    def draw_stock_rows(self, position: Position) -> None:
        """Lays each card still to come under the column that it will be dealt to."""
        if not _stock_shows(position):
            return
        heading = "Stock, with the next deal at the top"
        middle = self.bottom + self.font_size / 2
        self.drawn.append(lettered(heading, TABLE_WIDTH / 2, middle, self.font_size, fill=_CHALK))
        y = self.bottom + round(self.font_size * 1.5) - self.face_step
        for row in position.stock:
            y += self.face_step
            self.drawn += [self.hidden(card, _left(at), y) for at, card in enumerate(row)]
        self.bottom = y + CARD_HEIGHT + MARGIN

    def draw_marks(self, marks: Marks) -> None:
        self.drawn += [overlay.ring(self._area(place)) for place in marks.cards]
        if marks.arrows:
            links = [
                (self._area(a.start), self._area(a.end), str(a.label), a.is_fault)
                for a in marks.arrows
            ]
            self.drawn.append(overlay.arrows(links, self.font_size, TABLE_WIDTH))

    def _area(self, place: Place) -> Area:
        area = self.areas.get((place.column, -1 if place.column == -1 else place.index))
        if area is None:
            raise InvalidValueError(
                f"cannot mark column {COLUMN_NAMES[place.column]}: no card has index {place.index}"
                if 0 <= place.column < len(COLUMN_NAMES)
                else f"cannot mark column {place.column}: columns are 0 to 9, and the stock is -1"
            )
        return area

    def draw_caption(self, caption: str) -> None:
        size, width = self.font_size, TABLE_WIDTH - 2 * MARGIN
        lines = wrapped(caption, width / size - 1.5)
        if not lines:
            return
        leading = round(size * 1.35)
        height = leading * (len(lines) + 1) - size // 2
        first = self.bottom + (height - leading * (len(lines) - 1)) / 2
        x = MARGIN + size * 0.75
        text = (lettered(line, x, first + i * leading, size) for i, line in enumerate(lines))
        self.drawn += [
            element("rect", x=MARGIN, y=self.bottom, width=width, height=height, rx=7, fill=PAPER),
            group(*text, fill=LINE, text_anchor="start"),
        ]
        self.bottom += height + MARGIN

    def face(self, card: Card, x: float, y: float) -> str:
        if card.known:
            name = f"small-{card}" if self.small else str(card)
            return _symbol(name, x, y, color=self.inks[card.suit])
        return group(
            use("paper", x=x, y=y),
            lettered("?", x + 18, y + self.face_step / 2 + 1, self.face_step * 0.95),
            lettered("?", x + 50, y + 84, 70),
            fill="#5c6070",
            font_weight="bold",
        )

    def hidden(self, card: Card, x: float, y: float) -> str:
        if not card.known:
            return _symbol("back", x, y)
        return self.face(card, x, y) + _outline(x, y, fill=NIGHT, fill_opacity=".3", stroke=NIGHT)

    def slot(self, x: float, y: float) -> str:
        return _outline(x, y, fill="#125434", stroke="#5a9877", stroke_width="2")


def _left(at: int) -> int:
    return MARGIN + at * _PITCH


def _symbol(name: str, x: float, y: float, **attributes: str) -> str:
    return use(name, x=x, y=y, width=CARD_WIDTH, height=CARD_HEIGHT, **attributes)


def _outline(x: float, y: float, **attributes: str) -> str:
    return element("rect", "", x=x, y=y, width=CARD_WIDTH, height=CARD_HEIGHT, rx=7, **attributes)


def _stock_shows(position: Position) -> bool:
    return any(card.known for row in position.stock for card in row)


def description(position: Position, marks: Marks) -> str:
    """All that the picture shows, in words."""

    def labels(cards: tuple[Card, ...]) -> str:
        return " ".join(card.label if card.known else "unknown" for card in cards)

    def named(place: Place) -> str:
        if place.column == -1:
            return "the stock"
        column = f"column {COLUMN_NAMES[place.column]}"
        return column if place.index == -1 else f"card {place.index + 1} of {column}"

    sentences = [f"Deals left: {len(position.stock)}", f"Sets finished: {len(position.done)}"]
    for letter, column in zip(COLUMN_NAMES, position.columns, strict=True):
        hidden = f"{len(column.face_down)} face down" if column.face_down else ""
        if any(card.known for card in column.face_down):
            hidden += f" ({labels(column.face_down)})"
        content = ", ".join(filter(None, (hidden, labels(column.face_up))))
        sentences.append(f"Column {letter}: {content or 'empty'}")
    if _stock_shows(position):
        sentences += [f"Deal {n}: {labels(row)}" for n, row in enumerate(position.stock, 1)]
    sentences += [f"Ring on {named(place)}" for place in marks.cards]
    sentences += [
        f"Arrow {arrow.label} from {named(arrow.start)} to {named(arrow.end)}"
        for arrow in marks.arrows
    ]
    return ". ".join([*sentences, marks.caption])


# Small pictures of positions, for print and for readers without scripts.
#
# Unlike `picture`, they have no felt, and share one copy of the deck with the rest of their page.

PREFIX = "_"  # of the deck's ids; js/pages/cards.ts uses them too

_SCALE = 0.44  # pixels to the deck's unit, which sets the size of letters and arrows
_ROW_SCALE = 0.62  # of the stock and the finished sets
_SMALL_STOCK_STEP = 22
_SET_STEP = 108
_DEALS_LEFT_AT = 370  # clear of an arrow that points at the stock


def shared_deck(positions: Iterable[Position], is_mono: bool = False) -> Markup:
    """The art of the cards that are in view in these positions. A page needs it once.

    Where `is_mono`, face-down cards are pale, which spares a printer's ink.
    """
    runs, sets = set[tuple[Card, ...]](), set[str]()
    for position in positions:
        runs.update(column.face_up for column in position.columns)
        sets.update(position.done)
    seen = {card for run in runs for card in run if card} | {Card.of(KING, suit) for suit in sets}
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT}
    # Each card gets its size and colour once, here, which halves the markup of every diagram.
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
            use("back", x=at * _SMALL_STOCK_STEP, width=CARD_WIDTH, height=CARD_HEIGHT)
            for at in range(deals)
        ]
        sets = [
            self.face(Card.of(KING, suit), right - at * _SET_STEP, 0)
            for at, suit in enumerate(reversed(position.done))
        ]
        width = (CARD_WIDTH + max(deals - 1, 0) * _SMALL_STOCK_STEP) * _ROW_SCALE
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
