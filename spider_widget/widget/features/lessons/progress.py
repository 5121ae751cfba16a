"""Which steps and puzzles the player has solved. It is kept apart from the statistics."""

from contextlib import suppress

from spider_widget.storage.store import Shelf, UnkeptShelf
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.step import Step, step_key

_OPEN_PUZZLE = "open puzzle"


class LessonProgress:
    """One entry for each step, so that two notebooks never overwrite each other's."""

    def __init__(self, shelf: Shelf | UnkeptShelf) -> None:
        self._shelf = shelf
        self._known: dict[str, object] = {}

    def refresh(self) -> None:
        self._known = self._shelf.all()

    def solved(self, lesson: Lesson) -> list[bool]:
        return [_step_key(step) in self._known for step in lesson.steps]

    def puzzles(self, theme: str, difficulty: str) -> int:
        count = self._known.get(_puzzle_key(theme, difficulty))
        return count if type(count) is int else 0

    def open_puzzle(self) -> tuple[Lesson, dict[str, str]] | None:
        """The one that was on the table, unsolved, and the choices that led to it."""
        with suppress(TypeError, ValueError):
            text, choices = self._shelf.get(_OPEN_PUZZLE, ())
            return Lesson.from_text(text), dict(choices)
        return None

    def record_open_puzzle(self, puzzle: Lesson | None, choices: dict[str, str]) -> None:
        self._set(_OPEN_PUZZLE, puzzle and [puzzle.to_text(), choices])

    def record_step(self, step: Step) -> None:
        self._set(_step_key(step), True)

    def record_puzzle(self, theme: str, difficulty: str) -> None:
        self.refresh()
        self._set(_puzzle_key(theme, difficulty), self.puzzles(theme, difficulty) + 1)

    def _set(self, key: str, value: object) -> None:
        self._known[key] = value
        self._shelf.set(key, value)


def _step_key(step: Step) -> str:
    return f"step:{step_key(step)}"


def _puzzle_key(theme: str, difficulty: str) -> str:
    return f"puzzles:{theme}:{difficulty}"
