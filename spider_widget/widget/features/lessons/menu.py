"""The way into lessons: the teacher's, the course with the player's progress, and practice."""

from collections.abc import Callable
from functools import partial

from spider_widget.engine.errors import NotationError, quote
from spider_widget.storage.store import Store, UnkeptShelf
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.course import course
from spider_widget.teaching.lesson import Lesson, is_lesson
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.lessons.handouts import Handouts
from spider_widget.widget.features.lessons.lesson_mode import LessonMode
from spider_widget.widget.features.lessons.practice import Practice
from spider_widget.widget.features.lessons.progress import LessonProgress
from spider_widget.widget.features.lessons.tries import Tries
from spider_widget.widget.features.play.challenges import Challenges
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Grid, Panel, Progress, Row, Text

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
        self._progress = LessonProgress(store.lessons if store else UnkeptShelf())
        self._handouts = handouts
        self._mode = partial(
            LessonMode, back_to_play, table, tries=Tries(store.tries) if store else None
        )
        self.practice = Practice(table, self._progress, back_to_play)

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
        self._progress.refresh()
        onward = Button("onward", "All lessons", self.open_list)
        for series in (list(course().values()), list(self._handouts.published().values())):
            if lesson in series[:-1]:
                following = series[series.index(lesson) + 1]
                onward = Button("onward", "Next lesson", partial(self.take, following))
        name = next((name for name, each in self._handouts.linked().items() if each is lesson), "")
        progress, solved = self._progress, self._progress.solved(lesson)
        mode = self._mode(lesson, progress.record_step, onward, progress.solved, name=name)
        mode.show_step(0 if all(solved) else solved.index(False))

    def open_list(self) -> None:
        self._progress.refresh()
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
        lessons = {lesson: self._progress.solved(lesson) for lesson in course().values()}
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
            Progress(f"{done} of {len(lessons)} lessons done", done / len(lessons)),
            Row(starts),
            Grid("course", "The course", ["Lesson", "Steps"], rows),
        ]

    def _row(self, id: str, label: str, lesson: Lesson) -> Cells:
        button = Button(id, label, partial(self.take, lesson), title=lesson.summary)
        return [button, _done(self._progress.solved(lesson))]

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
