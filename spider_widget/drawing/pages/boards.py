"""The positions as data for the page's script, which js/pages/data.ts describes."""

import json
from collections.abc import Mapping

from spider_widget.drawing.art import INKS
from spider_widget.drawing.pages.entries import Entry
from spider_widget.drawing.pages.shell import Markup, tag
from spider_widget.engine.column import Column, runs_of
from spider_widget.engine.marks import Marks


def boards(numbers: Mapping[Entry, int]) -> Markup:
    """Most columns outlast many moves, so each is written once, and then named by its number."""
    piles: dict[Column, int] = {}
    entries = [
        [
            numbers[entry.parent] if entry.parent else -1,
            entry.title,
            [piles.setdefault(column, len(piles)) for column in entry.position.columns],
            len(entry.position.stock),
            "".join(entry.position.done),
            *_drawn(entry.marks),
        ]
        for entry in numbers
    ]
    data = {"inks": INKS, "piles": [_pile(column) for column in piles], "entries": entries}
    # With no "<", nothing in it can end the element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", Markup(text), type="application/json", id="boards")


def _pile(column: Column) -> str:
    """As in "3 9S8S 7H": three cards face down, and then each run."""
    runs = ("".join(map(str, run)) for run in runs_of(column.face_up))
    return " ".join([str(len(column.face_down)), *runs])


def _drawn(marks: Marks) -> list[object]:
    return [marks.cards, marks.arrows] if marks.cards or marks.arrows else []
