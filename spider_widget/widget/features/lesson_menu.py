"""The way into lessons: the teacher's, the course with its solved steps, and endless practice."""

from collections.abc import Callable
from functools import partial

from spider_widget.advice.wording import counted, in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import NotationError, quote
from spider_widget.storage.store import MemoryShelf, Store
from spider_widget.teaching import puzzles
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.lesson import Lesson, course, is_lesson
from spider_widget.teaching.puzzles import DIFFICULTIES, THEMES, theme_title
from spider_widget.teaching.step import Step
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.challenge_list import Challenges
from spider_widget.widget.features.lesson_mode import LessonMode
from spider_widget.widget.features.lesson_records import Handouts, SolvedLessons, Tries
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Bar, Block, Button, Field, Grid, Panel, Row, Text, choice

Cells = list[str | Button]


class LessonMenu(Feature):
    """With no `store` it is in no menu, and only opens what is pasted."""

    def __init__(
        self,
        table: Table,
        store: Store | None,
        handouts: Handouts,
        challenges: Challenges,
        back_to_play: Callable[[], None],
    ) -> None:
        self.table, self._challenges, self._is_listed = table, challenges, store is not None
        self._record = SolvedLessons(store.lessons if store else MemoryShelf())
        self._handouts = handouts
        self._mode = partial(
            LessonMode, back_to_play, table, tries=Tries(store.tries) if store else None
        )
        self.practice = Practice(table, self._record, back_to_play)

    def menu(self) -> list[Button]:
        is_offered = self._is_listed and not self.table.view_only
        return [Button("lessons", "Lessons", self.open_list)] if is_offered else []

    def pasted(self, text: str) -> None:
        if is_lesson(text):
            self._ask_for_text(text)

    def open_text(self, text: str) -> None:
        self.take(self._handouts.keep(text))

    def open_named(self, name: str) -> None:
        if not (lesson := self._handouts.linked().get(name)):
            raise NotationError(f"this page has no lesson called {quote(name)}")
        self.take(lesson)

    def take(self, lesson: Lesson) -> None:
        """From its first unsolved step."""
        self._record.refresh()
        onward = Button("onward", "All lessons", self.open_list)
        for series in (list(course().values()), list(self._handouts.published().values())):
            if lesson in series[:-1]:
                following = series[series.index(lesson) + 1]
                onward = Button("onward", "Next lesson", partial(self.take, following))
        name = next((name for name, each in self._handouts.linked().items() if each is lesson), "")
        record, solved = self._record, self._record.solved(lesson)
        mode = self._mode(lesson, record.record_step, onward, record.solved, name=name)
        mode.show_step(0 if all(solved) else solved.index(False))

    def open_list(self) -> None:
        self._record.refresh()
        blocks = [*self._from_the_teacher(), *self._course()]
        self.table.open_sheet(lambda: Panel("lessons", "Lessons", blocks))

    def _from_the_teacher(self) -> list[Block]:
        lessons = self._handouts.all()
        rows = [self._row(f"own-{at}", lesson.title, lesson) for at, lesson in enumerate(lessons)]
        rows += [self._challenge_row(*each) for each in enumerate(self._challenges.all())]
        if not rows:
            return []
        title = "From your teacher" if lessons or self._challenges.published else "Challenges"
        hand_in = filter(None, [self._challenges.hand_in, self._challenges.change_student])
        tidy = [Button("tidy", "Remove…", self._offer_removal)] if self._removable() else []
        return [
            Grid("own", title, [title, "Done"], rows),
            Row([*hand_in, *tidy]),
            Text("The course", "strong"),
        ]

    def _course(self) -> list[Block]:
        lessons = {lesson: self._record.solved(lesson) for lesson in course().values()}
        waiting = [lesson for lesson, solved in lessons.items() if not all(solved)]
        starts = [
            Button("practice", "Endless practice", self.practice.open_choices),
            Button("paste", "Paste a lesson", self._ask_for_text),
        ]
        if waiting:
            label = "Continue the course" if any(map(any, lessons.values())) else "Start the course"
            resume, is_first = partial(self.take, waiting[0]), not self._handouts.published()
            starts.insert(0, Button("continue", label, resume, primary=is_first))
        rows = [self._row(str(n), f"{n}. {each.title}", each) for n, each in enumerate(lessons, 1)]
        done = len(lessons) - len(waiting)
        return [
            Bar(f"{done} of {len(lessons)} lessons done", done / len(lessons)),
            Row(starts),
            Grid("course", "The course", ["Lesson", "Steps"], rows),
        ]

    def _row(self, id: str, label: str, lesson: Lesson) -> Cells:
        button = Button(id, label, partial(self.take, lesson), title=lesson.summary)
        return [button, _done(self._record.solved(lesson))]

    def _challenge_row(self, at: int, challenge: Challenge) -> Cells:
        standings = self._challenges.standings(challenge).values()
        over = [each.is_over for each in standings]
        show = partial(self._challenges.show, challenge)
        return [Button(f"challenge-{at}", challenge.title, show), _done(over)]

    def _ask_for_text(self, text: str = "") -> None:
        box = Field("lesson", "The text of a lesson", "Open", self.open_text, text, lines=6)
        self.table.open_sheet(lambda: Panel("paste-lesson", "Paste a lesson", [box]))

    def _removable(self) -> list[tuple[str, Callable[[], None]]]:
        handouts, challenges = self._handouts, self._challenges
        given = [each for each in challenges.all() if each not in challenges.published]
        return [
            *((lesson.title, partial(handouts.remove, lesson)) for lesson in handouts.pasted()),
            *((challenge.title, partial(challenges.forget, challenge)) for challenge in given),
        ]

    def _offer_removal(self) -> None:
        def remove(removal: Callable[[], None]) -> None:
            removal()
            self.open_list()

        rows: list[Cells] = [
            [title, Button(str(at), "Remove", partial(remove, removal), title=title)]
            for at, (title, removal) in enumerate(self._removable())
        ]
        note = Text("What you played is kept, and is there again if you open it again.", "quiet")
        blocks: list[Block] = [Grid("given", "Lessons and challenges", [], rows), note]
        self.table.open_sheet(
            lambda: Panel("remove", "Remove from the list", blocks, self.open_list)
        )


