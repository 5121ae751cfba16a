"""The moves as a book sets them: in paragraphs, broken by notes, diagrams and variations."""

from collections.abc import Iterator, Mapping

from spider_widget.drawing.pages.entries import Entry, Plan, in_reading_order
from spider_widget.drawing.pages.shell import Markup, joined, tag

_DEEPEST_INDENT = 5


class MoveList:
    """It is flat, since browsers give up on elements that are nested some hundreds deep.

    The script finds an entry's move by `data-go`, and copies its notes and its plan from here.
    """

    def __init__(self, numbers: Mapping[Entry, int], diagrams: Mapping[Entry, Markup]) -> None:
        self._numbers, self._diagrams = numbers, diagrams

    def of(self, start: Entry) -> Markup:
        lines: list[tuple[int, bool, list[Entry]]] = []
        for entry, level, opens in in_reading_order(start):
            if opens or not lines or lines[-1][0] != level:
                lines.append((level, opens, []))
            lines[-1][2].append(entry)
        return joined(*(self._line(*line) for line in lines))

    def _line(self, level: int, opens: bool, entries: list[Entry]) -> Markup:
        if not level:
            return tag("div", *self._paragraphs(entries), class_="line")
        return tag(
            "div",
            *self._paragraphs(entries),
            class_="line variation" + " opens" * opens,
            style=f"--level:{min(level, _DEEPEST_INDENT)}",
            data_level=level if level > _DEEPEST_INDENT else None,
        )

    def _paragraphs(self, entries: list[Entry]) -> Iterator[Markup]:
        moves: list[str] = []
        for entry in entries:
            moves += [self._move(entry), " "]
            notes = tag("div", *entry.notes, class_="notes", id=f"notes-{self._numbers[entry]}")
            following = [
                notes if entry.notes else "",
                self._plan(entry, entry.better) if entry.better else "",
                self._diagrams.get(entry, ""),
            ]
            if any(following) or entry.is_deal or entry is entries[-1]:
                yield joined(tag("p", *moves, class_="moves"), *following)
                moves = []

    def _plan(self, played: Entry, plan: Plan) -> Markup:
        stages: list[Markup] = []
        for text, entries in plan.stages:
            moves = [part for entry in entries for part in (self._move(entry), " ")]
            before = entries[0].parent
            diagram = self._diagrams.get(before, "") if before and stages else ""
            stages.append(tag("li", tag("p", text), tag("p", *moves, class_="moves"), diagram))
        return joined(
            self._diagrams.get(plan.start, ""),
            tag(
                "div",
                tag("p", self._move(plan.start), class_="moves"),
                tag("ol", *stages),
                plan.gains and tag("p", plan.gains, class_="gains"),
                class_="plan",
                id=f"plan-{self._numbers[played]}",
            ),
        )

    def _move(self, entry: Entry) -> Markup:
        number = self._numbers[entry]
        return tag(
            "a", entry.label, data_go=number, title=entry.words or None, class_=entry.grade or None
        )
