"""The way into lessons: the course with the player's progress, and endless practice."""

import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from spider_widget.advice.wording import counted
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.teaching.course import course
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.puzzles import DIFFICULTIES, THEMES, looking_for, theme_title
from spider_widget.teaching.step import Step
from spider_widget.widget.features.lesson_player import LessonPlayer, Visit
from spider_widget.widget.features.lesson_progress import LessonProgress
from spider_widget.widget.features.saving import StoreFeature
from spider_widget.widget.ui import Block, Button, Grid, Panel, Progress, Row, Text

if TYPE_CHECKING:
    from spider_widget.widget.table import Table

# A puzzle is looked for between the page's ticks, which needs no thread and so suits the browser.
_SLICE_SECONDS = 0.25
_PAUSE_SECONDS = 0.02


class LessonMenu(StoreFeature):
    order = 40

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._progress = LessonProgress(self.store.lessons)
        self._practice = {"theme": THEMES[0], "difficulty": DIFFICULTIES[0], "suits": "2"}
        self._search: Iterator[Visit | None] | None = None

    def open(self, start: object, suits: int | None) -> bool:
        if isinstance(start, Step):
            start = Lesson("Exercise", start)
        if not isinstance(start, Lesson):
            return False
        if suits is not None:
            raise InvalidValueError(f"a lesson has its own suits, so leave out {quote(suits)}")
        self._take(start)
        return True

    def menu(self) -> list[Button]:
        return [] if self.table.view_only else [Button("Lessons", self._offer_course)]

    def next_tick(self) -> float | None:
        return _PAUSE_SECONDS if self._search and self.table.sheet == self._search_sheet else None

    def tick(self) -> None:
        search, self._search = self._search, None
        deadline = time.monotonic() + _SLICE_SECONDS
        for found in search or ():
            if found:
                self._play(found)
                return
            if time.monotonic() > deadline:
                self._search = search
                return

    def _take(self, lesson: Lesson) -> None:
        """From its first unsolved step."""
        self._progress.refresh()
        solved, lessons = self._progress.solved(lesson), list(course().values())
        onward = Button("All lessons", self._offer_course)
        if lesson in lessons[:-1]:
            onward = Button("Next lesson", partial(self._take, lessons[lessons.index(lesson) + 1]))
        first = 0 if all(solved) else solved.index(False)
        self._play(Visit(lesson, self._progress.record_step, onward, first))

    def _play(self, visit: Visit) -> None:
        player = self.table.find(LessonPlayer)
        assert player
        player.begin(visit)

    def _offer_course(self) -> None:
        self._progress.refresh()
        self.table.open_sheet(self._course_sheet)

    def _course_sheet(self) -> Panel:
        lessons = {lesson: self._progress.solved(lesson) for lesson in course().values()}
        waiting = [lesson for lesson, solved in lessons.items() if not all(solved)]
        ways = [Button("Endless practice", partial(self.table.open_sheet, self._practice_sheet))]
        if waiting:
            begun = any(map(any, lessons.values()))
            label = "Continue the course" if begun else "Start the course"
            ways.insert(0, Button(label, partial(self._take, waiting[0]), primary=True))
        rows: list[list[str | Button]] = [
            [
                Button(
                    f"{number}. {lesson.title}", partial(self._take, lesson), title=lesson.summary
                ),
                "✓ done" if all(solved) else f"{sum(solved)} of {len(solved)}",
            ]
            for number, (lesson, solved) in enumerate(lessons.items(), 1)
        ]
        done = len(lessons) - len(waiting)
        blocks: list[Block] = [
            Progress(f"{done} of {len(lessons)} lessons done", done / len(lessons)),
            Row(ways),
            Grid("The course", ["Lesson", "Steps"], rows),
        ]
        return Panel("Lessons", blocks)

    def _practice_sheet(self) -> Panel:
        solved = self._progress.puzzles(self._practice["theme"], self._practice["difficulty"])
        blocks: list[Block] = [
            Text("Puzzles from real deals. Each can be solved from the cards in view."),
            self._choices("theme", {theme: theme_title(theme) for theme in THEMES}),
            self._choices("difficulty", {level: level.capitalize() for level in DIFFICULTIES}),
            self._choices("suits", {str(n): f"{n} suit{'s' * (n > 1)}" for n in SUIT_COUNTS}),
            Text(f"You have solved {counted(solved, 'puzzle')} of this kind.", "quiet"),
            Row([Button("Find a puzzle", self._look, primary=True)]),
        ]
        return Panel("Endless practice", blocks)

    def _choices(self, name: str, labels: dict[str, str]) -> Row:
        chosen = self._practice
        buttons = [
            Button(label, partial(chosen.update, {name: value}), pressed=chosen[name] == value)
            for value, label in labels.items()
        ]
        return Row(buttons, name.capitalize())

    def _look(self) -> None:
        theme, difficulty, suits = self._practice.values()
        onward = Button("Next puzzle", self._look)

        def solved(_: Step) -> None:
            self._progress.record_puzzle(theme, difficulty)

        puzzles = looking_for(theme, difficulty, None, int(suits))
        self._search = (Visit(found, solved, onward) if found else None for found in puzzles)
        self.table.open_sheet(self._search_sheet)
        self.tick()

    def _search_sheet(self) -> Panel:
        back = Button("Choose another kind", partial(self.table.open_sheet, self._practice_sheet))
        busy = [Progress("Playing through deals to find a puzzle…")] if self._search else []
        return Panel("Endless practice", [*busy, Row([back])])