def _done(steps: list[bool]) -> str:
    return "✓ done" if all(steps) else f"{sum(steps)} of {len(steps)}"


# Endless practice: choosing a kind of puzzle, looking for one, and showing it.

# The search waits for a tick, so that the page has shown the sheet by then.
_PAUSE_SECONDS = 0.02
_PRACTICE_CHOICES = (
    ("theme", "Theme", {theme: theme_title(theme) for theme in THEMES}),
    ("difficulty", "Difficulty", {level: level.capitalize() for level in DIFFICULTIES}),
    ("suits", "Suits", {str(suits): in_digits(suits, "suit") for suits in SUIT_COUNTS}),
)


class Practice(Feature):
    def __init__(
        self, table: Table, solved: SolvedLessons, back_to_play: Callable[[], None]
    ) -> None:
        self.table, self._record = table, solved
        self._mode = partial(LessonMode, back_to_play, table)
        self._practice = {"theme": THEMES[0], "difficulty": DIFFICULTIES[0], "suits": "2"}
        self._puzzle: LessonMode | None = None  # on the table, and unsolved

    def next_tick(self) -> float | None:
        return _PAUSE_SECONDS if self._is_waiting else None

    def tick(self) -> None:
        theme, difficulty, suits = self._practice.values()
        find = partial(puzzles.puzzle, theme, difficulty, None, int(suits))
        self.table.after_lock(find, partial(self._found, self._practice))

    def game_shown(self) -> None:
        if self._puzzle and self.table.mode is not self._puzzle:
            self._close_puzzle()

    def resume_puzzle(self) -> bool:
        """After a reload, or in a new kernel. False if none was left open."""
        found = self._record.open_puzzle()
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

        solved = self._record.puzzles(chosen["theme"], chosen["difficulty"])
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

    @property
    def _is_waiting(self) -> bool:
        return self.table.sheet == self._search_sheet

    def _look(self) -> None:
        self.table.open_sheet(self._search_sheet)

    def _found(self, asked: dict[str, str], puzzle: Lesson) -> None:
        if asked == self._practice and self._is_waiting:
            self._show_puzzle(puzzle)
            self._record.record_open_puzzle(puzzle, self._practice)

    def _show_puzzle(self, puzzle: Lesson) -> None:
        theme, difficulty, _ = self._practice.values()

        def solved(_: Step) -> None:
            self._record.record_puzzle(theme, difficulty)
            self._close_puzzle()

        self._puzzle = self._mode(puzzle, solved, Button("onward", "Next puzzle", self._look))
        self._puzzle.show_step(0)

    def _close_puzzle(self) -> None:
        self._puzzle = None
        self._record.record_open_puzzle(None, {})

    def _search_sheet(self) -> Panel:
        back = Button("back", "Choose another kind", self.open_choices)
        busy = Bar("Playing through deals to find a puzzle…")
        return Panel("practice", "Endless practice", [busy, Row([back])])
