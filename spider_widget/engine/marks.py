"""What a teacher draws on a table or a picture: ringed cards, arrows and a caption."""

from dataclasses import dataclass
from typing import NamedTuple

from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


class Spot(NamedTuple):
    """A card's place: `index` counts from the buried card, and is -1 for the bare column."""

    column: int
    index: int  # type: ignore[assignment]


STOCK = Spot(-1, 0)


class Arrow(NamedTuple):
    start: Spot
    end: Spot
    label: str = ""


@dataclass(frozen=True)
class Marks:
    cards: tuple[Spot, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    caption: str = ""


def arrow_for(position: Position, move: Move, label: str = "") -> Arrow:
    """From the first card that moves to the card that it lands on. A deal stays on the stock."""
    if move.is_deal:
        return Arrow(STOCK, STOCK, label)
    source, target = position.columns[move.source], position.columns[move.target]
    return Arrow(
        Spot(move.source, len(source.cards) - move.count),
        Spot(move.target, len(target.cards) - 1),
        label,
    )
