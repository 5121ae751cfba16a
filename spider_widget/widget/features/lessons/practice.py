"""Endless practice: choosing a kind of puzzle, looking for one, and showing it."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from spider_widget.advice.wording import counted, in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.puzzles import DIFFICULTIES, THEMES, looking_for, theme_title
from spider_widget.teaching.step import Step
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.lessons.lesson_mode import LessonMode
from spider_widget.widget.features.lessons.progress import LessonProgress
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Progress, Row, Text, choice

# A puzzle is looked for between the page's ticks, which needs no thread and so suits the browser.
_SLICE_SECONDS = 0.25
_PAUSE_SECONDS = 0.02
_PRACTICE_CHOICES = (
    ("theme", "Theme", {theme: theme_title(theme) for theme in THEMES}),
    ("difficulty", "Difficulty", {level: level.capitalize() for level in DIFFICULTIES}),
    ("suits", "Suits", {str(suits): in_digits(suits, "suit") for suits in SUIT_COUNTS}),
)


class Practice(Feature):
    def __init__(
        self, table: Table, progress: LessonProgress, back_to_play: Callable[[], None]
    ) -> None:
        self.table, self._progress = table, progress
        self._mode = partial(LessonMode, back_to_play, table)
        self._practice = {"theme": THEMES[0], "difficulty": DIFFICULTIES[0], "suits": "2"}
        self._search: Iterator[Lesson | None] | None = None
        self._looking = threading.Lock()
        self._puzzle: LessonMode | None = None  # on the table, and unsolved

    def next_tick(self) -> float | None:
        return _PAUSE_SECONDS if self._search and self.table.sheet == self._search_sheet else None

    def tick(self) -> None:
        if search := self._search:
            self.table.search(partial(self._look_on, search), partial(self._found, search))

    def game_shown(self) -> None:
        if self._puzzle and self.table.mode is not self._puzzle:
            self._close_puzzle()

    def resume_puzzle(self) -> bool:
        """After a reload, or in a new kernel. False if none was left open."""
        found = self._progress.open_puzzle()
        if found and all(found[1].get(name) in options for name, _, options in _PRACTICE_CHOICES):
            self._practice = {name: found[1][name] for name in self._practice}
            self._show_puzzle(found[0])
        return self._puzzle is not None

    def open_choices(self) -> None:
        self.table.open_sheet(partial(self._sheet, dict(self._practice)))

    def _sheet(self, chosen: dict[str, str]) -> Panel:
        def find() -> None:
            self._practice = chosen
            self._look()

        solved = self._progress.puzzles(chosen["theme"], chosen["difficulty"])
        blocks: list[Block] = [
            Row([Button("find", "Find a puzzle", find, primary=True)]),
            Text("Puzzles from real deals. Each can be solved from the cards in view."),
            *(
                choice(name, label, options, chosen[name], partial(chosen.__setitem__, name))
                for name, label, options in _PRACTICE_CHOICES
            ),
            Text(f"You have solved {counted(solved, 'puzzle')} of this kind.", "quiet"),
        ]
        return Panel("practice", "Endless practice", blocks)

    def _look(self) -> None:
        theme, difficulty, suits = self._practice.values()
        self._search = looking_for(theme, difficulty, None, int(suits))
        self.table.open_sheet(self._search_sheet)
        self.tick()

    def _look_on(self, search: Iterator[Lesson | None]) -> Lesson | Literal[False] | None:
        """False when its time is up, which redraws the table, and so brings the next tick."""
        if not self._looking.acquire(blocking=False):
            return None  # another page's tick is at it
        try:
            deadline = time.monotonic() + _SLICE_SECONDS
            for found in search:
                if found or time.monotonic() > deadline:
                    return found or False
        finally:
            self._looking.release()
        return None

    def _found(self, search: object, puzzle: Lesson | Literal[False]) -> None:
        if puzzle and search is self._search and self.table.sheet == self._search_sheet:
            self._search = None
            self._show_puzzle(puzzle)
            self._progress.record_open_puzzle(puzzle, self._practice)

    def _show_puzzle(self, puzzle: Lesson) -> None:
        theme, difficulty, _ = self._practice.values()

        def solved(_: Step) -> None:
            self._progress.record_puzzle(theme, difficulty)
            self._close_puzzle()

        self._puzzle = self._mode(puzzle, solved, Button("onward", "Next puzzle", self._look))
        self._puzzle.show_step(0)

    def _close_puzzle(self) -> None:
        self._puzzle = None
        self._progress.record_open_puzzle(None, {})

    def _search_sheet(self) -> Panel:
        back = Button("back", "Choose another kind", self.open_choices)
        busy = [Progress("Playing through deals to find a puzzle…")] if self._search else []
        return Panel("practice", "Endless practice", [*busy, Row([back])])
